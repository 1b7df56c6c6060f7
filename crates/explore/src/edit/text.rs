//! Clips as text for the system clipboard, and the rules that travel with them.

use std::io::Cursor;

use super::{Clip, PasteMode, Selection, inks};
use engine::life::{Count, Grid, Point, Rule, State};
use engine::{Error, Pattern, Universe};
use formats::golly::{self, Incompatibility};
use formats::{Document, Format, ReadOptions};

/// A clip, and the rule that it was made for if that is known.
#[derive(Clone)]
pub struct PastedCells {
    pub clip: Clip,
    pub rule: Option<Rule>,
}

/// What text on the clipboard can hold.
pub enum Pasted {
    Cells(PastedCells),
    /// The text of a `.rule` file, with no pattern.
    Rule(Rule),
}

impl Pasted {
    /// Reads text in any format, or an apgcode.
    pub async fn read(text: &str, options: &ReadOptions) -> Result<Self, String> {
        if text.trim().is_empty() {
            return Err("The clipboard holds no text to paste".into());
        }
        let document = formats::read_async(text.as_bytes(), "clipboard", options)
            .await
            .map_err(|error| error.to_string())?;
        if document.is_only_a_rule {
            return Ok(Self::Rule(document.universe.rule().clone()));
        }
        let cells = PastedCells::of(&document).ok_or("The pattern on the clipboard has no live cells")?;
        Ok(Self::Cells(cells))
    }
}

impl PastedCells {
    /// All of a document's pattern, unless it is empty.
    pub fn of(document: &Document) -> Option<Self> {
        let rule = document.states_rule.then(|| document.universe.rule().clone());
        Some(Self { clip: Clip::whole(document.universe.pattern().clone())?, rule })
    }

    /// The rule that an empty board changes to. It keeps its colours, and its grid unless given one.
    /// If the clip has two states and runs the same under the current rule, only the grid may change.
    pub fn rule_for_empty_board(&self, current: &Rule) -> Option<Rule> {
        let own = self.rule.clone()?;
        let grid = if own.grid() == Grid::Plane { current.grid() } else { own.grid() };
        let rule = match own.states() {
            2 if self.mismatch(current).is_none() => current.clone(),
            2 if current.has_colors() && inks(&own).has_colors() => own.with_colors(true),
            _ => own,
        };
        Some(rule.with_grid(grid)).filter(|rule| rule != current)
    }

    /// Its own rule, if births or deaths would differ under the current one.
    pub fn mismatch(&self, current: &Rule) -> Option<&Rule> {
        self.rule.as_ref().filter(|rule| !rule.runs_like(current))
    }

    /// Pastes, taking the rule along to an empty board. If that brings a new grid, the clip goes to
    /// its own place there: `corner` was chosen without seeing the grid, and could lie outside it.
    pub fn paste(&self, universe: &mut Universe, corner: &Point, mode: PasteMode) -> Result<(), Error> {
        let grid = universe.rule().grid();
        if universe.pattern().is_empty()
            && let Some(rule) = self.rule_for_empty_board(universe.rule())
        {
            universe.set_rule(rule)?;
        }
        let mut place = self.clip.frame().corner;
        if universe.rule().grid() == grid {
            place = &place + &universe.rule().lattice().nearest_shift(corner - &place);
        }
        self.under(universe.rule())?.paste(universe, &place, mode)
    }

    /// The clip with its states turned into those of a board's rule.
    pub fn under(&self, rule: &Rule) -> Result<Clip, Error> {
        self.clip.carried_over(self.rule.as_ref().unwrap_or(rule).family(), inks(rule).family())
    }
}

/// A selection that was copied.
#[derive(Clone)]
pub struct Copied {
    /// Unlike the text, this keeps the selection's empty margins.
    pub pasted: PastedCells,
    pub population: Count,
    /// What goes on the system clipboard. While that still holds it, a paste means `pasted`.
    pub text: String,
    /// None if the cells fit no format, and the text only says so.
    pub format: Option<Format>,
    /// Whether the cells have colours that the text lacks.
    pub lacks_colors: bool,
    /// What keeps Golly from using the text, if anything does.
    pub obstacle: Option<Incompatibility>,
}

impl Copied {
    /// The most text to offer other programs. An X11 server takes under 16 MiB in one piece.
    pub const MAX_BYTES: usize = 8 << 20;

    /// Copies a selection, as RLE if that takes at most `max_bytes` and Golly can place it, or else as macrocell.
    /// The text has colours only if they are asked for, since other programs lack our rule for them.
    pub async fn new(
        board: &Pattern,
        rule: Rule,
        selection: Selection,
        with_colors: bool,
        max_bytes: usize,
    ) -> Result<Self, Error> {
        let cells = selection.inside(board)?;
        let population = cells.population();
        let mut universe = Universe::new(cells.clone(), rule.clone())?;
        // Under B0 a board without colours shows the negative, so it would be another pattern.
        let drops_colors = rule.has_colors() && !with_colors && !rule.births_in_empty_space();
        if drops_colors {
            universe.set_rule(rule.clone().with_colors(false))?;
        }
        // At the origin, RLE needs no line for its position, which only matters on a bounded grid.
        let mut at_origin = universe.clone();
        if let (Some(bounds), Grid::Plane) = (cells.bounds(), rule.grid())
            && let Ok(moved) = universe.pattern().translated(&rule.lattice().nearest_shift(-&bounds.corner))
        {
            at_origin.set_pattern(moved)?;
        }
        let write = async |format, universe: Universe| {
            let mut buffer = Cursor::new(vec![0; max_bytes].into_boxed_slice());
            let document = Document::new(universe);
            formats::write_async(&mut buffer, format, &document).await.ok()?;
            let text = String::from_utf8_lossy(&buffer.get_ref()[..buffer.position() as usize]).into_owned();
            Some((text, Some(format), golly::obstacle(format, &document.universe)))
        };
        let remedy = golly::obstacle(Format::Rle, &at_origin).and_then(|obstacle| obstacle.remedy);
        let may_be_rle =
            population <= Count::from(max_bytes) && remedy.is_none_or(|remedy| remedy.format == Format::Rle);
        let as_rle = if may_be_rle { write(Format::Rle, at_origin).await } else { None };
        let placeholder =
            || format!("Hashland copied {population} cells, too many for text ({}).", cells.digest());
        let written = if as_rle.is_some() { as_rle } else { write(Format::Macrocell, universe).await };
        let (text, format, obstacle) = written.unwrap_or_else(|| (placeholder(), None, None));
        let lacks_colors = drops_colors && cells.highest_state() > State::ALIVE;
        let pasted = PastedCells { clip: Clip::new(cells, selection), rule: Some(rule) };
        Ok(Self { pasted, population, text, format, lacks_colors, obstacle })
    }

    /// Puts the text in the tags that a forum shows as a pattern. Returns false unless it is RLE.
    pub fn wrap_for_forum(&mut self) -> bool {
        let is_rle = self.format == Some(Format::Rle);
        if is_rle {
            // A rule table's comments could otherwise close the tag.
            let lower = self.text.to_ascii_lowercase();
            for (at, _) in lower.rmatch_indices("[/code") {
                self.text.insert(at + 1, ' ');
            }
            self.text = format!("[code]\n{}[/code]\n", self.text);
        }
        is_rle
    }

    /// Whether this is what the clipboard's text stands for. Some systems change line ends.
    pub fn matches(&self, text: &str) -> bool {
        self.text.lines().eq(text.lines())
    }
}
