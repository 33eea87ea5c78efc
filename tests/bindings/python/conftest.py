import subprocess
import sys
import textwrap

import pytest


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def script():
    """Runs a program in an interpreter of its own, which has to end well and in silence. Returns what it printed."""
    def run(text, before_import=""):
        done = subprocess.run([sys.executable, "-c", f"{before_import}\nimport chromalife\n" + textwrap.dedent(text)],
                              capture_output=True, text=True, timeout=120)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout
    return run
