//! Where there is no X server, there is no [`Remote`].

pub(super) fn first_title() -> String {
    "Hashland".into()
}

pub(super) enum Remote {}

impl Remote {
    pub(super) fn connect() -> Option<Self> {
        None
    }

    pub(super) fn wake_after(&self, _: std::time::Duration) {
        match *self {}
    }

    pub(super) fn nudge(&self) {
        match *self {}
    }

    pub(super) fn set_title(&self, _: &str) {
        match *self {}
    }
}
