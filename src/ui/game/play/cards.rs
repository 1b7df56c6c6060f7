//! What is said over the board: a briefing, a result, a passing remark or a question.

use std::time::Duration;

use egui::{
    Align, Align2, Area, Color32, Context, Frame, Id, Label, Layout, Margin, Rect, RichText, TopBottomPanel,
    vec2,
};
use egui_phosphor::regular as icon;

use super::keys::{Command, Commands};
use super::state::PlayState;
use crate::ui::game::field::{self, wording, wording::count};
use crate::ui::widgets::{self, Button, Emphasis};
use crate::ui::{numbers, theme};
use game::challenges::{self, Challenge};
use game::{Ending, Mode, Outcome, Phase, Seat};
use session::Session;
use session::wording::rules;

const TOAST: Duration = Duration::from_secs(4);

/// The built-in challenge that comes after the one on the state.
pub(super) fn next_challenge(state: &PlayState) -> Option<&'static Challenge> {
    challenges::ALL.iter().skip_while(|&challenge| Some(challenge) != state.guide.challenge).nth(1)
}

pub(super) fn toast(state: &mut PlayState, context: &Context, board: Rect) {
    state.messages.toast.take_if(|(_, said)| said.elapsed() > TOAST);
    let Some((text, said)) = &state.messages.toast else { return };
    context.request_repaint_after(TOAST.saturating_sub(said.elapsed()));
    let area = Area::new(Id::new(("toast", text)))
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(board.center_top() + vec2(0.0, 14.0));
    area.interactable(false).fade_in(false).show(context, |ui| {
        ui.set_max_width(board.width() - 60.0);
        Frame::popup(ui.style()).inner_margin(Margin::symmetric(14, 8)).show(ui, |ui| ui.label(text));
    });
}

/// A card stands below the board rather than on it, so that it hides nothing of what it speaks of.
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
                    commands.button(
                        ui,
                        Command::Review,
                        Button::new(icon::EYE).text("Watch the replay", 170.0),
                    );
                }
                commands.button(
                    ui,
                    Command::Menu,
                    Button::new("").text("Menu", 170.0).emphasis(Emphasis::Quiet),
                );
            });
            ui.add_space(20.0);
            let (title, ink, body, facts) = match (outcome, &state.ended) {
                (Some(outcome), _) => result(state, outcome, context),
                (None, Some(why)) => {
                    ("The game has stopped".into(), palette.error, why.clone(), String::new())
                }
                (None, None) => {
                    let given = state
                        .guide
                        .challenge
                        .map_or(&*state.game.level().briefing, |challenge| challenge.goal);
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
pub(super) fn main_button(state: &PlayState, offers_rematch: bool) -> Option<(Command, &'static str)> {
    match state.game.phase() {
        Phase::Over(_) if next_challenge(state).is_some() => Some((Command::Rematch, "Next challenge")),
        Phase::Over(_) => offers_rematch.then_some((Command::Rematch, "Play again")),
        _ if state.status.network.as_ref().is_some_and(|network| network.onward.is_some()) => {
            Some((Command::HostOnward, "Host it onward"))
        }
        _ if state.ended.is_some() || state.seat().is_none() => None,
        Phase::BetweenLevels(outcome) if outcome.winner == Some(Seat::FIRST.color()) => {
            Some((Command::Confirm, "Next level"))
        }
        Phase::BetweenLevels(_) => Some((Command::Confirm, "Try again")),
        _ => state.guide.briefing.then_some((Command::Confirm, "Begin")),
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
    let mut facts = vec![
        game.level().turn_budget.map_or(turns, |budget| format!("{} of {budget} turns", game.level_turns())),
    ];
    for seat in Seat::ALL
        .into_iter()
        .filter(|&seat| seat.index() < game.players().len() || !field::score(game, seat).is_zero())
    {
        facts.push(format!(
            "{}'s cells: {}",
            looks.name(game.setup(), seat),
            numbers::short(&field::score(game, seat))
        ));
    }
    if mode.is_solo() && game.settings().starting_seeds > 0 {
        facts.push(format!("{} left", count(game.players()[0].seeds.into(), "seed")));
    }
    if matches!(mode, Mode::Frontier | Mode::Conquest) {
        facts.push(format!("{} won", count(game.levels_won().into(), "level")));
    }
    (title, ink, wording::outcome(game, outcome, looks), facts.join("  ·  "))
}

/// Returns whether the player does surrender, once they have said.
pub(super) fn ask_to_surrender(state: &PlayState, context: &Context) -> Option<bool> {
    let mut answer = None;
    let open = widgets::modal(context, "Surrender?", |ui| {
        ui.set_width(320.0);
        ui.label(if state.game.setup().mode.is_solo() {
            "You lose this try, and can begin the level again."
        } else {
            "Your generator and its seeds go, your cells lose their colour, and you watch on."
        });
        answer = widgets::choices(
            ui,
            &[("Surrender", Emphasis::Primary, true), ("Play on", Emphasis::Normal, false)],
        );
    });
    answer.or((!open).then_some(false))
}
