//! The sides, their seeds and their scores, now and over time.

use egui::{Align, Align2, FontId, Layout, RichText, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::Looks;
use crate::ui::game::controls::left_label;
use crate::ui::{numbers, theme};
use engine::life::Count;
use game::{Game, Phase, Seat};
use session::Status;
use session::scores::{Scores, score};
use session::wording::count;

/// Past this peak the scale is logarithmic, or one gun would flatten all that came before it.
const MAX_LINEAR_SCORE: f32 = 1000.0;

/// The chart of scores, with a mark at a turn if one is given.
pub(in crate::ui) fn chart(scores: &Scores, ui: &mut Ui, height: f32, looks: &Looks, mark: Option<u64>) {
    let palette = theme::palette(ui.ctx());
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let (painter, plot) = (ui.painter_at(rect), rect.shrink(6.0).with_min_y(rect.top() + 20.0));
    painter.rect_filled(rect, theme::RADIUS, palette.board);
    let caption = |text: String| {
        let (at, font) = (rect.min + vec2(7.0, 4.0), FontId::proportional(10.5));
        painter.text(at, Align2::LEFT_TOP, text, font, palette.text_muted);
    };
    let [(first, _), .., (last, _)] = scores.samples[..] else { return caption("over time".into()) };
    let most = scores.samples.iter().flat_map(|sample| sample.1).fold(0.0, f32::max);
    let share = |score: f32| {
        if most > MAX_LINEAR_SCORE { score.ln_1p() / most.ln_1p() } else { score / most.max(1.0) }
    };
    let x =
        |turn: u64| plot.left() + plot.width() * turn.saturating_sub(first) as f32 / (last - first) as f32;
    for seat in Seat::ALL.into_iter().rev() {
        if scores.samples.iter().any(|sample| sample.1[seat.index()] > 0.0) {
            let point = |&(turn, by_seat): &(u64, [f32; 6])| {
                pos2(x(turn), plot.bottom() - plot.height() * share(by_seat[seat.index()]))
            };
            let width: f32 = if looks.own == Some(seat) { 1.8 } else { 1.1 };
            let stroke = Stroke::new(width, looks.color(ui.ctx(), seat.color()));
            painter.add(Shape::line(scores.samples.iter().map(point).collect(), stroke));
        }
    }
    if let Some(turn) = mark {
        painter.vline(x(turn), plot.top()..=rect.bottom(), Stroke::new(1.0_f32, palette.text_muted));
    }
    let scale = if most > MAX_LINEAR_SCORE { ", on a log scale" } else { "" };
    caption(format!("peak {}{scale}", numbers::short(&Count::from(most as u128))));
}

/// A row for each player, and for each colour without one that has cells in the field.
pub(in crate::ui) fn players(ui: &mut Ui, game: &Game, looks: &Looks, status: &Status) {
    for seat in Seat::ALL {
        let score = score(game, seat);
        if seat.index() < game.players().len() || !score.is_zero() {
            let (size, layout) = (vec2(ui.available_width(), 20.0), Layout::left_to_right(Align::Center));
            ui.allocate_ui_with_layout(size, layout, |ui| player_row(ui, game, looks, status, seat, &score));
        }
    }
}

fn player_row(ui: &mut Ui, game: &Game, looks: &Looks, status: &Status, seat: Seat, score: &Count) {
    let palette = theme::palette(ui.ctx());
    let player = game.players().get(seat.index());
    let is_out = player.is_some_and(|player| player.out.is_some());
    let ink = if is_out { palette.text_muted } else { palette.text };
    let (swatch, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
    let color = looks.color(ui.ctx(), seat.color()).gamma_multiply(if is_out { 0.4 } else { 1.0 });
    ui.painter().rect_filled(swatch, if player.is_some() { 8 } else { 2 }, color);
    let font = FontId::proportional(11.0);
    ui.painter().text(swatch.center(), Align2::CENTER_CENTER, seat, font, palette.board);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.label(RichText::new(numbers::short(score)).size(14.0).color(ink))
            .on_hover_text("Cells that count");
        ui.add_space(4.0);
        ui.label(RichText::new(remark(game, seat, status)).small().color(palette.text_muted));
        let takes_turns = game.phase() == Phase::Playing && game.players().len() > 1;
        let ink = if takes_turns && status.waiting_for.contains(&seat) { palette.accent } else { ink };
        left_label(ui, RichText::new(looks.name(game.setup(), seat)).color(ink));
    });
}

fn remark(game: &Game, seat: Seat, status: &Status) -> String {
    let Some(player) = game.players().get(seat.index()) else { return "enemy".into() };
    let presence = status.presence.get(seat.index()).copied().unwrap_or_default();
    let ping = if presence.away { None } else { presence.ping };
    let counted = player.out.is_none() && game.settings().starting_seeds > 0;
    let remarks = [
        presence.bot.then(|| "bot".into()),
        presence.away.then(|| "away".into()),
        ping.map(|ping| format!("{} ms", ping.as_millis())),
        player.out.map(|_| "out".into()),
        counted.then(|| count(player.seeds.into(), "seed")),
    ];
    remarks.into_iter().flatten().collect::<Vec<String>>().join(" · ")
}
