"""Measures the targets of chromalife-mpi, on a machine with two cores or more: python3 tools/targets/mpi_targets.py"""

import json
import os
import pathlib
import subprocess
import sys
from typing import NamedTuple

from scorecard import holds, score

BUILD = pathlib.Path(__file__).parents[2] / "build"
SIDE = 8192
# Too few for a leap, so every one is folded, as in the benchmark's batch mode.
BATCH = 256
LEAP = 4096


class Run(NamedTuple):
    seconds: float
    halo_bytes: float
    peak_memory: int
    """Of the process that took most."""


def start(processes: int, generations: int, height: int = SIDE) -> subprocess.Popen[bytes]:
    program = ["mpirun", "-n", str(processes), f"{BUILD}/chromalife-mpi"] if processes > 1 else [f"{BUILD}/chromalife"]
    flags = f"run --size {SIDE}x{height} --density 0.5 --seed 1 --engine cpu --threads 1 -n {generations} --json"
    return subprocess.Popen(program + flags.split(), stdout=subprocess.PIPE)


def result(job: subprocess.Popen[bytes]) -> Run:
    assert job.stdout
    summary = json.load(job.stdout)
    return Run(summary["seconds"], summary.get("halo_bytes_per_generation", 0), os.wait4(job.pid, 0)[2].ru_maxrss)


def run(processes: int, generations: int) -> Run:
    return result(start(processes, generations))


def unconnected_halves() -> float:
    """The best that two processes could do on this machine."""
    return max(result(job).seconds for job in [start(1, BATCH, SIDE // 2) for _ in range(2)])


def main() -> bool:
    one, two = run(1, BATCH), run(2, BATCH)
    memory = two.peak_memory / one.peak_memory
    print(f"bytes a generation: {run(2, LEAP).halo_bytes:.0f}, and by the model {2 * (2 * SIDE * 3 // 8)}")
    return all([
        score("memory of each of two processes over one's", memory, "at most 0.6", memory <= 0.6),
        holds("two processes over one, batch", lambda: run(1, BATCH).seconds, lambda: run(2, BATCH).seconds, 1.6),
        holds("two processes over two unconnected halves", unconnected_halves, lambda: run(2, BATCH).seconds, 0.9),
    ])


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
