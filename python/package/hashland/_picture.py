"""Image files in memory, which Jupyter can show."""

from __future__ import annotations

import os
from typing import Literal

from . import _native
from ._rule import StrPath


class Picture:
    """A PNG or an animated GIF. Jupyter shows it, and `bytes(picture)` is the file."""

    __slots__ = ("_data", "_format")

    def __init__(self, data: bytes, format: Literal["png", "gif"]) -> None:
        self._data = data
        self._format = format

    @property
    def format(self) -> Literal["png", "gif"]:
        """The kind of file."""
        return self._format

    def save(self, path: StrPath) -> None:
        """Writes the file, whole or not at all."""
        if not os.fspath(path).lower().endswith(f".{self._format}"):
            raise ValueError(f"{os.fspath(path)}: the name must end in .{self._format}")
        _native.write_file(path, self._data)

    def __bytes__(self) -> bytes:
        return self._data

    def __repr__(self) -> str:
        return f"<Picture: {self._format.upper()}, {len(self._data)} bytes>"

    def _repr_png_(self) -> bytes | None:
        return self._data if self._format == "png" else None

    def _repr_html_(self) -> str | None:
        # Not every notebook shows the type image/gif, but all show HTML.
        if self._format != "gif":
            return None
        import base64

        return f'<img src="data:image/gif;base64,{base64.b64encode(self._data).decode()}" alt="an animated pattern">'
