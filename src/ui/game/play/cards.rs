//! The card below the board with a briefing or a result, the toast over it, and the surrender dialog.

use std::time::Duration;

use egui::{
    Align, Align2, Area, Color32, Context, Frame, Id, Label, Layout, Margin, Rect, RichText, TopBottomPanel,
    vec2,
};
use egui_phosphor::regular as icon;

use super::keys::{Commands, PlayCommand};
use super::state::PlayState;
use crate::ui::game::controls::confirm;
use crate::ui::widgets::{Button, Emphasis};
use crate::ui::{numbers, theme};
use game::challenges::{self, Challenge};
use game::{Ending, Mode, Outcome, Phase, Seat};
use session::Session;
use session::scores::score;
use session::wording::{self, count, rules};

const TOAST_DURATION: Duration = Duration::from_secs(4);

/// The built-in challenge that comes after the one being played.
pub(super) fn next_challenge(state: &PlayState) -> Option<&'static Challenge> {
    challenges::ALL.iter().skip_while(|&challenge| Some(challenge) != state.guide.challenge).nth(1)
}

pub(super) fn toast(state: &mut PlayState, context: &Context, board: Rect) {
    state.messages.toast.take_if(|(_, since)| since.elapsed() > TOAST_DURATION);
    let Some((text, since)) = &state.messages.toast else { return };
    context.request_repaint_after(TOAST_DURATION.saturating_sub(since.elapsed()));
    let at = board.center_top() + vec2(0.0, 14.0);
    let area = Area::new(Id::new(("toast", text))).pivot(Align2::CENTER_TOP).fixed_pos(at);
    area.interactable(false).fade_in(false).show(context, |ui| {
        ui.set_max_width(board.width() - 60.0);
        Frame::popup(ui.style()).inner_margin(Margin::symmetric(14, 8)).show(ui, |ui| ui.label(text));
    });
}

/// Returns whether a card is shown. It stands below the board, so that it hides nothing that it describes.
pub(super) fn card(
    state: &PlayState,
    session: &dyn Session,
    context: &Context,
    commands: &mut Commands,
) -> bool {
    let outcome = match state.game.phase() {
        Phase::BetweenLevels(outcome) | Phase::Over(outcome) => Some(outcome),
        _ if state.guide.briefing || state.ended.is_some() => None,
        _ => return false,
    };
    let palette = theme::palette(context);
    let frame = Frame::new().fill(palette.panel).inner_margin(Margin::symmetric(28, 18));
    TopBottomPanel::bottom("card").exact_height(148.0).frame(frame).show(context, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let offers_replay = outcome.is_some() && session.recording().is_some();
            let height = if offers_replay { 108.0 } else { 72.0 };
            ui.allocate_ui_with_layout(vec2(170.0, height), Layout::top_down(Align::Max), |ui| {
                if let Some((command, text)) = main_button(state, session.offers_rematch()) {
                    let button = Button::new(icon::ARROW_RIGHT).text(text, 170.0).emphasis(Emphasis::Primary);
                    commands.button(ui, command, button).on_hover_text("Enter");
                }
                if offers_replay {
                    let watch = Button::new(icon::EYE).text("Watch the replay", 170.0);
                    commands.button(ui, PlayCommand::Review, watch);
                }
                let menu = Button::new("").text("Menu", 170.0).emphasis(Emphasis::Quiet);
                commands.button(ui, PlayCommand::Menu, menu);
            });
            ui.add_space(20.0);
            let (title, ink, body, facts) = match (outcome, &state.ended) {
                (Some(outcome), _) => result(state, outcome, context),
                (None, Some(why)) => {
                    ("The game has stopped".into(), palette.error, why.clone(), String::new())
                }
                (None, None) => {
                    let briefing = &*state.game.level().briefing;
                    let given = state.guide.challenge.map_or(briefing, |challenge| challenge.goal);
                    let body = if given.is_empty() { rules::objective(&state.game) } else { given };
                    (wording::title(&state.game), palette.text, body.into(), rules::stakes(&state.game))
                }
            };
            ui.vertical(|ui| {
                ui.add(Label::new(RichText::new(title).size(26.0).color(ink)).truncate());
                ui.label(RichText::new(body).size(14.0));
                ui.label(RichText::new(facts).color(palette.text_muted));
            });
        });
    });
    true
}

/// What Enter does on the card that is showing.
pub(super) fn main_button(state: &PlayState, offers_rematch: bool) -> Option<(PlayCommand, &'static str)> {
    match state.game.phase() {
        Phase::Over(_) if next_challenge(state).is_some() => Some((PlayCommand::Rematch, "Next challenge")),
        Phase::Over(_) => offers_rematch.then_some((PlayCommand::Rematch, "Play again")),
        _ if state.status.network.as_ref().is_some_and(|network| network.onward.is_some()) => {
            Some((PlayCommand::HostOnward, "Host it onward"))
        }
        _ if state.ended.is_some() || state.seat().is_none() => None,
        Phase::BetweenLevels(outcome) if outcome.winner == Some(Seat::FIRST.color()) => {
            Some((PlayCommand::Confirm, "Next level"))
        }
        Phase::BetweenLevels(_) => Some((PlayCommand::Confirm, "Try again")),
        _ => state.guide.briefing.then_some((PlayCommand::Confirm, "Begin")),
    }
}

/// The title and its colour, the reason, and the figures.
fn result(state: &PlayState, outcome: Outcome, context: &Context) -> (String, Color32, String, String) {
    let (game, looks, palette) = (&state.game, &state.view.looks, theme::palette(context));
    let (mode, winner) = (game.setup().mode, outcome.winner.and_then(Seat::of_color));
    let (title, ink) = match winner {
        Some(Seat::FIRST) if mode == Mode::Challenge => ("Challenge solved".into(), palette.accent),
        Some(Seat::FIRST) if mode.is_solo() && game.winner().is_some() => {
            ("Course complete".into(), palette.accent)
        }
        Some(Seat::FIRST) if mode.is_solo() => {
            (format!("Level {} cleared", game.level().number), palette.accent)
        }
        _ if mode == Mode::Challenge => ("Not this time".into(), palette.error),
        _ if mode.is_solo() => (format!("Level {} lost", game.level().number), palette.error),
        Some(seat) => {
            (format!("{} wins", looks.name(game.setup(), seat)), looks.color(context, seat.color()))
        }
        None if outcome.ending == Ending::Eliminated => ("Game over".into(), palette.text),
        None => ("A draw".into(), palette.text),
    };
    let turns = count(game.level_turns(), "turn");
    let of_budget = |budget| format!("{} of {budget} turns", game.level_turns());
    let mut facts = vec![game.level().turn_budget.map_or(turns, of_budget)];
    for seat in Seat::ALL {
        let cells = score(game, seat);
        if seat.index() < game.players().len() || !cells.is_zero() {
            facts.push(format!("{}'s cells: {}", looks.name(game.setup(), seat), numbers::short(&cells)));
        }
    }
    if mode.is_solo() && game.settings().starting_seeds > 0 {
        facts.push(format!("{} left", count(game.players()[0].seeds.into(), "seed")));
    }
    if matches!(mode, Mode::Frontier | Mode::Conquest) {
        facts.push(format!("{} won", count(game.levels_won().into(), "level")));
    }
    (title, ink, wording::outcome(game, outcome, looks), facts.join("  ·  "))
}

/// Returns whether the player does surrender, once they have answered.
pub(super) fn ask_to_surrender(state: &PlayState, context: &Context) -> Option<bool> {
    confirm(context, ["Surrender?", "Surrender", "Play on"], 320.0, |ui| {
        ui.label(if state.game.setup().mode.is_solo() {
            "You lose this try, and can begin the level again."
        } else {
            "Your generator and its seeds go, your cells lose their colour, and you watch on."
        });
    })
}
