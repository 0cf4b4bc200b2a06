"""A run that several modules read."""

import pytest

from tests.engine.written_runs import full_suite, lifelike, write_run


@pytest.fixture(scope="session")
def lifelike_run(tmp_path_factory):
    arms = [f"{agent}:{model}" for agent in ("basic", "scot") for model in ("openai/a", "anthropic/claude-sonnet-4-5")]
    folder = tmp_path_factory.mktemp("lifelike")
    return write_run(folder, full_suite(), lifelike(), arms=arms, repeats=2, judge="openai/judge")
