//! Works out in the background what a move would lead to, for the play screen to show.

use std::cmp::Ordering;
use std::time::Duration;

use egui::{Color32, Context};

use crate::ui::theme;
use game::blueprint::Blueprint;
use game::siege::Orders;
use game::{Game, Seat, Square};
use platform::task::Task;
use session::planning::draft::Estimate;
use session::planning::impact::{self, Impact, Launched};
use session::planning::outlook::{self, Outlook, Plan};
use session::planning::siege_outlook::SiegeOutlook;

const MAX_PREVIEWED_LEAP: u64 = 1024;

/// Each method is to be called in every frame that wants its answer, and gives none while that is being worked out.
#[derive(Default)]
pub(super) struct Previews {
    on_hatch: PreviewTask<(Plan, u64), Outlook>,
    on_click: PreviewTask<(Plan, u64), Outlook>,
    best_squares: PreviewTask<u64, Vec<Square>>,
    impact: PreviewTask<(Blueprint, Square), Option<Impact>>,
    /// For the orders so far, and for those with the piece in hand.
    siege: [PreviewTask<Orders, SiegeOutlook>; 2],
}

impl Previews {
    /// The outlook of a plan, followed by a leap.
    pub(super) fn outlook(
        &mut self,
        context: &Context,
        game: &Game,
        seat: Seat,
        plan: Plan,
        leap: u64,
    ) -> Option<Outlook> {
        if !outlook::is_offered(game) {
            return None;
        }
        let task = if plan == Plan::Hatch { &mut self.on_hatch } else { &mut self.on_click };
        task.get(
            context,
            game,
            seat,
            (plan, leap.min(MAX_PREVIEWED_LEAP)),
            async move |game, (plan, leap)| Outlook::of(&game, seat, &plan, leap),
        )
    }

    pub(super) fn best_squares(
        &mut self,
        context: &Context,
        game: &Game,
        seat: Seat,
        leap: u64,
    ) -> Option<Vec<Square>> {
        if !outlook::is_offered(game) {
            return None;
        }
        self.best_squares.get(context, game, seat, leap.min(MAX_PREVIEWED_LEAP), async move |game, leap| {
            outlook::best_squares(&game, seat, &Plan::Hatch, leap)
        })
    }

    /// What a ship or a gun would hit. `Some(None)` says that it would hit nothing.
    pub(super) fn impact(
        &mut self,
        context: &Context,
        game: &Game,
        seat: Seat,
        estimate: &Estimate,
    ) -> Option<Option<Impact>> {
        let flight = estimate.flight?;
        if !game.settings().assists || estimate.refusal.is_some() || !impact::is_foreseeable(game) {
            return None;
        }
        self.impact.get(
            context,
            game,
            seat,
            (estimate.blueprint.clone(), estimate.corner),
            async move |game, (blueprint, corner)| {
                impact::of_build(&game, seat, &Launched { blueprint, corner, flight })
            },
        )
    }

    pub(super) fn siege(
        &mut self,
        context: &Context,
        game: &Game,
        seat: Seat,
        orders: Orders,
        is_pending: bool,
    ) -> Option<SiegeOutlook> {
        self.siege[usize::from(is_pending)].get(context, game, seat, orders, async move |game, orders| {
            SiegeOutlook::of(&game, seat, orders).await
        })
    }
}

/// A question, with the turn and the seat that it was asked for, and its answer.
type Answered<Q, T> = ((u64, Seat, Q), Option<T>);

/// Works out one answer at a time, off the window's thread.
struct PreviewTask<Q, T> {
    task: Task<Answered<Q, T>>,
    known: Option<Answered<Q, T>>,
}

impl<Q: Send + 'static, T: Send + 'static> Default for PreviewTask<Q, T> {
    fn default() -> Self {
        Self { task: Task::default(), known: None }
    }
}

impl<Q: Clone + PartialEq + Send + 'static, T: Clone + Send + 'static> PreviewTask<Q, T> {
    fn get(
        &mut self,
        context: &Context,
        game: &Game,
        seat: Seat,
        question: Q,
        answer: impl AsyncFnOnce(Game, Q) -> Option<T> + Send + 'static,
    ) -> Option<T> {
        let key = (game.turns(), seat, question);
        if self.known.as_ref().is_none_or(|known| known.0 != key) {
            let (game, asked) = (game.clone(), key.clone());
            self.task.start_if_idle(async move || (asked.clone(), answer(game, asked.2).await));
            self.known = self.task.poll(Duration::from_millis(3));
            context.request_repaint_after(Duration::from_millis(10));
        }
        self.known.as_ref().filter(|known| known.0 == key)?.1.clone()
    }
}

/// The colour that says whether an outlook is better than another, worse or neither.
pub(super) fn color(outlook: &Outlook, other: &Outlook, context: &Context) -> Color32 {
    let palette = theme::palette(context);
    match outlook.merit().cmp(&other.merit()) {
        Ordering::Greater => palette.accent,
        Ordering::Equal => palette.text_muted,
        Ordering::Less => palette.error,
    }
}
