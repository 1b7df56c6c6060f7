//! One run of a script, from starting Python to its end.
//!
//! A reply is a line that starts with `=` and has the result as JSON, or starts with `!` and has the reason for a failure
//! as a JSON string. The line `x` tells the script to stop.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use serde::Deserialize;

use crate::calls::Calls;
use crate::error::CallError;
use crate::interpreter::{self, RunFolder};
use crate::stop::Stop;
use crate::{Host, Stream, Workspace};
use engine::Control;
use formats::ReadOptions;
use platform::files::File;
use platform::process::{Child, Pipes};
use platform::task::Task;
use platform::threads::with_periodic_check;

/// The line with which our Python code says that it has started. A customised Python may print others before it.
const GREETING: &[u8] = b"hashland\n";
/// The most that is read while waiting for the greeting, and of the reason why none came.
const MAX_START_BYTES: u64 = 64 << 10;
/// The longest call, which has room for the longest cell list.
const MAX_CALL_BYTES: u64 = 1 << 30;
/// How often to look whether a script that was stopped must be killed.
const STOP_CHECK: Duration = Duration::from_millis(20);
/// How long to wait for the last of a script's error output, which a process that it detached may hold open.
const LAST_OUTPUT: Duration = Duration::from_millis(500);

/// A Python script, and how to run it.
pub struct Script {
    /// The file.
    pub path: PathBuf,
    /// What follows its name in `sys.argv`.
    pub arguments: Vec<OsString>,
    /// The interpreter. Without one, it is the one that `HASHLAND_PYTHON` names, or else the first on the `PATH`.
    pub python: Option<PathBuf>,
    /// For the patterns and rules that the script reads.
    pub read_options: ReadOptions,
}

/// How a script ended.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// It ran to its end, or exited without a message.
    Finished,
    /// It exited with a message.
    Exited(String),
    /// The user stopped it, or cancelled one of its questions.
    Stopped,
    /// It raised an exception, or could not be run.
    Failed(Failure),
}

/// Why a script failed.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Failure {
    /// What went wrong. It starts with the file and the line, if they are known.
    pub message: String,
    /// The text of that line, or nothing.
    pub source_line: String,
    /// The calls that led there, as Python prints them, or nothing.
    pub traceback: String,
}

fn failed(message: String) -> Ending {
    Ending::Failed(Failure { message, ..Failure::default() })
}

impl Script {
    /// Runs the script to its end, or until `stop` is cancelled. No process is left running.
    pub fn run(mut self, workspace: &mut Workspace, host: Arc<dyn Host>, stop: &Control) -> Ending {
        let name = self.path.display().to_string();
        if self.path.exists() && !self.path.is_file() {
            return failed(format!("{name} is not a plain file"));
        }
        match File::open(&self.path).and_then(|_| std::path::absolute(&self.path)) {
            Ok(path) if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lua")) => {
                return failed(format!("{name} is a Lua script, and hashland runs only Python scripts"));
            }
            Ok(path) => self.path = path,
            Err(error) => return failed(format!("{name}: {error}")),
        }
        let folder = match RunFolder::create() {
            Ok(folder) => folder,
            Err(error) => return failed(format!("cannot write the script's temporary files: {error}")),
        };
        let stop = Stop::new(stop.clone());
        let mut calls = Calls::new(&self, workspace, &*host, &stop, &folder.temporary_files());
        let mut reasons = Vec::new();
        for python in interpreter::candidates(self.python.as_deref()) {
            let outcome = match Child::spawn(folder.command(&python, &self)) {
                Ok((child, pipes)) => attend(&child, pipes, &mut calls, Arc::clone(&host), &stop),
                Err(error) if error.kind() == io::ErrorKind::NotFound => Err("not found".into()),
                Err(error) => Err(error.to_string()),
            };
            match outcome {
                _ if stop.is_requested() => return Ending::Stopped,
                Ok(ending) => return ending,
                Err(reason) => reasons.push(format!("{}: {reason}", python.display())),
            }
        }
        let advice = match self.python {
            Some(_) => "Choose another",
            None => "Install it from python.org, or name it in HASHLAND_PYTHON",
        };
        failed(format!("scripts need Python 3.7 or later ({}). {advice}", reasons.join("; ")))
    }

    /// The folder that the script is in.
    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new("."))
    }
}

/// Answers a child's calls until it exits. Fails with a reason if the child is no Python that can run scripts.
fn attend(
    child: &Child,
    pipes: Pipes,
    calls: &mut Calls<'_>,
    host: Arc<dyn Host>,
    stop: &Stop,
) -> Result<Ending, String> {
    let mut output = BufReader::new(pipes.output);
    let errors = Arc::new(Mutex::new(ErrorOutput::Held(String::new())));
    let mut error_reader = Task::spawn({
        let errors = Arc::clone(&errors);
        async move || read_errors(pipes.errors, &errors)
    });
    let enforce_stop = || stop.enforce(child);
    with_periodic_check(STOP_CHECK, enforce_stop, || {
        if wait_for_greeting(&mut output) {
            errors.lock().release_to(host);
            _ = answer_calls(output, pipes.input, calls, stop);
        }
    });
    let status = child.kill().map_or(String::new(), |status| format!(" ({status})"));
    error_reader.poll(LAST_OUTPUT);
    if let ErrorOutput::Held(text) = &*errors.lock() {
        return Err(text.lines().next_back().unwrap_or("it did not start as Python does").into());
    }
    Ok(calls.ending.take().unwrap_or_else(|| failed(format!("Python ended before the script did{status}"))))
}

fn wait_for_greeting(output: &mut impl BufRead) -> bool {
    let mut start = output.take(MAX_START_BYTES);
    let mut text = Vec::new();
    while start.read_until(b'\n', &mut text).is_ok_and(|count| count > 0) {
        if text.ends_with(GREETING) {
            return true;
        }
    }
    false
}

fn answer_calls(
    mut requests: impl BufRead,
    mut replies: impl Write,
    calls: &mut Calls<'_>,
    stop: &Stop,
) -> io::Result<()> {
    let mut line = Vec::new();
    loop {
        line.clear();
        requests.by_ref().take(MAX_CALL_BYTES).read_until(b'\n', &mut line)?;
        if !line.ends_with(b"\n") {
            return Ok(());
        }
        let result = serde_json::from_slice(&line).map_err(bad_argument).and_then(|call| calls.perform(call));
        let reply = match result {
            Ok(json) => format!("={json}\n"),
            Err(CallError::Failed(reason)) => format!("!{}\n", serde_json::Value::from(reason)),
            Err(CallError::Stopped) => {
                stop.note_told();
                "x\n".into()
            }
        };
        replies.write_all(reply.as_bytes())?;
    }
}

/// The error without its place in the JSON, which means nothing to the script's author.
fn bad_argument(error: serde_json::Error) -> CallError {
    let text = error.to_string();
    let reason = text.rsplit_once(" at line ").map_or(&*text, |(reason, _)| reason);
    if reason.contains("floating point") || reason.starts_with("invalid value: integer") {
        return "a number is out of range".into();
    }
    reason.replace("unknown variant", "unknown name").into()
}

/// What the child writes to its own standard error: Python's complaints, and the output of programs that the script starts.
enum ErrorOutput {
    /// Until the greeting, it is kept as the reason why none came.
    Held(String),
    PassedOn(Arc<dyn Host>),
}

impl ErrorOutput {
    fn add(&mut self, text: &str) {
        match self {
            Self::Held(held) if held.len() as u64 > MAX_START_BYTES => {}
            Self::Held(held) => held.push_str(text),
            Self::PassedOn(host) => host.print(Stream::Errors, text),
        }
    }

    fn release_to(&mut self, host: Arc<dyn Host>) {
        if let Self::Held(text) = std::mem::replace(self, Self::PassedOn(host))
            && !text.is_empty()
        {
            self.add(&text);
        }
    }
}

fn read_errors(pipe: impl Read, errors: &Mutex<ErrorOutput>) {
    let mut pipe = BufReader::new(pipe);
    let mut line = Vec::new();
    while pipe.by_ref().take(MAX_START_BYTES).read_until(b'\n', &mut line).is_ok_and(|count| count > 0) {
        errors.lock().add(&String::from_utf8_lossy(&line).replace("\r\n", "\n"));
        line.clear();
    }
}
