//! A camera that keeps up with the pattern.
//!
//! It moves by generations and never by the clock, so it holds at any speed and in reverse.

mod ship_path;

#[cfg(test)]
mod tests;

use super::Camera;
use super::camera::{FRACTION_BITS, Position, middle_of};
use engine::Pattern;
use engine::life::{Coord, Generations, Rect};
pub use ship_path::ShipPath;

/// What the camera keeps up with.
#[derive(Clone, Debug, PartialEq)]
pub enum Follow {
    /// A ship whose course is known.
    Ship(ShipPath),
    /// The middle of the pattern, steadied.
    Middle,
    /// The whole pattern, by zooming too.
    Fit,
}

/// Moves a camera once for each picture. Start a new one for each [`Follow`].
#[derive(Default)]
pub struct Follower {
    /// Where the thing followed was in the first picture and in the last.
    first_and_last: Option<[(Coord, Position); 2]>,
    gliding: bool,
}

impl Follower {
    /// Each picture closes the gap to the middle of the bounding box by one part in this many.
    const SMOOTHING: u8 = 24;
    /// While fitting, each picture moves the camera one part in this many of the way to its target.
    const GLIDE: u8 = 6;

    /// Moves the camera to suit a picture of the pattern. Returns whether it has further to go.
    pub fn aim(
        &mut self,
        camera: &mut Camera,
        follow: &Follow,
        pattern: &Pattern,
        generation: &Generations,
    ) -> bool {
        let now = Coord::from(generation.count().clone());
        let place = match follow {
            Follow::Fit => {
                self.gliding = pattern.bounds().is_some_and(|bounds| self.fit(camera, &bounds));
                return self.gliding;
            }
            Follow::Ship(course) => course.at(generation),
            Follow::Middle => match pattern.bounds() {
                Some(bounds) => self.smoothed(middle_of(&bounds), &now, camera),
                None => return false,
            },
        };
        let first = match self.first_and_last.take() {
            Some([first, (_, last)]) => {
                camera.center = [0, 1].map(|axis| &camera.center[axis] + &place[axis] - &last[axis]);
                first
            }
            None => {
                if !is_close_up(camera, pattern, &place) {
                    camera.center = place.clone();
                }
                (now.clone(), place.clone())
            }
        };
        self.first_and_last = Some([first, (now, place)]);
        false
    }

    /// Carries on at the average velocity so far, with a slight pull towards what was measured.
    fn smoothed(&self, measured: Position, now: &Coord, camera: &Camera) -> Position {
        let Some([(began, start), (then, last)]) = &self.first_and_last else { return measured };
        if then == began {
            return measured;
        }
        let slack = camera.span(16.0).max(Coord::from(4) << FRACTION_BITS);
        [0, 1].map(|axis| {
            let expected = &last[axis] + (&last[axis] - &start[axis]) * (now - then) / (then - began);
            let gap = &measured[axis] - expected;
            let pull = if now == then { Coord::ZERO } else { &gap / Self::SMOOTHING };
            &measured[axis] - (gap - pull).clamp(-&slack, slack.clone())
        })
    }

    /// Stays still while the pattern is in view and fills enough of it, so that phases do not shake it.
    fn fit(&self, camera: &mut Camera, bounds: &Rect) -> bool {
        let closest = -Camera::LARGEST_FITTED_CELL.log2();
        let zoom = camera.zoom_to_fill(bounds, 0.7).clamp(closest, Camera::MAX_ZOOM);
        if !self.gliding && camera.shows(bounds, 0.9) && camera.zoom() < zoom + 1.0 {
            return false;
        }
        let target = middle_of(bounds);
        let mut eased = camera.clone();
        eased.center =
            [0, 1].map(|axis| &eased.center[axis] + (&target[axis] - &eased.center[axis]) / Self::GLIDE);
        eased.zoom_about(eased.middle(), eased.zoom() + (zoom - eased.zoom()) / f64::from(Self::GLIDE));
        camera.center = target;
        camera.zoom_about(camera.middle(), zoom);
        let [here, there] = [&eased, &*camera].map(|camera| camera.pixel_of(&bounds.corner));
        let is_there =
            (eased.zoom() - zoom).abs() < 0.003 && (0..2).all(|axis| (here[axis] - there[axis]).abs() < 1.0);
        // A pattern that outruns the glide is caught at once.
        let glides = !is_there && eased.shows(bounds, 1.0);
        if glides {
            *camera = eased;
        }
        glides
    }
}

/// Whether the view is on one part of a ship that is too large for it, and so should stay on that part.
fn is_close_up(camera: &Camera, pattern: &Pattern, ship: &Position) -> bool {
    pattern.bounds().is_some_and(|bounds| {
        let middle = middle_of(&bounds);
        let near = Coord::from(64) << FRACTION_BITS;
        let is_whole_ship =
            (0..2).all(|axis| (-&near..near.clone()).contains(&(&middle[axis] - &ship[axis])));
        let mut around = camera.clone();
        around.center = middle;
        around.zoom_about(around.middle(), camera.zoom_to_fill(&bounds, 1.0));
        let in_view = Rect::new(camera.cell_at(camera.middle()), 1u8, 1u8);
        is_whole_ship && around.zoom() > camera.zoom() && around.shows(&in_view, 1.0)
    })
}
