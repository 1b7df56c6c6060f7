//! Golly's macrocell format: the quadtree itself, a node a line, children before their parents.
//!
//! A two-state leaf is a picture of 8×8 cells, `$.*$..*$`. Any other node is its level and four
//! numbers: states at level 1, and above that the children's places in the file, 0 for an empty one.

use std::io::{self, Write};

use super::draft::Draft;
use super::format::seed_to_keep;
use super::palette::Palette;
use super::rule_file::{self, embedded};
use super::sink::Sink;
use super::source::{Source, after};
use super::{Document, Error, comments, numbers};
use engine::life::Generations;
use engine::{Macrocell, Pattern, Refusal, TreeBuilder};
use platform::task::checkpoint;

/// Starts each line of a rule table that the file holds. Golly takes these lines for comments.
const TABLE_TAG: &str = "#@ ";

pub(super) async fn read(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Pattern, Error> {
    let mut tree = TreeBuilder::new(draft.store());
    let mut palette = draft.palette();
    // By node number. The empty node needs no parent.
    let mut has_parent = vec![true];
    let mut has_frames = false;
    let mut table = Vec::new();
    let mut table_line = 0;
    while let Some((number, line)) = source.line()? {
        checkpoint().await;
        if let Some(text) = after(line, TABLE_TAG.trim_end()) {
            if table.is_empty() {
                table_line = number;
            }
            table.extend(text.strip_prefix(b" ").unwrap_or(text).iter().chain(b"\n"));
            if table.len() > rule_file::MAX_BYTES {
                return Err(rule_file::too_large());
            }
            continue;
        } else if !table.is_empty() {
            draft.add_rules(vec![embedded::rule_at(&std::mem::take(&mut table), table_line)]);
            palette = draft.palette();
        }
        let node = match line.first() {
            None => continue,
            Some(b'.' | b'*' | b'$') => leaf_node(line)?,
            Some(b'#') => {
                if after(line, "#FRAME").is_some() {
                    has_frames = true;
                } else if let Some(seed) = line.strip_prefix(b"#SEED ") {
                    draft.seed = numbers::number(seed, "a seed")?;
                } else if let Some((tag, text)) = comments::tagged(line) {
                    match tag {
                        b'R' => {
                            draft.set_rule(text, number);
                            palette = draft.palette();
                        }
                        b'G' => draft.generation = numbers::generation(text)?,
                        _ => draft.tagged_comment(tag, text)?,
                    }
                }
                continue;
            }
            Some(_) => numbered_node(line, &palette)?,
        };
        if let Macrocell::Branch { children, .. } = node {
            for child in children {
                if let Some(found) = has_parent.get_mut(child as usize) {
                    *found = true;
                }
            }
        }
        tree.push(node).map_err(|refusal| match refusal {
            Refusal::BadNode(cause) => Error::malformed(cause),
            Refusal::Engine(error) => error.into(),
        })?;
        has_parent.push(false);
    }
    // An empty board has no line after its table.
    if !table.is_empty() {
        draft.add_rules(vec![embedded::rule_at(&table, table_line)]);
    }
    // The format has no end mark: the last node of a cut file would pass for the root.
    has_parent.pop();
    if has_frames {
        draft.warnings.push("the file holds a timeline; only one frame was read".to_owned());
    } else if has_parent.contains(&false) {
        draft.warnings.push("some nodes are not under the last one, so the file may be cut short".to_owned());
    }
    Ok(tree.finish()?)
}

fn leaf_node(line: &[u8]) -> Result<Macrocell, Error> {
    let (mut bits, mut x, mut y) = (0, 0, 0);
    for &byte in line {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' => x += 1,
            b'*' if x < 8 && y < 8 => {
                bits |= 1 << (8 * y + x);
                x += 1;
            }
            _ => return Err(Error::expected("a leaf of 8 by 8 cells, such as $.*$..*$", line)),
        }
    }
    Ok(Macrocell::Bits(bits))
}

fn numbered_node(line: &[u8], palette: &Palette) -> Result<Macrocell, Error> {
    let [level, children @ ..] =
        five_numbers(line).ok_or_else(|| Error::expected("a node: its level and four numbers", line))?;
    if level != 1 {
        return Ok(Macrocell::Branch { level, children });
    }
    let [nw, ne, sw, se] = children.map(|number| palette.state(number));
    Ok(Macrocell::Cells([nw?, ne?, sw?, se?]))
}

/// Most of a large file's bytes pass through here, so it does without `str`.
fn five_numbers(mut rest: &[u8]) -> Option<[u32; 5]> {
    let mut numbers = [0u32; 5];
    for number in &mut numbers {
        rest.first().filter(|byte| byte.is_ascii_digit())?;
        while let [digit @ b'0'..=b'9', more @ ..] = rest {
            *number = u32::try_from(u64::from(*number) * 10 + u64::from(digit - b'0')).ok()?;
            rest = more;
        }
        rest = rest.trim_ascii_start();
    }
    rest.is_empty().then_some(numbers)
}

pub(super) async fn write(out: &mut Sink<'_>, document: &Document, table: Option<&str>) -> Result<(), Error> {
    let universe = &document.universe;
    writeln!(out, "[M2] (hashland {})\n#R {}", env!("CARGO_PKG_VERSION"), universe.rule())?;
    if *universe.generation() != Generations::ZERO {
        writeln!(out, "#G {}", universe.generation())?;
    }
    if let Some(seed) = seed_to_keep(universe) {
        writeln!(out, "#SEED {seed}")?;
    }
    comments::write(out, "#C", &document.comments)?;
    for line in table.unwrap_or_default().lines() {
        writeln!(out, "{TABLE_TAG}{line}")?;
    }
    Ok(universe
        .pattern()
        .export(universe.rule().states() > 2, |node| match node {
            Macrocell::Bits(bits) => write_leaf(out, bits),
            Macrocell::Cells(states) => {
                let [nw, ne, sw, se] = states.map(|state| state.number());
                writeln!(out, "1 {nw} {ne} {sw} {se}")
            }
            Macrocell::Branch { level, children: [nw, ne, sw, se] } => {
                writeln!(out, "{level} {nw} {ne} {sw} {se}")
            }
        })
        .await?)
}

fn write_leaf(out: &mut Sink, bits: u64) -> io::Result<()> {
    let rows = 8 - bits.leading_zeros() as usize / 8;
    for &row in &bits.to_le_bytes()[..rows.max(1)] {
        let cells: [u8; 8] = std::array::from_fn(|x| if row >> x & 1 == 1 { b'*' } else { b'.' });
        out.write_all(&cells[..8 - row.leading_zeros() as usize])?;
        out.write_all(b"$")?;
    }
    out.write_all(b"\n")
}
