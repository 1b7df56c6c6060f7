//! The `hashland` binary, as a script meets it.

use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder with `r.rle`, the R-pentomino, in it.
pub struct TestFolder(pub TempDir);

impl TestFolder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap()).with("r.rle", "#N R\nx = 3, y = 3\nb2o$2o$bo!")
    }

    pub fn with(self, name: &str, text: impl AsRef<[u8]>) -> Self {
        fs::write(self.0.path().join(name), text).unwrap();
        self
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = hashland_in(self.0.path());
        command.args(arguments.split(' '));
        command
    }

    /// Runs a shell script, in which `$0` is hashland.
    pub fn shell(&self, script: &str) -> Command {
        let mut command = isolated("sh", self.0.path());
        command.args(["-c", script, env!("CARGO_BIN_EXE_hashland")]);
        command
    }

    /// The exit status, standard output and standard error.
    pub fn call(&self, arguments: &str) -> (i32, String, String) {
        parts(self.command(arguments).output().unwrap())
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        let (status, out, err) = self.call(&format!("{arguments} --json"));
        assert_eq!((status, &*err), (0, ""));
        serde_json::from_str(&out).unwrap()
    }
}

pub fn hashland_in(folder: &Path) -> Command {
    isolated(env!("CARGO_BIN_EXE_hashland"), folder)
}

/// A program that runs in a folder, without the user's display, settings and files.
fn isolated(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env("HASHLAND_HOME", folder.join("home"));
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "HASHLAND_LOG", "HASHLAND_PASSWORD"] {
        command.env_remove(variable);
    }
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn parts(output: Output) -> (i32, String, String) {
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn run_reports_in_json_and_in_words() {
    let folder = TestFolder::new();
    let report = folder.json("run r.rle --gens 1103");
    let digest = report["digest"].as_str().unwrap();
    let bbox = json!({"x": "-240", "y": "-258", "width": "501", "height": "525"});
    assert_eq!(
        report,
        json!({"generation": "1103", "population": "116", "rule": "B3/S23", "bbox": bbox, "colors": null, "digest": digest})
    );
    let words =
        "generation  1103\npopulation  116\nrule        B3/S23\nbounds      501 x 525, from (-240, -258)";
    assert_eq!(folder.call("run r.rle --gens 1103").1, format!("{words}\ndigest      {digest}\n"));
}

#[test]
fn colors_are_counted_and_an_empty_board_has_no_box() {
    let folder = TestFolder::new().with("c.rle", "x = 0, y = 0, rule = HackOfLife\nA2.2G!");
    assert_eq!(folder.json("run c.rle --gens 0")["colors"], json!(["1", "0", "0", "0", "0", "0", "2"]));
    assert_eq!(folder.json("run c.rle --gens 1")["bbox"], Value::Null);
}

#[test]
fn a_dash_stands_for_standard_input_and_output() {
    let folder = TestFolder::new();
    let input = fs::File::open(folder.0.path().join("r.rle")).unwrap();
    let (_, out, _) = parts(folder.command("run - --gens 1 --out -").stdin(input).output().unwrap());
    assert_eq!(out, "#CXRLE Pos=0,0 Gen=1\n#N R\nx = 3, y = 3, rule = B3/S23\n3o$o$2o!\n");
}

#[test]
fn a_saved_fuzzy_run_goes_on_as_if_it_had_never_stopped() {
    let folder = TestFolder::new();
    let start = "run r.rle --rule B2(40)3/S2(90)3:T30,30";
    let whole = folder.json(&format!("{start} --seed 7 --gens 60"));
    assert_ne!(whole, folder.json(&format!("{start} --seed 8 --gens 60")));
    for half in ["half.rle", "half.mc.gz", "half.gol"] {
        folder.json(&format!("{start} --seed 7 --gens 23 --out {half}"));
        assert_eq!(folder.json(&format!("run {half} --gens 37")), whole);
    }
}

#[test]
fn bad_input_exits_with_1_and_wrong_usage_with_2() {
    // These generations of a chaotic rule would never end, so the refusal must come first.
    let folder = TestFolder::new().with("c.rle", "x = 0, y = 0, rule = B2/SColors\n2B$2B$3.B!");
    for (arguments, status, cause) in [
        ("run missing --gens 1", 1, "missing: no such file or built-in pattern"),
        ("run ./acorn --gens 1", 1, "./acorn: "),
        ("run missing.rle --gens 1", 1, "missing.rle: "),
        ("run r.rle --gens 1 --rule B3/S2x", 1, "B3/S2x"),
        ("run c.rle --gens 1e30 --out a.txt", 1, "a.txt: the name must end in"),
        ("run c.rle --gens 1e30 --out missing/a.rle", 1, "cannot write in the folder missing"),
        ("run c.rle --gens 1e30 --out a.cells", 1, "cannot hold colours"),
        ("run c.rle --gens 1e30 --memory 1MiB", 1, "c.rle: stopped at generation"),
        ("run r.rle", 2, "--gens"),
        ("run r.rle --gens -1", 2, "whole number"),
        ("run r.rle --gens 1 --memory 4000", 2, "4000MiB"),
        ("run r.rle --gens 1 --threads 0", 2, "from 1 to"),
        ("run r.rle --gens 1 --engine fast", 2, "hashlife"),
        ("run r.rle --gens 1 --json --out -", 2, "standard output"),
    ] {
        let (found, out, err) = folder.call(arguments);
        assert_eq!((found, &*out), (status, ""), "{arguments}");
        assert!(err.contains(cause), "{arguments}: {err}");
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}

#[test]
fn surprises_are_noted_on_standard_error() {
    for (arguments, note) in [
        ("--engine hashlife --rule Life:T9,9", "HashLife cannot run a bounded grid"),
        ("--engine hashlife --rule B3(50)/S23", "HashLife cannot run a fuzzy rule"),
        ("--rule Life:P1,1", "outside the grid"),
        ("--out a.lif", "does not keep the generation"),
    ] {
        let (status, _, err) = TestFolder::new().call(&format!("run r.rle --gens 1 {arguments}"));
        assert!(status == 0 && err.contains(note), "{arguments}: {err}");
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = TestFolder::new();
    for arguments in ["run r.rle --gens 1", "run r.rle --gens 1 --out -", "completions bash", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let (status, _, err) = parts(folder.command(arguments).stdout(writer).output().unwrap());
        assert_eq!((status, &*err), (0, ""));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_the_window_points_to_run() {
    let (status, _, err) = TestFolder::new().call("r.rle");
    assert!(status == 1 && err.contains("hashland run"), "{err}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_display_that_cannot_be_opened_is_an_error_and_no_panic() {
    let (status, _, err) =
        parts(TestFolder::new().command("r.rle").env("DISPLAY", "nonsense").output().unwrap());
    assert!(status == 1 && err.contains("hashland run") && !err.contains("panicked"), "{err}");
}

#[test]
fn a_built_in_pattern_opens_by_name_unless_a_file_is_meant() {
    let folder = TestFolder::new().with("acorn", "x = 1, y = 1\no!");
    assert_eq!(folder.json("run R_Pentomino --gens 1103")["population"], "116");
    assert_eq!(folder.json("run acorn --gens 0")["population"], "1");
    for missing in ["./glider", "r.pentomino"] {
        assert_eq!(folder.call(&format!("run {missing} --gens 0")).0, 1, "{missing}");
    }
}

#[test]
fn a_file_that_golly_cannot_use_says_so_and_names_one_that_it_can() {
    let folder = TestFolder::new().with("far.rle", "#CXRLE Pos=5000000000,0\nx = 3, y = 1\n3o!");
    for (arguments, cause, form) in [
        ("r.rle --rule B017/S1 --out a.mc", "under B0", "FILE.rle"),
        ("far.rle --out a.rle", "32-bit", "FILE.mc"),
        ("far.rle --out -", "32-bit", "FILE.mc"),
        ("r.rle --rule HighLife --out a.cells", "as Life", "FILE.rle"),
        ("r.rle --rule HackOfLife --out a.rle", "does not have the rule", "--rule B3/S23"),
    ] {
        let (status, _, err) = folder.call(&format!("run {arguments} --gens 0"));
        assert!(status == 0 && err.contains(cause) && err.contains(form), "{arguments}: {err}");
    }
}

#[cfg(unix)]
#[test]
fn a_files_name_cannot_send_escape_sequences_to_the_terminal() {
    const NAME: &str = "a\u{1b}]0;title\u{7}\u{9b}2J\r.rle";
    let folder = TestFolder::new().with(NAME, "x = 3, y = 1\n3o");
    for arguments in ["run NAME --gens 1", "run no-NAME --gens 1", "run r.rle NAME --gens 1", "replay NAME"] {
        let (_, _, err) = folder.call(&arguments.replace("NAME", NAME));
        assert!(err.contains(r"a\u{1b}]0;title"), "{arguments}: {err}");
        assert!(!err.contains(|character: char| character.is_control() && character != '\n'), "{err:?}");
    }
}

#[test]
fn an_apgcode_goes_in_as_a_file_and_comes_out_of_identify() {
    let folder = TestFolder::new().with("code.txt", "xp2_7\n").with("xs4_33", "3o!");
    assert_eq!(folder.json("run xq4_153/b36s23 --gens 0")["rule"], "B36/S23");
    assert_eq!(folder.json("identify glider")["apgcode"], "xq4_153");
    assert_eq!(folder.json("identify code.txt")["apgcode"], "xp2_7");
    assert_eq!(folder.json("identify xs4_33")["apgcode"], "xp2_7");
    assert_eq!(folder.json("identify xq1_03_3 --rule /2/3")["apgcode"], "xq1_03_3");
    assert_eq!(folder.json("identify r.rle").get("apgcode"), Some(&Value::Null));
    assert!(folder.call("identify xs6_696").1.contains("\napgcode     xs6_696\n"));
}

#[test]
fn the_summary_counts_states_by_name() {
    let folder = TestFolder::new();
    let out = folder.call("run xp2_7 --rule LifeHistory --gens 1").1;
    assert!(out.contains("population  5\n            3 alive\n            2 history\n"), "{out}");
    assert_eq!(folder.json("run xp2_7 --rule LifeHistory --gens 1")["colors"], Value::Null);
}

#[test]
fn every_command_has_examples_and_is_completed() {
    let folder = TestFolder::new();
    let commands = [
        "run",
        "identify",
        "render",
        "search",
        "script",
        "collection",
        "match",
        "replay",
        "host",
        "join",
        "completions",
    ];
    for command in commands {
        let help = folder.call(&format!("{command} --help")).1;
        let examples = help.split_once("Examples:").unwrap().1;
        assert!(examples.contains(&format!("hashland {command}")), "{help}");
    }
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        let (status, script, _) = folder.call(&format!("completions {shell}"));
        assert!(status == 0 && commands.iter().chain(&["gens"]).all(|word| script.contains(word)), "{shell}");
    }
}

#[test]
fn identify_says_that_a_settled_board_is_already_stable() {
    let folder = TestFolder::new();
    folder.json("run r.rle --gens 5000 --out ash.rle");
    let words = folder.call("identify ash.rle").1;
    assert!(words.contains("already stable") && !words.contains("5000"), "{words}");
    assert_eq!(folder.json("identify ash.rle")["already"], true);
    assert_eq!(folder.json("identify r.rle")["already"], false);
}

#[test]
fn the_engine_logs_only_when_it_is_asked_to() {
    let folder = TestFolder::new();
    let mut command = folder.command("run r.rle --gens 1000 --engine hashlife");
    assert_eq!(parts(command.output().unwrap()).2, "");
    let log = parts(command.env("HASHLAND_LOG", "debug").output().unwrap()).2;
    assert!(log.contains("DEBUG") && log.contains("hashland_engine"), "{log}");
}
