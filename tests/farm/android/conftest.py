import pytest

from ghostei_farm.adb import AdbServer
from tests.farm.android.devices import worker


@pytest.fixture(scope="package")
def shared_worker():
    with worker() as server:
        yield server.address


@pytest.fixture
def server(shared_worker):
    """Attaching restores the phone, so tests that leave its snapshot alone can share one."""
    return AdbServer(shared_worker)
