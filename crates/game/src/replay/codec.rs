//! The one place that uses bincode: little-endian, with variable-length integers.

use bincode::config::{Config, standard};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The most bytes in one value. A map is the only large one.
pub const MAX_BYTES: usize = 64 << 20;

fn config() -> impl Config {
    standard().with_limit::<MAX_BYTES>()
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, config())
        .expect("our types have no map or sequence of unknown length")
}

/// The value that fills `bytes` exactly, or why there is none.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    match bincode::serde::decode_from_slice(bytes, config()) {
        Ok((value, used)) if used == bytes.len() => Ok(value),
        Ok(_) => Err("there are bytes left over".into()),
        Err(error) => Err(format!("it cannot be decoded ({error})")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bytes_are_fixed() {
        let bytes = [251, 0x2c, 1, 5, 2, b'h', b'i', 1, 7];
        assert_eq!(encode(&(300u64, -3i64, "hi", Some(7u8))), bytes);
        assert_eq!(decode(&bytes), Ok((300u64, -3i64, "hi".to_owned(), Some(7u8))));
    }

    #[test]
    fn leftovers_and_lengths_that_lie_are_refused() {
        assert!(decode::<u8>(&[1, 2]).is_err());
        let huge = [253, 255, 255, 255, 255, 255, 255, 255, 127, 0];
        assert!(decode::<String>(&huge).is_err() && decode::<Vec<u64>>(&huge).is_err());
    }
}
