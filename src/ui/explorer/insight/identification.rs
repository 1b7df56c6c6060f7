//! Identifying the board or the selection in the background, and showing the answer.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use dashu_int::ops::UnsignedAbs;
use egui::{Align, Context, Label, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use platform::task::Task;

use super::dynamics::DynamicsPanel;
use super::{InsightAction, census};
use crate::ui::board::Canvas;
use crate::ui::explorer::ExplorerState;
use crate::ui::explorer::action::Action;
use crate::ui::explorer::commands::Actions;
use crate::ui::widgets::{self, Button};
use crate::ui::{form, numbers, theme};
use engine::life::{Coord, Generations, Point};
use engine::{Control, Universe};
use explore::edit::Selection;
use explore::identify::{self, Growth, Identity, Kind, Motion, UnknownReason};

const POLL: Duration = Duration::from_millis(100);

/// What was asked about.
struct Subject {
    /// [`ExplorerState::opened`] and the edition: an answer holds until either changes.
    version: (u64, u64),
    generation: Generations,
    selection: Option<Selection>,
}

struct IdentifyJob {
    control: Control,
    /// The generations looked at so far.
    looked: Arc<AtomicU64>,
    /// Also gives the cells that were identified.
    task: Task<Result<(Identity, Universe), String>>,
}

#[derive(Default)]
pub(super) struct Identification {
    subject: Option<Subject>,
    search: Option<IdentifyJob>,
    answer: Option<Identity>,
    dynamics: Option<DynamicsPanel>,
    /// Whether the answer has yet to be scrolled into view.
    is_new: bool,
}

impl Identification {
    pub(super) fn start_or_stop(&mut self, state: &ExplorerState) {
        if let Some(search) = &self.search {
            return search.control.cancel();
        }
        let reach = if self.fell_short(state) { identify::MAX_REACH } else { identify::DEFAULT_REACH };
        let selected = state.selected_universe();
        let generation = state.status.snapshot.generation().clone();
        let subject = Subject {
            version: (state.opened, state.status.edition),
            generation,
            selection: state.selection.clone(),
        };
        let (control, looked) = (Control::default(), Arc::<AtomicU64>::default());
        let (stop, counter) = (control.clone(), Arc::clone(&looked));
        let task = Task::spawn(async move || {
            let universe = selected().map_err(|error| error.to_string())?;
            Ok((
                identify::identify(&universe, reach, &stop, |age| counter.store(age, Relaxed)).await,
                universe,
            ))
        });
        *self = Self {
            subject: Some(subject),
            search: Some(IdentifyJob { control, looked, task }),
            ..Self::default()
        };
    }

    /// Whether the last search reached its limit without an answer, and the selection is still the same.
    fn fell_short(&self, state: &ExplorerState) -> bool {
        let (Some(subject), Some(answer)) = (&self.subject, &self.answer) else { return false };
        matches!(
            answer.kind,
            Kind::Unknown(UnknownReason::Unsettled { .. } | UnknownReason::TooLarge { .. })
                | Kind::Grows { seen_until: Some(_), .. }
        ) && subject.selection == state.selection
    }

    pub(super) fn collect(&mut self, context: &Context, state: &mut ExplorerState) {
        let version = (state.opened, state.status.edition);
        if self.subject.as_ref().is_some_and(|subject| subject.version != version) {
            *self = Self::default();
        }
        if let Some(dynamics) = &mut self.dynamics {
            self.is_new |= dynamics.collect(context, state);
        }
        let Some(search) = &mut self.search else { return };
        context.request_repaint_after(POLL);
        if let Some(found) = search.task.poll_or(Duration::ZERO, || Some(Err("The search failed.".into()))) {
            self.search = None;
            match found {
                Ok((answer, universe)) => {
                    self.dynamics = answer.kind.cycle().map(|motion| DynamicsPanel::new(universe, motion));
                    self.answer = Some(answer);
                    self.is_new = true;
                }
                Err(problem) => state.notices.error(problem),
            }
        }
    }

    pub(super) fn paint(&mut self, canvas: &Canvas, state: &ExplorerState) {
        let is_current = self
            .subject
            .as_ref()
            .is_some_and(|subject| subject.version == (state.opened, state.status.edition));
        if let (Some(dynamics), true) = (&mut self.dynamics, is_current) {
            dynamics.paint(canvas);
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: &mut ExplorerState, actions: &mut Actions) {
        let top = ui.cursor().min;
        widgets::section(ui, "What is it?");
        let (symbol, text) = match (&self.search, &state.selection) {
            (Some(_), _) => (icon::STOP, "Looking… stop"),
            _ if self.fell_short(state) => (icon::BINOCULARS, "Look further"),
            (None, Some(_)) => (icon::BINOCULARS, "Identify the selection"),
            (None, None) => (icon::BINOCULARS, "Identify"),
        };
        let button = Button::new(symbol).text(text, ui.available_width());
        actions.button(ui, Action::Insight(InsightAction::Identify), button);
        if let Some((generation, shift)) = state.statistics.latest().and_then(|latest| latest.repeat.as_ref())
        {
            let generation = numbers::short(generation.count());
            ui.label(format!("These are the cells of generation {generation}{}.", moved(shift)));
        }
        if let Some(looked @ 1..) = self.search.as_ref().map(|search| search.looked.load(Relaxed)) {
            let looked = numbers::exact(&looked.into());
            form::note(ui, &format!("No answer in the first {looked} generations."));
        }
        let (Some(subject), Some(Identity { kind, census, apgcode, name, .. })) =
            (&self.subject, &self.answer)
        else {
            return;
        };
        let (title, detail) = describe(kind, &subject.generation, !census.rows.is_empty());
        let palette = theme::palette(ui.ctx());
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add_space(4.0);
        ui.label(RichText::new(title).size(16.0).color(palette.accent));
        if let Some(name) = name {
            ui.label(RichText::new(format!("Known as: {name}")));
        }
        let remark = if subject.selection.is_some() { " The selection was run alone." } else { "" };
        ui.label(detail + remark);
        ui.add_space(4.0);
        if let Some(code) = apgcode
            && code_row(ui, code)
        {
            ui.ctx().copy_text(code.clone());
            state.notices.info("Copied the apgcode");
        }
        if let Some(dynamics) = &mut self.dynamics {
            dynamics.show(ui, state);
        }
        census::show(ui, census, &subject.generation, state, actions);
        if std::mem::take(&mut self.is_new) && !ui.clip_rect().contains(ui.cursor().min) {
            let answer = egui::Rect::from_min_size(
                top,
                vec2(1.0, (ui.cursor().top() - top.y).min(ui.clip_rect().height())),
            );
            ui.scroll_to_rect(answer, Some(Align::Max));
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

/// The end of a sentence, such as ", moved 2 left". It is empty if the shift is zero.
fn moved(shift: &Point) -> String {
    let legs = [(&shift.x, ["left", "right"]), (&shift.y, ["up", "down"])].into_iter();
    let legs = legs.filter(|(cells, _)| !cells.is_zero()).map(|(cells, [back, forth])| {
        let direction = if *cells < Coord::ZERO { back } else { forth };
        format!("{} {direction}", numbers::short(&cells.unsigned_abs()))
    });
    legs.reduce(|x, y| format!("{x} and {y}")).map_or_else(String::new, |legs| format!(", moved {legs}"))
}

fn describe(kind: &Kind, start: &Generations, has_census: bool) -> (&'static str, String) {
    let number = |number: u64| numbers::exact(&number.into());
    let generation = |after: u64| numbers::short((start + &after.into()).count());
    let flight = |motion: &Motion| {
        format!(
            "Speed {} to the {}, period {}.",
            motion.speed(),
            motion.direction().unwrap_or_default(),
            number(motion.period)
        )
    };
    match kind {
        Kind::StillLife => ("Still life", "It never changes.".into()),
        Kind::Oscillator { period } => ("Oscillator", format!("Period {}.", number(*period))),
        Kind::Spaceship(motion) => ("Spaceship", flight(motion)),
        Kind::Puffer(motion) => {
            ("Puffer", flight(motion) + if has_census { " In each period it leaves:" } else { "" })
        }
        Kind::Rake(motion) => ("Rake", flight(motion) + " In each period it fires:"),
        Kind::Grows { growth, seen_until } => {
            let title = if *growth == Growth::Linear { "Linear growth" } else { "Quadratic growth" };
            (title, format!("No more can be said: {}.", growth.explanation(*seen_until)))
        }
        Kind::Gun { period } => ("Gun", format!("Every {} generations it fires:", number(*period))),
        Kind::Dies { after: 0 } => ("Empty", "There are no live cells.".into()),
        Kind::Stabilizes { after: 0 } => {
            ("Already stable", "Only periodic objects and escaping ships are left.".into())
        }
        Kind::Dies { after } => {
            ("Dies out", format!("Nothing is left at generation {}.", generation(*after)))
        }
        Kind::Stabilizes { after } => ("Stabilizes", format!("At generation {}.", generation(*after))),
        Kind::Unknown(doubt) => ("Unknown", format!("No answer: {doubt}.")),
        _ => ("Unknown", String::new()),
    }
}
