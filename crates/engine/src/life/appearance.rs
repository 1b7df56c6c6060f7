//! The names, colours and icons that a rule gives its states.

/// Red, green and blue, in sRGB.
pub type Rgb = [u8; 3];

/// A picture that stands for a cell when the view is close. Shapes take the colour of their state.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Icon {
    Square,
    Circle,
    Diamond,
    Hexagon,
    /// The half of the square that is below or above its diagonal from the top left.
    HalfSquare {
        is_lower: bool,
    },
    /// Points east, after so many quarter turns anticlockwise.
    Arrow {
        turns: u8,
    },
    /// A square picture, by row. Black is clear. A picture that is not coloured has only greys, which say how opaque it is.
    Picture {
        side: usize,
        is_colored: bool,
        pixels: Vec<Rgb>,
    },
}

/// Each list may be shorter than the rule has states.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Appearance {
    /// By state from 0, as are the colours.
    pub names: Vec<Option<String>>,
    pub colors: Vec<Option<Rgb>>,
    /// By state from 1. The last serves for the states after it too.
    pub icons: Vec<Icon>,
}

impl Appearance {
    /// From the name and the colour of each state, from 0.
    pub(super) fn of<Name: Into<String>>(states: impl IntoIterator<Item = (Name, u32)>) -> Self {
        let entry = |(name, color): (Name, u32)| {
            let [_, rgb @ ..] = color.to_be_bytes();
            (Some(name.into()), Some(rgb))
        };
        let (names, colors) = states.into_iter().map(entry).unzip();
        Self { names, colors, icons: Vec::new() }
    }
}
