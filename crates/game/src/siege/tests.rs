use platform::task::block_on;

use super::*;
use crate::{Action, Elimination, Event, Game, Mode, SealedTurn, Seat, Setup, Square, Strength};
use engine::Store;
use engine::life::Transform;

const RED: Seat = Seat::FIRST;
const YELLOW: Seat = Seat::ALL[1];

fn siege(players: usize, teams: u8) -> Game {
    let mut setup = Setup::new(Mode::Siege, players);
    setup.settings.starting_seeds = 200;
    setup.settings.teams = teams;
    Game::new(setup, &Store::default()).unwrap()
}

fn orders(list: &[Option<Order>]) -> Orders {
    list.iter().fold(Orders::default(), |orders, order| orders.with(order.unwrap()).unwrap())
}

/// Plays a round in which one seat builds.
fn round(game: &mut Game, seat: Seat, list: &[Option<Order>]) -> Vec<Event> {
    assert_eq!(check(game, seat, orders(list)), Ok(()));
    let mut turn = SealedTurn::default();
    turn.set(seat, Action::Orders(orders(list)));
    game.play(&turn).unwrap()
}

fn gun_at(game: &Game, seat: Seat, target: Seat) -> Option<Order> {
    let own = heart(game, seat);
    Track::through(heart(game, target), own.corner).order(Piece::Gun, own.corner, own)
}

fn all_streams(game: &Game) -> Vec<Stream> {
    streams(game.board(), Area::around(Square::default(), 40_000, 40_000))
}

#[test]
fn a_stream_takes_more_than_a_round_to_arrive_and_the_forecast_says_what_it_does() {
    let mut game = siege(2, 0);
    let gun = gun_at(&game, RED, YELLOW);
    round(&mut game, RED, &[gun]);
    assert_eq!(game.players()[0].seeds, 200 - 36 + INCOME);
    while !game.is_over() {
        let foreseen = block_on(forecast(&game, YELLOW, Orders::default())).unwrap();
        round(&mut game, RED, &[]);
        assert_eq!(foreseen.heart_holds, !game.is_over());
    }
    assert_eq!((game.winner(), game.hearts_broken()), (Some(RED), 1));
    assert_eq!(game.players()[1].out, Some(Elimination::HeartBroken));
}

#[test]
fn an_eater_on_either_side_of_the_lane_stops_a_stream_from_either_side() {
    for (attacker, defender, is_mirrored) in [(RED, YELLOW, false), (RED, YELLOW, true), (YELLOW, RED, true)]
    {
        let mut game = siege(2, 0);
        let gun = gun_at(&game, attacker, defender);
        round(&mut game, attacker, &[gun]);
        let [stream] = all_streams(&game)[..] else { panic!("there is one stream") };
        assert!(stream.gliders > 190 && stream.approaches(heart(&game, defender).corner, 1));
        let track = if is_mirrored { stream.first.mirrored() } else { stream.first };
        let own = heart(&game, defender);
        round(
            &mut game,
            defender,
            &[track.order(Piece::Eater, track.after(track.steps_to(own.corner) - 60), own)],
        );
        (0..3).for_each(|_| _ = round(&mut game, RED, &[]));
        assert_eq!((game.is_over(), game.structures().len()), (false, 2));
    }
}

#[test]
fn a_reflector_turns_a_guns_stream_to_either_side() {
    for transform in Transform::ALL {
        for is_mirrored in [false, true] {
            let mut game = siege(2, 0);
            let own = heart(&game, RED);
            let muzzle = Track::new(transform, own.corner).beside(100).after(-50);
            let gun = Order::new(Piece::Gun, transform, muzzle, own);
            round(&mut game, RED, &[gun]);
            let before = all_streams(&game)[0].last;
            let track = if is_mirrored { before.mirrored() } else { before };
            let near = track.after(track.steps_to(muzzle) + 45);
            round(&mut game, RED, &[track.order(Piece::Reflector, near, own)]);
            assert_eq!(game.structures().len(), 2, "{transform:?} {is_mirrored}");
            let (dx, dy) = before.heading();
            let is_turned = |stream: &Stream| [(dx, -dy), (-dx, dy)].contains(&stream.first.heading());
            assert!(all_streams(&game).iter().any(is_turned), "{transform:?} {is_mirrored}");
        }
    }
}

#[test]
fn a_farm_pays_until_it_is_shot_and_is_not_counted_twice() {
    let mut game = siege(2, 0);
    let [own, enemy] = [RED, YELLOW].map(|seat| heart(&game, seat));
    let place = own.corner.offset(70, 0);
    for _ in 0..2 {
        round(&mut game, RED, &[Order::new(Piece::Farm, Transform::Identity, place, own)]);
        assert_eq!(income(&game, RED), INCOME + FARM_INCOME);
    }
    let shot = Track::through(Area::new(place, 2, 2), enemy.corner).order(
        Piece::Glider,
        enemy.corner.offset(-26, 0),
        enemy,
    );
    round(&mut game, YELLOW, &[shot]);
    assert!(round(&mut game, RED, &[]).contains(&Event::Wrecked(RED, Piece::Farm)));
    assert_eq!(income(&game, RED), INCOME);
}

#[test]
fn orders_that_break_a_limit_are_refused_whole_and_cost_nothing() {
    let game = siege(2, 0);
    let own = heart(&game, RED);
    let at = |piece, x, y| Order::new(piece, Transform::Identity, own.corner.offset(x, y), own);
    for (list, refusal) in [
        (vec![at(Piece::Gun, 60, 0), at(Piece::Eater, -60, 0)], Refusal::Turns),
        (vec![at(Piece::Eater, 250, 0)], Refusal::Outside),
        (vec![at(Piece::Eater, 4, 0)], Refusal::Heart),
        (vec![at(Piece::Eater, 60, 0), at(Piece::Eater, 62, 0)], Refusal::Overlap),
    ] {
        assert_eq!(check(&game, RED, orders(&list)), Err(refusal));
        let [mut refused, mut idle] = [game.clone(), game.clone()];
        refused.play(&SealedTurn::of(&[Action::Orders(orders(&list))])).unwrap();
        idle.play(&SealedTurn::default()).unwrap();
        assert_eq!(refused.digest(), idle.digest());
    }
}

#[test]
fn every_side_can_aim_a_gun_at_every_other() {
    for players in 2..=6 {
        let game = siege(players, 0);
        for (seat, target) in
            game.seats_in().flat_map(|seat| game.seats_in().map(move |target| (seat, target)))
        {
            assert!(seat == target || check(&game, seat, orders(&[gun_at(&game, seat, target)])).is_ok());
        }
    }
}

#[test]
fn a_team_shares_a_heart_and_outlasts_a_players_surrender() {
    let mut game = siege(4, 2);
    game.play(&SealedTurn::of(&[Action::Surrender])).unwrap();
    let green = Seat::ALL[2];
    assert!(game.is_heart_whole(green) && game.color(green) == RED.color());
    let mut bot = Strength::Weak.bot();
    while !game.is_over() {
        let action = bot.act(&game, green);
        game.play(&SealedTurn::of(&[Action::WAIT, Action::WAIT, action])).unwrap();
    }
    assert_eq!((game.winner(), game.hearts_broken()), (Some(RED), 1));
}
