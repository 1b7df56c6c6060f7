//! Where `--out` puts a pattern.

use std::io;
use std::path::Path;

use super::{input, output};
use engine::Universe;
use formats::golly::{self, Alternative, Incompatibility};
use formats::{Document, ErrorKind, Format};
use platform::files::atomic;

/// A file that `--out` names, and that could be written when the run began.
pub(super) struct OutputFile<'a> {
    path: &'a Path,
    format: Format,
}

impl<'a> OutputFile<'a> {
    pub fn new(path: &'a Path) -> Result<Self, formats::Error> {
        let target = Self { path, format: Format::of_path(path)? };
        atomic::check(path).map_err(|error| target.file_error(error.into()))?;
        Ok(target)
    }

    /// The file that `--out` names, unless it names standard output. It exits if `--json` needs that too.
    pub fn for_option(out: Option<&'a Path>, json: bool) -> Result<Option<Self>, formats::Error> {
        match out {
            Some(path) if !input::is_dash(path) => Self::new(path).map(Some),
            Some(_) if json => {
                let message = "--json and --out - would both write to standard output\n";
                clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).exit()
            }
            _ => Ok(None),
        }
    }

    fn file_error(&self, error: formats::Error) -> formats::Error {
        error.in_file(&self.path.display().to_string())
    }

    /// Finds out whether the format can hold the universe.
    pub fn check(&self, universe: &Universe) -> Result<(), formats::Error> {
        self.format.check(universe).map_err(|error| self.file_error(error))
    }

    /// Saves, and says if Golly could not use the file.
    pub fn save_for_golly(&self, document: &Document) -> Result<(), formats::Error> {
        self.save(document)?;
        note_obstacle(self.format, &document.universe);
        Ok(())
    }

    pub fn save(&self, document: &Document) -> Result<(), formats::Error> {
        formats::save(self.path, document)?;
        let forgotten = self.format.forgets(&document.universe).join(" or the ");
        if !forgotten.is_empty() {
            let format = self.format;
            output::tell("note", format_args!("{format} does not keep the {forgotten}; .rle and .mc do"));
        }
        Ok(())
    }

    /// Saves. If that fails, it also tries a new macrocell file beside the one that was asked for.
    pub fn save_or_rescue(&self, document: &Document) -> Result<(), formats::Error> {
        self.save_for_golly(document).inspect_err(|_| {
            let mut names = (1..100).map(|number| self.path.with_extension(format!("rescued-{number}.mc")));
            let rescue = names.find(|path| !path.exists());
            if let Some(path) = rescue.filter(|path| formats::save(path, document).is_ok()) {
                output::tell("note", format_args!("the result is in {} instead", path.display()));
            }
        })
    }
}

/// Writes the pattern to standard output.
pub(super) fn print_pattern(document: &Document) -> Result<(), formats::Error> {
    note_obstacle(Format::Rle, &document.universe);
    formats::write(io::stdout().lock(), Format::Rle, document).or_else(|error| match error.kind() {
        ErrorKind::Io(cause) if output::is_closed_pipe(cause) => Ok(()),
        _ => Err(error.in_file("standard output")),
    })
}

/// Says what would keep Golly from using the universe in a format, and which options would help.
fn note_obstacle(format: Format, universe: &Universe) {
    let Some(Incompatibility { cause, remedy }) = golly::obstacle(format, universe) else { return };
    let advice = match remedy {
        Some(Alternative { format, rule }) => {
            let rule = rule.map_or(String::new(), |rule| format!("--rule {rule} "));
            format!("for Golly, convert it with {rule}--gens 0 --out FILE.{}", format.extension())
        }
        None => "no other format would do".to_owned(),
    };
    output::tell("note", format_args!("{cause}; {advice}"));
}

#[test]
fn a_result_that_its_format_cannot_hold_is_rescued_beside_earlier_ones() {
    let folder = tempfile::tempdir().unwrap();
    let [asked, earlier, rescued] =
        ["a.rle", "a.rescued-1.mc", "a.rescued-2.mc"].map(|name| folder.path().join(name));
    std::fs::write(&earlier, "earlier").unwrap();
    let vast = formats::read(&b"999999999999o!"[..], "line", &Default::default()).unwrap();
    OutputFile::new(&asked).unwrap().save_or_rescue(&vast).unwrap_err();
    assert_eq!(formats::load(rescued).unwrap().pattern(), vast.universe.pattern());
    assert_eq!((asked.exists(), std::fs::read(earlier).unwrap()), (false, b"earlier".into()));
}
