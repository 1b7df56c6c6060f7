//! A search's census as a table.

use std::fmt;

use super::output::escaped;
use explore::numbers;
use search::{Census, Settings};

/// The most unsettled soups that are named.
const UNSETTLED_SHOWN: usize = 10;
/// A longer apgcode pushes the rest of its own line to the right.
const MAX_CODE_WIDTH: usize = 32;

pub(super) struct SearchReport<'a>(pub &'a Census);

impl fmt::Display for SearchReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let census = self.0;
        let settings = census.settings();
        let digits = |number: u64| numbers::exact(&number.into());
        let objects = census.objects();
        writeln!(f, "rule       {}", settings.rule())?;
        writeln!(f, "symmetry   {}", settings.symmetry())?;
        writeln!(f, "seed       {}", escaped(settings.seed()))?;
        writeln!(f, "soups      {}, from number {}", digits(census.soup_count()), census.soups().start)?;
        write!(f, "objects    {}, of {} kinds", digits(census.object_count()), digits(objects.len() as u64))?;
        if census.unsettled() > 0 {
            let samples = census.unsettled_samples().iter().take(UNSETTLED_SHOWN);
            let mut samples: Vec<String> = samples.map(u64::to_string).collect();
            if census.unsettled() > samples.len() as u64 {
                samples.push("…".into());
            }
            write!(
                f,
                "\nset aside  {}, still active at generation {} or past {} cells: {}",
                digits(census.unsettled()),
                digits(settings.generations().into()),
                digits(Settings::MAX_POPULATION.into()),
                samples.join(", ")
            )?;
        }

        let Some(commonest) = objects.first() else { return Ok(()) };
        let count_width = digits(commonest.count).len().max("count".len());
        let soup_width = census.soups().end.to_string().len().max("sample".len());
        let longest_code = objects.iter().map(|object| object.apgcode.len()).max().unwrap_or(0);
        let code_width = longest_code.clamp("apgcode".len(), MAX_CODE_WIDTH);
        write!(
            f,
            "\n\n{:>count_width$}  {:>soup_width$}  {:code_width$}  name",
            "count", "sample", "apgcode"
        )?;
        for object in objects {
            // A census that was resumed takes these from its file.
            let [apgcode, name] = [&object.apgcode, &object.name].map(|text| escaped(text));
            let (count, sample) = (digits(object.count), object.sample);
            write!(f, "\n{count:>count_width$}  {sample:>soup_width$}  {apgcode:code_width$}  {name}")?;
        }
        Ok(())
    }
}
