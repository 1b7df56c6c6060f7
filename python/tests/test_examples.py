"""The examples, the benchmark's job and the code in the documentation all run."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import hashland
import hashland.game
import pytest
from hashland import Pattern

ROOT = Path(__file__).parent.parent


def run(script, *arguments):
    command = [sys.executable, ROOT / script, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_collision_search_saves_syntheses_that_make_their_objects(tmp_path):
    assert re.search(r" 2  pond \(xs8_6996\)", run("examples/collisions.py", "--count", 1500, "--out", tmp_path))
    files = list(tmp_path.iterdir())
    assert len(files) > 10
    assert all(hashland.load(file)[512].apgcode == file.stem for file in files)


def test_the_metapixels_follow_the_small_pattern(tmp_path):
    assert "shows generation 4" in run("examples/metapixels.py", "--out", tmp_path / "a.mc")
    assert hashland.load(tmp_path / "a.mc").generation == 4 * 64


def test_metapixels_come_from_files(tmp_path):
    fredkin = "B1357/S1357"
    Pattern("pulsar", fredkin).save(tmp_path / "on.rle")
    Pattern(rule=fredkin).save(tmp_path / "off.rle")
    files = ["--on", tmp_path / "on.rle", "--off", tmp_path / "off.rle", "--size", 32, "--period", 32, "--delay", 0]
    assert "shows generation 4" in run("examples/metapixels.py", f"x = 3, y = 1, rule = {fredkin}\n3o!", *files)


def test_the_population_plot_finds_the_acorns_peak(tmp_path):
    output = run("examples/population.py", "acorn", "--samples", 6000, "--out", tmp_path / "a.png")
    assert "1,057 cells, in generation 4,408" in output
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_the_bot_beats_the_weak_one(tmp_path):
    assert "Builder had the most cells" in run("examples/bot.py", "--generations", 300, "--record", tmp_path / "a")


def test_the_benchmarks_search_runs(tmp_path):
    run("benches/collision_search.py", "hashland", 200, tmp_path / "results")
    assert "4 xs4_33" in (tmp_path / "results").read_text().splitlines()


@pytest.mark.parametrize("module", [hashland, hashland.game])
def test_the_docstrings_hold(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed


def test_the_manual_holds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = (ROOT.parent / "docs/scripting/python.md").read_text(encoding="utf-8")
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", manual, re.DOTALL))
    failed, attempted = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(sessions, {}, "manual", None, 0)
    )
    assert attempted > 20 and not failed
