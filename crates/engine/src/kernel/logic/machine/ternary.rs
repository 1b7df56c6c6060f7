//! Covers a circuit with as few gates of up to three inputs as a greedy choice finds.

use crate::kernel::logic::graph::{Graph, Node};

/// How many sets of inputs are kept for each node.
const MAX_CHOICES: usize = 8;

/// A node, as a function of some earlier ones.
pub struct MergedGate {
    pub node: usize,
    /// In rising order.
    pub inputs: Vec<usize>,
}

impl MergedGate {
    pub fn has_inputs(&self, operands: [u16; 2]) -> bool {
        self.inputs == union(&[operands[0].into()], &[operands[1].into()])
    }

    /// The truth table for the inputs in this order. Its bit 4a + 2b + c is the value for a, b and c.
    pub fn table(&self, nodes: &[Node], order: [Option<usize>; 3]) -> u8 {
        fn of(node: usize, nodes: &[Node], order: [Option<usize>; 3]) -> u8 {
            match (order.iter().position(|&input| input == Some(node)), nodes[node]) {
                (Some(at), _) => [0xf0, 0xcc, 0xaa][at],
                (None, Node::Gate(operation, [a, b])) => {
                    operation.apply(of(a.into(), nodes, order), of(b.into(), nodes, order))
                }
                (None, _) => unreachable!("every path from a gate ends at one of its inputs"),
            }
        }
        of(self.node, nodes, order)
    }
}

fn union(one: &[usize], other: &[usize]) -> Vec<usize> {
    let mut all = [one, other].concat();
    all.sort_unstable();
    all.dedup();
    all
}

/// The gates that the outputs need, in order. With two inputs at most, they are the circuit's own.
pub fn cover(graph: &Graph, outputs: [usize; 2], max_inputs: usize) -> Vec<MergedGate> {
    let mut readers = vec![0.0f32; graph.nodes.len()];
    for node in &graph.nodes {
        if let Node::Gate(_, operands) = node {
            operands.iter().for_each(|&operand| readers[usize::from(operand)] += 1.0);
        }
    }
    // For each node, the sets of nodes that decide it, from the cheapest to the node itself. The cost of a node is
    // shared among those that read it.
    let mut choices: Vec<Vec<Vec<usize>>> = Vec::new();
    let mut costs = vec![0.0f32; graph.nodes.len()];
    for (index, node) in graph.nodes.iter().enumerate() {
        let mut sets = Vec::new();
        if let Node::Gate(_, operands) = node {
            let [first, second] = operands.map(|operand| {
                let all = &choices[usize::from(operand)];
                if max_inputs > 2 { all } else { &all[all.len() - 1..] }
            });
            sets.extend(
                first.iter().rev().flat_map(|one| second.iter().rev().map(|other| union(one, other))),
            );
            sets.retain(|set| set.len() <= max_inputs);
            let cost = |set: &Vec<usize>| 1.0 + set.iter().map(|&input| costs[input]).sum::<f32>();
            sets.sort_by(|one, other| cost(one).total_cmp(&cost(other)));
            sets.truncate(MAX_CHOICES);
            costs[index] = cost(&sets[0]) / readers[index].max(1.0);
        }
        sets.push(vec![index]);
        choices.push(sets);
    }
    let mut is_needed: Vec<bool> = (0..graph.nodes.len()).map(|node| outputs.contains(&node)).collect();
    let mut gates = Vec::new();
    for (node, mut sets) in choices.into_iter().enumerate().rev() {
        if is_needed[node] && matches!(graph.nodes[node], Node::Gate(..)) {
            let inputs = sets.swap_remove(0);
            inputs.iter().for_each(|&input| is_needed[input] = true);
            gates.push(MergedGate { node, inputs });
        }
    }
    gates.reverse();
    gates
}
