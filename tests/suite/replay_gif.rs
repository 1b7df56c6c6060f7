//! `hashland replay --gif`, checked by decoding what it writes.

use std::fs::File;
use std::path::Path;

use crate::commands::{hashland_in, parts};
use crate::render::gif_frames;

/// The exit status and standard error.
fn call(folder: &Path, arguments: &str) -> (i32, String) {
    let (status, _, err) = parts(hashland_in(folder).args(arguments.split(' ')).output().unwrap());
    (status, err)
}

/// Plants a block in four turns, hatches it, and waits.
fn recorded() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("keys"), ">\nL\nJ\nN\n_\n.\n").unwrap();
    let played =
        call(folder.path(), "match --players 1 --arena torus:20x10 --keys keys --record game.replay");
    assert_eq!(played.0, 0, "{}", played.1);
    folder
}

/// How many pixels are red in each frame, as a viewer shows it.
fn red_pixels(folder: &Path, options: &str) -> Vec<usize> {
    let written = call(folder, &format!("replay game.replay --gif out.gif {options}"));
    assert_eq!(written.0, 0, "{}", written.1);
    let frames = gif_frames(File::open(folder.join("out.gif")).unwrap());
    frames
        .iter()
        .map(|frame| frame.pixels.iter().filter(|[red, green, _]| *red > 200 && *green < 128).count())
        .collect()
}

#[test]
fn a_gif_shows_the_generator_each_seed_and_then_the_cells() {
    let folder = recorded();
    let red = red_pixels(folder.path(), "--verify");
    assert!(
        red.len() == 7 && red[0] > 0 && red[..6].is_sorted_by(|a, b| a < b) && red[5] == red[6],
        "{red:?}"
    );
    assert_eq!(red_pixels(folder.path(), "--from 1 --turns 5 --frames 3"), [red[1], red[3], red[5]]);
}

#[test]
fn spare_frames_show_the_inside_of_a_leap() {
    let folder = tempfile::tempdir().unwrap();
    // A T-tetromino, which grows to 20 cells in eight generations.
    std::fs::write(folder.path().join("keys"), ">\nH\nL\nJ\n_\nleap 8\n").unwrap();
    let played =
        call(folder.path(), "match --players 1 --arena torus:20x20 --keys keys --record game.replay");
    assert_eq!(played.0, 0, "{}", played.1);
    let [all, half, none] =
        [99, 5, 2].map(|frames| red_pixels(folder.path(), &format!("--from 5 --frames {frames}")));
    assert!(all.len() == 9 && all[0] < all[1] && all[1] < all[8], "{all:?}");
    assert_eq!((half, none), ([0, 2, 4, 6, 8].map(|frame| all[frame]).into(), vec![all[0], all[8]]));
}

#[test]
fn a_gif_that_cannot_be_made_is_refused_with_the_cause_and_leaves_no_file() {
    let folder = recorded();
    for (options, cause) in [
        ("--gif game.replay", "must end in .gif"),
        ("--gif a.gif --from 7", "past the last turn, 6"),
        ("--gif missing/a.gif", "missing/a.gif: cannot write"),
    ] {
        let (status, message) = call(folder.path(), &format!("replay game.replay {options}"));
        assert!(status == 1 && message.contains(cause), "{message}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}
