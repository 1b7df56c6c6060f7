//! The dialog that copies a link. Any screen asks for it with [`share`], and the shell shows it.

use std::io::{self, Cursor, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{Context, Id, Label, Ui};
use platform::files::{File, atomic};
use platform::page::{self, IS_PAGE};
use platform::task::Task;

use crate::ui::dialog::FilePicker;
use crate::ui::widgets::{self, Emphasis};
use crate::ui::{form, numbers, settings, theme};
use engine::Store;
use formats::{Document, Format};
use game::replay::Replay;
use session::link::{self, Link, LinkContent, LinkView, MAX_FILE_BYTES, MAX_LENGTH};

const WIDTH: f32 = 460.0;
/// A pattern with more cells is written as macrocell.
const MAX_RLE_CELLS: u32 = 100_000;

/// The file that a link holds.
#[derive(Clone)]
enum SharedFile {
    Pattern(Arc<Document>, Format),
    Recording(PathBuf, Store),
    Puzzle(Arc<game::Setup>),
}

impl SharedFile {
    async fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Pattern(document, format) => {
                formats::write_async(out, *format, document).await.map_err(io::Error::other)
            }
            Self::Recording(path, store) => {
                let mut replay =
                    Replay::read_async(File::open(path)?, store).await.map_err(io::Error::other)?;
                // With these, a stranger could pose as the game's host to its players.
                replay.access.owners = Default::default();
                replay.write(out).map_err(io::Error::other)
            }
            Self::Puzzle(setup) => {
                Replay::new(game::Setup::clone(setup)).write(out).map_err(io::Error::other)
            }
        }
    }
}

/// What is to be shared.
#[derive(Clone)]
pub(in crate::ui) struct LinkRequest {
    /// If there is a file, its bytes take the place of this link's own.
    link: Link,
    /// With the name under which it is offered for saving.
    file: Option<(String, SharedFile)>,
}

impl LinkRequest {
    pub(in crate::ui) fn of(content: LinkContent) -> Self {
        Self { link: Link::new(content), file: None }
    }

    pub(in crate::ui) fn pattern(mut document: Document, title: &str, view: LinkView) -> Self {
        document.always_saves_table = true;
        let universe = &document.universe;
        let suits_rle = universe.population() <= MAX_RLE_CELLS.into() && Format::Rle.check(universe).is_ok();
        let format = if suits_rle { Format::Rle } else { Format::Macrocell };
        let name = crate::ui::dialog::split_name(title.as_ref()).0;
        let file_name = format!("{name}.{}", format.extension());
        let link = Link { name: Some(name), view: Some(view), ..Link::new(LinkContent::Pattern(Vec::new())) };
        Self { link, file: Some((file_name, SharedFile::Pattern(Arc::new(document), format))) }
    }

    pub(in crate::ui) fn recording(path: PathBuf, store: Store) -> Self {
        let name = widgets::title_of(&path);
        Self {
            link: Link::new(LinkContent::Replay(Vec::new())),
            file: Some((name, SharedFile::Recording(path, store))),
        }
    }

    pub(in crate::ui) fn puzzle(setup: game::Setup) -> Self {
        let file = ("challenge.replay".into(), SharedFile::Puzzle(Arc::new(setup)));
        Self { link: Link::new(LinkContent::Puzzle(Vec::new())), file: Some(file) }
    }

    /// The fragments of the link, and of the one for a frame if it can have one.
    async fn fragments(mut self) -> Result<(String, Option<String>), String> {
        let too_large = || {
            format!(
                "It is too large for a link, which has at most {} characters.",
                numbers::exact(&MAX_LENGTH.into())
            )
        };
        if let (
            Some((_, file)),
            LinkContent::Pattern(bytes) | LinkContent::Puzzle(bytes) | LinkContent::Replay(bytes),
        ) = (&self.file, &mut self.link.content)
        {
            // A larger file hardly ever packs into a link, and trying would take long.
            let mut buffer = Cursor::new(vec![0; MAX_FILE_BYTES / 8].into_boxed_slice());
            let outcome = file.write(&mut buffer).await;
            let length = buffer.position() as usize;
            if length == buffer.get_ref().len() {
                return Err(too_large());
            }
            outcome.map_err(|error| session::wording::sentence(&error.to_string()))?;
            *bytes = buffer.get_ref()[..length].to_vec();
        }
        let fragment = self.link.fragment();
        if fragment.len() > MAX_LENGTH {
            return Err(too_large());
        }
        let is_pattern = matches!(self.link.content, LinkContent::Pattern(_));
        Ok((fragment, is_pattern.then(|| Link { is_embedded: true, view: None, ..self.link }.fragment())))
    }
}

/// Opens the dialog.
pub(in crate::ui) fn share(context: &Context, request: LinkRequest) {
    context.data_mut(|data| data.insert_temp(Id::new("link request"), Some(request)));
    context.request_repaint();
}

#[derive(Clone, Copy)]
enum LinkAnswer {
    Copy,
    CopyEmbedding,
    CopyText,
    SaveFile,
}

#[derive(Default)]
pub(in crate::ui) struct LinkDialog {
    request: Option<LinkRequest>,
    maker: Task<Result<(String, Option<String>), String>>,
    fragments: Option<Result<(String, Option<String>), String>>,
    picker: FilePicker,
    saver: Task<Result<String, String>>,
    /// What the last button did.
    outcome: Option<Result<String, String>>,
}

impl LinkDialog {
    pub(in crate::ui) fn show(&mut self, context: &Context) {
        if let Some(request) = context
            .data_mut(|data| data.remove_temp::<Option<LinkRequest>>(Id::new("link request")).flatten())
        {
            let made = request.clone();
            self.maker = Task::spawn(async move || made.fragments().await);
            self.request = Some(request);
            self.fragments = None;
            self.outcome = None;
        }
        let Some(request) = self.request.clone() else { return };
        self.fragments = self.maker.poll(Duration::from_millis(5)).or(self.fragments.take());
        self.outcome = self.saver.poll(Duration::ZERO).or(self.outcome.take());
        if let (Some(path), Some((_, file))) = (self.picker.show(context), request.file.clone()) {
            self.saver = Task::spawn(async move || {
                let name = widgets::title_of(&path);
                let saved = atomic::write_async(&path, async |out| file.write(out).await).await;
                saved
                    .map(|()| format!("Saved {name}."))
                    .map_err(|error| format!("Cannot save {name}: {error}"))
            });
        }
        if self.maker.is_running() || self.saver.is_running() {
            context.request_repaint_after(Duration::from_millis(30));
        }
        if !widgets::modal(context, "Copy a link", |ui| self.contents(ui, &request))
            && !self.saver.is_running()
        {
            self.request = None;
        }
    }

    fn contents(&mut self, ui: &mut Ui, request: &LinkRequest) {
        widgets::set_width(ui, WIDTH);
        let palette = theme::palette(ui.ctx());
        let mut answers = Vec::new();
        let mut links = None;
        match &self.fragments {
            None => form::note(ui, "Making the link…"),
            Some(Err(problem)) => _ = ui.colored_label(palette.error, problem),
            Some(Ok((fragment, embedded))) => {
                if let Some(address) = ask_for_page_address(ui) {
                    let link = format!("{address}#{fragment}");
                    ui.add(Label::new(link.chars().take(200).collect::<String>()).truncate());
                    let length = numbers::exact(&link.len().into());
                    form::note(
                        ui,
                        &format!("All of it is in the link's {length} characters. Nothing is uploaded."),
                    );
                    answers.push(("Copy the link", Emphasis::Primary, LinkAnswer::Copy));
                    answers.extend(
                        embedded
                            .as_ref()
                            .map(|_| ("Copy HTML to embed it", Emphasis::Normal, LinkAnswer::CopyEmbedding)),
                    );
                    links = Some((link, format!("{address}#{}", embedded.as_deref().unwrap_or_default())));
                }
            }
        }
        let text = if let LinkContent::Solution(text) = &request.link.content { Some(text) } else { None };
        if text.is_some() {
            let emphasis = if links.is_none() { Emphasis::Primary } else { Emphasis::Normal };
            answers.push(("Copy as text", emphasis, LinkAnswer::CopyText));
        }
        if request.file.is_some() && self.fragments.is_some() {
            let is_only_way = matches!(self.fragments, Some(Err(_)));
            let emphasis = if is_only_way { Emphasis::Primary } else { Emphasis::Normal };
            answers.push(("Save the file", emphasis, LinkAnswer::SaveFile));
        }
        match &self.outcome {
            Some(Ok(text)) => _ = ui.colored_label(palette.accent, text),
            Some(Err(text)) => _ = ui.colored_label(palette.error, text),
            None => {}
        }
        let copied = match (widgets::choices(ui, &answers), links, &request.file) {
            (Some(LinkAnswer::Copy), Some((link, _)), _) => link,
            (Some(LinkAnswer::CopyEmbedding), Some((_, embedded)), _) => link::embedding(&embedded),
            (Some(LinkAnswer::CopyText), ..) if let Some(text) = text => text.clone(),
            (Some(LinkAnswer::SaveFile), _, Some((name, _))) => return self.picker.save_file(name),
            _ => return,
        };
        ui.ctx().copy_text(copied);
        self.outcome = Some(Ok("Copied.".into()));
    }
}

/// The address that links lead to. A page knows its own, and a desktop shows the field for it.
fn ask_for_page_address(ui: &mut Ui) -> Option<String> {
    if IS_PAGE {
        return link::page_address(&page::ask("address", "")?);
    }
    let mut typed = settings::get(ui.ctx()).page_address.clone();
    form::row(ui, "Page", |ui| form::first_field(ui, &mut typed, ui.available_width()));
    let address = link::page_address(&typed);
    if address.is_none() {
        form::note(
            ui,
            "Type the address at which hashland's page for browsers is published, such as example.org/life/.",
        );
    }
    settings::update(ui.ctx(), |settings| settings.page_address = typed);
    address
}

#[test]
fn a_pattern_keeps_its_rule_place_and_generation_unless_it_is_too_large() {
    let view = LinkView {
        place: formats::annotations::Bookmark { cell: Default::default(), scale: 0.0 },
        window_width: 9,
    };
    let request = |universe| LinkRequest::pattern(Document::new(universe), "a.rle", view.clone());
    let mut universe = formats::from_str("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!").unwrap();
    universe.advance(engine::life::Generations::pow2(70)).unwrap();
    let (fragment, _) = platform::task::block_on(request(universe.clone()).fragments()).unwrap();
    let LinkContent::Pattern(bytes) = Link::read(&format!("http://a/#{fragment}")).unwrap().content else {
        panic!()
    };
    assert_eq!(formats::from_str(str::from_utf8(&bytes).unwrap()).unwrap().snapshot(), universe.snapshot());

    let mut seeds = formats::from_str("x = 5, y = 6, rule = B2/S\n2o$3bo$4bo3$2b2o!").unwrap();
    seeds.advance(1500.into()).unwrap();
    assert!(
        platform::task::block_on(request(seeds).fragments()).unwrap_err().contains("too large for a link")
    );
}

#[test]
fn a_shared_recording_holds_nothing_of_its_players_tokens() {
    let mut replay = Replay::new(game::Setup::new(game::Mode::Hotseat, 2));
    replay.access.owners[1] = Some(game::replay::wire::Fingerprint([7; 16]));
    let file = tempfile::NamedTempFile::new().unwrap();
    replay.write(&file).unwrap();
    let request = LinkRequest::recording(file.path().into(), Store::default());
    let (fragment, _) = platform::task::block_on(request.fragments()).unwrap();
    let LinkContent::Replay(bytes) = Link::read(&format!("http://a/#{fragment}")).unwrap().content else {
        panic!()
    };
    let shared = Replay::read(&bytes[..], &Store::default()).unwrap();
    assert_eq!((shared.setup.players.len(), shared.access.owners), (2, [None; 6]));
}
