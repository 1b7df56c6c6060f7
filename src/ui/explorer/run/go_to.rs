//! The dialog that asks for a generation to go to.

use egui::Context;

use super::{Desk, form};
use crate::life::{Generations, ParseGenerationsError};
use crate::ui::numbers;

const WIDTH: f32 = 340.0;

#[derive(Default)]
pub(super) struct GoTo {
    text: String,
}

impl GoTo {
    /// Returns whether it stays open.
    pub(super) fn show(&mut self, context: &Context, desk: &Desk) -> bool {
        let outcome = form::dialog(context, ["Go to generation", "Go"], WIDTH, |ui| {
            form::first_field(ui, &mut self.text, WIDTH);
            form::note(
                ui,
                "Such as 5000, 1e9 or 2^100. Start with + or - to count from the present generation.",
            );
            target(&self.text, desk.status.snapshot.generation(), &desk.status.span.start)
        });
        outcome.then(|generation| desk.runner.go_to(generation))
    }
}

/// The generation that some text asks for. No text is no mistake yet, so its message is empty.
fn target(text: &str, present: &Generations, start: &Generations) -> Result<Generations, String> {
    let text = text.trim();
    let number = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
    if number.is_empty() {
        return Err(String::new());
    }
    let number: Generations = number.parse().map_err(|error: ParseGenerationsError| error.to_string())?;
    let target = match text.chars().next() {
        Some('+') => Some(present + &number),
        Some('-' | '−') => present.checked_sub(&number),
        _ => Some(number),
    };
    let too_early = || format!("The run starts at generation {}.", numbers::short(start.count()));
    target.filter(|target| target >= start).ok_or_else(too_early)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_counts_from_the_present_and_nothing_goes_before_the_start() {
        let asked = |text| target(text, &100.into(), &10.into());
        assert_eq!(["2^10", " +1e3", "-90"].map(asked), [1024, 1100, 10].map(|to| Ok(to.into())));
        assert!(
            ["9", "-91", "-101"].map(asked).iter().all(|to| to.as_ref().unwrap_err().contains("starts at"))
        );
        assert!(["", "+", "--1", "soon"].map(asked).iter().all(Result::is_err));
    }
}
