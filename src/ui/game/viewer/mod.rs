//! The viewer of recorded games.

use std::path::PathBuf;

use egui::{CentralPanel, Context};

use crate::ui::{Screen, Setup};

pub(super) struct Viewer {
    path: PathBuf,
    setup: Setup,
}

impl Viewer {
    pub(super) fn open(path: PathBuf, setup: Setup) -> Self {
        Self { path, setup }
    }
}

impl Screen for Viewer {
    fn show(&mut self, context: &Context) -> Option<Box<dyn Screen>> {
        let back = CentralPanel::default().show(context, |ui| {
            ui.label(format!("The game is recorded in {}", self.path.display()));
            ui.button("Back").clicked()
        });
        back.inner.then(|| super::home(self.setup))
    }
}
