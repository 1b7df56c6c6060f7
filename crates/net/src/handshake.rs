//! Agreeing on a connection's keys: SPAKE2 on a shared secret, whose result is the pre-shared key of Noise.
//!
//! | From | Message | Content |
//! | --- | --- | --- |
//! | client | `Hints` | A salted hash for each token that it has. |
//! | host | `Challenge` | Which secret to use, and its SPAKE2 message. |
//! | client | `Proof` | Its SPAKE2 message, and the first Noise message. |
//! | host | `Accepted`, `Wrong` or `Busy` | If accepted, the second Noise message. |
//!
//! The secret is the fingerprint of a token that the host knows, or else the code or password, which is empty for
//! an open game. It never crosses the wire, and a recorded handshake cannot be used to test guesses. A connection
//! tests one guess, and the host says nothing that depends on the secret until it has counted that guess.

use std::net::IpAddr;

use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use snow::{HandshakeState, TransportState};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::guess_limiter::GuessLimiter;
use super::invitation::as_code;
use super::noise::{self, Role, SeededRandom};
use super::{Hangup, Time};
use game::replay::codec;
use game::replay::wire::Fingerprint;

/// The most tokens that a client offers.
pub const MAX_TOKENS: usize = 32;
/// The longest message of a handshake.
pub(super) const MAX_MESSAGE: usize = 512;

/// The secrets by which one end can be recognised, or recognises others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Secrets {
    pub(super) role: Role,
    /// It is empty for an open game. A client with `None` takes only a host that knows one of its tokens.
    pub password: Option<String>,
    /// For a client, the likeliest comes first.
    pub fingerprints: Vec<Fingerprint>,
}

/// Which secret the host has chosen for the handshake.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum SecretKind {
    /// By its place among the hints.
    Token(u8),
    Code,
    Password,
    Nothing,
}

#[derive(Serialize, Deserialize)]
enum HandshakeMessage {
    Hints { salt: [u8; 16], hints: Vec<[u8; 8]> },
    Challenge { choice: SecretKind, spake: Vec<u8> },
    Proof { spake: Vec<u8>, noise: Vec<u8> },
    Accepted { noise: Vec<u8> },
    Wrong,
    Busy,
}

/// The message that an end waits for.
enum Awaited {
    Hints,
    Challenge,
    Proof(Box<Spake2<Ed25519Group>>),
    Verdict(Box<HandshakeState>),
    Nothing,
}

pub(super) struct Handshake {
    secrets: Secrets,
    awaited: Awaited,
    choice: SecretKind,
    /// The token that the secret comes from, if it does.
    fingerprint: Option<Fingerprint>,
    /// The greeting, the hints and the challenge. Noise fails unless both ends saw the same.
    transcript: Vec<u8>,
    random: ChaCha20Rng,
    /// The messages that are to be sent.
    pub outbox: Vec<Vec<u8>>,
}

/// The result of a handshake.
pub(super) struct Agreement {
    pub cipher: TransportState,
    /// The token whose fingerprint both ends knew, if they did not use the password.
    pub fingerprint: Option<Fingerprint>,
}

fn hint(salt: &[u8; 16], fingerprint: &Fingerprint) -> [u8; 8] {
    let hash =
        Sha256::new_with_prefix("hashland hint").chain_update(salt).chain_update(fingerprint.0).finalize();
    std::array::from_fn(|at| hash[at])
}

fn protocol_error<E>(_: E) -> Hangup {
    Hangup::refused("the other side does not follow the protocol")
}

impl Handshake {
    pub fn new(mut secrets: Secrets, greeting: &[u8], seed: [u8; 32]) -> Self {
        let mut random = ChaCha20Rng::from_seed(seed);
        let mut transcript = greeting.to_vec();
        let mut outbox = Vec::new();
        let awaited = if secrets.role == Role::Client { Awaited::Challenge } else { Awaited::Hints };
        if secrets.role == Role::Client {
            secrets.fingerprints.truncate(MAX_TOKENS);
            let salt = random.random();
            let hints = secrets.fingerprints.iter().map(|fingerprint| hint(&salt, fingerprint)).collect();
            let message = codec::encode(&HandshakeMessage::Hints { salt, hints });
            transcript.extend(&message);
            outbox.push(message);
        }
        Self { secrets, awaited, choice: SecretKind::Nothing, fingerprint: None, transcript, random, outbox }
    }

    /// Takes the other end's next message. After an error, the outbox is still to be sent.
    pub fn receive(
        &mut self,
        bytes: &[u8],
        now: Time,
        source: IpAddr,
        guesses: &mut GuessLimiter,
    ) -> Result<Option<Agreement>, Hangup> {
        let message = codec::decode(bytes).map_err(protocol_error)?;
        match (std::mem::replace(&mut self.awaited, Awaited::Nothing), message) {
            (Awaited::Hints, HandshakeMessage::Hints { salt, hints }) if hints.len() <= MAX_TOKENS => {
                self.transcript.extend(bytes);
                self.challenge(&salt, &hints);
                Ok(None)
            }
            (Awaited::Challenge, HandshakeMessage::Challenge { choice, spake }) => {
                self.transcript.extend(bytes);
                self.accept_choice(choice)?;
                self.prove(&spake)?;
                Ok(None)
            }
            (Awaited::Proof(own), HandshakeMessage::Proof { spake, noise }) => {
                let is_guess = matches!(self.choice, SecretKind::Code | SecretKind::Password);
                if is_guess && !guesses.allows(now, source) {
                    self.send(&HandshakeMessage::Busy);
                    return Err(Hangup::Busy);
                }
                let Ok(state) = self.check_proof(*own, &spake, &noise) else {
                    if is_guess {
                        guesses.count_wrong(now, source);
                    }
                    self.send(&HandshakeMessage::Wrong);
                    return Err(self.wrong_secret());
                };
                self.agree(state)
            }
            (Awaited::Verdict(mut state), HandshakeMessage::Accepted { noise }) => {
                state.read_message(&noise, &mut []).map_err(|_| self.wrong_secret())?;
                self.agree(*state)
            }
            (Awaited::Verdict(_), HandshakeMessage::Wrong) => Err(self.wrong_secret()),
            (Awaited::Verdict(_), HandshakeMessage::Busy) => Err(Hangup::Busy),
            _ => Err(protocol_error(())),
        }
    }

    fn send(&mut self, message: &HandshakeMessage) {
        self.outbox.push(codec::encode(message));
    }

    /// The host chooses the secret.
    fn challenge(&mut self, salt: &[u8; 16], hints: &[[u8; 8]]) {
        let known = self.secrets.fingerprints.iter().filter_map(|fingerprint| {
            let own = hint(salt, fingerprint);
            Some((hints.iter().position(|offered| *offered == own)?, *fingerprint))
        });
        let found = known.min_by_key(|&(place, _)| place);
        self.fingerprint = found.map(|(_, fingerprint)| fingerprint);
        self.choice = match (found, self.secrets.password.as_deref().unwrap_or_default()) {
            (Some((place, _)), _) => SecretKind::Token(place as u8),
            (None, "") => SecretKind::Nothing,
            (None, password) if as_code(password).is_some() => SecretKind::Code,
            (None, _) => SecretKind::Password,
        };
        let (own, spake) = self.start_spake();
        let message = codec::encode(&HandshakeMessage::Challenge { choice: self.choice, spake });
        self.transcript.extend(&message);
        self.outbox.push(message);
        self.awaited = Awaited::Proof(Box::new(own));
    }

    /// The client finds out whether it has the secret that the host chose.
    fn accept_choice(&mut self, choice: SecretKind) -> Result<(), Hangup> {
        self.choice = choice;
        let refusal = match (choice, self.secrets.password.as_deref()) {
            (SecretKind::Token(place), _) => {
                let fingerprint =
                    self.secrets.fingerprints.get(usize::from(place)).ok_or_else(|| protocol_error(()))?;
                self.fingerprint = Some(*fingerprint);
                return Ok(());
            }
            (_, None) => "your place in this game is gone; join it again with an invitation",
            (SecretKind::Code, Some("")) => {
                "this game is private; join it with the whole invitation, or give its code as the password"
            }
            (SecretKind::Password, Some("")) => "this game needs a password",
            (SecretKind::Code | SecretKind::Password, _) | (SecretKind::Nothing, Some("")) => return Ok(()),
            // Otherwise anyone could pose as the host by asking for nothing.
            (SecretKind::Nothing, _) => {
                "the game there has no code or password, so it may not be the one that you mean; \
                 to join it anyway, give none"
            }
        };
        Err(Hangup::Refused(refusal.into()))
    }

    fn start_spake(&mut self) -> (Spake2<Ed25519Group>, Vec<u8>) {
        let password = self.secrets.password.as_deref().unwrap_or_default();
        let secret = match self.fingerprint {
            Some(fingerprint) => Password::new(fingerprint.0),
            None => Password::new(as_code(password).as_deref().unwrap_or(password)),
        };
        let (client, host) = (Identity::new(b"hashland client"), Identity::new(b"hashland host"));
        let random = SeededRandom(ChaCha20Rng::from_seed(self.seed()));
        match self.secrets.role {
            Role::Client => Spake2::start_a_with_rng(&secret, &client, &host, random),
            Role::Host => Spake2::start_b_with_rng(&secret, &client, &host, random),
        }
    }

    fn start_noise(&mut self, own: Spake2<Ed25519Group>, theirs: &[u8]) -> Result<HandshakeState, Hangup> {
        let key = own.finish(theirs).map_err(protocol_error)?.try_into().map_err(protocol_error)?;
        let seed = self.seed();
        noise::start(self.secrets.role, &key, &self.transcript, seed).map_err(protocol_error)
    }

    fn prove(&mut self, theirs: &[u8]) -> Result<(), Hangup> {
        let (own, spake) = self.start_spake();
        let mut state = self.start_noise(own, theirs)?;
        let noise = noise::next_message(&mut state).map_err(protocol_error)?;
        self.send(&HandshakeMessage::Proof { spake, noise });
        self.awaited = Awaited::Verdict(Box::new(state));
        Ok(())
    }

    /// If the client had the secret, the host answers it.
    fn check_proof(
        &mut self,
        own: Spake2<Ed25519Group>,
        spake: &[u8],
        noise: &[u8],
    ) -> Result<HandshakeState, Hangup> {
        let mut state = self.start_noise(own, spake)?;
        state.read_message(noise, &mut []).map_err(protocol_error)?;
        let noise = noise::next_message(&mut state).map_err(protocol_error)?;
        self.send(&HandshakeMessage::Accepted { noise });
        Ok(state)
    }

    fn agree(&self, state: HandshakeState) -> Result<Option<Agreement>, Hangup> {
        let cipher = state.into_transport_mode().map_err(protocol_error)?;
        Ok(Some(Agreement { cipher, fingerprint: self.fingerprint }))
    }

    fn wrong_secret(&self) -> Hangup {
        match self.choice {
            SecretKind::Code => Hangup::Refused("the code is wrong".into()),
            SecretKind::Password => Hangup::Refused("the password is wrong".into()),
            // Both ends had the secret, so the bytes were changed on their way.
            SecretKind::Token(_) | SecretKind::Nothing => Hangup::Lost,
        }
    }

    fn seed(&mut self) -> [u8; 32] {
        let mut seed = [0; 32];
        self.random.fill_bytes(&mut seed);
        seed
    }
}
