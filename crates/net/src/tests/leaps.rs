//! Agreeing on a leap.

use super::*;
use game::{Direction, Strength};

impl World {
    fn leapt(&self) -> u64 {
        u64::try_from(self.host.game().generation().count()).unwrap() - self.turns() as u64
    }

    fn offers(&mut self, seen_by: usize) -> Vec<Option<u64>> {
        self.client(seen_by).roster().members.iter().map(|member| member.leap).collect()
    }
}

#[test]
fn the_others_hear_of_a_leap_while_they_can_still_agree_and_of_its_start_before_its_result() {
    let mut world = started(setup(2, 0));
    world.client(0).act(Action::Leap(500));
    world.run(SECOND);
    assert_eq!(world.offers(1), [Some(500), None]);
    world.client(1).act(Action::Leap(900));
    let mut leaping = Vec::new();
    for _ in 0..20 {
        world.tick();
        leaping.push(world.client(0).is_leaping());
    }
    leaping.dedup();
    assert_eq!((leaping, world.leapt(), world.offers(1)), (vec![false, true, false], 499, vec![None; 2]));
}

#[test]
fn in_real_time_an_offer_to_leap_stands_for_a_while_unless_another_action_follows() {
    let step = Some(Action::Move(Direction::East));
    for (then, pause, leapt) in [(None, 3, 499), (step, 3, 0), (None, 11, 0)] {
        let mut world = started(setup(2, 100));
        world.client(0).act(Action::Leap(500));
        world.run(SECOND);
        if let Some(action) = then {
            world.client(0).act(action);
        }
        world.run(pause * SECOND);
        assert_eq!(world.offers(1)[0].is_some(), leapt > 0);
        world.client(1).act(Action::Leap(900));
        world.run(3 * SECOND);
        assert_eq!(world.leapt(), leapt);
    }
}

#[test]
fn in_real_time_a_bot_agrees_for_as_long_as_an_offer_stands() {
    let options = HostOptions { bots: vec![Strength::Weak], ..HostOptions::default() };
    let mut world = World::new(setup(3, 100), options, 1);
    for name in ["Ann", "Bob"] {
        world.join_as(name);
    }
    for (client, leapt) in [(0, 0), (1, 499)] {
        world.client(client).act(Action::Leap(500));
        world.run(3 * SECOND);
        assert_eq!(world.leapt(), leapt);
    }
    let turns = world.host.log().turns.iter();
    let asked = turns.filter(|(turn, _)| matches!(turn.action(Seat::ALL[2]), Action::Leap(_)));
    assert!(asked.count() <= 3, "a standing offer is in the log only when it is made and when it is met");
}

/// Ann and Bob have agreed on a leap that the host never finishes.
fn stuck_in_a_leap(turn_timeout_ms: u32) -> World {
    let mut world = started(setup(2, turn_timeout_ms));
    world.leaps_are_endless = true;
    (0..2).for_each(|at| world.client(at).act(Action::Leap(1 << 46)));
    world.run(2 * SECOND);
    assert!(world.client(0).is_leaping());
    world
}

#[test]
fn during_a_leap_the_host_serves_and_any_player_can_cancel_it_at_no_cost() {
    for (turn_timeout_ms, canceller) in [(0, 0), (0, 1), (1000, 1)] {
        let mut world = stuck_in_a_leap(turn_timeout_ms);
        let (before, spectator) = (world.host.game().digest(), world.join_as("Cy"));
        world.client(spectator).chat("Still there?");
        world.client(spectator).cancel_leap();
        world.run(SECOND);
        assert!(world.has_said("Still there?") && world.client(spectator).is_leaping());

        world.client(canceller).cancel_leap();
        world.run(SECOND / 2);
        assert!(world.has_said("cancelled the leap"));
        assert_eq!(world.host.game().digest(), before);
        assert!((0..2).all(|at| world.client(at).seat_to_act().is_some()));
        world.play(&[0, 1], SECOND);
        assert!(world.turns() > 10 && world.leapt() == 0);
    }
}

#[test]
fn a_leap_is_cancelled_when_a_player_leaves_or_stays_away() {
    let mut world = stuck_in_a_leap(0);
    world.client(1).leave();
    world.play(&[0], SECOND);
    assert_eq!(world.host.game().winner(), Some(Seat::FIRST));

    let mut world = stuck_in_a_leap(0);
    world.cut(1);
    world.players[1].busy_until = Time::MAX;
    world.play(&[0], 3 * SECOND);
    assert!(world.turns() > 10);
}
