//! The `@TREE` section: three settings, and then a node on each line.

use super::{Definition, Line, state_count, without_comment};
use crate::Error;
use engine::life::Neighborhood;
use engine::life::rule_table::{DecisionTree, Lookup};

pub(super) fn read<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Definition, Error> {
    let mut lines = lines.map(|(number, line)| (number, without_comment(line))).peekable();
    let mut states = None;
    let mut neighbors = None;
    let mut nodes = None;
    while let Some((number, line)) = lines.next_if(|(_, line)| line.contains('=')) {
        let (key, value) = line.split_once('=').unwrap_or_default();
        match (key.trim().to_ascii_lowercase().as_str(), value.trim()) {
            ("num_states", value) => states = Some(state_count(value).map_err(|error| error.at(number))?),
            ("num_neighbors", "4") => neighbors = Some((4, Neighborhood::VonNeumann)),
            ("num_neighbors", "8") => neighbors = Some((8, Neighborhood::Moore)),
            ("num_nodes", value) if let Ok(count) = value.parse::<usize>() => nodes = Some((number, count)),
            _ => {
                let wanted = "num_states, num_neighbors (4 or 8) or num_nodes, with its number";
                return Err(Error::expected(wanted, line.as_bytes()).at(number));
            }
        }
    }
    let (Some(states), Some((neighbors, neighborhood)), Some((count_line, count))) =
        (states, neighbors, nodes)
    else {
        return Err(Error::malformed("a tree must start with num_states=, num_neighbors= and num_nodes="));
    };
    let mut tree = DecisionTree::new(states);
    let mut last_line = count_line;
    for (number, line) in lines {
        let numbers: Result<Vec<u32>, _> = line.split_whitespace().map(str::parse).collect();
        let Ok([depth, children @ ..]) = numbers.as_deref() else {
            return Err(Error::expected("a node, which is a line of numbers", line.as_bytes()).at(number));
        };
        tree.push(*depth, children).map_err(|cause| Error::malformed(cause).at(number))?;
        last_line = number;
    }
    if tree.node_count() != count {
        let message = format!("num_nodes is {count}, but the tree has {} nodes", tree.node_count());
        return Err(Error::malformed(message).at(count_line));
    } else if tree.depth() != neighbors + 1 {
        let message = format!("the last node is the root, so its depth must be {}", neighbors + 1);
        return Err(Error::malformed(message).at(last_line));
    }
    Ok(Definition { states, neighborhood, lookup: Lookup::Tree(tree) })
}
