//! The counts of the objects that a range of soups leaves.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};

use crate::objects::{Label, Object};
use crate::{Error, Settings};

/// How often the soups left one object.
#[serde_as]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ObjectCount {
    /// Catagolue's code for it, such as `xs4_33`.
    pub apgcode: String,
    /// Its common name, or else a description.
    pub name: String,
    /// How many there were in all.
    #[serde_as(as = "DisplayFromStr")]
    pub count: u64,
    /// The number of the first soup that left one.
    #[serde_as(as = "DisplayFromStr")]
    pub sample: u64,
}

/// What a range of soups leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    pub(crate) settings: Settings,
    pub(crate) soups: Range<u64>,
    /// By apgcode.
    pub(crate) objects: HashMap<String, ObjectCount>,
    pub(crate) unsettled: u64,
    pub(crate) unsettled_samples: Vec<u64>,
}

impl Census {
    /// The first soups and the numbers of soups that a user may ask for. Two of them can be added without overflow.
    #[doc(hidden)]
    pub const SOUP_NUMBERS: RangeInclusive<u64> = 0..=u64::MAX / 2;

    /// The most soups whose numbers are kept, of those that did not settle.
    pub const MAX_UNSETTLED_SAMPLES: usize = 1000;

    /// A census of no soups, whose first soup will be the one with the number `from`.
    pub fn new(settings: Settings, from: u64) -> Self {
        Self {
            settings,
            soups: from..from,
            objects: HashMap::new(),
            unsettled: 0,
            unsettled_samples: Vec::new(),
        }
    }

    /// What was searched.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The numbers of the soups that were run.
    pub fn soups(&self) -> Range<u64> {
        self.soups.clone()
    }

    /// How many soups were run.
    pub fn soup_count(&self) -> u64 {
        self.soups.end - self.soups.start
    }

    /// The objects, commonest first. Those that are equally common are in the order of their apgcodes.
    pub fn objects(&self) -> Vec<&ObjectCount> {
        let mut objects: Vec<_> = self.objects.values().collect();
        objects.sort_unstable_by_key(|object| (Reverse(object.count), &object.apgcode));
        objects
    }

    /// How many objects there were, of all kinds together.
    pub fn object_count(&self) -> u64 {
        self.objects.values().fold(0, |sum, object| sum.saturating_add(object.count))
    }

    /// How many soups were set aside because they did not settle. Nothing of them is counted.
    pub fn unsettled(&self) -> u64 {
        self.unsettled
    }

    /// The numbers of the first soups that did not settle.
    pub fn unsettled_samples(&self) -> &[u64] {
        &self.unsettled_samples
    }

    /// Adds the census of the soups that come next.
    ///
    /// # Errors
    ///
    /// The other census must have the same settings, and must begin where this one ends.
    pub fn append(&mut self, next: Self) -> Result<(), Error> {
        if let Some(setting) = self.settings.difference(&next.settings) {
            return Err(Error::Mismatch(setting));
        } else if next.soups.start != self.soups.end {
            return Err(Error::NotAdjacent { end: self.soups.end, start: next.soups.start });
        }
        self.soups.end = next.soups.end;
        for (apgcode, later) in next.objects {
            let count = later.count;
            let known = self
                .objects
                .entry(apgcode)
                .and_modify(|known| known.count = known.count.saturating_add(count));
            known.or_insert(later);
        }
        self.unsettled += next.unsettled;
        self.unsettled_samples.extend(next.unsettled_samples);
        self.unsettled_samples.truncate(Self::MAX_UNSETTLED_SAMPLES);
        Ok(())
    }

    /// Adds the next soup, given its objects if it settled.
    pub(crate) fn push(&mut self, objects: Option<&[Rc<Object>]>) {
        let sample = self.soups.end;
        self.soups.end += 1;
        let Some(objects) = objects else {
            self.unsettled += 1;
            if self.unsettled_samples.len() < Self::MAX_UNSETTLED_SAMPLES {
                self.unsettled_samples.push(sample);
            }
            return;
        };
        for Label { apgcode, name } in objects.iter().flat_map(|object| &object.labels) {
            let first = || ObjectCount { apgcode: apgcode.clone(), name: name.clone(), count: 0, sample };
            self.objects.entry_ref(apgcode).or_insert_with(first).count += 1;
        }
    }
}
