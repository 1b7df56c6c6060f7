//! Every way of running a table, against looking each cell up in it.

use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::kernel::Kernel;
use crate::life::Rule;
use crate::tree::{Bitmap, LEAF_SIDE};

/// A random table that gives one outcome to all the neighbourhoods of a class.
fn random_table(random: &mut ChaCha8Rng, density: f64, class: impl Fn(usize) -> usize) -> Table {
    let outcomes = Table::from_fn(|_| random.random_bool(density));
    Table::from_fn(|cells| outcomes.get(class(cells)))
}

/// The cell, and how many of some neighbours live.
fn counting(neighbors: usize) -> impl Fn(usize) -> usize {
    move |cells| (cells & 1 << CELL) + (cells & neighbors).count_ones() as usize
}

const MOORE: usize = 0b111_101_111;
const HEXAGONAL: usize = 0b110_101_011;
const VON_NEUMANN: usize = 0b010_101_010;

/// The least of a neighbourhood's rotations and reflections.
fn shape(cells: usize) -> usize {
    let moved = |cells: usize, to: [usize; 9]| (0..9).map(|i| (cells >> i & 1) << to[i]).sum::<usize>();
    let moves = [[0, 3, 6, 1, 4, 7, 2, 5, 8], [2, 1, 0, 5, 4, 3, 8, 7, 6]];
    (0..8).fold((cells, cells), |(least, cells), turn| (least.min(cells), moved(cells, moves[turn % 2]))).0
}

fn tables(random: &mut ChaCha8Rng, each: usize, class: impl Fn(usize) -> usize) -> Vec<Table> {
    (0..each).map(|i| random_table(random, [0.5, 0.2, 0.8][i % 3], &class)).collect()
}

fn looked_up(table: &Table, quad: [&Bitmap; 4], generations: u16) -> Bitmap {
    let mut cells: [[bool; 64]; 64] = std::array::from_fn(|y| {
        std::array::from_fn(|x| {
            quad[y / LEAF_SIDE * 2 + x / LEAF_SIDE].0[y % LEAF_SIDE] >> (x % LEAF_SIDE) & 1 == 1
        })
    });
    for _ in 0..generations {
        let old = cells;
        for (x, y) in (1..63).flat_map(|x| (1..63).map(move |y| (x, y))) {
            cells[y][x] =
                table.get((0..9).map(|i| usize::from(old[y + i / 3 - 1][x + i % 3 - 1]) << i).sum());
        }
    }
    Bitmap::from_rows(|y| (0..LEAF_SIDE).map(|x| u32::from(cells[y + 16][x + 16]) << x).sum())
}

fn kernel_of(table: &Table, instructions: Instructions) -> Kernel {
    Kernel::of_logic(&Rule::LIFE, Some(Logic::of(table, instructions)), instructions)
}

fn check(table: &Table, random: &mut ChaCha8Rng) {
    // Four blocks go abreast, and the fifth alone.
    check_blocks::<5>(table, |instructions| kernel_of(table, instructions), 1, random);
}

fn check_blocks<const N: usize>(
    table: &Table,
    kernel: impl Fn(Instructions) -> Kernel,
    generations: u16,
    random: &mut ChaCha8Rng,
) {
    let bitmaps: [[Bitmap; 4]; N] =
        std::array::from_fn(|_| [(); 4].map(|()| Bitmap::from_rows(|_| random.next_u32())));
    let quads = bitmaps.each_ref().map(|quad| quad.each_ref());
    let expected = quads.map(|quad| looked_up(table, quad, generations));
    for instructions in Instructions::ALL {
        let mut out = [Bitmap::EMPTY; N];
        kernel(instructions).step_blocks(&quads, generations, &mut out);
        assert!(out == expected, "{instructions:?}, {generations} generations, {table:x?}");
    }
}

#[test]
fn blocks_go_any_number_of_generations() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for rule in [Rule::LIFE, "B3678/S34678".parse().unwrap()] {
        let (table, kernel) = (rule.table(), |instructions| Kernel::new(&rule, instructions));
        for generations in 1..=16 {
            check_blocks::<6>(&table, kernel, generations, &mut random);
        }
        check_blocks::<3>(&table, kernel, 16, &mut random);
    }
    let table = random_table(&mut random, 0.5, shape);
    check_blocks::<5>(&table, |instructions| kernel_of(&table, instructions), 16, &mut random);
}

#[test]
fn tables_that_count_neighbours_run_as_they_read() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (neighbors, each) in [(MOORE, 60), (HEXAGONAL, 6), (VON_NEUMANN, 6)] {
        tables(&mut random, each, counting(neighbors)).iter().for_each(|table| check(table, &mut random));
    }
}

#[test]
fn isotropic_and_arbitrary_tables_run_as_they_read() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let tables = [tables(&mut random, 12, shape), tables(&mut random, 12, |cells| cells)].concat();
    tables.iter().for_each(|table| check(table, &mut random));
}

#[test]
fn tables_that_need_no_gates_run_as_they_read() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for table in [0, 1, CELL, 8, 9].map(|bit| Table::from_fn(|cells| cells >> bit & 1 == 1)) {
        check(&table, &mut random);
        check(&!table, &mut random);
    }
}

#[test]
fn each_family_has_small_circuits() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    for (tables, most) in [
        (tables(&mut random, 30, counting(MOORE)), 21),
        (tables(&mut random, 6, counting(HEXAGONAL)), 26),
        (tables(&mut random, 6, counting(VON_NEUMANN)), 15),
        (tables(&mut random, 6, shape), 95),
        (tables(&mut random, 6, |cells| cells), 185),
    ] {
        let gates = tables.iter().map(|table| Circuit::of(table).cost() / 2).max();
        assert!(gates <= Some(most), "{gates:?} gates is over {most}");
    }
}

#[test]
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
fn even_an_arbitrary_table_becomes_machine_code() {
    let table = random_table(&mut ChaCha8Rng::seed_from_u64(5), 0.5, |cells| cells);
    for instructions in [Instructions::Best, Instructions::Avx2] {
        let logic = Logic::new(&table, instructions);
        assert_eq!(matches!(logic.runner, Runner::MachineCode(_)), instructions.avx2().is_some());
        assert_eq!(logic.takes_eight_lanes(), instructions.avx512().is_some());
    }
}
