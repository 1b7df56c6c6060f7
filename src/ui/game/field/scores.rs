//! The sides, their seeds and their scores, now and over time.

use egui::{Align, Align2, FontId, Label, Layout, RichText, Sense, Shape, Stroke, Ui, pos2, vec2};
use session::scores::{Scores, score};

use super::Looks;
use crate::ui::{numbers, theme};
use engine::life::Count;
use game::{Game, Phase, Seat};
use session::Status;

/// Past this peak the scale is logarithmic, or one gun would flatten all that came before it.
const MOST_LINEAR: f32 = 1000.0;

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
        if most > MOST_LINEAR { score.ln_1p() / most.ln_1p() } else { score / most.max(1.0) }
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
    let scale = if most > MOST_LINEAR { ", on a log scale" } else { "" };
    caption(format!("peak {}{scale}", numbers::short(&Count::from(most as u128))));
}

/// A row for each player, and for each colour without one that has cells in the field.
pub(in crate::ui) fn players(ui: &mut Ui, game: &Game, looks: &Looks, status: &Status) {
    let palette = theme::palette(ui.ctx());
    for seat in Seat::ALL {
        let (player, score) = (game.players().get(seat.index()), score(game, seat));
        if player.is_none() && score.is_zero() {
            continue;
        }
        let is_out = player.is_some_and(|player| player.out.is_some());
        let ink = if is_out { palette.text_muted } else { palette.text };
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 20.0),
            Layout::left_to_right(Align::Center),
            |ui| {
                let (swatch, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
                let color =
                    looks.color(ui.ctx(), seat.color()).gamma_multiply(if is_out { 0.4 } else { 1.0 });
                ui.painter().rect_filled(swatch, if player.is_some() { 8 } else { 2 }, color);
                ui.painter().text(
                    swatch.center(),
                    Align2::CENTER_CENTER,
                    seat,
                    FontId::proportional(11.0),
                    palette.board,
                );
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.label(RichText::new(numbers::short(&score)).size(14.0).color(ink))
                        .on_hover_text("Cells that count");
                    ui.add_space(4.0);
                    ui.label(RichText::new(remark(game, seat, status)).small().color(palette.text_muted));
                    let awaited = game.phase() == Phase::Playing
                        && game.players().len() > 1
                        && status.waiting_for.contains(&seat);
                    let name = RichText::new(looks.name(game.setup(), seat)).color(if awaited {
                        palette.accent
                    } else {
                        ink
                    });
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(name).truncate())
                    });
                });
            },
        );
    }
}

fn remark(game: &Game, seat: Seat, status: &Status) -> String {
    let Some(player) = game.players().get(seat.index()) else { return "enemy".into() };
    let presence = status.presence.get(seat.index()).copied().unwrap_or_default();
    let counted = player.out.is_none() && game.settings().starting_seeds > 0;
    let remarks = [
        presence.bot.then(|| "bot".into()),
        presence.away.then(|| "away".into()),
        presence.ping.filter(|_| !presence.away).map(|ping| format!("{} ms", ping.as_millis())),
        player.out.map(|_| "out".into()),
        counted.then(|| super::wording::count(player.seeds.into(), "seed")),
    ];
    remarks.into_iter().flatten().collect::<Vec<String>>().join(" · ")
}
