//! The scores of a game over time.

use engine::life::Count;
use game::siege::Piece;
use game::{Elimination, Event, Game, Mode, Rules, Seat};

/// Past this many samples, every other one is dropped.
const MAX_SAMPLES: usize = 512;

/// What the scores of a game count.
pub fn title(game: &Game) -> &'static str {
    match (game.setup().mode, game.settings().rules) {
        (Mode::Siege, _) => "Worth of pieces",
        (_, Rules::Territory) => "Points",
        _ => "Cells",
    }
}

/// The score of a seat's own colour. One without a generator counts only in the field.
pub fn score(game: &Game, side: Seat) -> Count {
    match (game.setup().mode, game.settings().rules) {
        (Mode::Siege, _) => {
            let own = game.structures().iter().filter(|built| game.setup().side(built.seat) == side);
            own.map(|built| built.order.piece().seeds()).sum::<u32>().into()
        }
        (_, Rules::Territory) => game.points(side).into(),
        _ if side.index() < game.setup().sides() => game.score(side),
        _ => game.cells(side.color()).clone(),
    }
}

fn sample(game: &Game) -> (u64, [f32; 6]) {
    (game.turns(), Seat::ALL.map(|seat| score(game, seat).to_f32().value().min(1e30)))
}

/// Each colour's score by turn.
#[derive(Default)]
pub struct Scores {
    /// The turn, and the score of each seat.
    pub samples: Vec<(u64, [f32; 6])>,
    /// The turns that tell the story of the level, each with a word or two.
    pub marks: Vec<(u64, &'static str)>,
    /// The least turns between samples, but for the last.
    spacing: u64,
}

impl Scores {
    /// Notes a game's scores. Turns that are already covered change nothing.
    pub fn record(&mut self, game: &Game) {
        match self.samples[..] {
            [.., (last, _)] if last >= game.turns() => return,
            [.., (before, _), (last, _)] if last - before < self.spacing => _ = self.samples.pop(),
            _ => {}
        }
        self.samples.push(sample(game));
        if self.samples.len() > MAX_SAMPLES {
            self.samples = self.samples.iter().copied().step_by(2).collect();
            self.spacing = (self.samples[MAX_SAMPLES / 2].0 - self.samples[0].0) / (MAX_SAMPLES as u64 / 2);
        }
    }

    /// Notes the scores of a turn that may be earlier than those that it has.
    pub fn fill_in(&mut self, game: &Game) {
        if let Err(at) = self.samples.binary_search_by_key(&game.turns(), |sample| sample.0) {
            self.samples.insert(at, sample(game));
        }
    }

    /// Notes the weightiest thing that happened in the game's last turn.
    pub fn mark(&mut self, game: &Game, events: &[Event]) {
        let is_solo = game.setup().mode.is_solo();
        let word = |event: &Event| match event {
            Event::Eliminated(_, Elimination::HeartBroken) => Some("heart broken"),
            Event::Eliminated(..) => Some("out"),
            Event::Wrecked(_, Piece::Gun) => Some("gun lost"),
            Event::Wrecked(_, Piece::Eater) => Some("eater lost"),
            Event::Wrecked(_, Piece::Farm) => Some("farm lost"),
            Event::Leapt(_) if game.setup().mode != Mode::Siege => Some("leap"),
            Event::Hatched(..) if is_solo => Some("hatch"),
            _ => None,
        };
        if self.marks.len() < MAX_SAMPLES {
            self.marks.extend(events.iter().rev().find_map(word).map(|word| (game.turns(), word)));
        }
    }

    pub fn forget_after(&mut self, turn: u64) {
        self.samples.retain(|sample| sample.0 <= turn);
        self.marks.retain(|mark| mark.0 <= turn);
    }

    pub fn forget_before(&mut self, turn: u64) {
        self.samples.retain(|sample| sample.0 >= turn);
        self.marks.retain(|mark| mark.0 > turn);
        if self.samples.len() < 2 {
            self.spacing = 0;
        }
    }
}
