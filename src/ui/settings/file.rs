//! The settings as a JSON file.
//!
//! A save rewrites only the keys that this window changed, so what another window or a later release
//! put there stays. A file that cannot be understood is never written over.

use std::io::{self, Read};
use std::iter;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;
use platform::files::{self, File, atomic};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::Settings;

const VERSION: u64 = 1;
const MAX_BYTES: u64 = 1 << 20;

type JsonObject = Map<String, Value>;

pub(super) struct LoadedSettings {
    pub(super) settings: Settings,
    pub(super) problem: Option<String>,
    pub(super) writable: bool,
}

/// Reads the file. A damaged one is set aside, and the defaults stand in for it.
pub(super) fn load(path: &Path) -> LoadedSettings {
    let mut is_newer = false;
    let settings = read(path).and_then(|keys| {
        is_newer = keys.get("version").and_then(Value::as_u64) > Some(VERSION);
        Ok(Settings::deserialize(Value::Object(keys))?)
    });
    let error = match settings {
        Ok(settings) => return LoadedSettings { settings, problem: None, writable: true },
        Err(error) => error,
    };
    let is_damaged = matches!(error.kind(), io::ErrorKind::InvalidData | io::ErrorKind::UnexpectedEof);
    let names = iter::once(String::new()).chain((2..1000).map(|number| format!("-{number}")));
    let aside =
        names.map(|number| path.with_extension(format!("damaged{number}.json"))).find(|to| !to.exists());
    let aside = aside.filter(|to| is_damaged && !is_newer && files::rename(path, to).is_ok());
    let problem = match &aside {
        Some(to) => format!(
            "The settings were damaged ({error}) and have been reset. The old file is {}",
            to.display()
        ),
        None => {
            format!("Cannot read {} ({error}), so changes to the settings will not be kept", path.display())
        }
    };
    LoadedSettings { settings: Settings::default(), problem: Some(problem), writable: aside.is_some() }
}

/// Writes the keys that differ between `before` and `after`, and those that the file lacks.
pub(super) fn save_changes(path: &Path, before: &Settings, after: &Settings) -> Result<(), String> {
    let save = || -> io::Result<()> {
        let (mut keys, before) = (read(path)?, keys_of(before)?);
        keys.entry("version").or_insert(VERSION.into());
        for (key, value) in keys_of(after)? {
            if before.get(&key) != Some(&value) || !keys.contains_key(&key) {
                keys.insert(key, value);
            }
        }
        path.parent().map_or(Ok(()), files::create_dir_all)?;
        atomic::write(path, |out| writeln!(out, "{:#}", Value::Object(keys)))
    };
    save().map_err(|error| format!("Cannot save the settings in {}: {error}", path.display()))
}

fn read(path: &Path) -> io::Result<JsonObject> {
    let mut text = String::new();
    match File::open(path) {
        Ok(file) => DecodeReaderBytes::new(file.take(MAX_BYTES)).read_to_string(&mut text)?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(JsonObject::new()),
        Err(error) => return Err(error),
    };
    Ok(serde_json::from_str(&text)?)
}

fn keys_of(settings: &Settings) -> io::Result<JsonObject> {
    // JSON cannot hold a path that is not Unicode, and one such must not cost the other settings.
    let mut settings = settings.clone();
    for paths in [&mut settings.recent_files, &mut settings.library_folders] {
        paths.retain(|path| path.to_str().is_some());
    }
    Ok(serde_json::from_value(serde_json::to_value(settings)?)?)
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::PathBuf;

    use super::super::{SettingsWriter, update};
    use super::*;

    /// As release 0.1 wrote it. Every later release must read it alike.
    const VERSION_1: &str = r#"{
  "age_colors": true,
  "controls_open": false,
  "dark_theme": false,
  "games": {},
  "grid_lines": false,
  "last_host": "[::1]:7000",
  "library_folders": [
    "/patterns"
  ],
  "listen_on": "7000",
  "own_color": 4,
  "player_name": "Ada",
  "recent_files": [
    "/patterns/gun.rle"
  ],
  "serial_glyphs": true,
  "spaced_grid": true,
  "statistics_open": false,
  "version": 1,
  "window_size": [
    1600,
    900
  ]
}
"#;

    fn file_with(text: &str) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.json");
        fs::write(&path, text).unwrap();
        (folder, path)
    }

    fn visit(folder: &Path) -> (SettingsWriter, egui::Context) {
        let (settings_writer, context) =
            (SettingsWriter::open(Some(folder.into())), egui::Context::default());
        settings_writer.install(&context);
        (settings_writer, context)
    }

    #[test]
    fn version_1_reads_and_writes_as_it_always_has() {
        let expected = Settings {
            dark_theme: false,
            grid_lines: false,
            age_colors: true,
            controls_open: false,
            statistics_open: false,
            window_size: [1600, 900],
            library_folders: vec!["/patterns".into()],
            recent_files: vec!["/patterns/gun.rle".into()],
            own_color: Some(4),
            serial_glyphs: true,
            spaced_grid: true,

            player_name: "Ada".into(),
            listen_on: "7000".into(),
            last_host: "[::1]:7000".into(),
            games: Map::new(),
            ..Settings::default()
        };
        for text in [VERSION_1.into(), format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"))] {
            assert_eq!(load(&file_with(&text).1).settings, expected);
        }
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/settings.json");
        save_changes(&path, &Settings::default(), &expected).unwrap();
        let (written, first) = (read(&path).unwrap(), serde_json::from_str::<JsonObject>(VERSION_1).unwrap());
        assert!(first.iter().all(|(key, value)| written[key] == *value), "{written:?}");
    }

    #[test]
    fn unknown_keys_and_another_windows_changes_survive() {
        let (folder, path) = file_with(r#"{"version": 7, "sound": {"volume": 3}}"#);
        let (first, second) = (visit(folder.path()), visit(folder.path()));
        update(&first.1, |settings| settings.dark_theme = false);
        drop(first);
        update(&second.1, |settings| settings.age_colors = true);
        drop(second);
        let keys = read(&path).unwrap();
        assert_eq!((&keys["version"], &keys["sound"]["volume"]), (&7.into(), &3.into()));
        assert_eq!((&keys["dark_theme"], &keys["age_colors"]), (&false.into(), &true.into()));
    }

    #[test]
    fn damage_is_reported_and_the_file_is_kept() {
        for text in ["", "{\"grid_lines\": tru", "[1]", "{\"window_size\": \"big\"}"] {
            let (folder, path) = file_with(text);
            fs::write(folder.path().join("settings.damaged.json"), "earlier").unwrap();
            let loaded = load(&path);
            assert!(loaded.problem.unwrap().contains("settings.damaged-2.json"), "{text}");
            assert_eq!(fs::read_to_string(folder.path().join("settings.damaged-2.json")).unwrap(), text);
            assert_eq!(loaded.settings, Settings::default());
        }
    }

    #[test]
    fn a_later_releases_file_that_we_cannot_read_is_left_alone() {
        let text = r#"{"version": 2, "window_size": "full"}"#;
        let (folder, path) = file_with(text);
        let (settings_writer, context) = visit(folder.path());
        update(&context, |settings| settings.age_colors = true);
        drop(settings_writer);
        assert!(super::super::take_problem(&context).unwrap().contains("will not be kept"));
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}
