//! Copies and pastes in the order asked for, in the background: the text can run to megabytes,
//! and the clipboard's owner can be slow to answer.

use std::collections::VecDeque;
use std::time::Duration;

use egui::Context;

use super::ExplorerState;
use crate::ui::{clipboard, numbers};
use engine::Snapshot;
use engine::life::{Count, Rect};
use explore::edit::{Copied, Pasted};
use formats::{Format, ReadOptions};
use platform::task::{Receiver, Task};

enum ClipboardRequest {
    Copy { board: Receiver<Snapshot>, area: Rect, with_colors: bool },
    Paste(Box<ReadOptions>),
}

enum ClipboardResult {
    Copy { text: String, notice: String },
    NoCopy(String),
    Paste(Result<Pasted, String>),
}

#[derive(Default)]
pub(super) struct ClipboardTask {
    waiting: VecDeque<ClipboardRequest>,
    /// The last copy, unless the task has it.
    last: Option<Copied>,
    task: Task<(ClipboardResult, Option<Copied>)>,
}

impl ClipboardTask {
    /// Copies an area of a board, once that board has been sent.
    pub(super) fn copy(&mut self, board: Receiver<Snapshot>, area: Rect, with_colors: bool) {
        self.waiting.push_back(ClipboardRequest::Copy { board, area, with_colors });
    }

    pub(super) fn paste(&mut self, options: ReadOptions) {
        self.waiting.push_back(ClipboardRequest::Paste(Box::new(options)));
    }

    /// Works through the requests, and returns a paste that has arrived. At most one request ends in a frame,
    /// so that a copy is on the clipboard before the next paste looks there.
    pub(super) fn poll(
        &mut self,
        context: &Context,
        state: &mut ExplorerState,
    ) -> Option<Result<Pasted, String>> {
        if !self.task.is_running() {
            let (request, mut last) = (self.waiting.pop_front()?, self.last.take());
            self.task = Task::spawn(async move || (carry_out(request, &mut last).await, last));
        }
        context.request_repaint();
        let (result, last) = self.task.poll(Duration::from_millis(2))?;
        self.last = last;
        match result {
            ClipboardResult::Paste(read) => return Some(read),
            ClipboardResult::Copy { text, notice } => {
                context.copy_text(text);
                state.notices.info(notice);
            }
            ClipboardResult::NoCopy(cause) => state.notices.error(format!("Nothing was copied: {cause}")),
        }
        None
    }
}

async fn carry_out(request: ClipboardRequest, last: &mut Option<Copied>) -> ClipboardResult {
    match request {
        ClipboardRequest::Copy { board, area, with_colors } => {
            let Ok(board) = board.recv_async().await else {
                return ClipboardResult::NoCopy("the board was closed".into());
            };
            match Copied::new(board.pattern(), board.rule().clone(), area, with_colors, Copied::MAX_BYTES) {
                Ok(copied) => {
                    ClipboardResult::Copy { text: copied.text.clone(), notice: notice(last.insert(copied)) }
                }
                Err(error) => ClipboardResult::NoCopy(error.to_string()),
            }
        }
        ClipboardRequest::Paste(options) => {
            let text = clipboard::read_text();
            match last {
                Some(last) if text.as_ref().is_none_or(|text| last.matches(text)) => {
                    ClipboardResult::Paste(Ok(Pasted::Cells(last.pasted.clone())))
                }
                _ => ClipboardResult::Paste(Pasted::read(&text.unwrap_or_default(), &options)),
            }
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
