"""Files, text and pictures."""

import io
import zipfile

import hashland
import numpy as np
import pytest
from hashland import Pattern
from IPython.core.formatters import DisplayFormatter
from PIL import Image


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.mc.gz"])
def test_a_file_round_trips_under_every_rule(soup, tmp_path, name):
    soup[3].save(tmp_path / name)
    again = hashland.load(str(tmp_path / name))
    assert (again, again.generation) == (soup[3], 3)


@pytest.mark.parametrize("format", ["rle", "mc", "cells", "life", "lif"])
def test_text_round_trips(glider, format):
    assert Pattern(glider.to_text(format)) == glider


def test_comments_are_saved(glider, tmp_path):
    glider.save(tmp_path / "a.rle", "Name: Glider\nIt flies.")
    assert (tmp_path / "a.rle").read_text() == "#N Glider\n#C It flies.\n" + glider.rle()


def test_a_rule_is_found_beside_the_file_or_in_other_folders(drift_file, tmp_path):
    (tmp_path / "other").mkdir()
    for path in (tmp_path / "a.rle", tmp_path / "other" / "a.rle"):
        path.write_text("x = 2, y = 1, rule = Drift\nAB!")
    assert hashland.load(tmp_path / "a.rle") == hashland.load(path, rule_dirs=[tmp_path]) == Pattern("AB!", drift_file)
    with pytest.raises(ValueError, match=r"Drift\.rule"):
        hashland.load(path)


def test_a_zip_file_of_several_patterns_needs_an_entry(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("one.rle", "o!")
        archive.writestr("two.rle", "2o!")
    with pytest.raises(ValueError, match=r"entry=: one\.rle, two\.rle"):
        hashland.load(tmp_path / "a.zip")
    assert hashland.load(tmp_path / "a.zip", entry="two.rle").population == 2


def test_file_errors_are_the_usual_exceptions(glider, tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent\.rle"):
        hashland.load(tmp_path / "absent.rle")
    for name in ("a.rle", "a.png"):
        with pytest.raises(FileNotFoundError, match="absent"):
            glider.save(tmp_path / "absent" / name)
    (tmp_path / "bad.rle").write_text("#C\nx = 3, y = 1, rule = B3/S2x\n3o!")
    with pytest.raises(ValueError, match=r"bad\.rle:2"):
        hashland.load(tmp_path / "bad.rle")


def test_a_save_that_fails_leaves_the_old_file(tmp_path):
    (tmp_path / "a.rle").write_text("old")
    with pytest.raises(ValueError, match=r"\.mc"):
        Pattern().fill((0, 0, 10**8, 10**7)).save(tmp_path / "a.rle")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def opened(picture):
    return Image.open(io.BytesIO(bytes(picture)))


def test_a_picture_shows_the_cells(glider):
    pixels = np.asarray(opened(glider.picture((96, 96), lines=False)).convert("L")) > 100
    rows, columns = np.nonzero(pixels)
    lit = pixels[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    side = len(lit) // 3
    assert pixels.shape == (96, 96)
    assert np.array_equal(lit[side // 2 :: side, side // 2 :: side], glider.to_array())


def test_jupyter_shows_a_pattern_of_any_size_and_rule(soup):
    for pattern in (soup, soup - soup, soup | soup.shift(3 if ":" in soup.rule else 2**200, 0)):
        shown, _ = DisplayFormatter().format(pattern)
        assert set(shown) == {"text/plain", "image/png"}
        assert opened(pattern._repr_png_()).format == "PNG"


def test_an_animation_has_a_frame_for_each_step_or_for_one_period(glider, tmp_path):
    assert opened(Pattern("acorn").animation(25, step=10)).n_frames == 4
    glider.save(tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as loop:
        assert loop.n_frames % 4 == 0
    assert "image/gif" in DisplayFormatter().format(glider.animation())[0]["text/html"]


@pytest.mark.parametrize(
    "options", [{"size": (1, 1)}, {"area": (0, 0, 0, 0)}, {"theme": "red"}, {"fps": 0}, {"step": 0}, {"step": 1}]
)
def test_bad_options_for_a_picture_are_refused(glider, options):
    with pytest.raises(ValueError, match=r"must be|cannot be|unknown|at most"):
        glider.animation(10**6, **options)
