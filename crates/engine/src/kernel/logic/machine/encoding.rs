//! The few vector instructions that a circuit needs, as bytes. The assembler has none for AVX-512.

use crate::kernel::logic::graph::Operation;

/// The number of rsp, and what stands for no index register.
pub const STACK: u8 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Avx2,
    Avx512,
}

#[derive(Clone, Copy)]
pub enum Operand {
    Register(u8),
    /// At an offset from one of the first eight registers. Unless that is [`STACK`], rax is added too.
    Memory {
        base: u8,
        offset: i32,
    },
}

#[derive(Clone, Copy)]
pub enum Instruction {
    Load,
    Store,
    /// [`Operation::Without`] negates the first operand.
    Binary(Operation),
    /// Only in AVX2.
    Equal,
    /// Only in AVX-512. The target is its first input.
    Ternary(u8),
}

impl Width {
    pub fn bytes(self) -> i32 {
        if self == Self::Avx2 { 32 } else { 64 }
    }

    pub fn registers(self) -> usize {
        if self == Self::Avx2 { 16 } else { 32 }
    }

    /// `first` must be 0 for a load or a store.
    pub fn encode(self, instruction: Instruction, target: u8, first: u8, second: Operand) -> Vec<u8> {
        let (prefix, map, opcode) = match instruction {
            Instruction::Load => (2, 1, 0x6f),
            Instruction::Store => (2, 1, 0x7f),
            Instruction::Binary(Operation::And) => (1, 1, 0xdb),
            Instruction::Binary(Operation::Or) => (1, 1, 0xeb),
            Instruction::Binary(Operation::Xor) => (1, 1, 0xef),
            Instruction::Binary(Operation::Without) => (1, 1, 0xdf),
            Instruction::Equal => (1, 1, 0x76),
            Instruction::Ternary(_) => (1, 3, 0x25),
        };
        let other = if let Operand::Register(register) = second { register } else { 0 };
        let inverted = |register: u8, bit: u8| !register >> bit & 1;
        let high_bits = inverted(target, 3) << 7 | inverted(other, 4) << 6 | inverted(other, 3) << 5 | map;
        let sources = (!first & 15) << 3 | 4 | prefix;
        let mut bytes = match self {
            Self::Avx2 => vec![0xc4, high_bits, sources, opcode],
            Self::Avx512 => {
                vec![
                    0x62,
                    high_bits | inverted(target, 4) << 4,
                    sources,
                    0x40 | inverted(first, 4) << 3,
                    opcode,
                ]
            }
        };
        match second {
            Operand::Register(register) => bytes.push(0xc0 | (target & 7) << 3 | register & 7),
            Operand::Memory { base, offset } => {
                bytes
                    .extend([0x84 | (target & 7) << 3, if base == STACK { STACK << 3 | base } else { base }]);
                bytes.extend(offset.to_le_bytes());
            }
        }
        if let Instruction::Ternary(table) = instruction {
            bytes.push(table);
        }
        bytes
    }
}
