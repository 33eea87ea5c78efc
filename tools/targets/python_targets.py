"""Measures the Python package's speed targets: PYTHONPATH=build/python python3 tools/targets/python_targets.py"""

import pathlib
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import chromalife
import numpy as np
from scorecard import holds

BUILD = pathlib.Path(chromalife.__file__).parents[2]
RUNS = 100
CALLS = 2000
CYCLIC = """rule cyclic; states 14; param threshold = 1 in 1..8;
int hunter = (self + 1) % states;
if (count(moore(1), own, hunter) >= threshold) next = hunter;"""


def seconds_for(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def sweep(engine: str, threads: int) -> float:
    def run(seed: int) -> tuple[int, int, int]:
        life = chromalife.Simulation(size=256, seed=seed, engine=engine)
        life.advance(1000)
        return life.population

    with ThreadPoolExecutor(threads) as pool:
        return seconds_for(lambda: list(pool.map(run, range(RUNS))))


def processes(engine: str) -> float:
    command = [str(BUILD / "chromalife"), "run", "--size=256", "-n", "1000", "--engine", engine, "--seed"]
    return seconds_for(lambda: [subprocess.run([*command, str(seed)], check=True, capture_output=True)
                                for seed in range(RUNS)])


def python_loop(engine: str) -> float:
    life = chromalife.Simulation(size=512, seed=1, engine=engine)
    life.advance(100)
    start = time.perf_counter()
    for _ in range(CALLS):
        life.advance(1)
    return time.perf_counter() - start


def native_loop(engine: str) -> float:
    return float(subprocess.check_output([BUILD / "chromalife-library-loop", engine, str(CALLS)]))


def cyclic_program() -> float:
    life = chromalife.Simulation(rule=CYCLIC, size=1024, seed=1, engine="cpu", threads=1, trail="off")
    return seconds_for(lambda: life.advance(30))


def cyclic_numpy() -> float:
    grids = list(np.random.default_rng(1).integers(0, 14, (3, 1024, 1024), dtype=np.uint8))
    start = time.perf_counter()
    for _ in range(30):
        for channel, grid in enumerate(grids):
            hunter = (grid + 1) % 14
            count = np.zeros_like(grid)
            for shift in [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx]:
                count += np.roll(grid, shift, (0, 1)) == hunter
            grids[channel] = np.where(count >= 1, hunter, grid)
    return time.perf_counter() - start


def main() -> bool:
    return all([
        holds("cpu, the cyclic program over NumPy", cyclic_numpy, cyclic_program, 3),
        holds("cpu, a sweep over processes", lambda: processes("cpu"), lambda: sweep("cpu", 1), 2),
        holds("cpu, a sweep on two threads over one", lambda: sweep("cpu", 1), lambda: sweep("cpu", 2), 1.7),
        holds("cpu, advance(1) over C++", lambda: native_loop("cpu"), lambda: python_loop("cpu"), 0.8),
        holds("gpu, a sweep over processes", lambda: processes("gpu"), lambda: sweep("gpu", 1), 2, turns=1),
        holds("gpu, advance(1) over C++", lambda: native_loop("gpu"), lambda: python_loop("gpu"), 0.8, turns=3),
    ])


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
