//! A second connection to the X server, for what macroquad cannot do there: change the window's title, follow a
//! drag outside the window, and draw a frame at a set time or after a request to close.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use macroquad::miniquad::MouseButton;
use platform::task::{Receiver, RecvTimeoutError, Sender, unbounded};
use x11rb::connection::Connection;
use x11rb::protocol::record::{ConnectionExt as _, Range, Range8};
use x11rb::protocol::xproto::{
    self, AtomEnum, ConnectionExt, EnterNotifyEvent, EventMask, KeyButMask, PropMode, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

/// How far below the root a window manager may put the window.
const DEPTH: u32 = 4;

/// miniquad can wait for one event more than it needs, so the waking event is repeated until a frame is drawn.
const REPEAT: Duration = Duration::from_millis(10);

/// How often an idle window is woken if the server cannot report its events.
const BLIND_INTERVAL: Duration = Duration::from_millis(500);

/// miniquad does not tell which window is its own, so this title marks it until it is found.
pub(super) fn first_title() -> String {
    format!("Hashland {}", std::process::id())
}

/// What the thread that wakes the window is told.
enum Alarm {
    /// A frame has begun, so no wake-up is due.
    Clear,
    /// A frame is wanted after at most this long.
    Within(Duration),
}

pub(super) struct Desktop {
    server: Arc<RustConnection>,
    window: Window,
    alarm: Sender<Alarm>,
    longest_sleep: Duration,
}

impl Desktop {
    pub(super) fn connect() -> Option<Self> {
        super::xlib_errors::ignore_closed_windows();
        let (server, screen) = RustConnection::connect(None).ok()?;
        let root = server.setup().roots.get(screen)?.root;
        // A search can miss the window while the window manager is moving it into a frame.
        let window = (0..10).find_map(|attempt| {
            thread::sleep(Duration::from_millis(10) * attempt);
            find(&server, root, first_title().as_bytes(), DEPTH)
        })?;
        let server = Arc::new(server);
        let (alarm, alarms) = unbounded();
        let waking_server = Arc::clone(&server);
        thread::spawn(move || wake_when_due(&waking_server, window, &alarms));
        let is_watched = watch_events(window, alarm.clone()).is_some();
        let longest_sleep = if is_watched { Duration::MAX } else { BLIND_INTERVAL };
        Some(Self { server, window, alarm, longest_sleep })
    }

    pub(super) fn begin_frame(&self) {
        let _ = self.alarm.send(Alarm::Clear);
    }

    /// Has a frame drawn after this long, or after the next event.
    pub(super) fn wake_after(&self, delay: Duration) {
        let _ = self.alarm.send(Alarm::Within(delay.min(self.longest_sleep)));
    }

    /// Where the pointer is, in pixels from the window's corner, and the buttons that are held.
    pub(super) fn pointer(&self) -> Option<([f32; 2], Vec<MouseButton>)> {
        let pointer = self.server.query_pointer(self.window).ok()?.reply().ok()?;
        let buttons = [
            (KeyButMask::BUTTON1, MouseButton::Left),
            (KeyButMask::BUTTON2, MouseButton::Middle),
            (KeyButMask::BUTTON3, MouseButton::Right),
        ];
        let held = buttons.into_iter().filter(|&(mask, _)| pointer.mask.contains(mask));
        Some(([pointer.win_x, pointer.win_y].map(f32::from), held.map(|(_, button)| button).collect()))
    }

    pub(super) fn set_title(&self, title: &str) {
        let atom =
            |name: &str| Some(self.server.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom);
        let Some(utf8) = atom("UTF8_STRING") else { return };
        for property in ["WM_NAME", "_NET_WM_NAME", "_NET_WM_ICON_NAME"].into_iter().filter_map(atom) {
            let title = title.as_bytes();
            if let Ok(request) =
                self.server.change_property8(PropMode::REPLACE, self.window, property, utf8, title)
            {
                request.ignore_error();
            }
        }
        let _ = self.server.flush();
    }
}

fn wake_when_due(server: &RustConnection, window: Window, alarms: &Receiver<Alarm>) {
    // macroquad draws a frame when the pointer enters. This place is no real one, so the event is then dropped.
    let entry = EnterNotifyEvent {
        response_type: xproto::ENTER_NOTIFY_EVENT,
        event: window,
        event_x: i16::MIN,
        ..Default::default()
    };
    let mut delay = Duration::MAX;
    loop {
        delay = match platform::task::receive(alarms, delay) {
            Ok(Alarm::Clear) => Duration::MAX,
            Ok(Alarm::Within(limit)) => delay.min(limit),
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                if let Ok(request) = server.send_event(false, window, EventMask::NO_EVENT, entry) {
                    request.ignore_error();
                }
                let _ = server.flush();
                REPEAT
            }
        };
    }
}

/// Asks for a frame whenever the server sends this window an event. macroquad draws none for a request to close,
/// a dropped file or a released key. The RECORD extension reports the events of this one window's connection.
fn watch_events(window: Window, alarm: Sender<Alarm>) -> Option<()> {
    let (server, _) = RustConnection::connect(None).ok()?;
    let context = server.generate_id().ok()?;
    let events = [
        (xproto::KEY_PRESS_EVENT, xproto::EXPOSE_EVENT),
        (xproto::CONFIGURE_NOTIFY_EVENT, xproto::CONFIGURE_NOTIFY_EVENT),
        (xproto::SELECTION_NOTIFY_EVENT, xproto::CLIENT_MESSAGE_EVENT),
    ];
    let ranges =
        events.map(|(first, last)| Range { delivered_events: Range8 { first, last }, ..Default::default() });
    server.record_create_context(context, 0, &[window], &ranges).ok()?.check().ok()?;
    thread::spawn(move || {
        // An event has 32 bytes. The top bit of the first says that a program sent it.
        let is_waking = |event: &[u8]| event[0] == xproto::ENTER_NOTIFY_EVENT | 0x80;
        for reply in server.record_enable_context(context).into_iter().flatten().map_while(Result::ok) {
            if !reply.data.chunks(32).all(is_waking) {
                // Most events bring a frame by themselves, which then clears the alarm.
                let _ = alarm.send(Alarm::Within(REPEAT));
            }
        }
    });
    Some(())
}

fn find(server: &RustConnection, window: Window, title: &[u8], depth: u32) -> Option<Window> {
    let children = server.query_tree(window).ok()?.reply().ok()?.children;
    children.into_iter().rev().find_map(|child| {
        let name =
            server.get_property(false, child, AtomEnum::WM_NAME, AtomEnum::ANY, 0, 16).ok()?.reply().ok()?;
        if name.value == title { Some(child) } else { find(server, child, title, depth.checked_sub(1)?) }
    })
}
