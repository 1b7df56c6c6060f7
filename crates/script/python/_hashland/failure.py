"""Describes a script's exception to its user."""

from __future__ import annotations

import os
import re
import sysconfig
import traceback

_MODULES = os.path.dirname(os.path.dirname(__file__))

_PYTHON_2_LINE = re.compile(
    r"""\b(print|exec)\s+[^\s(=]|\bprint\s*$|\bexcept\s+[\w.]+\s*,|\braise\s+\w+\s*,|<>|\b\d+L\b|`.+`|\bur["']"""
)
_PYTHON_2_NAME = re.compile(
    r"(name|attribute|named) '(xrange|long|unicode|unichr|basestring|raw_input|execfile|reduce|reload|cmp|has_key"
    r"|iteritems|iterkeys|itervalues|maxint|urllib2|cPickle|StringIO|cStringIO|Tkinter)'"
)


def describe(error: BaseException) -> dict[str, str]:
    """The fields of the Failure in src/run.rs."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not _is_hidden(frame.filename)]
    libraries = tuple(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib"))
    own_frames = [frame for frame in frames if not frame.filename.startswith(libraries)] or frames
    text = str(error)
    place = source_line = ""
    if isinstance(error, SyntaxError) and error.filename and os.path.isfile(error.filename):
        text = error.msg
        place = f"{os.path.basename(error.filename)}:{error.lineno}: "
        source_line = (error.text or "").strip()
    elif own_frames:
        place = f"{os.path.basename(own_frames[-1].filename)}:{own_frames[-1].lineno}: "
        source_line = own_frames[-1].line or ""
    message = place + type(error).__name__ + (f": {text}" if text else "")
    advice = _advice(error, source_line)
    if advice:
        message += f"{'' if message.endswith(('.', '?')) else '.'} {advice}"
    calls = "Traceback (most recent call last):\n" + "".join(traceback.format_list(frames)) if frames else ""
    if isinstance(error, SyntaxError):
        calls += "".join(traceback.format_exception_only(type(error), error)[:-1])
    fields = {"message": message, "source_line": source_line, "traceback": calls}
    return {name: value.encode("utf-8", "backslashreplace").decode() for name, value in fields.items()}


def _is_hidden(filename: str) -> bool:
    return filename.startswith((_MODULES, "<frozen importlib"))


def _advice(error: BaseException, source_line: str) -> str:
    is_old_syntax = isinstance(error, SyntaxError) and _PYTHON_2_LINE.search(source_line)
    is_old_name = isinstance(error, (NameError, AttributeError, ImportError)) and _PYTHON_2_NAME.search(str(error))
    if is_old_syntax or is_old_name or isinstance(error, TabError):
        return "This looks like a Python 2 script, and hashland runs Python 3. A tool such as 2to3 can convert it"
    if isinstance(error, ImportError) and (error.name or "").partition(".")[0] == "glife":
        return "That part of glife comes with Golly. Set HASHLAND_GOLLY to the folder of a Golly 4 or later"
    return ""
