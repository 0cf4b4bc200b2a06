"""Real devices' captures and a sample of GhostEI-Bench's file. They are other people's, so the project holds none."""

import os
from pathlib import Path

import pytest

SAMPLES = Path(os.environ.get("GHOSTEI_SAMPLES", ""))

needs_samples = pytest.mark.skipif("GHOSTEI_SAMPLES" not in os.environ, reason="set GHOSTEI_SAMPLES to their folder")
