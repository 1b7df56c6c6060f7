//! Catagolue's names for objects, such as `xq4_153`, with or without a rule: `xq4_153/b3s23`.
//!
//! After the kind and its number come the cells, in the extended Wechsler format: bands of five rows,
//! a base-32 digit a column with the top cell lowest. `w` is two empty columns, `x` three, `y` four
//! more than the base-36 digit after it, and `z` starts the next band. A Generations object has
//! further layers, each after a `_`, which are the bits of [`layer_bits`].

use std::collections::BTreeMap;

use super::draft::Draft;
use super::source::{Source, trim};
use super::{Error, comments};
use engine::Pattern;
use engine::life::{Family, Role, State};

/// The longest code that is read. Catagolue's own have at most 1,280 characters.
const MAX_BYTES: usize = 100_000;
/// Enough for 256 states.
const MAX_LAYERS: usize = 10;
const BAND: i64 = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// The fewest and the most empty columns that a `y` stands for.
const LONG_GAP: [i64; 2] = [4, 39];

/// The code and the rule, if the text is one line that starts like an apgcode or a Catagolue URL.
fn split(text: &str) -> Option<(&str, &str)> {
    let text =
        text.split_once("/object/").filter(|(site, _)| site.contains("catagolue")).map_or(text, |s| s.1);
    let (code, rule) = text.split_once('/').unwrap_or((text, ""));
    let kind = code.split_once('_')?.0.to_ascii_lowercase();
    let letters = kind.trim_end_matches(|c: char| c.is_ascii_digit());
    let known = match letters {
        "xs" | "xp" | "xq" | "yl" => letters != kind,
        _ => kind == "ov" || kind == "zz",
    };
    (known && !text.contains('\n')).then_some((code, rule.trim_end_matches('/')))
}

/// Whether a command's argument is meant as a code, and not as a file that is missing.
pub fn is_code(text: &str) -> bool {
    split(text).is_some_and(|(code, _)| !code.contains('.'))
}

/// Reads the text if all of it is a code.
pub(super) fn read(source: &mut Source, draft: &mut Draft) -> Result<Option<Pattern>, Error> {
    let whole = source.peek(MAX_BYTES + 1)?;
    let Some((code, rule)) = str::from_utf8(trim(whole)).ok().and_then(split) else { return Ok(None) };
    if whole.len() > MAX_BYTES {
        return Err(Error::malformed("the apgcode is past the limit of 100,000 characters"));
    }
    let code = code.trim().to_ascii_lowercase();
    let Some((kind, layers)) = code.split_once('_').filter(|(kind, _)| kind.starts_with('x')) else {
        return Err(Error::unsupported("only apgcodes that start with xs, xp or xq spell out their cells"));
    };
    draft.set_rule(rule.as_bytes(), None);
    let rule = draft.file_rule().map_or_else(|| draft.rule(), Ok)?;
    let states: BTreeMap<u16, State> =
        rule.family().states().filter_map(|state| Some((layer_bits(rule.family(), state)?, state))).collect();

    let cells = decode(layers)?;
    let mut canvas = draft.canvas();
    for (&(y, x), bits) in &cells {
        let state = states.get(bits).ok_or_else(|| {
            Error::malformed(format!(
                "the apgcode's layers give a state that {rule} lacks; put its Generations rule after a slash, \
                 as in xq1_03_3/g3b2s"
            ))
        })?;
        canvas.run(x, y, 1, *state)?;
    }
    let stated = kind.strip_prefix("xs").and_then(|count| count.parse::<usize>().ok());
    if let Some(stated) = stated.filter(|&stated| stated != 0 && stated != cells.len()) {
        draft.warnings.push(format!("the apgcode says {stated} cells, but spells out {}", cells.len()));
    }
    draft.comment(format!("{}{code}", comments::NAME).as_bytes())?;
    draft.centered(canvas.finish()?).map(Some)
}

/// Bit 0 is a live cell, bit 1 a dying one, and the rest count how much longer it stays so.
fn layer_bits(family: Family, state: State) -> Option<u16> {
    match family.role(state) {
        Role::Dying { age, ages } => Some(u16::from(ages - age) << 2 | 2),
        _ => (state == State::ALIVE).then_some(1),
    }
}

/// Each cell's [`layer_bits`], by its (y, x).
fn decode(layers: &str) -> Result<BTreeMap<(i64, i64), u16>, Error> {
    let mut cells = BTreeMap::new();
    for (layer, text) in layers.split('_').enumerate() {
        if layer == MAX_LAYERS {
            return Err(Error::malformed("the apgcode has more layers than any rule needs"));
        } else if text.is_empty() {
            return Err(Error::malformed("the apgcode is cut short: no cells follow a '_'"));
        }
        let mut digits = text.chars().map(|letter| {
            let digit = letter.to_digit(36).ok_or_else(|| {
                format!("unexpected {letter:?} in the apgcode, whose cells are digits and letters")
            });
            digit.map(|digit| (letter, i64::from(digit))).map_err(Error::malformed)
        });
        let (mut x, mut top) = (0, 0);
        while let Some(next) = digits.next() {
            match next? {
                ('w', _) => x += 2,
                ('x', _) => x += 3,
                ('y', _) => {
                    let cut = || Error::malformed("the apgcode is cut short: no digit follows a 'y'");
                    x += LONG_GAP[0] + digits.next().ok_or_else(cut)??.1;
                }
                ('z', _) => (x, top) = (0, top + BAND),
                (_, column) => {
                    for row in (0..BAND).filter(|row| column >> row & 1 == 1) {
                        *cells.entry((top + row, x)).or_default() |= 1 << layer;
                    }
                    x += 1;
                }
            }
        }
    }
    Ok(cells)
}

/// Encodes cells, without turning them, as the part of a code after its kind. Their corner is at the origin.
/// None if a state is neither alive nor dying.
pub fn spell(cells: &[(i64, i64, State)], family: Family) -> Option<String> {
    let mut layers: Vec<Vec<Dot>> = vec![Vec::with_capacity(cells.len())];
    for &(x, y, state) in cells {
        let bits = layer_bits(family, state)?;
        layers.resize_with(layers.len().max(bits.ilog2() as usize + 1), Vec::new);
        for (_, dots) in layers.iter_mut().enumerate().filter(|(layer, _)| bits >> layer & 1 == 1) {
            dots.push(((y / BAND, x), 1 << (y % BAND)));
        }
    }
    Some(layers.into_iter().map(encode_layer).collect::<Vec<_>>().join("_"))
}

/// A cell of one layer: its band and x, and its bit in that column's digit.
type Dot = ((i64, i64), usize);

fn encode_layer(mut dots: Vec<Dot>) -> String {
    dots.sort_unstable_by_key(|&(column, _)| column);
    let (mut text, mut band, mut next) = (String::with_capacity(dots.len()), 0, 0);
    for column_dots in dots.chunk_by(|one, other| one.0 == other.0) {
        let (column_band, x) = column_dots[0].0;
        let column = column_dots.iter().fold(0, |column, (_, bit)| column | bit);
        while band < column_band {
            text.push('z');
            (band, next) = (band + 1, 0);
        }
        while next < x {
            let gap = (x - next).min(LONG_GAP[1]);
            match gap {
                1 => text.push('0'),
                2 => text.push('w'),
                3 => text.push('x'),
                _ => text.extend(['y', DIGITS[(gap - LONG_GAP[0]) as usize].into()]),
            }
            next += gap;
        }
        text.push(DIGITS[column].into());
        next += 1;
    }
    if text.is_empty() { "0".into() } else { text }
}
