//! A circuit run without machine code: a gate at a time, over a stretch of lines.

use std::cell::RefCell;

use super::graph::{Graph, Input, Node, Operation};
use super::{Circuit, Row};

/// Long enough to pay for looking at a gate, and short enough that every value stays in the cache.
const STRETCH: usize = 16;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Value([u64; 4 * STRETCH]);

thread_local! {
    static VALUES: RefCell<Vec<Value>> = const { RefCell::new(Vec::new()) };
}

pub struct Program {
    /// The slot that each node fills, which is not one that it reads. Operands are slots too.
    steps: Vec<(usize, Node)>,
    slots: usize,
    output: usize,
}

impl Program {
    pub fn new(circuit: &Circuit) -> Self {
        let mut graph = Graph::new();
        let output = graph.include(&circuit.graph, circuit.output, &|input| input);
        let mut last_reader = vec![0; graph.nodes.len()];
        for (index, node) in graph.nodes.iter().enumerate() {
            if let Node::Gate(_, operands) = node {
                operands.iter().for_each(|&operand| last_reader[usize::from(operand)] = index);
            }
        }
        let mut steps: Vec<(usize, Node)> = Vec::new();
        let mut busy_until = Vec::new();
        for (index, mut node) in graph.nodes.into_iter().enumerate() {
            if let Node::Gate(_, operands) = &mut node {
                *operands = operands.map(|operand| steps[usize::from(operand)].0 as u16);
            }
            let slot = busy_until.iter().position(|&until| until < index).unwrap_or(busy_until.len());
            busy_until.resize(busy_until.len().max(slot + 1), 0);
            busy_until[slot] = last_reader[index];
            steps.push((slot, node));
        }
        Self { output: steps[usize::from(output)].0, slots: busy_until.len(), steps }
    }

    pub fn run(&self, first: &mut [Row], cells: &[Row], last: &[Row]) {
        VALUES.with_borrow_mut(|values| {
            values.resize(values.len().max(self.slots), Value([0; 4 * STRETCH]));
            for start in (0..first.len() - 2).step_by(STRETCH) {
                let words = 4 * STRETCH.min(first.len() - 2 - start);
                for &(slot, node) in &self.steps {
                    match node {
                        Node::Constant(set) => values[slot].0.fill(if set { !0 } else { 0 }),
                        Node::Input(Input { line, part }) => {
                            let lines = &[first, cells, last][usize::from(part)][start + usize::from(line)..];
                            values[slot].0[..words].copy_from_slice(&lines.as_flattened()[..words]);
                        }
                        Node::Gate(operation, operands) => {
                            gate(values, slot, operation, operands.map(usize::from))
                        }
                    }
                }
                first[start..].as_flattened_mut()[..words].copy_from_slice(&values[self.output].0[..words]);
            }
        });
    }
}

#[inline(always)]
fn gate(values: &mut [Value], slot: usize, operation: Operation, [a, b]: [usize; 2]) {
    let (before, rest) = values.split_at_mut(slot);
    let (target, after) = rest.split_at_mut(1);
    let value = |other: usize| if other < slot { &before[other] } else { &after[other - slot - 1] };
    let (target, a, b) = (&mut target[0], value(a), value(b));
    // A loop for each operation, so that none has a branch in it.
    match operation {
        Operation::And => combine(target, a, b, Operation::And),
        Operation::Or => combine(target, a, b, Operation::Or),
        Operation::Xor => combine(target, a, b, Operation::Xor),
        Operation::Without => combine(target, a, b, Operation::Without),
    }
}

#[inline(always)]
fn combine(target: &mut Value, a: &Value, b: &Value, operation: Operation) {
    for word in 0..4 * STRETCH {
        target.0[word] = operation.apply(a.0[word], b.0[word]);
    }
}
