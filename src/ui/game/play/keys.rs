//! What can be done on the play screen, and by which keys.

use egui::{Key, Response, Ui};

use crate::ui::bindings::Chord::{self, Command, Exact, Held, Once, Shift};
use crate::ui::bindings::{Binding, Group, Keymap, bind};
use crate::ui::widgets::{self, Button};
use game::siege::Piece;
use game::{Action, Direction};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PlayCommand {
    /// One of the game's own actions.
    Act(Action),
    Run,
    Leap,
    LeapFarther,
    LeapNearer,
    Walking,
    Planting,
    Blueprints,
    Rotate,
    Mirror,
    Aim,
    Guard,
    Undo,
    Hint,
    Siege(SiegeCommand),
    Look,
    Center,
    Overview,
    ZoomIn,
    ZoomOut,
    /// Places the blueprint, presses a card's main button, or else opens the chat.
    Confirm,
    Cancel,
    Surrender,
    SaveBitmap,
    SaveChallenge,
    LogToFile,
    Help,
    Rematch,
    NextChallenge,
    /// Opens the recording at the start of this try.
    Review,
    ExportGif,
    CopySolution,
    CopyLink,
    /// In a narrow window, shows or hides the players and the messages.
    Players,
    HostOnward,
    Menu,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SiegeCommand {
    TakeUp(Piece),
    /// Moves the piece in hand by so many lanes.
    Aside(i64),
    Ready,
    LookAtEnemy,
}

const fn piece(piece: Piece, label: &'static str, chords: &'static [Chord]) -> Binding<PlayCommand> {
    bind(PlayCommand::Siege(SiegeCommand::TakeUp(piece)), label, chords)
}

const UNDO: &[Chord] = &[Command(Key::Z), Held(Key::Backspace)];

const fn go(direction: Direction, label: &'static str, chords: &'static [Chord]) -> Binding<PlayCommand> {
    bind(PlayCommand::Act(Action::Move(direction)), label, chords)
}

const fn plant(direction: Direction, label: &'static str, chords: &'static [Chord]) -> Binding<PlayCommand> {
    bind(PlayCommand::Act(Action::Plant(direction)), label, chords)
}

pub(super) const KEYMAP: Keymap<PlayCommand> = Keymap(&[
    Group {
        title: "Move",
        bindings: &[
            go(Direction::West, "Left", &[Exact('h'), Held(Key::Num4), Held(Key::ArrowLeft)]),
            go(Direction::South, "Down", &[Exact('j'), Held(Key::Num2), Held(Key::ArrowDown)]),
            go(Direction::North, "Up", &[Exact('k'), Held(Key::Num8), Held(Key::ArrowUp)]),
            go(Direction::East, "Right", &[Exact('l'), Held(Key::Num6), Held(Key::ArrowRight)]),
            go(Direction::NorthWest, "Up and left", &[Exact('y'), Held(Key::Num7)]),
            go(Direction::NorthEast, "Up and right", &[Exact('u'), Held(Key::Num9)]),
            go(Direction::SouthWest, "Down and left", &[Exact('b'), Held(Key::Num1)]),
            go(Direction::SouthEast, "Down and right", &[Exact('n'), Held(Key::Num3)]),
            go(Direction::Here, "Wait a turn", &[Exact('.'), Held(Key::Num5)]),
        ],
        gestures: &[("Travel", "Click")],
    },
    Group {
        title: "Plant",
        bindings: &[
            plant(Direction::West, "Left", &[Exact('H'), Shift(Key::Num4), Shift(Key::ArrowLeft)]),
            plant(Direction::South, "Down", &[Exact('J'), Shift(Key::Num2), Shift(Key::ArrowDown)]),
            plant(Direction::North, "Up", &[Exact('K'), Shift(Key::Num8), Shift(Key::ArrowUp)]),
            plant(Direction::East, "Right", &[Exact('L'), Shift(Key::Num6), Shift(Key::ArrowRight)]),
            plant(Direction::NorthWest, "Up and left", &[Exact('Y'), Shift(Key::Num7)]),
            plant(Direction::NorthEast, "Up and right", &[Exact('U'), Shift(Key::Num9)]),
            plant(Direction::SouthWest, "Down and left", &[Exact('B'), Shift(Key::Num1)]),
            plant(Direction::SouthEast, "Down and right", &[Exact('N'), Shift(Key::Num3)]),
            plant(Direction::Here, "Underfoot", &[Exact('>'), Shift(Key::Num5)]),
            bind(PlayCommand::Walking, "A click travels", &[]),
            bind(PlayCommand::Planting, "A click plants", &[Exact('d')]),
        ],
        gestures: &[("Walk there and plant", "Right-click")],
    },
    Group {
        title: "Act",
        bindings: &[
            bind(PlayCommand::Act(Action::Hatch), "Hatch your seeds", &[Exact(' '), Held(Key::Num0)]),
            bind(PlayCommand::Act(Action::Harvest), "Harvest underfoot", &[Exact(',')]),
            bind(PlayCommand::Run, "Keep waiting, or stop", &[Exact('g')]),
            bind(PlayCommand::Leap, "Leap", &[Exact('z')]),
            bind(PlayCommand::LeapFarther, "A longer leap", &[Exact('+'), Exact('=')]),
            bind(PlayCommand::LeapNearer, "A shorter leap", &[Exact('-')]),
            bind(PlayCommand::Act(Action::Stasis), "Stasis, in a sandbox", &[Exact('e')]),
            bind(PlayCommand::Undo, "Undo", UNDO),
            bind(PlayCommand::Hint, "A hint, in a challenge", &[Exact('i')]),
            bind(PlayCommand::Surrender, "Surrender", &[Exact('Q')]),
            bind(PlayCommand::Cancel, "Stop the queue or the leap", &[Once(Key::Escape)]),
        ],
        gestures: &[],
    },
    Group {
        title: "Blueprints",
        bindings: &[
            bind(PlayCommand::Blueprints, "Choose a blueprint", &[Exact('p')]),
            bind(PlayCommand::Rotate, "Turn it", &[Exact('r')]),
            bind(PlayCommand::Mirror, "Mirror it", &[Exact('m')]),
            bind(PlayCommand::Aim, "Aim it at the stronghold", &[Exact('t')]),
            bind(PlayCommand::Guard, "Build the marked eater", &[Exact('G')]),
        ],
        gestures: &[("Build it", "Click or Enter")],
    },
    Group {
        title: "View",
        bindings: &[
            bind(PlayCommand::Look, "Look around", &[Exact('w')]),
            bind(PlayCommand::Center, "Back to your generator", &[Exact('c')]),
            bind(PlayCommand::Overview, "The whole level", &[Exact('f')]),
            bind(PlayCommand::ZoomIn, "Zoom in", &[Exact(']')]),
            bind(PlayCommand::ZoomOut, "Zoom out", &[Exact('[')]),
        ],
        gestures: &[("Pan and zoom", "Drag, wheel")],
    },
    GAME,
]);

const GAME: Group<PlayCommand> = Group {
    title: "Game",
    bindings: &[
        bind(PlayCommand::Confirm, "Chat with the other players", &[Once(Key::Enter)]),
        bind(PlayCommand::SaveBitmap, "Save a bitmap", &[Exact('s')]),
        bind(PlayCommand::SaveChallenge, "Save a challenge bitmap", &[Exact('S')]),
        bind(PlayCommand::CopyLink, "Copy a link to the challenge or the game", &[Command(Key::L)]),
        bind(PlayCommand::LogToFile, "Log messages to a file", &[Exact('a')]),
        bind(PlayCommand::Help, "Rules and keys", &[Exact('?'), Once(Key::F1)]),
        bind(PlayCommand::Menu, "Back to the menu", &[Exact('X')]),
    ],
    gestures: &[],
};

pub(super) const SIEGE_KEYMAP: Keymap<PlayCommand> = Keymap(&[
    Group {
        title: "Pieces",
        bindings: &[
            piece(Piece::Glider, "Glider", &[Once(Key::Num1)]),
            piece(Piece::Gun, "Gun", &[Once(Key::Num2)]),
            piece(Piece::Eater, "Eater", &[Once(Key::Num3)]),
            piece(Piece::Wall, "Wall", &[Once(Key::Num4)]),
            piece(Piece::Reflector, "Reflector", &[Once(Key::Num5)]),
            piece(Piece::Farm, "Farm", &[Once(Key::Num6)]),
        ],
        gestures: &[("Order it", "Click")],
    },
    Group {
        title: "The round",
        bindings: &[
            bind(
                PlayCommand::Siege(SiegeCommand::Aside(-1)),
                "One lane to the left",
                &[Held(Key::ArrowLeft)],
            ),
            bind(
                PlayCommand::Siege(SiegeCommand::Aside(1)),
                "One lane to the right",
                &[Held(Key::ArrowRight)],
            ),
            bind(PlayCommand::Rotate, "Turn it, off the lanes", &[Exact('r')]),
            bind(PlayCommand::Mirror, "Mirror it", &[Exact('m')]),
            bind(PlayCommand::Cancel, "Choose no piece", &[Once(Key::Escape)]),
            bind(PlayCommand::Undo, "Undo", UNDO),
            bind(PlayCommand::Siege(SiegeCommand::Ready), "End the round", &[Once(Key::Space)]),
            bind(PlayCommand::Surrender, "Surrender", &[Exact('Q')]),
        ],
        gestures: &[],
    },
    Group {
        title: "View",
        bindings: &[
            bind(PlayCommand::Center, "Your territory", &[Exact('c')]),
            bind(PlayCommand::Siege(SiegeCommand::LookAtEnemy), "The next side's territory", &[Exact('v')]),
            bind(PlayCommand::Overview, "All sides", &[Exact('f')]),
            bind(PlayCommand::ZoomIn, "Zoom in", &[Exact(']')]),
            bind(PlayCommand::ZoomOut, "Zoom out", &[Exact('[')]),
        ],
        gestures: &[("Pan and zoom", "Drag, wheel")],
    },
    GAME,
]);

/// What the buttons asked for in this frame.
pub(super) struct Commands {
    pub(super) asked: Vec<PlayCommand>,
    pub(super) keymap: &'static Keymap<PlayCommand>,
}

impl Commands {
    /// A button whose tooltip names its keys.
    pub(super) fn button(&mut self, ui: &mut Ui, command: PlayCommand, button: Button<'_>) -> Response {
        let response = ui.add(button);
        self.asked.extend(response.clicked().then_some(command));
        match self.keymap.binding(command) {
            Some(binding) if command != PlayCommand::Confirm => widgets::explained(response, binding),
            _ => response,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_has_the_keys_of_scripts_and_no_key_twice() {
        let bound = |chord| KEYMAP.bindings().filter(move |binding| binding.chords.contains(&chord));
        for key in "yku h.l bjn YKU H>L BJN ,e".chars() {
            let commands: Vec<_> = bound(Exact(key)).map(|binding| binding.action).collect();
            assert_eq!(commands, [PlayCommand::Act(Action::from_key(key).unwrap())], "{key}");
        }
        assert!(KEYMAP.bindings().flat_map(|binding| binding.chords).all(|&chord| bound(chord).count() == 1));
    }
}
