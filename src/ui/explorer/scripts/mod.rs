//! Running Golly's Python scripts.
//!
//! A script runs on another thread, on copies of the tabs. Meanwhile the tabs are locked: the user can move the view, and
//! can change nothing. Only a command of the Scripts menu starts a script.

mod bar;
mod events;
mod host;
mod menu;
mod output;
mod question;
mod running;

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Context, Key, Modifiers, Rect};

use super::action::{Action, EditAction, FilesAction, RunAction, ScriptAction, ViewAction};
use super::commands::{self, Actions};
use super::edit::Editor;
use super::tabs::Tabs;
use crate::ui::bindings::Chord;
use crate::ui::board::Canvas;
use crate::ui::dialog::FilePicker;
use crate::ui::{form, settings, widgets};
use bar::{BarButton, Progress, ScriptBar};
pub(super) use menu::ScriptList;
use output::OutputPanel;
use platform::files::folders;
use platform::page::IS_PAGE;
use platform::time::Instant;
use running::RunningScript;
use script::{Ending, FileKind, FileQuestion, Script};

/// Esc only cancels some of a script's questions. A second one within this time stops the script.
const SECOND_ESCAPE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Scripts {
    pub(super) list: ScriptList,
    running: Option<RunningScript>,
    bar: Option<ScriptBar>,
    output: OutputPanel,
    picker: FilePicker,
    /// The interpreter as it is being typed.
    python: Option<String>,
    last_escape: Option<Instant>,
    /// What the user asked for while a script was stopping.
    postponed: Vec<Action>,
}

impl Scripts {
    pub(super) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Whether clicks on the board are the script's.
    pub(super) fn collects_events(&self) -> bool {
        self.running.as_ref().is_some_and(RunningScript::collects_events)
    }

    /// Whether an action may be carried out now. Any that quits stops the script first.
    pub(super) fn admits(&mut self, action: Action, tabs: &mut Tabs) -> bool {
        if only_looks(action) {
            return true;
        }
        let Some(running) = &mut self.running else {
            self.bar = None;
            return true;
        };
        if action == Action::Files(FilesAction::Quit) {
            running.stop();
        }
        if running.is_stopping() {
            self.postponed.push(action);
        } else {
            tabs.current_mut().state.notices.info("A script is running. Esc stops it");
        }
        false
    }

    pub(super) fn perform(&mut self, action: ScriptAction, tabs: &mut Tabs, context: &Context) {
        let last = settings::get(context).recent_scripts.first().cloned();
        match (action, last) {
            (ScriptAction::RunLast, Some(path)) => self.run(path, tabs, context),
            (ScriptAction::Run | ScriptAction::RunLast, last) => {
                let usual =
                    [folders::scripts(), folders::golly_scripts().into_iter().next()].into_iter().flatten();
                let mut folders =
                    last.as_deref().and_then(Path::parent).map(PathBuf::from).into_iter().chain(usual);
                self.picker.ask(&FileQuestion {
                    title: "Run a script".into(),
                    kind: FileKind::Existing,
                    extensions: vec!["py".into()],
                    folder: folders.find(|folder| folder.is_dir()).unwrap_or_else(|| ".".into()),
                    name: String::new(),
                });
            }
            (ScriptAction::Stop, _) => match &mut self.running {
                Some(running) => running.stop(),
                None => tabs.current_mut().state.notices.info("No script is running"),
            },
            (ScriptAction::Output, _) => self.output.is_open ^= true,
            (ScriptAction::ChoosePython, _) => self.python = Some(settings::get(context).python.clone()),
        }
    }

    fn run(&mut self, path: PathBuf, tabs: &mut Tabs, context: &Context) {
        // This keeps the calls out of the page's build.
        if IS_PAGE {
            return;
        }
        settings::update(context, |settings| settings.remember_script(&path));
        self.bar = Some(ScriptBar { script: widgets::title_of(&path), ..ScriptBar::default() });
        self.output.printed = Default::default();
        let python = settings::get(context).python.clone();
        let script = Script {
            path,
            arguments: Vec::new(),
            python: (!python.is_empty()).then(|| python.into()),
            read_options: tabs.current().state.engine_settings.read_options(),
        };
        self.running = Some(RunningScript::new(script, tabs));
        context.request_repaint();
    }

    /// Takes the keys that stop the script or that go to it, before anything else sees them.
    pub(super) fn take_keys(&mut self, context: &Context) {
        let Some(running) = &mut self.running else { return };
        if Chord::Once(Key::Escape).is_pressed(context) && !commands::is_menu_open(context) {
            let is_second =
                self.last_escape.replace(Instant::now()).is_some_and(|last| last.elapsed() < SECOND_ESCAPE);
            if is_second || !running.is_asking() {
                running.stop();
                context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
            }
        }
        running.exchange_keys(context);
    }

    /// Shows what the script has done since the last frame.
    pub(super) fn update(
        &mut self,
        context: &Context,
        tabs: &mut Tabs,
        editor: &mut Editor,
        actions: &mut Actions,
    ) {
        let (false, Some(running), Some(bar)) = (IS_PAGE, &mut self.running, &mut self.bar) else { return };
        let Some(ending) = running.update(context, tabs, editor, bar, &mut self.output) else { return };
        let can_undo = self.running.take().is_some_and(|running| running.end(tabs));
        let undo = commands::way_to(context, Action::Run(RunAction::Undo));
        let verb = if ending == Ending::Finished { "has finished" } else { "has stopped" };
        let hint = if can_undo { format!(". {undo} takes it back") } else { String::new() };
        tabs.current_mut().state.notices.info(format!("The script {verb}{hint}"));
        match ending {
            Ending::Finished if !bar.message.trim().is_empty() => {}
            Ending::Finished | Ending::Stopped => self.bar = None,
            Ending::Exited(message) => {
                bar.message = message;
                bar.is_error = true;
            }
            Ending::Failed(failure) => {
                self.output.printed.add_lines(&format!("{}{}", failure.traceback, failure.message));
                bar.message = failure.message;
                bar.source_line = failure.source_line;
                bar.is_error = true;
            }
        }
        actions.0.append(&mut self.postponed);
        context.request_repaint();
    }

    pub(super) fn output_panel(&mut self, context: &Context) {
        self.output.show(context);
    }

    /// To be called once the board is drawn. The bar goes at the foot of `room`.
    pub(super) fn board(&mut self, canvas: &Canvas, room: Rect, tabs: &Tabs, editor: &Editor) {
        let progress = match &self.running {
            Some(running) if running.is_stopping() => Progress::Stopping,
            Some(_) => Progress::Running,
            None => Progress::Ended,
        };
        if let Some(running) = &self.running {
            running.watch(canvas, tabs, editor);
        } else if tabs.current().state.notices.problem.is_some() {
            // The problem takes the bar's place.
            self.bar = None;
        }
        match self.bar.as_ref().and_then(|bar| bar.show(canvas.painter.ctx(), room, progress)) {
            Some(BarButton::Stop) => self.running.iter_mut().for_each(RunningScript::stop),
            Some(BarButton::Details) => self.output.is_open = true,
            Some(BarButton::Close) => self.bar = None,
            None => {}
        }
    }

    pub(super) fn windows(&mut self, context: &Context, tabs: &mut Tabs) {
        if let (Some(running), Some(bar)) = (&mut self.running, &self.bar) {
            running.show_question(context, &bar.script);
        }
        if let Some(path) = self.picker.show(context) {
            self.run(path, tabs, context);
        }
        if self.python.as_mut().is_some_and(|typed| !ask_for_python(context, typed)) {
            self.python = None;
        }
    }
}

/// Whether an action leaves the boards and the tabs as they are.
fn only_looks(action: Action) -> bool {
    use ViewAction::{AgeColors, Fit, GridLines, KeepFitted, LabelsShown, Pan, ZoomIn, ZoomOut};
    matches!(
        action,
        Action::View(Fit | KeepFitted | ZoomIn | ZoomOut | Pan(_) | GridLines | AgeColors | LabelsShown)
            | Action::Edit(
                EditAction::Use(_) | EditAction::Ink(_) | EditAction::PickInk | EditAction::FitSelection
            )
            | Action::Scripts(ScriptAction::Stop | ScriptAction::Output)
            | Action::Theme
            | Action::Controls
            | Action::Statistics
            | Action::Help
    )
}

/// Returns whether the dialog stays open.
fn ask_for_python(context: &Context, typed: &mut String) -> bool {
    const WIDTH: f32 = 400.0;
    let outcome = form::dialog(context, ["The Python for scripts", "Use"], WIDTH, |ui| {
        form::first_field(ui, typed, WIDTH);
        form::note(
            ui,
            "The name or the path of Python 3.7 or later. If this is empty, scripts use the one that \
             HASHLAND_PYTHON names, or else the first on the PATH.",
        );
        Ok(typed.trim().to_owned())
    });
    outcome.then(|python| settings::update(context, |settings| settings.python = python))
}
