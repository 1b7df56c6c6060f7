//! The panel beside the board: the figures, the scores, the inside of a leap, and the log.

use egui::{Align, Layout, Slider, Ui};

use super::playback_bar::PlaybackBar;
use crate::ui::game::field::{self, FieldStyle, Log};
use crate::ui::{form, numbers, theme, widgets};
use game::Game;
use session::Status;
use session::viewing::ReplayCursor;

/// A `notice` that is an error is shown in the error colour.
pub(super) fn show(
    ui: &mut Ui,
    cursor: &mut ReplayCursor,
    playback_bar: &mut PlaybackBar,
    game: &Game,
    style: &FieldStyle,
    notice: Option<&Result<String, String>>,
) {
    let palette = theme::palette(ui.ctx());
    if game.setup().mode.is_course() {
        figure(ui, "Level", &game.level().number.to_string());
    }
    figure(ui, "Generation", &numbers::short(game.generation().count()));
    if let Some(turns) = game.turns_left() {
        figure(ui, "Turns left", &numbers::exact(&turns.into()));
    }
    widgets::section(ui, session::scores::title(game));
    field::players(ui, game, style, &Status::default());
    field::chart(&cursor.overview.lock().scores, ui, 100.0, style, Some(game.turns()));
    let cut = cursor.cut_off.then(|| Ok(format!("The file is cut off after turn {}.", cursor.end)));
    let problem = cursor.problem.as_ref().map(|cause| Err(format!("The rest cannot be played: {cause}.")));
    for notice in cut.iter().chain(&problem).chain(notice) {
        match notice {
            Ok(text) => ui.colored_label(palette.accent, text),
            Err(text) => ui.colored_label(palette.error, text),
        };
    }
    // At the foot, where it stays under the pointer while the rows of scores come and go.
    if playback_bar.is_paused() && cursor.leap().is_some() {
        let panel = egui::TopBottomPanel::bottom("leap").frame(egui::Frame::NONE);
        panel.show_inside(ui, |ui| inside_leap(ui, cursor));
    }
    widgets::section(ui, "Messages");
    if let Some(turn) = Log::of(cursor.log(game.turns())).show_links(ui, style) {
        playback_bar.stop_at(turn, cursor);
    }
}

fn figure(ui: &mut Ui, name: &str, value: &str) {
    ui.horizontal(|ui| {
        form::note(ui, name);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(value));
    });
}

fn inside_leap(ui: &mut Ui, cursor: &mut ReplayCursor) {
    let Some([mut part, length]) = cursor.leap() else { return };
    ui.add_space(8.0);
    let [shown, whole] = [part, length].map(|generations| numbers::short(&generations.into()));
    figure(ui, "Inside this leap", &format!("{shown} / {whole}"));
    ui.spacing_mut().slider_width = ui.available_width();
    let slider =
        ui.add(Slider::new(&mut part, 1..=length).show_value(false).smart_aim(false).trailing_fill(true));
    // While the slider had the focus, the viewer's keys would not work.
    slider.surrender_focus();
    if slider.changed() {
        cursor.seek_in_leap(part);
    }
}
