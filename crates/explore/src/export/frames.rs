//! Runs a pattern from one frame of a picture to the next, and draws each.

use super::text::label_pixels;
use super::{Image, Look, Progress};
use crate::identify::Motion;
use crate::{Ages, Camera, CellColors};
use engine::life::Generations;
use engine::{Raster, Universe};
use formats::annotations::Label;

pub(super) struct FrameMaker<'a> {
    pub(super) universe: Universe,
    pub(super) look: Look,
    progress: &'a Progress,
    /// The camera at generation `start`, and how it moves from there.
    camera: Camera,
    start: Generations,
    motion: Option<Motion>,
    /// Labels keep their places in the picture, so that those of a ship go along with it.
    labels: Vec<(usize, u8)>,
    ages: Ages,
}

impl<'a> FrameMaker<'a> {
    /// Ages are counted for this many generations before a frame. An older cell looks the same.
    pub(super) const AGED: u64 = CellColors::OLD as u64;

    pub(super) fn new(
        universe: Universe,
        mut look: Look,
        camera: Camera,
        motion: Option<Motion>,
        labels: &[Label],
        progress: &'a Progress,
    ) -> Self {
        look.ages &= look.cells.shows_ages() && camera.viewport().scale == 0;
        let labels = label_pixels(labels, &camera);
        Self {
            start: universe.generation().clone(),
            universe,
            look,
            progress,
            camera,
            motion,
            labels,
            ages: Ages::default(),
        }
    }

    pub(super) fn size(&self) -> [u32; 2] {
        self.camera.size()
    }

    pub(super) async fn advance(&mut self, by: &Generations) -> Result<(), engine::Error> {
        let singly =
            if self.look.ages { u64::try_from(by.count()).unwrap_or(u64::MAX).min(Self::AGED) } else { 0 };
        self.progress
            .advance(&mut self.universe, &by.checked_sub(&singly.into()).unwrap_or_default())
            .await?;
        if singly == Self::AGED {
            self.ages = Ages::default();
        }
        for _ in 0..singly {
            self.raster(&self.present_camera());
            self.universe.advance_async(1.into(), &self.progress.control).await?;
        }
        Ok(())
    }

    fn present_camera(&self) -> Camera {
        let mut camera = self.camera.clone();
        if let Some(motion) = self.motion {
            camera.travel(
                motion,
                crate::distance(&self.start, self.universe.generation()).try_into().unwrap_or_default(),
            );
        }
        camera
    }

    fn raster(&mut self, camera: &Camera) -> Raster {
        let mut raster = self.look.cells.raster(self.universe.pattern(), &camera.viewport());
        if self.look.ages {
            self.ages.mark(&mut raster, self.universe.generation());
        }
        raster
    }

    pub(super) fn draw(&mut self) -> Image {
        let camera = self.present_camera();
        let raster = self.raster(&camera);
        let mut image = self.look.draw_raster(&raster, self.universe.rule().grid(), &camera);
        self.labels.iter().for_each(|&(at, ink)| image.pixels[at] = ink);
        image
    }
}
