//! Makes the screen that a route leads to.

use super::explorer::{Embedded, Explorer};
use super::game::{ChallengeLoader, LobbyScreen, Menu, Play, Viewer};
use super::link::LinkLoader;
use super::recovery::{self, RecoveryOffer};
use super::screen::{Route, Screen};
use super::start::Start;
use game::replay::Replay;
use session::EngineSettings;

pub(super) fn open(route: Route, engine_settings: EngineSettings) -> Box<dyn Screen> {
    match route {
        Route::Start(problem) => Box::new(Start::new(engine_settings, problem)),
        Route::File(path) if Replay::is_at(&path) => Box::new(Viewer::open(path, 0, engine_settings)),
        Route::File(path) if formats::bitmap::is_at(&path) => {
            Box::new(ChallengeLoader::new(path, engine_settings))
        }
        Route::File(path) => Box::new(Start::new(engine_settings, None).opening(path)),
        Route::Text(text) => Box::new(LinkLoader::new(text, engine_settings)),
        Route::Embedded(opening, link) => Box::new(Embedded::new(*opening, link, engine_settings)),
        Route::Explorer(opening) => {
            let offer = if opening.offers_recovery {
                RecoveryOffer::find(recovery::folder())
            } else {
                RecoveryOffer::default()
            };
            Box::new(Explorer::new(*opening, engine_settings, offer))
        }
        Route::Menu(page, problem) => Box::new(Menu::new(page, engine_settings, problem)),
        Route::Play(session) => Box::new(Play::new(session)),
        Route::Viewer(path, turn) => Box::new(Viewer::open(path, turn, engine_settings)),
        Route::Lobby(request) => Box::new(LobbyScreen::new(request, engine_settings)),
        Route::Rematch(rematch) => Box::new(LobbyScreen::again(*rematch)),
    }
}
