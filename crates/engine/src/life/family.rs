//! The states that a rule's cells can be in, and what each means to a person.

use std::borrow::Cow;

use super::State;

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
}

impl Family {
    /// The highest state.
    pub fn last(self) -> State {
        State::from(match self {
            Self::Plain => 1,
            Self::Colors => State::MAGENTA.number(),
            Self::History => 6,
            Self::Generations { last } | Self::Teams { last } => last,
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
            Self::Teams { .. } => Role::Colored(TEAMS[usize::from(code)]),
            Self::Colors if code > 0 => Role::Colored(state),
            Self::Generations { last } if code > 0 => Role::Dying { age: code, ages: last - 1 },
            _ => Role::Alive,
        }
    }

    /// Whether every state but 0 lives.
    pub fn all_live(self) -> bool {
        self.states().all(|state| self.role(state).lives())
    }

    /// Whether some states only record the past.
    pub fn keeps_notes(self) -> bool {
        self == Self::History
    }

    /// Whether no cell lives without a colour.
    pub fn is_of_teams(self) -> bool {
        matches!(self, Self::Teams { .. })
    }

    /// What people call a state.
    pub fn name_of(self, state: State) -> Cow<'static, str> {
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
        })
    }
}

impl Role {
    /// Whether the cell counts as a live neighbour.
    pub fn lives(self) -> bool {
        matches!(self, Self::Alive | Self::Colored(_) | Self::MarkedAlive | Self::Start)
    }

    /// Whether the cell only records the past: taking it away changes nobody's life.
    pub fn is_note(self) -> bool {
        matches!(self, Self::Trail | Self::MarkedDead)
    }
}
