//! Writes the body of the loop, and keeps track of where each node's value is.
//!
//! When the registers run out, the value that is needed last goes to the stack.

use dynasmrt::VecAssembler;
use dynasmrt::x64::X64Relocation;

use super::encoding::{Instruction, Operand, STACK, Width};
use super::ternary::MergedGate;
use crate::kernel::logic::graph::{Input, Node, Operation};

/// The bytes of the stack that are used. They stay under a page, so that they cannot step over the stack's guard.
pub const FRAME: i32 = 3840;
/// The numbers of the registers that point to the three parts.
const PARTS: [u8; 3] = [7, 6, 2];

pub struct Writer<'a> {
    pub code: VecAssembler<X64Relocation>,
    width: Width,
    nodes: &'a [Node],
    /// For each node, the gates that have yet to read it, the soonest last.
    readers: Vec<Vec<usize>>,
    registers: Vec<Option<usize>>,
    slots: Vec<Option<usize>>,
}

impl<'a> Writer<'a> {
    pub fn new(nodes: &'a [Node], gates: &[MergedGate], outputs: [usize; 2], width: Width) -> Self {
        let mut readers = vec![Vec::new(); nodes.len()];
        outputs.iter().for_each(|&output| readers[output].push(nodes.len()));
        for gate in gates.iter().rev() {
            gate.inputs.iter().for_each(|&input| readers[input].push(gate.node));
        }
        let (registers, slots) =
            (vec![None; width.registers()], vec![None; (FRAME / width.bytes()) as usize]);
        Self { code: VecAssembler::new(0), width, nodes, readers, registers, slots }
    }

    fn emit(&mut self, instruction: Instruction, target: u8, first: u8, second: Operand) {
        self.code.extend(self.width.encode(instruction, target, first, second));
    }

    pub fn binary(&mut self, node: usize, operation: Operation, [mut a, mut b]: [usize; 2]) -> Option<()> {
        // The instruction negates its first operand, and can read its second from memory.
        if operation == Operation::Without || self.is_read_in_place(a) {
            std::mem::swap(&mut a, &mut b);
        }
        let first = self.load(a, b)?;
        let second = self.operand(b, a)?;
        self.readers[a].pop();
        if b != a {
            self.readers[b].pop();
        }
        let target = self.claim(node, b)?;
        self.emit(Instruction::Binary(operation), target, first, second);
        Some(())
    }

    pub fn ternary(&mut self, gate: &MergedGate) -> Option<()> {
        // The instruction overwrites its first input, and can read its last from memory.
        let mut inputs = gate.inputs.clone();
        inputs.sort_by_key(|&input| (self.register(input).is_none(), self.readers[input].len()));
        let order = [
            (inputs.len() == 3).then_some(inputs[0]),
            inputs.iter().rev().nth(1).copied(),
            inputs.last().copied(),
        ];
        let last = order[2]?;
        let second = self.load(order[1].unwrap_or(last), last)?;
        let third = self.operand(last, last)?;
        let target = match order[0] {
            Some(first) if self.readers[first].len() == 1 => self.load(first, last)?,
            Some(first) => {
                let source = Operand::Register(self.load(first, last)?);
                let copy = self.claim(gate.node, last)?;
                self.emit(Instruction::Load, copy, 0, source);
                copy
            }
            None => self.claim(gate.node, last)?,
        };
        self.registers[usize::from(target)] = Some(gate.node);
        inputs.iter().for_each(|&input| _ = self.readers[input].pop());
        self.emit(Instruction::Ternary(gate.table(self.nodes, order)), target, second, third);
        Some(())
    }

    /// Writes the two lines. They overwrite inputs, so both are fetched before either is stored.
    pub fn store(&mut self, [upper, lower]: [usize; 2]) -> Option<()> {
        let registers = [self.load(upper, lower)?, self.load(lower, upper)?];
        for (line, register) in (0..).zip(registers) {
            self.emit(Instruction::Store, register, 0, self.memory(PARTS[0], line));
        }
        Some(())
    }

    fn memory(&self, base: u8, vector: usize) -> Operand {
        Operand::Memory { base, offset: vector as i32 * self.width.bytes() }
    }

    fn register(&self, node: usize) -> Option<u8> {
        self.registers.iter().position(|&held| held == Some(node)).map(|register| register as u8)
    }

    fn address(&self, node: usize) -> Option<Operand> {
        if let Node::Input(Input { line, part }) = self.nodes[node] {
            return Some(self.memory(PARTS[usize::from(part)], line.into()));
        }
        self.slots.iter().position(|&held| held == Some(node)).map(|slot| self.memory(STACK, slot))
    }

    /// When the value that a register or slot holds is next read.
    fn next_use(&self, held: Option<usize>) -> usize {
        held.and_then(|node| self.readers[node].last().copied()).unwrap_or(usize::MAX)
    }

    /// Whether a value is in memory only, and every register has one that is needed again sooner.
    fn is_read_in_place(&self, node: usize) -> bool {
        let again = self.readers[node].iter().rev().nth(1).copied().unwrap_or(usize::MAX);
        self.register(node).is_none() && self.registers.iter().all(|&held| self.next_use(held) <= again)
    }

    /// A value for an instruction's last operand, which may be in memory.
    fn operand(&mut self, node: usize, kept: usize) -> Option<Operand> {
        let place = if self.is_read_in_place(node) { self.address(node) } else { None };
        place.or_else(|| self.load(node, kept).map(Operand::Register))
    }

    /// Brings a value into a register, without displacing `kept`.
    fn load(&mut self, node: usize, kept: usize) -> Option<u8> {
        if let Some(register) = self.register(node) {
            return Some(register);
        }
        let target = self.claim(node, kept)?;
        let constant = match (self.nodes[node], self.width) {
            (Node::Constant(true), Width::Avx2) => Instruction::Equal,
            (Node::Constant(true), Width::Avx512) => Instruction::Ternary(!0),
            _ => Instruction::Binary(Operation::Xor),
        };
        match self.address(node) {
            Some(address) => self.emit(Instruction::Load, target, 0, address),
            None => self.emit(constant, target, target, Operand::Register(target)),
        }
        Some(target)
    }

    /// Frees a register for a node, and leaves the slot of `kept` alone. Fails if the stack is full.
    fn claim(&mut self, node: usize, kept: usize) -> Option<u8> {
        // An operand of the present gate is read soonest, so it is never the one to go.
        let register =
            (0..self.registers.len()).max_by_key(|&register| self.next_use(self.registers[register]))?;
        if let Some(old) = self.registers[register].replace(node)
            && !self.readers[old].is_empty()
            && self.address(old).is_none()
        {
            let is_free = |&held: &Option<usize>| held != Some(kept) && self.next_use(held) == usize::MAX;
            let slot = self.slots.iter().position(is_free)?;
            self.slots[slot] = Some(old);
            self.emit(Instruction::Store, register as u8, 0, self.memory(STACK, slot));
        }
        Some(register as u8)
    }
}
