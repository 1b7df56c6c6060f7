//! What a plan for a round of a siege leads to, found by playing it.
//!
//! What it says of the player's own side is certain, since no rival's orders arrive within the round. What it says of
//! the others holds only if they do nothing.

use crate::wording::{Viewpoint, a_piece};
use engine::Control;
use game::siege::{self, DISTANCE, LEAP, Orders, Piece, Structure};
use game::{Action, Event, Game, SealedTurn, Seat};

/// The most rounds that are played ahead.
const MAX_ROUNDS: u64 = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct SiegeOutlook {
    pub heart_holds: bool,
    /// What the player's side loses in this round.
    pub lost: Vec<Structure>,
    /// The rivals whose hearts break, each with the number of the round.
    pub broken: Vec<(Seat, u64)>,
    /// What the rivals lose.
    pub wrecked: Vec<(Seat, Piece)>,
}

impl SiegeOutlook {
    pub async fn of(now: &Game, seat: Seat, orders: Orders) -> Option<Self> {
        let own = now.setup().side(seat);
        let mut turn = SealedTurn::default();
        turn.set(seat, Action::Orders(orders));
        let forecast = siege::forecast(now, seat, orders).await.ok()?;
        let mut outlook = Self {
            heart_holds: forecast.heart_holds,
            lost: forecast.wrecked,
            broken: Vec::new(),
            wrecked: Vec::new(),
        };

        // A glider takes four generations for a step. The rounds are those that it needs to reach the farthest rival.
        let farthest = now.sides_in().map(|side| side.index().abs_diff(own.index())).max()? as u64;
        let rounds = (4 * farthest * (DISTANCE as u64 + 300)).div_ceil(LEAP).min(MAX_ROUNDS);
        let mut game = now.clone();
        for _ in 0..rounds {
            for event in game.play_async(&std::mem::take(&mut turn), &Control::default()).await.ok()? {
                match event {
                    Event::Wrecked(rival, piece) if now.setup().side(rival) != own => {
                        outlook.wrecked.push((now.setup().side(rival), piece))
                    }
                    Event::Eliminated(rival, _) if now.setup().side(rival) != own => {
                        outlook.broken.push((now.setup().side(rival), game.turns()))
                    }
                    _ => {}
                }
            }
        }
        outlook.broken.sort_unstable();
        outlook.broken.dedup();
        Some(outlook)
    }

    pub fn has_losses(&self) -> bool {
        !self.heart_holds || !self.lost.is_empty()
    }

    pub fn has_gains(&self) -> bool {
        !self.broken.is_empty() || !self.wrecked.is_empty()
    }

    /// A sentence on the player's own side.
    pub fn defence(&self) -> String {
        match (self.heart_holds, &self.lost[..]) {
            (false, _) => "Your heart breaks in this round.".into(),
            (true, []) => "Your heart is safe in this round.".into(),
            (true, lost) => {
                format!(
                    "Your heart is safe in this round, but you lose {}.",
                    list(lost.iter().map(|built| built.order.piece()))
                )
            }
        }
    }

    /// A sentence on the rivals.
    pub fn attack(&self, game: &Game, viewpoint: &Viewpoint) -> String {
        let name = |side| viewpoint.side_name(game.setup(), side);
        if let Some(&(side, round)) = self.broken.first() {
            let when = if round == game.turns() + 1 { "this round".into() } else { format!("round {round}") };
            format!("{}'s heart breaks in {when}, unless they answer.", name(side))
        } else if let Some(&(side, _)) = self.wrecked.first() {
            let pieces = self.wrecked.iter().filter(|wreck| wreck.0 == side).map(|wreck| wreck.1);
            format!("{} loses {}, unless they answer.", name(side), list(pieces))
        } else {
            "Nothing of the enemy's is harmed.".into()
        }
    }
}

fn list(pieces: impl Iterator<Item = Piece>) -> String {
    pieces.map(a_piece).collect::<Vec<_>>().join(" and ")
}
