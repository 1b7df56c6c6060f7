//! Ctrl+C, SIGTERM and SIGHUP.
//!
//! A command that has work to keep asks for [`interruptible`]. The first signal then only cancels its control,
//! so that it can save and report. Otherwise a signal ends the process, and leaves no temporary file behind.

use std::io::{self, Read};
use std::process::ExitCode;
use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use engine::Control;
use platform::files::atomic;

/// The number of the signal that Ctrl+C sends.
const INTERRUPT: i32 = 2;
/// Ctrl+C ends the process if it comes this long after the first signal. Programs such as `timeout` send two
/// signals at once, and mean only one.
const FORCE_QUIT_AFTER: Duration = Duration::from_secs(1);

static CONTROL: OnceLock<Control> = OnceLock::new();
/// The first signal, and when it came.
static FIRST: OnceLock<(i32, Instant)> = OnceLock::new();

/// The control that a signal cancels from now on.
pub(super) fn interruptible() -> Control {
    CONTROL.get_or_init(Control::default).clone()
}

/// The exit status by which shells know which signal stopped a command: 130 for Ctrl+C.
pub(super) fn exit_status() -> ExitCode {
    let signal = FIRST.get().map_or(INTERRUPT, |&(signal, _)| signal);
    ExitCode::from(128 + signal as u8)
}

/// Whether the first signal was the one that Ctrl+C sends.
pub(super) fn was_ctrl_c() -> bool {
    FIRST.get().is_some_and(|&(signal, _)| signal == INTERRUPT)
}

/// Acts on a signal. `exit` ends the process.
fn handle(signal: i32, exit: impl FnOnce()) {
    let (_, first) = FIRST.get_or_init(|| (signal, Instant::now()));
    let forces_quit = signal == INTERRUPT && first.elapsed() >= FORCE_QUIT_AFTER;
    match CONTROL.get() {
        Some(control) if !forces_quit => control.cancel(),
        _ => atomic::abandon_all_and(exit),
    }
}

/// Starts to handle signals.
#[cfg(unix)]
pub(super) fn install() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    // Under `nohup`, a hangup must stay ignored.
    let wanted = [SIGINT, SIGTERM, SIGHUP, SIGXFSZ].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    thread::Builder::new().name("signals".into()).stack_size(128 << 10).spawn(move || {
        // With SIGXFSZ caught, a write past the limit on a file's size fails, and does not end the process.
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            handle(signal, || _ = signal_hook::low_level::emulate_default_handler(signal));
        }
    })?;
    Ok(())
}

/// Starts to handle Ctrl+C and the closing of the console.
#[cfg(not(unix))]
pub(super) fn install() -> io::Result<()> {
    ctrlc::set_handler(|| handle(INTERRUPT, || std::process::exit(128 + INTERRUPT))).map_err(io::Error::other)
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call tells whether a signal is ignored")]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: All zeros are a valid `sigaction`. Given no new action, the call only writes the present one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Reads a pipe or a terminal on another thread, so that a signal can end the wait with an error.
pub(super) struct InterruptibleReader {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: io::Cursor<Vec<u8>>,
}

impl InterruptibleReader {
    pub fn new(mut source: impl Read + Send + 'static) -> Self {
        let (sender, chunks) = mpsc::sync_channel(1);
        thread::spawn(move || {
            let mut buffer = vec![0; 64 << 10];
            loop {
                let chunk = match source.read(&mut buffer) {
                    Ok(0) => return,
                    read => read.map(|count| buffer[..count].to_vec()),
                };
                if sender.send(chunk).is_err() {
                    return;
                }
            }
        });
        Self { chunks, chunk: io::Cursor::default() }
    }
}

impl Read for InterruptibleReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.chunk.position() == self.chunk.get_ref().len() as u64 {
            match self.chunks.recv_timeout(Duration::from_millis(50)) {
                Ok(chunk) => self.chunk = io::Cursor::new(chunk?),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
                Err(RecvTimeoutError::Timeout) if FIRST.get().is_some() => {
                    return Err(io::Error::other("interrupted"));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        self.chunk.read(buffer)
    }
}
