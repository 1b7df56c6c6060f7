//! The scripts that the Scripts menu lists below its commands.

use std::path::{Path, PathBuf};

use egui::Ui;

use crate::ui::explorer::action::{Action, ScriptAction};
use crate::ui::explorer::commands::{Actions, menu_row};
use crate::ui::{settings, widgets};
use platform::files::{self, folders};

/// The most that are listed from one folder.
const MAX_LISTED: usize = 200;

#[derive(Default)]
pub(in crate::ui::explorer) struct ScriptList {
    sections: Vec<(&'static str, Vec<PathBuf>)>,
    /// The pass in which the menu was last shown. The folders are read again each time that it opens.
    shown_in: Option<u64>,
}

impl ScriptList {
    pub(in crate::ui::explorer) fn show(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let pass = ui.ctx().cumulative_pass_nr();
        if self.shown_in.replace(pass).is_none_or(|last| last + 1 < pass) {
            self.sections = vec![
                ("Recent", settings::get(ui.ctx()).recent_scripts.clone()),
                ("Your scripts", scripts_in(folders::scripts().as_deref())),
                ("Golly's scripts", scripts_in(folders::golly_scripts().first().map(PathBuf::as_path))),
            ];
        }
        for (heading, scripts) in self.sections.iter().filter(|(_, scripts)| !scripts.is_empty()) {
            ui.add(egui::Separator::default().spacing(7.0));
            ui.horizontal(|ui| {
                ui.add_space(8.0);
                crate::ui::form::note(ui, heading);
            });
            for path in scripts {
                let name = super::output::shortened(&widgets::title_of(path), 44);
                if menu_row(ui, &name, false, None).on_hover_text(path.display().to_string()).clicked() {
                    settings::update(ui.ctx(), |settings| settings.remember_script(path));
                    actions.0.push(Action::Scripts(ScriptAction::RunLast));
                    ui.close_menu();
                }
            }
        }
    }
}

fn scripts_in(folder: Option<&Path>) -> Vec<PathBuf> {
    let paths = folder.into_iter().flat_map(files::read_dir).flatten().flatten().map(|entry| entry.path());
    let mut scripts: Vec<PathBuf> =
        paths.filter(|path| path.extension().is_some_and(|end| end == "py")).collect();
    scripts.sort_by_key(|path| widgets::title_of(path).to_lowercase());
    scripts.truncate(MAX_LISTED);
    scripts
}
