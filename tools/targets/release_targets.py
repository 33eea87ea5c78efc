"""Holds every family of rules to an earlier build's speed: python3 tools/targets/release_targets.py OTHER_PROGRAM"""

import json
import pathlib
import subprocess
import sys
from functools import partial

from scorecard import holds

PROGRAM = pathlib.Path(__file__).parents[2] / "build" / "chromalife"
# Two runs of one build differ by about this much.
LEAST = 0.9
# A software renderer swings by half on a shared machine.
TURNS = {"cpu": 3, "gpu": 11}
WORLDS = {
    "Life": "--size 2048",
    "Day & Night": "--size 2048 --rule B3678/S34678",
    "isotropic": "--size 1024 --rule B2-a/S12",
    "Brian's Brain": "--size 2048 --rule /2/3",
    "Star Wars": "--size 2048 --rule 345/2/4",
    "WireWorld": "--size 2048 --rule WireWorld",
    "Langton's ant": "--size 512 --rule Langtons-Ant",
    "Bosco": "--size 1024 --rule R5,C0,M1,S34..58,B34..45,NM",
    "MNCA": "--size 512 --rule MNCA/5-7,1-3/a20-21=1,a38-62=0,a81-91=0,b6-10=0,b17-24=1,a17-19=0",
    "Lenia": "--size 256 --rule Lenia --soup uniform",
    "3D": "--size 128 --rule 3D4,5/5",
}


def seconds_per_update(program: pathlib.Path, flags: str) -> float:
    command = [str(program), "bench", "--json", "--density", "0.5", "--threads", "1", *flags.split()]
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return 1 / float(report["results"][0]["cell_updates_per_second"])


def main(other: pathlib.Path) -> bool:
    met = []
    for name, world in WORLDS.items():
        for engine in ("cpu", "gpu"):
            flags = f"{world} --engine {engine} --mode cells"
            met.append(holds(f"{name} on {engine}, over the other build", partial(seconds_per_update, other, flags),
                             partial(seconds_per_update, PROGRAM, flags), LEAST, turns=TURNS[engine]))
    return all(met)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(0 if main(pathlib.Path(sys.argv[1])) else 1)
