//! Running `bgolly` and other programs.

use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

const GOLLY_RULES: &str = "/usr/share/golly/Rules/";

/// A command that advances a pattern, and prints its population after every `step` generations.
pub fn bgolly(algorithm: &str, flags: &[&str], file: &Path, generations: u64, step: u64) -> Command {
    let mut command = Command::new("bgolly");
    command.args(["-a", algorithm, "-s", GOLLY_RULES, "-M", "2000"]);
    command.args(["-m", &generations.to_string(), "-i", &step.to_string()]);
    command.args(flags).arg(file).stderr(Stdio::null());
    command
}

/// The last population in what `bgolly` has printed.
pub fn last_population(output: &str) -> String {
    output.split_whitespace().last().unwrap().replace(',', "")
}

/// How long a command takes, if it succeeds in time.
pub fn time_within(limit: Duration, command: &mut Command) -> Option<Duration> {
    let start = Instant::now();
    let mut child = command.spawn().expect("bgolly is installed");
    while start.elapsed() < limit {
        if let Some(status) = child.try_wait().unwrap() {
            return status.success().then(|| start.elapsed());
        }
        thread::sleep(Duration::from_millis(1));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    None
}

pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?} failed");
    String::from_utf8(output.stdout).unwrap()
}
