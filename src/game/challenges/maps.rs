//! The built-in challenges. Each has a solution in `tests/solutions`.

use super::{Aim, Challenge, Ground, Help, tutorial};
use crate::game::{OtherCells, Square};

/// In the order in which they are best played. The first is the tutorial.
pub(crate) const ALL: &[Challenge] = &[Challenge {
    name: "First steps",
    goal: "Learn to move, plant, hatch and harvest, and clear the yellow block.",
    help: Help::Steps,
    ground: Ground::Walled(22, 14),
    aim: Aim::Clear { turns: 300 },
    other_cells: OtherCells::Passive,
    seeds: 3,
    start: Square::new(-8, -3),
    pictures: &[(tutorial::ENEMY.corner.x, tutorial::ENEMY.corner.y, "YY YY")],
}];
