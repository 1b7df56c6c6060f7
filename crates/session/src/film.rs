//! A leap shown as it happened: the view flies with the lead glider, slows down, and stays on what it hits.
//!
//! The leap has been played already. A film only runs the board of before it again, and never changes the game.

use platform::task::{self, Receiver, Task};

use crate::planning::flight::Flight;
use crate::planning::leap::{Shot, generations_between};
use engine::Control;
use engine::life::Grid;
use game::blueprint::distance;
use game::siege::{self, Piece, Track};
use game::{Area, Ending, Event, Game, Mode, SealedTurn, Seat, Square};

pub const FRAMES_A_SECOND: u32 = 30;
/// A shorter leap has no film.
const MIN_LEAP: u64 = 200;
/// The generations at the end that are shown slowly, and how many of them come after the climax.
const SLOW: u64 = 200;
const AFTER_CLIMAX: u64 = 50;
const FLIGHT_FRAMES: u32 = 50;
/// The frames of each half of a round of a siege in which nothing is lost.
const QUIET_FRAMES: u64 = 20;
/// How many squares the view spans when it is closest.
const CLOSE_UP: u64 = 72;

pub struct FilmFrame {
    pub game: Game,
    /// What to look at. Without it, the view stays as it is.
    pub view: Option<Area>,
    /// Where the lead glider is, until it arrives.
    pub lead: Option<Square>,
    /// The place that has been struck, and how many frames ago.
    pub struck: Option<(Square, u32)>,
}

pub struct Film {
    pub frames: Receiver<FilmFrame>,
    /// Dropping it stops the work.
    _task: Task<()>,
}

/// What the leap does to one place.
#[derive(Clone, Copy)]
enum Climax {
    /// Enemy colour is gone from it.
    Cleared(Area),
    /// A block loses a cell.
    Broken(Area),
    /// A structure of a siege is lost.
    Wrecked(siege::Structure),
    /// A shot strikes a square, so many generations into the leap.
    Touched(Square, u64),
}

/// What the view follows.
#[derive(Clone, Copy)]
enum Lead {
    /// With its age when the leap begins.
    Shot(Flight, u64),
    Glider(Track),
}

impl Film {
    /// The film of a turn as a seat sees it, if the turn was a leap in which there is something to see.
    pub fn of(
        before: &Game,
        turn: &SealedTurn,
        after: &Game,
        events: &[Event],
        seat: Seat,
        shot: Option<&Shot>,
    ) -> Option<Self> {
        let length = events
            .iter()
            .find_map(|event| if let Event::Leapt(length) = *event { Some(length) } else { None })?;
        if length < MIN_LEAP {
            return None;
        }
        let older = before.structures();
        let before = before.before_leap(turn).ok()?;
        let climax = match before.setup().mode {
            Mode::Siege => Climax::of_round(&before, after, seat)
                .or_else(|| Climax::of_new_eater(&before, older, length)),
            mode if mode.is_solo() => Some(Climax::of_level(&before, after, length, shot)?),
            _ => return None,
        };
        let lead = shot.and_then(|shot| Some(Lead::Shot(shot.launched.flight, shot.age(&before)?)));
        let (sender, frames) = task::bounded(8);
        let task = Task::spawn(async move || {
            let mut send = async |frame| sender.send_async(frame).await.ok();
            match climax {
                Some(climax) => shoot(before, length, climax, lead, &mut send).await,
                None => shoot_quiet_round(before, length, &mut send).await,
            };
        });
        Some(Self { frames, _task: task })
    }
}

impl Climax {
    /// The seat's own losses come first, and a heart before a structure.
    fn of_round(before: &Game, after: &Game, seat: Seat) -> Option<Self> {
        let is_others = |owner: Seat| before.color(owner) != before.color(seat);
        let broken =
            before.seats_in().filter(|&owner| before.is_heart_whole(owner) && !after.is_heart_whole(owner));
        let heart = broken.min_by_key(|&owner| is_others(owner)).map(|owner| siege::heart(before, owner));
        let wrecked = before.structures().iter().filter(|built| !after.structures().contains(built));
        heart
            .map(Self::Broken)
            .or(wrecked.min_by_key(|built| is_others(built.seat)).copied().map(Self::Wrecked))
    }

    /// The first glider that reaches an eater that was built in this round.
    fn of_new_eater(before: &Game, older: &[siege::Structure], length: u64) -> Option<Self> {
        let is_new_eater =
            |built: &&siege::Structure| built.order.piece() == Piece::Eater && !older.contains(built);
        before.structures().iter().filter(is_new_eater).find_map(|eater| {
            let place = eater.order.place(siege::heart(before, eater.seat));
            let streams = siege::streams(before.board(), Area::new(place, 1, 1).grown(length as u32 / 4));
            let steps = streams.iter().find(|stream| stream.approaches(place, 1))?.first.steps_to(place);
            Some(Self::Touched(place, 4 * u64::try_from(steps).ok()?))
        })
    }

    fn of_level(before: &Game, after: &Game, length: u64, shot: Option<&Shot>) -> Option<Self> {
        if after.outcome().is_some_and(|outcome| outcome.ending == Ending::HomeLost) {
            return before.level().home.map(Self::Broken);
        }
        let touch = shot.and_then(|shot| {
            let impact = shot.impact?;
            let time = impact.after.checked_sub(generations_between(&shot.foreseen, before.generation())?)?;
            (time <= length).then_some(Self::Touched(impact.square, time))
        });
        let cleared =
            before.level().field.iter().find(|&&zone| before.has_enemy_in(zone) && !after.has_enemy_in(zone));
        // In a wide zone, the shot shows where to look.
        let is_small = |zone: &&Area| u64::from(zone.width.max(zone.height)) <= CLOSE_UP;
        cleared.filter(is_small).map(|&zone| Self::Cleared(zone)).or(touch)
    }

    fn place(self, game: &Game) -> Square {
        match self {
            Self::Cleared(area) | Self::Broken(area) => area.center(),
            Self::Wrecked(built) => built.order.ground(siege::heart(game, built.seat)).center(),
            Self::Touched(square, _) => square,
        }
    }

    /// How many generations into the leap it comes.
    async fn time(self, before: &Game, length: u64) -> Option<u64> {
        let stride = match self {
            Self::Touched(_, time) => return Some(time),
            // A gun looks as it was built only once in each period.
            Self::Wrecked(_) => 30,
            Self::Cleared(_) | Self::Broken(_) => 1,
        };
        let has_come = |game: &Game| match self {
            Self::Cleared(zone) => !game.has_enemy_in(zone),
            Self::Broken(block) => block.squares().any(|square| game.cell(square) != before.cell(square)),
            Self::Wrecked(built) => !built.stands(game),
            Self::Touched(..) => true,
        };
        let mut earlier = before.clone();
        let mut time = 0;
        for power in (0..=(length / stride).ilog2()).rev() {
            let step = stride << power;
            if time + step < length {
                let later = advanced(&earlier, step).await?;
                if !has_come(&later) {
                    earlier = later;
                    time += step;
                }
            }
        }
        Some(time + 1)
    }
}

impl Lead {
    /// The glider that is first to come near a place.
    fn toward(game: &Game, place: Square, generations: u64) -> Option<Self> {
        let reach = Area::new(place, 1, 1).grown((generations / 4).min(20_000) as u32 + 16);
        let streams = siege::streams(game.board(), reach).into_iter();
        let coming =
            streams.filter(|stream| stream.first.steps_to(place) > 0 && stream.approaches(place, 24));
        // The one that is there at the time is the one that does it.
        let lateness = |track: &Track| (4 * track.steps_to(place)).abs_diff(generations as i64);
        coming.map(|stream| stream.first).min_by_key(lateness).map(Self::Glider)
    }

    /// Where it is so many generations into the leap, unless it has reached `place`.
    fn at(self, time: u64, place: Square) -> Option<Square> {
        match self {
            Self::Shot(flight, age) => {
                let steps = flight.steps_at(i64::try_from(age.saturating_add(time)).ok()?);
                (steps < flight.steps_to(place)).then(|| flight.after(steps))
            }
            Self::Glider(track) => {
                let steps = (time / 4) as i64;
                (steps < track.steps_to(place)).then(|| track.after(steps))
            }
        }
    }
}

async fn advanced(game: &Game, generations: u64) -> Option<Game> {
    let mut universe = game.universe().clone();
    universe.advance_async(generations.into(), &Control::default()).await.ok()?;
    Some(game.showing(universe))
}

/// The generations to show. The flight gathers speed and loses it again, and the end is slow.
fn schedule(end: u64, slow_stride: usize) -> Vec<u64> {
    let slow_from = end.saturating_sub(SLOW);
    let half = FLIGHT_FRAMES / 2;
    let covered =
        |frame: u32| (1.0 + slow_from as f64 / 8.0).powf(f64::from(frame) / f64::from(half)) * 4.0 - 4.0;
    let gathering = (0..half).map(|frame| covered(frame) as u64);
    let slowing = (1..=half).rev().map(|frame| slow_from - covered(frame) as u64);
    let mut times: Vec<u64> =
        gathering.chain(slowing).chain((slow_from..end).step_by(slow_stride)).chain([end]).collect();
    times.dedup();
    times
}

async fn shoot(
    before: Game,
    length: u64,
    climax: Climax,
    shot: Option<Lead>,
    send: &mut impl AsyncFnMut(FilmFrame) -> Option<()>,
) -> Option<()> {
    let place = climax.place(&before);
    let moment = climax.time(&before, length).await?;
    let is_own_doing = matches!(climax, Climax::Cleared(_) | Climax::Touched(..));
    let lead = if is_own_doing { shot } else { None }.or_else(|| Lead::toward(&before, place, moment));
    let start = lead.and_then(|lead| lead.at(0, place)).unwrap_or(place);
    let is_routine = before.setup().mode == Mode::Siege && !matches!(climax, Climax::Broken(_));
    let slow_stride = if is_routine { 4 } else { 2 };
    let mut game = before;
    let mut shown = 0;
    let mut since_climax = None;
    for time in schedule(length.min(moment + AFTER_CLIMAX), slow_stride) {
        game = advanced(&game, time - shown).await?;
        shown = time;
        if time >= moment {
            since_climax = Some(since_climax.map_or(0, |frames| frames + 1));
        }
        // A glider that has set off a slower reaction, or has been turned, is no longer there.
        let is_there =
            |&square: &Square| !game.board().counts_in(&Area::around(square, 7, 7).rect()).total().is_zero();
        let lead =
            lead.and_then(|lead| lead.at(time, place)).filter(|square| time < moment && is_there(square));
        let middle = lead.unwrap_or(place);
        // The view is close at both ends. Between them it opens until the nearer end shows.
        let nearer_end = distance(Grid::Plane, middle, start).min(distance(Grid::Plane, middle, place));
        let side = CLOSE_UP.max(nearer_end.saturating_mul(5) / 2).min(u32::MAX.into()) as u32;
        let view = Some(Area::around(middle.on(game.settings().arena()), side, side));
        let struck = since_climax.map(|frames| (place, frames));
        send(FilmFrame { game: game.clone(), view, lead, struck }).await?;
    }
    Some(())
}

async fn shoot_quiet_round(
    mut game: Game,
    length: u64,
    send: &mut impl AsyncFnMut(FilmFrame) -> Option<()>,
) -> Option<()> {
    // The start is slow, so that new pieces are seen at work.
    const SLOW_STRIDE: u64 = 7;
    let fast_stride = length / QUIET_FRAMES - SLOW_STRIDE;
    for frame in 0..2 * QUIET_FRAMES {
        let stride = if frame < QUIET_FRAMES { SLOW_STRIDE } else { fast_stride };
        game = advanced(&game, stride).await?;
        send(FilmFrame { game: game.clone(), view: None, lead: None, struck: None }).await?;
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use game::siege::Orders;
    use game::{Action, Setup};

    #[test]
    fn the_film_of_a_broken_heart_follows_the_first_glider_and_slows_down_for_the_break() {
        let mut game = Game::new(Setup::new(Mode::Siege, 2), &Default::default()).unwrap();
        let [own, enemy] = [0, 1].map(|side| game.level().hearts[side]);
        let gun = Track::through(enemy, own.corner).order(Piece::Gun, own.corner, own).unwrap();
        game.play(&SealedTurn::of(&[Action::Orders(Orders::default().with(gun).unwrap())])).unwrap();
        let before = game.clone();
        let events = game.play(&SealedTurn::default()).unwrap();
        let film = Film::of(&before, &SealedTurn::default(), &game, &events, Seat::FIRST, None).unwrap();
        let frames: Vec<FilmFrame> = film.frames.iter().collect();

        let followed = frames.iter().filter_map(|frame| frame.lead.zip(frame.view));
        assert!(followed.clone().count() > 20 && followed.clone().all(|(lead, view)| view.center() == lead));
        let times: Vec<u64> = frames.iter().map(|frame| frame.game.level_generations()).collect();
        let last = times[times.len() - 1];
        assert!(
            times
                .windows(2)
                .all(|pair| pair[0] < pair[1] && (pair[0] < last - SLOW || pair[1] - pair[0] <= 2))
        );
        let breaks = frames.iter().position(|frame| frame.struck.is_some()).unwrap();
        let is_whole = |frame: usize| frames[frame].game.is_heart_whole(Seat::ALL[1]);
        assert!(is_whole(breaks - 1) && !is_whole(frames.len() - 1));
        assert!(frames[breaks].view.unwrap().contains(enemy.corner));
    }

    #[test]
    fn any_leap_has_a_short_schedule_that_never_goes_back() {
        for end in [1, 199, 200, 201, 230, 6000, 1 << 50] {
            let times = schedule(end, 2);
            assert!(times.is_sorted() && times.len() <= 152 && times.last() == Some(&end), "{end}");
        }
    }
}
