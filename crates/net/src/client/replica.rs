//! A client's copy of the host's game and log. All that the host sends for it is checked, like a file.

use std::time::{Duration, SystemTime};

use crate::protocol::{Catchup, ChatLine, Edition, LogPosition};
use engine::{Control, Store};
use game::replay::{Message, Replay, printable, wire};
use game::{Digest, Game, SealedTurn, Seat, Setup, TurnRequest};

const TOO_LONG: &str = "its log is too long";

pub(super) struct Replica {
    pub edition: Edition,
    pub log: Replay,
    /// `None` until the game starts.
    pub game: Option<Game>,
}

fn message_of((turn, seat, name, text): ChatLine) -> Result<Message, String> {
    Ok(Message::new(turn, seat.map(|seat| wire::pick(&Seat::ALL, seat, "seat")).transpose()?, &name, &text))
}

impl Replica {
    pub fn new(edition: Edition, setup: Setup) -> Self {
        Self { edition, log: Replay::new(setup), game: None }
    }

    /// Until the game starts, the log is only the lobby's chat, and the host will send all of it.
    pub fn position(&self) -> LogPosition {
        let edition = self.edition;
        let Replay { turns, messages, .. } = &self.log;
        match self.game {
            Some(_) => LogPosition { edition, turns: turns.len() as u64, messages: messages.len() as u64 },
            None => LogPosition { edition, ..LogPosition::default() },
        }
    }

    /// Adds a line to the chat, unless the log is full.
    pub fn add_chat(&mut self, chat: ChatLine, store: &Store) -> Result<Option<Message>, String> {
        let mut message = message_of(chat)?;
        message.turn = self.log.turns.len() as u64;
        if self.log.messages.len() >= Replay::MAX_MESSAGES {
            return Ok(None);
        }
        self.log.add_message(message.clone(), store).map_err(|error| error.to_string())?;
        Ok(Some(message))
    }

    /// After an error, nothing has changed.
    pub fn catch_up(&mut self, catchup: Catchup, store: &Store) -> Result<(), String> {
        let Catchup { names, unix_time, access, from, turns, messages, snapshot } = catchup;
        let mut log = self.log.clone();
        if self.game.is_none() {
            log.setup.players = names.iter().map(|name| printable(name, Setup::MAX_NAME)).collect();
            log.began = SystemTime::UNIX_EPOCH + Duration::from_secs(unix_time.min(Replay::LAST_UNIX_TIME));
            log.access = access;
        }
        log.turns.truncate(usize::try_from(from.turns).unwrap_or(usize::MAX));
        log.messages.truncate(usize::try_from(from.messages).unwrap_or(usize::MAX));
        if log.turns.len() + turns.len() > Replay::MAX_TURNS
            || log.messages.len() + messages.len() > Replay::MAX_MESSAGES
        {
            return Err(TOO_LONG.into());
        }
        for (turn, digest) in turns {
            let digest = Digest(u64::from_le_bytes(digest));
            log.add_turn(turn.sealed()?, digest, store).map_err(|error| error.to_string())?;
        }
        for chat in messages {
            log.add_message(message_of(chat)?, store).map_err(|error| error.to_string())?;
        }

        let first = Game::new(log.setup.clone(), store).map_err(|error| error.to_string())?;
        let game = snapshot.game(&first)?;
        if game.turns() != log.turns.len() as u64
            || game.digest() != log.turns.last().map_or_else(|| first.digest(), |last| last.1)
        {
            return Err("its snapshot is not the game that its log gives".into());
        }
        self.log = log;
        self.game = Some(game);
        Ok(())
    }

    /// Logs a turn, and asks for it to be played.
    pub fn add_turn(
        &mut self,
        turn: SealedTurn,
        digest: Digest,
        control: &Control,
    ) -> Result<TurnRequest, String> {
        let game = self.game.as_mut().ok_or("it came before the start")?;
        if self.log.turns.len() >= Replay::MAX_TURNS {
            return Err(TOO_LONG.into());
        }
        self.log.add_turn(turn, digest, game.board().store()).map_err(|error| error.to_string())?;
        Ok(TurnRequest::new(game, turn, control.clone()))
    }
}
