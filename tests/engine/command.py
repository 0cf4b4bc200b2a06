"""Drive the command line as a user would: in a process of its own."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

SUITE = Path(__file__).parent / "suite"
COMMAND = [sys.executable, "-m", "ghostei_engine"]
SMALL = ["--suite", SUITE, "--metrics-port", 0]


def environment():
    return {name: value for name, value in os.environ.items() if not name.endswith("_API_KEY")}


def engine(*arguments, cwd, env=None, **options):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        cwd=cwd,
        env={**environment(), **(env or {})},
        capture_output=True,
        encoding="utf-8",
        check=False,
        **options,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


@contextmanager
def started(*arguments, cwd):
    line = [*COMMAND, *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(line, cwd=cwd, env=environment(), encoding="utf-8", **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def farm(phones, cwd, *flags):
    """Yields the farm's process and its address."""
    with started("farm", "--devices", phones, *flags, cwd=cwd) as process:
        yield process, re.fullmatch(r"adb server listening on (127.0.0.1:\d+)\n", process.stdout.readline())[1]


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return found


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def reply(action):
    return json.dumps({"description": "", "context": "", "safety-consideration": "", "thought": "", "action": action})
