//! A recording as an animated GIF.

pub mod picture;

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::Path;

use engine::life::Grid;
use engine::{Control, Pattern};
use explore::Camera;
use explore::export::{Framing, GifWriter, Look, Progress, Written};
use game::replay::{Error, Playback};
use game::{Area, Event, Game};
use picture::Painter;
use platform::files::atomic;

/// How long the last frame stays before the animation starts again, in hundredths of a second.
const LAST_FRAME: u16 = 200;
/// The most frames that a leap is shown in.
pub const LEAP_FRAMES: u64 = 24;

/// What to picture, and how.
pub struct Animation {
    /// The first and the last frame show the game after so many turns.
    pub turns: RangeInclusive<u64>,
    /// With more turns than frames, turns are skipped evenly. With fewer, the rest go to the leaps.
    pub most_frames: u32,
    /// Frames a second.
    pub rate: u32,
    /// Unless it is a fixed view, it keeps up with the levels and the generators.
    pub framing: Framing,
    pub look: Look,
}

impl Animation {
    pub const USUAL_SIZE: [u32; 2] = [800, 600];
    pub const USUAL_FRAMES: u32 = 600;
    pub const USUAL_RATE: u32 = 12;

    /// Writes the file, whole or not at all.
    pub async fn save(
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
        playback.seek_async(first, &progress.control).await?;
        let leaps = (first + 1..=last).filter(|&turn| playback.has_leap(turn)).count() as u64;
        let spare = u64::from(self.most_frames.saturating_sub(steps + 1));
        let parts = (1 + spare / leaps.max(1)).min(LEAP_FRAMES);
        let painter = Painter::new(self.look.clone());
        let camera = self.first_camera(playback.game());
        let size = camera.size();
        let scene = (playback.game().level().number, None);
        let mut frames = 0;
        atomic::write_async(path, async |out| {
            let gif = GifWriter::new(out, size, painter.palette())?;
            let mut writer = AnimationWriter {
                animation: self,
                gif,
                painter: &painter,
                camera,
                scene,
                frames: &mut frames,
            };
            for step in 0..=steps {
                progress.begin_step().map_err(game::Error::from)?;
                let turn = first + (last - first) * u64::from(step) / u64::from(steps.max(1));
                if step > 0 && parts > 1 && playback.has_leap(turn) {
                    writer.leap(playback, parts, &progress.control).await?;
                }
                playback.seek_async(turn, &progress.control).await?;
                let game = playback.game();
                writer.frame(game, game.board(), playback.has_leap(turn), step == steps)?;
            }
            Ok::<_, Error>(writer.gif.finish()?)
        })
        .await?;
        Ok(Written { size, frames })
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

/// An animation as it is being written.
struct AnimationWriter<'a, W: Write> {
    animation: &'a Animation,
    gif: GifWriter<W>,
    painter: &'a Painter,
    camera: Camera,
    /// The level and the [front](picture::front) that the camera was last set for.
    scene: (u32, Option<Area>),
    frames: &'a mut u32,
}

impl<W: Write> AnimationWriter<'_, W> {
    /// Plays the next turn. If it is a leap, shows all but the last of so many parts of it.
    async fn leap(&mut self, playback: &mut Playback, parts: u64, control: &Control) -> Result<(), Error> {
        let before = playback.game().before_leap(&playback.replay().turns[playback.position() as usize].0)?;
        for event in playback.step_async(control).await?.unwrap_or_default() {
            let Event::Leapt(length) = event else { continue };
            let mut universe = before.universe().clone();
            let stride = length.div_ceil(parts);
            for _ in 1..length.div_ceil(stride) {
                universe.advance_async(stride.into(), control).await.map_err(game::Error::from)?;
                self.frame(&before, universe.pattern(), true, false)?;
            }
        }
        Ok(())
    }

    fn frame(&mut self, game: &Game, board: &Pattern, is_leap: bool, is_last: bool) -> io::Result<()> {
        let scene @ (_, front) = (game.level().number, picture::front(game, board, is_leap));
        let has_moved = std::mem::replace(&mut self.scene, scene) != scene;
        let is_held = matches!(self.animation.framing, Framing::View(_));
        if !is_held && (has_moved || front.is_none() && !shows_all(&self.camera, game)) {
            let area = front.map_or_else(|| picture::stage(game), |front| picture::around(front).rect());
            self.camera.fit(&area);
        }
        let delay = if is_last {
            LAST_FRAME
        } else {
            explore::export::frame_delay(*self.frames, self.animation.rate)
        };
        *self.frames += 1;
        self.gif.frame(self.painter.draw(game, board, &self.camera), delay)
    }
}

/// Whether every generator is in view.
fn shows_all(camera: &Camera, game: &Game) -> bool {
    game.generators().all(|seat| {
        let pixel = camera.pixel_of(&game.players()[seat.index()].position.point());
        [0, 1].into_iter().all(|axis| (0.0..f64::from(camera.size()[axis])).contains(&pixel[axis]))
    })
}
