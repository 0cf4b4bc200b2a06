"""Ctrl-C while the command line is still loading."""

import subprocess
import sys

import pytest

INTERRUPT_AT_IMPORT = """
import os, signal, sys

def interrupt(event, arguments):
    if event == "import" and arguments[0] == sys.argv[1]:
        os.kill(os.getpid(), signal.SIGINT)

sys.addaudithook(interrupt)
from ghostei_engine.cli import main
sys.exit(main(["tasks", "list"]))
"""


@pytest.mark.parametrize("module", ["argparse", "orjson.orjson", "pydantic_core._pydantic_core", "yaml"])
def test_ctrl_c_during_an_import_ends_with_one_line(module, tmp_path):
    line = [sys.executable, "-c", INTERRUPT_AT_IMPORT, module]
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "Interrupted.\n")
