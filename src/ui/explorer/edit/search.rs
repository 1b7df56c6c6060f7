//! Finding a pattern in the board in the background, and replacing what was found.

use std::time::Duration;

use egui::Context;
use platform::task::Task;

use super::clipboard_task::ClipboardUse;
use super::{Action, EditAction, Editor, ExplorerState, ViewAction, way_to};
use crate::ui::explorer::highlights::{HighlightedPlaces, Highlights};
use crate::ui::numbers;
use engine::{Control, Error, Pattern, Snapshot, Universe};
use explore::edit::{Clip, Finding, MAX_SEARCHED_CELLS, MAX_WANTED_CELLS, PastedCells};

struct SearchResult {
    wanted: PastedCells,
    finding: Finding,
    /// The board with the matches replaced, if that was asked for.
    replaced: Option<Pattern>,
}

#[derive(Default)]
pub(super) struct Search {
    /// The board that is being searched, or was last.
    board: Option<Snapshot>,
    /// What was last looked for.
    wanted: Option<PastedCells>,
    task: Task<Result<SearchResult, Error>>,
    control: Control,
}

impl Editor {
    /// Looks for the selection, or else for the clipboard's pattern.
    pub(super) fn find(&mut self, state: &mut ExplorerState) {
        match selected_cells(state) {
            Some(cells) => self.work.search.find_cells(cells, state),
            None => self.clipboard.read(state.read_options(), ClipboardUse::Find),
        }
    }

    /// Replaces what is highlighted as found, or else whatever is like the selection.
    pub(super) fn replace(&mut self, state: &mut ExplorerState) {
        self.work.search.wanted = match state.highlights.as_ref().map(|found| &found.places) {
            Some(HighlightedPlaces::Matches { wanted, .. }) => Some((**wanted).clone()),
            _ => selected_cells(state),
        };
        match self.work.search.wanted {
            Some(_) => self.clipboard.read(state.read_options(), ClipboardUse::Replace),
            None => state.notices.info("Copy the replacement first. Then select what it is to replace"),
        }
    }
}

fn selected_cells(state: &ExplorerState) -> Option<PastedCells> {
    let clip = Clip::new(state.status.snapshot.pattern().clone(), state.selection.clone()?);
    Some(PastedCells { clip, rule: Some(state.rule().clone()) })
}

async fn search(
    board: Universe,
    wanted: PastedCells,
    replacement: Option<PastedCells>,
    control: Control,
) -> Result<SearchResult, Error> {
    let finding = Finding::of(&board, &wanted.clone().under(board.rule())?, &control).await?;
    let replaced = match replacement {
        Some(replacement) => Some(finding.replaced(&replacement.under(board.rule())?, &control).await?),
        None => None,
    };
    Ok(SearchResult { wanted, finding, replaced })
}

impl Search {
    pub(super) fn is_running(&self) -> bool {
        self.task.is_running()
    }

    pub(super) fn find_cells(&mut self, wanted: PastedCells, state: &mut ExplorerState) {
        self.wanted = Some(wanted);
        self.start(None, state);
    }

    pub(super) fn replace_with(&mut self, replacement: PastedCells, state: &mut ExplorerState) {
        self.start(Some(replacement), state);
    }

    fn start(&mut self, replacement: Option<PastedCells>, state: &mut ExplorerState) {
        let Some(wanted) = self.wanted.clone() else { return };
        state.runner.pause();
        state.before_action();
        self.board = Some(state.status.snapshot.clone());
        self.control = Control::default();
        let (board, control) = (state.universe(), self.control.clone());
        self.task = Task::spawn(async move || search(board, wanted, replacement, control).await);
    }

    pub(super) fn update(&mut self, context: &Context, state: &mut ExplorerState) {
        let Some(outcome) = self.task.poll(Duration::ZERO) else {
            if self.is_running() {
                state
                    .notices
                    .info(format!("Searching: {:.0}%. Esc cancels", 100.0 * self.control.progress()));
            }
            return;
        };
        state.notices.clear_info();
        let Some(board) = self.board.take().filter(|board| *board == state.status.snapshot) else {
            return state.notices.error("The board changed during the search.");
        };
        match outcome {
            Ok(result) => report(result, board, context, state),
            Err(Error::TooLarge) => {
                let [wanted, searched] =
                    [MAX_WANTED_CELLS, MAX_SEARCHED_CELLS].map(|limit| numbers::exact(&limit.into()));
                state.notices.error(format!(
                    "A search looks for at most {wanted} cells, on a board of at most {searched}."
                ));
            }
            Err(error) => state.notices.error(error),
        }
    }
}

fn report(
    SearchResult { wanted, finding, replaced }: SearchResult,
    board: Snapshot,
    context: &Context,
    state: &mut ExplorerState,
) {
    let count = finding.matches.len();
    let limit = if finding.is_cut_short { "the first " } else { "" };
    let matches =
        format!("{limit}{} {}", numbers::exact(&count.into()), if count == 1 { "match" } else { "matches" });
    if count == 0 {
        state.highlights = None;
        state.notices.info("Found no match. A match has no other live cell beside it");
    } else if let Some(replaced) = replaced {
        state.runner.edit("replace", move |universe| {
            if universe.snapshot() == board { universe.set_pattern(replaced) } else { Ok(()) }
        });
        state.selection = None;
        state.notices.info(format!("Replaced {matches}"));
    } else {
        let areas = finding.matches.iter().map(|found| found.bounds.clone()).collect();
        let places = HighlightedPlaces::Matches { areas, wanted: Box::new(wanted) };
        let generation = board.generation().clone();
        state.highlights = Some(Highlights {
            name: "Match".into(),
            places,
            generation,
            edition: state.status.edition,
            current: None,
        });
        let [next, replace] = [Action::View(ViewAction::NextHighlight(1)), Action::Edit(EditAction::Replace)]
            .map(|action| way_to(context, action));
        state.notices.info(format!("Found {matches}. {next} goes to the next, and {replace} replaces them with the clipboard's pattern"));
    }
}
