//! What surrounds the board: the figures above, the tools below, and the players at the side.

use egui::{
    Align, Align2, Color32, Context, DragValue, FontId, Frame, Label, Layout, Margin, RichText, Sense,
    TextEdit, TopBottomPanel, Ui, vec2,
};
use egui_phosphor::regular as icon;

use super::keys::{Commands, PlayCommand};
use super::network;
use super::state::PlayState;
use crate::ui::game::controls::is_entered;
use crate::ui::game::field;
use crate::ui::widgets::{self, Button, Emphasis};
use crate::ui::{numbers, theme};
use game::replay::Message;
use game::{Action, Rules, siege};
use net::REAL_TIME_MS;
use session::Session;
use session::planning::leap::MAX_LEAP;
use session::planning::orders::has_planted;
use session::wording::{self, rules};

const SIDE_WIDTH: f32 = 264.0;
/// The width that the tools need to have words as well as icons.
const WIDE_LAYOUT: f32 = 930.0;

pub(super) fn frame(context: &Context, margin: Margin) -> Frame {
    Frame::new().fill(theme::palette(context).panel).inner_margin(margin)
}

pub(super) fn top(state: &PlayState, context: &Context, commands: &mut Commands) {
    let (palette, game) = (theme::palette(context), &state.game);
    let is_narrow = widgets::is_narrow(context);
    let panel = TopBottomPanel::top("figures").exact_height(56.0);
    panel.frame(frame(context, Margin::symmetric(if is_narrow { 4 } else { 12 }, 6))).show(context, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            commands.button(ui, PlayCommand::Help, Button::new(icon::QUESTION).emphasis(Emphasis::Quiet));
            commands.button(ui, PlayCommand::CopyLink, Button::new(icon::LINK).emphasis(Emphasis::Quiet));
            if is_narrow {
                let players = Button::new(icon::CHAT_TEXT).emphasis(Emphasis::Quiet);
                commands.button(ui, PlayCommand::Players, players.switched_on(state.dialogs.players_open));
            } else {
                ui.add_space(6.0);
                figures(state, ui);
            }
            let badges = [
                (state.view.looking, "[V] Looking"),
                (game.in_stasis(), "[S] Stasis"),
                (state.messages.files.is_logging(), "Logging"),
            ];
            for (_, text) in badges.into_iter().filter(|badge| badge.0) {
                ui.add_space(14.0);
                ui.label(RichText::new(text).color(palette.accent));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let back = Button::new(icon::ARROW_LEFT).emphasis(Emphasis::Quiet);
                commands.button(ui, PlayCommand::Menu, back);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.add_space(3.0);
                    ui.add(Label::new(RichText::new(wording::title(game)).size(16.0)).truncate());
                    let objective =
                        RichText::new(rules::objective(game)).size(12.0).color(palette.text_muted);
                    ui.add(Label::new(objective).truncate());
                });
            });
        });
    });
    if is_narrow {
        let panel =
            TopBottomPanel::top("counters").exact_height(48.0).frame(frame(context, Margin::symmetric(2, 3)));
        panel.show(context, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| figures(state, ui));
        });
    }
}

/// The counters of the top bar, added from right to left.
fn figures(state: &PlayState, ui: &mut Ui) {
    let (game, settings) = (&state.game, state.game.settings());
    let number = |number: u64| numbers::short(&number.into());
    if state.is_siege() {
        return siege_figures(state, ui);
    }
    figure(ui, "Generation", &numbers::short(game.generation().count()), None);
    if let Some(left) = game.generations_left() {
        let name = if game.may_hatch() || left == 0 { "Generations left" } else { "Settling" };
        figure(
            ui,
            name,
            &number(left),
            Some(left as f32 / left.saturating_add(game.level_generations()) as f32),
        );
    }
    match game.turns_left().zip(game.level().turn_budget) {
        Some((left, budget)) => figure(ui, "Turns left", &number(left), Some(left as f32 / budget as f32)),
        None => figure(ui, "Turn", &number(game.level_turns()), None),
    }
    clock(state, ui);
    if let Some(seat) = state.seat() {
        let seeds = number(game.players()[seat.index()].seeds.into());
        figure(ui, "Seeds", if settings.starting_seeds == 0 { "∞" } else { &seeds }, None);
    }
}

/// The seeds and the turns are those that the orders so far leave.
fn siege_figures(state: &PlayState, ui: &mut Ui) {
    let game = &state.game;
    let round = game.turns() + u64::from(!game.is_over());
    let rounds =
        game.generations_left().map(|left| format!(" of {}", game.turns() + left.div_ceil(siege::LEAP)));
    figure(ui, "Round", &format!("{round}{}", rounds.unwrap_or_default()), None);
    clock(state, ui);
    let Some(plan) = &state.plan else { return };
    let turns = siege::TURNS - plan.orders.turns();
    figure(ui, "Building left", &format!("{turns} turns"), Some(turns as f32 / siege::TURNS as f32));
    if game.settings().starting_seeds > 0 {
        figure(ui, "Each round", &format!("+{}", siege::income(game, plan.seat)), None);
        figure(ui, "Seeds", &(game.available_seeds(plan.seat) - plan.orders.seeds()).to_string(), None);
    }
}

fn clock(state: &PlayState, ui: &mut Ui) {
    let timeout = state.game.settings().turn_timeout_ms;
    if state.status.network.is_some() && (1..=REAL_TIME_MS).contains(&timeout) {
        figure(ui, "Real time", &format!("{}/s", 1000 / timeout), None);
    } else if timeout > 0 {
        let whole = timeout as f32 / 1000.0;
        let left = state.status.clock.map_or(whole, |left| left.as_secs_f32());
        let decimals = usize::from(whole <= 20.0);
        figure(ui, "Clock", &format!("{left:.decimals$} s"), Some(left / whole));
    }
}

/// A number under its name, and over a bar if it runs out.
fn figure(ui: &mut Ui, name: &str, value: &str, share: Option<f32>) {
    let palette = theme::palette(ui.ctx());
    let is_low = share.is_some_and(|share| share < 0.15);
    let width = (11.0 * value.chars().count() as f32).max(6.6 * name.len() as f32).max(48.0);
    let (rect, _) = ui.allocate_exact_size(
        vec2(width + if widgets::is_narrow(ui.ctx()) { 6.0 } else { 14.0 }, 42.0),
        Sense::hover(),
    );
    let write = |down: f32, text: &str, size: f32, ink: Color32| {
        ui.painter().text(rect.min + vec2(0.0, down), Align2::LEFT_TOP, text, FontId::proportional(size), ink)
    };
    write(1.0, &name.to_uppercase(), 9.5, palette.text_muted);
    write(13.0, value, 18.0, if is_low { palette.error } else { palette.text });
    if let Some(share) = share {
        let bar =
            |share: f32| egui::Rect::from_min_size(rect.min + vec2(0.0, 38.0), vec2(width * share, 3.0));
        ui.painter().rect_filled(bar(1.0), 1, palette.control_hovered);
        let fill = if is_low { palette.error } else { palette.accent };
        ui.painter().rect_filled(bar(share.clamp(0.0, 1.0)), 1, fill);
    }
}

pub(super) fn tools(
    state: &mut PlayState,
    session: &dyn Session,
    context: &Context,
    commands: &mut Commands,
) {
    let Some(seat) = state.seat() else { return };
    TopBottomPanel::bottom("tools").frame(frame(context, Margin::symmetric(12, 8))).show(context, |ui| {
        let is_wide = ui.available_width() >= WIDE_LAYOUT;
        let playing = state.player().is_some();
        let rules = state.game.settings().rules;
        let button = |icon, text, width, on: bool| {
            let button =
                Button::new(icon).enabled(playing).emphasis(if on { Emphasis::On } else { Emphasis::Normal });
            match (is_wide, widgets::is_narrow(context)) {
                (true, _) => button.text(text, width),
                (false, true) => button.captioned(text),
                (false, false) => button,
            }
        };
        let is_narrow = widgets::is_narrow(context);
        let actions = |ui: &mut Ui, state: &PlayState, commands: &mut Commands| {
            let (drafting, plants) = (state.tool.draft.is_some(), state.tool.click_plants);
            let travel = button(icon::FOOTPRINTS, "Travel", 80.0, !drafting && !plants);
            commands.button(ui, PlayCommand::Walking, travel);
            let plant = button(icon::PLANT, "Plant", 74.0, !drafting && plants);
            commands.button(ui, PlayCommand::Planting, plant);
            let blueprint = button(icon::BLUEPRINT, "Blueprint", 96.0, drafting);
            commands.button(ui, PlayCommand::Blueprints, blueprint);
            ui.add_space(10.0);
            let has_seeds = playing && state.game.may_hatch() && has_planted(&state.game, seat);
            let hatch = button(icon::EGG_CRACK, "Hatch", 78.0, false).enabled(has_seeds);
            commands.button(ui, PlayCommand::Act(Action::Hatch), hatch.emphasis(Emphasis::Primary));
            if rules != Rules::Extermination {
                let harvest = button(icon::GRAINS, "Harvest", 88.0, false);
                commands.button(ui, PlayCommand::Act(Action::Harvest), harvest);
            }
            commands.button(ui, PlayCommand::Act(Action::WAIT), button(icon::HOURGLASS, "Wait", 68.0, false));
            let running = state.orders[seat].is_running();
            let (symbol, word) = if running { (icon::PAUSE, "Stop") } else { (icon::PLAY, "Run") };
            commands.button(ui, PlayCommand::Run, button(symbol, word, 68.0, running));
            if rules == Rules::Sandbox {
                let stasis = Button::new(icon::SNOWFLAKE).enabled(playing);
                let emphasis = if state.game.in_stasis() { Emphasis::On } else { Emphasis::Normal };
                commands.button(ui, PlayCommand::Act(Action::Stasis), stasis.emphasis(emphasis));
            }
        };
        let leap_and_view = |ui: &mut Ui, state: &mut PlayState, commands: &mut Commands| {
            commands.button(ui, PlayCommand::Leap, button(icon::FAST_FORWARD, "Leap", 74.0, false));
            commands.button(ui, PlayCommand::LeapNearer, Button::new(icon::MINUS).compact());
            let mut length = state.leap_length();
            let field = DragValue::new(&mut length)
                .range(1..=MAX_LEAP)
                .custom_formatter(|value, _| numbers::exact(&(value as u64).into()));
            let field = field.custom_parser(|text| text.replace([',', ' '], "").parse().ok());
            if ui.add(field).on_hover_text("The generations that a leap covers").changed() {
                state.leap.choose(length);
            }
            commands.button(ui, PlayCommand::LeapFarther, Button::new(icon::PLUS).compact());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let surrender = Button::new(icon::FLAG).compact().enabled(playing);
                commands.button(ui, PlayCommand::Surrender, surrender);
                commands.button(ui, PlayCommand::Overview, Button::new(icon::CORNERS_OUT).compact());
                commands.button(ui, PlayCommand::Center, Button::new(icon::CROSSHAIR).compact());
                if session.can_rewind() {
                    let undo = Button::new(icon::ARROW_U_UP_LEFT).enabled(state.undo.has_any(&state.game));
                    commands.button(ui, PlayCommand::Undo, undo);
                }
            });
        };
        if is_narrow {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.horizontal(|ui| actions(ui, state, commands));
            ui.horizontal(|ui| leap_and_view(ui, state, commands));
        } else {
            ui.horizontal(|ui| {
                actions(ui, state, commands);
                ui.add_space(10.0);
                leap_and_view(ui, state, commands);
            });
        }
    });
}

pub(super) fn side(state: &mut PlayState, session: &mut dyn Session, context: &Context) {
    let margin = Margin { left: 14, right: 14, top: 0, bottom: 8 };
    let width = SIDE_WIDTH.min(context.screen_rect().width() * 0.3);
    if widgets::is_narrow(context) && !state.dialogs.players_open {
        return;
    }
    widgets::side_or_below(context, "players", width, frame(context, margin), |ui| {
        widgets::section(ui, session::scores::title(&state.game));
        field::players(ui, &state.game, &state.view.style, &state.status);
        network::show(state, session, ui);
        // A result has a larger chart.
        if state.game.outcome().is_none() {
            field::chart(&state.scores, ui, 104.0, &state.view.style, None);
        }
        widgets::section(ui, "Messages");
        if !state.has_chat() {
            return state.messages.log.show(ui, &state.view.style);
        }
        let room = vec2(ui.available_width(), (ui.available_height() - 38.0).max(0.0));
        ui.allocate_ui(room, |ui| state.messages.log.show(ui, &state.view.style));
        let chat = TextEdit::singleline(&mut state.messages.chat)
            .hint_text("Enter to chat")
            .char_limit(Message::MAX_TEXT);
        let chat = ui.add(chat.desired_width(f32::INFINITY).margin(8.0));
        if std::mem::take(&mut state.messages.wants_chat) {
            chat.request_focus();
        }
        if is_entered(&chat) {
            let text = std::mem::take(&mut state.messages.chat);
            if !text.trim().is_empty() {
                session.say(state.seat(), text.trim());
                context.request_repaint();
            }
        }
    });
}
