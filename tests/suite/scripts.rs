//! Golly's Python scripts, run by `hashland script`.
//!
//! Where Golly's help leaves a result open, the expected value is what Golly 3.3 gave for the same calls.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use crate::commands::{TestFolder, parts};

/// A folder with `s.py` in it. The source starts on line 2.
fn with_script(source: &str) -> TestFolder {
    TestFolder::new().with("s.py", format!("import golly as g\n{source}\n"))
}

/// Runs a script whose own assertions must hold. It has `same`, `cells` and `refused` to make them with.
#[track_caller]
fn check(source: &str) {
    const HELPERS: &str = "\
import golly as g
def same(found, wanted):
    assert found == wanted, f'{found!r} is not {wanted!r}'
def cells():
    return g.getcells(g.getrect())
def refused(reason, call, *arguments):
    try:
        call(*arguments)
    except RuntimeError as error:
        assert reason in str(error), error
    else:
        assert False, 'it was not refused'
";
    let folder =
        with_script(&format!("from helpers import *\n{source}\nprint('done')")).with("helpers.py", HELPERS);
    let (status, out, err) = folder.call("script s.py");
    assert_eq!((status, &*out), (0, "done\n"), "{err}");
}

fn call_with_input(folder: &TestFolder, arguments: &str, input: &str) -> (i32, String, String) {
    let mut child = folder.command(arguments).stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    parts(child.wait_with_output().unwrap())
}

#[test]
fn a_missing_python_or_script_is_named() {
    let folder = with_script("");
    let (status, _, err) = folder.call("script s.py --python no-such-python");
    assert!(status == 1 && err.contains("need Python 3.7 or later (no-such-python: not found)"), "{err}");
    let (status, _, err) =
        parts(folder.command("script s.py").env("HASHLAND_PYTHON", "nor-this").output().unwrap());
    assert!(status == 1 && err.contains("nor-this: not found"), "{err}");
    let (status, _, err) = folder.call("script other.py");
    assert!(status == 1 && err.starts_with("error: other.py: "), "{err}");
}

#[test]
#[ignore = "needs Python"]
fn a_script_starts_from_a_pattern_and_its_result_is_saved() {
    let folder = with_script("print(g.getname(), g.getrule(), g.getselrect())\ng.run(100)");
    let (status, out, err) = folder.call("script s.py r.rle --rule HighLife --select all --out out.rle");
    assert_eq!((status, &*out, &*err), (0, "r.rle B36/S23 [0, 0, 3, 3]\n", ""));
    assert_eq!(folder.json("run out.rle --gens 0"), folder.json("run r.rle --rule HighLife --gens 100"));
}

#[test]
#[ignore = "needs Python"]
fn cell_lists_keep_their_kind_and_their_padding() {
    check(
        r#"
same(g.parse("2$3bo!o"), [3, 2])
same(g.parse("\n.*\n*.*\n"), [1, 0, 0, 1, 2, 1])
same(g.parse("A.2B$pA!"), [0, 0, 1, 2, 0, 2, 3, 0, 2, 0, 1, 25, 0])
same(g.parse("2o!", 5, 6, 0, -1, 1, 0), [5, 6, 5, 7])
same(g.transform([1, 2, 3, 4, 5, 6, 0], 10, 20), [11, 22, 3, 14, 25, 6, 0])
same([g.join([1, 2], [3, 4]), g.join([1, 2], [0]), g.join([], [0])], [[1, 2, 3, 4], [1, 2, 1], []])
same(g.join([1, 2, 5], [3, 4]), [1, 2, 5, 3, 4, 1, 0])
same(g.evolve([0, 0, 1, 1, 0, 1, 2, 0, 1], 1), [1, -1, 1, 0, 1, 1])
refused("no state 2", g.putcells, [0, 0, 2])
refused("at most 30000000 cells", g.parse, "999999999999o!")
g.putcells([0, 0, 1, 0, 50, 50, 51, 50, 90, 0])
same(g.hash([0, 0, 2, 1]), g.hash([50, 50, 2, 1]))
assert g.hash([0, 0, 2, 1]) != g.hash([90, 0, 2, 1])
g.setrule("//3")
same(g.evolve([0, 0, 1, 0, 2, 0], 1), [0, 0, 2, 1, 0, 2, 2, 0, 2])
same([g.getcells([0, 0, 2, 1]), g.getcells([9, 9, 1, 1]), g.getcells([])], [[0, 0, 1, 1, 0, 1, 0], [], []])
"#,
    );
}

#[test]
#[ignore = "needs Python"]
fn putcells_has_five_modes() {
    check(
        r#"
for mode, plain, with_states in [
    ("or", [0,0, 1,0, 2,0, 3,0], [0,0,1, 1,0,1, 2,0,3, 3,0,3, 4,0,2, 5,0,2, 6,0,3]),
    ("copy", [0,0, 1,0, 2,0, 3,0], [0,0,1, 1,0,1, 3,0,3, 4,0,2, 5,0,2, 6,0,3, 0]),
    ("and", [0,0, 1,0, 2,0], [0,0,1, 4,0,2, 6,0,3]),
    ("xor", [1,0, 3,0], [1,0,3, 2,0,3, 3,0,4, 4,0,2, 5,0,2, 6,0,3, 0]),
    ("not", [1,0], [0,0,3, 1,0,3, 2,0,4, 3,0,1, 4,0,2, 5,0,2, 6,0,3]),
]:
    g.new(""); g.setrule("Life"); g.putcells([0,0, 1,0, 2,0])
    g.putcells([0,0, 2,0, 3,0], mode=mode)
    same(cells(), plain)
    g.new(""); g.setrule("//5"); g.putcells([0,0,1, 1,0,2, 2,0,3, 3,0,4, 4,0,2, 6,0,3, 0])
    g.putcells([0,0,1, 1,0,1, 2,0,0, 3,0,3, 5,0,2], mode=mode)
    same(cells(), with_states)
refused("unknown name `nor`", g.putcells, [], 0, 0, 1, 0, 0, 1, "nor")
"#,
    );
}

#[test]
#[ignore = "needs Python"]
fn single_cells_agree_with_cell_lists_whatever_comes_between() {
    check(
        r#"
import random
random.seed(1)
g.setrule("23/3/4:T70,70")
def board():
    numbers = cells()
    return {(x, y): state for x, y, state in zip(numbers[0::3], numbers[1::3], numbers[2::3])}
for change in [lambda: g.run(1), g.addlayer, g.dellayer, lambda: g.putcells([0, 0]), g.reset, lambda: g.new("")] * 3:
    change()
    model = board()
    for _ in range(20000):
        x, y = random.randrange(-35, 35), random.randrange(-35, 35)
        if random.random() < 0.5:
            model[x, y] = random.randrange(4)
            g.setcell(x, y, model[x, y])
        else:
            same(g.getcell(x, y), model.get((x, y), 0))
    same(board(), {place: state for place, state in model.items() if state})
refused("outside the grid", g.setcell, 35, 0, 1)
refused("outside the grid", g.getcell, 0, -36)
refused("no state 4", g.setcell, 0, 0, 4)
g.setrule("Life")
g.setcell(35, 0, 1)
refused("no state 2", g.setcell, 0, 0, 2)
"#,
    );
}

#[test]
#[ignore = "needs Python"]
fn the_selection_is_turned_advanced_filled_and_cleared() {
    check(
        r#"
refused("no selection", g.clear, 0)
for area, direction, turned, after in [
    ([0, 0, 4, 1], 1, [1, -1, 1, 4], [1, 2]),
    ([0, 0, 3, 2], 0, [1, -1, 2, 3], [2, -1, 1, 0]),
    ([-5, -7, 2, 5], 0, [-7, -5, 5, 2], [-3, -5, 1, -1, 1, 1]),
    ([-3, -3, 4, 3], 1, [-3, -3, 3, 4], [1, -1, -3, 0, 1, 1]),
]:
    g.new(""); g.putcells(area[:2] + [1, 1, 1, -1]); g.select(area); g.rotate(direction)
    same([g.getselrect(), cells()], [turned, after])
for where, area, after in [(0, [0, 0, 3, 1], [1, 0]), (1, [0, 1, 3, 1], [1, -1, 1, 0])]:
    g.new(""); g.putcells([0, 0, 1, 0, 2, 0]); g.select(area); g.advance(where, 1)
    same([cells(), g.getgen()], [after, "0"])
g.new(""); g.putcells([0, 0, 9, 9]); g.select([0, 0, 4, 3]); g.flip(0); g.flip(1); g.shrink()
same([cells(), g.getselrect()], [[3, 2, 9, 9], [3, 2, 1, 1]])
g.clear(1); same(cells(), [3, 2])
g.clear(0); g.shrink(); same(g.getselrect(), [3, 2, 1, 1])
g.shrink(True); same(g.getselrect(), [])
g.select([0, 0, 200, 200]); g.randfill(100); same(g.getpop(","), "40,000")
g.randfill(25); assert 9000 < int(g.getpop()) < 11000
g.setrule("WireWorld"); g.randfill(50); same(set(cells()[2::3]), {1, 2, 3})
g.select([0, 0, 10**9, 10**9]); refused("at most", g.randfill, 50)
"#,
    );
}

#[test]
#[ignore = "needs Python"]
fn the_clipboard_keeps_empty_margins() {
    check(
        r#"
refused("no pattern", g.paste, 0, 0, "or")
g.putcells([5, 6, 6, 7]); g.select([3, 3, 6, 7]); g.cut()
same([g.getclipstr(), g.getclip(), cells()], ["x = 6, y = 7, rule = B3/S23\n3$2bo$3bo!\n", [6, 7, 2, 3, 3, 4], []])
g.setclipstr("x = 2, y = 2, rule = B3/S23:T40,40\nbo$o!")
for mode, after in [("and", [1,0, 2,0]), ("copy", [1,0, 2,0, 0,1]), ("or", [0,0, 1,0, 2,0, 0,1]), ("xor", [0,0, 2,0, 0,1])]:
    g.new(""); g.putcells([0,0, 1,0, 2,0]); g.paste(0, 0, mode)
    same(cells(), after)
g.new(""); g.setrule("LifeHistory"); g.setclipstr(".DF!"); g.paste(10, 10, "or")
same(g.getcells(g.getrect())[2::3], [4, 6])
"#,
    );
    let folder = with_script("g.setclipstr(g.getclipstr().upper())").with("clip.txt", "text");
    assert_eq!(folder.call("script s.py --clipboard clip.txt").0, 0);
    assert_eq!(fs::read_to_string(folder.0.path().join("clip.txt")).unwrap(), "TEXT");
}

#[test]
#[ignore = "needs Python"]
fn a_board_is_stepped_renumbered_and_reset() {
    check(
        r#"
glider = g.parse("bo$2bo$3o!")
g.putcells(glider); g.select([0, 0, 1, 1])
same([g.getalgo(), g.getbase(), g.getstep()], ["QuickLife", 10, 0])
g.setstep(3); g.step(); g.setbase(2); g.setstep(100); g.step()
same(g.getgen(), str(2**100 + 1000))
refused("2^60", g.getrect)
g.setrule("HighLife"); g.select([]); g.reset()
same([cells(), g.getgen(), g.getrule(), g.getselrect(), g.getstep()], [glider, "0", "B3/S23", [0, 0, 1, 1], 3])
g.setgen("1,234,000"); g.setgen("+568"); g.setgen("-1")
same(g.getgen(","), "1,234,567")
g.run(4); g.reset(); same([cells(), g.getgen()], [glider, "1234567"])
refused("not a whole number", g.setgen, "ten")
g.setalgo("HashLife"); same([g.getrule(), g.getbase()], ["B3/S23", 8])
g.setalgo("Generations"); same([g.getrule(), g.numstates()], ["12/34/3", 3])
g.setrule("b3/s23:T30,20"); same([g.getalgo(), g.getwidth(), g.getheight()], ["QuickLife", 30, 20])
refused("B9", g.setrule, "B9/S")
"#,
    );
}

#[test]
#[ignore = "needs Python"]
fn a_rule_file_is_read_again_when_the_script_rewrites_it() {
    check(
        r#"
for state in (2, 1, 2):
    with open(g.getdir("rules") + "Mine.rule", "w") as file:
        file.write(f"@RULE Mine\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,{state}\n")
    g.new(""); g.setrule("Mine"); g.setcell(0, 0, 1); g.run(1)
    same([g.getrule(), g.getalgo(), g.getcell(0, 0)], ["Mine", "RuleLoader", state])
g.setrule("LifeHistory"); same(g.getcell(0, 0), 2)
g.setrule("Life"); same(g.getcell(0, 0), 1)
"#,
    );
}

#[test]
#[ignore = "needs Python"]
fn files_are_saved_and_read_beside_the_script() {
    check(
        r##"
import gzip, os
g.store([5, 6, 6, 7], "stored")
same(open("stored").read(), "#CXRLE Pos=5,6\nx = 2, y = 2, rule = B3/S23\no$bo!\n")
same(g.load("stored"), [0, 0, 1, 1])
g.open("r.rle"); g.run(10); later = cells()
same([g.getname(), g.getinfo(), g.getpath()], ["r.rle", "#N R\n", os.path.abspath("r.rle")])
for format in ("rle", "rle.gz", "mc", "mc.gz"):
    g.save(g.getdir("temp") + format, format); g.new(""); g.open(g.getdir("temp") + format)
    same([cells(), g.getgen()], [later, "10"])
assert gzip.open(g.getdir("temp") + "mc.gz").read().startswith(b"[M2]")
g.setoption("savexrle", False); g.save("plain.rle", "rle"); assert "CXRLE" not in open("plain.rle").read()
refused("missing.rle", g.open, "missing.rle")
refused("never runs", g.open, "helpers.py")
same(cells(), later)
"##,
    );
    let folder = TestFolder::new();
    fs::create_dir(folder.0.path().join("inner")).unwrap();
    let folder = folder.with("inner/sibling.py", "N = 7");
    let folder = folder
        .with("inner/s.py", "import sibling, sys\nopen('made', 'w').write(f'{sibling.N} {sys.argv[1:]}')");
    assert_eq!(folder.call("script inner/s.py -- a -b").0, 0);
    assert_eq!(fs::read_to_string(folder.0.path().join("inner/made")).unwrap(), "7 ['a', '-b']");
}

#[test]
#[ignore = "needs Python"]
fn clones_share_a_board_and_each_layer_has_its_own_view() {
    check(
        r#"
g.new("first"); g.setcell(0, 0, 1); g.setpos("-1,000", "20"); g.setmag(2)
same([g.clone(), g.duplicate(), g.addlayer(), g.numlayers(), g.getname(), g.empty()], [1, 2, 3, 4, "untitled", True])
g.setlayer(1); g.setcell(1, 0, 1); g.setname("clone"); g.fit()
same([g.visrect([0, 0, 2, 1]), g.visrect([0, 0, 2000, 1])], [True, False])
g.setlayer(0); same([g.getpop(), g.getpos(","), g.getmag()], ["2", ("-1,000", "20"), 2])
g.movelayer(0, 3); same([g.getlayer(), g.getname(0)], [3, "clone"])
g.dellayer(); g.setlayer(0); same(g.getpop(), "2")
g.dellayer(); same([g.getlayer(), g.getpop()], [0, "1"])
g.dellayer(); refused("only layer", g.dellayer); refused("no layer 1", g.setlayer, 1)
while g.numlayers() < g.maxlayers(): g.addlayer()
refused("at most", g.addlayer)
g.setrule("//4"); g.setcolors([0, 0, 0, 100, 200, 0]); same(g.getcolors(2), [2, 50, 100, 0])
same([g.setoption("drawingstate", 3), g.getoption("drawingstate"), g.setcursor("Move"), g.getcursor()], [1, 3, "Draw", "Move"])
refused("no option", g.getoption, "nonsense")
"#,
    );
}

#[test]
#[ignore = "needs Python"]
fn glife_builds_patterns() {
    check(
        r#"
from glife import *
from glife.text import make_text
glider = pattern("bo$2bo$3o!")
same(glider[4], glider(1, 1))
same(getminbox(glider + glider(10, 0, flip_x)), [0, 0, 11, 3])
x, y, matrix = compose((1, 2, rcw), (30, 40, flip_y))
same(glider(x, y, matrix), glider(1, 2, rcw)(30, 40, flip_y))
glider.put(6, 7, rcw)
box = rect(g.getrect())
same([box.left, box.top, box.right, box.bottom, box.empty, rect([]).empty], [4, 7, 6, 9, False, True])
same([validint(text) for text in ("-1,000", "", "+", "1.5")], [True, False, False, False])
assert getminbox(make_text("10", "mono")).wd > getminbox(make_text("1", "mono")).wd
"#,
    );
}

#[test]
#[ignore = "needs Python"]
fn the_glife_of_an_installed_golly_is_preferred() {
    let folder = with_script("import glife\nprint(glife.OWNER)");
    fs::create_dir_all(folder.0.path().join("golly/Scripts/Python/glife")).unwrap();
    let folder = folder.with("golly/Scripts/Python/glife/__init__.py", "OWNER = 'Golly'");
    let (_, out, err) = parts(folder.command("script s.py").env("HASHLAND_GOLLY", "golly").output().unwrap());
    assert_eq!(out, "Golly\n", "{err}");
}

#[test]
#[ignore = "needs Python"]
fn questions_read_standard_input_and_then_take_their_defaults() {
    let folder = with_script(
        "print([g.getstring('Size?', '5'), g.query('Go?', '', 'Yes', 'No'), g.opendialog()[-5:], *__import__('sys').stdin])",
    );
    let (_, out, err) = call_with_input(&folder, "script s.py", "12\nno\nr.rle\nrest\n");
    assert_eq!(out, "['12', 'No', 'r.rle', 'rest\\n']\n");
    assert!(err.starts_with("Size? [5] 12\n"), "{err}");
    assert_eq!(call_with_input(&folder, "script s.py", "").1, "['5', 'Yes', '']\n");

    let (status, _, err) = with_script("while not g.getstring('Name?'): pass").call("script s.py");
    assert!(status == 1 && err.contains("keeps asking"), "{err}");

    let folder = with_script("for _ in range(2): print(next(filter(None, iter(g.getevent, None))))");
    assert_eq!(
        call_with_input(&folder, "script s.py", "click 1 2 left none\nq\n").1,
        "click 1 2 left none\nkey q none\n"
    );
}

#[test]
#[ignore = "needs Python"]
fn what_a_script_prints_stays_text_and_leaves_its_calls_alone() {
    let folder = with_script(
        r#"
import os, subprocess, sys
print("a\tb\x1b[2J é")
os.write(1, b'"getpop"\n\x1b')
subprocess.run([sys.executable, "-c", "import sys; print('child', repr(sys.stdin.read()))"])
g.show("\x07shown"); g.setcell(0, 0, 1)
print(g.getpop(), end="")"#,
    );
    let (status, out, err) = folder.call("script s.py");
    assert_eq!((status, &*out), (0, "a\tb\\u{1b}[2J é\n1"));
    assert!(err.contains("\\u{1b}child ''") && err.contains("\\u{7}shown") && !err.contains('\x1b'), "{err}");
}

#[test]
#[ignore = "needs Python"]
fn an_error_names_its_line_and_nothing_is_saved() {
    for (source, message) in [
        ("def f():\n    1 / 0\nf()", "s.py:3: ZeroDivisionError"),
        (
            "g.setcell(0, 0, 1)\ng.setcell(0, 0, 2)\ng.run(1)",
            "s.py:3: RuntimeError: setcell: the rule B3/S23 has no state 2",
        ),
        ("g.overlay('create 9 9')", "s.py:2: AttributeError: golly.overlay is missing"),
        ("g.teleport()", "golly.teleport is missing"),
        ("g.select([0, 0, 2**80, 1])", "s.py:2: RuntimeError: select: a number is out of range"),
        ("print 'hello'", "looks like a Python 2 script"),
        ("for x in xrange(3): pass", "looks like a Python 2 script"),
        ("x = (", "SyntaxError"),
        ("import os; os._exit(3)", "Python ended before the script did"),
    ] {
        let folder = with_script(source);
        let (status, _, err) = folder.call("script s.py --out out.rle");
        assert!(status == 1 && err.lines().last().unwrap().contains(message), "{source}: {err}");
        assert!(!err.contains("_hashland") && !folder.0.path().join("out.rle").exists(), "{err}");
    }
    assert_eq!(with_script("g.exit()\n1 / 0").call("script s.py"), (0, String::new(), String::new()));
    assert_eq!(
        with_script("g.exit('No pattern.')").call("script s.py"),
        (1, String::new(), "exit: No pattern.\n".into())
    );
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Python"]
fn a_signal_stops_any_script_and_leaves_no_process_or_temporary_file() {
    use std::io::{BufRead, BufReader};
    use std::time::{Duration, Instant};

    const START: &str = "\
import os, subprocess
g.setrule('B2/S'); g.putcells([0, 0, 1, 0, 3, 1, 4, 2, 2, 5, 3, 5])
ids = f\"{os.getpid()} {subprocess.Popen(['sleep', '600']).pid} {g.getdir('temp')}\"";
    for (signal, work, last_words) in [
        ("INT", "try: print(ids); g.run(2**40)\nfinally: g.new(''); print(g.getpop())", "0\n"),
        ("INT", "try: print(ids); g.getstring('Well?')\nfinally: print('tidied')", "tidied\n"),
        ("INT", "try:\n    print(ids)\n    while True: pass\nfinally: print(g.getrule())", "B2/S\n"),
        ("INT", "try: print(ids); __import__('time').sleep(600)\nfinally: print('woken')", "woken\n"),
        (
            "INT",
            "try:\n    print(ids)\n    while True: g.setcell(0, 0, 0)\nfinally: print(g.getcell(1, 0))",
            "1\n",
        ),
        ("TERM", "print(ids)\nwhile True:\n    try: g.run(2**40)\n    except: pass", ""),
        ("KILL", "print(ids)\nwhile True: pass", ""),
    ] {
        let folder = with_script(&format!("{START}\n{work}"));
        let mut child = folder.command("script s.py --out out.mc").stdin(Stdio::piped()).spawn().unwrap();
        let _open_input = child.stdin.take();
        let mut out = BufReader::new(child.stdout.take().unwrap());
        let mut ids = String::new();
        out.read_line(&mut ids).unwrap();
        crate::lost_work::send(&child, signal);
        assert_eq!(std::io::read_to_string(out).unwrap(), last_words, "{work}");
        let status = child.wait().unwrap().code();
        assert_eq!(
            status,
            [("INT", 130), ("TERM", 143)].iter().find(|(name, _)| *name == signal).map(|pair| pair.1)
        );
        assert_eq!(folder.0.path().join("out.mc").exists(), signal != "KILL");

        let [python, sleeper, folder] = ids.trim().splitn(3, ' ').collect::<Vec<_>>()[..] else {
            panic!("{ids}")
        };
        // A process that has ended, and that nobody has waited for, has no command line.
        let runs = |id| fs::read(format!("/proc/{id}/cmdline")).is_ok_and(|line| !line.is_empty());
        let began = Instant::now();
        while runs(python) || runs(sleeper) || fs::exists(folder).unwrap() {
            assert!(began.elapsed() < Duration::from_secs(60), "{signal}: {work}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn no_call_silently_drops_cells_states_or_the_rule() {
    check(
        r#"
g.putcells(g.join(g.parse("3o!"), g.parse("b3o!")), 0, 0, 1, 0, 0, 1, "xor")
same(cells(), [0, 0, 3, 0])
same(g.parse("x = 2, y = 1, rule = B3/S23 2o!"), [0, 0, 1, 0])
same(g.parse("x = 2, y = 1, rule = B3/S23:T9,9\n2o!"), [0, 0, 1, 0])
g.setrule("/2/3")
g.setoption("hashing", g.getoption("hashing"))
g.setclipstr("o!")
same((g.numstates(), g.getclip()), (3, [1, 1, 0, 0, 1]))
g.setrule("Life")
same(g.getclip(), [1, 1, 0, 0])
g.setclipstr("x = 1, y = 1, rule = Nope\nC!")
refused("Nope", g.getclip)
open("u.txt", "w").write("x = 1, y = 1, rule = Nope\no!")
refused("Nope", g.open, "u.txt")
open("Maze.rule", "w").write("@RULE Maze\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n")
g.setrule("Maze")
same((g.getrule(), g.numstates()), ("Maze", 3))
"#,
    );
    let (status, _, err) = with_script("try: g.exit('No selection')\nexcept: pass").call("script s.py");
    assert!(status == 1 && err.contains("No selection"), "{err}");
}
