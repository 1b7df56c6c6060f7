//! Boards as PNG and GIF files.

use pyo3::prelude::*;

use crate::board::Board;
use crate::choices::named;
use crate::errors::{Failure, Result};
use crate::integers::{Area, Integer, rect_of};
use crate::work;
use engine::life::Generations;
use explore::export::{
    Export, Framing, ImageFormat, Look, MAX_FRAMES, MAX_RATE, MAX_SIDE, Progress, Schedule,
};

const MIN_SIDE: u32 = 16;
/// With no size given, a picture is trimmed to the pattern within this. It fits in a notebook's cell.
const DEFAULT_SIZE: [u32; 2] = [480, 360];

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Style {
    size: Option<(Integer, Integer)>,
    area: Option<Area>,
    theme: String,
    lines: bool,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Animation {
    /// `None` for one period, as a loop.
    generations: Option<Integer>,
    step: Option<Integer>,
    fps: Integer,
}

fn schedule_of(generations: Option<Integer>, step: Option<Integer>) -> Result<Schedule> {
    let Some(generations) = generations else {
        return Ok(Schedule::Loop {
            step: step.map(|step| step.within("the step", 1..=u64::MAX)).transpose()?,
        });
    };
    let generations = Generations::from(generations.count("the number of generations")?);
    let step = step.map(|step| step.count("the step")).transpose()?;
    if step.as_ref().is_some_and(|step| step.is_zero()) {
        return Err(Failure::invalid("the step must be at least 1"));
    }
    let too_many =
        || Failure::too_large(format!("an animation has at most {MAX_FRAMES} frames; use a larger step"));
    Schedule::stepping(&generations, step.map(Generations::from)).ok_or_else(too_many)
}

/// A PNG, or with an animation a GIF.
#[pyfunction]
pub fn picture(py: Python<'_>, board: &Board, style: Style, animation: Option<Animation>) -> Result<Vec<u8>> {
    let mut look = named("theme", &style.theme, [("dark", Look::DARK), ("light", Look::LIGHT)])?;
    if !style.lines {
        look.lines = None;
    }
    let side = |pixels: Integer| pixels.within("a picture's width and height", MIN_SIDE..=MAX_SIDE);
    let mut framing = match style.size {
        Some((width, height)) => Framing::Whole([side(width)?, side(height)?]),
        None => Framing::Trimmed(DEFAULT_SIZE),
    };
    if let Some(area) = style.area {
        let area = rect_of(area)?;
        if area.width.is_zero() || area.height.is_zero() {
            return Err(Failure::invalid("the area of a picture cannot be empty"));
        }
        framing = Framing::View(framing.camera_on(board.0.rule().lattice(), Some(area)));
    }
    let (kind, schedule, rate) = match animation {
        Some(Animation { generations, step, fps }) => {
            (ImageFormat::Gif, schedule_of(generations, step)?, fps.within("fps", 1..=MAX_RATE)?)
        }
        None => (ImageFormat::Png, Schedule::Steps(vec![Generations::ZERO]), 1),
    };
    work::run(py, async |control| {
        let export =
            Export { universe: board.universe()?, kind, schedule, rate, framing, look, labels: Vec::new() };
        let mut file = Vec::new();
        export.write(&mut file, &Progress::new(control.clone())).await?;
        Ok(file)
    })
}
