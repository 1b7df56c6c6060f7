//! A second connection to the X server, for what miniquad cannot do there: retitle the window, and
//! wake it from its wait for events.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, FOCUS_IN_EVENT, FocusInEvent, PropMode, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

/// How far below the root a window manager may put the window.
const DEPTH: u32 = 4;

/// miniquad does not tell which window is its own, so this title marks it until it is found.
pub(super) fn first_title() -> String {
    format!("Hashland {}", std::process::id())
}

pub(super) struct Remote {
    server: Arc<RustConnection>,
    window: Window,
    alarm: Sender<Duration>,
}

impl Remote {
    pub(super) fn connect() -> Option<Self> {
        let (server, screen) = RustConnection::connect(None).ok()?;
        let root = server.setup().roots.get(screen)?.root;
        // A search can miss the window while the window manager is moving it into a frame.
        let window = (0..10).find_map(|attempt| {
            thread::sleep(Duration::from_millis(10) * attempt);
            find(&server, root, first_title().as_bytes(), DEPTH)
        })?;
        let (server, (alarm, delays)) = (Arc::new(server), mpsc::channel());
        let ringer = Arc::clone(&server);
        thread::spawn(move || {
            let mut delay = Duration::MAX;
            loop {
                delay = match delays.recv_timeout(delay) {
                    Ok(delay) => delay,
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) => {
                        // Of the events that miniquad passes on, this one means the least.
                        let focus = FocusInEvent {
                            response_type: FOCUS_IN_EVENT,
                            event: window,
                            ..Default::default()
                        };
                        send(&ringer, window, focus);
                        Duration::MAX
                    }
                };
            }
        });
        Some(Self { server, window, alarm })
    }

    /// Has a frame drawn after this long, in place of any asked for before.
    pub(super) fn wake_after(&self, delay: Duration) {
        let _ = self.alarm.send(delay);
    }

    /// Sends an event that means nothing. When miniquad goes to sleep with events already queued, it
    /// waits for one more before it draws, and this is that one.
    pub(super) fn nudge(&self) {
        send(
            &self.server,
            self.window,
            ClientMessageEvent::new(32, self.window, AtomEnum::NOTICE, [0u32; 5]),
        );
    }

    pub(super) fn set_title(&self, title: &str) {
        let atom =
            |name: &str| Some(self.server.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom);
        let Some(utf8) = atom("UTF8_STRING") else { return };
        for property in ["WM_NAME", "_NET_WM_NAME", "_NET_WM_ICON_NAME"].into_iter().filter_map(atom) {
            let request = self.server.change_property8(
                PropMode::REPLACE,
                self.window,
                property,
                utf8,
                title.as_bytes(),
            );
            request.into_iter().for_each(|cookie| cookie.ignore_error());
        }
        let _ = self.server.flush();
    }
}

fn send(server: &RustConnection, window: Window, event: impl Into<[u8; 32]>) {
    let request = server.send_event(false, window, EventMask::NO_EVENT, event);
    request.into_iter().for_each(|cookie| cookie.ignore_error());
    let _ = server.flush();
}

fn find(server: &RustConnection, window: Window, title: &[u8], depth: u32) -> Option<Window> {
    let children = server.query_tree(window).ok()?.reply().ok()?.children;
    children.into_iter().rev().find_map(|child| {
        let name =
            server.get_property(false, child, AtomEnum::WM_NAME, AtomEnum::ANY, 0, 16).ok()?.reply().ok()?;
        if name.value == title { Some(child) } else { find(server, child, title, depth.checked_sub(1)?) }
    })
}
