//! Picking a file to open, or a name to save under: by a dialog of our own on a desktop, and by the browser's in a page.

#[cfg(not(target_family = "wasm"))]
mod listing;
#[cfg_attr(target_family = "wasm", path = "picker_page.rs")]
mod picker;

use std::path::Path;

use super::widgets;
pub(super) use picker::FilePicker;

/// A file's name without its extension, and the extension, such as `mc.gz`.
pub(super) fn split_name(path: &Path) -> (String, String) {
    let name = widgets::title_of(path);
    let unzipped = name.len() - if name.to_ascii_lowercase().ends_with(".gz") { 3 } else { 0 };
    let dot = name[..unzipped].rfind('.').unwrap_or(unzipped);
    (name[..dot].to_owned(), name[dot..].trim_start_matches('.').to_owned())
}
