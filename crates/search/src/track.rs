//! Where an object will be at any time, and whether two objects will ever come near each other.

use engine::Place;

use crate::cycle::Cycle;

/// A box that moves steadily and always holds an object. Arrays hold an x and a y.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track {
    /// The box's corners at time 0.
    first: [f64; 2],
    last: [f64; 2],
    /// In cells a generation. Equal fractions give equal numbers, since division rounds correctly.
    pub velocity: [f64; 2],
}

/// The generations between which two objects may act on each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Encounter {
    pub begins: f64,
    pub ends: f64,
}

impl Track {
    pub fn of(cycle: &Cycle) -> Self {
        let (x, y) = cycle.motion.shift;
        let velocity = [x, y].map(|cells| cells as f64 / cycle.motion.period as f64);
        let mut track = Self { first: [f64::INFINITY; 2], last: [f64::NEG_INFINITY; 2], velocity };
        for (time, phase) in cycle.phases.iter().enumerate() {
            for cell in phase {
                for (axis, at) in [cell.x, cell.y].into_iter().enumerate() {
                    let at_first = f64::from(at) - velocity[axis] * time as f64;
                    track.first[axis] = track.first[axis].min(at_first);
                    track.last[axis] = track.last[axis].max(at_first);
                }
            }
        }
        track
    }

    pub fn moves(&self) -> bool {
        self.velocity != [0.0; 2]
    }

    pub fn moved(self, by: Place) -> Self {
        let moved = |[x, y]: [f64; 2]| [x + f64::from(by.x), y + f64::from(by.y)];
        Self { first: moved(self.first), last: moved(self.last), ..self }
    }

    /// When two boxes are within a distance of each other, from the time `from` on.
    pub fn encounter(&self, other: &Self, distance: u32, from: f64) -> Option<Encounter> {
        /// This is far more than any rounding error.
        const ALLOWANCE: f64 = 0.001;
        let distance = f64::from(distance) + ALLOWANCE;
        let mut encounter = Encounter { begins: from, ends: f64::INFINITY };
        for axis in 0..2 {
            // This box is near the other while its relative shift is between these two.
            let least = other.first[axis] - self.last[axis] - distance;
            let most = other.last[axis] - self.first[axis] + distance;
            let speed = self.velocity[axis] - other.velocity[axis];
            if speed != 0.0 {
                encounter.begins = encounter.begins.max((least / speed).min(most / speed));
                encounter.ends = encounter.ends.min((least / speed).max(most / speed));
            } else if least > 0.0 || most < 0.0 {
                return None;
            }
        }
        (encounter.begins <= encounter.ends).then_some(encounter)
    }
}
