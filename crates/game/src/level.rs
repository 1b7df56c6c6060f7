//! What a level asks of the player. A game without levels is a single one.

use serde::{Deserialize, Serialize};

use super::{Area, Square};
use engine::Pattern;
use engine::life::{Count, Counts, Grid, State};

/// An enemy position on the frontier.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stronghold {
    /// The part that must be cleared of enemy colour.
    pub zone: Area,
    /// The ground that it stands on, which holds the zone.
    pub garden: Area,
    /// The ends of the lane that its gun fires along, from the gun to home, if it has a gun.
    pub lane: Option<[Square; 2]>,
    /// The seven squares on which an eater stops that gun's stream. Empty without a gun.
    pub guard: Vec<Square>,
    /// For a fortress, the ends of the diagonal that leads from near home to its heart.
    pub line_of_fire: Option<[Square; 2]>,
}

/// The aims and limits of the level being played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Level {
    /// From 1.
    pub number: u32,
    /// Where cells are scored and endings judged. The areas do not overlap.
    pub field: Vec<Area>,
    /// The turns that it allows.
    pub turn_budget: Option<u32>,
    /// The generations that it allows, in place of the settings' limit.
    pub generation_budget: Option<u64>,
    /// The squares of the block that must be kept alive.
    pub home: Option<Area>,
    /// The enemy's strongholds, on the frontier and in the campaign.
    pub strongholds: Vec<Stronghold>,
    /// In a siege, each side's heart, in seat order.
    pub hearts: Vec<Area>,
    /// A sentence that tells the player what to do, or nothing.
    pub briefing: String,
}

impl Level {
    pub(super) fn new(number: u32, field: Area) -> Self {
        Self {
            number,
            field: vec![field],
            turn_budget: None,
            home: None,
            generation_budget: None,
            hearts: Vec::new(),
            strongholds: Vec::new(),
            briefing: String::new(),
        }
    }

    /// How many squares the field has.
    #[doc(hidden)]
    pub fn field_size(&self) -> u64 {
        self.field.iter().map(|area| area.count()).sum()
    }

    pub(super) fn in_field(&self, square: Square) -> bool {
        self.field.iter().any(|area| area.contains(square))
    }
}

/// Counts the cells in a field, by state.
pub(super) fn count_in(board: &Pattern, arena: Grid, field: &[Area]) -> Counts {
    match arena {
        Grid::Plane => field.iter().map(|area| board.counts_in(&area.rect())).sum(),
        _ => board.counts(),
    }
}

/// How many cells have a colour that none of so many sides plays.
pub fn unowned_cells(counts: &Counts, sides: usize) -> Count {
    counts.above(State::LIVE[sides])
}
