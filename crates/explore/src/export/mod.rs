//! Pictures of a run as files: a PNG of one generation, or an animated GIF of many.

mod encode;
mod image;

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};

use super::Camera;
pub use encode::GifWriter;
use encode::write_png;
use engine::life::{Generations, Lattice, Point, Rect};
use engine::{Control, Pattern, Universe};
pub use image::{Image, Look};
use platform::files::atomic;
use platform::task::checkpoint;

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

/// What to picture, and how.
pub struct Export {
    pub universe: Universe,
    pub kind: ImageFormat,
    /// The generations to advance before each frame. A PNG shows the last frame.
    pub steps: Vec<Generations>,
    /// Frames a second.
    pub rate: u32,
    pub framing: Framing,
    pub look: Look,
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
        self.check_cancelled()
    }

    fn check_cancelled(&self) -> Result<(), engine::Error> {
        if self.control.is_cancelled() { Err(engine::Error::Cancelled) } else { Ok(()) }
    }

    async fn advance(&self, universe: &mut Universe, by: &Generations) -> Result<(), engine::Error> {
        self.begin_step()?;
        checkpoint().await;
        universe.advance_async(by.clone(), &self.control).await
    }
}

impl Export {
    /// Writes the file, whole or not at all.
    pub async fn save(mut self, path: &Path, progress: &Progress) -> Result<Written, Error> {
        atomic::check(path)?;
        self.look = self.look.under(self.universe.rule());
        let needs_bounds = self.kind == ImageFormat::Gif && !matches!(self.framing, Framing::View(_));
        progress.expect(self.steps.len() as u32 * (1 + u32::from(needs_bounds)));
        let mut bounds = None;
        if self.kind == ImageFormat::Png {
            for step in &self.steps {
                progress.advance(&mut self.universe, step).await?;
            }
            bounds = self.universe.pattern().bounds();
        } else if needs_bounds {
            // The run is made twice, since its frames may not fit in memory.
            let mut trial = self.universe.clone();
            for step in &self.steps {
                progress.advance(&mut trial, step).await?;
                bounds = bounds.into_iter().chain(trial.pattern().bounds()).reduce(union);
            }
        }
        let rule = self.universe.rule();
        let camera = self.framing.camera_on(rule.lattice(), bounds.or_else(|| rule.grid().bounds()));
        let mut frames = 1;
        atomic::write_async(path, async |out| {
            match self.kind {
                ImageFormat::Png => write_png(out, &self.draw(&camera), &self.look.palette())?,
                ImageFormat::Gif => frames = self.animate(out, &camera, progress).await?,
            }
            progress.check_cancelled().map_err(Error::Engine)
        })
        .await?;
        Ok(Written { size: camera.size(), frames })
    }

    fn draw(&self, camera: &Camera) -> Image {
        self.look.draw(self.universe.pattern(), self.universe.rule().grid(), camera)
    }

    /// Returns the number of frames.
    async fn animate(&mut self, out: impl Write, camera: &Camera, progress: &Progress) -> Result<u32, Error> {
        let mut gif = GifWriter::new(out, camera.size(), &self.look.palette())?;
        let mut first: Option<Pattern> = None;
        let mut frames = 0;
        // Delays are whole hundredths, so they vary to keep the rate on average.
        let clock = |frames: u32| frames * 100 / self.rate.clamp(1, MAX_RATE);
        for (index, step) in self.steps.iter().enumerate() {
            progress.advance(&mut self.universe, step).await?;
            // A run that ends where it began would stutter as it loops.
            if index > 1 && index + 1 == self.steps.len() && first.as_ref() == Some(self.universe.pattern()) {
                break;
            }
            first.get_or_insert_with(|| self.universe.pattern().clone());
            gif.frame(self.draw(camera), (clock(frames + 1) - clock(frames)) as u16)?;
            frames += 1;
        }
        gif.finish()?;
        Ok(frames)
    }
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

fn union(a: Rect, b: Rect) -> Rect {
    let (a_end, b_end) = (a.end(), b.end());
    let first = Point::new(a.corner.x.min(b.corner.x), a.corner.y.min(b.corner.y));
    Rect::spanning(&first, &Point::new(a_end.x.max(b_end.x) - 1, a_end.y.max(b_end.y) - 1))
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
        let export = Export { universe, kind: ImageFormat::Gif, steps, rate: 10, framing, look: Look::DARK };
        let saved = platform::task::block_on(export.save(&path, &progress));
        assert!(matches!(saved, Err(Error::Engine(engine::Error::Cancelled))));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
