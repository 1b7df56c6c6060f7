//! Everything that the explorer's keys and buttons can do.

use engine::life::{State, Transform};
use explore::edit::{PasteMode, Shape};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Run(RunAction),
    Edit(EditAction),
    View(ViewAction),
    Insight(InsightAction),
    Files(FilesAction),
    Library,
    Theme,
    Controls,
    Statistics,
    Help,
}

/// What the primary button does on the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    Hand,
    Select,
    Draw,
    Erase,
    Shape(Shape),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum EditAction {
    Use(Tool),
    Ink(State),
    PickInk,
    SmallerBrush,
    LargerBrush,
    SelectAll,
    Cut,
    Copy,
    CopyWithColors,
    Paste,
    PasteMode(PasteMode),
    NextPasteMode,
    Turn(Transform),
    ClearInside,
    ClearOutside,
    FitSelection,
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RunAction {
    RunOrPause,
    Step,
    NextGeneration,
    Reverse,
    StepBack,
    PreviousGeneration,
    Faster,
    Slower,
    NormalSpeed,
    Accelerate,
    GoTo,
    Reset,
    Undo,
    Redo,
    Clear,
    Random,
    ChooseRandom,
    ChooseRule,
    ChooseGrid,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ViewAction {
    Fit,
    ZoomIn,
    ZoomOut,
    Pan([f64; 2]),
    Follow,
    KeepFitted,
    GoToPlace,
    Bookmark,
    NextBookmark,
    GridLines,
    AgeColors,
    Export,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum InsightAction {
    Identify,
    Chart,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum FilesAction {
    New,
    Open,
    Save,
    SaveAs,
    SaveForGolly,
    Comments,
    Challenge,
    Home,
    Quit,
}
