//! Joins egui's copy and paste to the browser's clipboard. It has the same items as the desktop's module.

use egui::{Context, Event, OutputCommand};
use platform::page;

/// The clipboard's text, if it holds any. The browser may first ask the user.
pub(super) async fn read_text() -> Option<String> {
    let topic = format!("clipboard {}", page::new_number());
    page::tell(&topic, "");
    String::from_utf8(page::next(&topic).await).ok()
}

#[derive(Default)]
pub(super) struct Clipboard(());

impl Clipboard {
    /// A field gets its paste from the page's own field, as typed text does.
    pub(super) fn paste_into(&mut self, context: &Context) {
        if let Some(text) = page::take_text("pasted-in-field") {
            context.input_mut(|input| input.events.push(Event::Paste(text)));
        }
    }

    pub(super) fn copy_from(&mut self, context: &Context) {
        context.output_mut(|output| {
            for command in output.commands.drain(..) {
                match command {
                    OutputCommand::CopyText(text) => page::tell("copy", text),
                    OutputCommand::OpenUrl(link) => page::tell("open", link.url),
                    OutputCommand::CopyImage(_) => {}
                }
            }
        });
    }
}
