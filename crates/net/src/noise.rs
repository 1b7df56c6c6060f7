//! The Noise protocol that encrypts a connection, and the random numbers for its crates.
//!
//! The crates are handed a seeded generator, so that they ask the system for nothing. That keeps tests repeatable,
//! and lets them build for the browser.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha20Rng;
use snow::params::{CipherChoice, DHChoice, HashChoice};
use snow::resolvers::{CryptoResolver, DefaultResolver};
use snow::{Builder, Error, HandshakeState, types};

const PROTOCOL: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
/// The bytes that encryption adds to a message.
pub(super) const TAG: usize = 16;

/// Which end of a connection this is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Client,
    Host,
}

/// Begins a handshake, which succeeds only if both ends have the same key and prologue. `seed` must be secret.
pub(super) fn start(
    role: Role,
    key: &[u8; 32],
    prologue: &[u8],
    seed: [u8; 32],
) -> Result<HandshakeState, Error> {
    let builder = Builder::with_resolver(PROTOCOL.parse()?, Box::new(Resolver { seed }));
    let builder = builder.psk(0, key)?.prologue(prologue)?;
    match role {
        Role::Client => builder.build_initiator(),
        Role::Host => builder.build_responder(),
    }
}

/// This end's message of the handshake: a public key and a tag.
pub(super) fn next_message(state: &mut HandshakeState) -> Result<Vec<u8>, Error> {
    let mut message = [0; 128];
    let length = state.write_message(&[], &mut message)?;
    Ok(message[..length].to_vec())
}

/// The crate's own algorithms, with our generator. Each handshake asks for the generator once.
struct Resolver {
    seed: [u8; 32],
}

impl CryptoResolver for Resolver {
    fn resolve_rng(&self) -> Option<Box<dyn types::Random>> {
        Some(Box::new(SeededRandom(ChaCha20Rng::from_seed(self.seed))))
    }

    fn resolve_dh(&self, choice: &DHChoice) -> Option<Box<dyn types::Dh>> {
        DefaultResolver.resolve_dh(choice)
    }

    fn resolve_hash(&self, choice: &HashChoice) -> Option<Box<dyn types::Hash>> {
        DefaultResolver.resolve_hash(choice)
    }

    fn resolve_cipher(&self, choice: &CipherChoice) -> Option<Box<dyn types::Cipher>> {
        DefaultResolver.resolve_cipher(choice)
    }
}

/// ChaCha20 as a generator, behind the traits that snow and spake2 take.
pub(super) struct SeededRandom(pub ChaCha20Rng);

impl types::Random for SeededRandom {
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        self.0.fill_bytes(bytes);
        Ok(())
    }
}

impl rand_core_06::CryptoRng for SeededRandom {}

impl rand_core_06::RngCore for SeededRandom {
    fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        self.0.fill_bytes(bytes);
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), rand_core_06::Error> {
        self.0.fill_bytes(bytes);
        Ok(())
    }
}
