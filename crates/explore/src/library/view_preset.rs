//! How a built-in pattern is best watched.

use super::Category;
use crate::Speed;
use crate::follow::Follow;

#[derive(Clone, Copy, Debug)]
pub struct ViewPreset {
    /// The cells to leave in view around it.
    pub margin: u32,
    generations_per_second: f64,
    camera: CameraMove,
}

#[derive(Clone, Copy, Debug)]
enum CameraMove {
    Still,
    Following,
    Fitted,
}

impl ViewPreset {
    pub(super) const VAST: Self = Self::new(0, 1e9, CameraMove::Fitted);
    pub(super) const WANDERING: Self = Self::new(45, 1000.0, CameraMove::Still);
    pub(super) const GROWING: Self = Self::new(30, 30.0, CameraMove::Fitted);
    pub(super) const FLYING: Self = Self::new(16, 8.0, CameraMove::Following);
    pub(super) const SMALL: Self = Self::new(12, 8.0, CameraMove::Still);
    pub(super) const BUSY: Self = Self::new(30, 30.0, CameraMove::Still);

    const fn new(margin: u32, generations_per_second: f64, camera: CameraMove) -> Self {
        Self { margin, generations_per_second, camera }
    }

    pub(super) fn of(category: Category) -> Self {
        use Category::*;
        match category {
            Growth => Self::GROWING,
            Spaceship => Self::FLYING,
            Gun => Self::BUSY,
            Eater | Synthesis => Self::SMALL,
            Reflector | Splitter | Conduit => Self::new(22, 15.0, CameraMove::Still),
            StillLife | Oscillator | RuleTables | WideRules => Self::new(4, 4.0, CameraMove::Still),
            Methuselah => Self::new(70, 60.0, CameraMove::Still),
            Puffer => Self::new(70, 60.0, CameraMove::Fitted),
            Colors => Self::new(55, 30.0, CameraMove::Still),
            OtherRules => Self::new(70, 20.0, CameraMove::Still),
            Grids => Self::new(10, 20.0, CameraMove::Still),
        }
    }

    pub fn speed(self) -> Speed {
        Speed::nearest(self.generations_per_second)
    }

    /// How to keep up with the pattern, if it would soon leave the view.
    pub fn follow(self) -> Option<Follow> {
        match self.camera {
            CameraMove::Still => None,
            CameraMove::Following => Some(Follow::Middle),
            CameraMove::Fitted => Some(Follow::Fit),
        }
    }
}
