//! What the play screen needs of a game in progress, wherever its turns are sealed.

use std::path::PathBuf;
use std::time::Duration;

use crate::remote::Connection;
use crate::{EngineSettings, Update};
use game::replay::Message;
use game::{Action, Game, Seat};

/// The state of a session, as of the last update that was taken.
#[derive(Clone, Debug, Default)]
pub struct Status {
    /// The seats that are played at this window. None for a spectator.
    pub local: Vec<Seat>,
    /// The seats that have yet to act in the next turn. The first local one has the keyboard.
    pub waiting_for: Vec<Seat>,
    /// What is left of the turn's time, if it is limited.
    pub clock: Option<Duration>,
    /// How far a leap has come, from 0 to 1, while one is being computed.
    pub leap: Option<f32>,
    /// Whether an update can come without any input, so that the window must not sleep.
    pub busy: bool,
    /// By seat. It may be shorter than the list of players.
    pub presence: Vec<Presence>,
    pub network: Option<NetStatus>,
}

impl Status {
    /// The shortest leap that another player offers, unless this window's player has offered one too.
    pub fn open_offer(&self) -> Option<(Seat, u64)> {
        let offers = &self.network.as_ref()?.leap_offers;
        if offers.iter().any(|(seat, _)| self.local.contains(seat)) {
            return None;
        }
        offers.iter().copied().min_by_key(|&(_, generations)| generations)
    }
}

/// What only a net game has.
#[derive(Clone, Debug, Default)]
pub struct NetStatus {
    /// Whether updates can come at any time, so that the window must keep polling.
    pub is_connected: bool,
    /// Whether turns have stopped coming, until a reconnection or a repair is through.
    pub is_catching_up: bool,
    /// Whether there are other people, and the turn waits for this window alone.
    pub keeps_others_waiting: bool,
    /// Whether the host is still computing a leap, so that it can be given up.
    pub can_cancel_leap: bool,
    /// Who offers to leap, and how far.
    pub leap_offers: Vec<(Seat, u64)>,
    pub spectators: Vec<String>,
    /// The ids that [`Session::remove`] accepts, with their members' names.
    pub removable: Vec<(u32, String)>,
    /// What the player is warned of before they leave.
    pub cost_of_leaving: Option<&'static str>,
    /// The recording of a game that has stopped short, from which it can be hosted.
    pub resumable_recording: Option<PathBuf>,
}

/// Who is behind a seat.
#[derive(Clone, Copy, Debug, Default)]
pub struct Presence {
    pub bot: bool,
    pub ping: Option<Duration>,
    pub away: bool,
}

/// What follows a net game.
pub enum NextSession {
    Lobby(Box<Rematch>),
    Game(Box<dyn Session>),
}

/// The lobby of a rematch, with what has been said since it opened.
pub struct Rematch {
    pub connection: Connection,
    pub setup: game::Setup,
    pub messages: Vec<Message>,
}

/// A game in progress. No method blocks the window, but for [`Session::close`].
pub trait Session {
    /// The next update, if one comes within `timeout`, which is a few milliseconds at most.
    fn update(&mut self, timeout: Duration) -> Option<Update>;

    fn status(&self) -> Status;

    /// Whether [`Session::act`] would take an action now. A remote session may take a few ahead.
    fn can_act(&self, seat: Seat) -> bool;

    /// A local seat's action for its next turn.
    fn act(&mut self, seat: Seat, action: Action);

    /// Chat, which comes back as an [`Update::Message`].
    fn say(&mut self, seat: Option<Seat>, text: &str);

    /// How patterns are computed in this window, for the screen that comes next.
    fn engine_settings(&self) -> EngineSettings;

    /// Gives up the leap in progress, at no cost.
    fn cancel_leap(&mut self);

    /// Holds the clock and the bots while the player reads, if nobody else would be kept waiting.
    fn pause(&mut self, _paused: bool) {}

    /// Sends someone away from a net game.
    fn remove(&mut self, _member: u32) {}

    /// Gives this window's seat up. A session that is only dropped keeps it to come back to.
    fn leave(&mut self) {}

    /// The window is closing, so a moment may be spent on telling the others.
    fn close(&mut self) {}

    /// The game's recording, once there is one.
    fn recording(&self) -> Option<PathBuf>;

    /// Whether turns can be taken back, which is so if they were played against nobody.
    fn can_rewind(&self) -> bool {
        false
    }

    /// Goes back to an earlier moment of this game, which comes back as an [`Update::Replaced`].
    fn rewind(&mut self, _earlier: Game) {}

    /// Whether [`Session::rematch`] has one to give.
    fn offers_rematch(&self) -> bool {
        false
    }

    /// A new game of the same players and settings. A net game only asks its host for one.
    fn rematch(&mut self) -> Option<Box<dyn Session>> {
        None
    }

    /// The lobby or game that takes over a net game's connection. This session is of no use afterwards.
    fn take_next_session(&mut self) -> Option<NextSession> {
        None
    }
}
