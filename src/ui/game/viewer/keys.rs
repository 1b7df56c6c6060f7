//! What the viewer can do, and its keys.

use egui::Key;

use crate::ui::bindings::Chord::{Char, Command, Held, Once, Shift};
use crate::ui::bindings::{Group, Keymap, bind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Play,
    /// By so many turns.
    Step(i64),
    /// By one generation, within a leap.
    Creep(i64),
    /// To the next or the last turn in which something was decided.
    Milestone {
        later: bool,
    },
    First,
    Last,
    Faster,
    Slower,
    Fit,
    Follow,
    Zoom {
        closer: bool,
    },
    TakeOver,
    Export,
    Open,
    Theme,
    Help,
    Back,
    Quit,
}

pub(super) const KEYMAP: Keymap<Action> = Keymap(&[
    Group {
        title: "Playing",
        bindings: &[
            bind(Action::Play, "Play or pause", &[Once(Key::Space)]),
            bind(Action::Step(1), "A turn on", &[Held(Key::ArrowRight), Char('.')]),
            bind(Action::Step(-1), "A turn back", &[Held(Key::ArrowLeft), Char(',')]),
            bind(Action::Step(50), "50 turns on", &[Shift(Key::ArrowRight)]),
            bind(Action::Step(-50), "50 turns back", &[Shift(Key::ArrowLeft)]),
            bind(Action::Creep(1), "On within a leap", &[Command(Key::ArrowRight)]),
            bind(Action::Creep(-1), "Back within a leap", &[Command(Key::ArrowLeft)]),
            bind(Action::Milestone { later: true }, "The next win or loss", &[Char('n')]),
            bind(Action::Milestone { later: false }, "The one before", &[Char('p')]),
            bind(Action::First, "To the start", &[Once(Key::Home)]),
            bind(Action::Last, "To the end", &[Once(Key::End)]),
            bind(Action::Faster, "Faster", &[Char('+'), Char('='), Held(Key::ArrowUp)]),
            bind(Action::Slower, "Slower", &[Char('-'), Held(Key::ArrowDown)]),
        ],
        gestures: &[("Go to any turn", "Drag the bar"), ("Go to a message", "Click it")],
    },
    Group {
        title: "View",
        bindings: &[
            bind(Action::Fit, "Show the whole level", &[Char('f')]),
            bind(Action::Follow, "Follow a generator", &[Char('g')]),
            bind(Action::Zoom { closer: true }, "Zoom in", &[Char(']')]),
            bind(Action::Zoom { closer: false }, "Zoom out", &[Char('[')]),
            bind(Action::Theme, "Light or dark", &[Char('t')]),
        ],
        gestures: &[("Pan", "Drag"), ("Zoom", "Wheel")],
    },
    Group {
        title: "The recording",
        bindings: &[
            bind(Action::TakeOver, "Play on from this turn", &[Once(Key::Enter)]),
            bind(Action::Export, "Export a GIF", &[Command(Key::E)]),
            bind(Action::Open, "Open another", &[Command(Key::O)]),
            bind(Action::Help, "List the keys", &[Char('?')]),
            bind(Action::Back, "Back to the menu", &[Once(Key::Escape), Char('x')]),
            bind(Action::Quit, "Quit", &[Command(Key::Q)]),
        ],
        gestures: &[],
    },
]);

/// Shows a button for an action, with its tooltip from the table.
pub(super) fn button(
    ui: &mut egui::Ui,
    actions: &mut Vec<Action>,
    action: Action,
    button: crate::ui::widgets::Button<'_>,
) {
    let response = ui.add(button);
    actions.extend(response.clicked().then_some(action));
    KEYMAP.binding(action).map(|binding| crate::ui::widgets::explained(response, binding));
}
