//! Any function of the 3×3 neighbourhood, turned into bitwise operations.
//!
//! A [`Table`] becomes a small circuit by a search that takes a few milliseconds, so the last few
//! are remembered. With AVX2 or AVX-512 the circuit becomes machine code. Other processors, and systems that
//! refuse executable memory, have slower ways to the same bits.

mod features;
mod graph;
#[cfg(target_arch = "x86_64")]
mod machine;
mod polynomial;
mod program;
mod search;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};

use super::Instructions;
use super::lanes::Row;
use crate::life::{Table, table};
use features::Features;
use graph::{Graph, Input};
use polynomial::Polynomial;
use program::Program;

/// The place of the cell's own bit in an arrangement.
const CELL: usize = table::CELL.ilog2() as usize;

/// How many tables are remembered.
const REMEMBERED: usize = 16;

/// What the parts of a line are. The middle one is always its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The low and the high bit of the sum of west, centre and east.
    Sums,
    /// The cells to the west and to the east.
    Cells,
}

impl Form {
    /// One part, for three cells side by side.
    fn part(self, cells: usize, part: u8) -> bool {
        match (self, part) {
            (Self::Sums, 0) => cells.count_ones() % 2 == 1,
            (Self::Sums, 2) => cells.count_ones() >= 2,
            _ => cells >> part & 1 == 1,
        }
    }
}

struct Circuit {
    form: Form,
    graph: Graph,
    output: u16,
}

impl Circuit {
    fn of(table: &Table) -> Self {
        let search = |features| search::search(table, &features);
        let best = |features: [Features; 3]| features.into_iter().filter_map(search).min_by_key(Self::cost);
        best([Features::totalistic(), Features::paired(false), Features::paired(true)])
            .or_else(|| best([Features::counted(table), Features::isotropic(), Features::plain(table)]))
            .expect("the cells decide every table")
    }

    /// The gates that two lines take.
    fn cost(&self) -> usize {
        self.graph.cost(self.output, |input| self.form == Form::Sums && Self::is_shared(input))
    }

    /// Whether an input is a sum of the cell's line or the one below. A circuit on sums treats
    /// these two alike, so the cell below can use the same gates on them.
    fn is_shared(input: Input) -> bool {
        input.line > 0 && input.part != 1
    }
}

/// A table, made ready to run.
pub struct Logic {
    pub form: Form,
    /// The gates that two lines take.
    pub gates: usize,
    runner: Runner,
}

enum Runner {
    #[cfg(target_arch = "x86_64")]
    MachineCode(machine::MachineCode),
    Polynomial(Polynomial),
    Program(Program),
}

impl Logic {
    pub fn of(table: &Table, instructions: Instructions) -> Arc<Self> {
        /// The latest is last.
        static RECENT: Mutex<Vec<(Table, Instructions, Arc<Logic>)>> = Mutex::new(Vec::new());
        let mut recent = RECENT.lock();
        if let Some(index) = recent.iter().rposition(|entry| (&entry.0, entry.1) == (table, instructions)) {
            let logic = Arc::clone(&recent[index].2);
            recent[index..].rotate_left(1);
            return logic;
        }
        let logic = MutexGuard::unlocked(&mut recent, || Arc::new(Self::new(table, instructions)));
        if recent.len() == REMEMBERED {
            recent.remove(0);
        }
        recent.push((*table, instructions, Arc::clone(&logic)));
        logic
    }

    fn new(table: &Table, instructions: Instructions) -> Self {
        let circuit = Circuit::of(table);
        let (form, gates) = (circuit.form, circuit.cost());
        #[cfg(target_arch = "x86_64")]
        if let Some(machine) = machine::MachineCode::new(&circuit, instructions) {
            return Self { form, gates, runner: Runner::MachineCode(machine) };
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = instructions;
        let runner = match form {
            Form::Sums => Runner::Polynomial(Polynomial::new(table)),
            Form::Cells => Runner::Program(Program::new(&circuit)),
        };
        Self { form, gates, runner }
    }

    /// Whether a line is two rows long in what [`Logic::run`] takes.
    #[cfg(target_arch = "x86_64")]
    pub fn takes_eight_lanes(&self) -> bool {
        matches!(&self.runner, Runner::MachineCode(machine) if machine.rows_per_line == 2)
    }

    /// Takes the three parts of an even number of lines, four or more, and writes the next generation
    /// of all but the outer two over the start of `first`.
    #[inline(always)]
    pub fn run(&self, first: &mut [Row], cells: &[Row], last: &[Row]) {
        match &self.runner {
            #[cfg(target_arch = "x86_64")]
            Runner::MachineCode(machine) => machine.run(first, cells, last),
            Runner::Polynomial(polynomial) => polynomial.run(first, cells, last),
            Runner::Program(program) => program.run(first, cells, last),
        }
    }
}
