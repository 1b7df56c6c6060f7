//! An infinite-board Life engine, and the strategy game built on it.
//!
//! To use it as a library, turn off the default features, which only add the `hashland` command's window.
//!
//! # Advance a pattern, and go back
//!
//! [`formats`] reads a file or some text into a [`Universe`](engine::Universe): cells, a rule and a
//! generation. It advances by any number of [`Generations`](life::Generations), and a snapshot costs nothing.
//!
//! ```
//! use hashland::formats;
//! use hashland::life::{Count, Generations};
//!
//! let mut universe = formats::from_str("b2o$2o$bo!")?; // or formats::load("gemini.mc.gz")?
//! let start = universe.snapshot();
//! universe.advance(Generations::pow2(100))?;
//! assert_eq!(universe.population(), Count::from(116u8));
//! universe.restore(&start);
//! assert_eq!(universe.population(), Count::from(5u8));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Edit and save
//!
//! A [`Pattern`](engine::Pattern) is a value: an edit gives a new one, which shares the rest with the old.
//!
//! ```
//! use hashland::formats::{self, Document, Format};
//! use hashland::life::Transform;
//!
//! let mut universe = formats::from_str("3o!")?;
//! universe.set_pattern(universe.pattern().transformed(Transform::Transpose)?)?;
//! universe.set_rule("HighLife".parse()?)?;
//!
//! let mut rle = Vec::new(); // or formats::save("blinker.rle", &document)?
//! formats::write(&mut rle, Format::Rle, &Document::new(universe))?;
//! assert_eq!(rle, b"x = 1, y = 3, rule = B36/S23\no$o$o!\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Where to go next
//!
//! | To | See | In `examples/` |
//! | --- | --- | --- |
//! | name rules, states, places and times | [`life`] | |
//! | edit, advance, count and draw a board | [`engine`] | `leap.rs` |
//! | read and write pattern files | [`formats`] | `leap.rs` |
//! | say what a pattern is, and count its objects | [`identify`] | |
//! | count what random soups leave | [`search`] | |
//! | play the game, or write a [`Bot`](game::Bot) | [`game`] | `bot.rs` |
//! | record a game, or go through a recording | [`replay`] | `replay.rs` |
//!
//! # API stability
//!
//! The API is these seven modules. Types that may gain a variant or a field are `#[non_exhaustive]`; get one
//! from its constructor and then set its fields. The limits that constants name may rise.
//!
//! One other crate is part of the API: [`Coord`](life::Coord) and [`Count`](life::Count) are the big integers
//! of `dashu-int` 0.6, so moving to an incompatible release of it is a breaking change for hashland too. You
//! need not depend on it yourself.

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "gui")]
mod ui;

#[cfg(target_family = "wasm")]
#[doc(hidden)]
pub use ui::entry::open_page;
#[doc(inline)]
pub use {::engine, ::engine::life, ::formats, ::game, ::game::replay, ::search};

/// What a pattern is: a still life, an oscillator, a spaceship, a gun, a puffer or a rake, or how it ends.
///
/// [`Identity::of`](identify::Identity::of) gives the kind, the name, the apgcode and a census of the objects. Colours,
/// marks and trails are ignored. A [`Report`](identify::Report) adds measurements such as heat, and serializes as the
/// JSON of `hashland identify --json`.
///
/// ```
/// use hashland::formats;
/// use hashland::identify::{Identity, Kind, Motion};
///
/// let glider = Identity::of(&formats::from_str("bo$2bo$3o!")?);
/// assert_eq!(glider.kind, Kind::Spaceship(Motion { period: 4, shift: (1, 1) }));
/// assert_eq!(glider.apgcode.as_deref(), Some("xq4_153"));
///
/// let r_pentomino = Identity::of(&formats::from_str("b2o$2o$bo!")?);
/// assert_eq!(r_pentomino.kind, Kind::Stabilizes { after: 1103 });
/// let commonest = &r_pentomino.census.rows[0];
/// assert_eq!((commonest.name.as_str(), commonest.objects.len()), ("block", 8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod identify {
    #[doc(inline)]
    pub use explore::identify::{
        Census, CensusObject, CensusRow, DEFAULT_REACH, Growth, Identity, Kind, MAX_REACH, Motion,
        Repetition, Report, UnknownReason,
    };
}

/// Every fuzz target in this build.
#[cfg(fuzzing)]
pub fn fuzz_targets() -> impl Iterator<Item = &'static engine::fuzz::Target> {
    let crates = [
        formats::fuzz::TARGETS,
        replay::fuzz::TARGETS,
        net::fuzz::TARGETS,
        search::fuzz::TARGETS,
        #[cfg(feature = "gui")]
        ui::FUZZ_TARGETS,
    ];
    crates.into_iter().flatten()
}
