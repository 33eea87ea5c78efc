"""Opens a world of 16384x16384 as a user does: scripts/with-display python3 tools/targets/large_world_targets.py"""

import os
import pathlib
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from scorecard import score, stays_within

PROGRAM = pathlib.Path(__file__).parents[2] / "build" / "chromalife"
SIDE = 16384
LARGE = ["--size", str(SIDE), "--zoom", "1"]


def wait_for_title(pattern: str) -> None:
    deadline = time.monotonic() + 300
    while subprocess.run(["xdotool", "search", "--onlyvisible", "--name", pattern], capture_output=True).returncode:
        if time.monotonic() > deadline:
            sys.exit(f"no window's title came to match {pattern}")
        time.sleep(0.005)


@contextmanager
def window(flags: list[str]) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen([str(PROGRAM), "--seed", "1", *flags], stderr=subprocess.DEVNULL) as job:
        try:
            yield job
        finally:
            job.kill()


def seconds_to_picture(flags: list[str]) -> float:
    """The title gets its generation once the first picture is on the screen."""
    start = time.monotonic()
    with window(flags):
        wait_for_title("^chromalife - gen")
        return time.monotonic() - start


def bytes_a_cell() -> float:
    """By then it has taken both of the snapshots that trails are rebuilt from."""
    with window([*LARGE, "--speed", "max", "-n", "1100"]) as job:
        wait_for_title("^chromalife - gen 1100 ")
        os.kill(job.pid, 9)
        return float(os.wait4(job.pid, 0)[2].ru_maxrss) * 1024 / SIDE**2


def seconds_to_answer(flags: list[str]) -> float:
    """The slowest of several, from Space to the title's saying so."""
    waits = []
    with window(flags):
        wait_for_title("^chromalife - gen [1-9]")
        for turn in range(7):
            time.sleep(0.3 + 0.07 * turn)
            start = time.monotonic()
            subprocess.run(["xdotool", "key", "space"], check=True)
            wait_for_title("^chromalife.* - paused")
            waits.append(time.monotonic() - start)
            subprocess.run(["xdotool", "key", "space"], check=True)
            wait_for_title("^chromalife.*gen/s")
    return max(waits)


def main() -> bool:
    met = [stays_within(f"first picture, {SIDE} over the default world", lambda: seconds_to_picture(LARGE),
                        lambda: seconds_to_picture([]), 4)]
    memory = bytes_a_cell()
    met.append(score(f"bytes a cell, {SIDE}", memory, "at most 4", memory <= 4))
    for flags in map(str.split, ("", "--engine gpu", "--engine gpu --keep-trails all --batch 1")):
        wait = seconds_to_answer(LARGE + flags)
        met.append(score(" ".join(["seconds to answer", *flags]), wait, "at most 0.1", wait <= 0.1))
    return all(met)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
