//! Every command of the explorer. The menus, the palette, the tooltips and the help are made from this table.

use crate::ui::explorer::action::Action::{self, *};
use crate::ui::explorer::action::EditAction::{self, *};
use crate::ui::explorer::action::FilesAction::*;
use crate::ui::explorer::action::InsightAction::*;
use crate::ui::explorer::action::RunAction::*;
use crate::ui::explorer::action::ViewAction::*;
use crate::ui::explorer::action::{BoardPart, ScriptAction, TabAction, Tool};
use crate::ui::settings::Settings;
use engine::life::{State, Transform};
use explore::edit::Shape;

/// The share of the view that an arrow key moves it by.
const PAN: f64 = 0.1;

pub(super) struct Command {
    /// Its name in the settings file, which never changes.
    pub(super) id: &'static str,
    pub(super) action: Action,
    pub(super) label: &'static str,
    /// Its usual keys, with blanks between them.
    pub(super) keys: &'static str,
}

/// A menu.
pub(super) struct CommandGroup {
    pub(super) title: &'static str,
    pub(super) commands: &'static [Command],
    /// What the mouse does, as (effect, gesture), for the help.
    pub(super) gestures: &'static [(&'static str, &'static str)],
}

const fn command(id: &'static str, action: Action, label: &'static str, keys: &'static str) -> Command {
    Command { id, action, label, keys }
}

/// The title of the menu that also lists scripts.
pub(super) const SCRIPTS: &str = "Scripts";

/// A page cannot start Python, so it has no menu for scripts.
pub(super) fn groups() -> impl Iterator<Item = &'static CommandGroup> {
    GROUPS.iter().filter(|group| !(platform::page::IS_PAGE && group.title == SCRIPTS))
}

pub(super) fn commands() -> impl Iterator<Item = &'static Command> {
    groups().flat_map(|group| group.commands)
}

pub(super) fn command_for(action: Action) -> Option<&'static Command> {
    commands().find(|command| command.action == action)
}

/// The commands that have a line above them in their menus.
pub(super) const SECTION_STARTS: &str = "file.save file.export file.home cut paste select.all find tool.draw \
    brush.smaller state.pick rotate.left move.by reverse speed.faster generation.go rule random.choose zoom.in \
    place.go grid-lines compare.side-by-side script.output";

/// Whether a command that switches something has it switched on.
pub(super) fn is_on(action: Action, settings: &Settings) -> bool {
    match action {
        Edit(Preview) => settings.paste_preview,
        Edit(Snapping) => settings.paste_snaps,
        View(GridLines) => settings.grid_lines,
        View(LabelsShown) => settings.labels_shown,
        View(AgeColors) => settings.age_colors,
        _ => false,
    }
}

const GROUPS: &[CommandGroup] = &[
    CommandGroup {
        title: "File",
        commands: &[
            command("file.new", Files(New), "New pattern", "Ctrl+N"),
            command("file.open", Files(Open), "Open…", "Ctrl+O"),
            command("file.open-in-tab", Files(OpenInTab), "Open in a new tab…", "Ctrl+Shift+O"),
            command("file.open-clipboard", Files(OpenClipboard), "Open the clipboard's pattern or link", ""),
            command("library", Library, "Browse the library…", "P"),
            command("file.save", Files(Save), "Save", "Ctrl+S"),
            command("file.save-as", Files(SaveAs), "Save as…", "Ctrl+Shift+S"),
            command("file.stamp", Edit(SaveStamp), "Save the selection as a stamp…", "Ctrl+B"),
            command("file.export", View(Export), "Export a PNG or a GIF…", "Ctrl+E"),
            command("file.link", CopyLink, "Copy a link…", "Ctrl+Shift+L"),
            command("file.comments", Files(Comments), "Comments…", "Ctrl+I"),
            command("file.challenge", Files(Challenge), "Play it as a challenge…", "Ctrl+P"),
            command("file.home", Files(Home), "Start screen", "Ctrl+Shift+W"),
            command("file.quit", Files(Quit), "Quit", "Ctrl+Q"),
        ],
        gestures: &[],
    },
    CommandGroup {
        title: "Edit",
        commands: &[
            command("undo", Run(Undo), "Undo", "Ctrl+Z"),
            command("redo", Run(Redo), "Redo", "Ctrl+Y Ctrl+Shift+Z"),
            command("cut", Edit(Cut), "Cut", "Ctrl+X"),
            command("copy", Edit(EditAction::Copy), "Copy", "Ctrl+C"),
            command("copy.colors", Edit(CopyWithColors), "Copy with colours", "Ctrl+Shift+C"),
            command("copy.forum", Edit(CopyForForum), "Copy for a forum", "Ctrl+Shift+F"),
            command("paste", Edit(Paste), "Paste", "Ctrl+V"),
            command("paste.in-place", Edit(PasteInPlace), "Paste in place", "Ctrl+Shift+V"),
            command("paste.mode", Edit(NextPasteMode), "Paste mode: or, copy, xor", "V"),
            command("paste.preview", Edit(Preview), "Preview what a paste will do", "Shift+P"),
            command("paste.preview-length", Edit(PreviewLength), "Length of the preview…", ""),
            command("paste.snap", Edit(Snapping), "Snap parts onto glider lanes", ""),
            command("select.all", Edit(SelectAll), "Select all", "Ctrl+A"),
            command("clear.inside", Edit(ClearInside), "Clear inside", "Delete Backspace"),
            command("clear.outside", Edit(ClearOutside), "Clear outside", "Shift+Delete"),
            command("find", Edit(Find), "Find the selection or clipboard", "Ctrl+F"),
            command("find.next", View(NextHighlight(1)), "Next match or object", "F3"),
            command("find.previous", View(NextHighlight(-1)), "Previous match or object", "Shift+F3"),
            command("replace", Edit(Replace), "Replace matches with the clipboard", "Ctrl+H"),
            command("cancel", Edit(Cancel), "Deselect or cancel", "Esc"),
        ],
        gestures: &[("Paste and keep pasting", "Shift+click"), ("Menu for the place", "Right click")],
    },
    CommandGroup {
        title: "Tools",
        commands: &[
            command("tool.hand", Edit(Use(Tool::Hand)), "Hand: drag to pan", "H"),
            command("tool.select", Edit(Use(Tool::Select)), "Select and move", "M"),
            command("tool.lasso", Edit(Use(Tool::Lasso)), "Lasso", "Shift+L"),
            command("tool.ruler", Edit(Use(Tool::Ruler)), "Ruler: distance, lanes and timing", "Shift+K"),
            command("tool.draw", Edit(Use(Tool::Draw)), "Draw", "D"),
            command("tool.erase", Edit(Use(Tool::Erase)), "Erase", "E"),
            command("tool.line", Edit(Use(Tool::Shape(Shape::Line))), "Line", "K"),
            command("tool.rectangle", Edit(Use(Tool::Shape(Shape::Rectangle))), "Rectangle", "J"),
            command("tool.ellipse", Edit(Use(Tool::Shape(Shape::Ellipse))), "Ellipse", "O"),
            command("brush.smaller", Edit(SmallerBrush), "Smaller brush", ","),
            command("brush.larger", Edit(LargerBrush), "Larger brush", "."),
            command("state.pick", Edit(PickInk), "Pick the state pointed at", "Shift+D"),
            command("state.1", Edit(Ink(State::ALIVE)), "State 1, or no colour", "1"),
            command("state.2", Edit(Ink(State::RED)), "State 2, or red", "2"),
            command("state.3", Edit(Ink(State::YELLOW)), "State 3, or yellow", "3"),
            command("state.4", Edit(Ink(State::GREEN)), "State 4, or green", "4"),
            command("state.5", Edit(Ink(State::CYAN)), "State 5, or cyan", "5"),
            command("state.6", Edit(Ink(State::BLUE)), "State 6, or blue", "6"),
            command("state.7", Edit(Ink(State::MAGENTA)), "State 7, or magenta", "7"),
        ],
        gestures: &[
            ("Select an object", "Double click"),
            ("Square, circle, 45°", "Shift+drag"),
            ("Pan with any tool", "Right drag"),
        ],
    },
    CommandGroup {
        title: "Arrange",
        commands: &[
            command(
                "phase.advance",
                Edit(Rephase(BoardPart::Held, 1)),
                "Advance the selection or paste",
                ") Ctrl+Space",
            ),
            command("phase.rewind", Edit(Rephase(BoardPart::Held, -1)), "Rewind the selection or paste", "("),
            command(
                "phase.advance-outside",
                Edit(Rephase(BoardPart::Outside, 1)),
                "Advance all but the selection",
                "Shift+Space",
            ),
            command(
                "phase.rewind-outside",
                Edit(Rephase(BoardPart::Outside, -1)),
                "Rewind all but the selection",
                "Ctrl+Shift+Space",
            ),
            command("phase.by", Edit(RephaseBy), "Advance or rewind a part by…", "Ctrl+G"),
            command("rotate.left", Edit(Turn(Transform::RotateLeft)), "Rotate left", "<"),
            command("rotate.right", Edit(Turn(Transform::RotateRight)), "Rotate right", ">"),
            command("flip.x", Edit(Turn(Transform::FlipX)), "Flip left to right", "X"),
            command("flip.y", Edit(Turn(Transform::FlipY)), "Flip top to bottom", "Y"),
            command("move.by", Edit(MoveBy), "Move by…", "Ctrl+M"),
            command("nudge.left", Edit(Nudge([-1, 0])), "Nudge left", "Shift+←"),
            command("nudge.right", Edit(Nudge([1, 0])), "Nudge right", "Shift+→"),
            command("nudge.up", Edit(Nudge([0, -1])), "Nudge up", "Shift+↑"),
            command("nudge.down", Edit(Nudge([0, 1])), "Nudge down", "Shift+↓"),
            command("nudge.left-8", Edit(Nudge([-8, 0])), "Nudge left by 8", "Ctrl+Shift+←"),
            command("nudge.right-8", Edit(Nudge([8, 0])), "Nudge right by 8", "Ctrl+Shift+→"),
            command("nudge.up-8", Edit(Nudge([0, -8])), "Nudge up by 8", "Ctrl+Shift+↑"),
            command("nudge.down-8", Edit(Nudge([0, 8])), "Nudge down by 8", "Ctrl+Shift+↓"),
        ],
        gestures: &[],
    },
    CommandGroup {
        title: "Run",
        commands: &[
            command("run", Run(RunOrPause), "Run or pause", "Space Enter"),
            command("step", Run(Step), "Take one step", "S Tab"),
            command("step.generation", Run(NextGeneration), "Next generation", "N"),
            command("reverse", Run(Reverse), "Run in reverse", "Shift+B"),
            command("back", Run(StepBack), "Take one step back", "B Shift+Tab"),
            command("back.generation", Run(PreviousGeneration), "Previous generation", "Shift+N"),
            command("speed.faster", Run(Faster), "Faster", "+ ="),
            command("speed.slower", Run(Slower), "Slower", "-"),
            command("speed.normal", Run(NormalSpeed), "Normal speed", "0"),
            command("speed.step", Run(SetStep), "Set the step…", "Ctrl+Shift+G"),
            command("speed.accelerate", Run(Accelerate), "Keep doubling the speed", "Shift+S"),
            command("generation.go", Run(GoTo), "Go to a generation…", "G"),
            command("generation.zero", Run(MakeGenerationZero), "Make this generation 0", "Ctrl+0"),
            command("reset", Run(Reset), "Reset: back to the start", "Ctrl+R"),
        ],
        gestures: &[],
    },
    CommandGroup {
        title: "Board",
        commands: &[
            command("identify", Insight(Identify), "Identify the board or selection", "I"),
            command("chart", Insight(Chart), "Population chart", "Q"),
            command("rule", Run(ChooseRule), "Change the rule…", "U"),
            command("grid", Run(ChooseGrid), "Plane, walls or torus…", "Shift+U"),
            command("random.choose", Run(ChooseRandom), "Random soup…", "R"),
            command("random", Run(Random), "Another random soup", "Ctrl+5"),
            command("search", SoupSearch, "Search soups for objects", ""),
            command("clear", Run(Clear), "Clear the board", "Ctrl+Delete"),
            command("label", View(Label), "Add or change a label…", "Shift+T"),
        ],
        gestures: &[],
    },
    CommandGroup {
        title: "View",
        commands: &[
            command("fit", View(Fit), "Fit the pattern", "F"),
            command("fit.selection", Edit(FitSelection), "Zoom to the selection", "Shift+F"),
            command("fit.always", View(KeepFitted), "Keep the pattern fitted", "Z"),
            command("follow", View(Follow), "Follow the ship or selection", "W"),
            command("zoom.in", View(ZoomIn), "Zoom in", "]"),
            command("zoom.out", View(ZoomOut), "Zoom out", "["),
            command("look.left", View(Pan([-PAN, 0.0])), "Look left", "←"),
            command("look.right", View(Pan([PAN, 0.0])), "Look right", "→"),
            command("look.up", View(Pan([0.0, -PAN])), "Look up", "↑"),
            command("look.down", View(Pan([0.0, PAN])), "Look down", "↓"),
            command("place.go", View(GoToPlace), "Go to a place…", "Shift+G"),
            command("bookmark", View(Bookmark), "Bookmark the view", "Shift+M"),
            command("bookmark.next", View(NextBookmark), "Next bookmark", ";"),
            command("grid-lines", View(GridLines), "Grid lines", "L"),
            command("labels", View(LabelsShown), "Show or hide labels", ""),
            command("colors.age", View(AgeColors), "Colour cells by age", "A"),
            command("colors.states", View(StateColors), "Colours of the states…", ""),
            command("theme", Theme, "Light or dark", "T"),
        ],
        gestures: &[("Pan", "Right drag"), ("Zoom about the pointer", "Wheel")],
    },
    CommandGroup {
        title: "Tabs",
        commands: &[
            command("tab.new", Tabs(TabAction::New), "New tab", "Ctrl+T"),
            command("tab.duplicate", Tabs(TabAction::Duplicate), "Duplicate the tab", "Ctrl+Shift+D"),
            command("tab.close", Files(Close), "Close the tab", "Ctrl+W"),
            command("tab.next", Tabs(TabAction::Next), "Next tab", "Ctrl+Tab Ctrl+PageDown"),
            command("tab.previous", Tabs(TabAction::Previous), "Previous tab", "Ctrl+Shift+Tab Ctrl+PageUp"),
            command(
                "compare.side-by-side",
                Tabs(TabAction::SideBySide),
                "Compare two tabs side by side",
                "Ctrl+J",
            ),
            command(
                "compare.difference",
                Tabs(TabAction::Difference),
                "Overlay the difference of two tabs",
                "Ctrl+Shift+J",
            ),
            command("compare.link", Tabs(TabAction::LinkSteps), "Link or unlink their steps", "Ctrl+L"),
        ],
        gestures: &[],
    },
    CommandGroup {
        title: SCRIPTS,
        commands: &[
            command("script.run", Scripts(ScriptAction::Run), "Run a Python script…", "Ctrl+Shift+R"),
            command("script.again", Scripts(ScriptAction::RunLast), "Run the last script again", "F9"),
            command("script.stop", Scripts(ScriptAction::Stop), "Stop the script", ""),
            command("script.output", Scripts(ScriptAction::Output), "Show or hide the script's output", ""),
            command("script.python", Scripts(ScriptAction::ChoosePython), "Choose the Python…", ""),
        ],
        gestures: &[],
    },
    CommandGroup {
        title: "Window",
        commands: &[
            command("palette", Palette, "Commands, keys and key presets…", "Ctrl+K Ctrl+Shift+P"),
            command("panel.controls", Controls, "Fold the controls", "\\"),
            command("panel.statistics", Statistics, "Fold the statistics", "/"),
            command("help", Help, "List the keys", "?"),
        ],
        gestures: &[],
    },
];
