//! The states that a rule's cells can be in, and what each means to a person.

use std::borrow::Cow;

use super::{Appearance, State, investigator, super_states};

/// What a rule adds to living and dying. In every family, state 0 is dead and state 1 lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum Family {
    /// Nothing.
    Plain,
    /// States 2 to 7 live too, and are colours that go by the majority of the neighbours.
    Colors,
    /// A cell that does not survive passes through the states from 2 to `last`, and then to 0. On the
    /// way it is no live neighbour, and nothing is born on it.
    Generations { last: u8 },
    /// Odd states live. A cell that dies leaves a trail (2), or from 3 or 5 a mark (4), on which a
    /// birth is 3. State 6 never changes, and a live cell beside it dies.
    History,
    /// Immigration with two teams and QuadLife with four, which are the states from 1. A survivor
    /// keeps its team. A newborn joins that of most of its three parents, or else the fourth.
    Teams { last: u8 },
    /// History's states, and more for trails and labels.
    Super,
    /// The states from 2 are fixed surroundings, which kill, give birth or count as neighbours.
    Investigator,
    /// The states mean what a rule table makes of them.
    Table { last: u8 },
}

/// What a state is, as far as showing it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Role {
    Dead,
    Alive,
    /// Alive, in the colour that this state is under a rule with colours.
    Colored(State),
    /// The `age`th of `ages` states on the way to death, from 1.
    Dying {
        age: u8,
        ages: u8,
    },
    Trail,
    MarkedAlive,
    MarkedDead,
    Start,
    Boundary,
    /// Does not live, and acts on the cells that do.
    Fixed,
    /// A state of a rule table. It counts towards the population.
    Numbered,
}

impl Family {
    /// The family in which a cell takes all but two of so many states to die.
    pub fn with_decay(states: u16) -> Option<Self> {
        match u8::try_from(states.checked_sub(1)?).ok()? {
            0 => None,
            1 => Some(Self::Plain),
            last => Some(Self::Generations { last }),
        }
    }

    /// The highest state.
    pub fn last(self) -> State {
        State::from(match self {
            Self::Plain => 1,
            Self::Colors => State::MAGENTA.number(),
            Self::History => 6,
            Self::Super => super_states::LAST,
            Self::Investigator => investigator::LAST,
            Self::Generations { last } | Self::Teams { last } | Self::Table { last } => last,
        })
    }

    /// Every state but 0.
    pub fn states(self) -> impl DoubleEndedIterator<Item = State> + ExactSizeIterator + Clone {
        (1..=self.last().number()).map(State::from)
    }

    /// How many states a cell passes through on its way to death.
    pub fn dying_states(self) -> u8 {
        if let Self::Generations { last } = self { last - 1 } else { 0 }
    }

    /// A state that the family lacks counts as plain and alive.
    pub fn role(self, state: State) -> Role {
        const HISTORY: [Role; 6] =
            [Role::Alive, Role::Trail, Role::MarkedAlive, Role::MarkedDead, Role::Start, Role::Boundary];
        const TEAMS: [State; 4] = [State::RED, State::BLUE, State::GREEN, State::YELLOW];
        let Some(code) = state.number().checked_sub(1) else { return Role::Dead };
        match self {
            _ if state > self.last() => Role::Alive,
            Self::History => HISTORY[usize::from(code)],
            Self::Super if usize::from(code) < HISTORY.len() => HISTORY[usize::from(code)],
            Self::Super if code % 2 == 1 => Role::Trail,
            Self::Investigator if code > 0 => Role::Fixed,
            Self::Table { .. } => Role::Numbered,
            Self::Teams { .. } => Role::Colored(TEAMS[usize::from(code)]),
            Self::Colors if code > 0 => Role::Colored(state),
            Self::Generations { last } if code > 0 => Role::Dying { age: code, ages: last - 1 },
            _ => Role::Alive,
        }
    }

    /// Whether every state but 0 lives, and which one a cell is in changes nobody's life.
    pub fn all_live(self) -> bool {
        matches!(self, Self::Plain | Self::Colors | Self::Teams { .. })
    }

    /// Whether some states only record the past.
    pub fn keeps_notes(self) -> bool {
        matches!(self, Self::History | Self::Super)
    }

    /// Whether a pattern's future depends on each of its states.
    pub fn needs_all_states(self) -> bool {
        !self.all_live() && !self.keeps_notes()
    }

    /// The state of another family that means most nearly the same. It may be higher than that family's last.
    pub fn convert(self, state: State, to: Self) -> State {
        let number = state.number();
        State::from(match (self, to) {
            _ if std::mem::discriminant(&self) == std::mem::discriminant(&to) => number,
            (Self::Plain | Self::Table { .. }, _)
            | (_, Self::Table { .. })
            | (Self::History, Self::Super) => number,
            (Self::Super, Self::History) => super_states::in_history(number),
            (_, Self::Investigator) if self.role(state) == Role::Boundary => investigator::BOUNDARY,
            (Self::Investigator, Self::History | Self::Super) if number == investigator::BOUNDARY => {
                super_states::BOUNDARY
            }
            _ => u8::from(self.role(state).lives()),
        })
    }

    /// The names and colours of the states, if the family has its own.
    pub(super) fn appearance(self) -> Option<&'static Appearance> {
        match self {
            Self::Super => Some(&super_states::APPEARANCE),
            Self::Investigator => Some(&investigator::APPEARANCE),
            _ => None,
        }
    }

    /// Whether no cell lives without a colour.
    pub fn is_of_teams(self) -> bool {
        matches!(self, Self::Teams { .. })
    }

    /// What people call a state's role.
    pub(super) fn name_of(self, state: State) -> Cow<'static, str> {
        Cow::Borrowed(match self.role(state) {
            Role::Dead => "dead",
            Role::Alive if self == Self::Colors => state.name(),
            Role::Alive => "alive",
            Role::Colored(color) => color.name(),
            Role::Dying { age, ages } => return format!("dying, {age} of {ages}").into(),
            Role::Trail => "history",
            Role::MarkedAlive => "marked, alive",
            Role::MarkedDead => "marked, dead",
            Role::Start => "start",
            Role::Boundary => "boundary",
            Role::Fixed | Role::Numbered => return format!("state {}", state.number()).into(),
        })
    }
}

impl Role {
    /// Whether the cell counts as a live neighbour.
    pub fn lives(self) -> bool {
        matches!(self, Self::Alive | Self::Colored(_) | Self::MarkedAlive | Self::Start | Self::Numbered)
    }

    /// Whether the cell only records the past: taking it away changes nobody's life.
    pub fn is_note(self) -> bool {
        matches!(self, Self::Trail | Self::MarkedDead)
    }
}
