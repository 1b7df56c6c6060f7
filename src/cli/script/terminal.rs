//! The terminal as a script's host: messages go to standard error, and answers come from standard input.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::OnceLock;
use std::time::Duration;

use parking_lot::Mutex;

use crate::cli::output;
use engine::Control;
use engine::life::Point;
use platform::process;
use platform::task::{self, Receiver, RecvTimeoutError, TryRecvError};
use script::{Controls, FileKind, FileQuestion, Host, LayerId, MessageKind, Question, Scene, Stream, View};

/// How often a wait for input looks for Ctrl+C.
const STOP_CHECK: Duration = Duration::from_millis(50);
/// A longer line of input is read as several.
const MAX_LINE_BYTES: u64 = 16 << 20;
/// A script that takes a default so often in a row for the same question will never accept it.
const MAX_REPEATS: u32 = 1000;
/// A script that has only looked for events for this long is taken to be waiting for one.
const WAITING_AFTER: Duration = Duration::from_millis(500);
/// It fails if it waits for this long when standard input has ended.
const MAX_WAIT: Duration = Duration::from_secs(10);

pub(super) struct Terminal {
    /// Where the script's standard output goes.
    print_to: Stream,
    stop: Control,
    /// Standard input is read only once the script wants it.
    lines: OnceLock<Receiver<String>>,
    /// Whether standard input is a terminal.
    is_typed: bool,
    output_error: OnceLock<io::Error>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    clipboard: String,
    controls: Controls,
    last_message: String,
    /// A line that was read for an event, and is none.
    kept_line: Option<String>,
    /// The last question that had no input, and how often in a row it was asked.
    unanswered: Option<(Question, u32)>,
    has_explained_events: bool,
}

impl Terminal {
    pub fn new(clipboard: String, print_to: Stream, stop: Control) -> Self {
        let state = Mutex::new(State { clipboard, ..State::default() });
        Self {
            print_to,
            stop,
            lines: OnceLock::new(),
            is_typed: io::stdin().is_terminal(),
            output_error: OnceLock::new(),
            state,
        }
    }

    /// Whether the script was stopped because its reader has left, as `head` does.
    pub fn is_output_closed(&self) -> bool {
        self.output_error.get().is_some_and(output::is_closed_pipe)
    }

    /// Why some of what the script printed was lost.
    pub fn output_error(&self) -> Option<String> {
        let error = self.output_error.get().filter(|error| !output::is_closed_pipe(error))?;
        Some(format!("standard output: {error}"))
    }

    fn lines(&self) -> &Receiver<String> {
        self.lines.get_or_init(|| {
            let (sender, lines) = task::bounded(0);
            std::thread::spawn(move || {
                let mut input = io::stdin().lock();
                let mut line = Vec::new();
                while input
                    .by_ref()
                    .take(MAX_LINE_BYTES)
                    .read_until(b'\n', &mut line)
                    .is_ok_and(|count| count > 0)
                {
                    _ = sender.send(String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).to_owned());
                    line.clear();
                }
            });
            lines
        })
    }

    /// There is none at the end of the input, or after Ctrl+C.
    fn read_line(&self) -> Option<String> {
        if let Some(line) = self.state.lock().kept_line.take() {
            return Some(line);
        }
        while !self.stop.is_cancelled() {
            match self.lines().recv_timeout(STOP_CHECK) {
                Err(RecvTimeoutError::Timeout) => {}
                line => return line.ok(),
            }
        }
        None
    }

    /// Reads an answer. An empty line, or the end of the input, gives the default.
    fn prompt(&self, question: &Question, text: &str, default: &str) -> Result<String, String> {
        let offer = if default.is_empty() { String::new() } else { format!(" [{default}]") };
        _ = write!(io::stderr(), "{} ", printable(&format!("{}{offer}", text.trim_end())));
        let line = self.read_line();
        let answer = line.clone().filter(|line| !line.is_empty()).unwrap_or_else(|| default.into());
        if line.is_none() || !self.is_typed {
            _ = writeln!(io::stderr(), "{}", printable(&answer));
        }
        let unanswered = &mut self.state.lock().unanswered;
        let repeats =
            unanswered.take().filter(|(last, _)| last == question).map_or(0, |(_, repeats)| repeats);
        if repeats == MAX_REPEATS {
            return Err("the script keeps asking the same question, and standard input has ended".into());
        } else if line.is_none() {
            *unanswered = Some((question.clone(), repeats + 1));
        }
        Ok(answer)
    }

    /// A path that is typed counts from the folder in which the command was given.
    fn ask_for_file(&self, question: &Question, file: &FileQuestion) -> Result<Option<String>, String> {
        let offered = file.folder.join(&file.name);
        let is_usable = match file.kind {
            FileKind::Folder => false,
            FileKind::Existing => offered.is_file(),
            FileKind::New => !offered.exists(),
            FileKind::Any => !offered.is_dir(),
        };
        let default = if is_usable { offered.to_string_lossy() } else { "".into() };
        let answer = self.prompt(question, &format!("{}:", file.title.trim_end_matches(':')), &default)?;
        Ok(std::path::absolute(answer).ok().map(|path| path.to_string_lossy().into()))
    }
}

impl Host for Terminal {
    fn update(&self, _: Scene) {}

    fn view(&self, _: LayerId) -> Option<View> {
        None
    }

    fn message(&self, kind: MessageKind, text: &str) {
        let is_repeat = std::mem::replace(&mut self.state.lock().last_message, text.into()) == text;
        match kind {
            _ if is_repeat || text.trim().is_empty() => {}
            MessageKind::Status => _ = writeln!(io::stderr(), "{}", printable(text)),
            MessageKind::Error => tell("warning", text),
        }
    }

    fn print(&self, stream: Stream, text: &str) {
        let text = printable(text);
        if stream == Stream::Errors || self.print_to == Stream::Errors {
            _ = io::stderr().write_all(text.as_bytes());
            return;
        }
        let mut out = io::stdout().lock();
        if let Err(error) = out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
            _ = self.output_error.set(error);
            self.stop.cancel();
        }
    }

    fn ask(&self, question: Question) -> Result<Option<String>, String> {
        match &question {
            Question::Note { text, is_warning, .. } => {
                tell(if *is_warning { "warning" } else { "note" }, text);
                Ok(Some(String::new()))
            }
            Question::Line { .. } => Ok(self.read_line()),
            Question::Text { prompt, initial, .. } => self.prompt(&question, prompt, initial).map(Some),
            Question::Choice { title, text, labels } => {
                let choices = labels.join(", ");
                let default = labels.first().map_or("", String::as_str);
                let answer = self.prompt(&question, &format!("{title}\n{text} ({choices})"), default)?;
                let label = labels.iter().find(|label| label.eq_ignore_ascii_case(answer.trim()));
                Ok(Some(label.ok_or_else(|| format!("the answer {answer:?} is none of {choices}"))?.clone()))
            }
            Question::File(file) => self.ask_for_file(&question, file),
        }
    }

    fn collect_events(&self, _: bool) {}

    /// A line from a pipe or a file may be the answer to a later question. Unless it spells out an event, it is kept until
    /// the script is waiting.
    fn next_event(&self, idle: Duration) -> Result<Option<String>, String> {
        let is_waiting = idle > WAITING_AFTER;
        let mut state = self.state.lock();
        if is_waiting && !std::mem::replace(&mut state.has_explained_events, true) {
            tell(
                "note",
                "the script looks for a key or a click; type one, such as: q, key space none, click 3 4 left none",
            );
        }
        if self.lines.get().is_none() && process::is_in_background() {
            return Ok(None);
        }
        match state.kept_line.take().map_or_else(|| self.lines().try_recv(), Ok) {
            Ok(line) if is_event(&line) => Ok(Some(line)),
            Ok(line) if is_waiting || self.is_typed => Ok(Some(key_event(line.trim()))),
            Ok(line) => {
                state.kept_line = Some(line);
                Ok(None)
            }
            Err(TryRecvError::Disconnected) if idle > MAX_WAIT => Err(
                "the script waits for a key or a click, and standard input has ended. Run it in the window"
                    .into(),
            ),
            Err(_) => Ok(None),
        }
    }

    fn handle_event(&self, _: &str) {}

    fn pointed_cell(&self) -> Option<Point> {
        None
    }

    fn clipboard(&self) -> String {
        self.state.lock().clipboard.clone()
    }

    fn set_clipboard(&self, text: String) {
        self.state.lock().clipboard = text;
    }

    fn controls(&self) -> Controls {
        self.state.lock().controls
    }

    fn set_controls(&self, controls: Controls) {
        self.state.lock().controls = controls;
    }
}

fn is_event(line: &str) -> bool {
    let kinds = ["key", "kup", "click", "mup", "zoomin", "zoomout"];
    line.split_once(' ').is_some_and(|(kind, _)| kinds.contains(&kind))
}

/// The event of pressing a key, given its name. An empty line is Enter.
fn key_event(name: &str) -> String {
    format!("key {} none", if name.is_empty() { "return" } else { name })
}

/// As [`output::tell`], for a message that may have several lines.
pub(super) fn tell(label: &str, message: &str) {
    _ = writeln!(io::stderr(), "{label}: {}", printable(message));
}

/// As [`output::escaped`], but line ends and tabs stay.
pub(super) fn printable(text: &str) -> String {
    let line = |line: &str| line.split('\t').map(output::escaped).collect::<Vec<_>>().join("\t");
    text.replace("\r\n", "\n").split('\n').map(line).collect::<Vec<_>>().join("\n")
}
