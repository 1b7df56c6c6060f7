//! An X server of a test's own, with no window manager, and a scratch folder for the programs on it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const TIMEOUT: Duration = Duration::from_secs(60);

/// A process that ends with the test, whether that passes or not.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}")))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asked first, so that Xvfb removes its socket.
        let running = |child: &mut Child| matches!(child.try_wait(), Ok(None));
        if running(&mut self.0) {
            let _ = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
        }
        let asked = Instant::now();
        while running(&mut self.0) && asked.elapsed() < Duration::from_secs(2) {
            sleep(Duration::from_millis(10));
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Looks until it sees what is wanted, and returns that.
#[track_caller]
pub fn wait_for(what: &str, mut look: impl FnMut() -> String, wanted: impl Fn(&str) -> bool) -> String {
    let started = Instant::now();
    loop {
        let seen = look();
        if wanted(&seen) {
            return seen;
        }
        assert!(started.elapsed() < TIMEOUT, "waited for {what}, and last saw:\n{seen}");
        sleep(Duration::from_millis(100));
    }
}

pub struct Desktop {
    _server: Process,
    /// The display's number.
    pub number: u32,
    pub folder: TempDir,
}

impl Desktop {
    pub fn start() -> Self {
        let options = "-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' ');
        let mut server = Process::start(Command::new("Xvfb").args(options).stdout(Stdio::piped()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let number = number.trim().parse().expect("Xvfb should name its display");
        Self { _server: server, number, folder: TempDir::new().unwrap() }
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", format!(":{}", self.number)).env_remove("WAYLAND_DISPLAY");
        command.env("HASHLAND_HOME", self.folder.path()).current_dir(self.folder.path());
        command
    }

    pub fn output(&self, program: &str, words: &str) -> String {
        let output = self.command(program).args(words.split(' ')).output();
        String::from_utf8_lossy(&output.unwrap_or_else(|error| panic!("{program}: {error}")).stdout).into()
    }

    pub fn xdotool(&self, words: &str) {
        assert!(self.command("xdotool").args(words.split(' ')).status().unwrap().success(), "{words}");
    }

    /// Waits for Hashland's window, and gives its id.
    pub fn window(&self) -> String {
        let search = || self.output("xdotool", "search --onlyvisible --name Hashland");
        wait_for("the window", search, |found| !found.is_empty()).trim().into()
    }
}
