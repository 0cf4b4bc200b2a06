"""The environment as Gymnasium has it, for one phone or many."""

from importlib.util import find_spec

if find_spec("gymnasium") is None:
    raise ImportError("GymEnv needs the extra: `uv sync --extra gym`, or install ghostei-engine[gym]")
