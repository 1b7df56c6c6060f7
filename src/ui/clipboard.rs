//! Joins egui's copy and paste to the system clipboard.
//!
//! miniquad's own clipboard waits without limit for the owner to answer, and swallows input meanwhile.
//! Screens call `Context::copy_text`. Text fields get `Event::Paste`; anything else calls [`read_text`].

use egui::{Context, Event, OutputCommand};

use super::shell::macroquad_empties_clipboard;

/// The most characters that a paste puts in a field. A copied pattern has millions, and laying out each
/// takes over a hundred bytes.
const LONGEST_PASTE: usize = 1 << 16;

/// The clipboard's text, if it holds any. Its owner may take seconds, so this is for another thread.
pub(super) async fn read_text() -> Option<String> {
    arboard::Clipboard::new().ok()?.get_text().ok()
}

#[derive(Default)]
pub(super) struct Clipboard {
    /// Connects on first use, and stays connected: on X11 what was copied lasts only that long.
    system: Option<arboard::Clipboard>,
    /// What was copied while macroquad empties the clipboard. It is set again when the keys are released.
    to_restore: Option<String>,
}

impl Clipboard {
    fn system(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.system.is_none() {
            self.system = arboard::Clipboard::new().ok();
        }
        self.system.as_mut()
    }

    /// Returns whether the clipboard took the text.
    fn set(&mut self, text: &str) -> bool {
        self.to_restore = macroquad_empties_clipboard().then(|| text.to_owned());
        self.system().is_some_and(|system| system.set_text(text).is_ok())
    }

    fn restore(&mut self) {
        if let Some(text) = self.to_restore.take_if(|_| !macroquad_empties_clipboard()) {
            self.set(&text);
        }
    }

    /// Adds the clipboard's text, if a text field waits for it, to this frame's events.
    pub(super) fn paste_into(&mut self, context: &Context) {
        self.restore();
        if context.wants_keyboard_input()
            && let Some(text) = self.system().and_then(|system| system.get_text().ok())
        {
            let text = text.chars().take(LONGEST_PASTE).collect();
            context.input_mut(|input| input.events.push(Event::Paste(text)));
        }
    }

    /// Takes what was copied in this frame. What cannot be set here is left for miniquad to try.
    pub(super) fn copy_from(&mut self, context: &Context) {
        self.restore();
        context.output_mut(|output| {
            output.commands.retain(|command| match command {
                OutputCommand::CopyText(text) => !self.set(text),
                _ => true,
            });
        });
        if self.to_restore.is_some() {
            context.request_repaint();
        }
    }
}
