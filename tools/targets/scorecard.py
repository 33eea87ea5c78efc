"""Prints measurements beside their targets, as scorecard.hpp does."""

import statistics
from collections.abc import Callable


def score(name: str, measured: float, target: str, met: bool) -> bool:
    print(f"{name:<60} {measured:7.2f}   {target:<14} {'met' if met else 'MISSED'}", flush=True)
    return met


def holds(name: str, slower: Callable[[], float], faster: Callable[[], float], least: float, turns: int = 7) -> bool:
    """The two take turns, since the machine's speed drifts."""
    ratio = statistics.median(slower() / faster() for _ in range(turns))
    return score(name, ratio, f"at least {least}", ratio >= least)
