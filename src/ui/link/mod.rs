//! Links in the window: the dialog that makes one, and the screen that opens one.

mod dialog;
mod loader;

pub(super) use dialog::{LinkDialog, LinkRequest, share};
pub(super) use loader::{LinkLoader, OpenedText};
