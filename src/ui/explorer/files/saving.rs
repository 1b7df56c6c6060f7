//! Saving: choosing the name, and writing off the window's thread.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use egui::Context;

use super::super::desk::{Desk, Work};
use crate::formats::{self, Format};
use crate::life::Count;
use crate::ui::dialog::FilePicker;
use crate::ui::loading::title_of;

/// Above this population or width, a new file is offered as a macrocell.
const LARGE: u32 = 1_000_000;

pub(super) enum Outcome {
    Saved,
    /// The format forgot something.
    SavedInPart,
    /// It failed, or the user thought better of it.
    NotSaved,
}

struct Job {
    path: PathBuf,
    work: Work,
    /// Answers with what the file forgets.
    thread: JoinHandle<Result<Vec<&'static str>, formats::Error>>,
}

pub(super) struct Saver {
    picker: FilePicker,
    /// Where to write, once the runner has taken in the last edit and the last job has ended.
    wanted: Option<PathBuf>,
    job: Option<Job>,
}

impl Saver {
    pub(super) fn new() -> Self {
        Self { picker: FilePicker::new(), wanted: None, job: None }
    }

    pub(super) fn is_picking(&self) -> bool {
        self.picker.is_open()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.is_picking() || self.wanted.is_some() || self.job.is_some()
    }

    /// Saves to the pattern's own file, or asks for a name if it has none that we can write.
    pub(super) fn save(&mut self, desk: &Desk) {
        match own_file(desk) {
            Some(path) => self.wanted = Some(path.into()),
            None => self.save_as(desk),
        }
    }

    pub(super) fn save_as(&mut self, desk: &Desk) {
        desk.folder().into_iter().for_each(|folder| self.picker.start_in(folder));
        let fresh = || format!("{}.{}", desk.title.replace(['/', '\\', ':'], "-"), extension(desk));
        self.picker.save_file(&own_file(desk).map_or_else(fresh, title_of));
    }

    /// To be called in every frame. Tells how a save ended, once.
    pub(super) fn show(&mut self, context: &Context, desk: &mut Desk) -> Option<Outcome> {
        let was_picking = self.is_picking();
        match self.picker.show(context) {
            Some(path) => self.choose(path, desk),
            None if was_picking && !self.is_picking() => return Some(Outcome::NotSaved),
            None => {}
        }
        if self.job.is_none() && self.wanted.is_some() {
            desk.status = desk.runner.status();
            self.job = self.wanted.take_if(|_| desk.status.caught_up).map(|path| start(path, desk));
        }
        if let Some(path) = self.job.as_ref().map(|job| &job.path).or(self.wanted.as_ref()) {
            desk.say(format!("Saving {}…", title_of(path)));
            context.request_repaint_after(Duration::from_millis(50));
        }
        self.job.take_if(|job| job.thread.is_finished()).map(|job| finish(job, desk))
    }

    /// A name with no extension gets one. The dialog has not asked about replacing that file, so it
    /// comes back to do so.
    fn choose(&mut self, mut path: PathBuf, desk: &Desk) {
        if path.extension().is_none() && path.set_extension(extension(desk)) && path.exists() {
            path.parent().into_iter().for_each(|folder| self.picker.start_in(folder));
            self.picker.save_file(&title_of(&path));
        } else {
            self.wanted = Some(path);
        }
    }
}

fn own_file(desk: &Desk) -> Option<&Path> {
    desk.path.as_deref().filter(|path| Format::of_path(path).is_ok())
}

fn extension(desk: &Desk) -> &'static str {
    let large = Count::from(LARGE);
    let is_large = desk.surveyor.latest().is_some_and(|latest| {
        latest.population > large
            || latest.bounds.as_ref().is_some_and(|area| area.width > large || area.height > large)
    });
    if is_large { "mc" } else { "rle" }
}

fn start(path: PathBuf, desk: &Desk) -> Job {
    let (document, target) = (desk.document(), path.clone());
    let thread = thread::spawn(move || {
        formats::save(&target, &document)?;
        Ok(Format::of_path(&target)?.forgets(&document.universe))
    });
    Job { path, work: desk.work(), thread }
}

fn finish(Job { path, work, thread }: Job, desk: &mut Desk) -> Outcome {
    let title = title_of(&path);
    let saved = thread.join().map_err(|_| format!("{title}: the writer failed"));
    let forgotten = match saved.and_then(|saved| saved.map_err(|error| error.to_string())) {
        Ok(forgotten) => forgotten,
        Err(cause) => {
            desk.say("Not saved");
            desk.complain(format!("Cannot save {cause}"));
            return Outcome::NotSaved;
        }
    };
    desk.say(format!("Saved {title}"));
    desk.saved_as(path, work);
    if forgotten.is_empty() {
        return Outcome::Saved;
    }
    let forgotten = forgotten.join(" or the ");
    desk.complain(format!(
        "Saved {title}, but its format does not keep the {forgotten}. An .rle or .mc file does."
    ));
    Outcome::SavedInPart
}
