//! Boolean circuits, made of the four operations that every vector unit has.
//!
//! A negation is a mark on a wire, which the next gate absorbs, so it costs nothing. A node comes
//! after those that it reads, and no two nodes are alike.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// What a gate does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    And,
    Or,
    Xor,
    /// The first operand, and not the second.
    Without,
}

impl Operation {
    #[inline(always)]
    pub fn apply<T>(self, a: T, b: T) -> T
    where
        T: BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>,
    {
        match self {
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Without => a & !b,
        }
    }
}

/// One of the three parts of a line. Line 0 is above the cell, and line 1 holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    pub line: u8,
    pub part: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    Constant(bool),
    Input(Input),
    Gate(Operation, [u16; 2]),
}

/// The value of a node, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wire {
    pub node: u16,
    pub negated: bool,
}

impl Wire {
    pub const FALSE: Self = Self { node: 0, negated: false };
}

impl Not for Wire {
    type Output = Self;

    fn not(self) -> Self {
        Self { negated: !self.negated, ..self }
    }
}

/// A circuit that is being built.
#[derive(Clone)]
pub struct Graph {
    pub nodes: Vec<Node>,
}

impl Graph {
    pub fn new() -> Self {
        Self { nodes: vec![Node::Constant(false)] }
    }

    pub fn add(&mut self, node: Node) -> Wire {
        let index = self.nodes.iter().position(|&old| old == node).unwrap_or_else(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        });
        Wire { node: index as u16, negated: false }
    }

    fn gate(&mut self, operation: Operation, a: u16, b: u16) -> Wire {
        let operands = if operation == Operation::Without { [a, b] } else { [a.min(b), a.max(b)] };
        self.add(Node::Gate(operation, operands))
    }

    pub fn and(&mut self, a: Wire, b: Wire) -> Wire {
        match (a.negated, b.negated) {
            _ if a == Wire::FALSE || b == !Wire::FALSE => a,
            _ if b == Wire::FALSE || a == !Wire::FALSE => b,
            (false, false) => self.gate(Operation::And, a.node, b.node),
            (false, true) => self.gate(Operation::Without, a.node, b.node),
            (true, false) => self.gate(Operation::Without, b.node, a.node),
            (true, true) => !self.gate(Operation::Or, a.node, b.node),
        }
    }

    pub fn or(&mut self, a: Wire, b: Wire) -> Wire {
        !self.and(!a, !b)
    }

    pub fn xor(&mut self, a: Wire, b: Wire) -> Wire {
        let node = match (a.node, b.node) {
            (0, node) | (node, 0) => node,
            _ => self.gate(Operation::Xor, a.node, b.node).node,
        };
        Wire { node, negated: a.negated != b.negated }
    }

    /// The two bits of a sum of three, low first. What is done with `a` and `b` is independent of `c`.
    pub fn add_three(&mut self, a: Wire, b: Wire, c: Wire) -> [Wire; 2] {
        let (half, both) = (self.xor(a, b), self.and(a, b));
        let carried = self.and(half, c);
        [self.xor(half, c), self.or(both, carried)]
    }

    /// Copies in what `output` depends on in another graph, with its inputs exchanged for others.
    pub fn include(&mut self, other: &Self, output: u16, inputs: &impl Fn(Input) -> Input) -> u16 {
        self.copy(other, output, inputs, &mut vec![None; other.nodes.len()])
    }

    /// Depth first, so that values are made just before they are needed.
    fn copy(
        &mut self,
        other: &Self,
        node: u16,
        inputs: &impl Fn(Input) -> Input,
        copies: &mut [Option<u16>],
    ) -> u16 {
        if let Some(copy) = copies[usize::from(node)] {
            return copy;
        }
        let copy = match other.nodes[usize::from(node)] {
            Node::Gate(operation, [a, b]) => {
                let (a, b) = (self.copy(other, a, inputs, copies), self.copy(other, b, inputs, copies));
                self.gate(operation, a, b)
            }
            Node::Input(input) => self.add(Node::Input(inputs(input))),
            constant => self.add(constant),
        };
        copies[usize::from(node)] = Some(copy.node);
        copy.node
    }

    /// A node with the value of a wire.
    pub fn settle(&mut self, wire: Wire) -> u16 {
        if !wire.negated {
            return wire.node;
        }
        let ones = self.add(Node::Constant(true));
        self.gate(Operation::Xor, ones.node, wire.node).node
    }

    /// The gates that two copies of a node take, if they have some inputs in common.
    pub fn cost(&self, output: u16, is_shared: impl Fn(Input) -> bool) -> usize {
        let mut copies = Vec::with_capacity(self.nodes.len());
        for &node in &self.nodes {
            copies.push(match node {
                Node::Constant(_) => 1,
                Node::Input(input) => 2 - usize::from(is_shared(input)),
                Node::Gate(_, [a, b]) => usize::max(copies[usize::from(a)], copies[usize::from(b)]),
            });
        }
        let mut needed = vec![false; self.nodes.len()];
        needed[usize::from(output)] = true;
        let mut gates = 0;
        for (index, node) in self.nodes.iter().enumerate().rev() {
            if needed[index]
                && let &Node::Gate(_, [a, b]) = node
            {
                (needed[usize::from(a)], needed[usize::from(b)]) = (true, true);
                gates += copies[index];
            }
        }
        gates
    }
}
