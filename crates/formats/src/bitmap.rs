//! The game's bitmaps: a BMP with a block of 4×4 pixels for each square of a torus.
//!
//! A block's outer ring is a generator. Its inner 2×2 is a cell if all four pixels are lit, and a seed
//! if only the two with x + y odd are. Each channel of a pixel is taken as on or off, so a paint
//! program's own reds and greens will do.

use std::io::{Cursor, Read};
use std::path::Path;

use image::codecs::bmp::{BmpDecoder, BmpEncoder};
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, RgbImage};

use super::document::Pieces;
use super::draft::Draft;
use super::{Document, Error};
use engine::life::State;

/// The pixels along a square's side.
const BLOCK: u32 = 4;
/// The most squares in a bitmap, such as 2048×2048. That many make a file of 192 MiB.
const MAX_SQUARES: u64 = 1 << 22;
/// Enough for [`MAX_SQUARES`] at 32 bits a pixel, with a colour profile.
const MAX_BYTES: u64 = MAX_SQUARES * 64 + (1 << 20);
/// How much of a file [`starts`] needs.
pub(super) const START_BYTES: u64 = 18;

/// Whether each of red, green and blue is on, by state.
const CHANNELS: [[bool; 3]; 8] = [
    [false, false, false],
    [true, true, true],
    [true, false, false],
    [true, true, false],
    [false, true, false],
    [false, true, true],
    [false, false, true],
    [true, false, true],
];

/// What one square shows, with [`State::DEAD`] for nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Block {
    pub generator: State,
    pub cell: State,
    pub seed: State,
}

impl Block {
    fn pixel(self, x: u32, y: u32) -> State {
        match (x, y) {
            (1, 2) | (2, 1) if !self.cell.is_alive() => self.seed,
            (1..=2, 1..=2) => self.cell,
            _ => self.generator,
        }
    }

    /// The block that has these pixels, or the first pixel that fits none.
    fn of(pixel: impl Fn(u32, u32) -> State) -> Result<Self, (u32, u32)> {
        let (generator, cell) = (pixel(0, 0), pixel(1, 1));
        let block = Self { generator, cell, seed: if cell.is_alive() { State::DEAD } else { pixel(2, 1) } };
        coordinates(BLOCK, BLOCK).find(|&(x, y)| block.pixel(x, y) != pixel(x, y)).map_or(Ok(block), Err)
    }
}

fn coordinates(width: u32, height: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// Whether a file begins as a BMP does: with `BM`, and later a header's length, which is never text.
pub(super) fn starts(bytes: &[u8]) -> bool {
    matches!(bytes, [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, _, _, 0, 0, 0, ..])
}

/// Whether a file is a bitmap. Only a plain file is looked at, so no pipe is drained.
pub fn is_at(path: &Path) -> bool {
    starts(&platform::files::first_bytes(path, START_BYTES))
}

fn check_size(width: u32, height: u32) -> Result<(), Error> {
    if u64::from(width) * u64::from(height) <= MAX_SQUARES {
        return Ok(());
    }
    Err(Error::unsupported(format!(
        "a bitmap holds at most {MAX_SQUARES} squares, such as 2048x2048, and this is {width}x{height}"
    )))
}

fn decode(reader: impl Read) -> Result<RgbImage, Error> {
    let damaged = |error| match error {
        ImageError::IoError(_) => Error::malformed("the bitmap is cut short"),
        error => Error::malformed(format!("the bitmap cannot be read ({error})")),
    };
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES).read_to_end(&mut bytes)?;
    let decoder = BmpDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if width % BLOCK != 0 || height % BLOCK != 0 {
        return Err(Error::malformed(format!(
            "a game's bitmap has 4x4 pixels for each square, so it cannot be {width}x{height} pixels"
        )));
    }
    check_size(width / BLOCK, height / BLOCK)?;
    Ok(DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgb8())
}

pub(super) fn read(reader: impl Read, mut draft: Draft) -> Result<Document, Error> {
    let image = decode(reader)?;
    let (width, height) = (image.width() / BLOCK, image.height() / BLOCK);
    let state_at = |x, y| {
        let lit = image.get_pixel(x, y).0.map(|channel| channel >= 128);
        State::from_bits(CHANNELS.iter().position(|&channels| channels == lit).unwrap_or(0) as u8)
    };
    let mut canvas = draft.canvas();
    let mut pieces = Pieces::default();
    for (column, row) in coordinates(width, height) {
        let (left, top) = (column * BLOCK, row * BLOCK);
        let block = Block::of(|x, y| state_at(left + x, top + y)).map_err(|(x, y)| {
            let (x, y) = (left + x, top + y);
            let pixels = format!("the 4x4 pixels from ({left}, {top})");
            Error::malformed(format!("{pixels} are no cell, seed or generator: see pixel ({x}, {y})"))
        })?;
        let (x, y) = (i64::from(column) - i64::from(width / 2), i64::from(row) - i64::from(height / 2));
        if block.cell.is_alive() {
            canvas.run(x, y, 1, block.cell)?;
        }
        pieces.generators.extend(block.generator.is_alive().then_some(((y, x), block.generator)));
        pieces.seeds.extend(block.seed.is_alive().then_some(((y, x), block.seed)));
    }
    draft.set_rule(format!("HackOfLife:T{width},{height}").as_bytes(), None);
    Ok(Document { pieces, ..draft.finish(canvas.finish()?)? })
}

/// Encodes `width` by `height` squares as a 24-bit BMP. `block` gives each by its column and row.
pub fn encode(width: u32, height: u32, block: impl Fn(u32, u32) -> Block) -> Result<Vec<u8>, Error> {
    check_size(width, height)?;
    let mut image = RgbImage::new(width * BLOCK, height * BLOCK);
    for (column, row) in coordinates(width, height) {
        let block = block(column, row);
        if block == Block::default() {
            continue;
        }
        for (x, y) in coordinates(BLOCK, BLOCK) {
            let lit = CHANNELS[usize::from(block.pixel(x, y).number())];
            image.get_pixel_mut(column * BLOCK + x, row * BLOCK + y).0 = lit.map(|on| u8::from(on) * 255);
        }
    }
    let mut bytes = Vec::new();
    BmpEncoder::new(&mut bytes)
        .encode(&image, image.width(), image.height(), ColorType::Rgb8)
        .map_err(|error| Error::unsupported(error.to_string()))?;
    Ok(bytes)
}
