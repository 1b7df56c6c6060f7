//! Finds the rule that a name stands for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::RuleText;
use crate::{Error, ErrorKind};
use engine::life::{Rule, RuleTable, split_grid};
use platform::files::{File, folders, read_dir};

/// Where a rule is looked for, besides the built-in rules, the user's rules folder and Golly's.
#[derive(Clone, Debug, Default)]
pub(crate) struct RuleSearch {
    /// The rules that came with the pattern.
    pub own: Vec<RuleText>,
    /// A table that is in use already.
    pub known: Option<Arc<RuleTable>>,
    pub pattern_folder: Option<PathBuf>,
    pub rule_dirs: Vec<PathBuf>,
}

impl RuleSearch {
    /// The rule for a rulestring or a name, with its grid.
    pub fn find(&self, text: &str) -> Result<Rule, Error> {
        let (name, grid) = match split_grid(text) {
            Ok(parts) => parts,
            // A built-in name may have a colon.
            Err(_) => return Ok(text.parse()?),
        };
        let of_table = |table| Rule::of_table(table).with_grid(grid);
        if let Some(own) = self.own_named(name).filter(|own| own.has_table()) {
            return self.compile(own.clone()).map(of_table);
        } else if let Some(known) = self.known.as_ref().filter(|known| known.name.eq_ignore_ascii_case(name))
        {
            return Ok(of_table(Arc::clone(known)));
        }
        let fault = match text.parse::<Rule>() {
            Ok(rule) => return Ok(rule),
            Err(fault) => fault,
        };
        let folders = self.folders();
        let mut without_table = self.own_named(name).cloned();
        for folder in &folders {
            match read_from(folder, name)? {
                Some(found) if found.has_table() => return self.compile(found).map(of_table),
                found => without_table = without_table.or(found),
            }
        }
        if let Some(found) = without_table {
            return self.compile(found).map(of_table);
        } else if name.contains(['/', ',']) {
            return Err(fault.into());
        }
        let places: Vec<String> = folders.iter().map(|folder| folder.display().to_string()).collect();
        Err(ErrorKind::Rule(fault.with_missing_file(&file_name(name), &places.join(", "))).into())
    }

    /// The rule of one file.
    pub fn read(&self, path: &Path) -> Result<Rule, Error> {
        self.compile(read_file(path)?).map(Rule::of_table)
    }

    /// The rule of a text whose first line is `@RULE` and a name.
    pub fn parse(&self, text: &str) -> Result<Rule, Error> {
        let title = text.lines().next().unwrap_or_default();
        let name = title.strip_prefix("@RULE ").map(str::trim).filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| Error::expected("@RULE and a name", title.as_bytes()))?;
        let rule = RuleText::read(name, format!("@RULE {name}"), text.as_bytes())?;
        self.compile(rule).map(Rule::of_table)
    }

    /// Whether a file that names the table, and does not hold it, would be read with the same table.
    pub fn finds(&self, table: &RuleTable) -> bool {
        self.find(&table.name).is_ok_and(|found| found.rule_table().is_some_and(|found| **found == *table))
    }

    fn own_named(&self, name: &str) -> Option<&RuleText> {
        let exact = self.own.iter().find(|own| own.name == name);
        exact.or_else(|| {
            self.own.iter().find(|own| file_name(&own.name).eq_ignore_ascii_case(&file_name(name)))
        })
    }

    fn folders(&self) -> Vec<PathBuf> {
        let given = self.pattern_folder.iter().chain(&self.rule_dirs).cloned();
        given.chain(folders::rules()).chain(folders::golly_rules()).collect()
    }

    /// `Worm-1` and `Worm-2` take what they lack of names, colours and icons from `Worm-shared`.
    fn compile(&self, mut rule: RuleText) -> Result<Arc<RuleTable>, Error> {
        if let Some((prefix, _)) = rule.name.rsplit_once('-') {
            let name = format!("{prefix}-shared");
            let in_folders = || self.folders().iter().find_map(|folder| read_from(folder, &name).ok()?);
            if let Some(shared) = self.own_named(&name).cloned().or_else(in_folders) {
                rule.add_shared_sections(&shared);
            }
        }
        rule.compile()
    }
}

/// The folder that a file is in.
pub(crate) fn folder_of(path: &Path) -> PathBuf {
    path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new(".")).to_owned()
}

/// No name leads out of the folder that is searched.
fn file_name(name: &str) -> String {
    format!("{}.rule", name.chars().take(250).collect::<String>().replace(['/', '\\', ':'], "_"))
}

/// Reads a rule's file, if the folder has it in any letter case.
fn read_from(folder: &Path, name: &str) -> Result<Option<RuleText>, Error> {
    let wanted = file_name(name);
    let in_other_case = || {
        let entries = read_dir(folder).into_iter().flatten().flatten();
        let alike = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(&wanted));
        alike.map(|entry| entry.path()).filter(|path| path.is_file()).min()
    };
    let path = Some(folder.join(&wanted)).filter(|path| path.is_file()).or_else(in_other_case);
    path.as_deref().map(read_file).transpose()
}

fn read_file(path: &Path) -> Result<RuleText, Error> {
    let shown = path.display().to_string();
    let file = File::open(path).map_err(|error| Error::from(error).in_inner_file(&shown))?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let rule = RuleText::read(&name, shown, file)?;
    Ok(RuleText { path: Some(std::path::absolute(path)?), ..rule })
}
