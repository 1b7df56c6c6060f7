//! The lines of the start screen's menu.

use egui::{Align2, FontId, Response, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use crate::ui::game::Page;
use crate::ui::theme;
use StartTarget::{Browse, Clipboard, Draw, Explore, Tutorial};
use session::library::Summary;

pub(super) const ROW_HEIGHT: f32 = 46.0;

#[derive(Clone, Copy)]
pub(super) enum StartTarget {
    Explore,
    Draw,
    Browse,
    Clipboard,
    Tutorial,
    Menu(Page),
}

pub(super) struct StartEntry {
    icon: &'static str,
    name: &'static str,
    detail: &'static str,
    pub(super) target: StartTarget,
}

const fn entry(
    target: StartTarget,
    icon: &'static str,
    name: &'static str,
    detail: &'static str,
) -> StartEntry {
    StartEntry { icon, name, detail, target }
}

const fn page(page: Page, detail: &'static str) -> StartEntry {
    entry(StartTarget::Menu(page), page.icon(), page.name(), detail)
}

/// The menu's columns, each with its heading.
pub(super) const COLUMNS: [(&str, &[StartEntry]); 2] = [
    (
        "Patterns",
        &[
            entry(Explore, icon::COMPASS, "Explore", "Run, rewind and browse"),
            entry(Draw, icon::PENCIL_SIMPLE, "New pattern", "Draw on an empty board"),
            entry(Browse, icon::FOLDER_OPEN, "Open a file", "A pattern, a challenge or a replay"),
            entry(Clipboard, icon::CLIPBOARD_TEXT, "Paste", "A pattern or a link that you copied"),
        ],
    ),
    (
        "The game",
        &[
            entry(Tutorial, icon::GRADUATION_CAP, "Learn to play", "New here? A guided first game"),
            page(Page::Challenges, "Forty puzzles, and one a day"),
            page(Page::Campaign, "Twelve levels, alone or together"),
            page(Page::Siege, "Guns against a rival's heart"),
            page(Page::Frontier, "Conquest on an endless plane"),
            page(Page::Conquest, "A course of random maps"),
            page(Page::Hotseat, "Up to six, human or bot"),
            #[cfg(not(target_family = "wasm"))]
            page(Page::Host, "Play over a network"),
            page(Page::Join, "Play or watch by invitation"),
            page(Page::Recordings, "Watch one again, or play on"),
        ],
    ),
];

pub(super) fn row(ui: &mut Ui, entry: &StartEntry, selected: bool) -> Response {
    paint_row(ui, [entry.icon, entry.name, entry.detail], selected)
}

/// The line that offers the game that was last played.
pub(super) fn continue_row(ui: &mut Ui, summary: &Summary, selected: bool) -> Response {
    let standing = summary.standing.as_ref().map_or("", |standing| &standing.text);
    paint_row(ui, [icon::PLAY, "Continue", &format!("{}  ·  {standing}", summary.title)], selected)
}

fn paint_row(ui: &mut Ui, [symbol, name, detail]: [&str; 3], selected: bool) -> Response {
    let palette = theme::palette(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    let (painter, start) = (ui.painter_at(rect), rect.left_center());
    if selected {
        painter.rect_filled(rect, 10, palette.control);
        let end = rect.right_center() - vec2(16.0, 0.0);
        painter.text(end, Align2::RIGHT_CENTER, icon::KEY_RETURN, theme::icons(18.0), palette.text_muted);
    }
    let ink = if selected { palette.accent } else { palette.text_muted };
    for (offset, text, font, color) in [
        (vec2(16.0, 0.0), symbol, theme::icons(22.0), ink),
        (vec2(54.0, -9.0), name, FontId::proportional(15.0), palette.text),
        (vec2(54.0, 10.0), detail, FontId::proportional(12.0), palette.text_muted),
    ] {
        painter.text(start + offset, Align2::LEFT_CENTER, text, font, color);
    }
    response
}
