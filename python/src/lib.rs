//! `hashland._native`, the compiled part of the Python package.
//!
//! It converts values, runs the other crates' work without the GIL, and turns their errors into exceptions. The
//! classes that users see are in `package/hashland/`, where `_native.pyi` lists what is here.

mod board;
mod cells;
mod choices;
mod errors;
mod files;
mod fork;
mod grids;
mod identify;
mod integers;
mod matching;
mod pictures;
mod play;
mod resources;
mod rule;
mod soup_search;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        board::Board,
        cells::{CellReader, paint, paint_bytes, paint_rows, soup},
        errors::TooLargeError,
        files::{
            is_apgcode, library_names, library_text, load, pack, parse, save, to_text, unpack, write_file,
        },
        fork::{after_fork_in_child, after_fork_in_parent, before_fork},
        identify::{identify, predecessor, repetition},
        matching::{Occurrences, components, convolved, matching_offsets},
        pictures::picture,
        play::{Action, BuiltInBot, Game, Recorder},
        resources::{memory_limit, memory_used, set_memory_limit, set_threads},
        rule::Rule,
        soup_search::SoupCensus,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
