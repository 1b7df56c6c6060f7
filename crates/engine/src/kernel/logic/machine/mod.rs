//! A circuit as machine code, for AVX2 or for AVX-512.
//!
//! The code is one loop, which makes two lines a turn so that they share loads and gates. The memory is written
//! first and then made executable, and is never both.
#![allow(unsafe_code)]

mod encoding;
mod ternary;
mod writer;

use dynasmrt::{DynasmApi, DynasmLabelApi, dynasm};
use memmap2::{Mmap, MmapMut};

use super::graph::{Graph, Input, Node};
use super::{Circuit, Form, Row};
use crate::Instructions;
use encoding::Width;
use writer::{FRAME, Writer};

/// The same convention on every system: the arguments are in rdi, rsi, rdx and rcx, and no
/// vector register need be kept.
type Function = unsafe extern "sysv64" fn(*mut Row, *const Row, *const Row, usize);

pub struct MachineCode {
    memory: Mmap,
    pub rows_per_line: usize,
}

impl MachineCode {
    /// Gives nothing if the processor lacks the instructions, or the system refuses executable memory.
    pub fn new(circuit: &Circuit, instructions: Instructions) -> Option<Self> {
        let widths =
            [instructions.avx512().and(Some(Width::Avx512)), instructions.avx2().and(Some(Width::Avx2))];
        let (code, width) =
            widths.into_iter().flatten().find_map(|width| Some((assemble(circuit, width)?, width)))?;
        let mut memory = MmapMut::map_anon(code.len()).ok()?;
        memory.copy_from_slice(&code);
        Some(Self {
            memory: memory.make_exec().ok()?,
            rows_per_line: width.bytes() as usize / size_of::<Row>(),
        })
    }

    #[inline(always)]
    pub fn run(&self, first: &mut [Row], cells: &[Row], last: &[Row]) {
        let (rows, pair) = (first.len(), 2 * self.rows_per_line);
        assert!(rows > pair && rows & (pair - 1) == 0 && cells.len() == rows && last.len() == rows);
        // SAFETY: the memory holds a `Function` from `assemble`, and `new` had proof of its instructions. Given the
        // bytes of an even number of lines above 0, it writes just those of the first part, and reads
        // two lines more of each.
        unsafe {
            let function = std::mem::transmute::<*const u8, Function>(self.memory.as_ptr());
            function(first.as_mut_ptr(), cells.as_ptr(), last.as_ptr(), (rows - pair) * size_of::<Row>());
        }
    }
}

fn assemble(circuit: &Circuit, width: Width) -> Option<Vec<u8>> {
    let mut graph = Graph::new();
    let upper = graph.include(&circuit.graph, circuit.output, &|input| input);
    let lower = graph.include(&circuit.graph, circuit.output, &|input| match (circuit.form, input.line) {
        (Form::Sums, _) if Circuit::is_shared(input) => input,
        (Form::Sums, 0) => Input { line: 3, ..input },
        (_, line) => Input { line: line + 1, ..input },
    });
    let outputs = [upper, lower].map(usize::from);
    let gates = ternary::cover(&graph, outputs, if width == Width::Avx512 { 3 } else { 2 });
    let mut writer = Writer::new(&graph.nodes, &gates, outputs, width);
    dynasm!(writer.code
        ; .arch x64
        ; push rbp
        ; mov rbp, rsp
        ; sub rsp, FRAME
        ; and rsp, -width.bytes()
        ; xor eax, eax
        ; .align 32
        ; turn:
    );
    for gate in &gates {
        match graph.nodes[gate.node] {
            Node::Gate(operation, operands) if gate.has_inputs(operands) => {
                writer.binary(gate.node, operation, operands.map(usize::from))?
            }
            _ => writer.ternary(gate)?,
        }
    }
    writer.store(outputs)?;
    dynasm!(writer.code
        ; .arch x64
        ; add rax, 2 * width.bytes()
        ; cmp rax, rcx
        ; jb <turn
        ; vzeroupper
        ; mov rsp, rbp
        ; pop rbp
        ; ret
    );
    writer.code.finalize().ok()
}
