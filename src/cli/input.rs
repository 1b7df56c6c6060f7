//! The arguments of every command that takes a pattern: where it is, and how to run it.

use std::fs::File;
use std::io;
use std::path::{self, Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::engine_options::EngineOptions;
use super::signals::InterruptibleReader;
use super::{Failure, output};
use engine::life::{Grid, Rule};
use engine::{Engine, Universe};
use explore::library;
use formats::{Document, ReadOptions, apgcode};
use session::EngineSettings;

/// The help for a FILE that [`PatternOptions::load`] takes.
pub(super) const FILE_HELP: &str =
    "A pattern file, - for standard input, the name of a built-in pattern, or an apgcode such as xq4_153";

#[derive(clap::Args)]
#[command(next_help_heading = "Rule")]
pub(super) struct PatternOptions {
    /// Use this rule instead of the file's. Examples: B36/S23, HighLife, B3/S2-i34q, B2/S34H, MAP...,
    /// 345/2/4, LifeSuper, QuadLife, B3(90)/S23Colors, R2,C2,S6-9,B7-8, WireWorld, the name of a .rule file,
    /// Life:T64,64, Life:P40,0, Life:K40*,30
    #[arg(long, value_name = "RULE", requires = "file")]
    rule: Option<String>,
    /// Also look for NAME.rule in this folder. It may be given any number of times
    #[arg(long = "rule-dir", value_name = "DIR")]
    rule_dirs: Vec<PathBuf>,

    /// The pattern to read from a zip file that holds several
    #[arg(long, value_name = "NAME", requires = "file")]
    entry: Option<String>,

    /// Random seed, for rules with chances such as B3(90)/S23 [default: the file's, or 0]
    #[arg(long, value_name = "S", requires = "file")]
    seed: Option<u64>,
    #[command(flatten)]
    pub compute: EngineOptions,
}

impl PatternOptions {
    /// The settings for the window or a script, which go on to open other files.
    pub fn settings(&self) -> EngineSettings {
        let mut settings = self.compute.settings();
        settings.rule_dirs = self.rule_dirs.clone().leak();
        settings
    }

    /// Reads FILE, ready to run, and passes on any warnings.
    pub fn load(&self, file: &Path) -> Result<Document, Failure> {
        Ok(self.prepared(read(file, &self.read_options())?))
    }

    /// An empty board under the chosen rule, which is also looked for beside a file.
    pub fn empty_board(&self, beside: &Path) -> Result<Document, Failure> {
        let options = self.read_options().beside(Some(beside));
        let rule = self.rule.as_deref().map(|name| options.find_rule(name)).transpose()?;
        let universe = Universe::new(self.compute.store().empty(), rule.unwrap_or_default())?;
        Ok(self.prepared(Document::new(universe)))
    }

    fn read_options(&self) -> ReadOptions {
        let options = ReadOptions::new(self.compute.store()).with_rule_dirs(&self.rule_dirs);
        options.with_rule_named(self.rule.clone()).with_entry(self.entry.clone())
    }

    fn prepared(&self, mut document: Document) -> Document {
        let universe = &mut document.universe;
        self.compute.settings().apply(universe);
        if let Some(seed) = self.seed {
            universe.set_seed(seed);
        }
        document
    }

    /// Says so if a rule or a seed was given for a file that is not run as a pattern.
    #[cfg(feature = "gui")]
    pub fn note_unused(&self) {
        if self.rule.is_some() || self.seed.is_some() {
            output::tell("note", "a recording or a challenge has its own rule and seed");
        }
    }

    /// Says so if the engine that was asked for cannot run the rule.
    pub fn note_engine(&self, rule: &Rule) {
        let what = match rule.grid() {
            _ if self.compute.engine != Engine::HashLife => return,
            _ if rule.is_fuzzy() => "a fuzzy rule",
            _ if !engine::hashlife_can_run(rule) => "this wide rule",
            Grid::Plane => return,
            _ => "a bounded grid near its edges",
        };
        output::tell("note", format_args!("HashLife cannot run {what}, so tiles will"));
    }
}

/// The patterns to choose from, if a zip file was not read because it holds several.
pub(super) fn choices(failure: &Failure) -> Option<&[String]> {
    match failure.downcast_ref::<formats::Error>()?.kind() {
        formats::ErrorKind::Choice(names) => Some(names),
        _ => None,
    }
}

/// Whether the path is `-`, which stands for standard input or output.
pub(super) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The bytes of a file or of standard input. A signal ends any wait for them.
pub(super) fn open_stream(file: &Path) -> io::Result<InterruptibleReader> {
    if is_dash(file) {
        Ok(InterruptibleReader::new(io::stdin()))
    } else {
        File::open(file).map(InterruptibleReader::new)
    }
}

/// What messages call FILE.
pub(super) fn name_of(file: &Path) -> String {
    if is_dash(file) { "standard input".to_owned() } else { file.display().to_string() }
}

/// Whether FILE is an apgcode. A file of that name comes first.
pub(super) fn is_apgcode(file: &Path) -> bool {
    file.to_str().is_some_and(apgcode::is_code) && (!file.exists() || file.is_dir())
}

/// Reads FILE, and prints any warnings about it.
pub(super) fn read(file: &Path, options: &ReadOptions) -> Result<Document, Failure> {
    let document = read_quietly(file, options)?;
    for warning in &document.warnings {
        output::tell("warning", format_args!("{}: {warning}", name_of(file)));
    }
    Ok(document)
}

fn read_quietly(file: &Path, options: &ReadOptions) -> Result<Document, Failure> {
    let name = name_of(file);
    if is_dash(file) {
        return Ok(formats::read(io::stdin().lock(), &name, options)?);
    } else if is_apgcode(file) {
        return Ok(formats::read(name.as_bytes(), &name, options)?);
    }
    let is_bare_name = !name.contains(|c| c == '.' || path::is_separator(c));
    // A folder of the same name, such as `glider`, is not what was meant.
    if is_bare_name && (!file.exists() || file.is_dir()) {
        let unknown = || format!("{name}: no such file or built-in pattern, nor an apgcode such as xq4_153");
        let entry = library::find(&name).ok_or_else(unknown)?;
        return Ok(formats::read(entry.text().as_bytes(), &name, options)?);
    }
    Ok(formats::open(file, options)?)
}

/// Parses one of `choices` by its name, in any case.
pub(super) fn named<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(T, &'static str); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(_, name)| name)).try_map(move |text| {
        let found = choices.iter().find(|(_, name)| name.eq_ignore_ascii_case(&text));
        found.map(|&(choice, _)| choice).ok_or("unknown")
    })
}
