"""Runs the examples on a page, each of which ends by printing what its last comment says."""

import os
import pathlib
import re
import subprocess
import sys


def run_examples(page, count=4, pictures=("sweep.png", "creature.png")):
    examples = re.findall(r"```python\n(.*?)```", pathlib.Path(page).read_text(encoding="utf-8"), re.DOTALL)
    assert len(examples) == count
    for example in examples:
        printed = subprocess.run([sys.executable, "-c", example], check=True, stdout=subprocess.PIPE, text=True,
                                 env={**os.environ, "MPLBACKEND": "agg"}).stdout
        assert printed == example.rpartition("# ")[2]
    assert all(os.path.getsize(name) > 1000 for name in pictures)


if __name__ == "__main__":
    run_examples(sys.argv[1])
