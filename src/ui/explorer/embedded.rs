//! A pattern in a frame of another page: the board, and one bar to run, step and zoom it.

use egui::{Align, CentralPanel, Context, Frame, Label, Layout, Margin, OpenUrl, TopBottomPanel, Ui};
use egui_phosphor::{fill, regular as icon};

use super::action::{Action, RunAction, ViewAction};
use super::commands::{self, Actions};
use super::run::RunControls;
use super::state::ExplorerState;
use super::view::View;
use crate::ui::widgets::{Button, Emphasis};
use crate::ui::{EngineSettings, Opening, Route, Screen, form, numbers, theme};

/// The buttons after the one that runs. Their keys work too, and no others do.
const BUTTONS: [(Action, &str); 7] = [
    (Action::Run(RunAction::Step), icon::SKIP_FORWARD),
    (Action::Run(RunAction::Reset), icon::ARROW_COUNTER_CLOCKWISE),
    (Action::Run(RunAction::Slower), icon::MINUS),
    (Action::Run(RunAction::Faster), icon::PLUS),
    (Action::View(ViewAction::ZoomOut), icon::MAGNIFYING_GLASS_MINUS),
    (Action::View(ViewAction::ZoomIn), icon::MAGNIFYING_GLASS_PLUS),
    (Action::View(ViewAction::Fit), icon::CORNERS_OUT),
];
const RUN: Action = Action::Run(RunAction::RunOrPause);

pub(in crate::ui) struct Embedded {
    state: ExplorerState,
    run: RunControls,
    view: View,
    /// The link to the same pattern in the whole explorer.
    link: String,
}

impl Embedded {
    pub(in crate::ui) fn new(opening: Opening, link: String, engine_settings: EngineSettings) -> Self {
        let state = ExplorerState::new(opening, engine_settings);
        Self { state, run: RunControls::default(), view: View::default(), link }
    }

    fn bar(&self, ui: &mut Ui, actions: &mut Actions) {
        ui.spacing_mut().item_spacing.x = 3.0;
        let symbol = if self.state.status.running { fill::PAUSE } else { fill::PLAY };
        actions.button(ui, RUN, Button::new(symbol).emphasis(Emphasis::Primary));
        for (action, symbol) in BUTTONS {
            actions.button(ui, action, Button::new(symbol).compact());
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui
                .add(Button::new(icon::ARROW_SQUARE_OUT).compact())
                .on_hover_text("Open in Hashland")
                .clicked()
            {
                ui.ctx().open_url(OpenUrl::new_tab(&self.link));
            }
            let text = match &self.state.notices.problem {
                Some(problem) => problem.clone(),
                None => {
                    format!("Generation {}", numbers::short(self.state.status.snapshot.generation().count()))
                }
            };
            ui.add(Label::new(form::muted(ui, &text)).truncate());
        });
    }
}

impl Screen for Embedded {
    fn show(&mut self, context: &Context) -> Option<Route> {
        self.state.begin_frame(context);
        let mut actions = Actions(commands::take_pressed(context));
        actions.0.retain(|&action| action == RUN || BUTTONS.iter().any(|&(offered, _)| offered == action));
        let frame = Frame::new().fill(theme::palette(context).panel).inner_margin(Margin::symmetric(6, 0));
        let bar = TopBottomPanel::bottom("embedded").exact_height(42.0).frame(frame);
        bar.show(context, |ui| ui.horizontal_centered(|ui| self.bar(ui, &mut actions)));
        CentralPanel::default().frame(Frame::NONE).show(context, |ui| self.view.board(ui, &mut self.state));
        for action in actions.0 {
            self.state.before_action();
            match action {
                Action::Run(action) => self.run.perform(action, &mut self.state),
                Action::View(action) => self.view.perform(action, &mut self.state, context),
                _ => {}
            }
            context.request_repaint();
        }
        self.state.end_frame(context);
        None
    }

    fn title(&self) -> Option<&str> {
        Some(&self.state.file.title)
    }

    fn summary(&self) -> Option<String> {
        self.state.summary()
    }
}
