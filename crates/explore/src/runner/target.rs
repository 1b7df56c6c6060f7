//! Where a move is to end.

use engine::life::Generations;

/// A generation, or a distance to go.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    At(Generations),
    Ahead(Generations),
    Back(Generations),
}

impl Target {
    /// The generation that is meant, or none if it would come before 0.
    pub fn counted_from(&self, generation: &Generations) -> Option<Generations> {
        match self {
            Self::At(target) => Some(target.clone()),
            Self::Ahead(distance) => Some(generation + distance),
            Self::Back(distance) => generation.checked_sub(distance),
        }
    }
}
