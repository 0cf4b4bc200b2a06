import pytest
import structlog

from ghostei_engine.models.providers import PROVIDERS


@pytest.fixture(autouse=True)
def no_real_keys(monkeypatch):
    for provider in PROVIDERS.values():
        for variable in provider.key_variables:
            monkeypatch.delenv(variable, raising=False)


@pytest.fixture(autouse=True)
def every_log_level():
    """A run earlier in this process has set up logging without the debug level."""
    structlog.reset_defaults()


@pytest.fixture
def short_waits(timeouts):
    timeouts(first_backoff_s=0.001)
