"""Python's values as the library takes them. Each function raises an InputError for one that it cannot take."""

from __future__ import annotations

import numbers
import operator
import os
from collections.abc import Mapping, Sequence
from typing import Any, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import InputError
from ._values import Region

Path = Union[str, "os.PathLike[str]"]
Option = Union[Path, float, Sequence[Union[str, float]], Mapping[str, int]]
Channel = Union[str, int]

CHANNELS = ("red", "green", "blue")
_SIDES = ("size", "frame", "zoom-frame")


def whole_number(value: Any, name: str) -> int:
    """Also takes 1e6."""
    try:
        is_whole_float = isinstance(value, (float, np.floating)) and float(value).is_integer()
        number = int(value) if is_whole_float else operator.index(value)
    except TypeError:
        raise InputError(f"{name}: expected a whole number, not {value!r:.40}") from None
    if abs(number) >= 1 << 62:
        raise InputError(f"{name}: the number is far too large")
    return number


def encoded(text: Any, name: str) -> bytes:
    try:
        result = os.fsencode(text)
    except (TypeError, UnicodeError):
        raise InputError(f"{name}: expected a text or a path, not {text!r:.40}") from None
    if b"\0" in result:
        raise InputError(f"{name}: the text holds a NUL character")
    return result


def key_of(name: Any) -> bytes:
    return encoded(name, "an option's name").replace(b"_", b"-")


def _is_row(value: Any) -> bool:
    return isinstance(value, (tuple, list)) or (isinstance(value, np.ndarray) and value.ndim == 1)


def _spelled(key: str, value: Any) -> bytes:
    if isinstance(value, (bool, np.bool_)):
        return b"true" if value else b"false"
    if isinstance(value, numbers.Real):
        return str(value).encode()
    if isinstance(value, (str, bytes, os.PathLike)):
        return encoded(value, key)
    if key == "set" and isinstance(value, Mapping):
        return b",".join(encoded(name, key) + b"=" + _spelled(name, number) for name, number in value.items())
    if _is_row(value):
        # In a number, a bare comma would pass for a decimal one.
        return (b"x" if key in _SIDES else b", ").join(_spelled(key, part) for part in value)
    raise InputError(f"{key}: expected a text, a number, a path or a tuple of them, not {value!r:.40}")


def texts_of(options: Mapping[str, Option | None]) -> dict[bytes, bytes]:
    """An option that is None is left out."""
    return {key_of(name): _spelled(name.replace("_", "-"), value)
            for name, value in options.items() if value is not None}


def channel_of(channel: Channel | None) -> int | None:
    return None if channel is None else one_channel(channel)


def one_channel(channel: Channel) -> int:
    for index, name in enumerate(CHANNELS):
        if isinstance(channel, (str, numbers.Integral)) and channel in (name, index):
            return index
    raise InputError(f"{channel!r:.40} is not a channel; expected 'red', 'green' or 'blue', or 0 to 2")


def region_of(region: Any) -> Region:
    if not _is_row(region) or len(region) not in (4, 6):
        raise InputError(f"a region is (x, y, width, height), and in 3D then (z, depth); not {region!r:.40}")
    return Region(*(whole_number(value, name) for value, name in zip(region, Region._fields)))


def states_of(cells: ArrayLike) -> NDArray[np.uint8]:
    """In C order, whatever type, order and strides they came in."""
    if np.ma.is_masked(cells):  # type: ignore[no-untyped-call]
        raise InputError("some of the cells are masked; fill them first")
    try:
        array = np.asarray(cells)
    except ValueError as error:
        raise InputError(f"the cells are not an array: {error}") from None
    if array.dtype.kind not in "biu":
        advice = "; for Lenia, multiply by 255 and round" if array.dtype.kind == "f" else ""
        raise InputError(f"cells are integers or booleans, and these are {array.dtype}{advice}")
    if array.size > 0 and array.dtype not in (np.uint8, np.bool_):
        for extreme in (int(array.min()), int(array.max())):
            if not 0 <= extreme <= 255:
                raise InputError(f"the cells hold {extreme}, and a state is from 0 to 255")
    return np.asarray(array, dtype=np.uint8, order="C")
