//! The state of the play screen: the game, the queued orders, the view, the messages and the dialogs.

use egui::{Color32, Context};

use super::blueprints::BlueprintPicker;
use super::messages::Messages;
use super::previews::Previews;
use crate::ui::game::controls::gif_export::GifExporter;
use crate::ui::game::field::{Field, FieldStyle};
use crate::ui::game::lobby::RehostDialog;
use crate::ui::theme;
use engine::life::Grid;
use game::blueprint::distance;
use game::challenges::{self, Challenge, Hint};
use game::solution::Score;
use game::{Area, Game, Mode, Phase, Seat, Square, siege};
use session::planning::draft::Draft;
use session::planning::leap::LeapChoice;
use session::planning::orders::OrderQueues;
use session::planning::siege::RoundPlan;
use session::planning::undo::UndoSteps;
use session::scores::Scores;
use session::{Status, wording};

pub(super) struct PlayState {
    pub(super) game: Game,
    pub(super) status: Status,
    /// Why the session is over, if it is.
    pub(super) ended: Option<String>,
    pub(super) scores: Scores,
    pub(super) orders: OrderQueues,
    pub(super) leap: LeapChoice,
    pub(super) undo: UndoSteps,
    /// In a siege, the plan of the seat that has the keyboard.
    pub(super) plan: Option<RoundPlan>,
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
    pub(super) style: FieldStyle,
    /// Whether the keys that move the generator pan the view instead.
    pub(super) looking: bool,
    /// Whether the view has yet to close in on a stronghold that is reached on foot.
    pub(super) approaching: bool,
}

/// What the player is told about the level.
pub(super) struct Guide {
    pub(super) challenge: Option<Challenge>,
    /// How often help has been asked for.
    pub(super) hints_asked: u8,
    pub(super) hint: Option<Hint>,
    pub(super) briefing: bool,
    /// Once the level has ended and its result is noted: the player's best in this challenge before it, if any.
    pub(super) earlier_best: Option<Option<Score>>,
}

pub(super) struct PlayDialogs {
    pub(super) blueprints: BlueprintPicker,
    pub(super) help_open: bool,
    /// Whether a narrow window shows the players and the messages.
    pub players_open: bool,
    pub(super) surrendering: bool,
    pub(super) leaving: bool,
    pub(super) onward: Option<RehostDialog>,
    pub(super) gif: Option<GifExporter>,
}

impl PlayState {
    pub(super) fn new(game: Game, status: Status, mut scores: Scores) -> Self {
        scores.record(&game);
        let style = FieldStyle::default().seated(&game, status.local.first().copied());
        let blueprints = BlueprintPicker::new(game.settings().rule.clone());
        let mut state = Self {
            status,
            ended: None,
            scores,
            orders: OrderQueues::default(),
            leap: LeapChoice::default(),
            undo: UndoSteps::default(),
            plan: None,
            tool: PointerTool::default(),
            view: PlayView { field: Field::new(), style, looking: false, approaching: false },
            guide: Guide {
                challenge: challenges::of(game.setup()),
                hints_asked: 0,
                hint: None,
                briefing: false,
                earlier_best: None,
            },
            previews: Previews::default(),
            messages: Messages::default(),
            dialogs: PlayDialogs {
                blueprints,
                help_open: false,
                players_open: false,
                surrendering: false,
                leaving: false,
                onward: None,
                gif: None,
            },
            game,
        };
        state.begin_level();
        state
    }

    pub(super) fn is_siege(&self) -> bool {
        self.game.setup().mode == Mode::Siege
    }

    /// The colour in which the player's cells are drawn.
    pub(super) fn own_color(&self, context: &Context) -> Color32 {
        let own = |seat| self.view.style.color(context, self.game.color(seat));
        self.seat().map_or(theme::palette(context).text, own)
    }

    /// The seat that has the keyboard, or last had it.
    pub(super) fn seat(&self) -> Option<Seat> {
        self.view.style.own
    }

    /// That seat, if its generator is in play.
    pub(super) fn player(&self) -> Option<Seat> {
        let in_play = self.game.phase() == Phase::Playing && self.ended.is_none();
        self.seat().filter(|seat| in_play && self.game.players()[seat.index()].out.is_none())
    }

    pub(super) fn position(&self) -> Option<Square> {
        let seat = self.seat()?;
        (!self.is_siege()).then(|| self.game.players()[seat.index()].position)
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
            (None, _) => match self.player() {
                Some(seat) => self.view.field.show_territory(siege::territory(&self.game, seat)),
                None => self.view.field.fit(&self.game),
            },
        }
    }

    pub(super) fn begin_level(&mut self) {
        self.view.approaching = !wording::has_fortress(&self.game);
        self.scores.forget_before(self.game.turns() - self.game.level_turns());
        let is_fresh = self.game.phase() == Phase::Playing && self.game.level_turns() == 0;
        self.guide.briefing = is_fresh && self.game.setup().mode != Mode::Hotseat && self.seat().is_some();
        self.guide.earlier_best = None;
        self.undo = UndoSteps::default();
        self.leap = LeapChoice::default();
        self.tool.draft = None;
        self.view.looking = false;
        self.messages.toast = None;
        self.read_hint();
        if self.guide.briefing && !self.is_siege() {
            self.view.field.fit(&self.game)
        } else {
            self.settle_view()
        }
    }

    pub(super) fn read_hint(&mut self) {
        self.guide.hint =
            self.guide.challenge.and_then(|challenge| challenge.hint(&self.game, self.guide.hints_asked));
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
        self.previews.best_squares(context, &self.game, self.player()?, leap)
    }
}
