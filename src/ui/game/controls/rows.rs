//! Rows of options that are controls for whoever may change them, and plain values for everyone else.

use egui::Ui;

use super::options::{self, NUMBER, NumberFormat};

pub(super) struct Rows<'a> {
    pub ui: &'a mut Ui,
    pub editable: bool,
}

impl Rows<'_> {
    pub fn row(&mut self, name: &str, explanation: &str, value: &str, controls: impl FnOnce(&mut Ui)) {
        options::row(self.ui, name, explanation, |ui| {
            if self.editable { controls(ui) } else { _ = ui.add(egui::Label::new(value).truncate()) }
        });
    }

    /// The explanation is that of the choice that is made.
    pub fn choice<T: Copy + PartialEq>(&mut self, name: &str, value: &mut T, choices: &[(T, &str, &str)]) {
        let (_, text, meaning) = choices.iter().find(|choice| choice.0 == *value).unwrap_or(&choices[0]);
        let choices: Vec<_> = choices.iter().map(|&(choice, text, _)| (choice, text)).collect();
        self.row(name, meaning, text, |ui| {
            if choices.len() > 4 {
                options::pick(ui, name, value, &choices)
            } else {
                options::choose(ui, value, &choices)
            }
        });
    }

    pub fn number<T: egui::emath::Numeric + Into<u64>>(
        &mut self,
        [name, explanation]: [&str; 2],
        value: &mut T,
        range: std::ops::RangeInclusive<T>,
        format: NumberFormat,
    ) {
        let text = format.text((*value).into());
        self.row(name, explanation, &text, |ui| options::number(ui, value, range, format, NUMBER));
    }
}
