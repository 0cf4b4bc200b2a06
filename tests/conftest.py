import os
from pathlib import Path

import pytest

from ghostei_farm.timeouts import TIMEOUTS

# Container images often forbid bytecode. The tests start hundreds of processes, and each would compile its imports.
if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
    os.environ.setdefault("PYTHONPYCACHEPREFIX", str(Path(__file__).parents[1] / ".pytest_cache" / "bytecode"))


@pytest.fixture
def timeouts(monkeypatch):
    """Call it with the fields of `Timeouts` to change for this test."""

    def change(**waits):
        for name, seconds in waits.items():
            monkeypatch.setattr(TIMEOUTS, name, seconds)

    return change
