//! Identifying the board or the selection in the background, and showing the answer.

use std::thread::{self, JoinHandle};
use std::time::Duration;

use egui::{Align, Context, Label, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icon;

use super::InsightAction;
use super::figures::row;
use crate::engine::{Control, Error, Universe};
use crate::explore::identify::{self, Identity, Kind};
use crate::life::{Generations, Rect};
use crate::ui::explorer::Desk;
use crate::ui::explorer::actions::{Action, Actions};
use crate::ui::widgets::{self, Button};
use crate::ui::{form, numbers, theme};

const POLL: Duration = Duration::from_millis(100);

/// What was asked about.
struct Subject {
    /// [`Desk::opened`] and the count of edits: an answer holds until either changes.
    version: (u64, u64),
    generation: Generations,
    is_selection: bool,
}

struct Search {
    control: Control,
    thread: Option<JoinHandle<Result<Identity, Error>>>,
}

impl Drop for Search {
    fn drop(&mut self) {
        self.control.cancel();
    }
}

#[derive(Default)]
pub(super) struct Verdict {
    subject: Option<Subject>,
    search: Option<Search>,
    answer: Option<Identity>,
}

fn examine(mut universe: Universe, selection: Option<Rect>, control: &Control) -> Result<Identity, Error> {
    if let Some(selection) = selection {
        universe.set_pattern(universe.pattern().cropped(&selection)?)?;
    }
    Ok(identify::identify(&universe, identify::DEFAULT_REACH, control))
}

impl Verdict {
    pub(super) fn start_or_stop(&mut self, desk: &mut Desk) {
        if let Some(search) = &self.search {
            return search.control.cancel();
        }
        let (snapshot, selection, control) =
            (desk.status.snapshot.clone(), desk.selection.clone(), Control::default());
        let version = (desk.opened, desk.status.edits);
        let subject =
            Subject { version, generation: snapshot.generation().clone(), is_selection: selection.is_some() };
        let shared = control.clone();
        let thread = Some(thread::spawn(move || examine(snapshot.into(), selection, &shared)));
        *self = Self { subject: Some(subject), search: Some(Search { control, thread }), answer: None };
        desk.statistics_open = true;
    }

    pub(super) fn collect(&mut self, context: &Context, desk: &mut Desk) {
        if self.subject.as_ref().is_some_and(|subject| subject.version != (desk.opened, desk.status.edits)) {
            *self = Self::default();
        }
        let Some(search) = &mut self.search else { return };
        context.request_repaint_after(POLL);
        if let Some(thread) = search.thread.take_if(|thread| thread.is_finished()) {
            match thread.join() {
                Ok(Ok(identity)) => self.answer = Some(identity),
                Ok(Err(error)) => desk.complain(error),
                Err(_) => desk.complain("The search failed."),
            }
            self.search = None;
        }
    }

    pub(super) fn show(&self, ui: &mut Ui, desk: &mut Desk, actions: &mut Actions) {
        widgets::section(ui, "What is it?");
        let (symbol, text) = match (&self.search, &desk.selection) {
            (Some(_), _) => (icon::STOP, "Looking… stop"),
            (None, Some(_)) => (icon::BINOCULARS, "Identify the selection"),
            (None, None) => (icon::BINOCULARS, "Identify"),
        };
        actions.button(
            ui,
            Action::Insight(InsightAction::Identify),
            Button::new(symbol).text(text, ui.available_width()),
        );
        let (Some(subject), Some(Identity { kind, census, apgcode })) = (&self.subject, &self.answer) else {
            return;
        };
        let (title, detail) = describe(kind, &subject.generation);
        let palette = theme::palette(ui.ctx());
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add_space(4.0);
        ui.label(RichText::new(title).size(16.0).color(palette.accent));
        ui.label(if subject.is_selection {
            format!("{detail} The selection was run alone.")
        } else {
            detail
        });
        ui.add_space(4.0);
        if let Some(code) = apgcode.as_ref().filter(|code| code_row(ui, code)) {
            ui.ctx().copy_text(code.clone());
            desk.say("Copied the apgcode");
        }
        for (name, count) in &census.0 {
            row(ui, name, Some(numbers::exact(&(*count).into())));
        }
    }
}

/// As much of an apgcode as fits, and a button. Returns whether that was clicked.
fn code_row(ui: &mut Ui, code: &str) -> bool {
    let size = vec2(ui.available_width(), 26.0);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let button = ui.add(Button::new(icon::COPY).compact()).on_hover_text("Copy the apgcode");
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            form::note(ui, "apgcode");
            ui.add(Label::new(code).truncate());
        });
        button.clicked()
    });
    row.inner
}

fn describe(kind: &Kind, start: &Generations) -> (&'static str, String) {
    let number = |number: u64| numbers::exact(&number.into());
    let generation = |after: u64| numbers::short((start + &after.into()).count());
    match kind {
        Kind::StillLife => ("Still life", "It never changes.".into()),
        Kind::Oscillator { period } => ("Oscillator", format!("Period {}.", number(*period))),
        Kind::Spaceship(motion) => {
            ("Spaceship", format!("Speed {}, period {}.", motion.speed(), number(motion.period)))
        }
        Kind::Gun { period } => ("Gun", format!("Every {} generations it fires:", number(*period))),
        Kind::Dies { after } => {
            ("Dies out", format!("Nothing is left at generation {}.", generation(*after)))
        }
        Kind::Stabilizes { after } => ("Stabilizes", format!("At generation {}.", generation(*after))),
        Kind::Unknown(doubt) => ("Unknown", format!("No answer: {doubt}.")),
    }
}
