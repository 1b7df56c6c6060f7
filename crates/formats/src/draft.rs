//! A document while it is being read: all that the readers learn besides the cells.

use std::slice;

use super::palette::Palette;
use super::source::{Source, after};
use super::{Document, Error, ReadOptions, ViewSettings, comments, viewer_script};
use engine::life::{Generations, Grid, Point, Rule, State, States};
use engine::{Canvas, Pattern, Store, Universe};

pub(super) struct Draft<'a> {
    options: &'a ReadOptions,
    /// The rule as the file spells it, and its line. A later line may replace it.
    stated_rule: Option<(String, Option<u64>)>,
    comments: Vec<String>,
    comment_bytes: usize,
    pub generation: Generations,
    pub seed: u64,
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
            comments: Vec::new(),
            comment_bytes: 0,
            generation: Generations::ZERO,
            seed: 0,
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
        }
    }

    /// The rule in force: the caller's, or else the file's, or else Life.
    pub fn rule(&self) -> Result<Rule, Error> {
        match (&self.options.rule, &self.stated_rule) {
            (Some(rule), _) => Ok(rule.clone()),
            (None, None) => Ok(Rule::LIFE),
            (None, Some((text, line))) => text.parse::<Rule>().map_err(|error| match line {
                Some(line) => Error::from(error).at(*line),
                None => error.into(),
            }),
        }
    }

    /// The file's rule, whatever the caller's, if it gives one that we run.
    pub fn file_rule(&self) -> Option<Rule> {
        self.stated_rule.as_ref()?.0.parse().ok()
    }

    /// The states that the file may hold. If the caller chose the rule, all are allowed and converted later.
    pub fn palette(&self) -> Result<Palette, Error> {
        Ok(Palette { rule: if self.options.rule.is_some() { None } else { Some(self.rule()?) } })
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

    /// Refuses a line that starts a rule table, unless the caller has chosen another rule. Taken for a
    /// comment, the table would give way to any built-in rule of the same name.
    pub fn refuse_rule_table(&self, line: &[u8], number: u64) -> Result<(), Error> {
        let name = after(line, "@RULE").filter(|name| name.first().is_some_and(u8::is_ascii_whitespace));
        let (Some(name), None) = (name, &self.options.rule) else { return Ok(()) };
        let name: String = String::from_utf8_lossy(name.trim_ascii()).chars().take(80).collect();
        let message =
            format!("the file defines its own rule {name:?} with @RULE, and rule tables are not supported");
        Err(Error::unsupported(message).at(number))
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
            Some(bounds) if self.rule()?.grid() != Grid::Plane => Ok(pattern.translated(&-&bounds.center())?),
            _ => Ok(pattern),
        }
    }

    /// Converts the file's cells to the states that mean the same under the caller's rule.
    fn carry_over(&mut self, mut pattern: Pattern, rule: &Rule) -> Result<Pattern, Error> {
        let states = States::of_rule(self.stated_rule.as_ref().map_or("", |(text, _)| text));
        if states == States::Investigator && pattern.highest_state() > State::ALIVE {
            self.warnings.push("Investigator's states past 1 were read as dead".to_owned());
        }
        if !matches!(states, States::Of(_)) {
            pattern = pattern.recolored(|state| states.nearest(state))?;
        }
        let pattern = pattern.carried_over(states.family(), rule.family())?;
        let last = rule.family().last();
        if pattern.highest_state() > last {
            let last = last.number();
            self.warnings
                .push(format!("{rule} has no state past {last}, so higher ones were read as {last}"));
        }
        Ok(pattern)
    }

    pub fn finish(mut self, pattern: Pattern) -> Result<Document, Error> {
        let rule = self.rule()?;
        let pattern = if self.options.rule.is_some() { self.carry_over(pattern, &rule)? } else { pattern };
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
        let Self { comments, settings, warnings, has_unread_text, .. } = self;
        let states_rule = self.stated_rule.is_some();
        Ok(Document { comments, settings, warnings, has_unread_text, states_rule, ..Document::new(universe) })
    }
}
