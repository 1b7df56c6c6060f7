//! The sides, their seeds and their scores, now and over time.

use egui::{Align, Align2, FontId, Layout, Rect, RichText, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::FieldStyle;
use crate::ui::game::controls::left_label;
use crate::ui::{numbers, theme};
use engine::life::Count;
use game::{Game, Mode, Phase, Seat};
use session::Status;
use session::scores::{self, Scores, score};
use session::wording::count;

/// Past this peak the scale is logarithmic, or one gun would flatten all that came before it.
const MAX_LINEAR_SCORE: f32 = 1000.0;

/// The chart of scores, with a mark at a turn if one is given.
pub(in crate::ui) fn chart(scores: &Scores, ui: &mut Ui, height: f32, style: &FieldStyle, mark: Option<u64>) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    plot(scores, ui, rect, style, "", mark.map(|turn| (turn, "")).as_slice());
}

/// The chart of a level that has ended, with what happened in it.
pub(in crate::ui) fn result_chart(scores: &Scores, ui: &Ui, rect: Rect, game: &Game, style: &FieldStyle) {
    let unit = if game.setup().mode == Mode::Siege { "round" } else { "turn" };
    plot(scores, ui, rect, style, &format!("{} by {unit}, ", scores::title(game)), &scores.marks);
}

fn plot(scores: &Scores, ui: &Ui, rect: Rect, style: &FieldStyle, title: &str, marks: &[(u64, &str)]) {
    let palette = theme::palette(ui.ctx());
    let foot = if title.is_empty() { 0.0 } else { 16.0 };
    let (painter, plot) = (ui.painter_at(rect), rect.shrink(6.0).with_min_y(rect.top() + 20.0));
    let plot = plot.with_max_y(plot.bottom() - foot);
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
            let width: f32 = if style.own_side == Some(seat) { 1.8 } else { 1.1 };
            let stroke = Stroke::new(width, style.color(ui.ctx(), seat.color()));
            painter.add(Shape::line(scores.samples.iter().map(point).collect(), stroke));
        }
    }
    // The last marks matter most, so an earlier word gives way to a later one.
    let mut free_until = rect.right() - 4.0;
    for &(turn, word) in marks.iter().rev() {
        let ink = palette.text_muted.gamma_multiply(if word.is_empty() { 1.0 } else { 0.4 });
        painter.vline(x(turn), plot.top()..=plot.bottom() + 4.0, Stroke::new(1.0_f32, ink));
        let word = painter.layout_no_wrap(word.into(), FontId::proportional(10.5), palette.text_muted);
        let left = (x(turn) - word.size().x / 2.0).min(free_until - word.size().x);
        if left + word.size().x + 6.0 >= x(turn) && left >= rect.left() {
            painter.galley(pos2(left, plot.bottom() + 5.0), word, palette.text_muted);
            free_until = left - 6.0;
        }
    }
    let scale = if most > MAX_LINEAR_SCORE { ", on a log scale" } else { "" };
    caption(format!("{title}peak {}{scale}", numbers::short(&Count::from(most as u128))));
}

/// A row for each player, and for each colour without one that has cells in the field.
pub(in crate::ui) fn players(ui: &mut Ui, game: &Game, style: &FieldStyle, status: &Status) {
    let players = game.setup().seats().map(|seat| (game.setup().side(seat), Some(seat)));
    let unowned =
        Seat::ALL.into_iter().skip(game.setup().sides()).filter(|&side| !score(game, side).is_zero());
    for (side, seat) in players.chain(unowned.map(|side| (side, None))) {
        let (size, layout) = (vec2(ui.available_width(), 20.0), Layout::left_to_right(Align::Center));
        ui.allocate_ui_with_layout(size, layout, |ui| player_row(ui, game, style, status, side, seat));
    }
}

fn player_row(ui: &mut Ui, game: &Game, style: &FieldStyle, status: &Status, side: Seat, seat: Option<Seat>) {
    let palette = theme::palette(ui.ctx());
    let is_out = seat.is_some_and(|seat| game.players()[seat.index()].out.is_some());
    let ink = if is_out { palette.text_muted } else { palette.text };
    let (swatch, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
    let color = style.color(ui.ctx(), side.color()).gamma_multiply(if is_out { 0.4 } else { 1.0 });
    ui.painter().rect_filled(swatch, if seat.is_some() { 8 } else { 2 }, color);
    let font = FontId::proportional(11.0);
    ui.painter().text(swatch.center(), Align2::CENTER_CENTER, seat.unwrap_or(side), font, palette.board);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        // A team has one score, which stands beside its first player.
        if seat.is_none_or(|seat| seat == side) {
            let score = RichText::new(numbers::short(&score(game, side))).size(14.0).color(ink);
            ui.label(score).on_hover_text(scores::title(game));
            ui.add_space(4.0);
        }
        let remark = seat.map_or("enemy".into(), |seat| remark(game, seat, status));
        ui.label(RichText::new(remark).small().color(palette.text_muted));
        let takes_turns = game.phase() == Phase::Playing && game.players().len() > 1;
        let is_awaited = takes_turns && seat.is_some_and(|seat| status.waiting_for.contains(&seat));
        let name = seat.map_or(style.side_name(game.setup(), side), |seat| style.name(game.setup(), seat));
        left_label(ui, RichText::new(name).color(if is_awaited { palette.accent } else { ink }));
    });
}

fn remark(game: &Game, seat: Seat, status: &Status) -> String {
    let player = game.players()[seat.index()];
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
