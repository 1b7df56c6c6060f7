//! A circuit as AVX2 machine code.
//!
//! The code is one loop, which makes two lines a turn so that they share loads and gates. When the
//! registers run out, the value that is needed last goes to the stack. The memory is written
//! first and then made executable, and is never both.
#![allow(unsafe_code)]
#![allow(clippy::useless_conversion, reason = "`dynasm!` converts every register's number")]

use dynasmrt::x64::X64Relocation;
use dynasmrt::{DynasmApi, DynasmLabelApi, VecAssembler, dynasm};
use memmap2::{Mmap, MmapMut};

use super::graph::{Graph, Input, Node, Operation};
use super::{Circuit, Form, Row};
use crate::kernel::avx2::Available;

const REGISTERS: usize = 16;
const VECTOR: i32 = size_of::<Row>() as i32;
/// The frame stays under a page, so that it cannot step over the stack's guard.
const SLOTS: usize = 120;

/// The same convention on every system: the arguments are in rdi, rsi, rdx and rcx, and no
/// vector register need be kept.
type Function = unsafe extern "sysv64" fn(*mut Row, *const Row, *const Row, usize);
/// The numbers of the registers that point to the three parts, and to the stack.
const PARTS: [u8; 3] = [7, 6, 2];
const STACK: u8 = 4;

pub struct MachineCode(Mmap);

impl MachineCode {
    /// Gives nothing if the system refuses executable memory.
    pub fn new(circuit: &Circuit, _: Available) -> Option<Self> {
        let code = assemble(circuit)?;
        let mut memory = MmapMut::map_anon(code.len()).ok()?;
        memory.copy_from_slice(&code);
        memory.make_exec().ok().map(Self)
    }

    #[inline(always)]
    pub fn run(&self, first: &mut [Row], cells: &[Row], last: &[Row]) {
        let lines = first.len();
        assert!(lines >= 4 && lines.is_multiple_of(2) && cells.len() == lines && last.len() == lines);
        // SAFETY: the memory holds a `Function` from `assemble`, and `new` had proof of AVX2. Given the
        // bytes of an even number of lines above 0, it writes just those of the first part, and reads
        // two lines more of each.
        unsafe {
            let function = std::mem::transmute::<*const u8, Function>(self.0.as_ptr());
            function(first.as_mut_ptr(), cells.as_ptr(), last.as_ptr(), (lines - 2) * size_of::<Row>());
        }
    }
}

fn assemble(circuit: &Circuit) -> Option<Vec<u8>> {
    let mut graph = Graph::new();
    let upper = graph.include(&circuit.graph, circuit.output, &|input| input);
    let lower = graph.include(&circuit.graph, circuit.output, &|input| match (circuit.form, input.line) {
        (Form::Sums, _) if Circuit::is_shared(input) => input,
        (Form::Sums, 0) => Input { line: 3, ..input },
        (_, line) => Input { line: line + 1, ..input },
    });

    let outputs = [upper, lower].map(usize::from);
    let mut writer = Writer::new(&graph, outputs);
    dynasm!(writer.code
        ; .arch x64
        ; push rbp
        ; mov rbp, rsp
        ; sub rsp, SLOTS as i32 * VECTOR
        ; and rsp, -VECTOR
        ; xor eax, eax
        ; .align 32
        ; turn:
    );
    for (index, &node) in graph.nodes.iter().enumerate() {
        if let Node::Gate(operation, operands) = node {
            writer.gate(index, operation, operands.map(usize::from))?;
        }
    }
    // The outputs overwrite inputs, so both are fetched before either is stored.
    let upper = writer.load(outputs[0], outputs[1])?;
    let lower = writer.load(outputs[1], outputs[0])?;
    dynasm!(writer.code
        ; .arch x64
        ; vmovdqu [rdi + rax], Ry(upper)
        ; vmovdqu [rdi + rax + VECTOR], Ry(lower)
        ; add rax, 2 * VECTOR
        ; cmp rax, rcx
        ; jb <turn
        ; vzeroupper
        ; mov rsp, rbp
        ; pop rbp
        ; ret
    );
    writer.code.finalize().ok()
}

/// Writes the loop's body, and keeps track of where each node's value is.
struct Writer<'a> {
    code: VecAssembler<X64Relocation>,
    nodes: &'a [Node],
    /// For each node, the gates that have yet to read it, the soonest last.
    readers: Vec<Vec<usize>>,
    registers: [Option<usize>; REGISTERS],
    slots: [Option<usize>; SLOTS],
}

impl<'a> Writer<'a> {
    fn new(graph: &'a Graph, outputs: [usize; 2]) -> Self {
        let mut readers = vec![Vec::new(); graph.nodes.len()];
        outputs.iter().for_each(|&output| readers[output].push(graph.nodes.len()));
        for (index, node) in graph.nodes.iter().enumerate().rev() {
            if let Node::Gate(_, operands) = node {
                operands.iter().for_each(|&operand| readers[usize::from(operand)].push(index));
            }
        }
        let code = VecAssembler::new(0);
        Self { code, nodes: &graph.nodes, readers, registers: [None; REGISTERS], slots: [None; SLOTS] }
    }

    fn gate(&mut self, node: usize, operation: Operation, [mut a, mut b]: [usize; 2]) -> Option<()> {
        // The instruction negates its first operand, and can read its second from memory.
        if operation == Operation::Without || self.is_read_in_place(a) {
            (a, b) = (b, a);
        }
        let first = self.load(a, b)?;
        let place = if self.is_read_in_place(b) { self.address(b) } else { None };
        let second = if place.is_none() { self.load(b, a)? } else { 0 };
        self.readers[a].pop();
        self.readers[b].pop();
        let target = self.claim(node, b)?;
        macro_rules! emit {
            ($instruction:ident) => {
                match place {
                    Some((STACK, offset)) => {
                        dynasm!(self.code; .arch x64; $instruction Ry(target), Ry(first), [rsp + offset])
                    }
                    Some((base, offset)) => {
                        dynasm!(self.code; .arch x64; $instruction Ry(target), Ry(first), [Rq(base) + rax + offset])
                    }
                    None => dynasm!(self.code; .arch x64; $instruction Ry(target), Ry(first), Ry(second)),
                }
            };
        }
        match operation {
            Operation::And => emit!(vpand),
            Operation::Or => emit!(vpor),
            Operation::Xor => emit!(vpxor),
            Operation::Without => emit!(vpandn),
        }
        Some(())
    }

    fn register(&self, node: usize) -> Option<u8> {
        self.registers.iter().position(|&held| held == Some(node)).map(|register| register as u8)
    }

    /// The base register and the offset of a node's value in memory.
    fn address(&self, node: usize) -> Option<(u8, i32)> {
        if let Node::Input(Input { line, part }) = self.nodes[node] {
            return Some((PARTS[usize::from(part)], i32::from(line) * VECTOR));
        }
        self.slots.iter().position(|&held| held == Some(node)).map(|slot| (STACK, slot as i32 * VECTOR))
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

    /// Brings a value into a register, without displacing `kept`.
    fn load(&mut self, node: usize, kept: usize) -> Option<u8> {
        if let Some(register) = self.register(node) {
            return Some(register);
        }
        let r = self.claim(node, kept)?;
        match (self.address(node), self.nodes[node]) {
            (Some((STACK, offset)), _) => dynasm!(self.code; .arch x64; vmovdqu Ry(r), [rsp + offset]),
            (Some((base, offset)), _) => {
                dynasm!(self.code; .arch x64; vmovdqu Ry(r), [Rq(base) + rax + offset])
            }
            (None, Node::Constant(true)) => dynasm!(self.code; .arch x64; vpcmpeqd Ry(r), Ry(r), Ry(r)),
            (None, _) => dynasm!(self.code; .arch x64; vpxor Ry(r), Ry(r), Ry(r)),
        }
        Some(r)
    }

    /// Frees a register for a node, and leaves the slot of `kept` alone. Fails if the stack is full.
    fn claim(&mut self, node: usize, kept: usize) -> Option<u8> {
        // An operand of the present gate is read soonest, so it is never the one to go.
        let register = (0..REGISTERS).max_by_key(|&register| self.next_use(self.registers[register]))?;
        if let Some(old) = self.registers[register].replace(node)
            && !self.readers[old].is_empty()
            && self.address(old).is_none()
        {
            let is_free = |&held: &Option<usize>| held != Some(kept) && self.next_use(held) == usize::MAX;
            let slot = self.slots.iter().position(is_free)?;
            self.slots[slot] = Some(old);
            dynasm!(self.code; .arch x64; vmovdqu [rsp + slot as i32 * VECTOR], Ry(register as u8));
        }
        Some(register as u8)
    }
}
