//! Keeps Xlib from ending the process over another program's window.
//!
//! miniquad answers requests for the clipboard through Xlib. If the window that asked has closed meanwhile, the answer
//! fails, and Xlib's own handler exits at once, with all unsaved work.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_ulong, c_void};
use std::sync::OnceLock;

use x11rb::protocol::xproto::WINDOW_ERROR;

/// The start of Xlib's `XErrorEvent`.
#[repr(C)]
struct ErrorEvent {
    kind: c_int,
    display: *mut c_void,
    resource: c_ulong,
    serial: c_ulong,
    error_code: u8,
}

type Handler = unsafe extern "C" fn(*mut c_void, *mut ErrorEvent) -> c_int;

static FORMER_HANDLER: OnceLock<Handler> = OnceLock::new();

/// Call it once miniquad has opened its window, because that resets the handler.
pub(super) fn ignore_closed_windows() {
    // SAFETY: Both names end in a zero. The library is the one that miniquad has loaded, and it is never closed here.
    // The function has this type in Xlib's header.
    unsafe {
        let library = libc::dlopen(c"libX11.so.6".as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD);
        if library.is_null() {
            return;
        }
        let function = libc::dlsym(library, c"XSetErrorHandler".as_ptr());
        let set_handler: Option<unsafe extern "C" fn(Handler) -> Option<Handler>> =
            std::mem::transmute(function);
        if let Some(former) = set_handler.and_then(|set_handler| set_handler(handle)) {
            FORMER_HANDLER.get_or_init(|| former);
        }
    }
}

unsafe extern "C" fn handle(display: *mut c_void, event: *mut ErrorEvent) -> c_int {
    // SAFETY: Xlib passes a valid event, and the former handler gets the same arguments.
    unsafe {
        match FORMER_HANDLER.get() {
            Some(former) if (*event).error_code != WINDOW_ERROR => former(display, event),
            _ => 0,
        }
    }
}
