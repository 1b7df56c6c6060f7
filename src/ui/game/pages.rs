//! The pages of the game's menu.

use egui::{Context, Id};
use egui_phosphor::regular as icon;

use game::Mode;
use session::game_plan::GameKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::ui) enum Page {
    Challenges,
    Campaign,
    Siege,
    Frontier,
    Conquest,
    Hotseat,
    Sandbox,
    Host,
    Join,
    Recordings,
    Local,
}

impl Page {
    pub(super) const ALL: [Self; 11] = [
        Self::Challenges,
        Self::Campaign,
        Self::Siege,
        Self::Frontier,
        Self::Conquest,
        Self::Hotseat,
        Self::Sandbox,
        Self::Host,
        Self::Join,
        Self::Recordings,
        Self::Local,
    ];

    /// The pages of this build. A browser cannot host.
    pub(super) fn offered() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|&page| page != Self::Host || !platform::page::IS_PAGE)
    }

    pub(in crate::ui) const fn icon(self) -> &'static str {
        match self {
            Self::Challenges => icon::PUZZLE_PIECE,
            Self::Campaign => icon::MAP_TRIFOLD,
            Self::Siege => icon::HEART_BREAK,
            Self::Frontier => icon::CASTLE_TURRET,
            Self::Conquest => icon::SWORD,
            Self::Hotseat => icon::USERS_THREE,
            Self::Sandbox => icon::SHOVEL,
            Self::Host => icon::BROADCAST,
            Self::Join => icon::PLUGS_CONNECTED,
            Self::Recordings => icon::FILM_STRIP,
            Self::Local => icon::PALETTE,
        }
    }

    pub(in crate::ui) const fn name(self) -> &'static str {
        match self {
            Self::Challenges => "Challenges",
            Self::Campaign => "Campaign",
            Self::Siege => "Siege",
            Self::Frontier => "Frontier",
            Self::Conquest => "Classic conquest",
            Self::Hotseat => "Hotseat",
            Self::Sandbox => "Sandbox",
            Self::Host => "Host a game",
            Self::Join => "Join a game",
            Self::Recordings => "Recorded games",
            Self::Local => "Name, style, sound",
        }
    }

    pub(super) fn introduction(self) -> &'static str {
        match self {
            Self::Challenges => {
                "Forty puzzles. The first twelve teach the craft. Match par on seeds, turns and generations for gold."
            }
            Self::Campaign => {
                "Twelve levels on one plane, each with a new problem. Every win earns a blueprint. To play it over a network, host a game."
            }
            Self::Siege => {
                "Guns against eaters, across thousands of squares. All plan at once, and the last heart wins."
            }
            Self::Frontier => {
                "One endless plane. Take the strongholds nearby on foot, then build a gun, aim it and leap."
            }
            Self::Conquest => "A course of random maps. Clear each of enemy colour.",
            Self::Hotseat => "Up to six rivals on one small board, at one keyboard, human or bot.",
            Self::Sandbox => {
                "Build with no ending and nothing to lose. Stasis stops the board while you work."
            }
            Self::Host => {
                "Up to six play over a network, as rivals or together. The lobby shows the address to share, and seats bots."
            }
            Self::Join if platform::page::IS_PAGE => "Ask the host for the link that their lobby shows.",
            Self::Join => "Choose a game nearby, or ask the host for the invitation that their lobby shows.",
            Self::Recordings => "Every game is recorded as it goes, so you can watch it again or play on.",
            Self::Local => "These change only your own window, in every mode.",
        }
    }

    /// The game that it sets up.
    pub(super) fn kind(self) -> Option<GameKind> {
        match self {
            Self::Campaign => Some(GameKind::Campaign),
            Self::Siege => Some(GameKind::Siege),
            Self::Frontier => Some(GameKind::Frontier),
            Self::Conquest => Some(GameKind::Conquest),
            Self::Hotseat => Some(GameKind::Hotseat),
            Self::Sandbox => Some(GameKind::Sandbox),
            Self::Host => Some(GameKind::Network(Mode::Siege)),
            Self::Challenges | Self::Join | Self::Recordings | Self::Local => None,
        }
    }

    /// Makes it the page that a game comes back to.
    pub(in crate::ui) fn remember(self, context: &Context) {
        context.data_mut(|data| data.insert_temp(Id::new("menu page"), self));
    }

    pub(super) fn last(context: &Context) -> Self {
        context.data(|data| data.get_temp(Id::new("menu page"))).unwrap_or(Self::Recordings)
    }
}

/// The icon of a recording's mode.
pub(super) fn icon_of(mode: &str) -> &'static str {
    let page = Page::ALL.into_iter().find(|page| page.kind().is_some_and(|kind| kind.key() == mode));
    page.unwrap_or(Page::Challenges).icon()
}
