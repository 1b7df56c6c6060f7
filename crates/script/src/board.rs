//! A universe with all that a layer shares with its clones.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::algorithm::Algorithm;
use crate::error::CallResult;
use crate::{LayerFile, LayerState};
use engine::life::{Count, Generations, Rgb, Rule, State};
use engine::{Control, Pattern, Snapshot, Universe};
use explore::edit::Selection;
use explore::{AdoptedRun, Camera, Speed};

/// The size of a step, as a base and an exponent. A negative exponent means one generation, taken slowly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step {
    pub base: u32,
    pub exponent: i32,
}

impl Step {
    pub const MAX_BASE: u32 = 2_000_000_000;

    fn of_speed(speed: Speed, algorithm: Algorithm) -> Self {
        let step = speed.step();
        match u32::try_from(step.count()) {
            Ok(1) => Self { base: algorithm.default_base(), exponent: 0 },
            Ok(base @ ..=Self::MAX_BASE) if !base.is_power_of_two() => Self { base, exponent: 1 },
            _ => Self { base: 2, exponent: step.count().trailing_zeros().unwrap_or(0) as i32 },
        }
    }

    /// With the exponent lowered to what the engine can take.
    fn limited(self) -> Self {
        let highest = f64::from(Generations::MAX_EXPONENT) / f64::from(self.base).log2();
        Self { exponent: self.exponent.min(highest as i32), ..self }
    }

    pub fn generations(self) -> Generations {
        Count::from(self.base).pow(self.exponent.max(0) as usize).into()
    }
}

/// What a reset brings back.
#[derive(Clone)]
struct Start {
    board: Snapshot,
    algorithm: Algorithm,
    step: Step,
    selection: Option<Selection>,
    camera: Camera,
}

#[derive(Clone)]
pub(crate) struct Board {
    universe: Universe,
    /// `None` until the board is run past its first generation.
    start: Option<Start>,
    last_edit: Option<Snapshot>,
    algorithm: Algorithm,
    step: Step,
    speed: Speed,
    pub selection: Option<Selection>,
    pub file: Arc<LayerFile>,
    pub colors: Arc<BTreeMap<State, Rgb>>,
}

impl Board {
    /// `settings` gives the engine and the threads.
    pub fn of_layer(layer: &LayerState, settings: &Universe) -> Self {
        let AdoptedRun { start, last_edit, board } = layer.course.clone();
        let mut universe = settings.clone();
        universe.restore(&board);
        let algorithm = Algorithm::for_rule(board.rule());
        let step = Step::of_speed(layer.speed, algorithm);
        let has_run = start.generation() < board.generation();
        let start = has_run.then(|| Start {
            algorithm: Algorithm::for_rule(start.rule()),
            board: start,
            step,
            selection: layer.selection.clone(),
            camera: layer.view.camera.clone(),
        });
        Self {
            universe,
            start,
            last_edit,
            algorithm,
            step,
            speed: layer.speed,
            selection: layer.selection.clone(),
            file: Arc::clone(&layer.file),
            colors: Arc::clone(&layer.colors),
        }
    }

    pub fn course(&self) -> AdoptedRun {
        let board = self.universe.snapshot();
        let start = self.start.as_ref().map_or(&board, |start| &start.board).clone();
        AdoptedRun { start, last_edit: self.last_edit.clone(), board }
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    pub fn pattern(&self) -> &Pattern {
        self.universe.pattern()
    }

    pub fn rule(&self) -> &Rule {
        self.universe.rule()
    }

    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    pub fn step(&self) -> Step {
        self.step
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn set_step(&mut self, step: Step) {
        let step = step.limited();
        if step.generations() != self.step.generations() {
            self.speed = Speed::stepping(&step.generations()).unwrap_or(self.speed);
        }
        self.step = step;
    }

    /// Changes the universe, or fails and leaves it.
    fn edit(&mut self, change: impl FnOnce(&mut Universe) -> Result<(), engine::Error>) -> CallResult {
        let before = self.universe.snapshot();
        if let Err(error) = change(&mut self.universe) {
            self.universe.restore(&before);
            return Err(error.into());
        }
        let after = self.universe.snapshot();
        if after != before {
            self.start.take_if(|start| after.generation() <= start.board.generation());
            self.last_edit = Some(after);
        }
        Ok(())
    }

    pub fn set_pattern(&mut self, pattern: Pattern) -> CallResult {
        self.edit(|universe| universe.set_pattern(pattern))
    }

    pub fn set_generation(&mut self, generation: Generations) -> CallResult {
        self.edit(|universe| {
            universe.set_generation(generation);
            Ok(())
        })
    }

    /// Cells keep the numbers of their states, as far as the rule has them.
    pub fn set_rule(&mut self, rule: Rule) -> CallResult {
        if rule != *self.rule() {
            self.edit(|universe| {
                let cells = universe.pattern().clone();
                universe.set_pattern(cells.store().empty())?;
                universe.set_rule(rule)?;
                universe.set_pattern(cells)
            })?;
            self.colors = Arc::default();
        }
        if !self.algorithm.runs(self.rule()) {
            self.use_algorithm(Algorithm::for_rule(self.rule()));
        }
        Ok(())
    }

    pub fn set_algorithm(&mut self, algorithm: Algorithm) -> CallResult {
        if algorithm == self.algorithm {
            return Ok(());
        }
        if !algorithm.runs(self.rule()) {
            let rule = algorithm.default_rule().parse::<Rule>().map_err(|error| error.to_string())?;
            self.set_rule(rule.with_grid(self.rule().grid()))?;
        }
        self.use_algorithm(algorithm);
        Ok(())
    }

    fn use_algorithm(&mut self, algorithm: Algorithm) {
        self.algorithm = algorithm;
        self.set_step(Step { base: algorithm.default_base(), exponent: 0 });
    }

    /// Starts afresh with another pattern.
    pub fn replace(&mut self, board: Snapshot, file: LayerFile) {
        self.universe.restore(&board);
        let keeps_algorithm = self.algorithm.runs(board.rule());
        self.use_algorithm(if keeps_algorithm { self.algorithm } else { Algorithm::for_rule(board.rule()) });
        self.start = None;
        self.last_edit = Some(board);
        self.selection = None;
        self.file = Arc::new(file);
        self.colors = Arc::default();
    }

    /// Starts afresh with no cells, under the same rule.
    pub fn clear(&mut self) -> CallResult {
        let mut empty = Universe::new(self.pattern().store().empty(), self.rule().clone())?;
        empty.set_seed(self.universe.seed());
        self.replace(empty.snapshot(), LayerFile::default());
        Ok(())
    }

    /// `camera` is the view for a reset to return to.
    pub fn run(&mut self, by: Generations, camera: &Camera, control: &Control) -> CallResult {
        if self.start.is_none() {
            self.start = Some(Start {
                board: self.universe.snapshot(),
                algorithm: self.algorithm,
                step: self.step,
                selection: self.selection.clone(),
                camera: camera.clone(),
            });
        }
        let outcome = self.universe.advance_with(by, control);
        self.start.take_if(|start| start.board.generation() == self.universe.generation());
        Ok(outcome?)
    }

    /// Goes back to the start. Returns the view that the board had there, unless it is there already.
    pub fn reset(&mut self) -> Option<Camera> {
        let Start { board, algorithm, step, selection, camera } = self.start.take()?;
        if board.rule() != self.rule() {
            self.colors = Arc::default();
        }
        self.universe.restore(&board);
        self.last_edit = Some(board);
        self.algorithm = algorithm;
        self.set_step(step);
        self.selection = selection;
        Some(camera)
    }
}
