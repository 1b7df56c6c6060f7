//! Joins egui's copy and paste to the system clipboard.
//!
//! miniquad's own clipboard waits without limit for the owner to answer, and swallows input meanwhile.
//! Screens call `Context::copy_text`. Text fields get `Event::Paste`; anything else calls [`read_text`].

use egui::{Context, Event, OutputCommand};

/// The most characters that a paste puts in a field. A copied pattern has millions, and laying out each
/// takes over a hundred bytes.
const LONGEST_PASTE: usize = 1 << 16;

/// The clipboard's text, if it holds any. Its owner may take seconds, so this is for another thread.
pub(super) async fn read_text() -> Option<String> {
    arboard::Clipboard::new().ok()?.get_text().ok()
}

/// Connects on first use, and stays connected: on X11 what was copied lasts only that long.
#[derive(Default)]
pub(super) struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    fn system(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.0.is_none() {
            self.0 = arboard::Clipboard::new().ok();
        }
        self.0.as_mut()
    }

    /// Adds the clipboard's text, if a text field waits for it, to this frame's events.
    pub(super) fn paste_into(&mut self, context: &Context) {
        if context.wants_keyboard_input()
            && let Some(text) = self.system().and_then(|system| system.get_text().ok())
        {
            let text = text.chars().take(LONGEST_PASTE).collect();
            context.input_mut(|input| input.events.push(Event::Paste(text)));
        }
    }

    /// Takes what was copied in this frame. What cannot be set here is left for miniquad to try.
    pub(super) fn copy_from(&mut self, context: &Context) {
        context.output_mut(|output| {
            output.commands.retain(|command| match command {
                OutputCommand::CopyText(text) => {
                    self.system().is_none_or(|system| system.set_text(text).is_err())
                }
                _ => true,
            });
        });
    }
}
