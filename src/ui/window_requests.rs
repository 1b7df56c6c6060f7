//! What a screen can ask of the window. The shell acts on it at the end of the frame.

use egui::{Context, Id};

/// Closes the window, without asking.
pub(super) fn quit(context: &Context) {
    context.data_mut(|data| data.insert_temp(Id::new("quit"), ()));
}

pub(super) fn is_quitting(context: &Context) -> bool {
    context.data(|data| data.get_temp::<()>(Id::new("quit")).is_some())
}

/// Asks for a window of this size, in points.
pub(super) fn resize(context: &Context, size: [u32; 2]) {
    context.data_mut(|data| data.insert_temp(Id::new("resize"), size));
}

pub(super) fn take_size(context: &Context) -> Option<[u32; 2]> {
    context.data_mut(|data| data.remove_temp(Id::new("resize")))
}
