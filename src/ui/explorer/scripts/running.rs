//! A script that is running, and the window's side of its mailbox.

use std::sync::Arc;
use std::time::Duration;

use egui::Context;

use super::bar::ScriptBar;
use super::events;
use super::host::{MAX_EVENTS, ToWindow, WindowHost};
use super::output::OutputPanel;
use super::question::{QuestionDialog, Reply};
use crate::ui::board::Canvas;
use crate::ui::explorer::edit::Editor;
use crate::ui::explorer::tabs::{LayerTabs, Tabs};
use crate::ui::{bindings, settings};
use platform::task::{Sender, Task};
use platform::time::Instant;
use script::{Controls, Ending, Failure, Host, MessageKind, Script, Workspace};

/// The time between frames while the board may be changing, and otherwise. Without a graphics card, each frame takes
/// time from the script.
const FRAME_INTERVALS: [Duration; 2] = [Duration::from_millis(16), Duration::from_millis(100)];
/// The board may be changing for this long after it last did, or after any input.
const LIVELY_FOR: Duration = Duration::from_millis(400);
/// Longer than a stopped script can take to end.
const END_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) struct RunningScript {
    host: Arc<WindowHost>,
    /// Until the tabs have come to rest.
    waiting: Option<Script>,
    /// From then on.
    layers: Option<LayerTabs>,
    task: Task<Ending>,
    question: Option<(QuestionDialog, Sender<Option<String>>)>,
    last_activity: Instant,
}

impl RunningScript {
    pub(super) fn new(script: Script, tabs: &mut Tabs) -> Self {
        tabs.lock_for_script();
        Self {
            host: Arc::default(),
            waiting: Some(script),
            layers: None,
            task: Task::default(),
            question: None,
            last_activity: Instant::now(),
        }
    }

    pub(super) fn stop(&mut self) {
        self.host.stop.cancel();
        self.last_activity = Instant::now();
    }

    pub(super) fn is_stopping(&self) -> bool {
        self.host.stop.is_cancelled()
    }

    pub(super) fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    pub(super) fn collects_events(&self) -> bool {
        self.host.mailbox.lock().collects_events && !self.is_stopping()
    }

    /// Hands the script this frame's keys if it wants them, and presses those that it has handed back.
    pub(super) fn exchange_keys(&mut self, context: &Context) {
        if !bindings::are_live(context) {
            return;
        }
        let collects = self.collects_events();
        let mailbox = &mut *self.host.mailbox.lock();
        context.input_mut(|input| {
            if !input.events.is_empty() {
                self.last_activity = Instant::now();
            }
            if collects {
                let keys =
                    input.events.iter().filter_map(|event| events::of_keyboard(event, input.modifiers));
                mailbox.events.extend(keys);
                mailbox.events.truncate(MAX_EVENTS);
                input.events.retain(|event| !events::is_from_keyboard(event));
            }
            input
                .events
                .extend(mailbox.returned_events.drain(..).filter_map(|event| events::key_press(&event)));
        });
    }

    /// Tells the script about the board as it is drawn, and about clicks on it.
    pub(super) fn watch(&self, canvas: &Canvas, tabs: &Tabs, editor: &Editor) {
        let context = canvas.painter.ctx();
        let controls = controls(context, editor);
        let mut clicks = Vec::new();
        if self.collects_events() && !self.is_asking() {
            let is_on_board = canvas.response.contains_pointer();
            let input = context.input(|input| input.events.clone());
            clicks.extend(input.iter().filter_map(|event| events::of_mouse(event, canvas, is_on_board)));
        }
        let pointed_cell = canvas.hovered_cell();
        let mut mailbox = self.host.mailbox.lock();
        mailbox.views = self.layers.as_ref().map(|layers| tabs.views(layers)).unwrap_or_default();
        mailbox.pointed_cell = pointed_cell;
        mailbox.controls = controls;
        mailbox.events.extend(clicks);
        mailbox.events.truncate(MAX_EVENTS);
    }

    fn start_when_at_rest(&mut self, context: &Context, tabs: &mut Tabs, editor: &Editor) {
        let Some((scene, layers)) = tabs.as_layers() else { return };
        let Some(script) = self.waiting.take() else { return };
        let controls = controls(context, editor);
        {
            let mut mailbox = self.host.mailbox.lock();
            mailbox.views = tabs.views(&layers);
            mailbox.controls = controls;
        }
        self.layers = Some(layers);
        let mut workspace = Workspace::new(&scene, &tabs.current().state.universe());
        let host = Arc::clone(&self.host);
        self.task = Task::spawn(async move || {
            let ending = script.run(&mut workspace, host.clone(), &host.stop);
            host.update(workspace.scene());
            ending
        });
    }

    /// Shows what the script has done since the last frame. Returns how it ended, once it has.
    pub(super) fn update(
        &mut self,
        context: &Context,
        tabs: &mut Tabs,
        editor: &mut Editor,
        bar: &mut ScriptBar,
        output: &mut OutputPanel,
    ) -> Option<Ending> {
        context
            .request_repaint_after(FRAME_INTERVALS[usize::from(self.last_activity.elapsed() > LIVELY_FOR)]);
        if self.waiting.is_some() && self.is_stopping() {
            return Some(Ending::Stopped);
        } else if self.waiting.is_some() {
            self.start_when_at_rest(context, tabs, editor);
        }
        let crashed =
            || Failure { message: "hashland could not carry out a call".into(), ..Failure::default() };
        let ending = self.task.poll_or(Duration::ZERO, || Some(Ending::Failed(crashed())));
        let ToWindow { scene, message, printed, question, copied, controls } =
            self.host.mailbox.lock().take();
        if let (Some(scene), Some(layers)) = (scene, &mut self.layers) {
            tabs.show_layers(scene, layers);
            self.last_activity = Instant::now();
        }
        if let Some((kind, text)) = message {
            bar.message = text;
            bar.is_error = kind == MessageKind::Error;
        }
        if !printed.text().is_empty() {
            output.is_open |= output.printed.text().is_empty();
            output.printed.add(printed.text());
        }
        if let Some((question, answer)) = question {
            self.question = Some((QuestionDialog::new(question), answer));
        }
        if let Some(text) = copied {
            context.copy_text(text);
        }
        if let Some(controls) = controls {
            editor.take_controls(controls, &tabs.current().state);
            settings::update(context, |settings| settings.grid_lines = controls.grid_lines);
        }
        if self.is_stopping() {
            self.question = None;
        }
        ending
    }

    pub(super) fn show_question(&mut self, context: &Context, script: &str) {
        let Some((dialog, answer)) = &mut self.question else { return };
        match dialog.show(context, script) {
            None => return,
            Some(Reply::StopScript) => self.stop(),
            Some(Reply::Answer(text)) => {
                // The question may have asked the user to copy something.
                self.host.mailbox.lock().clipboard = None;
                _ = answer.send(text);
            }
        }
        self.question = None;
        self.last_activity = Instant::now();
    }

    /// Returns whether there is anything to undo.
    pub(super) fn end(mut self, tabs: &mut Tabs) -> bool {
        let Some(layers) = self.layers.take() else {
            tabs.unlock();
            return false;
        };
        tabs.end_script(layers)
    }
}

/// Waits for Python to end, so that none is left behind.
impl Drop for RunningScript {
    fn drop(&mut self) {
        self.stop();
        self.task.poll(END_TIMEOUT);
    }
}

fn controls(context: &Context, editor: &Editor) -> Controls {
    let (cursor, drawing_state) = editor.cursor_and_state();
    Controls { cursor, drawing_state, grid_lines: settings::get(context).grid_lines }
}
