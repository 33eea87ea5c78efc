"""The small records that a Simulation takes and gives."""

from typing import NamedTuple, Optional


class Region(NamedTuple):
    """A box of cells. Wherever one is taken, a plain tuple will do."""

    x: int
    y: int
    width: int
    height: int
    z: int = 0
    depth: int = 1


class Cycle(NamedTuple):
    """The first generation that comes again, and after how many it does."""

    stable_at: int
    period: int


class Identity(NamedTuple):
    """What a pattern becomes, as `chromalife identify --json` has it."""

    kind: str
    generation: int
    period: Optional[int]
    displacement: Optional[tuple[int, int]]
    population: int
    apgcode: Optional[str]
    census: Optional[dict[str, int]] = None


class Notice(UserWarning):
    """Something about the input or the result that the program would have told its user."""
