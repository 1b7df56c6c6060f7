//! The screen that is shown while a link, or the clipboard's text, is opened.

use std::path::PathBuf;
use std::time::Duration;

use egui::Context;
use platform::files::{self, atomic, folders};
use platform::task::Task;

use crate::ui::{EngineSettings, Opening, Route, Screen, clipboard, game as screens, settings};
use explore::{Camera, Speed};
use game::challenges;
use game::replay::Replay;
use session::link::{self, Link, LinkContent, LinkView};
use session::remote::LobbyRequest;

/// What some text turned out to hold.
pub(in crate::ui) enum OpenedText {
    Pattern {
        opening: Box<Opening>,
        view: Option<LinkView>,
        /// If the pattern is embedded in a web page, the address that opens it in the whole explorer.
        explorer_address: Option<String>,
    },
    File(PathBuf),
    Challenge(Box<game::Setup>),
    Invitation(String),
}

pub(in crate::ui) struct LinkLoader {
    reader: Task<Result<OpenedText, String>>,
    engine_settings: EngineSettings,
}

impl LinkLoader {
    /// Without a text, it takes the clipboard's.
    pub(in crate::ui) fn new(text: Option<String>, engine_settings: EngineSettings) -> Self {
        let reader = Task::spawn(async move || {
            let text = match text {
                Some(text) => text,
                None => clipboard::read_text().await.unwrap_or_default(),
            };
            if text.trim().is_empty() {
                return Err("The clipboard holds no text to open".into());
            }
            let subject = if link::is_link(&text) { "the link" } else { "the clipboard's text" };
            open(text, engine_settings).await.map_err(|cause| format!("Cannot open {subject}: {cause}"))
        });
        Self { reader, engine_settings }
    }

    /// To be called in every frame until it gives what the text holds. A pattern has the view that its link gives.
    pub(in crate::ui) fn poll(&mut self, context: &Context) -> Option<Result<OpenedText, String>> {
        context.request_repaint_after(Duration::from_millis(30));
        let failure = || Some(Err("The reader failed".into()));
        let mut opened = self.reader.poll_or(Duration::from_millis(5), failure)?;
        if let Ok(OpenedText::Pattern { opening, view: Some(view), .. }) = &mut opened {
            opening.camera = Some(camera_for(view, opening, context));
        }
        Some(opened)
    }
}

async fn open(text: String, engine_settings: EngineSettings) -> Result<OpenedText, String> {
    let (link, link_text) = if link::is_link(&text) {
        (Link::read(&text)?, text)
    } else if challenges::is_shared(&text) {
        (Link::new(LinkContent::Solution(text)), String::new())
    } else {
        (Link::new(LinkContent::Pattern(text.into_bytes())), String::new())
    };
    match &link.content {
        LinkContent::Pattern(bytes) => {
            let mut opening = match link::built_in(bytes) {
                Some(entry) => Opening::built_in(entry, engine_settings)?,
                None => {
                    let document =
                        formats::read_async(&bytes[..], "pattern", &engine_settings.read_options()).await;
                    let document = document.map_err(|error| error.to_string())?;
                    let title = link.name.as_deref().or(document.name()).unwrap_or("Untitled").to_owned();
                    Opening::new(document, title)
                }
            };
            opening.run_at = link.runs.then(|| opening.run_at.unwrap_or(Speed::default()));
            let view = link.view.clone();
            let explorer_address = link.is_embedded.then(|| {
                let address = link::page_address(&link_text).unwrap_or_default();
                format!("{address}#{}", Link { is_embedded: false, ..link }.fragment())
            });
            Ok(OpenedText::Pattern { opening: Box::new(opening), view, explorer_address })
        }
        LinkContent::Puzzle(bytes) => {
            let replay = Replay::read_async(&bytes[..], &engine_settings.store()).await;
            let setup = replay.map_err(|error| error.to_string())?.setup;
            let is_challenge = setup.mode == game::Mode::Challenge;
            is_challenge.then(|| OpenedText::Challenge(Box::new(setup))).ok_or("it holds no challenge".into())
        }
        LinkContent::Replay(bytes) => keep_recording(bytes).map(OpenedText::File),
        LinkContent::Challenge(title) => {
            let challenge =
                challenges::find(title).ok_or("this version of hashland does not have that challenge")?;
            let setup = challenge.setup(&engine_settings.store()).map_err(|error| error.to_string())?;
            Ok(OpenedText::Challenge(Box::new(setup)))
        }
        LinkContent::Solution(solution) => {
            screens::record_solution(solution, engine_settings).await.map(OpenedText::File)
        }
        LinkContent::Join => Ok(OpenedText::Invitation(link::trimmed(&link_text).into())),
    }
}

/// Writes a link's recording where the viewer can read it. The next one replaces it.
fn keep_recording(bytes: &[u8]) -> Result<PathBuf, String> {
    let folder = folders::data().ok_or("there is no folder to keep its file in")?;
    let path = folder.join("shared-game.replay");
    let written =
        files::create_dir_all(&folder).and_then(|()| atomic::write(&path, |out| out.write_all(bytes)));
    written.map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(path)
}

fn camera_for(view: &LinkView, opening: &Opening, context: &Context) -> Camera {
    let narrowing = (f64::from(view.window_width) / f64::from(context.screen_rect().width())).max(1.0);
    let mut camera = Camera::default();
    camera.set_lattice(opening.document.universe.rule().lattice());
    let zoom = view.place.scale + narrowing.log2().floor() - f64::from(context.pixels_per_point()).log2();
    camera.look_at(&view.place.cell, zoom.clamp(Camera::MIN_ZOOM, Camera::MAX_ZOOM));
    camera
}

/// Joins at once if the player has a name, as after a reload. Otherwise the form asks for one.
fn join(invitation: &str, context: &Context) -> Route {
    screens::JoinForm::suggest(context, invitation);
    if settings::get(context).player_name.is_empty() {
        return Route::Menu(Some(screens::Page::Join), None);
    }
    let (address, code) = net::split_invitation(invitation);
    let identity = net::Identity { password: code.unwrap_or_default().into(), ..Default::default() };
    Route::Lobby(LobbyRequest::Join(address.into(), identity))
}

impl Screen for LinkLoader {
    fn show(&mut self, context: &Context) -> Option<Route> {
        let Some(opened) = self.poll(context) else {
            return screens::wait(context, "Opening…").then_some(Route::Start(None));
        };
        if matches!(opened, Ok(OpenedText::File(_) | OpenedText::Challenge(_))) {
            // After a reload the start screen offers the game, where the link would begin it again.
            platform::page::tell("forget-link", "");
        }
        Some(match opened {
            Ok(OpenedText::Pattern { mut opening, explorer_address, .. }) => {
                opening.offers_recovery = true;
                match explorer_address {
                    Some(address) => Route::Embedded(opening, address),
                    None => Route::Explorer(opening),
                }
            }
            Ok(OpenedText::File(path)) => Route::File(path),
            Ok(OpenedText::Challenge(setup)) => screens::solo_game(context, *setup, self.engine_settings),
            Ok(OpenedText::Invitation(invitation)) => join(&invitation, context),
            Err(problem) => Route::Start(Some(problem)),
        })
    }
}
