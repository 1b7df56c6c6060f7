//! A screen, and the ways from one screen to another. No screen names another: it returns a [`Route`].

use std::path::PathBuf;

use super::game::Page;
use super::opening::Opening;
use super::window_requests;
use session::remote::LobbyRequest;
use session::{Rematch, Session};

/// Something that fills the window, such as the explorer.
pub(super) trait Screen {
    /// Handles one frame's input and draws. Returns where to go, if the screen is to be left.
    ///
    /// With no input the window sleeps, so a screen that waits for anything else must keep asking
    /// for a repaint, and from this thread: a request from another does not wake the window.
    fn show(&mut self, context: &egui::Context) -> Option<Route>;

    /// What the window's title bar says before the program's name.
    fn title(&self) -> Option<&str> {
        None
    }

    /// A sentence on what the screen shows, which a page gives to screen readers.
    fn summary(&self) -> Option<String> {
        None
    }

    /// The user asked to close the window. A screen with something to lose asks first.
    fn close(&mut self, context: &egui::Context) {
        window_requests::quit(context);
    }
}

/// A screen to go to. A string is why the last screen had to be left.
pub(super) enum Route {
    Start(Option<String>),
    /// A file of any kind.
    File(PathBuf),
    /// A link, or the text of a pattern. Without one, it is what the clipboard holds.
    Text(Option<String>),
    Explorer(Box<Opening>),
    /// A pattern with only the controls to watch it, for a frame in another page.
    Embedded(Box<Opening>, String),
    /// The game's menu. Without a page, it shows the one that it last showed.
    Menu(Option<Page>, Option<String>),
    Play(Box<dyn Session>),
    /// A recording, from a turn.
    Viewer(PathBuf, u64),
    Lobby(LobbyRequest),
    Rematch(Box<Rematch>),
}
