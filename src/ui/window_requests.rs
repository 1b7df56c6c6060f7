//! What a screen can ask of the window. The shell acts on it at the end of the frame.

use egui::{Context, Id};

/// Closes the window, without asking.
pub(super) fn quit(context: &Context) {
    context.data_mut(|data| data.insert_temp(Id::new("quit"), ()));
}

pub(super) fn take_quit(context: &Context) -> bool {
    context.data_mut(|data| data.remove_temp::<()>(Id::new("quit")).is_some())
}

/// Asks for a window of this size, in points.
pub(super) fn resize(context: &Context, size: [u32; 2]) {
    context.data_mut(|data| data.insert_temp(Id::new("resize"), size));
}

pub(super) fn take_size(context: &Context) -> Option<[u32; 2]> {
    context.data_mut(|data| data.remove_temp(Id::new("resize")))
}

/// Says that something follows the pointer in this area, to be placed by a click. On a touch screen a finger there
/// then moves it, and a tap on it places it.
pub(super) fn aim_within(context: &Context, area: egui::Rect) {
    context.data_mut(|data| data.insert_temp(Id::new("aiming area"), Some(area)));
}

pub(super) fn take_aiming_area(context: &Context) -> Option<egui::Rect> {
    let area = context.data_mut(|data| data.remove_temp(Id::new("aiming area")))?;
    if context.memory(|memory| memory.top_modal_layer().is_some()) { None } else { area }
}
