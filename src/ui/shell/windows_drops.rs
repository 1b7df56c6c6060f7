//! Files that are dropped on the window under Windows.
//!
//! miniquad never reports such a file, and panics if it cannot read it, as with a folder. So the message is taken
//! from the thread's queue before miniquad sees it.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;

use windows_sys::Win32::System::Threading::GetCurrentThreadId;
use windows_sys::Win32::UI::Shell::{DragFinish, DragQueryFileW, HDROP};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CallNextHookEx, MSG, PM_REMOVE, SetWindowsHookExW, WH_GETMESSAGE, WM_DROPFILES, WM_NULL,
};

thread_local! {
    static DROPPED: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
}

/// Starts to collect the files that are dropped on this thread's windows.
pub(super) fn watch() {
    // SAFETY: the hook is a function of this program, and is set for this thread only.
    unsafe { SetWindowsHookExW(WH_GETMESSAGE, Some(on_message), null_mut(), GetCurrentThreadId()) };
}

pub(super) fn is_any_waiting() -> bool {
    DROPPED.with_borrow(|dropped| !dropped.is_empty())
}

pub(super) fn take() -> Vec<PathBuf> {
    DROPPED.take()
}

unsafe extern "system" fn on_message(code: i32, removal: usize, message: isize) -> isize {
    // SAFETY: for this hook the last argument points to a message, which the hook may change. That of a drop holds a
    // handle that its receiver frees.
    unsafe {
        if code >= 0
            && removal & PM_REMOVE as usize != 0
            && let Some(message) = (message as *mut MSG).as_mut()
            && message.message == WM_DROPFILES
        {
            let files = message.wParam as HDROP;
            for index in 0..DragQueryFileW(files, u32::MAX, null_mut(), 0) {
                let mut name = vec![0; DragQueryFileW(files, index, null_mut(), 0) as usize + 1];
                let length = DragQueryFileW(files, index, name.as_mut_ptr(), name.len() as u32);
                DROPPED.with_borrow_mut(|dropped| {
                    dropped.push(OsString::from_wide(&name[..length as usize]).into())
                });
            }
            DragFinish(files);
            message.message = WM_NULL;
        }
        CallNextHookEx(null_mut(), code, removal, message)
    }
}

#[test]
fn a_dropped_folder_and_a_long_path_are_collected_and_their_message_goes_no_further() {
    use windows_sys::Win32::System::Memory::{GPTR, GlobalAlloc};
    use windows_sys::Win32::UI::WindowsAndMessaging::{PeekMessageW, PostThreadMessageW};

    let paths = ["C:\\windows".to_owned(), format!("C:\\{}é.rle", "long\\".repeat(80))];
    // A `DROPFILES`: where the names start, a point, a flag, and that the names are wide.
    let header = [20u32, 0, 0, 0, 1].map(u32::to_le_bytes).concat();
    let names = format!("{}\0\0", paths.join("\0"));
    let bytes: Vec<u8> = header.into_iter().chain(names.encode_utf16().flat_map(u16::to_le_bytes)).collect();
    watch();
    // SAFETY: the block has the size of the bytes, and a zeroed message is valid.
    let message = unsafe {
        let block = GlobalAlloc(GPTR, bytes.len());
        block.cast::<u8>().copy_from(bytes.as_ptr(), bytes.len());
        let mut message: MSG = std::mem::zeroed();
        PeekMessageW(&mut message, null_mut(), 0, 0, PM_REMOVE);
        PostThreadMessageW(GetCurrentThreadId(), WM_DROPFILES, block as usize, 0);
        assert_ne!(PeekMessageW(&mut message, null_mut(), 0, 0, PM_REMOVE), 0);
        message.message
    };
    assert_eq!((message, take()), (WM_NULL, paths.map(PathBuf::from).to_vec()));
}
