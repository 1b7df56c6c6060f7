//! Tells a page's scripts what they need to know of the screen: where text is typed, where a piece is aimed, and what
//! a screen reader is to say.

use egui::{Context, Rect};
use platform::page;

use crate::ui::{Screen, window_requests};

/// Called at the end of a pass.
pub(super) fn report(context: &Context, screen: &dyn Screen) {
    let in_pixels = |rect: Option<Rect>| {
        let Some(Rect { min, max }) = rect.map(|rect| rect * context.pixels_per_point()) else {
            return String::new();
        };
        format!("{} {} {} {}", min.x, min.y, max.x, max.y)
    };
    page::tell("typing", in_pixels(context.output(|output| output.ime).map(|field| field.rect)));
    page::tell("aiming", in_pixels(window_requests::take_aiming_area(context)));
    page::tell("summary", screen.summary().unwrap_or_default());
}
