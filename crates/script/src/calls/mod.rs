//! Carries out a script's calls. Each file here has those of one topic.

mod cells;
mod clipboard;
mod colors;
mod files;
mod running;
mod selection;
mod user;
mod view;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::algorithm::Algorithm;
use crate::board::{Board, Step};
use crate::call::{Call, Folder, PutMode};

use crate::error::CallResult;
use crate::rules::RuleCache;
use crate::stop::Stop;
use crate::workspace::MAX_LAYERS;
use crate::{Controls, Ending, Host, MessageKind, Script, Workspace, cell_list};
use platform::time::Instant;

/// All that lasts from one call to the next.
pub(crate) struct Calls<'a> {
    script: &'a Script,
    workspace: &'a mut Workspace,
    host: &'a dyn Host,
    stop: &'a Stop,
    rules: RuleCache,
    /// The folders that the script has chosen, and its temporary one.
    folders: HashMap<Folder, PathBuf>,
    clip: Option<clipboard::KnownClip>,
    updates_always: bool,
    fits_always: bool,
    /// Whether the script lets itself be stopped.
    checks_for_stop: bool,
    /// Since when the script has done nothing but look for events.
    polling_since: Option<Instant>,
    last_shown: String,
    pub ending: Option<Ending>,
}

impl<'a> Calls<'a> {
    pub fn new(
        script: &'a Script,
        workspace: &'a mut Workspace,
        host: &'a dyn Host,
        stop: &'a Stop,
        temporary_folder: &Path,
    ) -> Self {
        Self {
            script,
            workspace,
            host,
            stop,
            rules: RuleCache::default(),
            folders: [(Folder::Temp, temporary_folder.into())].into(),
            clip: None,
            updates_always: false,
            fits_always: false,
            checks_for_stop: true,
            polling_since: None,
            last_shown: String::new(),
            ending: None,
        }
    }

    /// Returns the call's result as JSON.
    pub fn perform(&mut self, call: Call) -> CallResult<String> {
        if self.checks_for_stop && !call.ignores_stop() {
            self.stop.check()?;
        }
        let repeats_message = matches!(&call, Call::Show(text) if *text == self.last_shown);
        if !call.is_polling() && !repeats_message {
            self.polling_since = None;
        }
        let result = self.dispatch(call);
        if self.updates_always {
            self.update();
        }
        result
    }

    fn board(&self) -> &Board {
        self.workspace.board()
    }

    fn board_mut(&mut self) -> &mut Board {
        self.workspace.board_mut()
    }

    fn dispatch(&mut self, call: Call) -> CallResult<String> {
        match call {
            Call::GetCell(x, y) => json(self.cell(x, y)?),
            Call::GetCells(area) => json(self.cells_in(&area)?),
            Call::CellLimits => json((cell_list::limits(self.board().rule()), self.board().rule().states())),
            Call::SetCell(cells) => json(self.put_cells(&cells, PutMode::Copy)?),
            Call::PutCells(cells, mode) => json(self.put_cells(&cells, mode)?),
            Call::Evolve(cells, generations) => json(self.evolve(&cells, &generations)?),
            Call::Hash(area) => json(self.hash(&area)?),
            Call::GetRect => json(cell_list::rect_list(self.board().pattern().bounds().as_ref())?),
            Call::GetPop => json(self.board().pattern().population().to_string()),
            Call::Empty => json(self.board().pattern().is_empty()),

            Call::Select(area) => json(self.select(&area)?),
            Call::GetSelRect => {
                json(cell_list::rect_list(self.board().selection.as_ref().map(|selection| &selection.area))?)
            }
            Call::Shrink(removes_if_empty) => json(self.shrink(removes_if_empty)?),
            Call::Clear(part) => json(self.clear(part)?),
            Call::RandFill(percent) => json(self.fill_randomly(percent)?),
            Call::Flip(axis) => json(self.flip(axis)?),
            Call::Rotate(direction) => json(self.rotate(direction)?),
            Call::Advance(part, generations) => json(self.advance_part(part, generations)?),
            Call::Cut => json(self.cut()?),
            Call::Copy => json(self.copy()?),
            Call::Paste(x, y, mode) => json(self.paste(x, y, mode)?),
            Call::GetClip => json(self.clip_list()?),
            Call::GetClipStr => json(self.host.clipboard()),
            Call::SetClipStr(text) => done(|| self.host.set_clipboard(text)),

            Call::Run(generations) => json(self.run(running::generations(&generations)?)?),
            Call::Step => json(self.run(self.board().step().generations())?),
            Call::Reset => done(|| self.reset()),
            Call::GetGen => json(self.board().universe().generation().to_string()),
            Call::SetGen(generation) => json(self.set_generation(&generation)?),
            Call::GetStep => json(self.board().step().exponent),
            Call::SetStep(exponent) => {
                let step = Step { exponent, ..self.board().step() };
                done(|| self.board_mut().set_step(step))
            }
            Call::GetBase => json(self.board().step().base),
            Call::SetBase(base) => {
                let step = Step { base: base.clamp(2, Step::MAX_BASE.into()) as u32, ..self.board().step() };
                done(|| self.board_mut().set_step(step))
            }
            Call::GetRule => json(self.board().rule().to_string()),
            Call::SetRule(name) => json(self.set_rule(&name)?),
            Call::NumStates => json(self.board().rule().states()),
            Call::GetWidth => json(self.board().rule().grid().sides()[0].unwrap_or(0)),
            Call::GetHeight => json(self.board().rule().grid().sides()[1].unwrap_or(0)),
            Call::NumAlgos => json(Algorithm::ALL.len()),
            Call::GetAlgo(index) => json(self.algorithm_name(index)?),
            Call::SetAlgo(name) => json(self.set_algorithm(&name)?),

            Call::New(title) => json(self.new_pattern(title)?),
            Call::Open(path) => json(self.open(path)?),
            Call::Save(path, format, keeps_position) => json(self.save(&path, format, keeps_position)?),
            Call::Store(cells, path, keeps_position) => json(self.store(&cells, &path, keeps_position)?),
            Call::Load(path) => json(self.load(&path)?),
            Call::GetDir(folder) => json(self.folder(folder)?.to_string_lossy()),
            Call::SetDir(folder, path) => json(self.set_folder(folder, path)?),
            Call::GetInfo => json(self.comments()),
            Call::GetPath => {
                json(self.board().file.path.as_deref().unwrap_or(Path::new("")).to_string_lossy())
            }

            Call::AddLayer => {
                self.camera();
                self.workspace.add_copy()?;
                self.workspace.layer().name = "untitled".into();
                self.board_mut().clear()?;
                json(self.workspace.current())
            }
            Call::Clone => {
                self.camera();
                self.workspace.add_clone()?;
                json(self.workspace.current())
            }
            Call::Duplicate => {
                self.camera();
                self.workspace.add_copy()?;
                json(self.workspace.current())
            }
            Call::DelLayer => json(self.workspace.remove_current()?),
            Call::MoveLayer(from, to) => json(self.workspace.move_layer(from, to)?),
            Call::SetLayer(index) => json(self.workspace.set_current(index)?),
            Call::GetLayer => json(self.workspace.current()),
            Call::NumLayers => json(self.workspace.count()),
            Call::MaxLayers => json(MAX_LAYERS),
            Call::GetName(index) => json(&self.workspace.layer_at(index)?.name),
            Call::SetName(name, index) => {
                let layer = self.workspace.layer_at(index)?;
                done(|| layer.name = name)
            }
            Call::GetColors(state) => json(self.colors(state)?),
            Call::SetColors(colors) => json(self.set_colors(&colors)?),

            Call::GetPos => json(self.position()),
            Call::SetPos(x, y) => json(self.set_position(&x, &y)?),
            Call::GetMag => json(self.magnification()),
            Call::SetMag(magnification) => done(|| self.set_magnification(magnification)),
            Call::Fit => done(|| self.fit()),
            Call::FitSel => json(self.fit_selection()?),
            Call::VisRect(area) => json(self.shows(&area)?),
            Call::GetView(index) => json(self.view_size(index)?),
            Call::SetView(width, height) => done(|| self.camera().resize([width, height])),
            Call::Update => done(|| self.update()),
            Call::AutoUpdate(updates_always) => done(|| self.updates_always = updates_always),
            Call::GetOption(option) => json(self.option(option)),
            Call::SetOption(option, value) => done(|| self.set_option(option, value)),
            Call::GetCursor => json(self.host.controls().cursor),
            Call::SetCursor(cursor) => {
                done(|| self.host.set_controls(Controls { cursor, ..self.host.controls() }))
            }

            Call::Show(text) => done(|| self.show(text)),
            Call::Error(text) => done(|| self.host.message(MessageKind::Error, &text)),
            Call::Print(stream, text) => done(|| self.host.print(stream, &text)),
            Call::Ask(question) => json(self.ask(question)?),
            Call::GetEvent(collects) => json(self.next_event(collects)?),
            Call::DoEvent(event) => done(|| self.host.handle_event(&event)),
            Call::GetXy => json(self.pointer_position()),
            Call::Check(checks) => done(|| self.checks_for_stop = checks),
            Call::End(ending) => done(|| self.ending = Some(ending)),
        }
    }
}

fn json(result: impl Serialize) -> CallResult<String> {
    Ok(serde_json::to_string(&result).map_err(|error| error.to_string())?)
}

/// The result of a call that cannot fail and returns nothing.
fn done(action: impl FnOnce()) -> CallResult<String> {
    action();
    json(())
}
