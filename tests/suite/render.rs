//! `hashland render`, checked by decoding what it writes.

use std::fs;

use crate::commands::TestFolder;

pub struct GifFrame {
    pub width: usize,
    pub pixels: Vec<[u8; 3]>,
    /// In hundredths of a second.
    pub delay: u16,
}

/// Each frame as a viewer shows it.
pub fn gif_frames(file: fs::File) -> Vec<GifFrame> {
    let mut decoder = gif::Decoder::new(file).unwrap();
    let palette: Vec<[u8; 3]> = decoder.global_palette().unwrap().as_chunks().0.to_vec();
    let width = usize::from(decoder.width());
    let mut pixels = vec![[0; 3]; width * usize::from(decoder.height())];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, &ink) in frame.buffer.iter().enumerate() {
            pixels[(top + at / across) * width + left + at % across] = palette[usize::from(ink)];
        }
        frames.push(GifFrame { width, pixels: pixels.clone(), delay: frame.delay });
    }
    frames
}

struct RenderFolder(TestFolder);

impl RenderFolder {
    fn new() -> Self {
        Self(TestFolder::new())
    }

    /// The exit status and standard error.
    fn call(&self, arguments: &str) -> (i32, String) {
        let (status, _, err) = self.0.call(&format!("render {arguments}"));
        (status, err)
    }

    fn file(&self, arguments: &str, name: &str) -> fs::File {
        assert_eq!(self.call(&format!("{arguments} --out {name}")), (0, String::new()));
        fs::File::open(self.0.0.path().join(name)).unwrap()
    }

    /// The width, and the pixels.
    fn png(&self, arguments: &str) -> (usize, Vec<[u8; 3]>) {
        let mut decoder = png::Decoder::new(self.file(arguments, "out.PNG"));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size()];
        (reader.next_frame(&mut bytes).unwrap().width as usize, bytes.as_chunks().0.to_vec())
    }

    /// Each frame as a viewer shows it, in the manner of [`cells`], and the length in hundredths of a second.
    fn gif(&self, arguments: &str) -> (Vec<String>, u16) {
        let shown = gif_frames(self.file(arguments, "out.gif"));
        let frames = shown.iter().map(|frame| cells(frame.width, &frame.pixels)).collect();
        let length = shown.iter().map(|frame| frame.delay).sum();
        (frames, length)
    }
}

/// The bright cells of a trimmed picture at 24 pixels a cell, without its margin.
fn cells(width: usize, pixels: &[[u8; 3]]) -> String {
    let inner = |side: usize| (36..side - 24).step_by(24);
    let row = |y: usize| {
        inner(width).map(|x| if pixels[y * width + x][1] > 128 { 'O' } else { '.' }).collect::<String>()
    };
    inner(pixels.len() / width).map(row).collect::<Vec<String>>().join(" ")
}

#[test]
fn a_png_shows_the_last_generation_in_either_theme_at_any_distance() {
    let folder = RenderFolder::new();
    for (arguments, expected) in [
        ("--gens 1", "O.O .OO .O."),
        ("--gens 2^100", ".O. ..O OOO"),
        ("--gens 8 --area 1,2,5x3", "..O.. ...O. .OOO."),
        ("--gens 2^100 --area -2^100,-1,2x1", ".."),
        ("--gens 0 --theme light", "O.O OO. ..."),
    ] {
        let (width, pixels) = folder.png(&format!("glider {arguments}"));
        assert_eq!(cells(width, &pixels), expected);
    }
}

#[test]
fn a_size_is_kept_and_sparse_cells_show_in_it() {
    let (width, pixels) = RenderFolder::new().png("metacatacryst --gens 0 --size 300x200");
    assert_eq!((width, pixels.len()), (300, 300 * 200));
    assert!((3..52).contains(&pixels.iter().filter(|pixel| pixel[1] > 64).count()));
}

#[test]
fn each_state_has_a_color_and_live_cells_are_the_brightest() {
    let folder = RenderFolder::new();
    for (rule, row) in [("LifeHistory", "AFDB"), ("23/3/256", "AByOpA"), ("QuadLife", "DACB")] {
        fs::write(folder.0.0.path().join("row.rle"), format!("x = 4, y = 1, rule = {rule}\n{row}!")).unwrap();
        let (width, pixels) = folder.png("row.rle");
        let shown = [36, 60, 84, 108].map(|x| pixels[36 * width + x]);
        assert!(
            (1..4).all(|at| shown[at] != pixels[width + 1] && !shown[..at].contains(&shown[at])),
            "{rule}"
        );
        assert!(shown[1..].iter().all(|color| color[1] < shown[0][1]), "{rule}");
    }
}

#[test]
fn the_outside_of_a_strip_is_shaded_along_its_two_edges_only() {
    let (width, pixels) = RenderFolder::new().png("block --rule B3/S23:T0,4 --size 480x480 --no-lines");
    let [above, left, right, below] =
        [(240, 0), (0, 230), (479, 230), (240, 479)].map(|(x, y)| pixels[y * width + x]);
    assert!(above == below && left == right && above != left);
}

#[test]
fn a_gif_frames_the_whole_run() {
    let (frames, length) = RenderFolder::new().gif("glider --gens 5 --step 4 --fps 30");
    assert_eq!(frames, [".O.. ..O. OOO. .... ....", ".... ..O. ...O .OOO ....", ".... .... .O.O ..OO ..O."]);
    assert_eq!(length, 10);
}

#[test]
fn a_gif_of_one_period_loops_without_a_repeated_frame() {
    assert_eq!(RenderFolder::new().gif("blinker --from 1 --gens 2").0, [".O. .O. .O.", "... OOO ..."]);
}

#[test]
fn a_loop_follows_a_ship_for_one_period() {
    let folder = RenderFolder::new();
    let (frames, _) = folder.gif("copperhead --loop");
    assert_eq!(frames.len(), 10);
    // The ship has moved by then, and the camera has moved with it.
    assert_eq!(folder.gif("copperhead --loop --from 1000").0, frames);
}

#[test]
fn ages_give_a_blinker_s_centre_another_color_than_its_ends() {
    let folder = RenderFolder::new();
    let differ = |arguments: &str| {
        let (width, pixels) = folder.png(arguments);
        pixels[36 * width + 36] != pixels[36 * width + 60]
    };
    assert!(differ("blinker --gens 20 --ages"));
    assert!(!differ("blinker --gens 20"));
}

#[test]
fn labels_are_drawn_unless_they_are_turned_off() {
    let folder = RenderFolder::new();
    let cells = "x = 9, y = 9\no8$8bo!";
    fs::write(folder.0.0.path().join("plain.rle"), cells).unwrap();
    let labelled = format!("#C [[ LABEL 4 4 24 \"Here\" ]]\n{cells}");
    fs::write(folder.0.0.path().join("labelled.rle"), labelled).unwrap();
    assert!(folder.png("labelled.rle") != folder.png("plain.rle"));
    assert!(folder.png("labelled.rle --no-labels") == folder.png("plain.rle"));
}

#[test]
fn frames_are_spread_over_the_run_and_are_never_more_than_its_generations() {
    let folder = RenderFolder::new();
    assert_eq!(
        [7, 500].map(|frames| folder.gif(&format!("glider --gens 10 --frames {frames}")).0.len()),
        [7, 11]
    );
}

#[test]
fn bad_requests_are_refused_and_write_nothing() {
    let folder = RenderFolder::new();
    for (arguments, status, cause) in [
        ("glider --gens 4 --out a.jpg", 1, ".png or .gif"),
        ("glider --gens 1e9 --step 1 --out a.gif", 1, "at most 10000 frames"),
        ("glider --gens 4 --out nowhere/a.gif", 1, "nowhere"),
        ("nothing.rle --gens 4 --out a.png", 1, "nothing.rle"),
        ("acorn --loop --out a.gif", 1, "can loop"),
        ("glider --gens 4 --step 0 --out a.gif", 2, "at least 1"),
        ("glider --gens 4 --size 99999x9 --out a.png", 2, "8192"),
    ] {
        let (got, message) = folder.call(arguments);
        assert!(got == status && message.contains(cause), "{arguments}: {got} {message}");
    }
    assert_eq!(folder.0.0.path().read_dir().unwrap().count(), 1, "only r.rle is there");
}
