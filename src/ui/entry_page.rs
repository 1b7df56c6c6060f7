//! The way in which a page opens the window.

use super::{EngineSettings, Route, router, shell};
use platform::page;

/// Shows what the page's address holds, or else the start screen. It returns at once, and the page asks for frames.
pub fn open_page() -> Result<(), String> {
    let engine_settings = EngineSettings::default();
    let link = page::ask("link", "").filter(|link| session::link::is_link(link));
    let route = link.map_or(Route::Start(None), |link| Route::Text(Some(link)));
    shell::run(engine_settings, move || router::open(route, engine_settings))
}
