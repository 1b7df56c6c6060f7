//! Writes [`Image`]s as PNG and as animated GIF. It knows nothing of what they show.

use std::io::{self, Write};

use super::Image;

pub fn write_png(out: impl Write, image: &Image, palette: &[[u8; 3]]) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, image.size[0], image.size[1]);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.as_flattened());
    encoder.set_compression(png::Compression::Default);
    encoder.set_filter(png::FilterType::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&image.pixels)?;
    Ok(writer.finish()?)
}

/// An animation that loops, written a frame at a time. A frame stores only the part that changed.
pub struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    size: [u32; 2],
    last: Option<Image>,
}

impl<W: Write> GifWriter<W> {
    /// The palette has at most 256 colours.
    pub fn new(out: W, size: [u32; 2], palette: &[[u8; 3]]) -> io::Result<Self> {
        let [width, height] = size.map(|side| u16::try_from(side).map_err(io::Error::other));
        let mut encoder = gif::Encoder::new(out, width?, height?, palette.as_flattened()).map_err(as_io)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(as_io)?;
        Ok(Self { encoder, size, last: None })
    }

    /// Adds a frame that shows for some hundredths of a second. Browsers need at least two.
    pub fn frame(&mut self, image: Image, hundredths: u16) -> io::Result<()> {
        if image.size != self.size {
            return Err(io::Error::other("the frames of an animation must be of one size"));
        }
        let [width, height] = self.size.map(|side| side as usize);
        let ([left, top], [right, bottom]) = match &self.last {
            Some(last) => changed(&last.pixels, &image.pixels, width).unwrap_or(([0, 0], [1, 1])),
            None => ([0, 0], [width, height]),
        };
        let rows = image.pixels.chunks(width).take(bottom).skip(top);
        let frame = gif::Frame {
            delay: hundredths,
            dispose: gif::DisposalMethod::Keep,
            left: left as u16,
            top: top as u16,
            width: (right - left) as u16,
            height: (bottom - top) as u16,
            buffer: rows.map(|row| &row[left..right]).collect::<Vec<_>>().concat().into(),
            ..gif::Frame::default()
        };
        self.last = Some(image);
        self.encoder.write_frame(&frame).map_err(as_io)
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(as_io)
    }
}

/// The first and one past the last column and row that differ.
fn changed(before: &[u8], after: &[u8], width: usize) -> Option<([usize; 2], [usize; 2])> {
    let rows = before.chunks(width).zip(after.chunks(width)).enumerate().filter(|(_, (a, b))| a != b);
    let spans = rows.filter_map(|(y, (a, b))| {
        let mut differences = a.iter().zip(b).map(|(a, b)| a != b);
        Some(([differences.clone().position(|is| is)?, y], [differences.rposition(|is| is)? + 1, y + 1]))
    });
    spans.reduce(|(first, last), (start, end)| {
        ([first[0].min(start[0]), first[1]], [last[0].max(end[0]), end[1]])
    })
}

fn as_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
