"""The companion's build script tells an APK that matches its source from one that does not."""

import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.packages

INJECTOR = Path(__file__).parents[2] / "injector"
SHIPPED = INJECTOR / "ghostei_injector/companion.apk"


def script(folder, *arguments):
    return subprocess.run([folder / "build.sh", *arguments], capture_output=True, text=True)


@pytest.fixture(scope="module")
def checked():
    """The check of the shipped APK, which also fetches the tools."""
    return script(INJECTOR / "companion", "check")


@pytest.fixture
def copy(checked, tmp_path):
    folder = shutil.copytree(INJECTOR / "companion", tmp_path / "companion", ignore=shutil.ignore_patterns("tools"))
    (folder / "tools").symlink_to(INJECTOR / "companion/tools")
    return folder


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_the_shipped_apk_matches_its_source(checked):
    assert checked.returncode == 0, checked.stderr


@pytest.mark.parametrize(
    ("file", "old", "new", "entry"),
    [
        ("src/dev/ghostei/companion/Reply.java", "DONE = 1", "DONE = 3", "classes.dex"),
        ("AndroidManifest.xml", 'allowBackup="false"', 'allowBackup="true"', "AndroidManifest.xml"),
        ("res/values/strings.xml", ">Alerts<", ">Other<", "resources.arsc"),
    ],
)
def test_a_source_that_has_moved_on_fails_the_check(copy, file, old, new, entry):
    edit(copy / file, old, new)
    done = script(copy, "check", SHIPPED)
    assert (done.returncode, f"{entry} in" in done.stderr) == (1, True), done.stderr


def test_a_receiver_that_any_app_could_address_fails(copy, tmp_path):
    edit(copy / "AndroidManifest.xml", 'android:permission="android.permission.DUMP"', "")
    done = script(copy, "build", tmp_path / "open.apk")
    assert (done.returncode, "exported unguarded" in done.stderr) == (1, True), done.stderr


def test_a_broken_signature_fails_the_check(copy, tmp_path):
    data = bytearray(SHIPPED.read_bytes())
    data[10] ^= 1  # The first entry's time, which no comparison of contents would see.
    (tmp_path / "touched.apk").write_bytes(data)
    done = script(copy, "check", tmp_path / "touched.apk")
    assert (done.returncode, "does not verify" in done.stderr) == (1, True), done.stderr
