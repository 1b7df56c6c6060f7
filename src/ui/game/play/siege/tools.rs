//! The bar of pieces below the board, and the advice above it.

use egui::{
    Align, Align2, Color32, Context, FontId, Layout, Margin, Sense, StrokeKind, TopBottomPanel, Ui, vec2,
};
use egui_phosphor::regular as icon;

use super::super::bars;
use super::super::keys::{Commands, PlayCommand, SiegeCommand};
use super::super::state::PlayState;
use crate::ui::theme;
use crate::ui::widgets::{self, Button, Emphasis};
use game::Game;
use game::siege::Piece;
use session::planning::siege::RoundPlan;
use session::planning::siege_outlook::SiegeOutlook;
use session::wording::{Viewpoint, a_piece, rules};

const PIECE_HEIGHT: f32 = 42.0;

pub(in super::super) fn show(state: &PlayState, context: &Context, commands: &mut Commands) {
    let Some(plan) = &state.plan else { return };
    let is_planning = state.is_planning();
    let round = |ui: &mut Ui, commands: &mut Commands| {
        let ready = Button::new(icon::FAST_FORWARD).text("End the round", 128.0).emphasis(Emphasis::Primary);
        commands.button(ui, PlayCommand::Siege(SiegeCommand::Ready), ready.enabled(is_planning));
        let has_orders = is_planning && plan.orders.iter().next().is_some();
        commands.button(ui, PlayCommand::Undo, Button::new(icon::ARROW_U_UP_LEFT).enabled(has_orders));
        commands.button(ui, PlayCommand::Center, Button::new(icon::HOUSE).compact());
        commands.button(
            ui,
            PlayCommand::Siege(SiegeCommand::LookAtEnemy),
            Button::new(icon::BINOCULARS).compact(),
        );
    };
    let pieces = |ui: &mut Ui, commands: &mut Commands| {
        let width = (ui.available_width() / Piece::ALL.len() as f32 - ui.spacing().item_spacing.x).min(124.0);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            for piece in Piece::ALL {
                if piece_button(ui, piece, width, plan, &state.game, is_planning) {
                    commands.asked.push(PlayCommand::Siege(SiegeCommand::TakeUp(piece)));
                }
            }
        });
    };
    let bar = |name: &'static str, contents: &mut dyn FnMut(&mut Ui)| {
        let panel = TopBottomPanel::bottom(name).exact_height(PIECE_HEIGHT + 16.0);
        panel.frame(bars::frame(context, Margin::symmetric(12, 8))).show(context, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), contents);
        });
    };
    if widgets::is_narrow(context) {
        bar("round", &mut |ui| round(ui, commands));
        bar("pieces", &mut |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            pieces(ui, commands);
        });
    } else {
        bar("pieces", &mut |ui| {
            round(ui, commands);
            pieces(ui, commands);
        });
    }
}

/// Returns whether it was clicked.
fn piece_button(
    ui: &mut Ui,
    piece: Piece,
    width: f32,
    plan: &RoundPlan,
    game: &Game,
    is_planning: bool,
) -> bool {
    let palette = theme::palette(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(width.max(0.0), PIECE_HEIGHT), Sense::CLICK);
    let painter = ui.painter_at(rect);
    painter.rect_filled(
        rect,
        theme::RADIUS,
        if response.hovered() { palette.control_hovered } else { palette.control },
    );
    if plan.piece == Some(piece) {
        painter.rect_stroke(rect, theme::RADIUS, (1.5_f32, palette.accent), StrokeKind::Inside);
    }
    let strength = if is_planning && plan.affords(piece, game) { 1.0 } else { 0.4 };
    let write = |at, anchor, text: &str, size, ink: Color32| {
        painter.text(at, anchor, text, FontId::proportional(size), ink.gamma_multiply(strength))
    };
    let cost = format!("{} seeds · {} turns", piece.seeds(), piece.turns());
    if width <= 104.0 {
        write(rect.center_top() + vec2(0.0, 6.0), Align2::CENTER_TOP, piece.name(), 12.0, palette.text);
        let seeds = format!("{} seeds", piece.seeds());
        write(rect.center_bottom() - vec2(0.0, 5.0), Align2::CENTER_BOTTOM, &seeds, 10.0, palette.text_muted);
    } else {
        write(rect.left_top() + vec2(8.0, 5.0), Align2::LEFT_TOP, piece.name(), 13.5, palette.text);
        write(
            rect.right_top() + vec2(-8.0, 7.0),
            Align2::RIGHT_TOP,
            &(piece as u8 + 1).to_string(),
            10.5,
            palette.text_muted,
        );
        write(rect.left_bottom() + vec2(8.0, -5.0), Align2::LEFT_BOTTOM, &cost, 10.5, palette.text_muted);
    }
    response.on_hover_text(format!("{}\n{cost}", rules::purpose(piece))).clicked()
}

/// Two lines: what the plan leads to, and what to do next. `waiting` says who holds the round up.
pub(in super::super) fn advice(
    state: &mut PlayState,
    waiting: Option<String>,
    ui: &mut Ui,
    commands: &mut Commands,
) -> (String, Color32) {
    let (palette, is_planning) = (theme::palette(ui.ctx()), state.is_planning());
    let (game, style) = (&state.game, &state.view.style);
    let Some(plan) = &state.plan else { return (String::new(), palette.text) };
    let orders = match plan.piece {
        Some(piece) => {
            piece_buttons(ui, commands);
            match plan.with_pending(game) {
                Ok(orders) => orders,
                Err(refusal) => {
                    return (format!("{refusal}\n{}", placing_advice(plan, piece)), palette.error);
                }
            }
        }
        None => plan.orders,
    };
    let outlook = state.previews.siege(ui.ctx(), game, plan.seat, orders, plan.piece.is_some());
    let step = match plan.piece {
        _ if !is_planning => format!("Your orders are in. {}", waiting.unwrap_or_default()),
        Some(piece) => placing_advice(plan, piece),
        None => planning_advice(plan, game, outlook.as_ref(), style),
    };
    let mut lead = String::new();
    if state.status.local.len() > 1 {
        lead += &format!("{} to plan. ", style.name(game.setup(), plan.seat));
    }
    if let Some(piece) = plan.piece {
        lead += &format!("With {} here: ", a_piece(piece));
    }
    let Some(outlook) = outlook else { return (format!("{lead}…\n{step}"), palette.text) };
    let attack = if outlook.heart_holds { outlook.attack(game, style) } else { String::new() };
    let ink = match plan.piece {
        _ if outlook.has_losses() => palette.error,
        Some(_) if outlook.has_gains() => palette.accent,
        _ => palette.text,
    };
    (format!("{lead}{} {attack}\n{step}", outlook.defence()), ink)
}

fn piece_buttons(ui: &mut Ui, commands: &mut Commands) {
    for (command, symbol) in [
        (PlayCommand::Cancel, icon::X),
        (PlayCommand::Mirror, icon::FLIP_HORIZONTAL),
        (PlayCommand::Rotate, icon::ARROW_CLOCKWISE),
        (PlayCommand::Siege(SiegeCommand::Aside(1)), icon::ARROW_RIGHT),
        (PlayCommand::Siege(SiegeCommand::Aside(-1)), icon::ARROW_LEFT),
    ] {
        commands.button(ui, command, Button::new(symbol));
    }
}

fn placing_advice(plan: &RoundPlan, piece: Piece) -> String {
    let aside = match plan.aside {
        0 => String::new(),
        lanes => {
            format!(" It is {} {}.", lanes.abs(), if lanes < 0 { "to the left" } else { "to the right" })
        }
    };
    match piece {
        Piece::Glider if plan.target().is_some() => {
            format!(
                "Slide it along the lane to change its timing, or press ← or →, until this turns green. Then click.{aside}"
            )
        }
        Piece::Gun if plan.target().is_some() => {
            format!("Click to order it. ← and → try the lanes beside this one.{aside}")
        }
        Piece::Glider | Piece::Gun => "Move it near a green lane, and it snaps on.".into(),
        Piece::Farm => format!("{} Keep it off the lanes, and click to order it.", rules::purpose(piece)),
        _ if plan.snapped_stream().is_some() => {
            format!("Click to order it. It must stand before what it guards.{aside}")
        }
        _ => format!("{} Move it near a stream's lane, and it snaps on.", rules::purpose(piece)),
    }
}

fn planning_advice(
    plan: &RoundPlan,
    game: &Game,
    outlook: Option<&SiegeOutlook>,
    viewpoint: &Viewpoint,
) -> String {
    let mut pieces = game
        .structures()
        .iter()
        .filter(|built| built.seat == plan.seat)
        .map(|built| built.order)
        .chain(plan.orders.iter());
    if Piece::ALL.iter().all(|&piece| !plan.affords(piece, game)) && outlook.is_none_or(|it| it.heart_holds) {
        "You can build no more in this round. End it with Space.".into()
    } else if outlook.is_some_and(|outlook| !outlook.heart_holds) {
        "Put an eater (3) on each red lane, far out from your heart. Undo frees seeds and turns for it."
            .into()
    } else if outlook.is_some_and(SiegeOutlook::has_losses) {
        "A shot or its debris will hit it. Try an eater (3) or a wall (4) on a red lane, or build it anew later.".into()
    } else if !pieces.any(|order| order.piece() == Piece::Gun) {
        "Put a gun (2) on the green lane, or build a farm (6) for more seeds. Then end the round with Space."
            .into()
    } else if outlook.is_some_and(|outlook| !outlook.has_gains())
        && let Some(side) = plan.blocker(game)
    {
        let name = viewpoint.side_name(game.setup(), side);
        format!(
            "{name}'s eater stops your stream. Shoot it with a glider (1), or build your gun anew a lane aside."
        )
    } else {
        "Order more if you like, and end the round with Space.".into()
    }
}
