//! What the play screen writes besides the recording: bitmaps, and the log of messages.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::Context;

use crate::ui::dialog::FilePicker;
use crate::ui::game::field::Log;
use game::{BitmapKind, Game, bitmap_of};
use platform::files::{File, atomic};
use platform::task::Task;
use session::wording::Line;

/// What the open file picker is choosing a path for.
enum PendingFile {
    /// Of the game as it was when the key was pressed.
    Bitmap(Box<Game>, BitmapKind),
    Log,
}

#[derive(Default)]
pub(super) struct PlayFiles {
    picker: FilePicker,
    pending: Option<PendingFile>,
    saver: Task<String>,
    log: Option<(File, PathBuf)>,
}

impl PlayFiles {
    pub(super) fn is_picking(&self) -> bool {
        self.picker.is_open()
    }

    pub(super) fn is_logging(&self) -> bool {
        self.log.is_some()
    }

    pub(super) fn save(&mut self, game: &Game, kind: BitmapKind) {
        let stem = if matches!(kind, BitmapKind::Plain { .. }) { "board" } else { "challenge" };
        self.picker.save_file(&format!("{stem}-{}.bmp", game.turns()));
        self.pending = Some(PendingFile::Bitmap(Box::new(game.clone()), kind));
    }

    /// Returns what to tell the player.
    pub(super) fn toggle_log(&mut self) -> Option<String> {
        if self.log.is_none() {
            self.picker.save_file("messages.txt");
            self.pending = Some(PendingFile::Log);
        }
        self.log.take().map(|(_, path)| format!("Messages are no longer written to {}", path.display()))
    }

    /// Returns why the log has stopped, if it has.
    pub(super) fn write_to_log(&mut self, line: &Line) -> Option<String> {
        let error = self.log.as_mut()?.0.write_all(format!("{line}\n").as_bytes()).err()?;
        self.log.take().map(|(_, path)| format!("Cannot write {}: {error}", path.display()))
    }

    /// Returns what to tell the player.
    pub(super) fn show(&mut self, context: &Context, log: &Log) -> Option<String> {
        if self.saver.is_running() {
            context.request_repaint_after(Duration::from_millis(30));
        }
        let Some(path) = self.picker.show(context) else { return self.saver.poll(Duration::ZERO) };
        match self.pending.take()? {
            PendingFile::Bitmap(game, kind) => {
                let started = self.saver.start_if_idle(async move || save_bitmap(&game, kind, &path));
                (!started).then(|| "Not saved: the last bitmap is still being written.".into())
            }
            PendingFile::Log => {
                match File::create(&path) {
                    Ok(file) => {
                        let notice = match platform::page::IS_PAGE {
                        true => "Messages are collected, and are downloaded when you stop that or leave the game".into(),
                        false => format!("Messages are written to {}", path.display()),
                    };
                        self.log = Some((file, path));
                        log.lines().find_map(|line| self.write_to_log(line)).or(Some(notice))
                    }
                    Err(error) => Some(format!("Cannot write {}: {error}", path.display())),
                }
            }
        }
    }
}

/// Returns what to tell the player.
fn save_bitmap(game: &Game, kind: BitmapKind, path: &Path) -> String {
    let write =
        |bytes: Vec<u8>| atomic::write(path, |out| out.write_all(&bytes)).map_err(|error| error.to_string());
    match bitmap_of(game, kind).and_then(write) {
        Ok(()) => format!("Saved {}", path.display()),
        Err(cause) => format!("Cannot save {}: {cause}", path.display()),
    }
}
