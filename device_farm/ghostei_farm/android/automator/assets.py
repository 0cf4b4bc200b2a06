"""The files that the `uiautomator2` package ships. It is not imported: that would load lxml, requests and adbutils."""

import hashlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from ghostei_farm.errors import CommandFailed


@cache
def server_jar() -> bytes:
    return _read("u2.jar")


@cache
def server_digest() -> str:
    return hashlib.sha256(server_jar()).hexdigest()


def keyboard_apk() -> bytes:
    return _read("app-uiautomator.apk")


def _read(name: str) -> bytes:
    spec = find_spec("uiautomator2")
    path = Path(spec.origin).parent / "assets" / name if spec and spec.origin else None
    if path is None or not path.is_file():
        raise CommandFailed(f"the Python package uiautomator2 lacks its {name}; install ghostei-engine again")
    return path.read_bytes()
