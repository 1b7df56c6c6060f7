import os
import subprocess
import sys
import textwrap

import pytest
from hashland import Pattern, Rule

# Each cell copies its western neighbour, so a pattern drifts east.
DRIFT = """@RULE Drift
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}
var b={0,1,2}
var c={0,1,2}
var d={0,1,2}
var e={0,1,2}
a,b,c,d,e,e
"""

RULES = [
    "B3/S23",
    "B36/S23",
    "B2-a/S12",
    "B2/S34H",
    "B45/S345L",
    "345/2/4",
    "LifeHistory",
    "LifeSuper",
    "QuadLife",
    "WireWorld",
    "R2,C2,S6-9,B7-8",
    "B3/S23:T40,30",
    "B3/S23:P40,0",
    "B3/S23:K40*,30",
    "B017/S01",
    "B0123478/S01234678",
    "B3(90)/S23",
    "W110",
    DRIFT,
]


@pytest.fixture(params=RULES, ids=lambda rule: rule.splitlines()[0])
def soup(request):
    """Random cells under each kind of rule, in all of its first few states."""
    rule = Rule(request.param)
    cells = Pattern.random(12, 12, seed=7, rule=rule)
    return cells.with_cells((x, y, 1 + (x + y) % min(rule.states - 1, 3)) for x, y in cells)


@pytest.fixture
def glider():
    return Pattern("bo$2bo$3o!")


@pytest.fixture
def drift_file(tmp_path):
    path = tmp_path / "Drift.rule"
    path.write_text(DRIFT)
    return path


@pytest.fixture
def run_python():
    """Runs a program in a new process, and gives what it prints."""

    def run(program, stdin=b""):
        command = [sys.executable, "-c", textwrap.dedent(program)]
        done = subprocess.run(command, input=stdin, capture_output=True, timeout=120)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode().strip()

    return run


@pytest.fixture
def command():
    """Runs the `hashland` command that the variable HASHLAND names, and gives what it prints."""
    if not os.environ.get("HASHLAND"):
        pytest.skip("HASHLAND does not name the hashland command")

    def run(*arguments):
        return subprocess.run([os.environ["HASHLAND"], *map(str, arguments)], capture_output=True, check=True).stdout

    return run
