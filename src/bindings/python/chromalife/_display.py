"""What a person at a terminal or a notebook sees."""

from __future__ import annotations

import struct
import sys
import time
import zlib

import numpy as np
from numpy.typing import NDArray


class ProgressBar:
    """A line on standard error that rewrites itself. It appears after a second, and is wiped at the end."""

    _width = 30
    _start: float | None = None
    _shown_at = 0.0
    _length = 0

    def __enter__(self) -> ProgressBar:
        return self

    def __exit__(self, *_: object) -> None:
        if self._length > 0:
            self._write("")

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        if self._start is None:
            self._start = now
        if total <= 0 or now - self._start < 1 or now - self._shown_at < 0.2 or not _is_watched():
            return
        self._shown_at = now
        bar = "#" * (self._width * done // total)
        left = f", {(now - self._start) * (total - done) / done:,.0f} s left" if done > 0 else ""
        self._write(f"[{bar:<{self._width}}] {done:,} of {total:,} generations{left}")

    def _write(self, line: str) -> None:
        sys.stderr.write(f"\r{line:<{self._length}}" + ("" if line else "\r"))
        sys.stderr.flush()
        self._length = len(line)


def _is_watched() -> bool:
    return sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)


def as_png(pixels: NDArray[np.uint8]) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    height, width, _ = pixels.shape
    unfiltered_rows = np.pad(pixels.reshape(height, -1), ((0, 0), (1, 0)))
    return b"".join([b"\x89PNG\r\n\x1a\n", chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)),
                     chunk(b"IDAT", zlib.compress(unfiltered_rows.tobytes())), chunk(b"IEND", b"")])
