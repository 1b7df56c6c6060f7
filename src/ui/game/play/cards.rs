//! What is said over the board: a briefing, a result, and the strip that tells what to do next.

use std::time::Duration;

use egui::{
    Align, Align2, Area, Color32, Context, Frame, Id, Label, Layout, Margin, ProgressBar, Rect, RichText,
    TopBottomPanel, Ui, vec2,
};
use egui_phosphor::regular as icon;

use super::keys::{Command, Commands};
use super::rules;
use super::table::Table;
use crate::game::challenges::{self, Challenge};
use crate::game::{Ending, Mode, Outcome, Phase, Seat};
use crate::ui::game::field::{self, wording, wording::count};
use crate::ui::widgets::{self, Button, Emphasis};
use crate::ui::{numbers, theme};

const TOAST: Duration = Duration::from_secs(4);

/// The built-in challenge that comes after the one on the table.
pub(super) fn next_challenge(table: &Table) -> Option<&'static Challenge> {
    challenges::ALL.iter().skip_while(|&challenge| Some(challenge) != table.challenge).nth(1)
}

/// The strip under the figures. It keeps its height, so that the board does not jump.
pub(super) fn advice(table: &mut Table, context: &Context, commands: &mut Commands) {
    let palette = theme::palette(context);
    let frame = Frame::new()
        .fill(palette.panel.lerp_to_gamma(palette.board, 0.5))
        .inner_margin(Margin::symmetric(16, 0));
    TopBottomPanel::top("advice").exact_height(46.0).frame(frame).show(context, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let (text, ink) = next_step(table, ui, commands);
            ui.add_space(8.0);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let mut job = egui::text::LayoutJob::simple(
                    text,
                    egui::FontId::proportional(13.0),
                    ink,
                    ui.available_width(),
                );
                job.wrap.max_rows = 2;
                ui.add(Label::new(ui.painter().layout_job(job)));
            });
        });
    });
}

/// Adds the buttons that go with the advice, and returns its words.
fn next_step(table: &mut Table, ui: &mut Ui, commands: &mut Commands) -> (String, Color32) {
    let (palette, game) = (theme::palette(ui.ctx()), &table.game);
    let mut offer = |ui: &mut Ui, command, button: Button<'_>| _ = commands.button(ui, command, button);
    let holdup = super::company::holdup(table);
    let Some(seat) = table.player() else {
        let watching = game.phase() == Phase::Playing && table.ended.is_none();
        let text = format!("You are watching. {}", holdup.unwrap_or_default());
        return (if watching { text } else { String::new() }, palette.text_muted);
    };
    if let Some(progress) = table.status.leap.filter(|_| lasts(ui.ctx(), true)) {
        if table.status.network.is_none() {
            offer(ui, Command::Cancel, Button::new(icon::X).text("Cancel", 84.0));
        }
        ui.add(ProgressBar::new(progress).desired_width(160.0).desired_height(6.0).fill(palette.accent));
        return ("Leaping…".into(), palette.text);
    }
    lasts(ui.ctx(), table.status.leap.is_some());
    if let Some(draft) = &mut table.draft {
        offer(ui, Command::Cancel, Button::new(icon::X));
        offer(ui, Command::Mirror, Button::new(icon::FLIP_HORIZONTAL));
        offer(ui, Command::Rotate, Button::new(icon::ARROW_CLOCKWISE));
        if draft.can_aim(game) {
            let (word, emphasis) =
                if draft.is_aimed() { ("Aimed", Emphasis::On) } else { ("Aim", Emphasis::Normal) };
            offer(ui, Command::Aim, Button::new(icon::TARGET).text(word, 82.0).emphasis(emphasis));
        }
        let name = draft.design.name.clone();
        let survey = draft.survey(game, seat);
        let over_budget = game.turns_left().is_some_and(|left| survey.cost.turns >= left);
        let (outlook, ink) = match (survey.refusal, survey.impact) {
            (Some(reason), _) => (reason.to_string(), palette.error),
            _ if over_budget => ("That takes all the turns that are left.".into(), palette.error),
            (_, Some(impact)) => {
                let what = if impact.on_stronghold { "On course for the heart" } else { "It strikes" };
                (format!("{what} in {}. Click to build.", count(impact.after, "generation")), palette.text)
            }
            _ => ("Click to build, r to turn.".into(), palette.text),
        };
        return (format!("{name}: {}. {outlook}", survey.price()), ink);
    }
    if let Some(activity) = table.queues[seat.index()].activity() {
        offer(ui, Command::Cancel, Button::new(icon::X).text("Stop", 76.0));
        return (format!("{activity}… {}", holdup.unwrap_or_default()), palette.text);
    }
    if let Some(holdup) = holdup {
        return (holdup, palette.accent);
    }
    if table.briefing {
        return (String::new(), palette.text);
    } else if table.looking {
        return ("Looking around: the move keys pan the view. Press w to go back.".into(), palette.text);
    } else if table.open_guard().is_some() {
        offer(
            ui,
            Command::Guard,
            Button::new(icon::SHIELD).text("Build the eater", 134.0).emphasis(Emphasis::Primary),
        );
        return (
            "A gun fires at your home along the red lane. An eater on the marks stops its gliders for good."
                .into(),
            palette.text,
        );
    } else if let Some(generations) = table
        .until_impact()
        .filter(|_| table.leap_to_impact && game.seats_in().all(|seat| table.status.local.contains(&seat)))
    {
        offer(
            ui,
            Command::Leap,
            Button::new(icon::FAST_FORWARD).text("Leap to the impact", 156.0).emphasis(Emphasis::Primary),
        );
        return (
            format!(
                "Your shot is on its way. One leap of {} lands on the impact.",
                count(generations, "generation")
            ),
            palette.text,
        );
    } else if let Some(hint) = &table.hint {
        return (hint.text.clone(), palette.text);
    }
    if table.status.local.len() > 1 {
        (
            format!("{} to act.", table.looks.name(game.setup(), seat)),
            table.looks.color(ui.ctx(), seat.color()),
        )
    } else if table.status.network.as_ref().is_some_and(|network| network.keeps_others_waiting) {
        (
            "The others are waiting for you. Make a move, or press g to let the turns pass.".into(),
            palette.accent,
        )
    } else if table.arrived.is_some_and(|flight| flight.is_stream) {
        offer(
            ui,
            Command::Leap,
            Button::new(icon::FAST_FORWARD).text("Leap on", 100.0).emphasis(Emphasis::Primary),
        );
        ("Your stream has arrived. Leap on while it drills towards the heart, or press g to watch turn by turn.".into(), palette.text)
    } else if wording::is_siege(game) {
        offer(ui, Command::Blueprints, Button::new(icon::BLUEPRINT).text("Blueprints", 110.0));
        (
            match table.arrived {
                Some(_) => {
                    "The garden stopped that shot. Each one wears it down: fire another, or build a gun."
                }
                None => "Choose a glider or a gun, and it is aimed at the heart for you.",
            }
            .into(),
            palette.text_muted,
        )
    } else {
        ("Click to travel, right-click to plant, Space to hatch, p for a blueprint, ? for the rules and keys.".into(), palette.text_muted)
    }
}

/// Whether something has gone on for long enough to be worth showing.
fn lasts(context: &Context, going_on: bool) -> bool {
    context.animate_bool_with_time(Id::new("long leap"), going_on, if going_on { 0.2 } else { 0.0 }) >= 1.0
}

pub(super) fn toast(table: &mut Table, context: &Context, board: Rect) {
    table.toast.take_if(|(_, said)| said.elapsed() > TOAST);
    let Some((text, said)) = &table.toast else { return };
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
pub(super) fn card(table: &Table, offers_rematch: bool, context: &Context, commands: &mut Commands) -> bool {
    let outcome = match table.game.phase() {
        Phase::BetweenLevels(outcome) | Phase::Over(outcome) => Some(outcome),
        _ if table.briefing || table.ended.is_some() => None,
        _ => return false,
    };
    let palette = theme::palette(context);
    let frame = Frame::new().fill(palette.panel).inner_margin(Margin::symmetric(28, 18));
    TopBottomPanel::bottom("card").exact_height(148.0).frame(frame).show(context, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.allocate_ui_with_layout(vec2(170.0, 72.0), Layout::top_down(Align::Max), |ui| {
                if let Some((command, text)) = main_button(table, offers_rematch) {
                    let button = Button::new(icon::ARROW_RIGHT).text(text, 170.0).emphasis(Emphasis::Primary);
                    commands.button(ui, command, button).on_hover_text("Enter");
                }
                commands.button(
                    ui,
                    Command::Menu,
                    Button::new("").text("Menu", 170.0).emphasis(Emphasis::Quiet),
                );
            });
            ui.add_space(20.0);
            let (title, ink, body, facts) = match (outcome, &table.ended) {
                (Some(outcome), _) => result(table, outcome, context),
                (None, Some(why)) => {
                    ("The game has stopped".into(), palette.error, why.clone(), String::new())
                }
                (None, None) => {
                    let given =
                        table.challenge.map_or(&*table.game.level().briefing, |challenge| challenge.goal);
                    let body = if given.is_empty() { rules::objective(&table.game) } else { given };
                    (wording::title(&table.game), palette.text, body.into(), rules::stakes(&table.game))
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
pub(super) fn main_button(table: &Table, offers_rematch: bool) -> Option<(Command, &'static str)> {
    match table.game.phase() {
        Phase::Over(_) if next_challenge(table).is_some() => Some((Command::Rematch, "Next challenge")),
        Phase::Over(_) => offers_rematch.then_some((Command::Rematch, "Play again")),
        _ if table.status.network.as_ref().is_some_and(|network| network.onward.is_some()) => {
            Some((Command::HostOnward, "Host it onward"))
        }
        _ if table.ended.is_some() || table.seat().is_none() => None,
        Phase::BetweenLevels(outcome) if outcome.winner == Some(Seat::FIRST.color()) => {
            Some((Command::Confirm, "Next level"))
        }
        Phase::BetweenLevels(_) => Some((Command::Confirm, "Try again")),
        _ => table.briefing.then_some((Command::Confirm, "Begin")),
    }
}

/// The title and its colour, the reason, and the figures.
fn result(table: &Table, outcome: Outcome, context: &Context) -> (String, Color32, String, String) {
    let (game, looks, palette) = (&table.game, &table.looks, theme::palette(context));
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
pub(super) fn ask_to_surrender(table: &Table, context: &Context) -> Option<bool> {
    let mut answer = None;
    let open = widgets::modal(context, "Surrender?", |ui| {
        ui.set_width(320.0);
        ui.label(if table.game.setup().mode.is_solo() {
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
