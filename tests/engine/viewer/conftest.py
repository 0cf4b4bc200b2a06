import shutil

import pytest
from anyio.from_thread import start_blocking_portal

from ghostei_engine.viewer.server import serve_viewer
from tests.engine.viewer.runs import play


@pytest.fixture(scope="package")
def played(tmp_path_factory):
    """The folder, and the requests that the model got."""
    folder = tmp_path_factory.mktemp("viewing") / "run"
    return folder, play(folder)


@pytest.fixture
def folder(played, tmp_path):
    return shutil.copytree(played[0], tmp_path / "run")


@pytest.fixture
def url(folder):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(serve_viewer(folder)) as address:
        yield address.rstrip("/")
