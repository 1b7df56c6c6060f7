//! Copies and pastes in the order asked for, on a thread of their own: the text can run to megabytes,
//! and the clipboard's owner can be slow to answer.

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use egui::Context;

use super::Desk;
use crate::engine::{Snapshot, Store};
use crate::explore::Background;
use crate::explore::edit::{Copied, Parcel};
use crate::formats::Format;
use crate::life::{Count, Rect};
use crate::ui::numbers;
use crate::ui::shell::clipboard;

enum Errand {
    Copy { board: Receiver<Snapshot>, area: Rect },
    Paste(Store),
}

enum Delivery {
    Copy { text: String, notice: String },
    Paste(Parcel),
}

pub(super) struct Courier {
    waiting: VecDeque<Errand>,
    thread: Background<Errand, Result<Delivery, String>>,
}

impl Courier {
    pub(super) fn new() -> Self {
        let mut last = None;
        Self { waiting: VecDeque::new(), thread: Background::new(move |errand| carry_out(errand, &mut last)) }
    }

    /// Copies an area of a board, once that board has been sent.
    pub(super) fn copy(&mut self, board: Receiver<Snapshot>, area: Rect) {
        self.waiting.push_back(Errand::Copy { board, area });
    }

    pub(super) fn paste(&mut self, store: Store) {
        // A held key asks again and again.
        if !matches!(self.waiting.back(), Some(Errand::Paste(_))) {
            self.waiting.push_back(Errand::Paste(store));
        }
    }

    /// Moves the errands on, and returns a paste that has arrived. One errand ends in a frame at most,
    /// so that a copy is on the clipboard before the next paste looks there.
    pub(super) fn poll(&mut self, context: &Context, desk: &mut Desk) -> Option<Parcel> {
        if !self.thread.is_busy() {
            self.thread.ask(self.waiting.pop_front()?);
        }
        context.request_repaint();
        match self.thread.collect(Duration::from_millis(2))? {
            Ok(Delivery::Paste(parcel)) => return Some(parcel),
            Ok(Delivery::Copy { text, notice }) => {
                context.copy_text(text);
                desk.say(notice);
            }
            Err(problem) => desk.complain(problem),
        }
        None
    }
}

fn carry_out(errand: Errand, last: &mut Option<Copied>) -> Result<Delivery, String> {
    match errand {
        Errand::Copy { board, area } => {
            let board = board.recv().map_err(|_| "Nothing was copied")?;
            let copied = Copied::new(board.pattern(), board.rule().clone(), area, Copied::MAX_BYTES);
            let copied = last.insert(copied.map_err(|error| format!("Nothing was copied: {error}"))?);
            Ok(Delivery::Copy { text: copied.text.clone(), notice: notice(copied) })
        }
        Errand::Paste(store) => {
            let text = clipboard::read_text();
            match last.as_ref().filter(|last| text.as_ref().is_none_or(|text| last.matches(text))) {
                Some(last) => Ok(last.parcel.clone()),
                None => Parcel::read(&text.unwrap_or_default(), &store),
            }
            .map(Delivery::Paste)
        }
    }
}

fn notice(Copied { population, format, .. }: &Copied) -> String {
    let cells =
        format!("{} cell{}", numbers::short(population), if *population == Count::ONE { "" } else { "s" });
    match format {
        Some(Format::Rle) => format!("Copied {cells} as RLE"),
        Some(format) => format!("Copied {cells} as {format}, since RLE would be too long"),
        None => format!("Copied {cells}. That is too much for text, so they paste only in this window"),
    }
}
