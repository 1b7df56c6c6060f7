//! Spaces out the frames that no input asked for.
//!
//! macroquad either sleeps until the next event or draws at once, and has no timer. On X11 we set an alarm.
//! Elsewhere, a repaint that is wanted later takes a series of frames with short sleeps between them.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use platform::time::Instant;

/// The least time between frames. Just under 60 Hz, so as not to fight a display that paces us.
const SHORTEST: Duration = Duration::from_millis(15);

/// The longest sleep, and so the longest that the first event after a lull waits.
const LONGEST: Duration = Duration::from_millis(40);

/// For this long after an event more are likely, and sleeps stay short.
const ATTENTION: Duration = Duration::from_millis(300);

/// For this long after an event, frames go on where nothing else would report a click on the close button.
const CLOSE_WATCH: Duration = Duration::from_secs(3);

pub(super) struct Pacer {
    /// The shortest delay that the last frame asked for.
    delay: Arc<Mutex<Duration>>,
    last_frame: Instant,
    last_input: Instant,
}

impl Pacer {
    pub(super) fn new(context: &egui::Context) -> Self {
        let delay = Arc::new(Mutex::new(Duration::ZERO));
        let shortest = Arc::clone(&delay);
        context.set_request_repaint_callback(move |request| {
            let mut shortest = shortest.lock();
            *shortest = request.delay.min(*shortest);
        });
        Self { delay, last_frame: Instant::now(), last_input: Instant::now() }
    }

    /// How soon this frame asked for the next.
    pub(super) fn wanted(&self) -> Duration {
        *self.delay.lock()
    }

    /// Whether the user may be about to close the window.
    pub(super) fn may_be_closed(&self) -> bool {
        cfg!(target_os = "macos") && self.last_input.elapsed() < CLOSE_WATCH
    }

    /// Sleeps until the frame is due. A frame with input is due at once.
    pub(super) fn begin_frame(&mut self, has_input: bool) {
        let wanted = std::mem::replace(&mut *self.delay.lock(), Duration::MAX).min(LONGEST);
        if has_input {
            self.last_input = Instant::now();
        } else if !platform::page::IS_PAGE {
            // A browser paces frames itself.
            let period = if self.last_input.elapsed() < ATTENTION { SHORTEST } else { wanted.max(SHORTEST) };
            std::thread::sleep(period.saturating_sub(self.last_frame.elapsed()));
        }
        self.last_frame = Instant::now();
    }
}
