//! Copies and pastes in the order asked for, in the background: the text can run to megabytes,
//! and the clipboard's owner can be slow to answer.

use std::collections::VecDeque;
use std::time::Duration;

use egui::Context;

use super::ExplorerState;
use crate::ui::clipboard;
use crate::ui::numbers;
use engine::life::{Count, Rect};
use engine::{Snapshot, Store};
use explore::edit::{Copied, PastedCells};
use formats::Format;
use platform::task::{Receiver, Task};

enum ClipboardRequest {
    Copy { board: Receiver<Snapshot>, area: Rect, with_colors: bool },
    Paste(Store),
}

enum Delivery {
    Copy { text: String, notice: String },
    NoCopy(String),
    Paste(Result<PastedCells, String>),
}

#[derive(Default)]
pub(super) struct ClipboardTask {
    waiting: VecDeque<ClipboardRequest>,
    /// The last copy, unless the task has it.
    last: Option<Copied>,
    task: Task<(Delivery, Option<Copied>)>,
}

impl ClipboardTask {
    /// Copies an area of a board, once that board has been sent.
    pub(super) fn copy(&mut self, board: Receiver<Snapshot>, area: Rect, with_colors: bool) {
        self.waiting.push_back(ClipboardRequest::Copy { board, area, with_colors });
    }

    pub(super) fn paste(&mut self, store: Store) {
        self.waiting.push_back(ClipboardRequest::Paste(store));
    }

    /// Moves the errands on, and returns a paste that has arrived. One errand ends in a frame at most,
    /// so that a copy is on the clipboard before the next paste looks there.
    pub(super) fn poll(
        &mut self,
        context: &Context,
        state: &mut ExplorerState,
    ) -> Option<Result<PastedCells, String>> {
        if !self.task.is_running() {
            let (errand, mut last) = (self.waiting.pop_front()?, self.last.take());
            self.task = Task::spawn(async move || (carry_out(errand, &mut last).await, last));
        }
        context.request_repaint();
        let (delivery, last) = self.task.poll(Duration::from_millis(2))?;
        self.last = last;
        match delivery {
            Delivery::Paste(read) => return Some(read),
            Delivery::Copy { text, notice } => {
                context.copy_text(text);
                state.notices.say(notice);
            }
            Delivery::NoCopy(cause) => state.notices.complain(format!("Nothing was copied: {cause}")),
        }
        None
    }
}

async fn carry_out(errand: ClipboardRequest, last: &mut Option<Copied>) -> Delivery {
    match errand {
        ClipboardRequest::Copy { board, area, with_colors } => {
            let Ok(board) = board.recv_async().await else {
                return Delivery::NoCopy("the board was closed".into());
            };
            match Copied::new(board.pattern(), board.rule().clone(), area, with_colors, Copied::MAX_BYTES) {
                Ok(copied) => {
                    Delivery::Copy { text: copied.text.clone(), notice: notice(last.insert(copied)) }
                }
                Err(error) => Delivery::NoCopy(error.to_string()),
            }
        }
        ClipboardRequest::Paste(store) => {
            let text = clipboard::read_text();
            Delivery::Paste(
                match last.as_ref().filter(|last| text.as_ref().is_none_or(|text| last.matches(text))) {
                    Some(last) => Ok(last.pasted.clone()),
                    None => PastedCells::read(&text.unwrap_or_default(), &store),
                },
            )
        }
    }
}

fn notice(Copied { population, format, lacks_colors, obstacle, .. }: &Copied) -> String {
    let cells =
        format!("{} cell{}", numbers::short(population), if *population == Count::ONE { "" } else { "s" });
    let mut notice = match format {
        Some(Format::Rle) => format!("Copied {cells} as RLE"),
        Some(format) => {
            format!("Copied {cells} as {format}, since they are too many or too far apart for RLE")
        }
        None => {
            return format!("Copied {cells}. That is too much for text, so they paste only in this window");
        }
    };
    if *lacks_colors {
        notice += ". Ctrl+Shift+C copies their colours too";
    }
    if let Some(obstacle) = obstacle {
        notice += &format!(". {}", obstacle.cause);
    }
    notice
}
