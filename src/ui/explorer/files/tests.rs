//! Files and the state, driven frame by frame without a window.

use std::fs;
use std::path::Path;

use egui::{Event, Modifiers, RawInput};

use super::*;
use crate::ui::EngineSettings;
use crate::ui::recovery::RecoveryOffer;
use engine::Engine;
use engine::life::{Count, Generations, Point, State};

const BLINKER: &str = "#C Mine\nx = 3, y = 1, rule = B3/S23\n3o!\n";

struct Window {
    context: Context,
    state: ExplorerState,
    files: PatternFiles,
    offer: RecoveryOffer,
}

impl Window {
    fn new(folder: &Path) -> Self {
        let engine_settings = EngineSettings::new(engine::Store::new(32 << 20), None, Engine::Tiles);
        let (context, recovery) = (Context::default(), Some(folder.join("recovery")));
        crate::ui::theme::install(&context);
        let files = PatternFiles::new(recovery.clone());
        Self {
            context,
            state: ExplorerState::new(Opening::empty(engine_settings).unwrap(), engine_settings),
            files,
            offer: RecoveryOffer::find(recovery),
        }
    }

    fn on(folder: &Path, name: &str, text: &str) -> Self {
        let mut window = Self::new(folder);
        window.drop_file(&folder.join(name), text);
        window
    }

    fn frame(&mut self, input: RawInput) {
        let _ = self.context.run(input, |context| {
            self.state.begin_frame(context);
            if let Some(opening) = self.offer.show(context, self.state.engine_settings) {
                self.state.open(opening);
            }
            self.files.windows(context, &mut self.state);
        });
    }

    fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        for _ in 0..20_000 {
            self.frame(RawInput::default());
            if holds(self)
                && self.state.runner.status().caught_up
                && self.state.status.caught_up
                && !self.state.arriving
            {
                return;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        panic!("it never came to hold; the state says {:?}", self.state.notices.problem);
    }

    fn drop_file(&mut self, path: &Path, text: &str) {
        fs::write(path, text).unwrap();
        let dropped_files = vec![egui::DroppedFile { path: Some(path.into()), ..Default::default() }];
        self.frame(RawInput { dropped_files, ..Default::default() });
        self.until(|window| !window.files.loader.is_busy() && window.files.closing.is_none());
    }

    fn draw(&mut self) {
        self.state.runner.edit("Draw", |universe| {
            universe.set_pattern(universe.pattern().with_cells([(Point::new(9, 9), State::LIVE[0])])?)
        });
    }

    fn perform(&mut self, action: FilesAction) {
        self.files.perform(action, &mut self.state);
    }

    /// Waits for a question, and answers it with a key.
    fn answer(&mut self, key: Key) {
        self.answer_with(key, Modifiers::NONE);
    }

    fn answer_with(&mut self, key: Key, modifiers: Modifiers) {
        for _ in 0..3 {
            self.until(|window| window.context.memory(egui::Memory::top_modal_layer).is_some());
        }
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(RawInput { events: vec![event(true), event(false)], ..Default::default() });
    }

    fn run(&mut self, generations: u64) {
        self.state.runner.advance(generations.into());
        self.until(|window| *window.state.status.snapshot.generation() == Generations::from(generations));
    }

    fn finish_saving(&mut self) {
        self.until(|window| !window.files.saver.is_busy());
    }

    fn population(&self) -> Count {
        self.state.status.snapshot.pattern().population()
    }
}

#[test]
fn an_opened_file_follows_the_command_line_and_a_bad_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::on(folder.path(), "a.rle", BLINKER);
    window.drop_file(&folder.path().join("bad.rle"), "x = 1, y = 1, rule = B3/S2x\no!");
    assert!(window.state.notices.problem.as_ref().unwrap().contains("bad.rle:1"));
    assert_eq!((window.state.file.title.as_str(), window.population()), ("a.rle", 3u8.into()));
    assert_eq!((window.state.store().budget(), window.state.status.engine), (32 << 20, Engine::Tiles));
    assert_eq!(settings::get(&window.context).recent_files, [folder.path().join("a.rle")]);
}

#[test]
fn leaving_just_after_an_edit_asks_and_saving_keeps_the_edit_and_the_comments() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::on(folder.path(), "a.rle", BLINKER);
    window.draw();
    window.perform(FilesAction::New);
    window.answer(Key::Escape);
    assert!(window.files.closing.is_none() && window.state.is_unsaved());
    window.perform(FilesAction::New);
    window.answer(Key::Enter);
    window.until(|window| window.state.file.path.is_none());
    assert!(!window.state.is_unsaved() && window.population() == Count::ZERO);
    let saved = formats::open(folder.path().join("a.rle"), &Default::default()).unwrap();
    assert_eq!((saved.universe.population(), saved.comments), (4u8.into(), vec!["Mine".into()]));
    drop(window);
    assert_eq!(fs::read_dir(folder.path().join("recovery")).unwrap().count(), 0);
}

#[test]
fn undoing_every_edit_leaves_nothing_to_save_or_recover() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::on(folder.path(), "a.rle", BLINKER);
    window.draw();
    window.until(|window| window.files.autosaved.is_some());
    window.state.runner.undo();
    window.until(|window| !window.state.is_unsaved());
    drop(window);
    assert_eq!(fs::read_dir(folder.path().join("recovery")).map_or(0, Iterator::count), 0);
}

#[test]
fn a_save_that_fails_keeps_the_board() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::on(folder.path(), "a.rle", BLINKER);
    fs::remove_file(folder.path().join("a.rle")).unwrap();
    fs::create_dir(folder.path().join("a.rle")).unwrap();
    window.state.file.set_comments(vec!["Changed".into()]);
    window.perform(FilesAction::New);
    window.answer(Key::Enter);
    window.until(|window| window.files.closing.is_none());
    assert!(window.state.notices.problem.as_ref().unwrap().contains("is a folder"));
    assert!(window.state.is_unsaved() && window.population() == 3u8.into());
}

#[test]
fn a_format_that_forgets_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::on(folder.path(), "a.cells", "OOO\n");
    window.run(2);
    window.perform(FilesAction::Save);
    window.answer_with(Key::D, Modifiers::COMMAND);
    window.finish_saving();
    assert!(window.state.notices.problem.unwrap().contains("does not keep the generation"));
}

#[test]
fn work_is_recovered_after_a_crash_and_after_another() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::on(folder.path(), "a.rle", BLINKER);
    window.draw();
    window.until(|window| window.files.autosaved.is_some());
    for _ in 0..2 {
        drop(window);
        window = Window::new(folder.path());
        window.answer(Key::Enter);
        window.until(|window| window.state.file.title == "a.rle");
        assert_eq!(
            (window.population(), &window.state.file.path),
            (4u8.into(), &Some(folder.path().join("a.rle")))
        );
        assert!(window.state.is_unsaved());
    }
    assert_eq!(fs::read_to_string(folder.path().join("a.rle")).unwrap(), BLINKER);
}

#[test]
fn saving_after_a_run_asks_and_can_keep_the_edited_start() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, path) = (Window::on(folder.path(), "a.rle", BLINKER), folder.path().join("a.rle"));
    window.draw();
    window.run(5);
    window.perform(FilesAction::Save);
    window.answer(Key::Escape);
    window.finish_saving();
    assert_eq!(fs::read_to_string(&path).unwrap(), BLINKER);

    window.perform(FilesAction::Save);
    window.answer(Key::Home);
    window.finish_saving();
    let saved = formats::load(&path).unwrap();
    assert_eq!((saved.generation(), saved.population()), (&Generations::ZERO, 4u8.into()));
    assert!(!window.state.is_unsaved());

    window.perform(FilesAction::Save);
    window.answer(Key::Enter);
    window.until(|window| window.files.saver.is_picking());
}

#[test]
fn saving_asks_before_it_replaces_text_that_was_not_read_or_that_someone_else_saved() {
    let (cut_short, in_a_post) = ("x = 3, y = 1\n3o", "Try this:\nx = 3, y = 1\n3o!");
    for (opened, on_disk) in [(cut_short, cut_short), (in_a_post, in_a_post), (BLINKER, "2o$2o!")] {
        let folder = tempfile::tempdir().unwrap();
        let (mut window, path) = (Window::on(folder.path(), "a.rle", opened), folder.path().join("a.rle"));
        if on_disk != opened {
            fs::write(&path, on_disk).unwrap();
        }
        window.perform(FilesAction::Save);
        window.answer(Key::Escape);
        window.finish_saving();
        assert_eq!(fs::read_to_string(&path).unwrap(), on_disk);

        window.perform(FilesAction::Save);
        window.answer_with(Key::D, Modifiers::COMMAND);
        window.finish_saving();
        // The file is now the window's own, so the next save asks nothing.
        window.draw();
        window.perform(FilesAction::Save);
        window.finish_saving();
        assert_eq!(formats::load(&path).unwrap().population(), 4u8.into());
    }
}

#[test]
fn a_file_that_golly_would_run_under_another_rule_says_so_and_offers_a_copy() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::on(folder.path(), "a.cells", "!Rule: B36/S23\nOOO\n");
    window.perform(FilesAction::Save);
    window.finish_saving();
    assert!(window.state.notices.problem.as_ref().unwrap().contains("Golly runs a .cells file as Life"));
    assert!(window.state.notices.offers_copy_for_golly);
    window.perform(FilesAction::SaveForGolly);
    assert!(window.files.saver.is_picking());
}
