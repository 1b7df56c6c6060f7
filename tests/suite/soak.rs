//! Gives the real window random keys, clicks, drags, turns of the wheel and sizes, in explorer and game.
//!
//! ```sh
//! HASHLAND_SOAK=30m HASHLAND_SOAK_SEED=7 cargo test --test suite soak -- --ignored --nocapture
//! ```
//!
//! The run is made of rounds. Each is steered from the start screen to a board, given random input, and
//! steered home again, which shows that the window still responds. The seed fixes each round's input, but
//! not how far the window has got when it arrives. A failure keeps the scratch folder, with a log of it.
//!
//! Random input finds the file dialogs and the Host and Join screens. So the window runs in a sandbox
//! where it can write only to the scratch folder, and whose only network is a loopback of its own.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::desktop::{Desktop, Process, TIMEOUT};

/// The window's `--memory`, in MiB.
const BUDGET: u64 = 128;
/// What the window may hold beyond that, in MiB: its code, software OpenGL, pictures and thumbnails.
const ALLOWANCE: u64 = 256;

const LONGEST_ROUND: Duration = Duration::from_secs(30);
const FULL_SIZE: [u32; 2] = [1280, 720];
const START_SCREEN: &str = "Hashland";

/// What the explorer can open: a small pattern, one that fills any budget, another family, and a bad one.
const FILES: [(&str, &str); 4] = [
    ("acorn.rle", "#C An acorn\nx = 7, y = 3\nbo$3bo$2o2b3o!"),
    ("seeds.rle", "x = 5, y = 6, rule = B2/S\n2o$3bo$4bo3$2b2o!"),
    ("brain.rle", "x = 4, y = 2, rule = /2/3:T300,200\n2A.B$2B.A!"),
    ("bad.mc", "[M2]\n4 9 9 9 9\n"),
];

/// Keys for any screen, as xdotool names them. Ctrl+Q is the only one left out.
const KEYS: &str = "a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 \
    B D F G H J K L M N Q R S U Y space space Return Return Escape Escape Escape Escape Tab shift+Tab \
    BackSpace Delete shift+Delete Left Right Up Down shift+Left shift+Up Home End Prior Next \
    plus plus minus bracketleft bracketright comma semicolon period less greater slash backslash question \
    ctrl+a ctrl+c ctrl+v ctrl+x ctrl+y ctrl+z ctrl+z ctrl+r ctrl+e ctrl+i ctrl+o ctrl+s ctrl+shift+s ctrl+d \
    P T parenleft parenright shift+space ctrl+g ctrl+m ctrl+shift+v ctrl+f ctrl+h F3 ctrl+b ctrl+0 ctrl+5 \
    ctrl+t ctrl+Tab ctrl+shift+d ctrl+j ctrl+shift+j ctrl+l ctrl+k";

/// Where a round is spent.
struct Target {
    name: &'static str,
    /// Keys from a fresh start screen, one list for each way in.
    ways_in: &'static [&'static str],
    /// Keys that chance would take too long to put in a row.
    key_sequences: &'static [&'static str],
    /// Titles which show that the input has led elsewhere.
    ways_out: &'static [&'static str],
}

const TARGETS: [Target; 2] = [
    Target {
        name: "explorer",
        ways_in: &["Right Left Return", "ctrl+n ctrl+5 space"],
        key_sequences: &[
            "Escape ctrl+o ctrl+l 'acorn.rle Return ~0.5 ctrl+d",
            "Escape ctrl+o ctrl+l 'seeds.rle Return ~0.5 ctrl+d g '2^40 Return ~4",
            "Escape ctrl+n ctrl+d r '4096 Tab ctrl+a '4096 Return g '1e9 Return ~4",
            "Escape ctrl+o ctrl+l 'brain.rle Return ~0.5 ctrl+d",
            "Escape ctrl+o ctrl+l 'bad.mc Return",
            "Escape p 'max Return ctrl+d",
            "Escape p 'meta Return ctrl+d",
            "Escape p 'gun shift+Return",
            "Escape g '2^100 Return",
            "Escape g '5000 Return",
            "Escape M G '2^4000 Return M semicolon",
            "Escape u 'B0123478/S34678 Return",
            "Escape u 'B3(90)/S23Colors Return",
            "Escape u 'LifeHistory Return",
            "Escape u 'B2/S34H:P200,0 Return",
            "Escape ctrl+e Return Return",
            "Escape ctrl+a ctrl+c ctrl+v",
            "Escape S",
            "Escape S z ~3",
            "Escape ctrl+5 space",
            "Escape p 'snark Return parenright",
            "Escape ctrl+j ctrl+shift+j ctrl+l space",
            "Escape ctrl+a ctrl+g '-100 Return",
            "Escape ctrl+shift+g '30 Return space",
        ],
        ways_out: &[START_SCREEN],
    },
    Target {
        name: "game",
        ways_in: &[
            "Right Return",
            "Right Down Return Down Down Return",
            "Right Down Down Return Return",
            "Right Down Down Down Return Return",
            "Right Down Down Down Down Return Return",
            "Right Down Down Down Down Down Return Return",
            "Right Down Down Down Down Down Down Return Return",
            "Right Down Down Down Down Down Down Down Return Return",
            "Right Down Down Down Down Down Down Down Down Down Return",
        ],
        key_sequences: &[
            "Escape p 'glider Return t Return",
            "Escape p 'gun Return r Return",
            "Escape H K L space",
            "Escape plus plus plus z",
            "Escape g",
            "Return",
        ],
        ways_out: &[START_SCREEN, "Six acorns", "Untitled"],
    },
];

/// Runs a program that sees the system's folders, the display and the scratch folder, and no more.
fn sandboxed(desktop: &Desktop, program: &str) -> Command {
    let (scratch, socket) = (desktop.folder.path(), format!("/tmp/.X11-unix/X{}", desktop.number));
    let mut command = desktop.command("bwrap");
    command.args("--unshare-user --uid 65534 --gid 65534 --cap-drop ALL --unshare-net".split(' '));
    command.args("--die-with-parent --new-session --dev /dev --remount-ro /dev".split(' '));
    for path in ["/usr", "/bin", "/lib", "/lib64", "/etc", &socket, program] {
        command.args(["--ro-bind-try", path, path]);
    }
    // All that a backtrace needs of `/proc`.
    command.args(["--symlink", program, "/proc/self/exe"]);
    command.arg("--bind").args([scratch, scratch]).args(["--remount-ro", "/", program]);
    command.env("HOME", scratch).env("TMPDIR", scratch);
    command
}

/// Checks that this system allows a sandbox, and where the sandbox can write.
fn check_sandbox(desktop: &Desktop) {
    let script = "for place in / /tmp /dev /etc /usr .. .; do test -w $place && echo $place; done";
    let output = sandboxed(desktop, "/usr/bin/env").args(["sh", "-c", script]).output();
    let output = output.expect("the soak cannot run without bwrap, from the package bubblewrap");
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "the soak cannot run, because this system allows no sandbox: {errors}");
    assert_eq!(String::from_utf8_lossy(&output.stdout), ".\n", "only the scratch folder should be writable");
}

struct Soak {
    sandbox: Process,
    desktop: Desktop,
    /// The window's folder in `/proc`.
    process: String,
    window: String,
    size: [u32; 2],
    log: File,
    inputs: u64,
    /// The time for which random input went to each target, by the window's title.
    spent: BTreeMap<(&'static str, String), Duration>,
}

impl Soak {
    fn open(desktop: Desktop) -> Self {
        let path = |name| desktop.folder.path().join(name);
        FILES.iter().for_each(|&(name, text)| fs::write(path(name), text).unwrap());
        // Hidden, so that the file dialogs do not offer to replace them.
        let [errors, log] = [".stderr", ".inputs"].map(|name| File::create(path(name)).unwrap());
        let mut hashland = sandboxed(&desktop, env!("CARGO_BIN_EXE_hashland"));
        hashland.arg(format!("--memory={BUDGET}MiB")).env("RUST_BACKTRACE", "1").stderr(errors);
        let (sandbox, window) = (Process::start(&mut hashland), desktop.window());
        desktop.xdotool(&format!("windowfocus {window}"));
        // The window is the sandbox's only child.
        let children = fs::read_to_string(format!("/proc/{0}/task/{0}/children", sandbox.0.id())).unwrap();
        let process = format!("/proc/{}", children.trim());
        let network = |process: &str| fs::read_link(format!("{process}/ns/net")).unwrap();
        assert_ne!(network(&process), network("/proc/self"), "the window should have a network of its own");
        Self { sandbox, desktop, process, window, size: FULL_SIZE, log, inputs: 0, spent: BTreeMap::new() }
    }

    fn send(&mut self, words: &str) {
        writeln!(self.log, "{words}").unwrap();
        // This fails if the window has gone, which the next look explains.
        self.desktop.output("xdotool", words);
    }

    /// Presses keys in turn. Besides keys there are `'text` to type and `~seconds` to wait.
    fn press(&mut self, keys: &str) {
        for word in keys.split(' ') {
            self.send(&match word.split_at(1) {
                ("'", text) => format!("type {text}"),
                ("~", seconds) => format!("sleep {seconds}"),
                _ => format!("key {word}"),
            });
        }
    }

    fn resize(&mut self, [width, height]: [u32; 2]) {
        self.size = [width, height];
        self.send(&format!("windowsize {} {width} {height}", self.window));
    }

    /// A figure from the window's status, in MiB.
    fn memory(&self, name: &str) -> Option<u64> {
        let status = fs::read_to_string(format!("{}/status", self.process)).ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix(name))?;
        Some(line.split_whitespace().next()?.parse::<u64>().ok()? >> 10)
    }

    /// Checks that all is well, and gives the window's title.
    fn look(&mut self) -> String {
        let (title, peak) = (
            self.desktop.output("xdotool", &format!("getwindowname {}", self.window)),
            self.memory("VmHWM:"),
        );
        let errors = fs::read(self.desktop.folder.path().join(".stderr")).unwrap();
        let errors = String::from_utf8_lossy(&errors);
        assert!(!errors.contains("panicked"), "{errors}");
        assert_eq!(self.sandbox.0.try_wait().unwrap(), None, "the window ended: {errors}");
        let peak = peak.expect("the window's memory should be readable");
        assert!(peak <= BUDGET + ALLOWANCE, "the window held {peak} MiB");
        title.trim().trim_end_matches(" - Hashland").into()
    }

    /// Presses the keys one by one, round and round, until the title is as wanted.
    fn steer(&mut self, keys: &[&str], wanted: impl Fn(&str) -> bool) {
        let (started, mut keys) = (Instant::now(), keys.iter().cycle());
        while let title = self.look()
            && !wanted(&title)
        {
            assert!(started.elapsed() < TIMEOUT, "the window stopped responding, on “{title}”");
            keys.next().into_iter().for_each(|key| self.press(key));
            sleep(Duration::from_millis(100) + started.elapsed() / 20);
        }
    }

    /// Leaves whatever is open. The way leads through a new board, so that the start screen is fresh.
    fn go_home(&mut self) {
        self.resize(FULL_SIZE);
        self.send("mousemove 1270 710");
        // Return is a step of its own, because on the start screen it would continue the game that was just left.
        let leave = ["Escape", "ctrl+w ctrl+d", "Escape", "X", "Escape X", "Return"];
        self.steer(&leave, |title| title == START_SCREEN);
        self.steer(&[&["Escape ctrl+n ctrl+d"], &leave[..]].concat(), |title| title == "Untitled");
        self.steer(&["Escape ctrl+w ctrl+d"], |title| title == START_SCREEN);
    }

    fn random_input(&mut self, target: &Target, random: &mut ChaCha8Rng) {
        let [from, via, to] = [(); 3].map(|()| {
            let [x, y] = self.size.map(|side| random.random_range(0..side));
            // Half of all places are near an edge, where the buttons are.
            let (x, y) = match random.random_range(0..8) {
                0 | 1 => (x % 230, y),
                2 => (x, y % 50),
                3 => (x, self.size[1] - 1 - y % 70),
                _ => (x, y),
            };
            format!("mousemove {x} {y}")
        });
        let button = pick(random, &["1", "1", "1", "1", "2", "3"]);
        match random.random_range(0..100) {
            0..45 => self.press(pick(random, &KEYS.split(' ').collect::<Vec<_>>())),
            45..52 => self.press(pick(random, target.key_sequences)),
            52..76 => self.send(&format!("{from} click {button}")),
            76..78 => self.send(&format!("{from} keydown shift click --repeat 2 --delay 20 1 keyup shift")),
            78..90 => self.send(&format!("{from} mousedown {button} {via} sleep 0.05 {to} mouseup {button}")),
            90..96 => {
                let (notches, way) = (random.random_range(1..12), pick(random, &["4", "5"]));
                self.send(&format!("{from} click --repeat {notches} --delay 5 {way}"));
            }
            96 => self.resize([640, 400]),
            97 => self.resize(FULL_SIZE.map(|side| random.random_range(100..=side))),
            _ => self.resize(FULL_SIZE),
        }
        self.inputs += 1;
        sleep(Duration::from_millis(random.random_range(0..60)));
    }

    /// Ends early if the input itself leads elsewhere.
    fn round(&mut self, target: &Target, length: Duration, random: &mut ChaCha8Rng) {
        self.press(pick(random, target.ways_in));
        self.steer(&[], |title| title != START_SCREEN);
        let started = Instant::now();
        while let title = self.look()
            && !target.ways_out.contains(&title.as_str())
            && started.elapsed() < length
        {
            let since = Instant::now();
            (0..3).for_each(|_| self.random_input(target, random));
            *self.spent.entry((target.name, title)).or_default() += since.elapsed();
        }
        self.go_home();
    }

    fn time_in(&self, target: &Target) -> Duration {
        self.spent.iter().filter(|((name, _), _)| *name == target.name).map(|(_, time)| time).sum()
    }
}

impl Drop for Soak {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.desktop.folder.disable_cleanup(true);
            eprintln!("The input is in {}/.inputs", self.desktop.folder.path().display());
        }
    }
}

fn pick<'a>(random: &mut ChaCha8Rng, options: &[&'a str]) -> &'a str {
    options[random.random_range(0..options.len())]
}

#[test]
#[ignore = "needs Xvfb, xdotool and bubblewrap"]
fn random_input_never_panics_ends_freezes_or_outgrows_the_window() {
    let asked = std::env::var("HASHLAND_SOAK").ok().map(|time| humantime::parse_duration(&time).unwrap());
    let seed: u64 = std::env::var("HASHLAND_SOAK_SEED").map_or(1, |seed| seed.parse().unwrap());
    let (length, desktop) = (asked.unwrap_or(Duration::from_secs(20)), Desktop::start());
    check_sandbox(&desktop);
    let (mut soak, started) = (Soak::open(desktop), Instant::now());
    println!("seed {seed}, on display :{}", soak.desktop.number);
    soak.go_home();
    for round in 0.. {
        let target = TARGETS.iter().min_by_key(|target| soak.time_in(target)).unwrap();
        if started.elapsed() > length && !soak.time_in(target).is_zero() {
            break;
        }
        assert!(started.elapsed() < length + 2 * TIMEOUT, "no input reached the {}", target.name);
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(round);
        soak.round(target, LONGEST_ROUND.min(length / 4), &mut random);
        let [now, peak] = ["VmRSS:", "VmHWM:"].map(|name| soak.memory(name).unwrap_or_default());
        let (seconds, name, inputs) = (started.elapsed().as_secs(), target.name, soak.inputs);
        println!("{seconds:5} s  {name:8}  {inputs:6} inputs  {now} MiB, and {peak} at most");
    }
    for ((target, title), time) in &soak.spent {
        println!("{:5} s  {target:8}  {title}", time.as_secs());
    }
    TARGETS.iter().for_each(|target| println!("{:5} s  {}", soak.time_in(target).as_secs(), target.name));
}
