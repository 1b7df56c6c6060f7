//! The rows of a census. Each has a picture, and a click on it goes to its objects.

use egui::Ui;

use crate::ui::explorer::ExplorerState;
use crate::ui::explorer::action::{Action, ViewAction};
use crate::ui::explorer::commands::Actions;
use crate::ui::explorer::highlights::{HighlightedPlaces, Highlights};
use crate::ui::explorer::object_row::{MAX_CELLS, ObjectRow};
use crate::ui::form;
use engine::life::Generations;
use explore::identify::Census;

/// `start` is the generation that the census counts from.
pub(super) fn show(
    ui: &mut Ui,
    census: &Census,
    start: &Generations,
    state: &mut ExplorerState,
    actions: &mut Actions,
) {
    if census.rows.len() > 1 {
        form::note(ui, "The rarest is last. Click a row to go to its objects in turn.");
    }
    let highlighted = state.highlights.as_ref().and_then(|highlights| match &highlights.places {
        HighlightedPlaces::Objects(objects) => objects.first().cloned(),
        HighlightedPlaces::Matches { .. } => None,
    });
    for row in &census.rows {
        let is_highlighted = highlighted.as_ref() == row.objects.first();
        let shown = ObjectRow {
            name: &row.name,
            apgcode: row.apgcode.as_deref(),
            count: row.objects.len() as u64,
            is_highlighted,
            lattice: state.rule().lattice(),
        };
        let response =
            shown.show(ui, &mut state.notices, || row.objects[0].shape().take(MAX_CELLS).collect());
        if response.clicked() && !is_highlighted {
            state.highlights = Some(Highlights {
                name: row.name.clone(),
                places: HighlightedPlaces::Objects(row.objects.clone()),
                generation: start + &census.after.into(),
                edition: state.status.edition,
                current: None,
            });
        }
        actions.on_click(&response, Action::View(ViewAction::NextHighlight(1)));
    }
}
