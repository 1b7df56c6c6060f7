//! What the viewer can do, and its keys.

use egui::{Key, Ui};

use crate::ui::bindings::Chord::{Char, Command, Held, Once, Shift};
use crate::ui::bindings::{Group, Keymap, bind};
use crate::ui::widgets::{self, Button};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ViewerAction {
    Play,
    /// By so many turns.
    Step(i64),
    /// By one generation, within a leap.
    StepInLeap(i64),
    /// To the next or the previous turn in which something was decided.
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
    CopyLink,
    Open,
    Theme,
    Help,
    Back,
    Quit,
}

pub(super) const KEYMAP: Keymap<ViewerAction> = Keymap(&[
    Group {
        title: "Playing",
        bindings: &[
            bind(ViewerAction::Play, "Play or pause", &[Once(Key::Space)]),
            bind(ViewerAction::Step(1), "A turn on", &[Held(Key::ArrowRight), Char('.')]),
            bind(ViewerAction::Step(-1), "A turn back", &[Held(Key::ArrowLeft), Char(',')]),
            bind(ViewerAction::Step(50), "50 turns on", &[Shift(Key::ArrowRight)]),
            bind(ViewerAction::Step(-50), "50 turns back", &[Shift(Key::ArrowLeft)]),
            bind(ViewerAction::StepInLeap(1), "On within a leap", &[Command(Key::ArrowRight)]),
            bind(ViewerAction::StepInLeap(-1), "Back within a leap", &[Command(Key::ArrowLeft)]),
            bind(ViewerAction::Milestone { later: true }, "The next win or loss", &[Char('n')]),
            bind(ViewerAction::Milestone { later: false }, "The one before", &[Char('p')]),
            bind(ViewerAction::First, "To the start", &[Once(Key::Home)]),
            bind(ViewerAction::Last, "To the end", &[Once(Key::End)]),
            bind(ViewerAction::Faster, "Faster", &[Char('+'), Char('='), Held(Key::ArrowUp)]),
            bind(ViewerAction::Slower, "Slower", &[Char('-'), Held(Key::ArrowDown)]),
        ],
        gestures: &[("Go to any turn", "Drag the bar"), ("Go to a message", "Click it")],
    },
    Group {
        title: "View",
        bindings: &[
            bind(ViewerAction::Fit, "Show the whole level", &[Char('f')]),
            bind(ViewerAction::Follow, "Follow a generator", &[Char('g')]),
            bind(ViewerAction::Zoom { closer: true }, "Zoom in", &[Char(']')]),
            bind(ViewerAction::Zoom { closer: false }, "Zoom out", &[Char('[')]),
            bind(ViewerAction::Theme, "Light or dark", &[Char('t')]),
        ],
        gestures: &[("Pan", "Drag"), ("Zoom", "Wheel")],
    },
    Group {
        title: "The recording",
        bindings: &[
            bind(ViewerAction::TakeOver, "Play on from this turn", &[Once(Key::Enter)]),
            bind(ViewerAction::Export, "Export a GIF", &[Command(Key::E)]),
            bind(ViewerAction::CopyLink, "Copy a link, or save the file", &[Command(Key::L)]),
            bind(ViewerAction::Open, "Open another", &[Command(Key::O)]),
            bind(ViewerAction::Help, "List the keys", &[Char('?')]),
            bind(ViewerAction::Back, "Back to the menu", &[Once(Key::Escape), Char('x')]),
            bind(ViewerAction::Quit, "Quit", &[Command(Key::Q)]),
        ],
        gestures: &[],
    },
]);

/// Shows a button for an action, with its tooltip from [`KEYMAP`].
pub(super) fn button(ui: &mut Ui, actions: &mut Vec<ViewerAction>, action: ViewerAction, button: Button<'_>) {
    let response = ui.add(button);
    actions.extend(response.clicked().then_some(action));
    if let Some(binding) = KEYMAP.binding(action) {
        widgets::explained(response, binding);
    }
}
