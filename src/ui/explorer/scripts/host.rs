//! The window as a script's host. The script's thread and the window leave things for each other in a mailbox, so
//! only a question ever waits for a frame.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use parking_lot::Mutex;

use super::output::Printed;
use crate::ui::clipboard;
use engine::Control;
use engine::life::Point;
use platform::task::{self, RecvTimeoutError, Sender};
use platform::time::Instant;
use script::{Controls, Host, LayerId, MessageKind, Question, Scene, Stream, View};

/// How often a wait for an answer looks whether the script has been stopped.
const STOP_CHECK: Duration = Duration::from_millis(20);
/// Reading the system's clipboard is slow, so its text is taken to be the same for this long.
const CLIPBOARD_LASTS: Duration = Duration::from_secs(1);
/// Past this many events in either direction, more are dropped.
pub(super) const MAX_EVENTS: usize = 256;

/// What the script has left for the next frame.
#[derive(Default)]
pub(super) struct ToWindow {
    pub scene: Option<Scene>,
    pub message: Option<(MessageKind, String)>,
    pub printed: Printed,
    pub question: Option<(Question, Sender<Option<String>>)>,
    pub copied: Option<String>,
    pub controls: Option<Controls>,
}

#[derive(Default)]
pub(super) struct Mailbox {
    pub to_window: ToWindow,
    /// The events that the script has handed back.
    pub returned_events: Vec<String>,
    pub collects_events: bool,
    pub events: VecDeque<String>,
    pub views: HashMap<LayerId, View>,
    pub pointed_cell: Option<Point>,
    pub controls: Controls,
    /// The clipboard's text, and when that was last certain.
    pub clipboard: Option<(String, Instant)>,
}

#[derive(Default)]
pub(super) struct WindowHost {
    pub mailbox: Mutex<Mailbox>,
    pub stop: Control,
}

impl Host for WindowHost {
    fn update(&self, scene: Scene) {
        // Dropping a board may wait for the engine, so the old scene outlives the lock.
        let _old = self.mailbox.lock().to_window.scene.replace(scene);
    }

    fn view(&self, layer: LayerId) -> Option<View> {
        self.mailbox.lock().views.get(&layer).cloned()
    }

    fn message(&self, kind: MessageKind, text: &str) {
        self.mailbox.lock().to_window.message = Some((kind, text.into()));
    }

    fn print(&self, _: Stream, text: &str) {
        self.mailbox.lock().to_window.printed.add(text);
    }

    fn ask(&self, question: Question) -> Result<Option<String>, String> {
        let is_for_input = matches!(question, Question::Line { .. });
        let (sender, answer) = task::bounded::<Option<String>>(1);
        self.mailbox.lock().to_window.question = Some((question, sender));
        while !self.stop.is_cancelled() {
            match answer.recv_timeout(STOP_CHECK) {
                Err(RecvTimeoutError::Timeout) => {}
                Ok(Some(line)) if is_for_input => {
                    // The output shows it after its prompt, as a terminal would.
                    self.print(Stream::Output, &format!("{line}\n"));
                    return Ok(Some(line));
                }
                answer => return Ok(answer.ok().flatten()),
            }
        }
        Ok(None)
    }

    fn collect_events(&self, collects: bool) {
        let mut mailbox = self.mailbox.lock();
        mailbox.collects_events = collects;
        if !collects {
            mailbox.events.clear();
        }
    }

    fn next_event(&self, _: Duration) -> Result<Option<String>, String> {
        Ok(self.mailbox.lock().events.pop_front())
    }

    fn handle_event(&self, event: &str) {
        let events = &mut self.mailbox.lock().returned_events;
        if !event.is_empty() && events.len() < MAX_EVENTS {
            events.push(event.into());
        }
    }

    fn pointed_cell(&self) -> Option<Point> {
        self.mailbox.lock().pointed_cell.clone()
    }

    fn clipboard(&self) -> String {
        {
            let mailbox = self.mailbox.lock();
            match (&mailbox.to_window.copied, &mailbox.clipboard) {
                (Some(text), _) => return text.clone(),
                (None, Some((text, since))) if since.elapsed() < CLIPBOARD_LASTS => return text.clone(),
                _ => {}
            }
        }
        let text = task::block_on(clipboard::read_text()).unwrap_or_default();
        self.mailbox.lock().clipboard = Some((text.clone(), Instant::now()));
        text
    }

    fn set_clipboard(&self, text: String) {
        self.mailbox.lock().to_window.copied = Some(text);
    }

    fn controls(&self) -> Controls {
        let mailbox = self.mailbox.lock();
        mailbox.to_window.controls.unwrap_or(mailbox.controls)
    }

    fn set_controls(&self, controls: Controls) {
        self.mailbox.lock().to_window.controls = Some(controls);
    }
}

impl Mailbox {
    /// Takes what the script has left. The script goes on seeing its own clipboard and controls meanwhile.
    pub fn take(&mut self) -> ToWindow {
        let taken = std::mem::take(&mut self.to_window);
        self.controls = taken.controls.unwrap_or(self.controls);
        if let Some(text) = &taken.copied {
            self.clipboard = Some((text.clone(), Instant::now()));
        }
        taken
    }
}
