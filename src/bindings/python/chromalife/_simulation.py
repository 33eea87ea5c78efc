"""The Simulation class."""

from __future__ import annotations

import atexit
import math
import os
import threading
import warnings
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import (CHANNELS, Channel, Option, Path, channel_of, encoded, key_of, one_channel, region_of,
                         states_of, texts_of, whole_number)
from ._display import ProgressBar, as_png
from ._native import InputError
from ._values import Cycle, Identity, Notice, Region

_MOST_ARRAY_BYTES = 1 << 32
_NOTEBOOK_SIDE = 1024

_Self = TypeVar("_Self", bound="Simulation")

_runtime = _native.Runtime()
atexit.register(_runtime.close)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_runtime.after_fork)


def _commonest_first(counts: dict[str, int]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (item[0] == "active", -item[1])))


class Simulation:
    """A world of three grids, red, green and blue, and the engine that advances it.

    The options are the program's world, view and engine flags, with _ for -: `size="640x360"`, `rule="B36/S23"`,
    `engine="cpu"`. Each takes a text, a number, a path, or a tuple such as `size=(640, 360)`, whose width comes first.
    Bad input raises an InputError and changes nothing.

    Any thread may call it, and calls take turns. None holds the GIL while it works.
    """

    def __init__(self, **options: Option | None) -> None:
        """Starts from a random soup, or from the preset, patterns or image that the options name."""
        with ProgressBar() as bar:
            self._adopt(_runtime.make(texts_of(options), bar))

    @classmethod
    def from_array(cls: type[_Self], cells: ArrayLike, **options: Option | None) -> _Self:
        """Starts from integers or booleans, on a torus of their size unless the options say otherwise.

        The shape (H, W) goes to all channels, and (3, H, W) has one grid for each. Under a 3D rule, they are (D, H, W)
        and (3, D, H, W).
        """
        states = states_of(cells)
        with ProgressBar() as bar:
            return cls.__new__(cls)._adopt(_runtime.from_cells(states.shape, states.ravel(), texts_of(options), bar))

    @classmethod
    def open(cls: type[_Self], file: Path, **options: Option | None) -> _Self:
        """Starts from a pattern, array, image, creature, scene or checkpoint. The options override what it says.

        Where no file has that name, it may be an apgcode such as "xq4_153", or the text of a pattern.
        """
        with ProgressBar() as bar:
            return cls.__new__(cls)._adopt(_runtime.open(encoded(file, "the file"), texts_of(options), bar))

    def _adopt(self: _Self, world: _native.World) -> _Self:
        self._world = world
        self._process = os.getpid()
        self._own_lock = threading.RLock()
        self._told: list[str] = []
        self._warn(calls_deep=2)
        return self

    def _warn(self, calls_deep: int = 1) -> None:
        """Warns once of each notice, at the line that called this package."""
        for notice in self._world.warnings():
            if notice not in self._told:
                self._told.append(notice)
                warnings.warn(notice, Notice, stacklevel=2 + calls_deep)

    @property
    def _lock(self) -> threading.RLock:
        """Unlike the library's own turns, waiting for it can be interrupted, and it may span several calls."""
        # The thread that holds it is gone in a forked child, and asleep for good at exit.
        return self._own_lock if self._process == os.getpid() and not _runtime.is_closed() else threading.RLock()

    @property
    def generation(self) -> int:
        """The generations made so far."""
        with self._lock:
            return self._world.generation()

    @property
    def population(self) -> tuple[int, int, int]:
        """The cells that are not dead, in red, green and blue."""
        with self._lock:
            return self._world.population()

    @property
    def bounds(self) -> Region:
        """The whole world. On the infinite plane, the box around its cells, which may be empty."""
        with self._lock:
            return Region(*self._world.bounds())

    @property
    def notices(self) -> list[str]:
        """What the program would have told its user, such as that a file may be cut short."""
        with self._lock:
            return self._world.notices()

    def option(self, name: str) -> str:
        """The value in force, as a text: the seed that was drawn, say, or the engine that was chosen."""
        with self._lock:
            return self._world.option(key_of(name))

    def advance(self, generations: int = 1) -> None:
        """Makes that many generations. Ctrl+C stops it at a whole one, from which the world can go on."""
        with self._lock, ProgressBar() as bar:
            self._world.advance(whole_number(generations, "generations"), bar)

    def advance_until_stable(self, most: int = 100_000) -> Cycle | None:
        """Stops as soon as the cells of all channels repeat in place. None if they have not after `most` more."""
        with self._lock, ProgressBar() as bar:
            cycle = self._world.advance_until_stable(whole_number(most, "most"), bar)
        return None if cycle is None else Cycle(*cycle)

    def identify(self, most: int | None = None, channel: Channel = "red") -> Identity:
        """What becomes of a channel, in a copy of the world. Its generation counts from the present one.

        An array is taken off its torus for that, unless `size` or `edges` were given. Without `most`, it tries 100,000
        generations, or fewer for a pattern that explodes.
        """
        limit = None if most is None else whole_number(most, "most")
        with self._lock, ProgressBar() as bar:
            kind, generation, population, period, dx, dy, apgcode, census = self._world.identify(
                one_channel(channel), limit, bar)
        return Identity(kind, generation, period or None, (dx, dy) if period else None, population, apgcode or None,
                        None if census is None else _commonest_first(census))

    def census(self, channel: Channel = "red") -> dict[str, int]:
        """How many objects of each apgcode a channel has now, the commonest first. The rest counts as "active"."""
        with self._lock, ProgressBar() as bar:
            return _commonest_first(self._world.census(one_channel(channel), bar))

    def set(self, **options: Option | None) -> None:
        """Changes rules, edges, rates or the view, and keeps the cells. A size or a seed takes a new Simulation."""
        with self._lock:
            self._world.set(texts_of(options))
            self._warn()

    def place(self, cells: ArrayLike, x: int = 0, y: int = 0, z: int = 0, channel: Channel | None = None) -> None:
        """Replaces the cells of a box whose first is at x, y and z, in one channel or in all.

        The shapes are those of from_array(). A live cell's trail starts at v1, and any other at 0.
        """
        states = states_of(cells)
        index = channel_of(channel)
        with self._lock:
            has_channels = states.ndim > 2 and states.shape[0] == 3 and index is None
            dimensions = self._dimensions()
            sides = states.shape[1:] if has_channels and states.ndim > dimensions else states.shape
            if not 2 <= len(sides) <= dimensions:
                one = "(H, W)" if dimensions == 2 else "(D, H, W)"
                raise InputError(f"the cells have the shape {states.shape}; expected {one}, "
                                 f"or without a channel (3, {one[1:]}")
            depth, height, width = (1, *sides)[-3:]
            self._world.place(index, region_of((x, y, width, height, z, depth)), states.ravel())

    def cells(self, region: Sequence[int] | None = None) -> NDArray[np.uint8]:
        """A copy of the states in a region, or in `bounds`, as (3, H, W) or (3, D, H, W). 0 is dead, and 1 alive."""
        return self._read(region, np.uint8, self._world.read_cells)

    def trails(self, region: Sequence[int] | None = None) -> NDArray[np.float32]:
        """The same for the trails, which are from 0 to 1."""
        with self._lock:
            trails = self._read(region, np.float32, self._world.read_trails)
            self._warn()
        return trails

    def picture(self, **view: Option | None) -> NDArray[np.uint8]:
        """What the view shows, as (H, W, 3). Options such as `zoom=4` hold for this picture alone."""
        with self._lock:
            pixels = np.asarray(self._world.picture(texts_of(view)))
            self._warn()
        return pixels

    def save(self, file: Path, channel: Channel | None = None) -> None:
        """Writes a .png, .clife or .toml, or with a channel an .rle, .rle3, .mc or .cells."""
        with self._lock:
            self._world.save(encoded(file, "the file"), channel_of(channel))
            self._warn()

    def _dimensions(self) -> int:
        return len(self._world.option(b"size").split("x"))

    def _read(self, region: Sequence[int] | None, dtype: type[np.generic],
              read: Callable[[int, Region, NDArray[Any]], None]) -> NDArray[Any]:
        with self._lock:
            box = self.bounds if region is None else region_of(region)
            sides = [max(side, 0) for side in (box.depth, box.height, box.width)]
            if 3 * np.dtype(dtype).itemsize * math.prod(max(side, 1) for side in sides) > _MOST_ARRAY_BYTES:
                raise InputError(f"{box.width}x{box.height}x{box.depth} cells are too many for one array, which takes "
                                 "at most 4 GiB; give a smaller region")
            array = np.empty((3, *sides), dtype)
            # Only the plane's own bounds may be empty.
            for channel in range(len(CHANNELS) if array.size > 0 or region is not None else 0):
                read(channel, box, array[channel].ravel())
            return array if self._dimensions() == 3 else array[:, 0]

    def __repr__(self) -> str:
        with self._lock:
            edges = self.option("edges")
            space = "the plane" if edges == "infinite" else self.option("size")
            return (f"<chromalife.Simulation of {self.option('rule') or 'three rules':.60} on {space}, "
                    f"at generation {self.generation}>")

    def _repr_png_(self) -> bytes:
        """For notebooks: a small world is enlarged, and a large one fitted."""
        with self._lock:
            side = max(self.bounds.width, self.bounds.height, 1)
            zoom = self.option("zoom")
            fits_itself = self.option("edges") == "infinite" and not zoom
            if fits_itself or self.option("frame") or (self._dimensions() == 3 and not self.option("slice")):
                return as_png(self.picture())
            if side * float(zoom or 1) > _NOTEBOOK_SIDE or self.bounds.width == 0:
                return as_png(self.picture(frame="960x540"))
            return as_png(self.picture(zoom=zoom or max(1, min(16, _NOTEBOOK_SIDE // 2 // side))))

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a Simulation cannot be pickled or copied; save a .clife checkpoint, and open that")
