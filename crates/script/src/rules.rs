//! Finding rules by name. Scripts switch rules often, and rewrite `.rule` files between switches.

use std::collections::HashMap;

use crate::error::CallResult;
use engine::life::Rule;
use formats::ReadOptions;
use platform::files;

/// A search through rules names each only once, so there is no use in keeping many.
const MAX_KEPT: usize = 64;

/// The rules that came from files, each with the bytes of its file, so that it is compiled again only if they change.
#[derive(Default)]
pub(crate) struct RuleCache(HashMap<String, (Rule, Vec<u8>)>);

impl RuleCache {
    pub fn find(&mut self, name: &str, options: &ReadOptions) -> CallResult<Rule> {
        if let Some((rule, bytes)) = self.0.get(name)
            && file_of(rule).as_ref() == Some(bytes)
        {
            return Ok(rule.clone());
        }
        let rule = options.find_rule(name)?;
        if let Some(bytes) = file_of(&rule) {
            if self.0.len() == MAX_KEPT {
                self.0.clear();
            }
            self.0.insert(name.into(), (rule.clone(), bytes));
        }
        Ok(rule)
    }
}

fn file_of(rule: &Rule) -> Option<Vec<u8>> {
    files::read(rule.rule_table()?.source.as_ref()?.path.as_ref()?).ok()
}
