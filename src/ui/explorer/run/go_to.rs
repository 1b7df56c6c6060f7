//! The dialog that asks for a generation to go to.

use egui::Context;

use super::{ExplorerState, form};
use crate::ui::numbers;
use engine::life::{Generations, ParseGenerationsError};
use explore::Target;

const WIDTH: f32 = 340.0;

#[derive(Default)]
pub(super) struct GoTo {
    text: String,
}

impl GoTo {
    /// Returns whether it stays open.
    pub(super) fn show(&mut self, context: &Context, state: &ExplorerState) -> bool {
        let outcome = form::dialog(context, ["Go to generation", "Go"], WIDTH, |ui| {
            form::first_field(ui, &mut self.text, WIDTH);
            let hint = "Such as 5000, 1e9 or 2^100. Start with + or - to count from the present generation.";
            form::note(ui, hint);
            target(&self.text, state.status.heading(), &state.status.span.start)
        });
        outcome.then(|target| state.runner.go_to(target))
    }
}

/// Parses a generation to go to. Empty text is not a mistake yet, so its error message is empty.
fn target(text: &str, present: &Generations, start: &Generations) -> Result<Target, String> {
    let text = text.trim();
    let number = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
    if number.is_empty() {
        return Err(String::new());
    }
    let number: Generations = number.parse().map_err(|error: ParseGenerationsError| error.to_string())?;
    let target = match text.chars().next() {
        Some('+') => Target::Ahead(number),
        Some('-' | '−') => Target::Back(number),
        _ => Target::At(number),
    };
    match target.counted_from(present) {
        Some(generation) if &generation >= start => Ok(target),
        _ => Err(format!("The run starts at generation {}.", numbers::short(start.count()))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_counts_from_the_present_and_nothing_goes_before_the_start() {
        let asked = |text| target(text, &100.into(), &10.into());
        let targets = [Target::At(1024.into()), Target::Ahead(1000.into()), Target::Back(90.into())];
        assert_eq!(["2^10", " +1e3", "-90"].map(asked), targets.map(Ok));
        assert!(
            ["9", "-91", "-101"].map(asked).iter().all(|to| to.as_ref().unwrap_err().contains("starts at"))
        );
        assert!(["", "+", "--1", "soon"].map(asked).iter().all(Result::is_err));
    }
}
