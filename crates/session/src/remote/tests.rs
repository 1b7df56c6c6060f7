//! Windows' sessions against each other, on loopback.

use std::path::Path;
use std::time::Duration;

use platform::time::Instant;

use super::{Connection, ConnectionEvent, Files, HostingOptions, LobbyRequest, NetSession, Source};
use crate::{EngineSettings, Session, Update};
use game::{Action, Direction, Game, Mode, Phase, Seat};
use net::Identity;

const MOMENT: Duration = Duration::from_millis(5);
const SECOND: Seat = Seat::ALL[1];

fn until<T>(mut found: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(began.elapsed() < Duration::from_secs(60), "it never happened");
    }
}

fn connect(request: LobbyRequest, name: &str, folder: &Path) -> Connection {
    let files = Files { record: None, games: folder.join(name), tokens: folder.join("seats.json") };
    Connection::open(&net::Tcp, request, name.into(), files, EngineSettings::default())
}

/// With its address.
fn host(source: Source, name: &str, folder: &Path) -> (Connection, String) {
    let options = HostingOptions { listen: "127.0.0.1:0".into(), password: "sesame".into(), is_open: false };
    let mut host = connect(LobbyRequest::Hosting(source, options), name, folder);
    until(|| (host.next(MOMENT).is_none() && host.is_host()).then_some(()));
    let address = host.shared[0].to_string();
    (host, address)
}

fn join(address: &str, name: &str, password: &str, folder: &Path) -> Connection {
    let identity = Identity { password: password.into(), ..Identity::default() };
    connect(LobbyRequest::Join(address.into(), identity), name, folder)
}

/// The game that a lobby leads to, or why there is none.
fn outcome(connection: &mut Connection) -> Result<Game, String> {
    until(|| match connection.next(MOMENT)? {
        ConnectionEvent::Game(update) => match *update {
            Update::Replaced(game) => Some(Ok(game)),
            Update::Ended(why) => Some(Err(why)),
            _ => None,
        },
        ConnectionEvent::Welcomed(_) => None,
    })
}

fn begin<const N: usize>(mut connections: [Connection; N]) -> [NetSession; N] {
    for connection in connections.iter_mut().filter(|connection| !connection.is_host()) {
        until(|| matches!(connection.next(MOMENT), Some(ConnectionEvent::Welcomed(_))).then_some(()));
    }
    connections.iter().for_each(|connection| connection.call(|client| client.set_ready(true)));
    connections.map(|mut connection| {
        let game = outcome(&mut connection).unwrap();
        NetSession::new(connection, game)
    })
}

fn played(session: &mut NetSession) -> Game {
    until(|| if let Update::Turn { game, .. } = session.update(MOMENT)? { Some(game) } else { None })
}

fn for_two() -> Source {
    Source::New(Box::new(game::Setup::new(Mode::Hotseat, 2)))
}

#[test]
fn a_window_that_closes_gets_its_seat_back_and_one_that_leaves_surrenders() {
    let folder = tempfile::tempdir().unwrap();
    let (ann, address) = host(for_two(), "Ann", folder.path());
    let refusal = outcome(&mut join(&address, "Eve", "open", folder.path()));
    assert_eq!(refusal.err().unwrap(), "The password is wrong.");
    let [mut ann, mut bob] = begin([ann, join(&address, "Bob", "sesame", folder.path())]);

    assert_eq!(ann.status().waiting_for[0], Seat::FIRST);
    ann.act(Seat::FIRST, Action::Plant(Direction::East));
    assert!(!ann.can_act(Seat::FIRST) && !ann.status().waiting_for.contains(&Seat::FIRST));
    bob.act(SECOND, Action::WAIT);
    assert_eq!(played(&mut ann).digest(), played(&mut bob).digest());
    assert!(ann.can_act(Seat::FIRST));

    bob.close();
    let [mut bob] = begin([join(&address.replace(':', ":0"), "Bob", "", folder.path())]);
    until(|| matches!(bob.update(MOMENT)?, Update::Passed(game) if game.turns() == 0).then_some(()));
    until(|| (bob.update(MOMENT).is_none() && bob.can_act(SECOND)).then_some(()));
    assert_eq!(folder.path().join("Bob").read_dir().unwrap().count(), 1);
    bob.leave();
    drop(bob);
    ann.act(Seat::FIRST, Action::WAIT);
    let game = played(&mut ann);
    assert!(game.players()[1].out.is_some() && game.phase() != Phase::Playing);
}

#[test]
fn a_guest_hosts_the_game_onward_when_the_host_has_gone() {
    let folder = tempfile::tempdir().unwrap();
    let (ann, address) = host(for_two(), "Ann", folder.path());
    let [mut ann, mut bob] = begin([ann, join(&address, "Bob", "sesame", folder.path())]);
    ann.act(Seat::FIRST, Action::Plant(Direction::East));
    bob.act(SECOND, Action::Move(Direction::North));
    let last = played(&mut bob);
    drop(ann);
    let why = until(|| if let Update::Ended(why) = bob.update(MOMENT)? { Some(why) } else { None });
    assert_eq!(why, "The host closed the game.");

    let recording = bob.status().network.unwrap().resumable_recording.unwrap();
    let (bob, address) = host(Source::Recording(recording), "Bob", folder.path());
    // Her window's token lets her in, at an address where she has never been.
    let [bob, mut ann] = begin([bob, join(&address, "Ann", "", folder.path())]);
    assert_eq!(bob.status().local, [SECOND]);
    assert!(matches!(ann.update(MOMENT), Some(Update::Replaced(game)) if game.digest() == last.digest()));
}

#[test]
fn a_rematch_takes_each_window_to_the_lobby_when_it_asks_and_is_recorded_apart() {
    let folder = tempfile::tempdir().unwrap();
    let (ann, address) = host(for_two(), "Ann", folder.path());
    let [mut ann, mut bob] = begin([ann, join(&address, "Bob", "sesame", folder.path())]);
    ann.act(Seat::FIRST, Action::WAIT);
    bob.act(SECOND, Action::Surrender);
    assert_ne!(played(&mut bob).phase(), Phase::Playing);
    let lobby = |session: &mut NetSession| {
        assert!(session.offers_rematch() && session.rematch().is_none());
        until(|| session.take_lobby().ok_or_else(|| session.update(MOMENT)).ok()).connection
    };
    let bob = lobby(&mut bob);
    until(|| {
        matches!(ann.update(MOMENT)?, Update::Message(said) if said.text.contains("again")).then_some(())
    });
    assert!(ann.take_lobby().is_none());

    let mut both = [lobby(&mut ann), bob];
    both.iter().for_each(|connection| connection.call(|client| client.set_ready(true)));
    assert!(both.iter_mut().all(|connection| outcome(connection).unwrap().turns() == 0));
    assert_eq!(folder.path().join("Bob").read_dir().unwrap().count(), 2);
}

#[test]
fn a_second_window_under_the_hosts_name_joins_as_another_player() {
    let folder = tempfile::tempdir().unwrap();
    let (first, address) = host(for_two(), "Ann", folder.path());
    let [first, second] = begin([first, join(&address, "Ann", "sesame", folder.path())]);
    assert_eq!([first.status().local, second.status().local], [[Seat::FIRST], [SECOND]]);
}

#[test]
fn a_hosts_own_client_is_handed_each_turn_and_does_not_play_it_again() {
    use game::Strength::Weak;

    let mut setup = game::Setup::new(Mode::Hotseat, 2);
    setup.settings.generation_limit = 40;
    let (settings, control) = (EngineSettings::default(), engine::Control::default());
    let options = net::HostOptions { bots: vec![Weak], ..Default::default() };
    platform::task::block_on(async {
        let game = Source::New(Box::new(setup)).open(settings, &control).await.unwrap();
        let mut server =
            crate::Server::open(&net::Tcp, "127.0.0.1:0", true, game, options, settings, control.clone())
                .unwrap();
        let mut client = net::Client::new(Identity::default(), settings.store(), control);
        client.set_ready(true);
        let peer = server.connect(&net::Tcp, client).unwrap();
        let leave_at_the_end = async |client: &mut net::Client, _| {
            if client.game().is_some_and(|game| game.turns() == 40) {
                client.hang_up();
            }
        };
        let playing =
            platform::task::Task::spawn(async move || peer.run(Some(Weak), settings, leave_at_the_end).await);
        server.serve(|host| host.game().turns() == 40).await;
        // Only clones of one game share their setup.
        let client = playing.join().await.unwrap();
        assert!(std::ptr::eq(client.game().unwrap().setup(), server.host().game().setup()));
    });
}
