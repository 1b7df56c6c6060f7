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
    Tabs(TabAction),
    Scripts(ScriptAction),
    Library,
    SoupSearch,
    CopyLink,
    Palette,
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
    Lasso,
    Ruler,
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
    CopyForForum,
    Paste,
    PasteInPlace,
    PasteMode(PasteMode),
    NextPasteMode,
    Turn(Transform),
    ClearInside,
    ClearOutside,
    FitSelection,
    Nudge([i8; 2]),
    MoveBy,
    /// Advances or rewinds a part of the board by one generation.
    Rephase(BoardPart, i8),
    RephaseBy,
    Preview,
    PreviewLength,
    Snapping,
    Find,
    Replace,
    SaveStamp,
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum BoardPart {
    /// The paste if one floats, and else the selection.
    Held,
    Outside,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TabAction {
    New,
    Duplicate,
    Next,
    Previous,
    /// Goes to the tab at an index.
    Show(usize),
    SideBySide,
    Difference,
    LinkSteps,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ScriptAction {
    Run,
    RunLast,
    Stop,
    Output,
    ChoosePython,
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
    SetStep,
    MakeGenerationZero,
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
    StateColors,
    Label,
    LabelsShown,
    /// Goes on by so many among the matches of a search, or the objects of a census row.
    NextHighlight(i8),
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
    OpenInTab,
    Save,
    SaveAs,
    SaveForGolly,
    OpenClipboard,
    Comments,
    Challenge,
    Close,
    Home,
    Quit,
}
