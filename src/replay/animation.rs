//! A recording as an animated GIF.

use std::ops::RangeInclusive;
use std::path::Path;

use super::picture::{self, Painter};
use super::{Error, Playback};
use crate::explore::Camera;
use crate::explore::export::{Framing, GifWriter, Look, MAX_RATE, Progress, Written};
use crate::formats::atomic;
use crate::game::Game;
use crate::life::Grid;

/// How long the last frame stays before the animation starts again, in hundredths of a second.
const LAST_FRAME: u32 = 200;

/// What to picture, and how.
pub(crate) struct Animation {
    /// The first and the last frame show the game after so many turns.
    pub(crate) turns: RangeInclusive<u64>,
    /// With more turns than frames, turns are skipped evenly.
    pub(crate) most_frames: u32,
    /// Frames a second.
    pub(crate) rate: u32,
    /// Unless it is a fixed view, it keeps up with the levels and the generators.
    pub(crate) framing: Framing,
    pub(crate) look: Look,
}

impl Animation {
    pub(crate) const USUAL_SIZE: [u32; 2] = [800, 600];
    pub(crate) const USUAL_FRAMES: u32 = 600;
    pub(crate) const USUAL_RATE: u32 = 12;

    /// Writes the file, whole or not at all.
    pub(crate) fn save(
        &self,
        playback: &mut Playback,
        path: &Path,
        progress: &Progress,
    ) -> Result<Written, Error> {
        atomic::check(path)?;
        let last = (playback.replay().turns.len() as u64).min(*self.turns.end());
        let first = last.min(*self.turns.start());
        let steps = (last - first).min(u64::from(self.most_frames.max(2) - 1)) as u32;
        progress.expect(steps + 1);
        playback.seek_with(first, &progress.control)?;
        let (painter, mut camera) = (Painter::new(self.look), self.first_camera(playback.game()));
        let mut level = playback.game().level().number;
        // Delays are whole hundredths, so they vary to keep the rate on average.
        let clock = |frames: u32| frames * 100 / self.rate.clamp(1, MAX_RATE);
        atomic::write(path, |out| {
            let mut gif = GifWriter::new(out, camera.size(), painter.palette())?;
            for step in 0..=steps {
                progress.begin_step().map_err(|error| Error::Game(error.into()))?;
                let turn = first + (last - first) * u64::from(step) / u64::from(steps.max(1));
                playback.seek_with(turn, &progress.control)?;
                let game = playback.game();
                let is_new_level = std::mem::replace(&mut level, game.level().number) != game.level().number;
                if !matches!(self.framing, Framing::View(_)) && (is_new_level || !shows_all(&camera, game)) {
                    camera.fit(&picture::stage(game));
                }
                let delay = if step == steps { LAST_FRAME } else { clock(step + 1) - clock(step) };
                gif.frame(painter.draw(game, &camera), delay as u16)?;
            }
            Ok::<_, Error>(gif.finish()?)
        })?;
        Ok(Written { size: camera.size(), frames: steps + 1 })
    }

    /// On the plane the play changes shape, so the picture is not trimmed to how it begins.
    fn first_camera(&self, game: &Game) -> Camera {
        let stage = Some(picture::stage(game));
        match self.framing {
            Framing::Trimmed(size) if game.settings().arena() == Grid::Plane => {
                Framing::Whole(size).camera(stage)
            }
            _ => self.framing.camera(stage),
        }
    }
}

/// Whether every generator is in view.
fn shows_all(camera: &Camera, game: &Game) -> bool {
    game.seats_in().all(|seat| {
        let pixel = camera.pixel_of(&game.players()[seat.index()].position.point());
        [0, 1].into_iter().all(|axis| (0.0..f64::from(camera.size()[axis])).contains(&pixel[axis]))
    })
}
