//! The card below the board with a briefing, the toast over it, and the surrender dialog.

use std::time::Duration;

use egui::{
    Align, Align2, Area, Context, Frame, Id, Label, Layout, Margin, Rect, RichText, TopBottomPanel, Ui, vec2,
};
use egui_phosphor::regular as icon;

use super::keys::{Commands, PlayCommand};
use super::state::PlayState;
use crate::ui::game::controls::{confirm, row_from_right};
use crate::ui::theme;
use crate::ui::widgets::{self, Button, Emphasis};
use game::Phase;
use game::challenges::{self, Challenge};
use platform::page::IS_PAGE;
use session::Session;
use session::wording::{self, count, rules};

const TOAST_DURATION: Duration = Duration::from_secs(4);

/// The built-in challenge that comes after the one that one player is playing alone.
pub(super) fn next_challenge(state: &PlayState) -> Option<&'static Challenge> {
    let is_alone = state.game.players().len() == 1 && state.status.network.is_none();
    let next = challenges::all().skip_while(|&&challenge| Some(challenge) != state.guide.challenge).nth(1);
    if is_alone { next } else { None }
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
    if !state.guide.briefing && state.ended.is_none() {
        return false;
    }
    let palette = theme::palette(context);
    let (title, ink, body, facts) = match (&state.ended, state.guide.challenge) {
        (Some(why), _) => ("The game has stopped".into(), palette.error, &**why, String::new()),
        (None, Some(challenge)) => {
            let par = challenge.par.figures().map(|(figure, noun)| count(figure, noun)).join(", ");
            // The tutorial has enough to say without it.
            let par = if challenge.hints() > 0 { format!("  ·  Par is {par}") } else { String::new() };
            let facts = rules::stakes(&state.game) + &par;
            (challenge.title(), palette.text, challenge.goal, facts)
        }
        (None, None) => (
            wording::title(&state.game),
            palette.text,
            rules::briefing(&state.game),
            rules::stakes(&state.game),
        ),
    };
    let words = |ui: &mut Ui| {
        ui.add(Label::new(RichText::new(title).size(26.0).color(ink)).truncate());
        ui.label(RichText::new(body).size(14.0));
        ui.label(RichText::new(facts).color(palette.text_muted));
    };
    let buttons = |ui: &mut Ui| {
        show_main_button(state, session, ui, commands);
        commands.button(ui, PlayCommand::Menu, Button::new("").text("Menu", 170.0).emphasis(Emphasis::Quiet));
    };
    let frame = Frame::new().fill(palette.panel);
    if widgets::is_narrow(context) {
        TopBottomPanel::bottom("narrow card").frame(frame.inner_margin(16)).show(context, |ui| {
            words(ui);
            row_from_right(ui, buttons);
        });
    } else {
        let panel = TopBottomPanel::bottom("card").exact_height(156.0);
        panel.frame(frame.inner_margin(Margin::symmetric(28, 18))).show(context, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.allocate_ui_with_layout(vec2(170.0, 72.0), Layout::top_down(Align::Max), buttons);
                ui.add_space(20.0);
                ui.vertical(words);
            });
        });
    }
    true
}

pub(super) fn show_main_button(
    state: &PlayState,
    session: &dyn Session,
    ui: &mut Ui,
    commands: &mut Commands,
) {
    if let Some((command, text)) = main_button(state, session.offers_rematch()) {
        let button = Button::new(icon::ARROW_RIGHT).text(text, 170.0).emphasis(Emphasis::Primary);
        commands.button(ui, command, button).on_hover_text("Enter");
    }
}

/// What Enter does on the card that is showing.
pub(super) fn main_button(state: &PlayState, offers_rematch: bool) -> Option<(PlayCommand, &'static str)> {
    match state.game.phase() {
        Phase::Over(_) if next_challenge(state).is_some() => {
            Some((PlayCommand::NextChallenge, "Next challenge"))
        }
        Phase::Over(_) => offers_rematch.then_some((PlayCommand::Rematch, "Play again")),
        _ if state.status.network.as_ref().is_some_and(|network| network.resumable_recording.is_some())
            && !IS_PAGE =>
        {
            Some((PlayCommand::HostOnward, "Host it onward"))
        }
        _ if state.ended.is_some() || state.seat().is_none() => None,
        // This player has pressed it, and the others have not.
        Phase::BetweenLevels(_)
            if !state.status.local.iter().any(|seat| state.status.waiting_for.contains(seat)) =>
        {
            None
        }
        Phase::BetweenLevels(_) if state.game.is_level_won() => Some((PlayCommand::Confirm, "Next level")),
        Phase::BetweenLevels(_) => Some((PlayCommand::Confirm, "Try again")),
        _ => state.guide.briefing.then_some((PlayCommand::Confirm, "Begin")),
    }
}

/// Returns whether the player does surrender, once they have answered.
pub(super) fn ask_to_surrender(state: &PlayState, context: &Context) -> Option<bool> {
    confirm(context, ["Surrender?", "Surrender", "Play on"], 320.0, |ui| {
        ui.label(match (state.game.setup().mode.is_solo(), state.game.seats_in().count()) {
            (true, 1) => "You lose this try, and can begin the level again.",
            (true, _) => "You sit this try out, and the others play on.",
            (false, _) => "You are out of the game, and can watch the rest.",
        });
    })
}
