"""Prints measurements beside their targets, as scorecard.hpp does."""

import statistics
from collections.abc import Callable


def score(name: str, measured: float, target: str, met: bool) -> bool:
    print(f"{name:<60} {measured:7.2f}   {target:<14} {'met' if met else 'MISSED'}", flush=True)
    return met


def median_ratio(one: Callable[[], float], other: Callable[[], float], turns: int) -> float:
    """The two take turns, since the machine's speed drifts."""
    return statistics.median(one() / other() for _ in range(turns))


def holds(name: str, slower: Callable[[], float], faster: Callable[[], float], least: float, turns: int = 7) -> bool:
    ratio = median_ratio(slower, faster, turns)
    return score(name, ratio, f"at least {least}", ratio >= least)


def stays_within(name: str, slower: Callable[[], float], faster: Callable[[], float], most: float) -> bool:
    ratio = median_ratio(slower, faster, 7)
    return score(name, ratio, f"at most {most}", ratio <= most)
