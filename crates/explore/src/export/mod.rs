//! Pictures of a run as files: a PNG of one generation, or an animated GIF of many.

mod encode;
mod frames;
mod image;
mod looping;
mod text;

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};

use super::Camera;
use super::cells::hull;
pub use encode::{GifWriter, write_png};
use engine::life::{Count, Generations, Lattice, Point, Rect};
use engine::{Control, Pattern, Universe};
use formats::annotations::Label;
use frames::FrameMaker;
pub use image::{Image, Look};
use looping::LoopPlan;
use platform::files::atomic;
use platform::task::checkpoint;
pub use text::{MAX_SHOWN_LETTERS, label_place};

/// The most pixels along a side.
pub const MAX_SIDE: u32 = 8192;
pub const MAX_FRAMES: u32 = 10_000;
/// Browsers slow down anything faster.
pub const MAX_RATE: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    Png,
    Gif,
}

impl ImageFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
        }
    }

    /// The kind that a file's name asks for.
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        [Self::Png, Self::Gif].into_iter().find(|kind| extension.eq_ignore_ascii_case(kind.extension()))
    }
}

/// Which part of the board is pictured.
pub enum Framing {
    View(Camera),
    /// All that lives in any frame, in an image of this size.
    Whole([u32; 2]),
    /// The same, in an image trimmed to the pattern's shape.
    Trimmed([u32; 2]),
}

/// Which generations are pictured.
pub enum Schedule {
    /// The generations to advance before each frame. A PNG shows the last frame.
    Steps(Vec<Generations>),
    /// One period of a pattern that repeats, with the camera following it. With no step, one is chosen.
    Loop { step: Option<u64> },
}

impl Schedule {
    /// With no step given, [`Schedule::stepping`] takes at most this many.
    const DEFAULT_STEPS: u32 = 200;

    /// A frame now, and then one after each step until `generations` have passed. The last step may be shorter.
    /// `None` if the step is 0, or if that is more than [`MAX_FRAMES`].
    pub fn stepping(generations: &Generations, step: Option<Generations>) -> Option<Self> {
        let all = generations.count();
        let step = match step {
            Some(step) if step == Generations::ZERO => return None,
            Some(step) => step.count().clone(),
            None => ((all + (Self::DEFAULT_STEPS - 1)) / Self::DEFAULT_STEPS).max(Count::ONE),
        };
        let count = u32::try_from((all + &step - 1u8) / &step).ok().filter(|&count| count < MAX_FRAMES)?;
        let steps = (0..count).map(|taken| (all - &step * taken).min(step.clone()).into());
        Some(Self::Steps([Generations::ZERO].into_iter().chain(steps).collect()))
    }
}

/// What to picture, and how.
pub struct Export {
    pub universe: Universe,
    pub kind: ImageFormat,
    pub schedule: Schedule,
    /// Frames a second.
    pub rate: u32,
    pub framing: Framing,
    pub look: Look,
    pub labels: Vec<Label>,
}

/// What was written.
#[derive(Debug, PartialEq)]
pub struct Written {
    pub size: [u32; 2],
    pub frames: u32,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Engine(#[from] engine::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(
        "only a still life, an oscillator, a spaceship, a gun, a puffer or a rake can loop, and this is none of them"
    )]
    NoPeriod,
    #[error("a loop of period {period} would need more than {MAX_FRAMES} frames at this step")]
    LongLoop { period: u64 },
}

/// Watches and stops an export from another thread.
#[derive(Default)]
pub struct Progress {
    pub control: Control,
    steps: AtomicU32,
    started: AtomicU32,
}

impl Progress {
    pub fn new(control: Control) -> Self {
        Self { control, ..Self::default() }
    }

    /// Roughly how much is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        let [started, steps] = [&self.started, &self.steps].map(|count| count.load(Ordering::Relaxed) as f32);
        ((started - 1.0 + self.control.progress()) / steps.max(1.0)).clamp(0.0, 1.0)
    }

    /// Says how many steps there will be.
    pub fn expect(&self, steps: u32) {
        self.steps.store(steps, Ordering::Relaxed);
    }

    /// Counts one more step, unless the export has been cancelled.
    pub fn begin_step(&self) -> Result<(), engine::Error> {
        self.started.fetch_add(1, Ordering::Relaxed);
        self.control.check()
    }

    async fn advance(&self, universe: &mut Universe, by: &Generations) -> Result<(), engine::Error> {
        self.begin_step()?;
        checkpoint().await;
        universe.advance_async(by.clone(), &self.control).await
    }
}

impl Export {
    /// Writes the file, whole or not at all.
    pub async fn save(self, path: &Path, progress: &Progress) -> Result<Written, Error> {
        atomic::check(path)?;
        let (kind, rate) = (self.kind, self.rate);
        let (maker, steps) = self.prepare(progress).await?;
        let mut written = Written { size: maker.size(), frames: 1 };
        atomic::write_async(path, async |out| {
            written.frames = encode(out, kind, maker, &steps, rate).await?;
            progress.control.check().map_err(Error::Engine)
        })
        .await?;
        Ok(written)
    }

    /// Writes what [`Export::save`] would to a stream.
    pub async fn write(self, out: impl Write, progress: &Progress) -> Result<Written, Error> {
        let (kind, rate) = (self.kind, self.rate);
        let (maker, steps) = self.prepare(progress).await?;
        Ok(Written { size: maker.size(), frames: encode(out, kind, maker, &steps, rate).await? })
    }

    /// Finds the camera. Also gives the generations that are still to be advanced before each frame.
    async fn prepare(mut self, progress: &Progress) -> Result<(FrameMaker<'_>, Vec<Generations>), Error> {
        let rule = self.universe.rule().clone();
        self.look = self.look.under(&rule);
        let camera_for = |bounds: Option<Rect>| {
            self.framing.camera_on(rule.lattice(), bounds.or_else(|| rule.grid().bounds()))
        };
        let mut steps = match self.schedule {
            Schedule::Steps(steps) => steps,
            Schedule::Loop { step } => {
                let plan = LoopPlan::new(&self.universe, step, progress).await?;
                let camera = camera_for(plan.bounds.clone());
                let for_ages =
                    if self.look.ages { FrameMaker::AGED.next_multiple_of(plan.motion.period) } else { 0 };
                let mut steps =
                    vec![(plan.lead_in(&self.universe, &camera, progress).await? + for_ages).into()];
                steps.resize(plan.frames as usize, plan.step.into());
                progress.expect(steps.len() as u32);
                return Ok((
                    FrameMaker::new(
                        self.universe,
                        self.look,
                        camera,
                        Some(plan.motion),
                        &self.labels,
                        progress,
                    ),
                    steps,
                ));
            }
        };
        let needs_bounds = !matches!(self.framing, Framing::View(_));
        progress.expect(steps.len() as u32 * (1 + u32::from(needs_bounds)));
        let mut bounds = None;
        if needs_bounds {
            // The run is made twice, since its frames may not fit in memory.
            let mut trial = self.universe.clone();
            for step in &steps {
                progress.advance(&mut trial, step).await?;
                bounds = bounds.into_iter().chain(trial.pattern().bounds()).reduce(hull);
            }
            if self.kind == ImageFormat::Png && !self.look.ages {
                self.universe = trial;
                steps.clear();
            }
        }
        let camera = camera_for(bounds);
        Ok((FrameMaker::new(self.universe, self.look, camera, None, &self.labels, progress), steps))
    }
}

/// Returns the number of frames.
async fn encode(
    mut out: impl Write,
    kind: ImageFormat,
    mut maker: FrameMaker<'_>,
    steps: &[Generations],
    rate: u32,
) -> Result<u32, Error> {
    if kind == ImageFormat::Gif {
        return animate(out, &mut maker, steps, rate).await;
    }
    for step in steps {
        maker.advance(step).await?;
    }
    write_png(&mut out, &maker.draw(), &maker.look.palette())?;
    Ok(1)
}

/// Returns the number of frames.
async fn animate(
    out: impl Write,
    maker: &mut FrameMaker<'_>,
    steps: &[Generations],
    rate: u32,
) -> Result<u32, Error> {
    let mut gif = GifWriter::new(out, maker.size(), &maker.look.palette())?;
    let mut first: Option<Pattern> = None;
    let mut frames = 0;

    for (index, step) in steps.iter().enumerate() {
        maker.advance(step).await?;
        // A run that ends where it began would stutter as it loops.
        if index > 1 && index + 1 == steps.len() && first.as_ref() == Some(maker.universe.pattern()) {
            break;
        }
        first.get_or_insert_with(|| maker.universe.pattern().clone());
        gif.frame(maker.draw(), frame_delay(frames, rate))?;
        frames += 1;
    }
    gif.finish()?;
    Ok(frames)
}

/// How long a frame is shown, in hundredths of a second. The delays vary, to keep the rate on average.
pub fn frame_delay(frame: u32, rate: u32) -> u16 {
    let start_of = |frame: u32| frame * 100 / rate.clamp(1, MAX_RATE);
    (start_of(frame + 1) - start_of(frame)) as u16
}

impl Framing {
    /// The camera for square cells with these bounds.
    pub fn camera(&self, bounds: Option<Rect>) -> Camera {
        self.camera_on(Lattice::Square, bounds)
    }

    /// The camera for cells of any shape with these bounds.
    pub fn camera_on(&self, lattice: Lattice, bounds: Option<Rect>) -> Camera {
        let size = match self {
            Self::View(camera) => return camera.clone(),
            Self::Whole(size) | Self::Trimmed(size) => *size,
        };
        let area = bounds.unwrap_or_else(|| Rect::new(Point::default(), 1u8, 1u8));
        let mut camera = Camera::default();
        camera.set_lattice(lattice);
        camera.resize(size);
        camera.fit(&area);
        if matches!(self, Self::Trimmed(_)) {
            let [start, end] = camera.box_of(&area);
            let margins = 2.0 * camera.cell_size().max(16.0);
            let trimmed = |axis: usize| ((end[axis] - start[axis] + margins).round() as u32).min(size[axis]);
            camera.resize([0, 1].map(trimmed));
        }
        camera
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library;
    use engine::Store;

    #[test]
    fn a_cancelled_export_leaves_the_folder_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("old.gif");
        std::fs::write(&path, "old").unwrap();
        let universe = library::find("glider").unwrap().universe(&Store::default()).unwrap();
        let (steps, framing) = (vec![1.into(); 3], Framing::View(Camera::default()));
        let progress = Progress::default();
        progress.control.cancel();
        let export = Export {
            universe,
            kind: ImageFormat::Gif,
            schedule: Schedule::Steps(steps),
            rate: 10,
            framing,
            look: Look::DARK,
            labels: Vec::new(),
        };
        let saved = platform::task::block_on(export.save(&path, &progress));
        assert!(matches!(saved, Err(Error::Engine(engine::Error::Cancelled))));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
