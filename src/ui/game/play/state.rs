//! The state of the play screen: the game, the queued orders, the view, the messages and the dialogs.

use egui::Context;

use super::blueprints::BlueprintPicker;
use super::messages::Messages;
use super::previews::Previews;
use crate::ui::game::field::{Field, Looks};
use crate::ui::game::lobby::RehostDialog;
use engine::life::Grid;
use game::blueprint::distance;
use game::challenges::{self, Challenge, Hint};
use game::{Area, Game, Phase, Rules, Seat, Square};
use session::planning::draft::Draft;
use session::planning::leap::LeapChoice;
use session::planning::orders::Orders;
use session::planning::outlook::Plan;
use session::scores::Scores;
use session::{Status, wording};

pub(super) struct PlayState {
    pub(super) game: Game,
    pub(super) status: Status,
    /// Why the session is over, if it is.
    pub(super) ended: Option<String>,
    pub(super) scores: Scores,
    pub(super) orders: Orders,
    pub(super) leap: LeapChoice,
    pub(super) tool: PointerTool,
    pub(super) view: PlayView,
    pub(super) guide: Guide,
    pub(super) previews: Previews,
    pub(super) messages: Messages,
    pub(super) dialogs: PlayDialogs,
}

/// What a click on the board does. By default it travels.
#[derive(Default)]
pub(super) struct PointerTool {
    pub(super) draft: Option<Draft>,
    pub(super) click_plants: bool,
}

pub(super) struct PlayView {
    pub(super) field: Field,
    pub(super) looks: Looks,
    /// Whether the keys that move the generator pan the view instead.
    pub(super) looking: bool,
    /// Whether the view has yet to close in on a stronghold that is reached on foot.
    pub(super) approaching: bool,
}

/// What the player is told about the level.
pub(super) struct Guide {
    pub(super) challenge: Option<&'static Challenge>,
    pub(super) hint: Option<Hint>,
    pub(super) briefing: bool,
}

pub(super) struct PlayDialogs {
    pub(super) blueprints: BlueprintPicker,
    pub(super) help_open: bool,
    pub(super) surrendering: bool,
    pub(super) leaving: bool,
    pub(super) onward: Option<RehostDialog>,
}

impl PlayState {
    pub(super) fn new(game: Game, status: Status, mut scores: Scores) -> Self {
        scores.record(&game);
        let mut looks = Looks::default();
        looks.viewpoint.own = status.local.first().copied();
        let blueprints = BlueprintPicker::new(game.settings().rule.clone());
        let mut state = Self {
            status,
            ended: None,
            scores,
            orders: Orders::default(),
            leap: LeapChoice::default(),
            tool: PointerTool::default(),
            view: PlayView { field: Field::new(), looks, looking: false, approaching: false },
            guide: Guide { challenge: challenges::of(game.setup()), hint: None, briefing: false },
            previews: Previews::new(),
            messages: Messages::default(),
            dialogs: PlayDialogs {
                blueprints,
                help_open: false,
                surrendering: false,
                leaving: false,
                onward: None,
            },
            game,
        };
        state.begin_level();
        state
    }

    pub(super) fn title(&self) -> String {
        let is_plain = self.game.setup().title.is_empty() && self.game.settings().rules != Rules::Sandbox;
        if is_plain && self.status.network.is_some() { "Net game".into() } else { wording::title(&self.game) }
    }

    /// The seat that has the keyboard, or last had it.
    pub(super) fn seat(&self) -> Option<Seat> {
        self.view.looks.own
    }

    /// That seat, if its generator is in play.
    pub(super) fn player(&self) -> Option<Seat> {
        let in_play = self.game.phase() == Phase::Playing && self.ended.is_none();
        self.seat().filter(|seat| in_play && self.game.players()[seat.index()].out.is_none())
    }

    pub(super) fn position(&self) -> Option<Square> {
        Some(self.game.players()[self.seat()?.index()].position)
    }

    /// The generations that a leap would ask for.
    pub(super) fn leap_length(&self) -> u64 {
        self.leap.length(&self.game)
    }

    /// Shows a message over the board, and adds it to the log.
    pub(super) fn tell(&mut self, text: impl Into<String>) {
        self.messages.tell(self.game.turns(), text.into());
    }

    pub(super) fn settle_view(&mut self) {
        match (self.position(), self.missing_eater().map(|guard| guard[0])) {
            (Some(square), Some(guard)) if distance(Grid::Plane, square, guard) < 64 => {
                self.view.field.show_both(Area::new(guard, 1, 1), square)
            }
            (Some(square), _) => self.view.field.fit_or_close_in(&self.game, square),
            (None, _) => self.view.field.fit(&self.game),
        }
    }

    pub(super) fn begin_level(&mut self) {
        self.view.approaching = !wording::is_siege(&self.game);
        self.scores.forget_before(self.game.turns() - self.game.level_turns());
        let is_fresh = self.game.phase() == Phase::Playing && self.game.level_turns() == 0;
        self.guide.briefing = is_fresh && self.game.setup().mode.is_solo() && self.seat().is_some();
        self.leap = LeapChoice::default();
        self.tool.draft = None;
        self.view.looking = false;
        self.messages.toast = None;
        self.read_hint();
        if self.guide.briefing { self.view.field.fit(&self.game) } else { self.settle_view() }
    }

    pub(super) fn read_hint(&mut self) {
        self.guide.hint = self.guide.challenge.and_then(|challenge| challenge.hint(&self.game));
    }

    /// A solo game has nobody to talk to, and there a stray Enter would only take the keys away.
    pub(super) fn has_chat(&self) -> bool {
        !self.game.setup().mode.is_solo() || self.status.network.is_some()
    }

    /// Whether the player could act now, with no blueprint selected and no orders queued.
    pub(super) fn is_idle(&self) -> bool {
        self.player().is_some_and(|seat| self.orders[seat].is_empty())
            && self.tool.draft.is_none()
            && !self.guide.briefing
    }

    /// The first level of a course shows where a seed would do most good.
    pub(super) fn best_squares(&mut self, context: &Context) -> Option<Vec<Square>> {
        if !self.is_idle() || self.game.level().number != 1 {
            return None;
        }
        let leap = self.leap_length();
        self.previews.best_squares.get(context, &self.game, Plan::Hatch, leap)
    }
}
