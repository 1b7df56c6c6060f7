//! Sets of options with a name.

use crate::{Mode, OtherCells, Rules, Settings};
use engine::life::{Grid, Size};

pub struct Preset {
    pub name: &'static str,
    pub meaning: &'static str,
    /// From the mode's usual settings to the preset's.
    change: fn(Settings) -> Settings,
}

const PRESETS: &[Preset] = &[
    Preset { name: "Standard", meaning: "The usual settings of this mode.", change: |usual| usual },
    Preset {
        name: "Classic",
        meaning: "As in The Hack of Life: a 20×20 torus, and no settling time.",
        change: |_| Settings::classic(),
    },
    Preset {
        name: "Skirmish",
        meaning: "300 generations on a small torus with noise to convert.",
        change: |usual| {
            Settings { noise: true, generation_limit: 300, ..usual }.with_arena(sized(Grid::Torus, 28))
        },
    },
    Preset {
        name: "Land grab",
        meaning: "Walls, noise, and a win for whoever holds a third of the field.",
        change: |usual| {
            Settings { rules: Rules::Proliferation, noise: true, generation_limit: 2000, ..usual }
                .with_arena(sized(Grid::Walled, 16))
        },
    },
    Preset {
        name: "Open plane",
        meaning: "No edges: only what is in the field counts.",
        change: |usual| usual.with_arena(Grid::Plane),
    },
    Preset {
        name: "Perilous",
        meaning: "Other colours are deadly, and you start with 30 seeds.",
        change: |usual| Settings { other_cells: OtherCells::Deadly, starting_seeds: 30, ..usual },
    },
    Preset {
        name: "Real time",
        meaning: "Four turns a second, whether you act or not.",
        change: |usual| Settings { turn_timeout_ms: 250, ..usual },
    },
];

fn sized(shape: fn(Size) -> Grid, side: u32) -> Grid {
    Size::new(side, side).map_or(Grid::Plane, shape)
}

/// The settings that the window offers first. Those of [`Setup::new`](crate::Setup::new) never change.
pub fn recommended(mode: Mode) -> Settings {
    let usual = mode.default_settings();
    match mode {
        Mode::Hotseat => Settings { bots_resign: true, ..usual }.with_rules(Rules::Territory),
        Mode::Conquest => Settings { must_clear: true, ..usual },
        _ => usual,
    }
}

/// The presets that a mode can be played with, each applied to the `usual` settings. No two are alike.
pub fn of(mode: Mode, usual: &Settings) -> Vec<(&'static Preset, Settings)> {
    let mut presets: Vec<(&Preset, Settings)> = Vec::new();
    for preset in PRESETS {
        let settings = (preset.change)(usual.clone());
        let on_plane = settings.arena() == Grid::Plane;
        let suits = if on_plane { mode != Mode::Conquest } else { !mode.needs_life_on_the_plane() };
        if suits && presets.iter().all(|(_, other)| *other != settings) {
            presets.push((preset, settings));
        }
    }
    presets
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Setup};
    use engine::Store;

    #[test]
    fn every_preset_that_is_offered_starts_a_game() {
        for mode in [Mode::Hotseat, Mode::Conquest] {
            assert!(
                of(mode, &recommended(mode)).iter().any(|(_, settings)| *settings == Settings::classic())
            );
        }
        for mode in [Mode::Hotseat, Mode::Conquest, Mode::Frontier, Mode::Campaign] {
            for (preset, settings) in of(mode, &recommended(mode)) {
                let game = Game::new(Setup { settings, ..Setup::new(mode, 1) }, &Store::default());
                assert!(game.is_ok(), "{mode:?}, {}: {game:?}", preset.name);
            }
        }
    }
}
