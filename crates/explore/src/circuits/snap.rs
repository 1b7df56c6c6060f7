//! Moving a part so that its input is on a glider's lane.

use super::{Glider, Port, Track};
use engine::life::Transform;

const ROTATIONS: [Transform; 4] =
    [Transform::Identity, Transform::RotateRight, Transform::RotateLeft, Transform::RotateHalf];
/// A part snaps this many generations of flight beyond either end of a track.
const OVERRUN: i64 = 32;

/// A part that is looking for a lane.
pub struct Snapper<'a> {
    pub ports: &'a [Port],
    /// The part's period. One that is over 1 must be in step with the glider.
    pub period: u64,
    /// The cell of the part that the pointer holds.
    pub handle: [i64; 2],
    /// Whether the part may be rotated to suit a lane.
    pub may_rotate: bool,
    /// How many cells the pointer may be from a lane.
    pub reach: i64,
}

/// Where a part goes: it is rotated about the origin, advanced, and moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snap {
    pub rotation: Transform,
    pub phase: u64,
    pub offset: [i64; 2],
    /// The index of the track that feeds it, and of one that its output joins.
    pub input: usize,
    pub output: Option<usize>,
}

impl Snapper<'_> {
    /// The place on the track nearest to the pointer, if one is within reach.
    pub fn snap(&self, tracks: &[Track], pointer: [i64; 2]) -> Option<Snap> {
        let input = self.ports.iter().filter(|port| port.is_input()).find_map(|port| port.glider())?;
        let place = pointer.map(|at| 4 * at);
        let rotations = &ROTATIONS[..if self.may_rotate { 4 } else { 1 }];
        let candidates = tracks.iter().enumerate().filter_map(|(index, Track { glider, times })| {
            let &rotation = rotations.iter().find(|&&turn| input.turned(turn).heading == glider.heading)?;
            let is_beside =
                (times.start() - OVERRUN..=times.end() + OVERRUN).contains(&glider.time_to(place));
            let distance = glider.aside(place).abs();
            // A cell along a diagonal is two half diagonals of four quarters.
            (is_beside && distance <= 8 * self.reach).then_some((distance, index, rotation))
        });
        let (_, index, rotation) = candidates.min_by_key(|&(distance, ..)| distance)?;
        let glider = tracks[index].glider;
        let input = input.turned(rotation);
        let handle = rotation.apply_to(self.handle);
        let held = [pointer[0] - handle[0], pointer[1] - handle[1]];
        // Each cell down changes the lane by one half diagonal, and so does each cell across. Half of each is used.
        let lanes = glider.aside(input.moved(held).place) / 4;
        let across = lanes / 2;
        let mut offset =
            [held[0] + across * glider.heading[1], held[1] - (lanes - across) * glider.heading[0]];
        let joined = self.joined_track(tracks, rotation, offset, glider);
        if let Some((_, slide)) = joined {
            offset = [0, 1].map(|axis| offset[axis] + slide * glider.heading[axis]);
        }
        let arrival = glider.time_to(input.moved(offset).place);
        let phase = (-arrival).rem_euclid(self.period as i64).unsigned_abs();
        Some(Snap { rotation, phase, offset, input: index, output: joined.map(|(track, _)| track) })
    }

    /// A track that an output joins if the part slides a few cells along its lane, and how far that is.
    fn joined_track(
        &self,
        tracks: &[Track],
        rotation: Transform,
        offset: [i64; 2],
        along: Glider,
    ) -> Option<(usize, i64)> {
        let outputs = self
            .ports
            .iter()
            .filter(|port| !port.is_input())
            .filter_map(|port| port.placed(rotation, offset).glider());
        let most = (self.reach / 2).max(2);
        let slides = outputs.flat_map(|output| {
            (-most..=most).map(move |slide| (output.moved(along.heading.map(|sign| sign * slide)), slide))
        });
        let joins = slides.filter_map(|(output, slide)| {
            let is_joined = |Track { glider, times }: &Track| {
                glider.heading == output.heading
                    && glider.aside(output.place) == 0
                    && glider.time_to(output.place) < *times.end()
            };
            Some((tracks.iter().position(is_joined)?, slide))
        });
        joins.min_by_key(|(_, slide)| slide.abs())
    }
}
