//! Fuzzing the settings file, down to the options that it keeps for each kind of game.

use crate::ui::settings::{self, Settings, SettingsWriter};
use engine::fuzz::Target;
use session::game_plan::{GameKind, GamePlan};

pub(crate) const TARGETS: &[Target] = &[Target { name: "settings", seeds, check }];

const KINDS: [GameKind; 8] = [
    GameKind::Campaign,
    GameKind::Siege,
    GameKind::Frontier,
    GameKind::Conquest,
    GameKind::OwnMap,
    GameKind::Hotseat,
    GameKind::Sandbox,
    GameKind::Network(game::Mode::Hotseat),
];

fn seeds() -> Vec<Vec<u8>> {
    let seed = |kind: GameKind| {
        let mut settings = Settings { own_color: Some(2), ..Settings::default() };
        settings.remember("gun.rle".as_ref());
        settings.games.insert(kind.key(), GamePlan::recall(kind, &serde_json::Value::Null).stored());
        serde_json::to_vec(&settings).unwrap()
    };
    KINDS.map(seed).into()
}

/// Whatever the file holds, a change to the settings is kept or the user hears why not.
fn check(input: &[u8]) -> bool {
    let folder = tempfile::tempdir().unwrap();
    let open = || SettingsWriter::open(Some(folder.path().into()));
    std::fs::write(folder.path().join("settings.json"), input).unwrap();
    let (settings_writer, context) = (open(), egui::Context::default());
    settings_writer.install(&context);
    let accepted = settings::take_problem(&context).is_none();
    for kind in KINDS {
        let plan =
            GamePlan::recall(kind, settings_writer.settings().games.get(&kind.key()).unwrap_or_default());
        assert_eq!(GamePlan::recall(kind, &plan.stored()), plan);
    }
    settings::update(&context, |settings| settings.grid_lines ^= true);
    let wanted = settings_writer.settings().grid_lines;
    drop(settings_writer);
    assert!(
        !accepted || open().settings().grid_lines == wanted || settings::take_problem(&context).is_some()
    );
    accepted
}

#[test]
fn every_target_accepts_its_seeds() {
    engine::fuzz::check_seeds(TARGETS);
}
