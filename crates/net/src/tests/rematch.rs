//! A lobby that outlives its setup: changed settings, and another game after the end.

use super::*;
use game::{Game, Phase, Settings};

/// Ann hosts, and is not ready. Bob is.
fn lobby(seats: usize) -> World {
    let mut world = World::new(setup(seats, 0), HostOptions::default(), 1);
    world.join(Identity { name: "Ann".into(), tokens: vec![world.host.owner()], ..Identity::default() });
    world.client(0).set_ready(false);
    world.run(SECOND);
    world.join_as("Bob");
    world
}

fn short() -> Settings {
    let mut settings = setup(2, 0).settings;
    settings.generation_limit = 40;
    settings
}

impl World {
    fn get_ready(&mut self, clients: &[usize]) {
        clients.iter().for_each(|&at| self.client(at).set_ready(true));
        self.run(SECOND);
    }

    fn seats(&mut self) -> Vec<String> {
        let place = |member: &Member| format!("{} {}", member.name, member.seat().map_or(0, Seat::number));
        self.client(0).roster().members.iter().map(place).collect()
    }
}

#[test]
fn only_the_host_changes_the_settings_and_nobody_is_ready_for_settings_that_they_have_not_read() {
    let mut world = lobby(2);
    world.client(1).change(short(), 2);
    world.run(SECOND);
    assert_ne!(*world.host.game().settings(), short());

    world.players[1].latency.0 = Time::from_millis(200);
    world.client(0).change(short(), 2);
    world.client(1).set_ready(true);
    world.run(SECOND / 10);
    world.get_ready(&[0]);
    assert!(!world.host.has_started() && world.client(1).setup().unwrap().settings == short());
    world.get_ready(&[1]);
    assert_eq!(world.client(1).game().map(Game::settings), Some(&short()));
}

#[test]
fn settings_that_make_no_game_are_refused_with_the_reason() {
    let mut world = lobby(2);
    let mut impossible = short();
    impossible.max_seeds = 0;
    world.client(0).change(impossible, 2);
    world.run(SECOND);
    assert!(world.has_said("The settings stay as they were"));
    assert_eq!(world.client(0).setup().unwrap().settings, setup(2, 0).settings);
}

#[test]
fn a_seat_that_is_added_goes_to_someone_who_wanted_one_and_one_that_is_taken_away_leaves_a_spectator() {
    let mut world = lobby(2);
    world.join(Identity { name: "Cy".into(), spectator: true, ..Identity::default() });
    world.run(SECOND);
    world.join_as("Di");
    for (seats, places) in [(4, ["Ann 1", "Bob 2", "Cy 0", "Di 3"]), (1, ["Ann 1", "Bob 0", "Cy 0", "Di 0"])]
    {
        world.client(0).change(short(), seats);
        world.run(SECOND);
        assert_eq!(world.seats(), places);
    }
}

#[test]
fn a_rematch_keeps_the_players_the_bots_and_the_settings_and_finds_one_who_missed_the_end() {
    let mut world = lobby(3);
    world.client(0).change(short(), 3);
    world.client(0).order(Order::SeatBot { seat: 2, strength: 0 });
    let cy = world.join_as("Cy");
    world.get_ready(&[0, 1]);
    world.client(1).again();
    world.cut(cy);
    world.players[cy].busy_until = world.now + 4 * SECOND;
    world.play(&[0, 1], 2 * SECOND);
    assert!(world.turns() == 40 && world.host.game().phase() != Phase::Playing);

    let seed = world.host.log().setup.seed;
    world.client(1).again();
    world.run(4 * SECOND);
    assert!(!world.host.has_started() && world.has_said("Bob wants to play again"));
    assert_eq!(world.seats(), ["Ann 1", "Bob 2", "Weak bot 3", "Cy 0"]);
    world.get_ready(&[0, 1]);
    world.play(&[0, 1], 2 * SECOND);
    assert_eq!((world.turns(), world.host.log().setup.seed), (40, seed + 1));
    for at in [0, 1, cy] {
        assert_eq!(world.players[at].client.log().unwrap().turns, world.host.log().turns);
    }
}
