use super::*;
use crate::{Action, SealedTurn, solution};
use engine::Store;

const SOLUTIONS: &str = include_str!("../../../../tests/solutions/campaign.txt");

/// The start of each level, as its solutions lead there.
fn levels() -> (Vec<Game>, Game) {
    let mut game = Game::new(Setup::new(Mode::Campaign, 1), &Store::default()).unwrap();
    let mut starts = Vec::new();
    for solution in SOLUTIONS.lines() {
        starts.push(game.clone());
        game = solution::played(&game, solution).unwrap();
        assert!(game.is_level_won(), "level {}", starts.len());
        let offer = offer(&game);
        game.play(&SealedTurn::all(Action::Choose(1))).unwrap();
        assert!(
            game.is_over() || offer.len() > 1 && owned(&game).unwrap().last() == Some(&offer[1]),
            "{offer:?}"
        );
    }
    (starts, game)
}

#[test]
fn every_level_has_a_solution_and_the_last_wins_the_campaign() {
    let (starts, end) = levels();
    assert_eq!((starts.len(), end.levels_won(), end.is_over()), (12, LEVELS, true));
}

#[test]
fn neither_the_last_levels_plan_nor_waiting_wins_a_level() {
    let (starts, _) = levels();
    for (game, last_plan) in starts[1..].iter().zip(SOLUTIONS.lines()) {
        for plan in [&format!("{last_plan}(20000)"), "(20000)"] {
            assert!(!solution::played(game, plan).unwrap().is_level_won(), "level {}", game.level().number);
        }
    }
}

#[test]
fn every_gun_takes_home_unless_it_is_stopped() {
    for game in levels().0.iter().filter(|game| game.bare_guards().next().is_some()) {
        let number = game.level().number;
        let ending = |game: &Game| solution::played(game, "(9000)").unwrap().outcome().map(|it| it.ending);
        let mut game = game.clone();
        // On this level the gun is held back until the near heart is broken.
        if number == 11 {
            assert_eq!(ending(&game), None);
            game.set_board(game.board().filled(&game.level().field[0].rect(), State::DEAD).unwrap()).unwrap();
        }
        assert_eq!(ending(&game), Some(crate::Ending::HomeLost), "level {number}");
    }
}
