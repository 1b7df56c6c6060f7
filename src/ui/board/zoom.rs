//! Zooming: how far a notch of the wheel goes, and the animation that gets there.

use explore::{Camera, Pixel};
use platform::time::Instant;

/// The zoom after turning the wheel towards the board by some notches.
///
/// A notch is half a doubling close up, and a whole one once cells are smaller than pixels. Whole
/// notches land on those steps, so that they pass through the sharp powers of two.
pub(super) fn after_wheel(zoom: f64, notches: f64) -> f64 {
    let step = if zoom < 0.0 { zoom * 2.0 } else { zoom } - notches;
    let step = if notches.fract() == 0.0 { step.round() } else { step };
    if step < 0.0 { step / 2.0 } else { step }
}

/// A zoom in progress about a fixed place.
pub(super) struct ZoomAnimation {
    anchor: Pixel,
    target: f64,
    moved: Instant,
}

impl ZoomAnimation {
    /// The time in which the remaining distance halves, in seconds.
    const HALF_LIFE: f64 = 0.025;

    pub(super) fn new(anchor: Pixel, target: f64) -> Self {
        Self { anchor, target: target.clamp(Camera::MIN_ZOOM, Camera::MAX_ZOOM), moved: Instant::now() }
    }

    pub(super) fn target(&self) -> f64 {
        self.target
    }

    /// Moves the camera on, by at least a frame's worth. Returns whether it has arrived.
    pub(super) fn advance(&mut self, camera: &mut Camera) -> bool {
        let seconds = std::mem::replace(&mut self.moved, Instant::now()).elapsed().as_secs_f64();
        let left = (camera.zoom() - self.target) * (-seconds.max(0.008) / Self::HALF_LIFE).exp2();
        let arrived = left.abs() < 0.01;
        camera.zoom_about(self.anchor, if arrived { self.target } else { self.target + left });
        arrived
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_notches_land_on_the_ladder_and_a_touchpad_moves_freely() {
        assert_eq!([1.0, -1.0, -3.0].map(|notches| after_wheel(-1.0, notches)), [-1.5, -0.5, 1.0]);
        assert_eq!(after_wheel(8.8, 1.0), 8.0);
        assert_eq!(after_wheel(4.0, 0.25), 3.75);
    }
}
