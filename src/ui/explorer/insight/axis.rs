//! An axis of the population chart: where a number of any size goes on it, and its marks and labels.

use egui_plot::{GridInput, GridMark};

use crate::ui::numbers;
use engine::life::Count;
use explore::chart::magnitude;

#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub(super) logarithmic: bool,
}

impl Axis {
    pub(super) fn place(self, number: &Count) -> f64 {
        if self.logarithmic { magnitude(number) } else { number.to_f64().value() }
    }

    /// The number at a place, if a whole one is there or near.
    pub(super) fn label(self, place: f64) -> String {
        let number = if self.logarithmic { 10f64.powf(place) - 1.0 } else { place };
        match number.round() {
            ..0.0 => String::new(),
            whole @ ..1e12 => numbers::exact(&(whole as u64).into()),
            _ if self.logarithmic => format!("{:.1}e{}", 10f64.powf(place.fract()), place.trunc()),
            _ => format!("{number:.2e}"),
        }
    }

    /// Whole numbers, or on a logarithmic axis powers of ten while any are in view.
    pub(super) fn marks(self, input: GridInput) -> Vec<GridMark> {
        let (low, high) = input.bounds;
        if !self.logarithmic || high - low < 1.0 {
            let least = if self.logarithmic { 0.0 } else { 1.0 };
            let base_step_size = input.base_step_size.max(least);
            return egui_plot::log_grid_spacer(10)(GridInput { base_step_size, ..input });
        }
        let step = (8.0 * input.base_step_size).ceil();
        let powers =
            ((low.max(0.0) / step) as u32..=(high / step) as u32).map(|index| f64::from(index) * step);
        let value = |power: f64| if power < 15.0 { (10f64.powf(power) + 1.0).log10() } else { power };
        powers.map(|power| GridMark { value: value(power), step_size: step }).collect()
    }
}
