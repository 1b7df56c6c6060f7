//! What a turn costs, and what seeking in a replay does. Compare figures within one run.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use hashland::engine::Store;
use hashland::game::{Action, Direction, Game, Mode, Phase, SealedTurn, Seat, Setup};
use hashland::life::{Grid, Size};
use hashland::replay::{Playback, Replay};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn setup(mode: Mode, players: usize, side: u32) -> Setup {
    let mut setup = Setup::new(mode, players);
    setup.settings = setup.settings.with_arena(Grid::Torus(Size::new(side, side).unwrap()));
    (setup.settings.starting_seeds, setup.settings.generation_limit) = (0, 1 << 40);
    setup
}

/// Six players who wander, plant and hatch, and so keep the board stirred.
fn busy_turns(count: usize) -> Vec<SealedTurn> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut action = |_| match (random.random_range(0..16), Direction::ALL[random.random_range(0..9)]) {
        (0, _) => Action::Hatch,
        (1..8, direction) => Action::Move(direction),
        (_, direction) => Action::Plant(direction),
    };
    (0..count).map(|_| SealedTurn::of(&Seat::ALL.map(&mut action))).collect()
}

fn record(setup: Setup, turns: &[SealedTurn]) -> Replay {
    let (mut game, mut replay) = (Game::new(setup.clone(), &Store::default()).unwrap(), Replay::new(setup));
    for turn in turns {
        game.play(turn).unwrap();
        replay.turns.push((*turn, game.digest()));
    }
    assert_eq!(game.phase(), Phase::Playing);
    replay
}

/// Turns a second, each with its digest.
fn turns(criterion: &mut Criterion) {
    let turns = busy_turns(5000);
    let mut group = criterion.benchmark_group("turns");
    group.sample_size(10).throughput(Throughput::Elements(turns.len() as u64));
    let mut noisy = setup(Mode::Hotseat, 6, 128);
    noisy.settings.noise = true;
    group.bench_function("six players, 128, noise", |bencher| bencher.iter(|| record(noisy.clone(), &turns)));
    // The same activity in ever more room.
    for side in [1024, 10_000, 1_000_000] {
        group.bench_function(format!("six players, {side}"), |bencher| {
            bencher.iter(|| record(setup(Mode::Hotseat, 6, side), &turns))
        });
    }
}

/// One generation of a torus with colours, a cell at a time.
fn naive_step(cells: &[u8], side: usize) -> Vec<u8> {
    let around =
        |at: usize| [at.checked_sub(1).unwrap_or(side - 1), at, if at + 1 == side { 0 } else { at + 1 }];
    let next = |x: usize, y: usize| {
        let (mut votes, own) = ([0u8; 8], cells[y * side + x]);
        for row in around(y) {
            for column in around(x) {
                votes[usize::from(cells[row * side + column])] += 1;
            }
        }
        votes[usize::from(own)] -= 1;
        let (neighbors, beats_all) = (8 - votes[0], |&color: &u8| {
            (2..8).all(|other| other == color || votes[color as usize] > votes[other as usize])
        });
        if neighbors == 3 || neighbors == 2 && own != 0 {
            (2..8).find(beats_all).unwrap_or(own.max(1))
        } else {
            0
        }
    };
    (0..side).flat_map(|y| (0..side).map(move |x| next(x, y))).collect()
}

fn large_map(criterion: &mut Criterion) {
    const SIDE: usize = 10_000;
    let mut group = criterion.benchmark_group("classic 10000x10000");
    let mut classic = setup(Mode::Conquest, 1, SIDE as u32);
    classic.settings.generation_limit = 1000;
    let start = Game::new(classic, &Store::default()).unwrap();
    group.sample_size(10).warm_up_time(Duration::from_millis(1));
    for (name, action, generations) in [("a turn", Action::WAIT, 1), ("a leap of 16", Action::Leap(16), 16)] {
        group.throughput(Throughput::Elements(generations)).bench_function(name, |bencher| {
            // The first turn also copies the board into tiles.
            let begun = || {
                let mut game = start.clone();
                game.play(&SealedTurn::default()).unwrap();
                game
            };
            bencher.iter_batched_ref(
                begun,
                |game| game.play(&SealedTurn::all(action)).unwrap(),
                BatchSize::PerIteration,
            );
        });
    }
    let mut cells = vec![0; SIDE * SIDE];
    for run in start.board().runs().unwrap() {
        cells[run.y as usize * SIDE + run.x as usize..][..run.length as usize].fill(run.state.number());
    }
    group
        .throughput(Throughput::Elements(1))
        .bench_function("naive", |bencher| bencher.iter(|| naive_step(black_box(&cells), SIDE)));
}

fn seeking(criterion: &mut Criterion) {
    const TURNS: u64 = 100_000;
    let store = Store::default();
    let setup = setup(Mode::Hotseat, 6, 48);
    let mut playback = Playback::new(record(setup, &busy_turns(TURNS as usize)), &store).unwrap();
    let mut group = criterion.benchmark_group("replay of 100000 turns");
    group.sample_size(10).warm_up_time(Duration::from_millis(1)).bench_function("play through", |bencher| {
        bencher.iter(|| playback.clone().seek(TURNS).unwrap());
    });
    playback.seek(TURNS).unwrap();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    group.bench_function("seek anywhere", |bencher| {
        bencher.iter(|| playback.seek(random.random_range(0..TURNS)).unwrap())
    });
}

criterion_group!(benches, turns, large_map, seeking);
criterion_main!(benches);
