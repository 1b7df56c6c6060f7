//! The lobby: who is there, what is to be played, and the chat, until the game starts.

use std::path::PathBuf;
use std::time::Duration;

use egui::{
    Align, CentralPanel, Context, Frame, Label, Layout, Margin, RichText, Sense, SidePanel, TopBottomPanel,
    Ui, vec2,
};
use egui_phosphor::regular as icon;

use super::connection::Files;
use super::forms::{field, is_entered};
use super::{Connection, News, Source, Way};
use crate::game::{self, Mode, Seat, Strength};
use crate::net::{self, Member, Order};
use crate::replay::Message;
use crate::ui::game::field::{Line, Log, Looks, wording::count};
use crate::ui::game::play::Play;
use crate::ui::game::session::{Networked, Update};
use crate::ui::game::setup::planner::scrolled;
use crate::ui::game::setup::shared::SettingsForm;
use crate::ui::game::setup::thumbnail::Preview;
use crate::ui::game::setup::{Menu, Page, options};
use crate::ui::game::{self as screens, launch};
use crate::ui::widgets::{self, Button, CONTROL, Emphasis};
use crate::ui::{Screen, Setup, form, settings, shell, theme};

const POLL: Duration = Duration::from_millis(80);
/// In a narrower window, the rules go below the seats.
const ROOMY: f32 = 860.0;
const MAX_SHARED: usize = 3;

pub(in crate::ui) struct Room {
    /// Until the first frame, which knows the remembered name.
    way: Option<Way>,
    name: String,
    record: Option<PathBuf>,
    computing: Setup,
    /// The page of the menu to go back to.
    origin: Page,
    /// The host's, for a guest.
    address: Option<String>,
    connection: Option<Connection>,
    game: Option<game::Setup>,
    form: SettingsForm,
    preview: Preview,
    log: Log,
    chat: String,
    password: String,
}

impl Room {
    pub fn new(way: Way, computing: Setup) -> Self {
        let address = way.address().map(String::from);
        let origin = match way {
            Way::Hosting(Source::Recording(_), _) => Page::Recordings,
            _ if address.is_some() => Page::Join,
            _ => Page::Host,
        };
        Self {
            way: Some(way),
            name: String::new(),
            record: None,
            computing,
            origin,
            address,
            connection: None,
            game: None,
            form: SettingsForm::new(Mode::Hotseat),
            preview: Preview::new(computing),
            log: Log::default(),
            chat: String::new(),
            password: String::new(),
        }
    }

    pub(super) fn named(self, name: String) -> Self {
        Self { name, ..self }
    }

    pub(super) fn recorded(self, record: Option<PathBuf>) -> Self {
        Self { record, ..self }
    }

    fn connect(&mut self, way: Way, context: &Context) -> Connection {
        // Hosting onward needs the same name, to get the same seat.
        if !self.name.is_empty() {
            settings::update(context, |local| local.player_name.clone_from(&self.name));
        }
        let name = settings::get(context).player_name.trim().to_owned();
        let recording = self.record.take().unwrap_or_else(screens::new_replay_path);
        let tokens = screens::replay_folder().with_file_name("seats.json");
        self.origin.remember(context);
        if let Some(address) = &self.address {
            settings::update(context, |local| local.last_host.clone_from(address));
        }
        Connection::open(way, name, Files { recording, tokens }, self.computing)
    }

    fn back(&self, problem: Option<String>) -> Box<dyn Screen> {
        Box::new(Menu::new(Some(self.origin), self.computing).with_problem(problem))
    }

    /// Returns the screen that the news leads to, if another.
    fn listen(&mut self) -> Option<Box<dyn Screen>> {
        loop {
            match self.connection.as_mut()?.next(Duration::ZERO)? {
                News::Welcomed(game) => self.game = Some(*game),
                News::Game(update) => match *update {
                    Update::Replaced(game) => {
                        let session = Networked::new(self.connection.take()?, game);
                        return Some(Box::new(Play::new(Box::new(session))));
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
    fn gather(&mut self, context: &Context, connection: &Connection, game: &mut game::Setup) -> bool {
        let panel = Frame::new().fill(theme::palette(context).panel);
        let foot = TopBottomPanel::bottom("ready").frame(panel.inner_margin(Margin::symmetric(24, 12)));
        let leaves = foot.show(context, |ui| footer(ui, connection)).inner;
        let side = SidePanel::right("lobby chat").resizable(false);
        side.exact_width((context.screen_rect().width() * 0.3).min(264.0))
            .frame(panel.inner_margin(Margin::symmetric(14, 8)))
            .show(context, |ui| self.talk(ui, connection));
        CentralPanel::default().frame(Frame::new().inner_margin(Margin::symmetric(24, 0))).show(
            context,
            |ui| {
                let is_roomy = ui.available_width() >= ROOMY;
                if is_roomy {
                    let rules = SidePanel::right("rules").resizable(false).show_separator_line(false);
                    let frame = Frame::new().inner_margin(Margin { left: 32, top: 20, ..Margin::ZERO });
                    rules.exact_width(510.0).frame(frame).show_inside(ui, |ui| {
                        scrolled(ui, "rules", |ui| self.form.show(ui, &mut game.settings, false));
                    });
                }
                scrolled(ui, "company", |ui| {
                    self.company(ui, connection, game);
                    if !is_roomy {
                        self.form.show(ui, &mut game.settings, false);
                    }
                });
            },
        );
        leaves
    }

    fn company(&mut self, ui: &mut Ui, connection: &Connection, game: &game::Setup) {
        let roster = &connection.view.roster;
        ui.add_space(20.0);
        ui.label(RichText::new("Lobby").size(24.0));
        widgets::section(ui, if connection.is_host() { "The address to share" } else { "Address" });
        let shared = connection.shared.iter().take(MAX_SHARED).map(ToString::to_string);
        for address in shared.chain(self.address.clone()) {
            line(ui, |ui| {
                if ui.add(Button::new(icon::COPY).text("Copy", 76.0)).clicked() {
                    ui.ctx().copy_text(address.clone());
                    self.log.push(Line::notice(0, format!("Copied {address}")));
                }
                leftward(ui, RichText::new(address).size(16.0));
            });
        }
        if connection.is_host() {
            line(ui, |ui| {
                let verb = if self.password.is_empty() && roster.has_password { "Remove" } else { "Set" };
                let set = ui.add(Button::new("").text(verb, 76.0)).clicked();
                if is_entered(&field(ui, &mut self.password, "New password", net::MAX_PASSWORD, 150.0)) || set
                {
                    let password = self.password.clone();
                    connection.call(move |client| client.order(Order::Password(password)));
                }
                leftward(
                    ui,
                    form::muted(ui, if roster.has_password { "Password set" } else { "No password" }),
                );
            });
        }
        widgets::section(ui, "Seats");
        for seat in game.seats() {
            line(ui, |ui| match roster.members.iter().find(|member| member.seat() == Some(seat)) {
                Some(member) => taken(ui, connection, member),
                None => empty(ui, connection, seat, &game.players[seat.index()]),
            });
        }
        for member in roster.members.iter().filter(|member| member.seat().is_none()) {
            line(ui, |ui| taken(ui, connection, member));
        }
        widgets::section(ui, "The field at the start");
        if !game.title.is_empty() {
            ui.add(Label::new(form::muted(ui, &game.title)).truncate());
        }
        self.preview.show(ui, game.clone());
    }

    fn talk(&mut self, ui: &mut Ui, connection: &Connection) {
        widgets::section(ui, "Messages");
        let room = vec2(ui.available_width(), (ui.available_height() - 38.0).max(0.0));
        ui.allocate_ui(room, |ui| self.log.show(ui, &Looks::default()));
        let chat = field(ui, &mut self.chat, "Say something", Message::MAX_TEXT, ui.available_width());
        if is_entered(&chat) {
            connection.say(&std::mem::take(&mut self.chat));
            chat.request_focus();
        }
    }
}

/// A row that is filled from the right.
fn line(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), CONTROL);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), contents);
}

/// Text in what is left of a [`line`].
fn leftward(ui: &mut Ui, text: RichText) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
}

fn seated(ui: &mut Ui, seat: Option<Seat>, name: RichText) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        match seat {
            Some(seat) => options::swatch(ui, seat, Sense::hover()),
            None => {
                ui.add_sized([26.0, CONTROL], Label::new(RichText::new(icon::EYE).font(theme::icons(16.0))))
            }
        };
        ui.add(Label::new(name.size(14.0)).truncate());
    });
}

fn taken(ui: &mut Ui, connection: &Connection, member: &Member) {
    let (palette, id) = (theme::palette(ui.ctx()), member.id);
    if connection.is_host() {
        let remove = ui.add_visible(!member.is_host, Button::new(icon::X).compact());
        if remove.on_hover_text("Remove from the game").clicked() {
            connection.call(move |client| client.order(Order::Remove(id)));
        }
    }
    let (state, ink) = match member.seat() {
        None => ("Watching", palette.text_muted),
        Some(_) if member.ready || member.is_bot => ("Ready", palette.accent),
        Some(_) => ("Not ready", palette.text_muted),
    };
    ui.add_sized([80.0, CONTROL], Label::new(RichText::new(state).color(ink)));
    let remarks = [
        connection.view.me.as_ref().filter(|me| me.id == id).map(|_| "you".into()),
        member.is_host.then(|| "host".into()),
        member.ping_ms.filter(|_| !member.is_bot).map(|ping| format!("{ping} ms")),
    ];
    ui.label(form::muted(ui, &remarks.into_iter().flatten().collect::<Vec<String>>().join(" · ")).size(12.0));
    seated(ui, member.seat(), RichText::new(&member.name));
}

/// `former` had the seat, in a game that is being hosted onward.
fn empty(ui: &mut Ui, connection: &Connection, seat: Seat, former: &str) {
    let is_free = connection.view.roster.free_seats().any(|free| free == seat);
    if is_free && connection.is_host() {
        for (strength, (_, name)) in Strength::NAMED.iter().enumerate().rev() {
            let text = format!("{}{} bot", name[..1].to_uppercase(), &name[1..]);
            if ui.add(Button::new("").text(&text, 86.0)).on_hover_text("Give it this seat").clicked() {
                let order = Order::SeatBot { seat: seat.index() as u8, strength: strength as u8 };
                connection.call(move |client| client.order(order));
            }
        }
    }
    let text = match (is_free, former) {
        (false, _) => format!("{former} (out)"),
        (true, "") => "Free".into(),
        (true, _) => format!("Free, was {former}'s"),
    };
    seated(ui, Some(seat), form::muted(ui, &text));
}

/// Returns whether the player leaves.
fn footer(ui: &mut Ui, connection: &Connection) -> bool {
    let (roster, mut leaves) = (&connection.view.roster, false);
    line(ui, |ui| {
        if let Some(me) = connection.view.me.as_ref().filter(|me| me.seat().is_some()) {
            let (ready, button) = (!me.ready, Button::new("").text("I am ready", 160.0));
            let button =
                if ready { button.emphasis(Emphasis::Primary) } else { button.text("Wait, not yet", 160.0) };
            if ui.add(button).clicked() {
                connection.call(move |client| client.set_ready(ready));
            }
        }
        let late = roster.members.iter().filter(|member| member.seat().is_some());
        let late: Vec<&str> =
            late.filter(|member| !member.ready && !member.is_bot).map(|member| &*member.name).collect();
        let news = match roster.free_seats().count() {
            0 => format!("The game starts when everyone is ready. Waiting for {}.", late.join(", ")),
            free => format!("Waiting for {}.", count(free as u64, "more player")),
        };
        ui.add_space(12.0);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let text = if connection.is_host() { "Close the lobby" } else { "Leave" };
            leaves = ui.add(Button::new(icon::ARROW_LEFT).text(text, 140.0)).clicked();
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(Label::new(news).truncate()));
        });
    });
    leaves
}

impl Screen for Room {
    fn show(&mut self, context: &Context) -> Option<Box<dyn Screen>> {
        if let Some(way) = self.way.take() {
            self.connection = Some(self.connect(way, context));
        }
        context.request_repaint_after(POLL);
        if let Some(next) = self.listen() {
            return Some(next);
        }
        let mut connection = self.connection.take()?;
        let leaves = match self.game.take_if(|_| connection.view.me.is_some()) {
            Some(mut game) => {
                let leaves = self.gather(context, &connection, &mut game);
                self.game = Some(game);
                leaves
            }
            None => match &self.address {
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
        self.connection.iter_mut().for_each(Connection::close);
        shell::quit(context);
    }
}
