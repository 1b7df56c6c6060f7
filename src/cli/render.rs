//! `hashland render`: a picture or an animation of a run.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::value_parser;
use platform::task::block_on;

use super::input::{self, PatternOptions};
use super::numbers::{TIMES, parse_area};
use super::{Failure, output, progress, signals};
use engine::life::{Count, Generations, Rect};
use explore::export::{
    self, Export, Framing, ImageFormat, Look, MAX_FRAMES, MAX_RATE, MAX_SIDE, Progress, Schedule, Written,
};
use formats::{Document, annotations};

const EXAMPLES: &str = "\
Examples:
  hashland render acorn --gens 5206 --out acorn.png
  hashland render metacatacryst --gens 2^36 --size 1920x1080 --out fractal.png
  hashland render acorn --gens 5206 --area -150,-150,300x300 --out ashes.png
  hashland render pulsar --gens 3 --fps 4 --theme light --out pulsar.gif
  hashland render gun.rle --from 300 --gens 120 --step 2 --out gun.gif
  hashland render copperhead --loop --ages --out copperhead.gif";

/// With no size given, the picture is trimmed to the pattern within this.
const DEFAULT_SIZE: [u32; 2] = [960, 720];

/// With no step given, an animation takes at most this many.
const DEFAULT_STEPS: u32 = 200;

/// Write a PNG of a pattern, or an animated GIF of its run
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct RenderArgs {
    #[arg(help = input::FILE_HELP)]
    file: PathBuf,
    /// How many generations to advance. A PNG shows the result, and a GIF shows the whole run
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true)]
    gens: Generations,
    /// The file to write, ending in .png or .gif
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The size in pixels, such as 1920x1080 [default: the pattern's shape, within 960x720]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[u32; 2]>,
    /// Show only this rectangle of cells, given by its top-left cell and its size [default: the whole pattern]
    #[arg(long, value_name = "X,Y,WxH", value_parser = parse_area, allow_hyphen_values = true)]
    area: Option<Rect>,
    /// The colour scheme
    #[arg(long, default_value = "dark", ignore_case = true)]
    theme: Theme,
    /// Do not draw grid lines between cells
    #[arg(long)]
    no_lines: bool,
    /// Colour cells by how long they have lived
    #[arg(long)]
    ages: bool,
    /// Do not draw the pattern's labels
    #[arg(long)]
    no_labels: bool,
    /// Show one period, so that the end joins the start, and follow the pattern if it moves. With --area, the
    /// cells in it run alone
    #[arg(long = "loop", visible_alias = "follow", conflicts_with_all = ["gens", "frames"], help_heading = "Animation")]
    loops: bool,
    /// Advance this many generations before the first frame
    #[arg(long, value_name = "N", default_value = "0", help_heading = "Animation")]
    #[arg(allow_negative_numbers = true)]
    from: Generations,
    /// The number of generations between frames [default: the smallest that gives at most 200 steps]
    #[arg(long, value_name = "N", value_parser = parse_step, help_heading = "Animation")]
    step: Option<Generations>,
    /// Spread this many frames evenly over the run, instead of using --step
    #[arg(long, value_name = "N", conflicts_with = "step", help_heading = "Animation")]
    #[arg(value_parser = value_parser!(u32).range(2..=i64::from(MAX_FRAMES)))]
    frames: Option<u32>,
    /// Frames per second
    #[arg(long, value_name = "N", default_value_t = 20, help_heading = "Animation")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_RATE)))]
    fps: u32,
    #[command(flatten)]
    options: PatternOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Theme {
    Dark,
    Light,
}

impl Theme {
    pub fn look(self) -> Look {
        match self {
            Self::Dark => Look::DARK,
            Self::Light => Look::LIGHT,
        }
    }
}

impl RenderArgs {
    pub fn execute(self) -> Result<ExitCode, Failure> {
        let out = self.out.display();
        let kind = ImageFormat::of_path(&self.out)
            .ok_or_else(|| format!("{out}: the name must end in .png or .gif"))?;
        let schedule = match kind {
            ImageFormat::Png => Schedule::Steps(vec![&self.from + &self.gens]),
            ImageFormat::Gif if self.loops => Schedule::Loop {
                step: self.step.as_ref().map(|step| step.count().try_into().unwrap_or(u64::MAX)),
            },
            ImageFormat::Gif => Schedule::Steps(self.steps()?),
        };
        if kind == ImageFormat::Png && (self.step.is_some() || self.frames.is_some() || self.loops) {
            output::tell("note", "a PNG has one frame; name a .gif for an animation");
        }
        let Document { mut universe, comments, annotation_origin, .. } = self.options.load(&self.file)?;
        self.options.note_engine(universe.rule());
        let mut labels = Vec::new();
        if let (Some(origin), false) = (annotation_origin, self.no_labels) {
            labels.extend(annotations::labels(&comments, &origin).into_iter().map(|(label, _)| label));
        }
        let mut look = Look { ages: self.ages, ..self.theme.look() };
        if self.no_lines {
            look.lines = None;
        }
        let framing = self.size.map_or(Framing::Trimmed(DEFAULT_SIZE), Framing::Whole);
        let is_loop = matches!(schedule, Schedule::Loop { .. });
        let framing = if self.area.is_some() && !is_loop {
            Framing::View(framing.camera_on(universe.rule().lattice(), self.area.clone()))
        } else {
            framing
        };
        let watch = Progress::new(signals::interruptible());
        let save = async {
            if is_loop {
                universe.advance_async(self.from.clone(), &watch.control).await?;
                if let Some(area) = &self.area {
                    universe.set_pattern(universe.pattern().cropped(area)?)?;
                }
            }
            Export { universe, kind, schedule, rate: self.fps, framing, look, labels }
                .save(&self.out, &watch)
                .await
        };
        match progress::with_bar(|| watch.share(), || block_on(save)) {
            Ok(Written { size: [width, height], frames }) => {
                let frames = if frames > 1 { format!(", {frames} frames") } else { String::new() };
                output::print(format_args!("{out}: {width} x {height} pixels{frames}"))?;
                Ok(ExitCode::SUCCESS)
            }
            Err(export::Error::Engine(engine::Error::Cancelled)) => {
                output::tell("interrupted", "nothing was written");
                Ok(signals::exit_status())
            }
            Err(export::Error::Io(error)) => Err(format!("{out}: {error}").into()),
            Err(error) => Err(format!("{}: {error}", input::name_of(&self.file)).into()),
        }
    }

    /// The generations to advance before each frame of an animation.
    fn steps(&self) -> Result<Vec<Generations>, Failure> {
        let all = self.gens.count();
        let times: Vec<Count> = if let Some(frames) = self.frames {
            let steps = u32::try_from(all).unwrap_or(u32::MAX).min(frames - 1);
            (0..=steps).map(|frame| all * frame / steps.max(1)).collect()
        } else {
            let fewest = || ((all + (DEFAULT_STEPS - 1)) / DEFAULT_STEPS).max(Count::ONE);
            let step = self.step.as_ref().map_or_else(fewest, |step| step.count().clone());
            let steps = u32::try_from((all + &step - 1u8) / &step).ok().filter(|&steps| steps < MAX_FRAMES);
            let too_many = || format!("an animation has at most {MAX_FRAMES} frames; use a larger --step");
            let steps = steps.ok_or_else(too_many)?;
            (0..=steps).map(|frame| (&step * frame).min(all.clone())).collect()
        };
        let steps = times.windows(2).map(|pair| Generations::from(&pair[1] - &pair[0]));
        Ok([self.from.clone()].into_iter().chain(steps).collect())
    }
}

fn parse_step(text: &str) -> Result<Generations, String> {
    let step = text.parse::<Generations>().map_err(|error| error.to_string())?;
    if step == Generations::ZERO { Err("expected at least 1".into()) } else { Ok(step) }
}

pub(super) fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (16..=MAX_SIDE).contains(side));
    let size = text.split_once(TIMES).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| format!("expected a width and a height from 16 to {MAX_SIDE}, such as 1920x1080"))
}
