//! The population chart: small in the panel, and large under the board.

use egui::{Context, Frame, Margin, RichText, Sense, TopBottomPanel, Ui, vec2};
use egui_phosphor::regular as icon;
use egui_plot::{AxisHints, Line, Plot, PlotUi, Points};

use super::InsightAction;
use super::axis::Axis;
use crate::ui::dialog::FilePicker;
use crate::ui::explorer::ExplorerState;
use crate::ui::explorer::action::Action;
use crate::ui::explorer::commands::Actions;
use crate::ui::widgets::{self, Button};
use crate::ui::{form, numbers, theme};
use engine::life::{Count, Generations};
use explore::chart::{Sample, Series, magnitude};
use platform::files::atomic;

/// Past 10 to this power an axis is logarithmic whatever was chosen, since a plot's floats give out.
const LINEAR_UP_TO: f64 = 30.0;

/// Each line's colour, and its points in stretches that have no jump inside them.
type Lines = Vec<(egui::Color32, Vec<Vec<[f64; 2]>>)>;

#[derive(Default)]
pub(super) struct Chart {
    pub(super) open: bool,
    series: Series,
    /// Whether to draw one line for the total, where there could be one for each state.
    total_only: bool,
    logarithmic: [bool; 2],
    /// The value of [`ExplorerState::opened`] for the pattern that the series is of.
    opened: u64,
    /// That pattern's first revision, once it is known.
    first_revision: Option<u64>,
    /// The revision and the edition at the last sample.
    last_revision: Option<u64>,
    last_edition: u64,
    /// The generation of the last sample, and the count of jumps then.
    last_place: Option<(Generations, u64)>,
    picker: FilePicker,
}

impl Chart {
    pub(super) fn record(&mut self, state: &ExplorerState) {
        if self.opened != state.opened {
            self.opened = state.opened;
            self.series = Series::default();
            self.first_revision = None;
            self.last_place = None;
            // This frame's status may be from before the pattern was opened.
            return;
        }
        if state.status.caught_up {
            self.first_revision.get_or_insert(state.status.revision);
        }
        let (Some(first), Some(latest)) = (self.first_revision, state.statistics.latest()) else { return };
        if latest.revision < first || self.last_revision == Some(latest.revision) {
            return;
        }
        if latest.edition != self.last_edition {
            self.series.forget_from(&latest.generation);
        }
        self.last_revision = Some(latest.revision);
        if let Some((generation, jumps)) = &self.last_place
            && *jumps == latest.jumps
            && (latest.edition == self.last_edition || *generation <= latest.generation)
        {
            self.series.watch(generation, &latest.generation);
        }
        self.last_place = Some((latest.generation.clone(), latest.jumps));
        self.last_edition = latest.edition;
        self.series.record(Sample {
            generation: latest.generation.clone(),
            population: latest.population.clone(),
            tally: latest.tally.clone(),
        });
    }

    fn axes(&self) -> [Axis; 2] {
        let largest = [
            self.series.samples().last().map(|last| last.generation.count()),
            self.series.extremes().map(|[_, most]| &most.population),
        ];
        [0, 1].map(|axis| Axis {
            logarithmic: self.logarithmic[axis] || largest[axis].is_some_and(|n| magnitude(n) > LINEAR_UP_TO),
        })
    }

    fn lines(&self, ui: &Ui, [across, up]: [Axis; 2]) -> Lines {
        let line = |count: &dyn Fn(&Sample) -> Option<&Count>| -> Vec<Vec<[f64; 2]>> {
            let point =
                |sample: &Sample| Some([across.place(sample.generation.count()), up.place(count(sample)?)]);
            self.series.stretches().map(|stretch| stretch.iter().filter_map(point).collect()).collect()
        };
        let mut lines = Vec::new();
        if !self.total_only
            && let Some(last) = self.series.last_tally()
        {
            // States that only mark history are left out, since their counts soon dwarf those of live cells.
            let groups = last
                .groups()
                .enumerate()
                .filter(|(_, group)| !last.rule.family().role(group.state).is_note());
            lines.extend(groups.map(|(index, group)| {
                let color = theme::of_state(ui.ctx(), &last.rule, group.state);
                (color, line(&|sample| sample.counts_like(last).map(|counts| &counts[index])))
            }));
            lines.retain(|(_, points)| points.iter().flatten().any(|point| point[1] > 0.0));
        }
        if lines.is_empty() {
            lines.push((theme::palette(ui.ctx()).accent, line(&|sample| Some(&sample.population))));
        }
        lines
    }

    pub(super) fn preview(&mut self, ui: &mut Ui, actions: &mut Actions) {
        widgets::section(ui, "Over time");
        let (lines, palette) = (self.lines(ui, self.axes()), theme::palette(ui.ctx()));
        let frame = Frame::new().fill(palette.board).corner_radius(theme::RADIUS).inner_margin(4);
        let shown = frame.show(ui, |ui| {
            let plot = plot("preview", &lines).height(72.0);
            let plot = plot.show_axes(false).show_grid(false).show_x(false).show_y(false);
            let plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
            let lines = lines.into_iter().filter(|(_, points)| points.iter().flatten().count() > 1).collect();
            plot.sense(Sense::hover()).show(ui, |plot| draw(plot, lines));
        });
        if self.series.samples().len() < 2 {
            let (middle, font) = (shown.response.rect.center(), egui::FontId::proportional(12.0));
            let hint = "Run to chart the population";
            ui.painter().text(middle, egui::Align2::CENTER_CENTER, hint, font, palette.text_muted);
        }
        let button = Button::new(icon::CHART_LINE).text("Large chart", ui.available_width());
        actions.button(ui, Action::Insight(InsightAction::Chart), button.switched_on(self.open));
    }

    pub(super) fn window(&mut self, context: &Context, state: &mut ExplorerState) {
        if let Some(path) = self.picker.show(context) {
            match atomic::write(&path, |file| self.series.write_csv(file)) {
                Ok(()) => state.notices.info(format!("Saved {}", path.display())),
                Err(error) => state.notices.error(format!("{}: {error}", path.display())),
            }
        }
        let frame = Frame::new().fill(theme::palette(context).panel).inner_margin(Margin::symmetric(14, 10));
        let panel =
            TopBottomPanel::bottom("chart").resizable(true).default_height(260.0).height_range(160.0..=600.0);
        panel.frame(frame).show_animated(context, self.open, |ui| {
            let refit = ui.horizontal(|ui| self.options(ui)).inner;
            let axes @ [across, up] = self.axes();
            let lines = self.lines(ui, axes);
            let plot = plot("chart", &lines).include_x(10.0).allow_scroll(false).grid_spacing(16.0..=4000.0);
            let plot = plot.x_grid_spacer(move |input| across.marks(input));
            let plot = plot.y_grid_spacer(move |input| up.marks(input));
            let x_axis = AxisHints::new_x().label_spacing(64.0..=65.0);
            let y_axis = AxisHints::new_y().label_spacing(16.0..=17.0).min_thickness(56.0);
            let plot = plot.custom_x_axes(vec![x_axis.formatter(move |mark, _| across.label(mark.value))]);
            let plot = plot.custom_y_axes(vec![y_axis.formatter(move |mark, _| up.label(mark.value))]);
            ui.visuals_mut().override_text_color = Some(theme::palette(context).text_muted);
            let plot = plot.label_formatter(move |_, at| {
                format!("Generation {}\n{} cells", across.label(at.x), up.label(at.y))
            });
            let wheel = ui.input(|input| input.smooth_scroll_delta.y);
            if refit { plot.reset() } else { plot }.show(ui, |plot| {
                if plot.response().hovered() && wheel != 0.0 {
                    plot.zoom_bounds_around_hovered(vec2((wheel / 200.0).exp(), 1.0));
                }
                draw(plot, lines);
            });
        });
    }

    /// Says whether the plot should go back to showing everything.
    fn options(&mut self, ui: &mut Ui) -> bool {
        ui.set_min_height(26.0);
        ui.spacing_mut().item_spacing.x = if widgets::is_narrow(ui.ctx()) { 4.0 } else { 12.0 };
        let before = self.logarithmic;
        if self.series.last_tally().is_some() {
            let mut by_state = !self.total_only;
            form::checkbox(ui, &mut by_state, "By state");
            self.total_only = !by_state;
        }
        form::checkbox(ui, &mut self.logarithmic[0], "Log time");
        form::checkbox(ui, &mut self.logarithmic[1], "Log cells");
        let buttons = ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let mut button = |icon, hint| ui.add(Button::new(icon).compact()).on_hover_text(hint).clicked();
            self.open &= !button(icon::X, "Close the chart");
            if button(icon::EXPORT, "Save as CSV") {
                self.picker.save_file("population.csv");
            }
            if button(icon::TRASH, "Clear the chart") {
                self.series = Series::default();
                self.last_revision = None;
                self.last_place = None;
            }
            let refit = button(icon::CORNERS_OUT, "Show everything. Drag to pan; the wheel zooms");
            if let Some(extremes) = self.series.extremes() {
                let [least, most] = extremes.map(|sample| {
                    let population = numbers::short(&sample.population);
                    format!("{population} at {}", numbers::short(sample.generation.count()))
                });
                let text = RichText::new(format!("Min {least}    Max {most}")).size(12.0);
                ui.add(egui::Label::new(text.color(theme::palette(ui.ctx()).text_muted)).truncate());
            }
            refit
        });
        buttons.inner || before != self.logarithmic
    }
}

/// The scale starts at no cells, unless that would flatten the lines: a large ship changes by a thousandth.
fn plot<'a>(id: &str, lines: &Lines) -> Plot<'a> {
    let heights = lines.iter().flat_map(|(_, points)| points).flatten().map(|point| point[1]);
    let (least, most) = heights.fold((f64::INFINITY, 0.0), |(least, most), y| (y.min(least), y.max(most)));
    let plot = Plot::new(id).show_background(false).set_margin_fraction(vec2(0.01, 0.08));
    if least < most && least > 0.8 * most { plot } else { plot.include_y(0.0) }
}

fn draw(plot: &mut PlotUi<'_>, lines: Lines) {
    for (color, stretches) in lines {
        let (lone, joined): (Vec<_>, Vec<_>) = stretches.into_iter().partition(|stretch| stretch.len() < 2);
        plot.points(Points::new(lone.concat()).color(color).radius(1.5));
        joined.into_iter().for_each(|points| plot.line(Line::new(points).color(color).width(1.3)));
    }
}
