//! Saving: choosing the name, and writing off the window's thread.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::ui::explorer::pattern_file::WorkVersion;
use egui::Context;
use platform::files::Stamp;
use platform::task::Task;

use super::ExplorerState;
use super::own_file::{self, Loss, OwnFile, ReplaceAnswer};
use crate::ui::dialog::{FilePicker, split_name};
use crate::ui::widgets::title_of;
use engine::life::{Count, Rule};
use formats::golly::{self, Incompatibility};
use formats::{Document, Format};

/// Above this population or width, a new file is offered as a macrocell.
const LARGE: u32 = 1_000_000;

pub(super) enum SaveOutcome {
    Saved,
    /// The format cannot hold everything, such as the generation.
    SavedInPart,
    /// It failed, or the user cancelled it, or it was only a copy for Golly.
    NotSaved,
}

/// What a save writes.
#[derive(Clone, Default, PartialEq)]
enum SaveContent {
    /// The board, after a question if the file would lose anything.
    BoardIfSafe,
    #[default]
    Board,
    /// The pattern that the run began with.
    Start,
    /// The board, under this rule if one is given. The file does not become the pattern's own.
    ForGolly(Option<Rule>),
}

struct SaveJob {
    path: PathBuf,
    /// The work that the file will hold, if it is to be the pattern's own.
    work: Option<WorkVersion>,
    task: Task<Result<SavedFile, String>>,
}

struct SavedFile {
    file: OwnFile,
    forgotten: Vec<&'static str>,
    obstacle: Option<Incompatibility>,
}

#[derive(Default)]
pub(super) struct Saver {
    picker: FilePicker,
    /// What the picker chooses a name for.
    picked_for: SaveContent,
    /// Where to write and what, once the runner has taken in the last edit and the last job has ended.
    wanted: Option<(PathBuf, SaveContent)>,
    /// The file that the user is being asked about.
    question: Option<(PathBuf, Loss)>,
    job: Option<SaveJob>,
}

impl Saver {
    pub(super) fn is_picking(&self) -> bool {
        self.picker.is_open()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.is_picking() || self.wanted.is_some() || self.question.is_some() || self.job.is_some()
    }

    /// Saves to the pattern's own file, or asks for a name if it has none that we can write.
    pub(super) fn save(&mut self, state: &ExplorerState) {
        match writable_path(state) {
            Some(path) => self.wanted = Some((path.into(), SaveContent::BoardIfSafe)),
            None => self.save_as(state),
        }
    }

    pub(super) fn save_as(&mut self, state: &ExplorerState) {
        let fresh = || format!("{}.{}", state.file.title.replace(['/', '\\', ':'], "-"), extension(state));
        self.pick(state, &writable_path(state).map_or_else(fresh, title_of), SaveContent::Board);
    }

    /// Asks for the name of a copy of the pattern's own file, in a form that Golly can use.
    pub(super) fn save_for_golly(&mut self, state: &ExplorerState) {
        let Some(path) = writable_path(state) else { return };
        let obstacle =
            Format::of_path(path).ok().and_then(|format| golly::obstacle(format, &state.universe()));
        if let Some(remedy) = obstacle.and_then(|obstacle| obstacle.remedy) {
            let name = format!("{}-golly.{}", split_name(path).0, remedy.format.extension());
            self.pick(state, &name, SaveContent::ForGolly(remedy.rule));
        }
    }

    fn pick(&mut self, state: &ExplorerState, name: &str, content: SaveContent) {
        self.picker.start_beside(state.file.path.as_deref());
        self.picker.save_file(name);
        self.picked_for = content;
    }

    /// To be called in every frame. Tells how a save ended, once.
    pub(super) fn show(&mut self, context: &Context, state: &mut ExplorerState) -> Option<SaveOutcome> {
        let was_picking = self.is_picking();
        match self.picker.show(context) {
            Some(path) => self.wanted = Some((path, std::mem::take(&mut self.picked_for))),
            None if was_picking && !self.is_picking() => return Some(SaveOutcome::NotSaved),
            None => {}
        }
        if !self.ask(context, state) {
            return Some(SaveOutcome::NotSaved);
        }
        if self.job.is_none() && self.wanted.is_some() {
            state.status = state.runner.status();
            if state.status.caught_up
                && let Some((path, content)) = self.wanted.take()
            {
                match state.file.own_file.loss(&path, state.status.snapshot.generation()) {
                    Some(loss) if content == SaveContent::BoardIfSafe => self.question = Some((path, loss)),
                    _ => self.job = Some(start(path, content, state)),
                }
                state.notices.clear_info();
                context.request_repaint();
            }
        }
        let writing = self.job.as_ref().map(|job| &job.path);
        if let Some(path) = writing.or(self.wanted.as_ref().map(|(path, _)| path)) {
            state.notices.info(format!("Saving {}…", title_of(path)));
            context.request_repaint_after(Duration::from_millis(50));
        }
        let saved =
            self.job.as_mut()?.task.poll_or(Duration::ZERO, || Some(Err("it: the writer failed".into())))?;
        Some(finish(self.job.take()?, saved, state))
    }

    /// Shows the question, if there is one. Returns false if the user gives the save up.
    fn ask(&mut self, context: &Context, state: &ExplorerState) -> bool {
        let Some((path, loss)) = self.question.clone() else { return true };
        let (start, present) = (state.status.origin.generation(), state.status.snapshot.generation());
        let Some(answer) = own_file::ask(context, &title_of(&path), &loss, start, present) else {
            return true;
        };
        self.question = None;
        match answer {
            ReplaceAnswer::SaveCopy => {
                let (stem, extension) = split_name(&path);
                self.pick(state, &format!("{stem}-copy.{extension}"), SaveContent::Board);
            }
            ReplaceAnswer::SaveStart => self.wanted = Some((path, SaveContent::Start)),
            ReplaceAnswer::Replace => self.wanted = Some((path, SaveContent::Board)),
            ReplaceAnswer::Cancel => return false,
        }
        context.request_repaint();
        true
    }
}

fn writable_path(state: &ExplorerState) -> Option<&Path> {
    state.file.path.as_deref().filter(|path| Format::of_path(path).is_ok())
}

fn extension(state: &ExplorerState) -> &'static str {
    let large = Count::from(LARGE);
    let is_large = state.statistics.latest().is_some_and(|latest| {
        latest.population > large
            || latest.bounds.as_ref().is_some_and(|area| area.width > large || area.height > large)
    });
    if is_large { "mc" } else { "rle" }
}

fn start(path: PathBuf, content: SaveContent, state: &ExplorerState) -> SaveJob {
    let mut document = state.document();
    let (work, rule) = match content {
        SaveContent::Board | SaveContent::BoardIfSafe => (Some(state.work()), None),
        SaveContent::Start => {
            document.universe.restore(&state.status.origin);
            (Some(state.work_at_start()), None)
        }
        SaveContent::ForGolly(rule) => (None, rule),
    };
    let target = path.clone();
    let task =
        Task::spawn(async move || write(&target, document, rule).await.map_err(|error| error.to_string()));
    SaveJob { path, work, task }
}

async fn write(path: &Path, mut document: Document, rule: Option<Rule>) -> Result<SavedFile, formats::Error> {
    if let Some(rule) = rule {
        document.universe.set_rule(rule)?;
    }
    formats::save_async(path, &document).await?;
    let format = Format::of_path(path)?;
    Ok(SavedFile {
        file: OwnFile::new(&document, Stamp::at(path)),
        forgotten: format.forgets(&document.universe),
        obstacle: golly::obstacle(format, &document.universe),
    })
}

fn finish(
    SaveJob { path, work, .. }: SaveJob,
    saved: Result<SavedFile, String>,
    state: &mut ExplorerState,
) -> SaveOutcome {
    let title = title_of(&path);
    let SavedFile { file, forgotten, obstacle } = match saved {
        Ok(written) => written,
        Err(cause) => {
            state.notices.info("Not saved");
            state.notices.error(format!("Cannot save {cause}"));
            return SaveOutcome::NotSaved;
        }
    };
    state.notices.info(format!("Saved {title}"));
    let mut remarks = Vec::new();
    if !forgotten.is_empty() {
        let lost = forgotten.join(" or the ");
        remarks.push(format!("Its format does not keep the {lost}. An .rle or .mc file does."));
    }
    remarks.extend(obstacle.as_ref().map(|obstacle| format!("{}.", obstacle.cause)));
    if !remarks.is_empty() {
        state.notices.error(format!("Saved {title}. {}", remarks.join(" ")));
    }
    let Some(work) = work else { return SaveOutcome::NotSaved };
    state.notices.offers_copy_for_golly = obstacle.is_some_and(|obstacle| obstacle.remedy.is_some());
    state.file.saved_as(path, file, work);
    if forgotten.is_empty() { SaveOutcome::Saved } else { SaveOutcome::SavedInPart }
}
