use std::fs;

use hashland::formats;

use super::read;

#[test]
fn the_extension_chooses_the_format_and_gz_zips_it() {
    let folder = tempfile::tempdir().unwrap();
    let document = read("bo$2bo$3o!");
    for (name, start) in [
        ("a.rle", &b"x = 3"[..]),
        ("a.MC", b"[M2]"),
        ("a.cells", b".O"),
        ("a.life", b"#Life 1.05"),
        ("a.lif", b"#Life 1.06"),
        ("a.gol", b"{"),
        ("a.json", b"{"),
        ("a.b.mc.gz", b"\x1f\x8b"),
    ] {
        let path = folder.path().join(name);
        formats::save(&path, &document).unwrap();
        assert!(fs::read(&path).unwrap().starts_with(start), "{name}");
        assert_eq!(formats::load(&path).unwrap().pattern(), document.universe.pattern());
    }
    for name in ["a", "a.txt", "a.gz"] {
        let error = formats::save(folder.path().join(name), &document).unwrap_err();
        assert!(error.to_string().contains(&format!("{name}: the name must end in")));
    }
}

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.cells");
    fs::write(&path, "old").unwrap();
    formats::save(&path, &read("x = 1, y = 1, rule = HackOfLife\nB!")).unwrap_err();
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_save_respects_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [link, file, plain] = ["link.rle", "file.rle", "plain"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    let set_mode = |mode| fs::set_permissions(&file, fs::Permissions::from_mode(mode)).unwrap();
    symlink("file.rle", &link).unwrap();
    fs::write(&plain, "").unwrap();
    formats::save(&link, &read("o!")).unwrap();
    assert_eq!(mode(&file), mode(&plain));

    set_mode(0o640);
    formats::save(&link, &read("2o!")).unwrap();
    assert!(link.is_symlink());
    assert_eq!(mode(&file), 0o640);

    set_mode(0o440);
    assert!(formats::save(&link, &read("3o!")).unwrap_err().to_string().contains("read-only"));
    assert_eq!(formats::load(&file).unwrap().population(), 2u8.into());
}
