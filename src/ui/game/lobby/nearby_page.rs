//! A browser cannot hear the games on the local network, so it lists none.

#[derive(Default)]
pub(super) struct NearbyList(());

impl NearbyList {
    pub(super) fn show(&mut self, _: &mut egui::Ui, _: &str) -> Option<(String, net::Announcement)> {
        None
    }
}
