//! Copies and pastes in the order asked for, in the background: the text can run to megabytes,
//! and the clipboard's owner can be slow to answer.

use std::collections::VecDeque;
use std::time::Duration;

use egui::Context;

use super::ExplorerState;
use crate::ui::{clipboard, numbers};
use engine::Snapshot;
use engine::life::Count;
use explore::edit::{Copied, Pasted, Selection};
use formats::{Format, ReadOptions};
use platform::task::{Receiver, Task};
use session::link::{self, Link, LinkContent};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CopyStyle {
    Plain,
    WithColors,
    ForForum,
}

/// What the clipboard's pattern is read for.
#[derive(Clone, Copy)]
pub(super) enum ClipboardUse {
    Paste,
    Find,
    Replace,
}

enum ClipboardRequest {
    Copy { board: Receiver<Snapshot>, selection: Selection, style: CopyStyle },
    Read(Box<ReadOptions>, ClipboardUse),
}

enum ClipboardResult {
    Copy { text: String, notice: String },
    NoCopy(String),
    Read(Result<Pasted, String>, ClipboardUse),
}

#[derive(Default)]
pub(super) struct ClipboardTask {
    waiting: VecDeque<ClipboardRequest>,
    /// The last copy, unless the task has it.
    last: Option<Copied>,
    task: Task<(ClipboardResult, Option<Copied>)>,
}

impl ClipboardTask {
    /// Copies a part of a board, once that board has been sent.
    pub(super) fn copy(&mut self, board: Receiver<Snapshot>, selection: Selection, style: CopyStyle) {
        self.waiting.push_back(ClipboardRequest::Copy { board, selection, style });
    }

    pub(super) fn read(&mut self, options: ReadOptions, purpose: ClipboardUse) {
        self.waiting.push_back(ClipboardRequest::Read(Box::new(options), purpose));
    }

    /// Works through the requests, and returns a paste that has arrived. At most one request ends in a frame,
    /// so that a copy is on the clipboard before the next paste looks there.
    pub(super) fn poll(
        &mut self,
        context: &Context,
        state: &mut ExplorerState,
    ) -> Option<(Result<Pasted, String>, ClipboardUse)> {
        if !self.task.is_running() {
            let (request, mut last) = (self.waiting.pop_front()?, self.last.take());
            self.task = Task::spawn(async move || (carry_out(request, &mut last).await, last));
        }
        context.request_repaint();
        let (result, last) = self.task.poll(Duration::from_millis(2))?;
        self.last = last;
        match result {
            ClipboardResult::Read(read, purpose) => return Some((read, purpose)),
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
        ClipboardRequest::Copy { board, selection, style } => {
            let Ok(board) = board.recv_async().await else {
                return ClipboardResult::NoCopy("the board was closed".into());
            };
            match Copied::new(
                board.pattern(),
                board.rule().clone(),
                selection,
                style == CopyStyle::WithColors,
                Copied::MAX_BYTES,
            )
            .await
            {
                Ok(mut copied) => {
                    if style == CopyStyle::ForForum && !copied.wrap_for_forum() {
                        return ClipboardResult::NoCopy(
                            "the cells are too many or too far apart for RLE".into(),
                        );
                    }
                    ClipboardResult::Copy {
                        text: copied.text.clone(),
                        notice: notice(last.insert(copied), style),
                    }
                }
                Err(error) => ClipboardResult::NoCopy(error.to_string()),
            }
        }
        ClipboardRequest::Read(options, purpose) => {
            let text = clipboard::read_text().await.filter(|text| !text.is_empty());
            match last {
                Some(last) if text.as_ref().is_none_or(|text| last.matches(text)) => {
                    ClipboardResult::Read(Ok(Pasted::Cells(last.pasted.clone())), purpose)
                }
                _ => ClipboardResult::Read(read(text.unwrap_or_default(), &options).await, purpose),
            }
        }
    }
}

/// Reads the pattern in a link, or else the text itself.
async fn read(text: String, options: &ReadOptions) -> Result<Pasted, String> {
    if !link::is_link(&text) {
        return Pasted::read(&text, options).await;
    }
    let LinkContent::Pattern(bytes) = Link::read(&text)?.content else {
        return Err(
            "That link holds no pattern. File → “Open the clipboard's pattern or link” opens it".into()
        );
    };
    let text = String::from_utf8_lossy(&bytes);
    Pasted::read(link::built_in(&bytes).map_or(&*text, |entry| entry.text()), options).await
}

fn notice(Copied { population, format, lacks_colors, obstacle, .. }: &Copied, style: CopyStyle) -> String {
    let cells =
        format!("{} cell{}", numbers::short(population), if *population == Count::ONE { "" } else { "s" });
    let mut notice = match format {
        Some(Format::Rle) if style == CopyStyle::ForForum => format!("Copied {cells} as RLE in code tags"),
        Some(Format::Rle) => format!("Copied {cells} as RLE"),
        Some(format) => {
            format!("Copied {cells} as {format}, since they are too many or too far apart for RLE")
        }
        None => {
            return format!("Copied {cells}. That is too much for text, so they paste only in this window");
        }
    };
    if *lacks_colors {
        notice += ". “Copy with colours” keeps their colours";
    }
    if let Some(obstacle) = obstacle {
        notice += &format!(". {}", obstacle.cause);
    }
    notice
}
