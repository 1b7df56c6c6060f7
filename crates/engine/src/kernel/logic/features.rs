//! What a circuit may be built on: counts and shapes that decide whole families of rules.
//!
//! The fewer neighbourhoods a set of features tells apart, the less there is left for the search
//! to do. A feature that the circuit does not use costs nothing.

use std::array;

use super::graph::{Graph, Input, Node, Wire};
use super::{CELL, Form, Table};

/// Some functions of the neighbourhood, and the gates that compute them.
pub struct Features {
    pub form: Form,
    pub graph: Graph,
    pub wires: Vec<Wire>,
}

/// The nine inputs, in reading order.
fn inputs() -> (Graph, [Wire; 9]) {
    let mut graph = Graph::new();
    let wires = array::from_fn(|i| graph.add(Node::Input(Input { line: i as u8 / 3, part: i as u8 % 3 })));
    (graph, wires)
}

impl Features {
    /// The cell, and the number of live cells among all nine, with the adders' carries.
    pub fn totalistic() -> Self {
        let (mut graph, [above_low, _, above_high, low, cell, high, below_low, _, below_high]) = inputs();
        // A line and the one below it are added first, since both their cells need that sum.
        let [ones, carry] = graph.add_three(low, below_low, above_low);
        let [twos, fours] = graph.add_three(high, below_high, above_high);
        let more = graph.and(twos, carry);
        let count = [ones, graph.xor(twos, carry), graph.xor(fours, more), graph.and(fours, more)];
        Self { form: Form::Sums, graph, wires: [&[cell, carry, twos, fours, more][..], &count].concat() }
    }

    /// As [`Features::totalistic`], with more done on the two lines that are added first. The twos are
    /// counted with an odd cell left over, or else rounded up.
    pub fn paired(round_up: bool) -> Self {
        let (mut graph, [above_low, _, above_high, low, cell, high, below_low, _, below_high]) = inputs();
        let (one, carry) = (graph.xor(low, below_low), graph.and(low, below_low));
        let unlike = graph.xor(high, below_high);
        let (two, unlike_carry) = (graph.xor(unlike, carry), graph.xor(high, carry));
        let one_or_two_twos = graph.or(unlike, unlike_carry);
        let four = graph.xor(one_or_two_twos, two);

        let carry = if round_up { graph.or(one, above_low) } else { graph.and(one, above_low) };
        let (either, both) = (graph.xor(carry, above_high), graph.and(carry, above_high));
        let [twos, more] = graph.add_three(carry, above_high, two);
        let count = [graph.xor(one, above_low), twos, graph.xor(four, more), graph.and(four, more)];
        let others = [cell, two, four, one_or_two_twos, either, both, more, graph.xor(one_or_two_twos, both)];
        Self { form: Form::Sums, graph, wires: [&others[..], &count].concat() }
    }

    /// The cell, and how many live of the neighbours that matter.
    pub fn counted(table: &Table) -> Self {
        let (mut graph, cells) = inputs();
        let neighbors: Vec<_> = influences(table).filter(|&i| i != CELL).map(|i| cells[i]).collect();
        let mut wires = count(&mut graph, neighbors);
        wires.push(cells[CELL]);
        Self { form: Form::Cells, graph, wires }
    }

    /// Enough to tell apart any two neighbourhoods that no rotation or reflection makes equal.
    pub fn isotropic() -> Self {
        let (mut graph, [nw, n, ne, w, cell, e, sw, s, se]) = inputs();
        let (edges, corners) = ([n, e, s, w], [ne, se, sw, nw]);
        let mut wires = vec![cell];
        for ring in [edges, corners] {
            let odd = [graph.xor(ring[0], ring[2]), graph.xor(ring[1], ring[3])];
            let both = [graph.and(ring[0], ring[2]), graph.and(ring[1], ring[3])];
            wires.extend([graph.xor(odd[0], odd[1]), graph.and(odd[0], odd[1])]);
            wires.extend([graph.or(both[0], both[1]), graph.and(both[0], both[1])]);
        }
        // How the rings lie to each other: the parities of the live pairs of an edge and a corner
        // beside it, of the corners between live edges, and of the edges between live corners.
        let beside = [[n, nw, ne], [e, ne, se], [s, se, sw], [w, sw, nw]].map(|[edge, a, b]| {
            let one = graph.xor(a, b);
            graph.and(edge, one)
        });
        wires.push(beside.into_iter().fold(Wire::FALSE, |parity, wire| graph.xor(parity, wire)));
        for halves in [[[n, nw, w, ne, e], [s, sw, w, se, e]], [[nw, n, ne, w, sw], [se, e, ne, s, sw]]] {
            let [first, second] = halves.map(|[shared, a, b, c, d]| {
                let (one, other) = (graph.and(a, b), graph.and(c, d));
                let either = graph.xor(one, other);
                graph.and(shared, either)
            });
            wires.push(graph.xor(first, second));
        }
        Self { form: Form::Cells, graph, wires }
    }

    /// The cells that matter.
    pub fn plain(table: &Table) -> Self {
        let (graph, cells) = inputs();
        Self { form: Form::Cells, graph, wires: influences(table).map(|i| cells[i]).collect() }
    }

    /// The truth table of each feature.
    pub fn tables(&self) -> Vec<Table> {
        let mut tables: Vec<Table> = Vec::new();
        for &node in &self.graph.nodes {
            tables.push(match node {
                Node::Constant(value) => Table::from_fn(|_| value),
                Node::Input(Input { line, part }) => {
                    Table::from_fn(|cells| self.form.part(cells >> (3 * line) & 7, part))
                }
                Node::Gate(operation, [a, b]) => {
                    operation.apply(tables[usize::from(a)], tables[usize::from(b)])
                }
            });
        }
        let table = |wire: &Wire| tables[usize::from(wire.node)];
        self.wires.iter().map(|wire| if wire.negated { !table(wire) } else { table(wire) }).collect()
    }
}

/// The cells of the neighbourhood that can change the outcome.
fn influences(table: &Table) -> impl Iterator<Item = usize> {
    (0..9).filter(|i| (0..Table::ROWS).any(|cells| table.get(cells) != table.get(cells ^ 1 << i)))
}

/// The bits of the number of wires that are set, low first.
fn count(graph: &mut Graph, mut column: Vec<Wire>) -> Vec<Wire> {
    let mut bits = Vec::new();
    while let Some(mut sum) = column.pop() {
        let mut carries = Vec::new();
        for pair in column.chunks(2) {
            let [low, high] = graph.add_three(pair[0], pair.get(1).copied().unwrap_or(Wire::FALSE), sum);
            sum = low;
            carries.push(high);
        }
        bits.push(sum);
        column = carries;
    }
    bits
}
