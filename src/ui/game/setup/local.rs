//! The form of the options that concern only this window.

use egui::{Sense, Slider, StrokeKind, Ui};

use crate::ui::game::controls::{options, seats};
use crate::ui::sound::{self, Sound};
use crate::ui::{form, settings, theme, window_requests};
use game::Seat;

const WINDOW_SIZES: [([u32; 2], &str); 3] =
    [([1280, 720], "1280 × 720"), ([1600, 900], "1600 × 900"), ([1920, 1080], "1920 × 1080")];

/// Changes take effect, and are remembered, at once.
pub(in crate::ui) fn show(ui: &mut Ui) {
    let context = ui.ctx().clone();
    settings::update(&context, |local| {
        options::row(ui, "Your name", "What games call you. Without one, you go by your colour.", |ui| {
            seats::name_field(ui, &mut local.player_name, "Name", 220.0);
        });
        let explanation = "Your seat swaps colours with this one, on your screen only.";
        options::row(ui, "Your colour", explanation, |ui| own_color(ui, &mut local.own_color));
        let explanation = "Cells and seeds carry their owner's number, to tell sides apart without colour.";
        options::row(ui, "Serial glyphs", explanation, |ui| options::switch(ui, &mut local.serial_glyphs));
        let explanation = "Leaves a gap between squares, which makes them easier to count.";
        options::row(ui, "Spaced grid", explanation, |ui| options::switch(ui, &mut local.spaced_grid));
        options::row(ui, "Volume", "Of the game's sounds. At 0 there are none.", |ui| {
            let slider = ui.add(Slider::new(&mut local.volume, 0..=100).suffix(" %").trailing_fill(true));
            if slider.drag_stopped() || slider.changed() && !slider.dragged() {
                sound::request(&context, Sound::Hatch);
            }
        });
        options::row(ui, "Theme", "The colours of the whole window.", |ui| {
            options::choose(ui, &mut local.dark_theme, &[(true, "Dark"), (false, "Light")]);
        });
        if platform::page::IS_PAGE {
            return;
        }
        let explanation = "Or drag the window's edge. It opens at the size that you left it.";
        options::row(ui, "Window size", explanation, |ui| {
            if let Some(size) = options::one_of(ui, local.window_size, &WINDOW_SIZES) {
                window_requests::resize(&context, size);
            }
        });
    });
}

fn own_color(ui: &mut Ui, color: &mut Option<u8>) {
    for seat in Seat::ALL.into_iter().rev() {
        let (this, swatch) = (Some(seat.index() as u8), options::swatch(ui, seat, Sense::CLICK));
        if *color == this {
            let stroke = (1.5_f32, theme::palette(ui.ctx()).text);
            ui.painter().rect_stroke(swatch.rect.shrink2([0.0, 3.0].into()), 7, stroke, StrokeKind::Inside);
        }
        if swatch.on_hover_text(seat.color_name()).clicked() {
            *color = this;
        }
    }
    if form::choice(ui, "", "The seat's", 90.0, color.is_none()) {
        *color = None;
    }
}
