"""The pipes to hashland. A call is a line of JSON, and so is its reply. src/run.rs has the other end."""

from __future__ import annotations

import json
import os
import signal
import threading
from types import FrameType
from typing import Any

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_decode = json.JSONDecoder().raw_decode

# Held for each call, since a script may have threads.
lock = threading.RLock()

# The descriptors that replies come from and that calls go to.
_pipes: tuple[int, int] | None = None

# Whether the script has had its KeyboardInterrupt, and whether one waits for the end of a call.
_was_interrupted = False
_interrupt_is_due = False


def connect() -> None:
    """Takes over standard input and output, so that nothing else reads or writes the pipes."""
    global _pipes
    _pipes = (os.dup(0), os.dup(1))
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, _on_interrupt)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=_disconnect)
    os.write(_pipes[1], b"hashland\n")


def _on_interrupt(_: int, frame: FrameType | None) -> None:
    """An exception between a call and its reply would give that reply to the next call, so it waits."""
    global _interrupt_is_due
    if frame is not None and frame.f_code is _exchange.__code__:
        _interrupt_is_due = not _was_interrupted
    elif not _was_interrupted:
        _interrupt()


def _interrupt() -> None:
    global _was_interrupted, _interrupt_is_due
    _was_interrupted = True
    _interrupt_is_due = False
    raise KeyboardInterrupt


def _disconnect() -> None:
    global _pipes, lock
    lock = threading.RLock()
    for descriptor in _pipes or ():
        os.close(descriptor)
    _pipes = None


def is_connected() -> bool:
    """False in a process that the script has started."""
    return _pipes is not None


def call(name: str, *arguments: object) -> Any:
    """Returns the call's result. Raises RuntimeError if it fails, and KeyboardInterrupt if the script is to stop."""
    if _pipes is None:
        raise RuntimeError(f"{name}: only the process that hashland started can use the board")
    if not arguments:
        request = f'"{name}"\n'.encode()
    else:
        request = _encode({name: arguments[0] if len(arguments) == 1 else arguments}).encode() + b"\n"
    with lock:
        reply = _exchange(request, *_pipes)
    if reply[0] == "x" or _interrupt_is_due:
        _interrupt()
    if reply == "=null\n":
        return None
    value = _decode(reply, 1)[0]
    if reply[0] == "!":
        raise RuntimeError(f"{name}: {value}")
    return value


def _exchange(request: bytes, replies: int, calls: int) -> str:
    try:
        written = os.write(calls, request)
        while written < len(request):
            written += os.write(calls, memoryview(request)[written:])
        parts = [os.read(replies, 256)]
        while parts[-1] and not parts[-1].endswith(b"\n"):
            parts.append(os.read(replies, 1 << 16))
    except BrokenPipeError:
        parts = [b""]
    if not parts[-1]:
        leave()
    return b"".join(parts).decode()


def leave() -> None:
    """Ends this process and those that it started, because hashland has gone."""
    import shutil

    # The folder that hashland made for this run holds the modules.
    modules = os.path.dirname(os.path.dirname(__file__))
    run_folder = os.path.dirname(modules)
    if os.path.basename(run_folder).startswith("hashland-script-"):
        shutil.rmtree(run_folder, ignore_errors=True)
    if hasattr(os, "killpg"):
        os.killpg(0, signal.SIGKILL)
    os._exit(1)
