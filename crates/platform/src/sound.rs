//! Playing a short sound through what the system already has, so that building needs no audio library.

use std::sync::atomic::{AtomicUsize, Ordering};

/// More sounds than this at once would be noise, and are dropped.
const MAX_AT_ONCE: usize = 3;

static PLAYING: AtomicUsize = AtomicUsize::new(0);

/// Starts to play the bytes of a WAV file. Without a sound device, nothing is heard and nothing is reported.
pub fn play(wav: Vec<u8>) {
    if crate::page::IS_PAGE {
        return crate::page::tell("sound", wav);
    } else if PLAYING.load(Ordering::Relaxed) >= MAX_AT_ONCE {
        return;
    }
    PLAYING.fetch_add(1, Ordering::Relaxed);
    let play = move || {
        play_to_the_end(&wav);
        PLAYING.fetch_sub(1, Ordering::Relaxed);
    };
    if std::thread::Builder::new().name("sound".into()).spawn(play).is_err() {
        PLAYING.fetch_sub(1, Ordering::Relaxed);
    }
}

#[cfg(unix)]
fn play_to_the_end(wav: &[u8]) {
    use std::io::{Seek, Write};
    use std::process::{Command, Stdio};

    /// The players of PipeWire, PulseAudio, ALSA and macOS.
    const PLAYERS: [&str; 4] = ["pw-play", "paplay", "aplay", "afplay"];
    // The file has no name, so none stays behind if the window closes meanwhile.
    let Ok(mut file) = tempfile::tempfile() else { return };
    if file.write_all(wav).is_err() {
        return;
    }
    let mut play = |player: &str| {
        file.rewind()?;
        let mut command = Command::new(player);
        command
            .arg("/dev/stdin")
            .stdin(file.try_clone()?)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()
    };
    for player in PLAYERS {
        if play(player).is_ok_and(|status| status.success()) {
            return;
        }
    }
}

#[cfg(windows)]
#[allow(unsafe_code, reason = "it calls the system")]
fn play_to_the_end(wav: &[u8]) {
    use windows_sys::Win32::Media::Audio::{PlaySoundW, SND_MEMORY, SND_NODEFAULT};

    // SAFETY: With `SND_MEMORY` the pointer is to a WAV file, and the call returns only when it is done with it.
    unsafe { PlaySoundW(wav.as_ptr().cast(), std::ptr::null_mut(), SND_MEMORY | SND_NODEFAULT) };
}

#[cfg(not(any(unix, windows)))]
fn play_to_the_end(_: &[u8]) {}
