//! The colours of a layer's states.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Calls;
use crate::cell_list;
use crate::error::{CallError, CallResult};
use engine::life::{Rgb, State};
use explore::CellColors;

/// In place of a state, it means all of them.
const ALL_STATES: i64 = -1;

/// The colour that is reported for state 0 if neither the rule nor the script gives one.
const BACKGROUND: Rgb = [48, 48, 48];

impl Calls<'_> {
    /// A state, and its red, green and blue, for one state or for all.
    pub(super) fn colors(&self, state: i64) -> CallResult<Vec<u8>> {
        let rule = self.board().rule();
        let states = match state {
            ALL_STATES => [State::DEAD].into_iter().chain(rule.family().states()).collect(),
            state => vec![cell_list::state(state, rule)?],
        };
        let colors = CellColors::ON_DARK.under(rule).with_chosen(BTreeMap::clone(&self.board().colors));
        let entry = |state: State| {
            let [red, green, blue] = colors.rgb(state).or(colors.background()).unwrap_or(BACKGROUND);
            [state.number(), red, green, blue]
        };
        Ok(states.into_iter().flat_map(entry).collect())
    }

    /// Takes entries as [`Self::colors`] gives them, or the two ends of a gradient. An empty list removes all colours.
    pub(super) fn set_colors(&mut self, list: &[i64]) -> CallResult {
        let rule = self.board().rule();
        let live_states = rule.family().states();
        let mut colors = BTreeMap::clone(&self.board().colors);
        match list.len() {
            0 => colors.clear(),
            6 => {
                let (first, last) = (rgb(&list[..3])?, rgb(&list[3..])?);
                let steps = (live_states.len() - 1).max(1) as f32;
                colors.extend(
                    live_states.enumerate().map(|(at, state)| (state, mix(first, last, at as f32 / steps))),
                );
            }
            length if length % 4 == 0 => {
                for entry in list.chunks_exact(4) {
                    let color = rgb(&entry[1..])?;
                    match entry[0] {
                        ALL_STATES => colors.extend(live_states.clone().map(|state| (state, color))),
                        state => _ = colors.insert(cell_list::state(state, rule)?, color),
                    }
                }
            }
            _ => return Err("the list must have 6 numbers, or a multiple of 4".into()),
        }
        self.board_mut().colors = Arc::new(colors);
        Ok(())
    }
}

fn rgb(numbers: &[i64]) -> CallResult<Rgb> {
    let channel =
        |at: usize| u8::try_from(numbers[at]).map_err(|_| CallError::from("a colour must be from 0 to 255"));
    Ok([channel(0)?, channel(1)?, channel(2)?])
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|at| (f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share).round() as u8)
}
