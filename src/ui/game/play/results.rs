//! The screen of a level or a game that has ended: who won, the figures, the chart of how it went, and what to do next.

use egui::{Color32, Context, Frame, Grid, Label, Margin, RichText, TopBottomPanel, Ui, UiBuilder};
use egui_phosphor::regular as icon;

use super::keys::{Commands, PlayCommand};
use super::state::PlayState;
use super::{cards, network};
use crate::ui::game::controls::medal;
use crate::ui::game::field;
use crate::ui::widgets::{self, Button, Emphasis};
use crate::ui::{form, numbers, theme};
use game::challenges::Challenge;
use game::solution::{Medal, Score};
use game::{Ending, Mode, Outcome, Seat};
use session::Session;
use session::library::Progress;
use session::wording::{self, count};

const HEIGHT: f32 = 232.0;
const BUTTON: f32 = 170.0;
const WORDS: f32 = 420.0;
const GAP: f32 = 24.0;

/// Returns whether there is a result to show.
pub(super) fn show(
    state: &mut PlayState,
    session: &dyn Session,
    context: &Context,
    commands: &mut Commands,
) -> bool {
    let Some(outcome) = state.game.outcome() else { return false };
    state.note_result(session);
    let frame = Frame::new().fill(theme::palette(context).panel);
    if widgets::is_narrow(context) {
        TopBottomPanel::bottom("narrow results").frame(frame.inner_margin(16)).show(context, |ui| {
            summary(state, outcome, ui);
            ui.add_space(8.0);
            ui.horizontal_wrapped(|ui| next_steps(state, session, ui, commands));
        });
        return true;
    }
    let frame = frame.inner_margin(Margin::symmetric(28, 18));
    TopBottomPanel::bottom("results").exact_height(HEIGHT).frame(frame).show(context, |ui| {
        let whole = ui.max_rect();
        let (rest, buttons) = whole.split_left_right_at_x(whole.right() - BUTTON);
        let rest = rest.with_max_x(rest.right() - GAP);
        let (words, chart) = rest.split_left_right_at_x(rest.left() + WORDS.min(rest.width()));
        ui.scope_builder(UiBuilder::new().max_rect(words), |ui| summary(state, outcome, ui));
        if chart.width() > 160.0 {
            field::result_chart(
                &state.scores,
                ui,
                chart.with_min_x(chart.left() + GAP),
                &state.game,
                &state.view.style,
            );
        }
        ui.scope_builder(UiBuilder::new().max_rect(buttons), |ui| next_steps(state, session, ui, commands));
    });
    true
}

fn next_steps(state: &PlayState, session: &dyn Session, ui: &mut Ui, commands: &mut Commands) {
    ui.spacing_mut().item_spacing.y = 6.0;
    cards::show_main_button(state, session, ui, commands);
    let is_recorded = session.recording().is_some();
    let is_solved = state.scored_challenge().is_some() && is_recorded;
    let can_undo = session.can_rewind() && state.undo.has_any(&state.game);
    // Leaving a net game to watch it would cost the others their player.
    let can_review = is_recorded && state.status.network.is_none() && !is_solved;
    for (is_offered, command, symbol, text) in [
        (can_undo, PlayCommand::Undo, icon::ARROW_U_UP_LEFT, "Undo"),
        (
            is_solved && cards::next_challenge(state).is_some(),
            PlayCommand::Rematch,
            icon::ARROW_CLOCKWISE,
            "Try to do better",
        ),
        (is_solved, PlayCommand::CopySolution, icon::LINK, "Share the solution"),
        (can_review, PlayCommand::Review, icon::EYE, "Watch the replay"),
        (is_recorded, PlayCommand::ExportGif, icon::EXPORT, "Save a GIF"),
    ] {
        if is_offered {
            commands.button(ui, command, Button::new(symbol).text(text, BUTTON));
        }
    }
    commands.button(ui, PlayCommand::Menu, Button::new("").text("Menu", BUTTON).emphasis(Emphasis::Quiet));
}

fn summary(state: &PlayState, outcome: Outcome, ui: &mut Ui) {
    let (title, ink) = headline(state, outcome, ui.ctx());
    ui.add(Label::new(RichText::new(title).size(28.0).color(ink)).truncate());
    if let Some(challenge) = state.scored_challenge() {
        return against_par(Score::of(&state.game), challenge.par, state.guide.earlier_best.flatten(), ui);
    }
    let game = &state.game;
    ui.label(RichText::new(wording::outcome(game, outcome, &state.view.style)).size(14.0));
    let mut facts = vec![count(game.level_turns(), if state.is_siege() { "round" } else { "turn" })];
    facts.push(count(game.level_generations(), "generation"));
    facts.push(format!("{} planted", count(game.level_seeds().into(), "seed")));
    if game.setup().mode.is_course() {
        facts.push(format!("{} won", count(game.levels_won().into(), "level")));
    }
    form::note(ui, &facts.join("  ·  "));
    if let Some(waiting) = state.ended.clone().or(network::waiting_text(state)) {
        ui.add_space(8.0);
        ui.colored_label(theme::palette(ui.ctx()).accent, waiting);
    }
}

fn headline(state: &PlayState, outcome: Outcome, context: &Context) -> (String, Color32) {
    let (game, style, palette) = (&state.game, &state.view.style, theme::palette(context));
    let (mode, level) = (game.setup().mode, game.level().number);
    match outcome.winner.and_then(Seat::of_color) {
        _ if game.is_level_won() && mode == Mode::Challenge => ("Challenge solved".into(), palette.accent),
        _ if game.is_level_won() && game.is_over() => (format!("All {level} levels cleared"), palette.accent),
        _ if game.is_level_won() => (format!("Level {level} cleared"), palette.accent),
        _ if mode == Mode::Challenge => ("Not this time".into(), palette.error),
        _ if mode.is_solo() => (format!("Level {level} lost"), palette.error),
        Some(side) if state.status.local.len() == 1 && style.own_side == Some(side) => {
            ("You win".into(), palette.accent)
        }
        Some(side) => {
            (format!("{} wins", style.side_name(game.setup(), side)), style.color(context, side.color()))
        }
        None if outcome.ending == Ending::Eliminated => ("Game over".into(), palette.text),
        None => ("A draw".into(), palette.text),
    }
}

/// A table of this solution's figures, par, and the player's bests before it.
fn against_par(score: Score, par: Score, earlier: Option<Score>, ui: &mut Ui) {
    let palette = theme::palette(ui.ctx());
    let best = earlier.map_or(score, |earlier| earlier.best_with(score));
    let (name, color) = medal(best.medal(par));
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(egui_phosphor::fill::MEDAL).font(theme::solid_icons(20.0)).color(color));
        ui.label(RichText::new(name).size(14.0).color(color));
        if best.medal(par) != Medal::Gold {
            form::note(ui, "For gold, reach par on all three, in one try or several.");
        }
    });
    Grid::new("against par").min_col_width(if widgets::is_narrow(ui.ctx()) { 76.0 } else { 84.0 }).show(
        ui,
        |ui| {
            ["", "This time", "Par", "Your best"].into_iter().for_each(|heading| form::note(ui, heading));
            ui.end_row();
            for (index, name) in ["Seeds", "Turns", "Generations"].into_iter().enumerate() {
                let [own, par, best] = [score, par, best].map(|score| score.figures()[index].0);
                let number = |figure: u64| RichText::new(numbers::short(&figure.into())).size(14.0);
                form::note(ui, name);
                ui.label(number(own).color(if own <= par { palette.accent } else { palette.text }));
                ui.label(number(par));
                ui.horizontal(|ui| {
                    ui.label(number(best));
                    if earlier.is_some_and(|earlier| own < earlier.figures()[index].0) {
                        ui.colored_label(palette.accent, "new");
                    }
                });
                ui.end_row();
            }
        },
    );
}

impl PlayState {
    /// The built-in challenge that one player has just won. Par is for one.
    pub(super) fn scored_challenge(&self) -> Option<Challenge> {
        if self.game.is_level_won() && self.game.players().len() == 1 { self.guide.challenge } else { None }
    }

    /// Adds a won challenge to the player's progress, once.
    fn note_result(&mut self, session: &dyn Session) {
        if self.guide.earlier_best.is_none()
            && let Some(challenge) = self.scored_challenge()
        {
            let recording = session.recording();
            let before = recording
                .as_deref()
                .and_then(|path| path.parent())
                .map(|folder| Progress::add(folder, &self.game));
            self.guide.earlier_best =
                Some(before.and_then(|before| before.bests.get(&challenge.title()).copied()));
        }
    }
}
