"""Run folders for the tests of the store, and ways to look at them."""

import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import orjson

from ghostei_engine import Results

FORMAT_1 = Path(__file__).parent / "format_1"
RELEASED_RUNS = ("ended", "judged", "dynamic", "killed-scripted", "killed-custom", "killed-prompted")


def released_project(parent):
    """A fresh copy of the project that release 0.1.0 left. Its runs are under `runs/`."""
    with tarfile.open(FORMAT_1 / "study.tar.xz") as archive:
        archive.extractall(parent, filter="data")
    return parent / "study"


def released_output(run, kind):
    return [json.loads(line) for line in (FORMAT_1 / f"{run}.{kind}.jsonl").read_text("utf-8").splitlines()]


def output(folder):
    """What `export`, `export --steps` and `report --json` print."""
    results = Results(folder)
    found = {"export": [*results.episodes()], "steps": [*results.steps()], "report": results.rates()}
    return orjson.loads(orjson.dumps(found))


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


def export_read_only(folder):
    """The episodes, as `export` gives them in a process that may write nothing in the folder."""
    paths = [folder, *folder.rglob("*")]
    for path in paths:
        path.chmod(0o555 if path.is_dir() else 0o444)
    # Root may write anywhere, unless it gives that right up.
    powerless = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    try:
        assert subprocess.run([*powerless, "touch", folder / "new"], capture_output=True, check=False).returncode
        line = [*powerless, sys.executable, "-m", "ghostei_engine", "export", folder]
        done = subprocess.run(line, capture_output=True, encoding="utf-8", check=False)
    finally:
        for path in paths:
            path.chmod(0o755)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]
