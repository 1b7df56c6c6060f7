//! The calls that Python sends. Each is a line of JSON, such as `{"getcell":[3,4]}` or `"getpop"`.
//!
//! Most have the name of the Golly call that they serve. `python/golly.py` fills in default arguments, and sends numbers
//! that can outgrow 64 bits as strings.

use std::path::PathBuf;

use serde::Deserialize;

use crate::{Cursor, Ending, Question, Stream};

type CellList = Vec<i64>;
type RectList = Vec<i64>;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Call {
    // Cells.
    GetCell(i64, i64),
    GetCells(RectList),
    /// What Python needs to check a `setcell` by itself.
    CellLimits,
    /// A multi-state list of the `setcell` calls since the last other call.
    SetCell(CellList),
    PutCells(CellList, PutMode),
    Evolve(CellList, String),
    Hash(RectList),
    GetRect,
    GetPop,
    Empty,

    // The selection and the clipboard.
    Select(RectList),
    GetSelRect,
    Shrink(bool),
    Clear(Part),
    RandFill(i64),
    Flip(Axis),
    Rotate(Direction),
    Advance(Part, u64),
    Cut,
    Copy,
    Paste(i64, i64, PutMode),
    GetClip,
    GetClipStr,
    SetClipStr(String),

    // Running and rules.
    Run(String),
    Step,
    Reset,
    GetGen,
    SetGen(String),
    GetStep,
    SetStep(i32),
    GetBase,
    SetBase(i64),
    GetRule,
    SetRule(String),
    NumStates,
    GetWidth,
    GetHeight,
    NumAlgos,
    GetAlgo(Option<i64>),
    SetAlgo(String),

    // Files.
    New(String),
    Open(PathBuf),
    /// The flags say whether to keep the position and the generation.
    Save(PathBuf, SaveFormat, bool),
    Store(CellList, PathBuf, bool),
    Load(PathBuf),
    GetDir(Folder),
    SetDir(Folder, PathBuf),
    GetInfo,
    GetPath,

    // Layers.
    AddLayer,
    Clone,
    Duplicate,
    DelLayer,
    MoveLayer(i64, i64),
    SetLayer(i64),
    GetLayer,
    NumLayers,
    MaxLayers,
    GetName(Option<i64>),
    SetName(String, Option<i64>),
    GetColors(i64),
    SetColors(Vec<i64>),

    // The view.
    GetPos,
    SetPos(String, String),
    GetMag,
    SetMag(i64),
    Fit,
    FitSel,
    VisRect(RectList),
    GetView(Option<i64>),
    SetView(u32, u32),
    Update,
    AutoUpdate(bool),
    GetOption(HostOption),
    SetOption(HostOption, i64),
    GetCursor,
    SetCursor(Cursor),

    // The user.
    Show(String),
    Error(String),
    Print(Stream, String),
    Ask(Question),
    GetEvent(bool),
    DoEvent(String),
    GetXy,
    Check(bool),
    /// The script has come to its end. Its exit handlers may still make calls.
    End(Ending),
}

impl Call {
    /// Whether a script that only waits for the user might make the call.
    pub fn is_polling(&self) -> bool {
        matches!(
            self,
            Self::GetEvent(_)
                | Self::DoEvent(_)
                | Self::GetXy
                | Self::Update
                | Self::GetOption(_)
                | Self::Check(_)
        )
    }

    /// Whether the call is carried out even if the user has just stopped the script. The script takes it as done already.
    pub fn ignores_stop(&self) -> bool {
        matches!(self, Self::SetCell(_) | Self::Print(..) | Self::End(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PutMode {
    And,
    Copy,
    Not,
    Or,
    Xor,
}

/// A part of the board, by the selection.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Part {
    Inside,
    Outside,
}

/// The coordinate that a flip changes.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Axis {
    X,
    Y,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Direction {
    Clockwise,
    Anticlockwise,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SaveFormat {
    Rle,
    #[serde(rename = "rle.gz")]
    ZippedRle,
    Mc,
    #[serde(rename = "mc.gz")]
    ZippedMc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Folder {
    App,
    Data,
    Temp,
    Rules,
    /// Older versions of Golly have two such folders.
    #[serde(alias = "patterns", alias = "scripts")]
    Files,
    Download,
}

/// The options that have an effect here. Python keeps the others.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum HostOption {
    AutoFit,
    DrawingState,
    ShowGrid,
}
