//! What can be built in a siege, and a player's orders for one round.

use serde::{Deserialize, Serialize};

use crate::shapes::{EATER, GLIDER, GUN, REFLECTOR, Shape};
use crate::{Area, Game, Seat, Square};
use engine::life::Transform;

/// Something to build. Each is drawn for gliders that fly south-east through its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// One shot.
    Glider,
    /// Gosper's gun, which fires every 30 generations.
    Gun,
    /// Stops every glider of one lane.
    Eater,
    /// Three blocks side by side, which stop a glider on any of several lanes.
    Wall,
    /// Turns a gun's stream by a right angle.
    Reflector,
    /// A pentadecathlon, which pays seeds for as long as it stands.
    Farm,
}

impl Piece {
    /// All of them. Orders store a piece's place in this list.
    pub const ALL: [Self; 6] =
        [Self::Glider, Self::Gun, Self::Eater, Self::Wall, Self::Reflector, Self::Farm];

    fn shape(self) -> Shape {
        match self {
            Self::Glider => GLIDER,
            Self::Gun => GUN,
            Self::Eater => EATER,
            Self::Wall => Shape("........OO ........OO . . ....OO ....OO . . OO OO", -4, -4),
            Self::Reflector => REFLECTOR,
            Self::Farm => Shape("..O....O.. OO.OOOO.OO ..O....O..", -5, -1),
        }
    }

    /// What it is called.
    pub fn name(self) -> &'static str {
        ["Glider", "Gun", "Eater", "Wall", "Reflector", "Farm"][self as usize]
    }

    /// What it costs in seeds, which is one for each cell.
    pub fn seeds(self) -> u32 {
        self.shape().cells().count() as u32
    }

    /// What it costs of the round's [`TURNS`](super::TURNS).
    pub fn turns(self) -> u32 {
        [10, 70, 40, 30, 30, 40][self as usize]
    }
}

/// One thing to build, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct Order(u32);

/// From [`Order::to_bits`].
impl TryFrom<u32> for Order {
    type Error = &'static str;

    fn try_from(bits: u32) -> Result<Self, Self::Error> {
        if (1..=Piece::ALL.len() as u32).contains(&(bits & 7)) && bits < 1 << 24 {
            Ok(Self(bits))
        } else {
            Err("there is no such order")
        }
    }
}

impl Order {
    /// An order by the side that has `heart`, unless the place is more than 255 squares from it.
    pub fn new(piece: Piece, transform: Transform, place: Square, heart: Area) -> Option<Self> {
        let field = |offset: i64| u32::try_from(offset + 256).ok().filter(|&field| field < 512);
        let x = field(place.x - heart.corner.x)?;
        let y = field(place.y - heart.corner.y)?;
        Some(Self((piece as u32 + 1) | (transform as u32) << 3 | x << 6 | y << 15))
    }

    /// From the lowest: 3 bits for the piece, counted from 1, 3 for the transform, and 9 each for x and y plus 256.
    pub fn to_bits(self) -> u32 {
        self.0
    }

    /// What to build.
    pub fn piece(self) -> Piece {
        Piece::ALL[(self.0 & 7) as usize - 1]
    }

    /// How it is turned about its place.
    pub fn transform(self) -> Transform {
        Transform::ALL[(self.0 >> 3 & 7) as usize]
    }

    /// Where to build it.
    pub fn place(self, heart: Area) -> Square {
        heart.corner.offset(i64::from(self.0 >> 6 & 511) - 256, i64::from(self.0 >> 15) - 256)
    }

    /// The squares that come to life.
    pub fn squares(self, heart: Area) -> Vec<Square> {
        self.piece().shape().placed(self.transform(), self.place(heart)).collect()
    }

    /// The squares that are emptied first.
    pub fn ground(self, heart: Area) -> Area {
        Area::bounding(&self.squares(heart)).grown(2)
    }
}

/// A player's orders for one round. They are small enough to be one [`Action`](crate::Action).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Orders([[u8; 3]; Self::MAX]);

impl Orders {
    /// The most orders in a round.
    pub const MAX: usize = 5;

    /// The orders, as they were given.
    pub fn iter(self) -> impl Iterator<Item = Order> + Clone {
        self.0
            .into_iter()
            .map_while(|[low, middle, high]| u32::from_le_bytes([low, middle, high, 0]).try_into().ok())
    }

    /// With one more, if there is room.
    pub fn with(mut self, order: Order) -> Option<Self> {
        let [low, middle, high, _] = order.0.to_le_bytes();
        let count = self.iter().count();
        *self.0.get_mut(count)? = [low, middle, high];
        Some(self)
    }

    /// Without the last.
    #[must_use]
    pub fn without_last(mut self) -> Self {
        let last = self.iter().count().saturating_sub(1);
        self.0[last] = [0; 3];
        self
    }

    /// What they cost in seeds.
    pub fn seeds(self) -> u32 {
        self.iter().map(|order| order.piece().seeds()).sum()
    }

    /// What they cost in turns.
    pub fn turns(self) -> u32 {
        self.iter().map(|order| order.piece().turns()).sum()
    }
}

/// Something that was built to stay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Structure {
    /// Who built it.
    pub seat: Seat,
    /// What and where it is.
    pub order: Order,
}

impl Structure {
    /// Whether its cells are on the board, between rounds.
    pub fn stands(self, game: &Game) -> bool {
        // An eater or a reflector that is at work lacks a few.
        let allowed = if matches!(self.order.piece(), Piece::Eater | Piece::Reflector) { 3 } else { 0 };
        let squares = self.order.squares(super::heart(game, self.seat));
        squares.into_iter().filter(|&square| !game.cell(square).is_alive()).count() <= allowed
    }
}
