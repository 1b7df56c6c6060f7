//! `hashland script`: runs one of Golly's Python scripts without a window.

mod terminal;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use super::input::{self, PatternOptions};
use super::numbers::parse_area;
use super::output_file::{OutputFile, print_pattern};
use super::pattern_report::PatternReport;
use super::{Failure, output, signals};
use engine::life::Rect;
use formats::Document;
use platform::files::atomic;
use script::{Ending, Host, LayerFile, LayerState, Scene, Script, Stream, Workspace};
use terminal::Terminal;

const EXAMPLES: &str = "\
Examples:
  hashland script path/to/oscar.py pulsar
  hashland script build.py --rule LifeHistory --out result.rle
  echo 1000 | hashland script goto.py acorn --json
  hashland script tile.py block --select=0,0,30x30 --out -
  hashland script search.py -- 16 C1

What the script prints goes to standard output, and its messages to standard error.
Each question reads a line of standard input, or takes its default if there is none.";

/// Run one of Golly's Python scripts without a window
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct ScriptArgs {
    /// The Python script. It can do anything that you can, so run only scripts that you trust
    #[arg(value_name = "SCRIPT")]
    file: PathBuf,
    /// The pattern to start with: a file, - for standard input, the name of a built-in pattern, or an apgcode
    /// [default: an empty board]
    pattern: Option<PathBuf>,
    /// Arguments for the script, which it finds in sys.argv
    #[arg(last = true, value_name = "ARGUMENT")]
    arguments: Vec<OsString>,
    /// Save the layer that is current at the end, as for run
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print a report on that layer as JSON, as for run
    #[arg(long)]
    json: bool,
    /// Start with a selection: X,Y,WxH, or all for the whole pattern
    #[arg(long, value_name = "AREA", value_parser = parse_selection, allow_hyphen_values = true)]
    select: Option<Area>,
    /// A file that stands for the clipboard. It is read if it exists, and written if the script copies
    #[arg(long, value_name = "FILE")]
    clipboard: Option<PathBuf>,
    /// The Python to use [default: HASHLAND_PYTHON, or the first on the PATH]
    #[arg(long, value_name = "PROGRAM")]
    python: Option<PathBuf>,
    #[command(flatten)]
    options: PatternOptions,
}

#[derive(Clone)]
enum Area {
    WholePattern,
    Rect(Rect),
}

impl ScriptArgs {
    pub fn execute(self) -> Result<ExitCode, Failure> {
        let prints_pattern = self.out.as_deref().is_some_and(input::is_dash);
        let target = OutputFile::for_option(self.out.as_deref(), self.json)?;
        let document = match &self.pattern {
            Some(pattern) => self.options.load(pattern)?,
            None => self.options.empty_board(&self.file)?,
        };
        let scene = Scene { layers: vec![self.first_layer(&document)], current: 0 };
        let mut workspace = Workspace::new(&scene, &document.universe);
        let clipboard = self.clipboard.as_deref().map(read_clipboard).transpose()?.unwrap_or_default();

        let stop = signals::interruptible();
        // A pattern or a report has standard output to itself.
        let print_to = if prints_pattern || self.json { Stream::Errors } else { Stream::Output };
        let terminal = Arc::new(Terminal::new(clipboard.clone(), print_to, stop.clone()));
        let script = Script {
            path: self.file.clone(),
            arguments: self.arguments.clone(),
            python: self.python.clone(),
            read_options: self.options.settings().read_options(),
        };
        let status = match script.run(&mut workspace, terminal.clone(), &stop) {
            Ending::Finished => ExitCode::SUCCESS,
            Ending::Exited(message) => {
                terminal::tell("exit", &message);
                ExitCode::FAILURE
            }
            Ending::Stopped if terminal.is_output_closed() => ExitCode::SUCCESS,
            Ending::Stopped => {
                output::tell("interrupted", "the script was stopped");
                signals::exit_status()
            }
            Ending::Failed(failure) => {
                _ = io::stderr().write_all(terminal::printable(&failure.traceback).as_bytes());
                terminal::tell("error", &failure.message);
                return Ok(ExitCode::FAILURE);
            }
        };

        let scene = workspace.scene();
        let document = scene.layers[scene.current].document();
        // No result is lost because another could not be written.
        let saved = target.map_or(Ok(()), |target| target.save_or_rescue(&document));
        let copied = match &self.clipboard {
            Some(path) if terminal.clipboard() != clipboard => write_clipboard(path, &terminal.clipboard()),
            None if terminal.clipboard() != clipboard => {
                output::tell("note", "the script copied something; --clipboard FILE keeps it");
                Ok(())
            }
            _ => Ok(()),
        };
        if prints_pattern {
            print_pattern(&document)?;
        } else if self.json {
            output::print_report(&PatternReport::of(&document.universe), true)?;
        }
        saved?;
        copied?;
        terminal.output_error().map_or(Ok(status), |error| Err(error.into()))
    }

    fn first_layer(&self, document: &Document) -> LayerState {
        let name = self.pattern.as_deref().filter(|path| !input::is_dash(path)).and_then(Path::file_name);
        let name = name.map_or("untitled".into(), |name| name.to_string_lossy().into());
        let path = self.pattern.as_deref().filter(|path| path.is_file());
        let mut layer = LayerState::new(0, name, document.universe.snapshot());
        layer.file = Arc::new(LayerFile::of(document, path.and_then(|path| std::path::absolute(path).ok())));
        let bounds = document.universe.pattern().bounds();
        if let Some(bounds) = &bounds {
            layer.view.camera.fit(bounds);
        }
        layer.selection = match self.select.clone() {
            Some(Area::WholePattern) => bounds.map(Into::into),
            Some(Area::Rect(area)) => Some(area.into()),
            None => None,
        };
        layer
    }
}

fn read_clipboard(path: &Path) -> Result<String, Failure> {
    match std::fs::read_to_string(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(output::file_error(path, error).into()),
        text => Ok(text.unwrap_or_default()),
    }
}

fn write_clipboard(path: &Path, text: &str) -> Result<(), Failure> {
    let written = atomic::write(path, |file| file.write_all(text.as_bytes()));
    Ok(written.map_err(|error| output::file_error(path, error))?)
}

fn parse_selection(text: &str) -> Result<Area, String> {
    if text == "all" { Ok(Area::WholePattern) } else { parse_area(text).map(Area::Rect) }
}
