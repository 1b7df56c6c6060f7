"""Standard input, output and error, as calls to hashland."""

from __future__ import annotations

import codecs
import io
import os
import sys
from typing import Any

from . import cell_cache, connection

# What has been printed since the last line ended. It is the prompt of the next input.
_open_line = ""
_MAX_PROMPT = 2000


class _Output(io.RawIOBase):
    def __init__(self, stream: str, descriptor: int) -> None:
        self._stream = stream
        self._descriptor = descriptor
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.name = f"<{stream}>"

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def write(self, data: Any) -> int:
        global _open_line
        if not connection.is_connected():
            return os.write(self._descriptor, data)
        text = self._decoder.decode(bytes(data))
        _open_line = (_open_line + text).rpartition("\n")[2][-_MAX_PROMPT:]
        connection.call("print", self._stream, text)
        return len(data)


class _Input(io.RawIOBase):
    def __init__(self) -> None:
        self._unread = b""
        self.name = "<input>"

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        global _open_line
        if not self._unread and connection.is_connected():
            flush()
            line = cell_cache.call("ask", {"line": {"prompt": _open_line}})
            _open_line = ""
            self._unread = b"" if line is None else f"{line}\n".encode()
        count = min(len(buffer), len(self._unread))
        buffer[:count] = self._unread[:count]
        self._unread = self._unread[count:]
        return count


def _text_output(stream: str, descriptor: int) -> io.TextIOWrapper:
    buffer = io.BufferedWriter(_Output(stream, descriptor))
    return io.TextIOWrapper(buffer, "utf-8", "backslashreplace", newline="\n", line_buffering=True)


def install() -> None:
    vars(sys).update(
        stdin=io.TextIOWrapper(io.BufferedReader(_Input()), "utf-8"),
        stdout=_text_output("output", 1),
        stderr=_text_output("errors", 2),
    )
    # Scripts that have redirected a stream restore it from these.
    vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout, __stderr__=sys.stderr)


def flush() -> None:
    for stream in (sys.__stdout__, sys.__stderr__):
        if stream is not None and not stream.closed:
            stream.flush()
