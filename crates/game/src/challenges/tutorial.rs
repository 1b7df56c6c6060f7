//! The tutorial's hints. The step is read from the game alone, so it is right after any slip, retry or resume.

use super::Hint;
use crate::{Action, Area, Direction, Game, Seat, Square};
use engine::life::State;

pub(super) const ENEMY: Area = Area::new(Square::new(4, -1), 2, 2);
/// Where to stand to plant the first three seeds, which grow a fourth cell there.
const PLOT: Square = Square::new(-4, 0);
const CORNER: [Square; 3] = [PLOT.offset(0, -1), PLOT.offset(1, -1), PLOT.offset(1, 0)];
/// One cell here and the block dies out.
const SPARK: Square = ENEMY.corner.offset(-1, 0);

const PLAYER: Seat = Seat::FIRST;

fn say(text: impl Into<String>, squares: &[Square]) -> Hint {
    Hint { text: text.into(), squares: squares.to_vec() }
}

pub(super) fn hint(game: &Game) -> Hint {
    let own = game.level().field.iter().flat_map(|area| area.squares());
    let own: Vec<Square> = own.filter(|&square| game.cell(square) == PLAYER.color()).collect();
    let is_intact = Area::around(ENEMY.center(), 6, 6)
        .squares()
        .all(|square| game.cell(square).is_alive() == ENEMY.contains(square));
    if !is_intact {
        return after_attack(game);
    }
    let player = game.players()[0];
    let seeds: Vec<Square> = game.seeds().map(|(square, _)| square).collect();
    let is_building = own.is_empty() && player.seeds as usize + seeds.len() >= CORNER.len();
    let wanted = if is_building { &CORNER[..] } else { &[SPARK] };
    if let Some(&stray) = seeds.iter().find(|seed| !wanted.contains(seed)) {
        let next = if player.position == stray {
            "Press the comma key or Harvest to take it back."
        } else {
            "Walk onto it to take it back."
        };
        return say(format!("That seed is in the wrong place. {next}"), &[stray]);
    }
    let missing: Vec<Square> = wanted.iter().copied().filter(|square| !seeds.contains(square)).collect();
    match (is_building, missing.first()) {
        (true, _) if seeds.is_empty() && player.position != PLOT => say(
            "You are the ring, called a generator. Walk to the marked square: click it, or step left, right, up \
             and down with the arrow keys. The board takes one step for each thing that you do.",
            &[PLOT],
        ),
        (true, Some(&next)) => say(
            format!(
                "Plant a seed on each marked square. Seeds lie still until you hatch them. {}",
                how_to_plant(game, next)
            ),
            &missing,
        ),
        (true, None) => say(
            "Press Space or Hatch. A cell lives on if it has two or three neighbours, and an empty square \
             with three comes alive, so these will grow into a block.",
            &CORNER,
        ),
        (false, None) => say("Press Space or Hatch to hatch it.", &[SPARK]),
        (false, Some(_)) if player.seeds > 0 => say(
            format!("Now attack: one cell too many upsets a block. {}", how_to_plant(game, SPARK)),
            &[SPARK],
        ),
        (false, Some(_)) if own.contains(&player.position) => say(
            "Press the comma key or Harvest to take the cell under you for a seed. A block grows it back at \
             once, so it is a farm.",
            &[player.position],
        ),
        (false, Some(_)) => {
            say("Those cells are yours, but you have no seeds left. Step onto one of them.", &own)
        }
    }
}

fn how_to_plant(game: &Game, square: Square) -> String {
    let position = game.players()[0].position;
    let direction = Direction::ALL.into_iter().find(|&way| game.neighbor(position, way) == square);
    const WAYS: [&str; 9] = [
        "up and to the left",
        "above you",
        "up and to the right",
        "to your left",
        "where you stand",
        "to your right",
        "down and to the left",
        "below you",
        "down and to the right",
    ];
    match direction.and_then(|direction| Action::Plant(direction).key().zip(Some(WAYS[direction as usize]))) {
        Some((key @ '>', way)) => {
            format!("Press {key} to plant {way}, or right-click or long-press the square.")
        }
        Some((key, way)) => {
            format!("Press {key} (with Shift) to plant {way}, or right-click or long-press the square.")
        }
        None => "Right-click or long-press the marked square, to walk there and plant.".into(),
    }
}

/// The hint once the enemy's block has been disturbed.
fn after_attack(game: &Game) -> Hint {
    let mut future = game.universe().clone();
    let is_doomed = future.advance(30.into()).is_ok() && future.pattern().counts()[State::YELLOW].is_zero();
    let text = if is_doomed {
        "That will do it. Click Wait for a turn at a time, and watch the yellow go."
    } else {
        "The yellow has changed its shape. Harvest more seeds and hatch them beside it, or press Q to give up \
         and try again."
    };
    say(text, &[])
}
