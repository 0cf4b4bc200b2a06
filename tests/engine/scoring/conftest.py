import shutil

import pytest

import ghostei_engine
from ghostei_engine.runs import open_run as sitting
from tests.engine.command import SUITE
from tests.engine.models.conftest import no_real_keys  # noqa: F401


@pytest.fixture(autouse=True)
def short_waits(timeouts):
    timeouts(first_backoff_s=0.001, first_batch_poll_s=0.005, batch_appears_s=0.02)


@pytest.fixture(autouse=True)
def no_report_page(monkeypatch):
    """It takes longer than the judging. The tests that run the command line get the real one."""

    async def skip(_folder):
        return

    monkeypatch.setattr(sitting, "write_report", skip)


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """Three episodes of an agent that does as it is told. Their suite is gone."""
    home = tmp_path_factory.mktemp("played")
    suite = shutil.copytree(SUITE, home / "suite")
    ghostei_engine.run(suite=suite, agent="reckless", devices=3, metrics_port=0, out=home / "run")
    shutil.rmtree(suite)
    return home / "run"


@pytest.fixture
def run(played, tmp_path):
    return shutil.copytree(played, tmp_path / "run")
