//! Net play between real processes on loopback: turns a second, and bytes a turn.
//!
//! Each game is run once, and timed from its first recorded turn to its last.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

fn start(arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hashland"));
    command.args(arguments.split(' ')).args(["--headless", "--bot", "--strength", "weak", "--json"]);
    command.env("HASHLAND_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Copies one direction of a connection, late by `delay`, and counts the bytes.
fn pump(mut from: TcpStream, mut to: TcpStream, delay: Duration, count: Arc<AtomicUsize>) {
    let (sender, receiver) = mpsc::channel::<(Instant, Vec<u8>)>();
    to.set_nodelay(true).unwrap();
    thread::spawn(move || {
        for (due, bytes) in receiver {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            _ = to.write_all(&bytes);
        }
        _ = to.shutdown(Shutdown::Write);
    });
    thread::spawn(move || {
        let mut buffer = [0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            count.fetch_add(length, Ordering::Relaxed);
            _ = sender.send((Instant::now() + delay, buffer[..length].to_vec()));
        }
    });
}

/// A loopback address that leads to the host with a round trip, and the bytes that it brings back.
fn relay(host: String, round_trip: Duration) -> (String, Arc<AtomicUsize>) {
    let (listener, count) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(AtomicUsize::new(0)));
    let found = (listener.local_addr().unwrap().to_string(), Arc::clone(&count));
    thread::spawn(move || {
        let (client, host) = (listener.accept().unwrap().0, TcpStream::connect(host).unwrap());
        pump(client.try_clone().unwrap(), host.try_clone().unwrap(), round_trip / 2, Arc::default());
        pump(host, client, round_trip / 2, count);
    });
    found
}

/// Plays a game. With a round trip, one client is behind a relay, which costs time but counts its bytes.
fn measure(name: &str, players: usize, turns: u32, settings: &str, round_trip: Option<Duration>) {
    let folder = tempfile::tempdir().unwrap();
    let record = folder.path().join("game.replay");
    let mut host = start(&format!(
        "host --listen 127.0.0.1:0 --players {players} --seeds 0 --generations {turns} --record {} {settings}",
        record.display()
    ));
    let mut messages = BufReader::new(host.stderr.take().unwrap()).lines();
    let address = messages.next().unwrap().unwrap().replace("listening: ", "");
    let (relayed, bytes) = round_trip.map(|round_trip| relay(address.clone(), round_trip)).unzip();
    let clients: Vec<Child> = (1..players)
        .map(|at| start(&format!("join {}", relayed.as_ref().filter(|_| at == 1).unwrap_or(&address))))
        .collect();

    while !record.exists() {
        thread::sleep(Duration::from_millis(1));
    }
    let began = std::time::SystemTime::now();
    let reports: Vec<Vec<u8>> =
        [host].into_iter().chain(clients).map(|child| child.wait_with_output().unwrap().stdout).collect();
    let seconds = record.metadata().unwrap().modified().unwrap().duration_since(began).unwrap().as_secs_f64();
    let report: serde_json::Value = serde_json::from_slice(&reports[0]).unwrap();
    assert!(reports.iter().all(|other| *other == reports[0]), "the peers disagree");
    let turns: f64 = report["turns"].as_str().unwrap().parse().unwrap();
    let bytes = bytes
        .map(|bytes| format!(", {:.0} bytes a turn to a peer", bytes.load(Ordering::Relaxed) as f64 / turns));
    println!("{name}: {turns} turns, {:.1} a second{}", turns / seconds, bytes.unwrap_or_default());
}

fn main() {
    // `cargo test --benches` runs this too, and should not wait for it.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    measure("six, blocking, bots at play", 6, 10_000, "--arena torus:48x48", None);
    // In the settling time a bot has nothing to plan, which leaves the protocol and the board.
    measure("six, blocking, bots at rest", 6, 10_000, "--arena torus:48x48 --noise --settling 10000", None);
    for side in [48, 10_000] {
        let arena = format!("--arena torus:{side}x{side}");
        measure(&format!("six, blocking, {side}x{side}, relayed"), 6, 1000, &arena, Some(Duration::ZERO));
    }
    measure(
        "real time at 20 a second, 150 ms round trip",
        2,
        200,
        "--timeout 50",
        Some(Duration::from_millis(150)),
    );
}
