//! Real processes on loopback, some of which die, stall or talk nonsense.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::Duration;

use hashland::engine::Store;
use hashland::replay::Replay;
use serde_json::Value;
use tempfile::TempDir;

/// A process that is ended when the test is.
struct Process {
    child: Child,
    messages: Lines<BufReader<ChildStderr>>,
}

impl Process {
    fn start(folder: &Path, arguments: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hashland"));
        command.args(arguments.split(' ')).arg("--json").current_dir(folder);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Self { messages: BufReader::new(child.stderr.take().unwrap()).lines(), child }
    }

    /// What follows some words in the next message that has them.
    fn awaits(&mut self, words: &str) -> String {
        let rest =
            self.messages.by_ref().find_map(|line| Some(line.unwrap().split_once(words)?.1.to_owned()));
        rest.unwrap_or_else(|| panic!("it ended without saying {words:?}"))
    }

    fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// The exit status and the report.
    fn finish(&mut self) -> (i32, Value) {
        self.messages.by_ref().for_each(drop);
        let mut report = String::new();
        self.child.stdout.take().unwrap().read_to_string(&mut report).unwrap();
        (self.child.wait().unwrap().code().unwrap(), serde_json::from_str(&report).unwrap_or_default())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// A host that plays the first seat.
struct Table {
    folder: TempDir,
    host: Process,
    address: String,
}

const PLAYER: &str = "--headless --bot --strength weak";

impl Table {
    fn new(settings: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut host = Process::start(
            folder.path(),
            &format!("host --listen 127.0.0.1:0 {PLAYER} --record host.replay {settings}"),
        );
        Self { address: host.awaits("listening: "), folder, host }
    }

    /// Three seats in real time, so that there is a middle of the game for things to happen in.
    fn timed(generations: u32) -> (Self, Process, Process) {
        let table = Self::new(&format!(
            "--players 3 --seeds 0 --noise --timeout 20 --net-hang 1500 --generations {generations}"
        ));
        let (bob, cy) = (table.join("Bob", ""), table.join("Cy", ""));
        while table.recorded("Cy") < 5 {
            std::thread::sleep(Duration::from_millis(10));
        }
        (table, bob, cy)
    }

    fn join(&self, name: &str, more: &str) -> Process {
        Process::start(
            self.folder.path(),
            format!("join {} {PLAYER} --name {name} --record {name}.replay {more}", self.address).trim(),
        )
    }

    fn recorded(&self, name: &str) -> usize {
        Replay::open(self.folder.path().join(format!("{name}.replay")), &Store::default())
            .map_or(0, |replay| replay.turns.len())
    }

    /// Checks that the host and these others finish the same game, and that each one's recording gives it.
    fn finishes_with(&mut self, others: &mut [(&str, &mut Process)]) {
        let (status, report) = self.host.finish();
        assert_eq!(status, 0);
        for (name, process) in others {
            assert_eq!(process.finish(), (0, report.clone()), "{name}");
            assert_eq!(
                Process::start(self.folder.path(), &format!("replay {name}.replay --verify")).finish(),
                (0, report.clone())
            );
        }
    }
}

#[test]
fn the_others_play_on_when_a_client_is_killed_and_its_token_brings_it_back() {
    let (mut table, mut bob, mut cy) = Table::timed(300);
    let token = bob.awaits("--token ");
    bob.signal("KILL");
    table.host.awaits("Bob is not answering");
    let mut bob = table.join("Bob", &format!("--token {token}"));
    table.host.awaits("Bob is back");
    table.finishes_with(&mut [("Bob", &mut bob), ("Cy", &mut cy)]);
}

#[test]
fn a_stopped_client_is_played_past_and_comes_back_by_itself() {
    let (mut table, mut bob, mut cy) = Table::timed(300);
    bob.signal("STOP");
    table.host.awaits("Bob is not answering");
    bob.signal("CONT");
    table.host.awaits("Bob is back");
    table.finishes_with(&mut [("Bob", &mut bob), ("Cy", &mut cy)]);
}

#[test]
fn when_the_host_is_killed_the_others_are_told_and_one_hosts_onward() {
    let (table, mut bob, mut cy) = Table::timed(150);
    table.host.signal("KILL");
    for client in [&mut bob, &mut cy] {
        client.awaits("the host is gone");
        assert_eq!(client.finish().0, 1);
    }
    let before = table.recorded("Bob");
    let mut onward = Table::new(&format!(
        "--name Bob --bots 1 --resume {}",
        table.folder.path().join("Bob.replay").display()
    ));
    let mut cy = onward.join("Cy", "");
    onward.finishes_with(&mut [("Cy", &mut cy)]);
    assert!((5..150).contains(&before) && onward.recorded("Cy") == 150);
}

#[test]
fn garbage_idle_lines_and_wrong_passwords_do_not_disturb_a_blocking_game() {
    let mut table = Table::new("--players 2 --arena plane --noise --generations 200 --password sesame");
    let idle: Vec<TcpStream> = (0..40).map(|_| TcpStream::connect(&table.address).unwrap()).collect();
    for garbage in [
        &b"GET / HTTP/1.1\r\n\r\n"[..],
        b"hashland\x02\x00\x01\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff",
    ] {
        let mut stream = TcpStream::connect(&table.address).unwrap();
        stream.write_all(garbage).unwrap();
        // It returns only because the host hangs up.
        _ = stream.read_to_end(&mut Vec::new());
    }
    let mut stranger = table.join("Eve", "--password guess");
    stranger.awaits("the password is wrong");
    assert_eq!(stranger.finish().0, 1);

    let mut bob = table.join("Bob", "--password sesame");
    bob.awaits("in seat 2");
    drop(idle);
    table.finishes_with(&mut [("Bob", &mut bob)]);
    let [host, bob] = ["host", "Bob"]
        .map(|name| std::fs::read(table.folder.path().join(format!("{name}.replay"))).unwrap());
    assert_eq!(host, bob);
}
