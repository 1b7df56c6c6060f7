//! Drives the real window on an X server of its own, with no window manager.
//!
//! The window is watched through the file that it saves and the clipboard. Each step waits until one of
//! those shows its effect, so no result depends on how fast the machine is.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(60);

/// A process that ends with the test, whether that passes or not.
struct Process(Child);

impl Process {
    fn start(command: &mut Command) -> Self {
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
fn wait_for(what: &str, mut look: impl FnMut() -> String, wanted: impl Fn(&str) -> bool) -> String {
    let started = Instant::now();
    loop {
        let seen = look();
        if wanted(&seen) {
            return seen;
        }
        assert!(started.elapsed() < PATIENCE, "waited for {what}, and last saw:\n{seen}");
        sleep(Duration::from_millis(100));
    }
}

struct Session {
    /// In the order in which they are to end.
    processes: Vec<Process>,
    display: String,
    folder: TempDir,
}

impl Session {
    /// Opens the window on an empty board that has a file.
    fn open() -> Self {
        let options = "-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' ');
        let mut server = Process::start(Command::new("Xvfb").args(options).stdout(Stdio::piped()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim().parse::<u32>().expect("Xvfb should name its display"));
        let mut session = Self { processes: vec![server], display, folder: TempDir::new().unwrap() };

        fs::write(session.file(), "x=0,y=0\n!").unwrap();
        let mut hashland = session.command(env!("CARGO_BIN_EXE_hashland"));
        session.start(hashland.arg(session.file()).env("HASHLAND_HOME", session.folder.path()));
        let search = || session.output("xdotool", "search --onlyvisible --name Hashland");
        wait_for("the window", search, |found| !found.is_empty());
        // With no window manager, keys go to the window under the pointer.
        session.xdotool("mousemove 600 300");
        session.save_until_it_reads("x = 0, y = 0, rule = B3/S23\n!\n");
        session
    }

    fn file(&self) -> PathBuf {
        self.folder.path().join("board.rle")
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").current_dir(self.folder.path());
        command
    }

    fn start(&mut self, command: &mut Command) {
        self.processes.insert(0, Process::start(command.stdout(Stdio::null())));
    }

    fn output(&self, program: &str, words: &str) -> String {
        let output = self.command(program).args(words.split(' ')).output();
        String::from_utf8_lossy(&output.unwrap_or_else(|error| panic!("{program}: {error}")).stdout).into()
    }

    fn xdotool(&self, words: &str) {
        assert!(self.command("xdotool").args(words.split(' ')).status().unwrap().success(), "{words}");
    }

    fn offer_on_clipboard(&mut self, text: &str) {
        fs::write(self.folder.path().join("offer.txt"), text).unwrap();
        // `-quiet` keeps it in the foreground, where it can be ended.
        let options = ["-quiet", "-selection", "clipboard", "offer.txt"];
        self.start(self.command("xclip").args(options).stderr(Stdio::null()));
        self.wait_for_clipboard(text);
    }

    #[track_caller]
    fn wait_for_clipboard(&self, text: &str) {
        wait_for(text, || self.output("xclip", "-out -selection clipboard"), |seen| seen == text);
    }

    #[track_caller]
    fn save_until(&self, what: &str, wanted: impl Fn(&str) -> bool) -> String {
        let save = || {
            self.xdotool("key ctrl+s");
            fs::read_to_string(self.file()).unwrap()
        };
        wait_for(what, save, wanted)
    }

    #[track_caller]
    fn save_until_it_reads(&self, text: &str) {
        self.save_until(text, |saved| saved == text);
    }
}

/// A value from an RLE file's `#CXRLE` line.
fn field<'a>(rle: &'a str, name: &str) -> Option<&'a str> {
    rle.split_whitespace().find_map(|word| word.strip_prefix(name))
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_pattern_is_pasted_run_rewound_drawn_on_undone_and_saved() {
    const GLIDER: &str = "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";
    let mut session = Session::open();

    // The glider lands with its middle under the pointer, and the empty board takes its rule.
    session.offer_on_clipboard(&format!("Try this one:\n{GLIDER}").replace('\n', "\r\n"));
    session.xdotool("key ctrl+v click 1");
    let pasted = session.save_until("the pasted glider", |saved| saved.ends_with(GLIDER));
    let (x, y) = field(&pasted, "Pos=").unwrap_or("0,0").split_once(',').unwrap();
    let (x, y): (i64, i64) = (x.parse().unwrap(), y.parse().unwrap());
    let at_12 = |moved: i64, cells: &str| format!("#CXRLE Pos={},{} Gen=12\n{cells}", x + moved, y + moved);

    session.xdotool("key space");
    session.save_until("generation 20", |saved| {
        field(saved, "Gen=").is_some_and(|generation| generation.parse::<u64>().unwrap() >= 20)
    });

    // In reverse to the start, then 13 generations on and one back.
    session.xdotool("key space shift+b");
    session.save_until_it_reads(&pasted);
    session.xdotool(&format!("key {}shift+n", "n ".repeat(13)));
    session.save_until_it_reads(&at_12(3, GLIDER));

    // The pointer has not moved, so this is the cell that the glider's middle started on.
    const DOTTED: &str = "x = 5, y = 5, rule = B36/S23\no2$3bo$4bo$2b3o!\n";
    session.xdotool("key d click 1");
    session.save_until_it_reads(&at_12(1, DOTTED));

    // A stroke in two long jumps leaves no gap, and is one step of undo.
    session.xdotool("mousemove 400 150 mousedown 1 mousemove 650 150 mousemove 900 150 mouseup 1");
    session.save_until("one unbroken row above the rest", |saved| {
        let row = saved.lines().nth(2).and_then(|cells| cells.split_once('o'));
        let width = saved.split_once("x = ").and_then(|(_, rest)| rest.split_once(','));
        row.zip(width).is_some_and(|((length, _), (width, _))| length == width && length.len() > 1)
    });
    session.xdotool("key ctrl+z");
    session.save_until_it_reads(&at_12(1, DOTTED));

    session.xdotool("key ctrl+a ctrl+c");
    session.wait_for_clipboard(DOTTED);
}
