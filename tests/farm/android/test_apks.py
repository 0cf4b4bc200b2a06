"""APKs are known by what is in them."""

import asyncio
import io
import re
import struct
import zipfile
from contextlib import nullcontext, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ghostei_farm.adb import AdbServer
from ghostei_farm.adb.wire import Address
from ghostei_farm.android.automator.assets import keyboard_apk
from ghostei_farm.backends.golden.apks import BadApk, find_apps
from ghostei_farm.backends.golden.manifest import root_attributes
from ghostei_farm.errors import CommandFailed
from tests.farm.android.apks import apk, zipped
from tests.virtual.companion import APK

REAL_MANIFEST = zipfile.ZipFile(io.BytesIO(keyboard_apk())).read("AndroidManifest.xml")


def folder_of(tmp_path, files):
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    return tmp_path


def test_apks_that_androids_own_tools_built_are_read(tmp_path):
    apps = find_apps(folder_of(tmp_path, {"a.apk": keyboard_apk(), "b.APK": APK.read_bytes(), "._a.apk": b"x"}))
    assert list(apps) == ["com.github.uiautomator", "dev.ghostei.companion"]
    assert re.fullmatch(r"\d+\.\d+\.\d+", apps["com.github.uiautomator"][0].version)


def test_splits_are_gathered_from_loose_files_and_from_bundles(tmp_path):
    long = "config." + "x" * 200
    bundle = zipped(
        {"config.en.apk": apk("b.b", split=long), "b.apk": apk("b.b", versionName="1.7.5"), "icon.png": b""}
    )
    files = {"1.apk": apk("a.a", split="config.en"), "2.apk": apk("a.a"), "b.xapk": bundle}
    apps = find_apps(folder_of(tmp_path, files))
    assert [[each.split for each in apks] for apks in apps.values()] == [["", "config.en"], ["", long]]
    assert (apps["b.b"][0].version, apps["b.b"][0].read()) == ("1.7.5", apk("b.b", versionName="1.7.5"))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.apk": b"<html>Download</html>"}, "a.apk is not an APK"),
        ({"a.apk": zipped({"a": b""})}, "no AndroidManifest.xml"),
        ({"a.apk": zipped({"AndroidManifest.xml": b"<manifest package='a.a'/>"})}, "not binary XML"),
        ({"a.apk": apk("a; reboot")}, "names no package"),
        ({"a.xapk": zipped({"a": b""})}, "holds no APK"),
        ({"a.apk": apk("a.a", split="config.en")}, "base APK is not in"),
        ({"a.apk": apk("a.a"), "b.apk": apk("a.a")}, "both hold a.a"),
    ],
)
def test_a_file_that_cannot_be_installed_is_named(tmp_path, files, message):
    with pytest.raises(BadApk, match=message):
        find_apps(folder_of(tmp_path, files))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.integers(0, len(REAL_MANIFEST) - 4), st.sampled_from([0, 1, 8, 2**31, 2**32 - 1]), st.booleans())
def test_a_damaged_manifest_is_read_or_refused(at, word, cut):
    damaged = REAL_MANIFEST[:at] + struct.pack("<I", word) + (b"" if cut else REAL_MANIFEST[at + 4 :])
    with suppress(ValueError):
        assert all(isinstance(value, str) for value in root_attributes(damaged).values())


@pytest.mark.parametrize("refused", [False, True])
async def test_splits_go_in_one_session_which_a_failure_abandons(refused):
    calls = []

    async def package_manager(reader, writer):
        for _ in range(2):
            request = (await reader.readexactly(int(await reader.readexactly(4), 16))).decode()
            writer.write(b"OKAY")
        size = re.search(r"install-write -S (\d+)", request)
        calls.append((request.removeprefix("exec:cmd package "), await reader.readexactly(int(size[1]) if size else 0)))
        writer.write(b"Error: no space\n" if refused and size else b"Success: created install session [17]\n")
        writer.close()

    async with await asyncio.start_server(package_manager, "127.0.0.1", 0) as listener:
        server = AdbServer(Address("127.0.0.1", listener.sockets[0].getsockname()[1]))
        with pytest.raises(CommandFailed, match="no space") if refused else nullcontext():
            await server.install_splits("phone", [b"base", b"en"], "-g")
    rest = [("install-write -S 2 17 1.apk -", b"en"), ("install-commit 17", b"")]
    assert calls == [
        ("install-create -g -S 6", b""),
        ("install-write -S 4 17 0.apk -", b"base"),
        *([("install-abandon 17", b"")] if refused else rest),
    ]
