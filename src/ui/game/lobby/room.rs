//! The lobby's screen. It connects, shows the seats, the settings and the chat, and opens the game.

use std::path::PathBuf;
use std::time::Duration;

use egui::{
    Align, CentralPanel, Context, Frame, Key, Label, Layout, Margin, RichText, SidePanel, TopBottomPanel, Ui,
    vec2,
};
use egui_phosphor::regular as icon;

use super::NETWORK;
use super::invitation::Invitation;
use super::lobby_settings::LobbySettings;
use super::seats;
use crate::ui::bindings::{Binding, Chord, bind};
use crate::ui::game::controls::options::scrolled;
use crate::ui::game::controls::thumbnail::StartPicture;
use crate::ui::game::controls::{is_entered, row_from_right, text_field};
use crate::ui::game::field::{FieldStyle, Log};
use crate::ui::game::launch;
use crate::ui::game::pages::Page;
use crate::ui::widgets::{self, Button, Emphasis};
use crate::ui::{EngineSettings, Route, Screen, form, settings, theme, window_requests};
use game::replay::{Message, folder};
use net::Roster;
use session::Update;
use session::remote::{Connection, ConnectionEvent, Files, LobbyRequest, NetSession, Source};
use session::wording::{Line, count};

const POLL: Duration = Duration::from_millis(80);
/// In a narrower window, the rules go below the seats.
const WIDE_LAYOUT: f32 = 860.0;

pub(in crate::ui) struct LobbyScreen {
    /// Held until the first frame, when the player's name can be read from the settings.
    request: Option<LobbyRequest>,
    name: String,
    record: Option<PathBuf>,
    engine_settings: EngineSettings,
    /// The page of the menu to go back to.
    origin: Page,
    connection: Option<Connection>,
    lobby_settings: Option<LobbySettings>,
    invitation: Invitation,
    preview: StartPicture,
    log: Log,
    chat: String,
    has_focused: bool,
}

impl LobbyScreen {
    pub fn new(request: LobbyRequest, engine_settings: EngineSettings) -> Self {
        let origin = match request {
            LobbyRequest::Hosting(Source::Recording(_), _) => Page::Recordings,
            _ if request.address().is_some() => Page::Join,
            _ => Page::Host,
        };
        Self { request: Some(request), ..Self::empty(origin, engine_settings) }
    }

    /// The lobby of a rematch, with what has been said since it opened.
    pub fn again(session::Rematch { connection, setup: game, messages }: session::Rematch) -> Self {
        let log = Log::of(messages.iter().map(Line::of_message));
        let origin = if connection.is_host() { Page::Host } else { Page::Join };
        let room = Self::empty(origin, connection.engine_settings);
        Self { connection: Some(connection), lobby_settings: Some(LobbySettings::new(game)), log, ..room }
    }

    fn empty(origin: Page, engine_settings: EngineSettings) -> Self {
        Self {
            request: None,
            name: String::new(),
            record: None,
            engine_settings,
            origin,
            connection: None,
            lobby_settings: None,
            invitation: Invitation::default(),
            preview: StartPicture::new(engine_settings),
            log: Log::default(),
            chat: String::new(),
            has_focused: false,
        }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn named(self, name: String) -> Self {
        Self { name, ..self }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn recorded(self, record: Option<PathBuf>) -> Self {
        Self { record, ..self }
    }

    fn connect(&mut self, request: LobbyRequest, context: &Context) -> Connection {
        // Tokens are remembered by name, so a seat comes back only under the same one.
        if !self.name.is_empty() {
            settings::update(context, |local| local.player_name.clone_from(&self.name));
        }
        let name = settings::get(context).player_name.trim().to_owned();
        let games = folder::path();
        let files = Files { record: self.record.take(), tokens: games.with_file_name("seats.json"), games };
        self.origin.remember(context);
        if let Some(address) = request.address() {
            settings::update(context, |local| local.last_host = address.into());
        }
        Connection::open(NETWORK, request, name, files, self.engine_settings)
    }

    fn back(&self, problem: Option<String>) -> Route {
        Route::Menu(Some(self.origin), problem)
    }

    /// Handles what the connection has received. Returns where to go if the game begins or the lobby closes.
    fn poll_connection(&mut self) -> Option<Route> {
        loop {
            match self.connection.as_mut()?.next(Duration::ZERO)? {
                ConnectionEvent::Welcomed(game) => match &mut self.lobby_settings {
                    Some(lobby_settings) => lobby_settings.update(*game),
                    None => self.lobby_settings = Some(LobbySettings::new(*game)),
                },
                ConnectionEvent::Game(update) => match *update {
                    Update::Replaced(game) => {
                        let session = NetSession::new(self.connection.take()?, game);
                        return Some(Route::Play(Box::new(session)));
                    }
                    Update::Ended(why) => return Some(self.back(Some(why))),
                    Update::Message(message) => self.log.push(Line::of_message(&message)),
                    Update::Problem(problem) => self.log.push(Line::notice(0, problem)),
                    Update::Turn { .. } | Update::Passed(_) => {}
                },
            }
        }
    }

    /// Returns whether the player leaves.
    fn show_panels(
        &mut self,
        context: &Context,
        connection: &Connection,
        lobby_settings: &mut LobbySettings,
    ) -> bool {
        let panel = Frame::new().fill(theme::palette(context).panel);
        let foot = TopBottomPanel::bottom("ready").frame(panel.inner_margin(Margin::symmetric(24, 12)));
        let asked = foot.show(context, |ui| footer(ui, connection, lobby_settings.problem())).inner;
        let is_narrow = widgets::is_narrow(context);
        let chat_frame = panel.inner_margin(Margin::symmetric(14, 8));
        if is_narrow {
            let chat = TopBottomPanel::bottom("narrow lobby chat").exact_height(150.0).frame(chat_frame);
            chat.show(context, |ui| self.show_chat(ui, connection));
        } else {
            let side = SidePanel::right("lobby chat").resizable(false).frame(chat_frame);
            side.exact_width((context.screen_rect().width() * 0.3).min(264.0))
                .show(context, |ui| self.show_chat(ui, connection));
        }
        let body = CentralPanel::default()
            .frame(Frame::new().inner_margin(Margin::symmetric(if is_narrow { 12 } else { 24 }, 0)));
        body.show(context, |ui| {
            let is_wide = ui.available_width() >= WIDE_LAYOUT;
            if is_wide {
                let rules = SidePanel::right("rules").resizable(false).show_separator_line(false);
                let frame = Frame::new().inner_margin(Margin { left: 32, top: 20, ..Margin::ZERO });
                rules.exact_width(510.0).frame(frame).show_inside(ui, |ui| {
                    scrolled(ui, "rules", |ui| lobby_settings.show(ui, connection));
                });
            }
            scrolled(ui, "players", |ui| {
                self.show_players(ui, connection, lobby_settings);
                if !is_wide {
                    lobby_settings.show(ui, connection);
                }
            });
        });
        // A click on the ready button can also end an edit, which must be sent before the game starts.
        lobby_settings.send(context, connection);
        if let Some(FooterAction::Ready(ready)) = asked {
            connection.call(move |client| client.set_ready(ready));
        }
        asked == Some(FooterAction::Leave)
    }

    fn show_players(&mut self, ui: &mut Ui, connection: &Connection, lobby_settings: &LobbySettings) {
        let game = &lobby_settings.game;
        ui.add_space(20.0);
        ui.label(RichText::new("Lobby").size(24.0));
        form::note(ui, &lobby_settings.summary());
        if connection.view.roster.is_resumed {
            form::note(ui, "The game goes on from where it stopped.");
        }
        self.invitation.show(ui, connection);
        widgets::section(ui, "Seats");
        seats::show(ui, connection, game);
        widgets::section(ui, "The field at the start");
        if !game.title.is_empty() {
            ui.add(Label::new(form::muted(ui, &game.title)).truncate());
        }
        self.preview.show(ui, game.clone());
    }

    fn show_chat(&mut self, ui: &mut Ui, connection: &Connection) {
        widgets::section(ui, "Messages");
        let room = vec2(ui.available_width(), (ui.available_height() - 38.0).max(0.0));
        ui.allocate_ui(room, |ui| self.log.show(ui, &FieldStyle::default()));
        let chat = text_field(ui, &mut self.chat, "Say something", Message::MAX_TEXT, ui.available_width());
        if is_entered(&chat) {
            connection.say(&std::mem::take(&mut self.chat));
            self.has_focused = false;
        }
        if !std::mem::replace(&mut self.has_focused, true) {
            chat.request_focus();
        }
    }
}

/// These need a modifier, because plain keys go to the chat.
const READY: Binding<()> = bind((), "Be ready, or take that back", &[Chord::Command(Key::Enter)]);
const LEAVE: Binding<()> = bind((), "Back to the menu", &[Chord::Command(Key::W)]);

/// Shows a button. Returns whether it was clicked, or its key pressed.
fn button(ui: &mut Ui, button: Button<'_>, binding: &Binding<()>) -> bool {
    let is_live = ui.memory(egui::Memory::top_modal_layer).is_none();
    let is_pressed = binding.chords.iter().any(|chord| chord.is_pressed(ui.ctx()));
    widgets::explained(ui.add(button), binding).clicked() || is_live && is_pressed
}

#[derive(Clone, Copy, PartialEq)]
enum FooterAction {
    Ready(bool),
    Leave,
}

fn footer(ui: &mut Ui, connection: &Connection, problem: Option<String>) -> Option<FooterAction> {
    let status = match &problem {
        Some(problem) => RichText::new(problem).color(theme::palette(ui.ctx()).error),
        None => RichText::new(waiting_text(&connection.view.roster)),
    };
    let is_narrow = widgets::is_narrow(ui.ctx());
    if is_narrow {
        ui.label(status.clone());
    }
    let mut asked = None;
    row_from_right(ui, |ui| {
        if let Some(me) = connection.view.me.as_ref().filter(|me| me.seat().is_some()) {
            let ready = match me.ready {
                false => Button::new("").text("I am ready", 160.0).emphasis(Emphasis::Primary),
                true => Button::new("").text("Wait, not yet", 160.0),
            };
            let is_pressed = button(ui, ready.enabled(problem.is_none()), &READY) && problem.is_none();
            asked = is_pressed.then_some(FooterAction::Ready(!me.ready));
        }
        ui.add_space(12.0);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let text = if connection.is_host() { "Close the lobby" } else { "Leave" };
            if button(ui, Button::new(icon::ARROW_LEFT).text(text, 140.0), &LEAVE) {
                asked = Some(FooterAction::Leave);
            }
            if !is_narrow {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add(Label::new(status).truncate())
                });
            }
        });
    });
    asked
}

fn waiting_text(roster: &Roster) -> String {
    let unready: Vec<&str> =
        roster.members.iter().filter(|member| !member.ready).map(|member| &*member.name).collect();
    match roster.free_seats().count() {
        0 => format!("The game starts when everyone is ready. Waiting for {}.", unready.join(", ")),
        free => format!("Waiting for {}.", count(free as u64, "more player")),
    }
}

impl Screen for LobbyScreen {
    fn show(&mut self, context: &Context) -> Option<Route> {
        if let Some(request) = self.request.take() {
            self.connection = Some(self.connect(request, context));
        }
        context.request_repaint_after(POLL);
        if let Some(next) = self.poll_connection() {
            return Some(next);
        }
        let mut connection = self.connection.take()?;
        let lobby_settings = if connection.view.me.is_some() { self.lobby_settings.take() } else { None };
        let leaves = match lobby_settings {
            Some(mut lobby_settings) => {
                let leaves = self.show_panels(context, &connection, &mut lobby_settings);
                self.lobby_settings = Some(lobby_settings);
                leaves
            }
            None => match &connection.address {
                Some(address) => launch::wait(context, &format!("Connecting to {address}…")),
                None => launch::wait(context, "Opening the lobby…"),
            },
        };
        if leaves {
            connection.leave();
            return Some(self.back(None));
        }
        self.connection = Some(connection);
        None
    }

    fn title(&self) -> Option<&str> {
        Some("Lobby")
    }

    fn close(&mut self, context: &Context) {
        if let Some(connection) = &mut self.connection {
            connection.close();
        }
        window_requests::quit(context);
    }
}
