//! A census as JSON. It holds all that is needed to go on with the search.

use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;
use engine::life::Rule;
use platform::files::{File, atomic};
use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};

use crate::{Census, Error, ObjectCount, Settings, Symmetry};

/// This holds about two million kinds of object, which is several times what Catagolue has found in Life.
const MAX_FILE_BYTES: u64 = 256 << 20;

#[serde_as]
#[derive(Serialize, Deserialize)]
struct Report {
    #[serde_as(as = "DisplayFromStr")]
    rule: Rule,
    #[serde_as(as = "DisplayFromStr")]
    symmetry: Symmetry,
    seed: String,
    #[serde_as(as = "DisplayFromStr")]
    max_generations: u64,
    #[serde_as(as = "DisplayFromStr")]
    from: u64,
    #[serde_as(as = "DisplayFromStr")]
    soups: u64,
    objects: Vec<ObjectCount>,
    #[serde_as(as = "DisplayFromStr")]
    unsettled: u64,
    #[serde_as(as = "Vec<DisplayFromStr>")]
    unsettled_samples: Vec<u64>,
}

impl Census {
    /// How often a running search is saved. A crash or a power cut loses at most this much work.
    #[doc(hidden)]
    pub const SAVE_INTERVAL: Duration = Duration::from_secs(30);

    /// The JSON that `hashland search --json` prints.
    pub fn to_json(&self) -> String {
        let report = Report {
            rule: self.settings.rule().clone(),
            symmetry: self.settings.symmetry(),
            seed: self.settings.seed().to_owned(),
            max_generations: self.settings.generations().into(),
            from: self.soups.start,
            soups: self.soup_count(),
            objects: self.objects().into_iter().cloned().collect(),
            unsettled: self.unsettled,
            unsettled_samples: self.unsettled_samples.clone(),
        };
        serde_json::to_string(&report).expect("a report has only strings and lists")
    }

    /// Saves the JSON. The file is replaced whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        atomic::write(path.as_ref(), |out| writeln!(out, "{}", self.to_json()))
    }

    /// Reads what [`Census::save`] wrote, up to 256 MiB.
    pub fn load(path: impl AsRef<Path>) -> io::Result<Self> {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_FILE_BYTES {
            return Err(io::Error::other("it is past the limit of 256 MiB for a census"));
        }
        let mut text = String::new();
        DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .build(file.take(MAX_FILE_BYTES))
            .read_to_string(&mut text)?;
        Self::from_json(&text).map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
    }

    /// Reads what [`Census::to_json`] wrote.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let invalid = |cause: &str| Error::Json(cause.to_owned());
        let report: Report = serde_json::from_str(text).map_err(|error| invalid(&error.to_string()))?;
        let settings = Settings::new(&report.rule, report.symmetry, &report.seed)?;
        let end = report.from.checked_add(report.soups).ok_or_else(|| invalid("it has too many soups"))?;
        if report.unsettled > report.soups {
            return Err(invalid("more soups are unsettled than were run"));
        }
        let listed = report.objects.len();
        let census = Self {
            settings: settings.with_generations(report.max_generations)?,
            soups: report.from..end,
            objects: report.objects.into_iter().map(|object| (object.apgcode.clone(), object)).collect(),
            unsettled: report.unsettled,
            unsettled_samples: report.unsettled_samples,
        };
        if census.objects.len() < listed { Err(invalid("an apgcode is listed twice")) } else { Ok(census) }
    }
}
