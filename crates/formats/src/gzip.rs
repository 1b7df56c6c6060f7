//! Zipped text, and the limit on how far it may expand.
//!
//! A few megabytes can unzip to more text than a reader gets through in a minute. What we zip obeys
//! the same limit, so it loads again.

use std::io::{self, BufRead, BufReader, Cursor, Read, Take, Write};

use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use flate2::{Compression, CrcWriter};

pub(super) const MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Any file may unzip to this much, and to [`MAX_RATIO`] times its own size besides.
const FREE_BYTES: u64 = 32 << 20;
/// Well below a zip bomb, which expands about a thousandfold.
const MAX_RATIO: u64 = 200;
/// Once the ratio is too high, this much is unzipped at once, which reaches the limit sooner than parsing.
const AHEAD_BYTES: u64 = 3 * FREE_BYTES;
const CHUNK_BYTES: u64 = 1 << 16;

pub(super) fn check_ratio(text: u64, zipped: u64, advice: &str) -> io::Result<()> {
    if text <= FREE_BYTES + MAX_RATIO * zipped {
        return Ok(());
    }
    let message = format!("the text is over {MAX_RATIO} times its zipped size, which is the limit; {advice}");
    Err(io::Error::new(io::ErrorKind::FileTooLarge, message))
}

pub(super) struct GzipReader<R> {
    /// The limit of the `Take` counts the zipped bytes.
    decoder: MultiGzDecoder<Take<BufReader<R>>>,
    unzipped: Cursor<Vec<u8>>,
    text_bytes: u64,
}

impl<R: Read> GzipReader<R> {
    pub fn new(zipped: R) -> Self {
        let decoder =
            MultiGzDecoder::new(BufReader::with_capacity(CHUNK_BYTES as usize, zipped).take(u64::MAX));
        Self { decoder, unzipped: Cursor::default(), text_bytes: 0 }
    }

    fn zipped_bytes(&self) -> u64 {
        u64::MAX - self.decoder.get_ref().limit()
    }

    fn unzip_more(&mut self) -> io::Result<()> {
        let wanted =
            if self.text_bytes > MAX_RATIO * self.zipped_bytes() { AHEAD_BYTES } else { CHUNK_BYTES };
        self.unzipped.set_position(0);
        self.unzipped.get_mut().clear();
        let length = (&mut self.decoder).take(wanted).read_to_end(self.unzipped.get_mut());
        self.text_bytes += length.map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => io::Error::new(error.kind(), format!("the gzip data is damaged or cut short ({error})")),
        })? as u64;
        check_ratio(self.text_bytes, self.zipped_bytes(), "if you trust it, unzip it first")
    }
}

impl<R: Read> Read for GzipReader<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.unzipped.fill_buf()?.is_empty() {
            self.unzip_more()?;
        }
        self.unzipped.read(into)
    }
}

pub(super) struct GzipWriter<W: Write> {
    /// The `CrcWriter` counts the zipped bytes. Its count lags, so a reader's is never lower.
    encoder: GzEncoder<CrcWriter<W>>,
    text_bytes: u64,
}

impl<W: Write> GzipWriter<W> {
    pub fn new(out: W) -> Self {
        Self { encoder: GzEncoder::new(CrcWriter::new(out), Compression::default()), text_bytes: 0 }
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.finish().map(drop)
    }
}

impl<W: Write> Write for GzipWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let zipped = self.encoder.get_ref().crc().amount().into();
        check_ratio(self.text_bytes + bytes.len() as u64, zipped, "save as .mc, or without .gz")?;
        let length = self.encoder.write(bytes)?;
        self.text_bytes += length as u64;
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.encoder.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn zip(text: u64) -> io::Result<Vec<u8>> {
        let mut zipped = Vec::new();
        let mut zipper = GzipWriter::new(&mut zipped);
        io::copy(&mut io::repeat(b'b').take(text), &mut zipper)?;
        zipper.finish().map(|()| zipped)
    }

    #[test]
    fn what_zips_unzips_and_a_bomb_does_neither() {
        let unzip = |zipped: &[u8]| io::copy(&mut GzipReader::new(zipped), &mut io::sink());
        let most = zip(FREE_BYTES).unwrap();
        assert_eq!(unzip(&most).unwrap(), FREE_BYTES);
        assert!(unzip(&most.repeat(2)).unwrap_err().to_string().contains("over 200 times"));
        assert!(zip(2 * FREE_BYTES).unwrap_err().to_string().contains("without .gz"));
    }
}
