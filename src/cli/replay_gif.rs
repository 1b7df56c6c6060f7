//! `hashland replay --gif`: a recording as an animation.

use std::path::PathBuf;

use clap::value_parser;
use platform::task::block_on;

use super::numbers::parse_count;
use super::render::{Theme, parse_size};
use super::{Failure, output, progress};
use engine::Control;
use explore::export::{Framing, ImageFormat, MAX_FRAMES, MAX_RATE, Progress, Written};
use game::replay::{self, Playback};
use session::animation::Animation;

#[derive(clap::Args)]
#[command(next_help_heading = "Animation")]
pub(super) struct GifOptions {
    /// Write an animated GIF of the game, including the players and their planted seeds
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Start the animation after this many turns
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_count, requires = "gif")]
    from: u64,
    /// The most frames to write. A longer game skips turns evenly, and a shorter one adds frames within leaps
    #[arg(long, value_name = "N", default_value_t = Animation::USUAL_FRAMES, requires = "gif")]
    #[arg(value_parser = value_parser!(u32).range(2..=i64::from(MAX_FRAMES)))]
    frames: u32,
    /// Frames per second
    #[arg(long, value_name = "N", default_value_t = Animation::USUAL_RATE, requires = "gif")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_RATE)))]
    fps: u32,
    /// The size in pixels, such as 1280x720 [default: the arena's shape, within 800x600]
    #[arg(long, value_name = "WxH", value_parser = parse_size, requires = "gif")]
    size: Option<[u32; 2]>,
    /// The colour scheme
    #[arg(long, default_value = "dark", ignore_case = true, requires = "gif")]
    theme: Theme,
}

impl GifOptions {
    pub fn is_wanted(&self) -> bool {
        self.gif.is_some()
    }

    /// Writes the animation up to a turn, if one was asked for. The outer error is the GIF's, and the
    /// inner one the recording's.
    pub fn write(
        &self,
        playback: &mut Playback,
        last: u64,
        control: &Control,
    ) -> Result<Result<(), replay::Error>, Failure> {
        let Some(path) = &self.gif else { return Ok(Ok(())) };
        let name = path.display();
        let last = last.min(playback.replay().turns.len() as u64);
        if ImageFormat::of_path(path) != Some(ImageFormat::Gif) {
            return Err(format!("{name}: the name must end in .gif").into());
        } else if self.from > last {
            return Err(format!("--from {} is past the last turn, {last}", self.from).into());
        }
        let animation = Animation {
            turns: self.from..=last,
            most_frames: self.frames,
            rate: self.fps,
            framing: self.size.map_or(Framing::Trimmed(Animation::USUAL_SIZE), Framing::Whole),
            look: self.theme.look(),
        };
        let watch = Progress::new(control.clone());
        match progress::with_bar(|| watch.share(), || block_on(animation.save(playback, path, &watch))) {
            Ok(Written { size: [width, height], frames }) => {
                output::tell("wrote", format_args!("{name}: {width} x {height} pixels, {frames} frames"));
                Ok(Ok(()))
            }
            Err(replay::Error::Io(error)) => Err(format!("{name}: {error}").into()),
            Err(error) => Ok(Err(error)),
        }
    }
}
