//! The catalog and the progress, over recordings in a scratch folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::RecordingList;
use crate::ui::game::launch::Launch;
use crate::ui::{EngineSettings, theme};
use engine::Store;
use game::replay::Recorder;
use game::{Action, Game, Mode, Phase, SealedTurn, Seat, Setup, Strength};
use session::library::{Catalog, seating};

fn scanned(home: &Path) -> Catalog {
    let mut catalog = Catalog::scan(home.join("games"), EngineSettings::default());
    while catalog.is_scanning() {
        catalog.update();
        std::thread::yield_now();
    }
    catalog
}

fn record(home: &Path, name: &str, setup: Setup, mut act: impl FnMut(&Game) -> Option<Action>) -> PathBuf {
    let path = home.join("games").join(name);
    fs::create_dir_all(home.join("games")).unwrap();
    let mut game = Game::new(setup, &Store::default()).unwrap();
    let mut recorder = Recorder::create(&path, game.setup()).unwrap();
    while let Some(action) = act(&game)
        && game.phase() == Phase::Playing
    {
        let turn = SealedTurn::of(&[action]);
        game.play(&turn).unwrap();
        recorder.turn(&turn, game.digest()).unwrap();
    }
    path
}

fn waits(turns: u64) -> impl Fn(&Game) -> Option<Action> {
    move |game| (game.turns() < turns).then_some(Action::WAIT)
}

/// A course whose first level has been won.
fn record_a_win(home: &Path) -> PathBuf {
    let mut bot = Strength::Strong.bot();
    record(home, "won.replay", Setup::new(Mode::Frontier, 1), |game| Some(bot.act(game, Seat::FIRST)))
}

fn standing(catalog: &Catalog, path: &Path) -> Result<(u64, String), String> {
    let entry = catalog.contents.entries.iter().find(|entry| entry.path == path).unwrap();
    entry.summary.clone().unwrap().map(|summary| (summary.turns, summary.standing.unwrap().text))
}

#[test]
fn each_game_is_listed_as_it_stands_or_with_why_it_cannot_be_played() {
    let home = tempfile::tempdir().unwrap();
    let (home, duel) = (home.path(), || Setup::new(Mode::Hotseat, 2));
    let over = record(home, "over.replay", duel(), |_| Some(Action::Surrender));
    let [open, cut, damaged] =
        ["open", "cut", "damaged"].map(|name| record(home, &format!("{name}.replay"), duel(), waits(9)));
    let mut bytes = fs::read(&cut).unwrap();
    fs::write(&cut, &bytes[..bytes.len() - 3]).unwrap();
    let last = bytes.len() - 6;
    bytes[last] ^= 1;
    fs::write(&damaged, bytes).unwrap();
    // The second time, from the index.
    for _ in 0..2 {
        let catalog = scanned(home);
        assert_eq!(catalog.contents.entries.len(), 4);
        assert_eq!(standing(&catalog, &over), Ok((1, "Yellow won".into())));
        assert_eq!(standing(&catalog, &open), Ok((9, "Unfinished".into())));
        assert_eq!(standing(&catalog, &cut), Ok((8, "Unfinished".into())));
        assert!(standing(&catalog, &damaged).unwrap_err().contains("damaged after turn 8"));
    }
    record(home, "open.replay", duel(), waits(12));
    assert_eq!(standing(&scanned(home), &open), Ok((12, "Unfinished".into())));
}

#[test]
fn progress_comes_from_the_recording_alone_outlives_it_and_keeps_what_a_later_release_added() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("progress.json");
    fs::write(
        &file,
        r#"{"version": 1, "challenges": {"Sparks": 61}, "levels": {"conquest": 4}, "medals": 3}"#,
    )
    .unwrap();
    let path = record_a_win(home.path());
    let mut catalog = scanned(home.path());
    assert_eq!(catalog.unfinished("frontier").unwrap().1.standing.as_ref().unwrap().text, "At level 2");
    catalog.delete(&path).unwrap();
    let contents = &scanned(home.path()).contents;
    assert!(contents.entries.is_empty());
    assert_eq!((contents.progress.levels["frontier"], contents.progress.levels["conquest"]), (1, 4));
    assert_eq!(contents.progress.challenges["Sparks"], 61);
    assert!(fs::read_to_string(&file).unwrap().contains(r#""medals": 3"#));
}

#[test]
fn a_progress_file_that_cannot_be_read_is_reported_and_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("progress.json");
    fs::write(&file, "{\"levels\": ").unwrap();
    record_a_win(home.path());
    let contents = &scanned(home.path()).contents;
    assert_eq!(contents.progress.levels["frontier"], 1);
    assert!(contents.problem.as_ref().unwrap().contains("progress.json"));
    assert_eq!(fs::read_to_string(&file).unwrap(), "{\"levels\": ");
}

#[test]
fn the_bots_of_a_game_are_recalled_only_if_they_fit_it() {
    let home = tempfile::tempdir().unwrap();
    let (path, bots) =
        (home.path().join("a.replay"), vec![Some(Strength::Weak), None, Some(Strength::Strong)]);
    assert_eq!(seating::recall(&path, 3), None);
    seating::note(&path, &bots, false);
    assert_eq!((seating::recall(&path, 3), seating::recall(&path, 2)), (Some(bots), None));
}

#[test]
fn enter_watches_the_latest_game() {
    let (home, context) = (tempfile::tempdir().unwrap(), egui::Context::default());
    let [_, latest] = ["a.replay", "b.replay"]
        .map(|name| record(home.path(), name, Setup::new(Mode::Hotseat, 2), waits(3)));
    let (mut catalog, mut launch) = (scanned(home.path()), None);
    theme::install(&context);
    let _ = context.run(Default::default(), |context| {
        let panel = egui::CentralPanel::default();
        launch = panel.show(context, |ui| RecordingList::default().show(ui, &mut catalog, true)).inner;
    });
    assert!(matches!(launch, Some(Launch::Watch(path)) if path == latest));
}

#[test]
fn a_course_that_is_taken_over_displaces_the_original_only_once_it_is_ahead() {
    let home = tempfile::tempdir().unwrap();
    let continued = || scanned(home.path()).latest_unfinished().unwrap().0.path.clone();
    let original = record(home.path(), "a.replay", Setup::new(Mode::Frontier, 1), waits(9));
    let takeover = record(home.path(), "b.replay", Setup::new(Mode::Frontier, 1), waits(3));
    // The second call is that of resuming it.
    [true, false].into_iter().for_each(|is_new| seating::note(&takeover, &[None], is_new));
    assert_eq!(continued(), original);
    let ahead = record_a_win(home.path());
    seating::note(&ahead, &[None], true);
    assert_eq!(continued(), ahead);
}
