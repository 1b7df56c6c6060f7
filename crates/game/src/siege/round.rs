//! Playing a round: building everyone's orders, leaping, and then paying and judging.

use super::streams::glider_cells;
use super::{FARM_INCOME, INCOME, LEAP, Orders, Piece, Structure, TURNS, garden, heart_margin, reach};
use crate::{Action, Area, Elimination, Ending, Error, Event, Game, Outcome, Phase, SealedTurn, Seat};
use engine::life::State;
use engine::{Blend, Control};

/// Why orders cannot be built. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each has its sentence")]
pub enum Refusal {
    #[error("You have too few seeds for that.")]
    Seeds,
    #[error("This round has too few turns left for that.")]
    Turns,
    #[error("That is outside your territory.")]
    Outside,
    #[error("That is too near your heart.")]
    Heart,
    #[error("That overlaps another of your orders.")]
    Overlap,
}

/// The heart of a seat's side. The game must be a siege.
pub fn heart(game: &Game, seat: Seat) -> Area {
    game.level().hearts[game.setup().side(seat).index()]
}

/// Where a seat may build.
pub fn territory(game: &Game, seat: Seat) -> Area {
    heart(game, seat).grown(reach(game.setup().sides()))
}

/// The seeds that a seat gets after a round, with the farms that it has now.
pub fn income(game: &Game, seat: Seat) -> u32 {
    let is_own_farm = |built: &&Structure| built.seat == seat && built.order.piece() == Piece::Farm;
    INCOME + FARM_INCOME * game.structures().iter().filter(is_own_farm).count() as u32
}

/// Whether a seat can build these orders in this round. If it cannot, none of them is built.
pub fn check(game: &Game, seat: Seat, orders: Orders) -> Result<(), Refusal> {
    let heart = heart(game, seat);
    let require = |holds: bool, refusal| if holds { Ok(()) } else { Err(refusal) };
    require(orders.seeds() <= game.available_seeds(seat), Refusal::Seeds)?;
    require(orders.turns() <= TURNS, Refusal::Turns)?;
    for (index, order) in orders.iter().enumerate() {
        let ground = order.ground(heart);
        require(ground.overlap(territory(game, seat)) == Some(ground), Refusal::Outside)?;
        require(ground.overlap(heart_margin(heart)).is_none(), Refusal::Heart)?;
        let mut earlier = orders.iter().take(index).flat_map(|earlier| earlier.squares(heart));
        require(!earlier.any(|square| ground.contains(square)), Refusal::Overlap)?;
    }
    Ok(())
}

impl Game {
    /// In a siege, what has been built and stood at the end of the last round.
    pub fn structures(&self) -> &[Structure] {
        &self.state.structures
    }

    /// How many hearts have been broken in a siege.
    pub fn hearts_broken(&self) -> usize {
        let is_broken = |seat: Seat| self.players()[seat.index()].out == Some(Elimination::HeartBroken);
        let setup = self.setup();
        setup
            .seats()
            .filter(|&side| setup.seats().any(|seat| setup.side(seat) == side && is_broken(seat)))
            .count()
    }

    /// Whether all four cells of a seat's heart are alive in its colour.
    pub fn is_heart_whole(&self, seat: Seat) -> bool {
        heart(self, seat).squares().all(|square| self.cell(square) == self.color(seat))
    }

    pub(crate) async fn play_round(
        &mut self,
        turn: &SealedTurn,
        control: &Control,
        events: &mut Vec<Event>,
    ) -> Result<(), Error> {
        self.build_orders(turn, events)?;
        let leap = LEAP.min(self.generations_left().unwrap_or(LEAP));
        self.counts.take();
        self.universe.advance_async(leap.into(), control).await?;
        events.push(Event::Leapt(leap));
        self.state.level_turns += 1;

        let (standing, wrecked): (Vec<Structure>, Vec<Structure>) =
            self.structures().iter().partition(|built| built.stands(self));
        self.state.structures = standing;
        events.extend(wrecked.iter().map(|built| Event::Wrecked(built.seat, built.order.piece())));
        for seat in self.seats_in().collect::<Vec<_>>() {
            if !self.is_heart_whole(seat) {
                self.state.players[seat.index()].out = Some(Elimination::HeartBroken);
                events.push(Event::Eliminated(seat, Elimination::HeartBroken));
            } else if self.settings().starting_seeds > 0 {
                let store = self.available_seeds(seat);
                let paid = (store + income(self, seat)).min(self.settings().max_seeds);
                self.state.players[seat.index()].seeds = paid.max(store);
            }
        }
        let outcome = if self.sides_in().count() <= 1 {
            Outcome { winner: self.sides_in().next().map(Seat::color), ending: Ending::LastSide }
        } else if self.generations_left() == Some(0) {
            Outcome { winner: None, ending: Ending::Limit }
        } else {
            return self.sweep();
        };
        self.state.phase = Phase::Over(outcome);
        events.push(Event::Ended(outcome));
        Ok(())
    }

    /// Leaves only the gardens, the structures and the gliders in flight, so that rubble never closes a lane for good.
    fn sweep(&mut self) -> Result<(), Error> {
        /// A glider that touches a structure lies within this many squares of its ground.
        const WORKING_MARGIN: u32 = 3;
        let board = self.board();
        let gardens = self.sides_in().map(|side| garden(heart(self, side)));
        let ground = |built: &Structure| built.order.ground(heart(self, built.seat)).grown(WORKING_MARGIN);
        let gliders = glider_cells(board, Area::enclosing(self.level().field.iter().copied()));
        let mut kept =
            board.store().empty().with_cells(gliders.iter().map(|at| (at.point(), self.cell(*at))))?;
        for area in gardens.chain(self.structures().iter().map(ground)) {
            kept = kept.combined(&board.cropped(&area.rect())?, Blend::Or)?;
        }
        self.set_board(kept)
    }

    pub(crate) fn build_orders(&mut self, turn: &SealedTurn, events: &mut Vec<Event>) -> Result<(), Error> {
        for seat in self.seats_in().collect::<Vec<_>>() {
            match turn.action(seat) {
                Action::Orders(orders) if check(self, seat, orders).is_ok() => {
                    self.build(seat, orders)?;
                    events.extend(orders.iter().map(|order| Event::Built(seat, order.piece())));
                }
                Action::Surrender => self.surrender(seat, events)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn build(&mut self, seat: Seat, orders: Orders) -> Result<(), Error> {
        let (heart, color) = (heart(self, seat), self.color(seat));
        for order in orders.iter() {
            let cleared = self.board().filled(&order.ground(heart).rect(), State::DEAD)?;
            self.set_board(
                cleared.with_cells(order.squares(heart).iter().map(|square| (square.point(), color)))?,
            )?;
            // What is built over is given up, so the same farm cannot be counted twice.
            let structures = std::mem::take(&mut self.state.structures);
            let is_built_over = |built: &Structure| {
                let squares = built.order.squares(super::heart(self, built.seat));
                squares.into_iter().any(|square| order.ground(heart).contains(square))
            };
            self.state.structures = structures.into_iter().filter(|built| !is_built_over(built)).collect();
            if order.piece() != Piece::Glider {
                self.state.structures.push(Structure { seat, order });
            }
        }
        let spent = if self.settings().starting_seeds > 0 { orders.seeds() } else { 0 };
        self.state.players[seat.index()].seeds -= spent;
        self.state.planted = self.state.planted.saturating_add(orders.seeds());
        Ok(())
    }
}
