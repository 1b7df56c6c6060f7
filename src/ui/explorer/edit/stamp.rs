//! Saving the selection to the library.

use std::path::PathBuf;
use std::time::Duration;

use egui::Context;
use platform::files::{self, folders};
use platform::task::Task;

use super::ExplorerState;
use crate::ui::dialog::FilePicker;
use crate::ui::widgets::title_of;
use engine::Universe;
use engine::life::{Generations, Grid};
use formats::Document;

#[derive(Default)]
pub(super) struct StampSaver {
    picker: FilePicker,
    task: Task<Result<PathBuf, String>>,
}

impl StampSaver {
    /// Asks for a name, in the folder of stamps at first.
    pub(super) fn ask(&mut self) {
        if let Some(folder) = folders::stamps()
            && files::create_dir_all(&folder).is_ok()
        {
            self.picker.start_in(&folder);
        }
        self.picker.save_file("stamp.rle");
    }

    pub(super) fn show(&mut self, context: &Context, state: &mut ExplorerState) {
        if let Some(path) = self.picker.show(context) {
            let selected = state.selected_universe();
            self.task =
                Task::spawn(async move || save(selected().map_err(|error| error.to_string())?, path).await);
        }
        match self.task.poll(Duration::ZERO) {
            Some(Ok(path)) => {
                state.notices.info(format!("Saved the stamp {}. The library lists it", title_of(&path)))
            }
            Some(Err(problem)) => state.notices.error(format!("Cannot save the stamp: {problem}")),
            None if self.task.is_running() => context.request_repaint_after(Duration::from_millis(30)),
            None => {}
        }
    }
}

/// A stamp has no place, generation or grid of its own.
async fn save(mut cells: Universe, path: PathBuf) -> Result<PathBuf, String> {
    let bounds = cells.pattern().bounds().ok_or("the selection has no live cells")?;
    let mut at_origin = || {
        if !cells.rule().births_in_empty_space() && !cells.rule().lattice().is_flipped() {
            cells.set_rule(cells.rule().clone().with_grid(Grid::Plane))?;
            cells.set_pattern(
                cells.pattern().translated(&cells.rule().lattice().nearest_shift(-&bounds.corner))?,
            )?;
        }
        Ok(())
    };
    at_origin().map_err(|error: engine::Error| error.to_string())?;
    if !cells.rule().alternates() {
        cells.set_generation(Generations::ZERO);
    }
    formats::save_async(&path, &Document::new(cells)).await.map_err(|error| error.to_string())?;
    Ok(path)
}
