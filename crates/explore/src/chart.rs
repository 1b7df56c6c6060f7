//! The population over a run, thinned so that it keeps its shape in bounded memory.

use std::io::{self, Write};

use super::Tally;
use super::magnitudes::log2;
use super::tally::Group;
use engine::life::{Count, Generations};

/// Past this many samples, each bucket of the chart keeps only its lowest and its highest.
const MAX_SAMPLES: usize = 8192;
/// How many buckets the generations are cut into, on a linear axis and again on a logarithmic one.
const BUCKETS: f64 = 1024.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub generation: Generations,
    pub population: Count,
    pub tally: Option<Tally>,
}

impl Sample {
    /// The count of each group of another tally, if it is of the same family.
    pub fn counts_like(&self, other: &Tally) -> Option<&[Count]> {
        self.tally.as_ref().filter(|tally| tally.rule.family() == other.rule.family()).map(Tally::counts)
    }
}

/// log₁₀(1 + n), for a number of any size.
pub fn magnitude(number: &Count) -> f64 {
    log2(&(number + 1u8)) / std::f64::consts::LOG2_10
}

/// Samples in order of generation, at most one for each.
#[derive(Clone, Default)]
pub struct Series {
    samples: Vec<Sample>,
    /// The stretches of generations that were run through and not jumped over, in order and apart.
    watched: Vec<[Generations; 2]>,
}

impl Series {
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    pub fn record(&mut self, sample: Sample) {
        match self.samples.binary_search_by(|other| other.generation.cmp(&sample.generation)) {
            Ok(at) => self.samples[at] = sample,
            Err(at) => self.samples.insert(at, sample),
        }
        if self.samples.len() > MAX_SAMPLES {
            self.thin();
        }
    }

    /// Notes that the run went steadily between two generations, so that a line between their samples is true.
    pub fn watch(&mut self, one: &Generations, other: &Generations) {
        let mut stretch = [one.min(other).clone(), one.max(other).clone()];
        let first = self.watched.partition_point(|[_, end]| *end < stretch[0]);
        let last = self.watched.partition_point(|[start, _]| *start <= stretch[1]);
        for [start, end] in self.watched.drain(first..last) {
            let [own_start, own_end] = stretch;
            stretch = [start.min(own_start), end.max(own_end)];
        }
        self.watched.insert(first, stretch);
    }

    /// The samples in groups that have no jump inside them.
    pub fn stretches(&self) -> impl Iterator<Item = &[Sample]> {
        self.samples.chunk_by(|earlier, later| {
            let around = self.watched.get(self.watched.partition_point(|[_, end]| *end < later.generation));
            around.is_some_and(|[start, _]| *start <= earlier.generation)
        })
    }

    /// Forgets a generation and all later ones, which an edit has made untrue.
    pub fn forget_from(&mut self, generation: &Generations) {
        self.watched.retain(|[start, _]| start < generation);
        if let Some([_, end]) = self.watched.last_mut() {
            *end = generation.min(end).clone();
        }
        self.samples.truncate(self.samples.partition_point(|sample| sample.generation < *generation));
    }

    /// The first samples with the least and the greatest population.
    pub fn extremes(&self) -> Option<[&Sample; 2]> {
        extremes(&self.samples)
    }

    fn thin(&mut self) {
        let [first, last] = [0, self.samples.len() - 1].map(|at| self.samples[at].generation.clone());
        let since = |generation: &Generations| magnitude(&(generation.count() - first.count()));
        let span = since(&last);
        let bucket = |sample: &Sample| {
            let since = since(&sample.generation);
            ((10f64.powf(since - span) * BUCKETS) as u32, (since / span * BUCKETS) as u32)
        };
        // The first and the last sample each have a bucket to themselves.
        let buckets = self.samples.chunk_by(|a, b| bucket(a) == bucket(b) && a.generation != first);
        let mut kept: Vec<Sample> = buckets.filter_map(extremes).flatten().cloned().collect();
        kept.sort_by(|a, b| a.generation.cmp(&b.generation));
        kept.dedup();
        self.samples = kept;
    }

    /// The latest count by state. Its groups are those of the whole series.
    pub fn last_tally(&self) -> Option<&Tally> {
        self.samples.iter().rev().find_map(|sample| sample.tally.as_ref())
    }

    /// A row for each sample, with exact numbers.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        let last = self.last_tally();
        let names: Vec<_> = last.into_iter().flat_map(Tally::groups).map(|group| heading(&group)).collect();
        let columns: String = names.iter().flat_map(|name| [",", name]).collect();
        writeln!(out, "generation,population{columns}")?;
        for sample @ Sample { generation, population, .. } in &self.samples {
            write!(out, "{generation},{population}")?;
            match last.map(|last| sample.counts_like(last)) {
                Some(Some(counts)) => counts.iter().try_for_each(|count| write!(out, ",{count}"))?,
                Some(None) => write!(out, ",{population}{}", ",0".repeat(names.len() - 1))?,
                None => {}
            }
            writeln!(out)?;
        }
        out.flush()
    }
}

/// A group's name as a CSV field. A rule file may give any name, so one that a spreadsheet could take for a formula
/// or a number gets the state in front.
fn heading(group: &Group<'_>) -> String {
    let name = group.name.replace([',', ';', '"'], "");
    if name.starts_with(char::is_alphabetic) {
        name
    } else {
        format!("state {} {name}", group.state.number())
    }
}

fn extremes(samples: &[Sample]) -> Option<[&Sample; 2]> {
    let least = samples.iter().min_by_key(|sample| &sample.population)?;
    Some([least, samples.iter().rev().max_by_key(|sample| &sample.population)?])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(generation: u64, population: u64) -> Sample {
        Sample { generation: generation.into(), population: population.into(), tally: None }
    }

    #[test]
    fn thinning_keeps_the_ends_the_spikes_and_every_stretch() {
        let mut series = Series::default();
        for generation in 0..60_000 {
            let spike = [(777, 9_000), (31_337, 2)].into_iter().find(|spike| spike.0 == generation);
            series.record(sample(generation, spike.map_or(100 + generation % 7, |spike| spike.1)));
        }
        let samples = series.samples();
        assert!(samples.len() <= MAX_SAMPLES);
        assert_eq!(series.extremes(), Some([&sample(31_337, 2), &sample(777, 9_000)]));
        let ends = [&samples[0].generation, &samples[samples.len() - 1].generation];
        assert_eq!(ends, [&0.into(), &59_999.into()]);
        let gap = |pair: &[Sample]| pair[1].generation.count() - pair[0].generation.count();
        assert!(samples.windows(2).all(|pair| gap(pair) < 200u8.into()));
    }

    #[test]
    fn a_rewind_fills_in_and_an_edit_cuts_off() {
        let mut series = Series::default();
        for (generation, population) in [(0, 5), (8, 9), (4, 7), (4, 6), (12, 3)] {
            series.record(sample(generation, population));
        }
        series.forget_from(&8.into());
        let tally =
            Tally::new(engine::life::Rule::HACK_OF_LIFE, [0u8, 1, 0, 0, 0, 2].map(Count::from).into());
        series.record(Sample { tally: Some(tally), ..sample(9, 3) });
        let mut csv = Vec::new();
        series.write_csv(&mut csv).unwrap();
        let header = "generation,population,colourless,red,yellow,green,cyan,blue,magenta";
        let rows = "0,5,5,0,0,0,0,0,0\n4,6,6,0,0,0,0,0,0\n9,3,0,1,0,0,0,2,0";
        assert_eq!(String::from_utf8(csv).unwrap(), format!("{header}\n{rows}\n"));
    }

    #[test]
    fn only_generations_that_were_run_through_are_joined() {
        let mut series = Series::default();
        [0, 1, 2, 500, 1000, 1001].into_iter().for_each(|generation| series.record(sample(generation, 5)));
        let lengths = |series: &Series| series.stretches().map(<[Sample]>::len).collect::<Vec<_>>();
        for (from, to) in [(1001, 1000), (0, 1), (1, 2)] {
            series.watch(&from.into(), &to.into());
        }
        assert_eq!(lengths(&series), [3, 1, 2]);
        series.watch(&2.into(), &1000.into());
        assert_eq!(lengths(&series), [6]);
        series.forget_from(&500.into());
        series.record(sample(900, 1));
        assert_eq!(lengths(&series), [3, 1]);
    }

    #[test]
    fn magnitudes_go_past_what_a_float_holds() {
        assert!((magnitude(&999u16.into()) - 3.0).abs() < 1e-12);
        assert!((magnitude(&Count::from(10u8).pow(1000)) - 1000.0).abs() < 1e-9);
    }
}
