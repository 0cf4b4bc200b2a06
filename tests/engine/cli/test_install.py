"""The installed product, away from the checkout."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.engine.command import environment
from tests.test_tutorial import commands

CHECKOUT = Path(__file__).parents[3]
pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]


def call(*line, cwd):
    env = {name: value for name, value in environment().items() if name not in ("VIRTUAL_ENV", "PYTHONPATH")}
    done = subprocess.run(list(map(os.fspath, line)), cwd=cwd, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_runs_the_main_job(tmp_path, source):
    if source == "wheel":
        call("uv", "build", "--out-dir", tmp_path / "dist", cwd=CHECKOUT)
        (requirement,) = (tmp_path / "dist").glob("*.whl")
    else:
        requirement = f"git+{CHECKOUT.as_uri()}"
    call("uv", "venv", "--no-project", "env", cwd=tmp_path)
    call("uv", "pip", "install", "--python", "env", requirement, cwd=tmp_path)
    main_job = ("--devices", "32", "--repeats", "3", "--metrics-port", "0")
    printed = call(tmp_path / "env/bin/ghostei-engine", *main_job, cwd=tmp_path).splitlines()
    _, shown = next(commands((CHECKOUT / "README.md").read_text(encoding="utf-8")))
    assert "Episodes: 750 of 750 scored." in shown
    assert [line for line in shown if line and line not in printed] == []
