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
struct NetPeer {
    child: Child,
    messages: Lines<BufReader<ChildStderr>>,
}

impl NetPeer {
    fn start(folder: &Path, arguments: &str) -> Self {
        Self::start_with(folder, arguments, [])
    }

    fn start_with<const N: usize>(folder: &Path, arguments: &str, variables: [(&str, &str); N]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hashland"));
        command.args(arguments.split(' ')).arg("--json").current_dir(folder);
        command.env("HASHLAND_HOME", folder).env_remove("HASHLAND_PASSWORD").envs(variables);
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
        crate::lost_work::send(&self.child, name);
    }

    /// The exit status and the report.
    fn finish(&mut self) -> (i32, Value) {
        self.messages.by_ref().for_each(drop);
        let mut report = String::new();
        self.child.stdout.take().unwrap().read_to_string(&mut report).unwrap();
        (self.child.wait().unwrap().code().unwrap(), serde_json::from_str(&report).unwrap_or_default())
    }
}

impl Drop for NetPeer {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// A host that plays the first seat.
struct HostedGame {
    folder: TempDir,
    host: NetPeer,
    address: String,
}

const PLAYER: &str = "--headless --bot --strength weak";

impl HostedGame {
    fn new(settings: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut host = NetPeer::start(
            folder.path(),
            &format!("host --listen 127.0.0.1:0 {PLAYER} --record host.replay {settings}"),
        );
        Self { address: host.awaits("listening: "), folder, host }
    }

    /// Three seats in real time, so that there is a middle of the game for things to happen in.
    fn timed(generations: u32) -> (Self, NetPeer, NetPeer) {
        let game = Self::new(&format!(
            "--players 3 --seeds 0 --noise --timeout 20 --net-hang 1500 --generations {generations}"
        ));
        let (bob, cy) = (game.join("Bob", ""), game.join("Cy", ""));
        while game.recorded("Cy") < 5 {
            std::thread::sleep(Duration::from_millis(10));
        }
        (game, bob, cy)
    }

    fn join(&self, name: &str, more: &str) -> NetPeer {
        NetPeer::start(
            self.folder.path(),
            format!("join {} {PLAYER} --name {name} --record {name}.replay {more}", self.address).trim(),
        )
    }

    fn recorded(&self, name: &str) -> usize {
        Replay::open(self.folder.path().join(format!("{name}.replay")), &Store::default())
            .map_or(0, |replay| replay.turns.len())
    }

    /// Checks that the host and these others finish the same game, and that each one's recording gives it.
    fn finishes_with(&mut self, others: &mut [(&str, &mut NetPeer)]) {
        let (status, report) = self.host.finish();
        assert_eq!(status, 0);
        for (name, process) in others {
            assert_eq!(process.finish(), (0, report.clone()), "{name}");
            assert_eq!(
                NetPeer::start(self.folder.path(), &format!("replay {name}.replay --verify")).finish(),
                (0, report.clone())
            );
        }
    }
}

#[test]
fn the_others_play_on_when_a_client_is_killed_and_its_token_brings_it_back() {
    let (mut game, mut bob, mut cy) = HostedGame::timed(300);
    let token = bob.awaits("--token ");
    bob.signal("KILL");
    game.host.awaits("Bob is not answering");
    let mut bob = game.join("Bob", &format!("--token {token}"));
    game.host.awaits("Bob is back");
    game.finishes_with(&mut [("Bob", &mut bob), ("Cy", &mut cy)]);
}

#[test]
fn a_stopped_client_is_played_past_and_comes_back_by_itself() {
    let (mut game, mut bob, mut cy) = HostedGame::timed(300);
    bob.signal("STOP");
    game.host.awaits("Bob is not answering");
    bob.signal("CONT");
    game.host.awaits("Bob is back");
    game.finishes_with(&mut [("Bob", &mut bob), ("Cy", &mut cy)]);
}

#[test]
fn when_the_host_is_killed_the_others_are_told_and_one_hosts_onward() {
    let (game, mut bob, mut cy) = HostedGame::timed(150);
    let token = cy.awaits("--token ");
    game.host.signal("KILL");
    for client in [&mut bob, &mut cy] {
        client.awaits("the host is gone");
        assert_eq!(client.finish().0, 1);
    }
    let before = game.recorded("Bob");
    let recording = game.folder.path().join("Bob.replay");
    let mut onward = HostedGame::new(&format!("--name Bob --resume {}", recording.display()));
    // The former host's seat is given to someone new.
    let spare = onward.host.awaits("--token ");
    let mut di = onward.join("Di", &format!("--token {spare}"));
    let mut cy = onward.join("Cy", &format!("--token {token}"));
    onward.finishes_with(&mut [("Cy", &mut cy), ("Di", &mut di)]);
    assert!((5..150).contains(&before) && onward.recorded("Cy") == 150);
}

#[test]
fn garbage_idle_lines_and_wrong_passwords_do_not_disturb_a_blocking_game() {
    let mut game = HostedGame::new("--players 2 --arena plane --noise --generations 200 --password sesame");
    let idle: Vec<TcpStream> = (0..40).map(|_| TcpStream::connect(&game.address).unwrap()).collect();
    for garbage in [
        &b"GET / HTTP/1.1\r\n\r\n"[..],
        b"hashland\x03\x00\x02\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff",
    ] {
        let mut stream = TcpStream::connect(&game.address).unwrap();
        stream.write_all(garbage).unwrap();
        // It returns only because the host hangs up.
        _ = stream.read_to_end(&mut Vec::new());
    }
    let mut stranger = game.join("Eve", "--password guess");
    stranger.awaits("the password is wrong");
    assert_eq!(stranger.finish().0, 1);

    let mut bob = game.join("Bob", "--password sesame");
    bob.awaits("in seat 2");
    drop(idle);
    game.finishes_with(&mut [("Bob", &mut bob)]);
    let [host, bob] =
        ["host", "Bob"].map(|name| std::fs::read(game.folder.path().join(format!("{name}.replay"))).unwrap());
    assert_eq!(host, bob);
}

#[test]
fn a_private_game_is_recorded_by_default_ends_cleanly_on_a_signal_and_resumes_as_private() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, password) = (folder.path(), [("HASHLAND_PASSWORD", "sesame")]);
    let settings = "--players 2 --seeds 0 --noise --timeout 20 --generations 100000";
    let mut host =
        NetPeer::start_with(folder, &format!("host --listen 127.0.0.1:0 {PLAYER} {settings}"), password);
    let address = host.awaits("listening: ");
    NetPeer::start(folder, &format!("join {address} {PLAYER}")).awaits("this game needs a password");
    let mut bob = NetPeer::start_with(folder, &format!("join {address} {PLAYER} --name Bob"), password);
    let token = bob.awaits("--token ");
    let recordings = [host.awaits("recording: "), bob.awaits("recording: ")];
    assert_ne!(recordings[0], recordings[1]);
    host.signal("TERM");
    let (status, report) = host.finish();
    assert!(status == 143 && report["digest"].is_string());
    bob.awaits("the host closed the game");

    let mut host =
        NetPeer::start(folder, &format!("host --listen 127.0.0.1:0 {PLAYER} --resume {}", recordings[0]));
    let invitation = host.awaits("invitation: ");
    let (address, _) = invitation.split_once('/').unwrap();
    NetPeer::start(folder, &format!("join {address} {PLAYER} --name Bob")).awaits("this game is private");
    let mut impostor = NetPeer::start(folder, &format!("join {invitation} {PLAYER} --name Bob"));
    assert_eq!(impostor.awaits("joined: "), "watching");
    NetPeer::start(folder, &format!("join {address} {PLAYER} --token {token}")).awaits("in seat 2");
}

#[test]
fn a_map_that_is_too_large_to_send_is_refused_before_anyone_can_join() {
    let folder = tempfile::tempdir().unwrap();
    let mut host = NetPeer::start(
        folder.path(),
        "host --listen 127.0.0.1:0 --headless --noise --arena torus:16384x16384",
    );
    host.awaits("too large to send");
    assert_eq!(host.finish().0, 1);
}

#[test]
fn a_siege_and_a_course_together_are_played_to_their_ends() {
    for settings in ["--mode siege", "--mode frontier --players 2 --levels 2", "--map sparks --players 2"] {
        let mut game = HostedGame::new(settings);
        let mut bob = game.join("Bob", "");
        game.finishes_with(&mut [("Bob", &mut bob)]);
    }
}

#[test]
fn with_hashland_log_the_host_tells_what_it_does() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = format!("host --listen 127.0.0.1:0 {PLAYER} --bots 1 --generations 40");
    NetPeer::start_with(folder.path(), &arguments, [("HASHLAND_LOG", "info")]).awaits("the game starts");
}

/// The host listens on every interface, so it runs where the only network is a loopback of its own.
#[test]
#[ignore = "needs bubblewrap"]
fn beyond_loopback_a_host_is_listed_and_asks_for_its_code_unless_it_is_open() {
    const SCRIPT: &str = r#"
        hashland=$0
        wait_for() { for _ in $(seq 600); do grep -q "$1" "$2" && return; sleep 0.1; done; exit 1; }
        play() { "$hashland" "$@" --headless --bot --strength weak; }

        play host --generations 40 2> private.log &
        wait_for invitation: private.log
        "$hashland" join --list | grep -x '127.0.0.1  Versus, 1 free seat, needs its code' || exit 6
        play join 127.0.0.1 2> stranger.log && exit 2
        grep -q 'this game is private' stranger.log || exit 3
        play join "$(sed -n 's/^invitation: //p' private.log | head -n 1)" || exit 4
        wait

        play host --generations 40 --open --listen 7778 2> open.log &
        wait_for listening: open.log
        play join 127.0.0.1:7778 || exit 5
    "#;
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new("bwrap")
        .args("--dev-bind / / --unshare-net --unshare-pid --die-with-parent sh -c".split(' '))
        .args([SCRIPT, env!("CARGO_BIN_EXE_hashland")])
        .current_dir(&folder)
        .env("HASHLAND_HOME", folder.path())
        .env_remove("HASHLAND_PASSWORD")
        .output()
        .expect("bwrap should be installed");
    assert!(output.status.success(), "{output:?}");
}
