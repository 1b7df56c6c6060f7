//! The strip under the figures, which says what is going on or what to do next, with buttons for it.

use egui::text::LayoutJob;
use egui::{
    Align, Color32, Context, FontId, Frame, Id, Label, Layout, Margin, ProgressBar, TopBottomPanel, Ui,
    UiBuilder,
};
use egui_phosphor::regular as icon;

use super::keys::{Commands, PlayCommand};
use super::state::PlayState;
use super::{network, siege};
use crate::ui::theme;
use crate::ui::widgets::{self, Button, Emphasis};
use game::{Mode, Phase, Seat};
use session::planning::impact::Obstacle;
use session::planning::orders::{has_planted, person_with_seeds};
use session::planning::outlook::{Outlook, Plan};
use session::wording::{self, count};

/// Words, and their colour.
type Advice = (String, Color32);

/// The strip keeps its height, so that the board does not jump.
pub(super) fn show(state: &mut PlayState, context: &Context, commands: &mut Commands) {
    let palette = theme::palette(context);
    let fill = palette.panel.lerp_to_gamma(palette.board, 0.5);
    let frame = Frame::new().fill(fill).inner_margin(Margin::symmetric(16, 0));
    let is_narrow = widgets::is_narrow(context);
    let words = |ui: &mut Ui, (text, ink): Advice, rows: usize| {
        let mut job = LayoutJob::simple(text, FontId::proportional(13.0), ink, ui.available_width());
        job.wrap.max_rows = rows;
        ui.add(Label::new(ui.painter().layout_job(job)));
    };
    TopBottomPanel::top("advice").exact_height(if is_narrow { 108.0 } else { 46.0 }).frame(frame).show(
        context,
        |ui| {
            if is_narrow {
                let whole = ui.max_rect().shrink2(egui::vec2(0.0, 4.0));
                let (above, below) = whole.split_top_bottom_at_y(whole.bottom() - widgets::CONTROL);
                let buttons = UiBuilder::new().max_rect(below).layout(Layout::right_to_left(Align::Center));
                let advice = next_step(state, &mut ui.new_child(buttons), commands);
                return words(&mut ui.new_child(UiBuilder::new().max_rect(above)), advice, 4);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let advice = next_step(state, ui, commands);
                ui.add_space(8.0);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| words(ui, advice, 2));
            });
        },
    );
}

/// Adds the buttons that go with the most pressing advice, and returns its words.
fn next_step(state: &mut PlayState, ui: &mut Ui, commands: &mut Commands) -> Advice {
    let (palette, waiting) = (theme::palette(ui.ctx()), network::waiting_text(state));
    let Some(seat) = state.player() else {
        let watching = state.game.phase() == Phase::Playing && state.ended.is_none();
        let text = format!("You are watching. {}", waiting.unwrap_or_default());
        return (if watching { text } else { String::new() }, palette.text_muted);
    };
    let is_long = has_lasted(ui.ctx(), state.status.leap.is_some());
    if is_long && let Some(progress) = state.status.leap {
        if state.status.network.as_ref().is_none_or(|network| network.can_cancel_leap) {
            commands.button(ui, PlayCommand::Cancel, Button::new(icon::X).text("Cancel", 84.0));
        }
        ui.add(ProgressBar::new(progress).desired_width(160.0).desired_height(6.0).fill(palette.accent));
        ("Leaping…".into(), palette.text)
    } else if state.is_siege() {
        siege::advice(state, waiting, ui, commands)
    } else if let Some(advice) = draft_advice(state, seat, ui, commands) {
        advice
    } else if let Some(activity) = state.orders[seat].activity() {
        commands.button(ui, PlayCommand::Cancel, Button::new(icon::X).text("Stop", 76.0));
        let holds_leaps_up = state.orders[seat].is_running()
            && has_planted(&state.game, seat)
            && state.game.players().len() > 1;
        let seeds = if holds_leaps_up { " Nobody can leap until you hatch your seeds (Space)." } else { "" };
        (format!("{activity}… {}{seeds}", waiting.unwrap_or_default()), palette.text)
    } else if let Some(waiting) = &waiting
        && !state.orders.typed.is_empty()
    {
        commands.button(ui, PlayCommand::Cancel, Button::new(icon::X).text("Drop", 76.0));
        let typed = count(state.orders.typed.len() as u64, "more action");
        (format!("{waiting} You have {typed} queued."), palette.accent)
    } else if let Some(waiting) = waiting {
        (waiting, palette.accent)
    } else {
        let (text, ink) = match urgent_advice(state, seat, ui, commands) {
            Some(text) => (text, palette.text),
            None => {
                let is_marked = state.best_squares(ui.ctx()).is_some_and(|squares| !squares.is_empty());
                let marks = if is_marked { " The green squares are good places for a seed." } else { "" };
                (format!("{}{marks}", level_advice(state, ui, commands)), palette.text_muted)
            }
        };
        if state.status.local.len() > 1 {
            let name = state.view.style.name(state.game.setup(), seat);
            (
                format!("{name} to act, or to press g and let the turns pass. {text}"),
                state.own_color(ui.ctx()),
            )
        } else if state.status.network.as_ref().is_some_and(|network| network.keeps_others_waiting) {
            (
                format!("The others are waiting for you: act, or press g to let your turns pass. {text}"),
                palette.accent,
            )
        } else {
            (text, ink)
        }
    }
}

/// The price of the selected blueprint, and what would come of it.
fn draft_advice(state: &mut PlayState, seat: Seat, ui: &mut Ui, commands: &mut Commands) -> Option<Advice> {
    let (palette, game, draft) = (theme::palette(ui.ctx()), &state.game, state.tool.draft.as_mut()?);
    commands.button(ui, PlayCommand::Cancel, Button::new(icon::X));
    commands.button(ui, PlayCommand::Mirror, Button::new(icon::FLIP_HORIZONTAL));
    commands.button(ui, PlayCommand::Rotate, Button::new(icon::ARROW_CLOCKWISE));
    if draft.can_aim(game) {
        let (word, emphasis) =
            if draft.is_aimed() { ("Aimed", Emphasis::On) } else { ("Aim", Emphasis::Normal) };
        commands.button(ui, PlayCommand::Aim, Button::new(icon::TARGET).text(word, 82.0).emphasis(emphasis));
    }
    let name = draft.design.name.clone();
    let estimate = draft.estimate(game, seat);
    let over_budget = game.turns_left().is_some_and(|left| estimate.cost.turns >= left);
    let (verdict, ink) = match (estimate.refusal, state.previews.impact(ui.ctx(), game, seat, estimate)) {
        (Some(reason), _) => (reason.to_string(), palette.error),
        _ if over_budget => ("That takes all the turns that are left.".into(), palette.error),
        (_, Some(Some(impact))) => {
            let (what, ink) = match impact.obstacle {
                _ if impact.clears => ("It clears its target", palette.accent),
                Obstacle::OwnCells => ("It hits your own cells", palette.error),
                Obstacle::Stronghold => ("It strikes the stronghold", palette.text),
                Obstacle::OtherCells => ("It strikes other cells", palette.text),
            };
            let after = if impact.clears { impact.settled } else { impact.after };
            (format!("{what} in {}. Click to build.", count(after, "generation")), ink)
        }
        (_, Some(None)) => ("It hits nothing. Click to build, r to turn it.".into(), palette.text),
        _ => ("Click to build and hatch it, r to turn it.".into(), palette.text),
    };
    Some((format!("{name}: {}. {verdict}", estimate.price()), ink))
}

/// Advice on something that needs the player's attention now, if anything does.
fn urgent_advice(state: &mut PlayState, seat: Seat, ui: &mut Ui, commands: &mut Commands) -> Option<String> {
    if state.guide.challenge.is_some_and(|challenge| state.guide.hints_asked < challenge.hints()) {
        let text = if state.guide.hints_asked == 0 { "Hint" } else { "More help" };
        commands.button(ui, PlayCommand::Hint, Button::new(icon::LIGHTBULB).text(text, 104.0));
    }
    let mut offer = |command, symbol, text, width| {
        commands.button(ui, command, Button::new(symbol).text(text, width).emphasis(Emphasis::Primary));
    };
    let (game, leap) = (&state.game, state.leap_length());
    let may_leap =
        game.setup().sides() == 1 || game.seats_in().all(|seat| state.status.local.contains(&seat));
    if state.view.looking {
        Some("Looking around: the move keys pan the view. Press w to go back.".into())
    } else if state.missing_eater().is_some() {
        offer(PlayCommand::Guard, icon::SHIELD, "Build the eater", 134.0);
        Some(
            "A gun fires at your home along the red lane. An eater on the marks stops its gliders for good."
                .into(),
        )
    } else if let Some(generations) = state.leap.until_impact(game)
        && may_leap
    {
        offer(PlayCommand::Leap, icon::FAST_FORWARD, "Leap to the impact", 156.0);
        let length = count(generations, "generation");
        Some(format!("Your shot is on its way. One leap of {length} lands on the impact."))
    } else if let Some(hint) = &state.guide.hint {
        Some(hint.text.clone())
    } else if state.leap.arrived.is_some_and(|flight| flight.is_stream) {
        offer(PlayCommand::Leap, icon::FAST_FORWARD, "Leap on", 100.0);
        Some("Your stream has arrived. Leap on while it drills towards the heart, or press g to watch turn by turn.".into())
    } else if has_planted(&state.game, seat) {
        let outlook = state.previews.outlook(ui.ctx(), game, seat, Plan::Hatch, leap)?;
        let length = count(outlook.leap, "generation");
        let who = if game.seeds().all(|(_, owner)| owner == seat) { "you" } else { "you all" };
        Some(format!("If {who} hatch now (Space) and leap {length} (z): {outlook}."))
    } else if let Some(teammate) = person_with_seeds(game, &state.status)
        && game.setup().sides() == 1
    {
        Some(format!(
            "{} has seeds planted, and must hatch them before a leap.",
            state.view.style.name(game.setup(), teammate)
        ))
    } else {
        let outlook =
            state.previews.outlook(ui.ctx(), game, seat, Plan::Hatch, leap).filter(Outlook::is_decisive)?;
        Some(format!("If you leap {} now (z): {outlook}.", count(outlook.leap, "generation")))
    }
}

/// General advice on how to play the level.
fn level_advice<'a>(state: &'a PlayState, ui: &mut Ui, commands: &mut Commands) -> &'a str {
    let has_fortress = wording::has_fortress(&state.game);
    if has_fortress {
        commands.button(ui, PlayCommand::Blueprints, Button::new(icon::BLUEPRINT).text("Blueprints", 110.0));
    }
    match state.game.setup().mode {
        _ if has_fortress && state.leap.arrived.is_some() => {
            "That shot was stopped short of the heart. Each one wears the way down: fire another, or build a gun."
        }
        Mode::Campaign => &state.game.level().briefing,
        _ if has_fortress && state.game.settings().assists => {
            "Choose a glider or a gun, and it is aimed at the heart for you."
        }
        _ if has_fortress => "Build a glider or a gun on a diagonal that leads to the heart, and leap.",
        _ if !state.game.may_hatch() => {
            "Nothing hatches this near the limit. Wait for the count, or leap to it (z)."
        }
        Mode::Frontier => {
            "Walk up to an enemy shape, and right-click to plant beside it. Most take two or three seeds. \
             Then hatch (Space), and leap (z) to let them work."
        }
        Mode::Conquest => {
            "The enemy burns down by itself, so leap (z) until it settles. Then right-click to plant beside \
             what is left and hatch (Space), or outgrow it with a blueprint (p)."
        }
        _ => {
            "Click to travel, right-click to plant, Space to hatch, p for a blueprint, ? for the rules and keys."
        }
    }
}

/// Whether something has gone on for long enough to be worth showing.
fn has_lasted(context: &Context, going_on: bool) -> bool {
    context.animate_bool_with_time(Id::new("long leap"), going_on, if going_on { 0.2 } else { 0.0 }) >= 1.0
}
