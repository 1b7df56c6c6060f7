//! A document while it is being read: all that the readers learn besides the cells.

use std::cell::OnceCell;
use std::slice;

use super::document::ChosenRule;
use super::palette::Palette;
use super::rule_file::RuleText;
use super::rule_file::search::RuleSearch;
use super::source::Source;
use super::{Document, Error, ReadOptions, ViewSettings, annotations, comments, format, viewer_script};
use engine::life::{Family, Generations, Grid, Point, Rule, State, split_grid};
use engine::{Canvas, Pattern, Store, Universe};

pub(super) struct Draft<'a> {
    options: &'a ReadOptions,
    /// The rule as the file spells it, and its line. A later line may replace it.
    stated_rule: Option<(String, Option<u64>)>,
    search: RuleSearch,
    /// The rule in force, once it was found. Finding it may read and expand a table.
    found_rule: OnceCell<Rule>,
    /// The first state that the stated rule lacks. A table below the cells may still replace that rule.
    pub state_error: Option<Error>,
    comments: Vec<String>,
    comment_bytes: usize,
    pub generation: Generations,
    pub seed: u64,
    /// Where the text of the cells begins, if the format says so. Labels count from there.
    pub text_origin: Option<Point>,
    pub settings: Option<ViewSettings>,
    pub warnings: Vec<String>,
    /// See [`Document::has_unread_text`].
    pub has_unread_text: bool,
}

impl<'a> Draft<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        Self {
            options,
            stated_rule: None,
            search: options.search.clone(),
            found_rule: OnceCell::new(),
            state_error: None,
            comments: Vec::new(),
            comment_bytes: 0,
            generation: Generations::ZERO,
            seed: 0,
            text_origin: None,
            settings: None,
            warnings: Vec::new(),
            has_unread_text: false,
        }
    }

    pub fn store(&self) -> &'a Store {
        &self.options.store
    }

    /// An empty canvas with its origin at (0, 0).
    pub fn canvas(&self) -> Canvas {
        Canvas::new(self.store().empty(), Point::default())
    }

    pub fn set_rule(&mut self, text: &[u8], line: impl Into<Option<u64>>) {
        if !text.trim_ascii().is_empty() {
            self.stated_rule = Some((String::from_utf8_lossy(text).into_owned(), line.into()));
            self.found_rule.take();
        }
    }

    /// Adds rules that the file defines.
    pub fn add_rules(&mut self, rules: Vec<RuleText>) {
        if !rules.is_empty() {
            self.search.own.extend(rules);
            self.found_rule.take();
        }
    }

    /// The rule in force: the caller's, or else the one that the file names or defines, or else Life.
    pub fn rule(&self) -> Result<Rule, Error> {
        if let Some(rule) = self.found_rule.get() {
            return Ok(rule.clone());
        }
        let rule = match (&self.options.rule, &self.stated_rule) {
            (Some(ChosenRule::Given(rule)), _) => rule.clone(),
            (Some(ChosenRule::Named(text)), _) => self.search.find(text)?,
            (None, None) => self.own_table().map_or(Ok(Rule::LIFE), |own| self.search.find(&own.name))?,
            (None, Some((text, line))) => self.search.find(text).map_err(|error| match line {
                Some(line) if error.line().is_none() && !error.has_inner_file() => error.at(*line),
                _ => error,
            })?,
        };
        Ok(self.found_rule.get_or_init(|| rule).clone())
    }

    fn own_table(&self) -> Option<&RuleText> {
        self.search.own.iter().find(|own| own.has_table())
    }

    /// The grid of the rule in force, which is known even while that rule's table is not.
    pub fn grid(&self) -> Grid {
        let text = match &self.options.rule {
            Some(ChosenRule::Named(text)) => Some(text),
            _ => self.stated_rule.as_ref().map(|(text, _)| text),
        };
        let as_spelled = || Some(split_grid(text?).ok()?.1);
        self.rule().ok().map(|rule| rule.grid()).or_else(as_spelled).unwrap_or_default()
    }

    /// The file's rule, whatever the caller's, if it gives one that we run.
    pub fn file_rule(&self) -> Option<Rule> {
        self.stated_rule.as_ref()?.0.parse().ok()
    }

    /// The states that the file may hold. If the caller chose the rule, all are allowed and converted later. They are
    /// also allowed while the rule is unknown, since the file may yet define it.
    pub fn palette(&self) -> Palette {
        Palette { rule: if self.options.rule.is_some() { None } else { self.rule().ok() } }
    }

    pub fn comment(&mut self, text: &[u8]) -> Result<(), Error> {
        let text = String::from_utf8_lossy(text).into_owned();
        self.comment_bytes += comments::size(slice::from_ref(&text));
        if self.comment_bytes > comments::MAX_BYTES {
            return Err(comments::too_large());
        }
        self.comments.push(text);
        Ok(())
    }

    /// Keeps a line that [`comments::tagged`] split. `#N` and `#O` lines become the name and the author.
    pub fn tagged_comment(&mut self, tag: u8, text: &[u8]) -> Result<(), Error> {
        let label = match tag {
            b'N' | b'O' if text.is_empty() => return Ok(()),
            b'N' => comments::NAME,
            b'O' => comments::AUTHOR,
            _ => return self.comment(text),
        };
        self.comment(&[label.as_bytes(), text.trim_ascii()].concat())
    }

    /// Skips the line that names the format and the text above it. Only `#` lines there are read.
    pub fn skip_preface(&mut self, source: &mut Source, marker_line: u64) -> Result<(), Error> {
        while marker_line > 0
            && let Some((number, line)) = source.line()?
            && number < marker_line
        {
            match comments::tagged(line) {
                Some((b'R', rule)) => self.set_rule(rule, number),
                Some((tag, text)) => self.tagged_comment(tag, text)?,
                None => self.has_unread_text |= !line.trim_ascii().is_empty(),
            }
        }
        Ok(())
    }

    /// Moves a pattern that states neither position nor size to the middle of a bounded grid.
    pub fn centered(&self, pattern: Pattern) -> Result<Pattern, Error> {
        match pattern.bounds() {
            Some(bounds) if self.grid() != Grid::Plane => {
                let lattice = self.rule().map(|rule| rule.lattice()).unwrap_or_default();
                Ok(pattern.translated(&lattice.nearest_shift(-&bounds.center()))?)
            }
            _ => Ok(pattern),
        }
    }

    /// Converts the file's cells to the states that mean the same under the caller's rule.
    fn carry_over(&mut self, pattern: Pattern, rule: &Rule) -> Result<Pattern, Error> {
        let family = match &self.stated_rule {
            Some((text, _)) if self.own_table().is_none() => Family::of_rulestring(text),
            _ => Family::Plain,
        };
        let has_surroundings = family == Family::Investigator && pattern.highest_state() > State::ALIVE;
        if has_surroundings && rule.family() != family && rule.rule_table().is_none() {
            self.warnings.push("Investigator's states past 1 were read as dead".to_owned());
        }
        let pattern = pattern.carried_over(family, rule.family())?;
        let last = rule.family().last();
        if pattern.highest_state() > last {
            let last = last.number();
            self.warnings
                .push(format!("{rule} has no state past {last}, so higher ones were read as {last}"));
        }
        Ok(pattern)
    }

    /// Finishes a file that has no pattern, if it defines a rule.
    pub fn finish_as_rule(mut self) -> Option<Result<Document, Error>> {
        let own = self.search.own.iter().position(RuleText::has_table).unwrap_or(0);
        let own = self.search.own.get_mut(own)?;
        if let Some(path) = self.options.path.as_ref().filter(|path| format::has_extension(path, "rule")) {
            own.path = std::path::absolute(path).ok();
        }
        self.stated_rule = Some((own.name.clone(), None));
        self.has_unread_text = true;
        let empty = self.store().empty();
        Some(self.finish(empty).map(|document| Document { is_only_a_rule: true, ..document }))
    }

    pub fn finish(mut self, mut pattern: Pattern) -> Result<Document, Error> {
        let rule = self.rule()?;
        if self.options.rule.is_some() {
            pattern = self.carry_over(pattern, &rule)?;
        } else if self.state_error.is_some() || rule.rule_table().is_some() {
            let highest = self.palette().state(pattern.highest_state().number().into());
            highest.map_err(|error| self.state_error.take().unwrap_or(error))?;
        }
        let has_own_table = self.own_table().is_some();
        if rule.rule_table().is_none() && has_own_table {
            self.has_unread_text = true;
        }
        let before_cropping = (rule.grid() != Grid::Plane).then(|| pattern.population());
        let mut universe = Universe::new(pattern, rule)?;
        if let Some(before) = before_cropping
            && before != universe.population()
        {
            let lost = before - universe.population();
            self.warnings.push(format!("cells outside the grid were dropped: {lost}"));
        }
        if let Some(command) = viewer_script::command_that_changes_cells(&self.comments) {
            self.warnings.push(format!(
                "LifeViewer's [[ {command} ]] in the comments was not carried out, so the cells differ from \
                 what LifeViewer shows"
            ));
        }
        universe.set_generation(self.generation);
        universe.set_seed(self.seed);
        let states_rule = self.stated_rule.is_some() || has_own_table;
        let Self { comments, settings, warnings, has_unread_text, text_origin, .. } = self;
        let corner = || universe.pattern().bounds().map(|bounds| bounds.corner);
        let annotation_origin =
            annotations::are_in(&comments).then(|| text_origin.or_else(corner).unwrap_or_default());
        Ok(Document {
            comments,
            settings,
            warnings,
            has_unread_text,
            states_rule,
            annotation_origin,
            ..Document::new(universe)
        })
    }
}
