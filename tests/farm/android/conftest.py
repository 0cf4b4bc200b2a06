import pytest

from ghostei_farm.adb import AdbServer
from tests.phones import shared_farm


@pytest.fixture
def server():
    return AdbServer(shared_farm())
