//! Drives the real window through what a user does.
//!
//! The window is watched through the file that it saves and the clipboard. Each step waits until one of
//! those shows its effect, so no result depends on how fast the machine is.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use crate::desktop::{Desktop, Process, wait_for};

/// The fields are in the order in which they are to end.
struct Session {
    clipboard_owner: Option<Process>,
    hashland: Process,
    desktop: Desktop,
}

impl Session {
    /// Opens the window on an empty board that has a file.
    fn open() -> Self {
        let desktop = Desktop::start();
        fs::write(desktop.folder.path().join("board.rle"), "x=0,y=0\n!").unwrap();
        let hashland = Process::start(desktop.command(env!("CARGO_BIN_EXE_hashland")).arg("board.rle"));
        desktop.window();
        let session = Self { clipboard_owner: None, hashland, desktop };
        // With no window manager, keys go to the window under the pointer.
        session.xdotool("mousemove 600 300");
        session.save_until_it_reads("x = 0, y = 0, rule = B3/S23\n!\n");
        session
    }

    fn path(&self, name: &str) -> PathBuf {
        self.desktop.folder.path().join(name)
    }

    fn xdotool(&self, words: &str) {
        self.desktop.xdotool(words);
    }

    fn offer_on_clipboard(&mut self, text: &str) {
        fs::write(self.path("offer.txt"), text).unwrap();
        // `-quiet` keeps it in the foreground, where it can be ended.
        let options = ["-quiet", "-selection", "clipboard", "offer.txt"];
        let mut xclip = self.desktop.command("xclip");
        xclip.args(options).stdout(Stdio::null()).stderr(Stdio::null());
        self.clipboard_owner = Some(Process::start(&mut xclip));
        self.wait_for_clipboard(text);
    }

    #[track_caller]
    fn wait_for_clipboard(&self, text: &str) {
        wait_for(text, || self.desktop.output("xclip", "-out -selection clipboard"), |seen| seen == text);
    }

    #[track_caller]
    fn save_until(&self, what: &str, wanted: impl Fn(&str) -> bool) -> String {
        let save = || {
            // After a run, Save asks whether to replace the file.
            self.xdotool("key ctrl+s sleep 0.2 key ctrl+d");
            fs::read_to_string(self.path("board.rle")).unwrap()
        };
        let saved = wait_for(what, save, wanted);
        // The last question may have come late.
        self.xdotool("sleep 0.2 key ctrl+d");
        saved
    }

    #[track_caller]
    fn save_until_it_reads(&self, text: &str) {
        self.save_until(text, |saved| saved == text);
    }
}

/// A value from an RLE file's `#CXRLE` line.
fn field<'a>(rle: &'a str, name: &str) -> Option<&'a str> {
    rle.split_whitespace().find_map(|word| word.strip_prefix(name))
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_pattern_is_pasted_run_rewound_drawn_on_undone_and_saved() {
    const GLIDER: &str = "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";
    let mut session = Session::open();

    // The glider lands with its middle under the pointer, and the empty board takes its rule.
    session.offer_on_clipboard(&format!("Try this one:\n{GLIDER}").replace('\n', "\r\n"));
    session.xdotool("key ctrl+v click 1");
    let pasted = session.save_until("the pasted glider", |saved| saved.ends_with(GLIDER));
    let (x, y) = field(&pasted, "Pos=").unwrap_or("0,0").split_once(',').unwrap();
    let (x, y): (i64, i64) = (x.parse().unwrap(), y.parse().unwrap());
    let at_12 = |moved: i64, cells: &str| format!("#CXRLE Pos={},{} Gen=12\n{cells}", x + moved, y + moved);

    session.xdotool("key space");
    session.save_until("generation 20", |saved| {
        field(saved, "Gen=").is_some_and(|generation| generation.parse::<u64>().unwrap() >= 20)
    });

    // In reverse to the start, then 13 generations on and one back.
    session.xdotool("key space shift+b");
    session.save_until_it_reads(&pasted);
    session.xdotool(&format!("key {}shift+n", "n ".repeat(13)));
    session.save_until_it_reads(&at_12(3, GLIDER));

    // The pointer has not moved, so this is the cell that the glider's middle started on.
    const DOTTED: &str = "x = 5, y = 5, rule = B36/S23\no2$3bo$4bo$2b3o!\n";
    session.xdotool("key d click 1");
    session.save_until_it_reads(&at_12(1, DOTTED));

    // A stroke in two long jumps leaves no gap, and is one step of undo.
    session.xdotool("mousemove 400 150 mousedown 1 mousemove 650 150 mousemove 900 150 mouseup 1");
    session.save_until("one unbroken row above the rest", |saved| {
        let row = saved.lines().nth(2).and_then(|cells| cells.split_once('o'));
        let width = saved.split_once("x = ").and_then(|(_, rest)| rest.split_once(','));
        row.zip(width).is_some_and(|((length, _), (width, _))| length == width && length.len() > 1)
    });
    session.xdotool("key ctrl+z");
    session.save_until_it_reads(&at_12(1, DOTTED));

    // The keys stay down for many frames, as a person's do.
    session.xdotool("key ctrl+a keydown ctrl+c sleep 0.4 keyup c keyup ctrl");
    session.wait_for_clipboard(DOTTED);
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn keys_that_come_faster_than_frames_each_go_where_they_were_meant() {
    let session = Session::open();
    let quickly = |keys: &str| session.xdotool(&format!("key --delay 0 {keys}"));

    // Into a dialog, out of it, and at once into the next. On the board, `e` and `3` choose tools.
    quickly("g 1 e 3 Return n g Escape n g plus 5 Return");
    session.save_until("generation 1007", |saved| field(saved, "Gen=") == Some("1007"));

    quickly("ctrl+shift+s c o p y period m c Return");
    let copy = || fs::read_to_string(session.path("copy.mc")).unwrap_or_default();
    wait_for("a file by the whole name", copy, |saved| saved.contains("1007"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn undo_takes_the_selection_back_with_its_cells() {
    const ROW: &str = "x = 5, y = 1, rule = B3/S23\n2ob2o!\n";
    let mut session = Session::open();
    session.offer_on_clipboard(ROW);
    session.xdotool("key ctrl+v click 1");
    let pasted = session.save_until("the pasted row", |saved| saved.ends_with(ROW));
    session.xdotool("key ctrl+a greater");
    session.save_until("a column", |saved| saved.contains("x = 1, y = 5"));
    session.xdotool("key ctrl+z");
    session.save_until_it_reads(&pasted);
    session.xdotool("key Delete");
    session.save_until("an empty board", |saved| saved.contains("x = 0, y = 0"));

    // Undoing the clearing selects the cells again, though they were deselected since.
    session.xdotool("key Escape ctrl+z greater");
    session.save_until("a column again", |saved| saved.contains("x = 1, y = 5"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_field_takes_only_the_start_of_a_long_paste() {
    let mut session = Session::open();
    session.offer_on_clipboard(&"ob".repeat(50_000));
    session.xdotool("key ctrl+i ctrl+a ctrl+v ctrl+a ctrl+c");
    let length = || session.desktop.output("xclip", "-out -selection clipboard").len().to_string();
    wait_for("65,536 characters", length, |seen| seen == "65536");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_sleeping_window_obeys_a_request_to_close() {
    use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

    let mut session = Session::open();
    let window = session.desktop.window().parse().unwrap();
    let (server, _) = x11rb::connect(Some(&format!(":{}", session.desktop.number))).unwrap();
    let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let close =
        ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);

    // It is asleep once its main thread has used no processor time for a second.
    let usage = || fs::read_to_string(format!("/proc/{}/schedstat", session.hashland.0.id())).unwrap();
    let second_of_usage = || {
        let before = usage();
        std::thread::sleep(std::time::Duration::from_secs(1));
        (usage() == before).to_string()
    };
    wait_for("the window to sleep", second_of_usage, |is_asleep| is_asleep == "true");
    server.send_event(false, window, EventMask::NO_EVENT, close).unwrap().check().unwrap();
    wait_for("the exit", || format!("{:?}", session.hashland.0.try_wait().unwrap()), |exit| exit != "None");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_stroke_goes_on_when_the_pointer_leaves_the_window_and_comes_back() {
    let session = Session::open();
    session.xdotool(&format!("windowmove {} 0 100 sleep 0.5", session.desktop.window()));
    session.xdotool("mousemove 400 400 key d sleep 0.5 mousedown 1 sleep 0.5 mousemove 400 20 sleep 0.5");
    session.xdotool(
        "mousemove 800 20 sleep 0.5 mousemove 800 300 sleep 0.5 mousemove 800 400 sleep 0.5 mouseup 1",
    );
    // Both ends of the stroke are in the lowest row.
    session.save_until("a stroke with two ends", |saved| {
        saved.rsplit_once('$').is_some_and(|(_, lowest_row)| lowest_row.matches('o').count() == 2)
    });
}

impl Session {
    /// Runs a script through the menu's file dialog.
    fn run_script(&self, source: &str) {
        fs::write(self.path("s.py"), format!("import golly as g\n{source}")).unwrap();
        self.xdotool("key ctrl+shift+r s period p y Return");
    }

    /// Waits until the last script's Python has ended, and the window takes commands again.
    fn wait_for_end_of_script(&mut self) {
        self.offer_on_clipboard("not yet");
        let copy = || {
            self.xdotool("key ctrl+a ctrl+c sleep 0.2");
            self.desktop.output("xclip", "-out -selection clipboard")
        };
        wait_for("the script to end", copy, |copied| copied.starts_with("x = "));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and Python"]
fn esc_stops_a_script_and_one_undo_brings_back_the_unsaved_tab_that_it_closed() {
    let mut session = Session::open();
    session.xdotool("key d click 1");
    session.run_script(
        "\
import os
g.new('gone')
g.addlayer(); g.setlayer(0); g.dellayer()
for x in range(int(g.getstring('How many?', '3'))):
    g.setcell(x, 0, 1)
    g.update()
g.setclipstr('waiting')
open('pid', 'w').write(str(os.getpid()))
while True: pass",
    );
    // Until the question has come, Enter is a command that the script holds off.
    let answer = || {
        session.xdotool("key Return");
        session.desktop.output("xclip", "-out -selection clipboard")
    };
    wait_for("the script's answer", answer, |copied| copied == "waiting");
    let pid = wait_for(
        "its id",
        || fs::read_to_string(session.path("pid")).unwrap_or_default(),
        |id| !id.is_empty(),
    );
    session.xdotool("key Escape");
    session.wait_for_end_of_script();
    session.wait_for_clipboard("x = 3, y = 1, rule = B3/S23\n3o!\n");
    assert!(!PathBuf::from(format!("/proc/{pid}")).exists());

    session.xdotool("key ctrl+z");
    session
        .save_until("the cell that was drawn", |saved| saved.ends_with("x = 1, y = 1, rule = B3/S23\no!\n"));
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and Python"]
fn a_script_gets_keys_and_clicks_and_its_error_is_shown_with_its_line() {
    let session = Session::open();
    session.run_script(
        "\
seen = []
g.getevent()
g.setclipstr('listening')
while len(seen) < 2:
    seen += [words for words in [g.getevent().split()] if words[:1] in (['key'], ['click'])]
raise ValueError(f'{seen[0]} {seen[1][3:]} {g.getpop()}')",
    );
    session.wait_for_clipboard("listening");
    session.xdotool("key shift+q click 1");

    // The bar's Details button opens the output, which has a button to copy it.
    let copy_details = || {
        session.xdotool("mousemove 945 615 click 1 sleep 0.3 mousemove 970 512 click 1 sleep 0.3");
        session.desktop.output("xclip", "-out -selection clipboard")
    };
    let error = "s.py:7: ValueError: ['key', 'q', 'shift'] ['left', 'none'] 0\n";
    wait_for("the error", copy_details, |copied| copied.ends_with(error));
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and Python"]
fn opening_a_script_does_not_run_it() {
    let session = Session::open();
    fs::write(session.path("s.py"), "open('ran', 'w')").unwrap();
    session.xdotool("key ctrl+o s period p y Return sleep 1 key d click 1");
    session.save_until("a cell", |saved| saved.ends_with("o!\n"));
    assert!(!session.path("ran").exists());
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_search_is_kept_and_its_soups_and_the_clipboard_open_beside_the_board() {
    let mut session = Session::open();
    let window = session.desktop.window();
    let wait_for_title = |session: &Session, start: &str| {
        let title = || session.desktop.output("xdotool", &format!("getwindowname {window}"));
        wait_for(start, title, |title| title.starts_with(start));
    };
    session.xdotool("key ctrl+k sleep 0.3 key s e a r c h space s o u p s Return sleep 0.5");
    // The button starts and stops the search in turn, and each stop saves it.
    let click_and_read = || {
        session.xdotool("mousemove 860 164 click 1 sleep 0.5");
        fs::read_to_string(session.path("searches/1.json")).unwrap_or_default()
    };
    wait_for("a block", click_and_read, |census| census.contains("xs4_33"));
    session.xdotool("sleep 0.5 mousemove 860 400 click 1");
    wait_for_title(&session, "Soup ");

    session.offer_on_clipboard("#N Pasted\n3o!");
    session.xdotool("mousemove 500 300 key ctrl+k sleep 0.3 key o p e n space t h e space c l i p Return");
    wait_for_title(&session, "Pasted");
    session.xdotool("key ctrl+Tab");
    wait_for_title(&session, "board.rle");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_program_that_asks_for_the_clipboard_and_ends_does_not_end_the_window() {
    let session = Session::open();
    // With nothing to copy, it is miniquad that takes the clipboard.
    session.xdotool("keydown ctrl+c sleep 0.4 keyup c keyup ctrl sleep 0.2");
    crate::lost_work::send(&session.hashland.0, "STOP");
    session.desktop.output("timeout", "0.5 xclip -out -selection clipboard");
    crate::lost_work::send(&session.hashland.0, "CONT");
    session.xdotool("key d click 1");
    session.save_until("a drawn cell", |saved| saved.ends_with("o!\n"));
}
