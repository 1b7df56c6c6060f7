//! Finding rules by name. Scripts switch rules often, and rewrite `.rule` files between switches.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::error::CallResult;
use engine::life::{Rule, split_grid};
use formats::ReadOptions;
use platform::files;

/// A search through rules names each only once, so there is no use in keeping many.
const MAX_KEPT: usize = 64;

/// The rules that came from files, each with the bytes of its file, so that it is compiled again only if they change.
#[derive(Default)]
pub(crate) struct RuleCache(HashMap<String, (Rule, Vec<u8>)>);

impl RuleCache {
    /// A file in `own_folders` comes before a built-in rule of the same name, since Golly has few of those names.
    pub fn find(&mut self, name: &str, own_folders: &[PathBuf], options: &ReadOptions) -> CallResult<Rule> {
        if let Some((rule, bytes)) = self.0.get(name)
            && file_of(rule).as_ref() == Some(bytes)
        {
            return Ok(rule.clone());
        }
        let rule = match own_table(name, own_folders, options) {
            Some(rule) => rule,
            None => options.find_rule(name)?,
        };
        if let Some(bytes) = file_of(&rule) {
            if self.0.len() == MAX_KEPT {
                self.0.clear();
            }
            self.0.insert(name.into(), (rule.clone(), bytes));
        }
        Ok(rule)
    }
}

fn own_table(text: &str, folders: &[PathBuf], options: &ReadOptions) -> Option<Rule> {
    let (name, grid) = split_grid(text).ok()?;
    // A rulestring names no file. Scripts try thousands of them.
    if name.contains(['/', '\\', ',']) {
        return None;
    }
    let path =
        folders.iter().map(|folder| folder.join(format!("{name}.rule"))).find(|path| path.is_file())?;
    Some(options.read_rule(&path).ok()?.with_grid(grid))
}

fn file_of(rule: &Rule) -> Option<Vec<u8>> {
    files::read(rule.rule_table()?.source.as_ref()?.path.as_ref()?).ok()
}
