"""The program's own files, which live in memory. The phone's files are out of its reach."""

import hashlib
import posixpath
import re

from ghostei_engine.bridges.adb.results import Refused, Result

MAX_BYTES = 64 << 20
MAX_FILES = 1000

_SHARED = re.compile(r"^/(storage/emulated/0|storage/self/primary|mnt/sdcard)(?=/|$)")
_ROOTS = ("/sdcard", "/data/local/tmp")
# Where programs keep their captures, and tasks keep nothing.
_SCRATCH = re.compile(r"/sdcard/[^/]+\.\w+|/data/local/tmp/.+")


class Files:
    def __init__(self) -> None:
        self._content: dict[str, bytes] = {}
        self._folders = set(_ROOTS)

    def get(self, path: str) -> bytes | None:
        return self._content.get(_normal(path))

    def is_folder(self, path: str) -> bool:
        return _normal(path) in self._folders

    def is_scratch(self, path: str) -> bool:
        """Whether a program that misses this file was looking for one of its own."""
        return _SCRATCH.fullmatch(_normal(path)) is not None

    def write(self, path: str, data: bytes) -> None:
        """Raises Refused outside shared storage and /data/local/tmp. The oldest files give way to a new one."""
        path = _writable(path)
        self._content.pop(path, None)
        self._content[path] = data
        while len(self._content) > MAX_FILES or sum(map(len, self._content.values())) > MAX_BYTES:
            del self._content[next(iter(self._content))]

    def cat(self, arguments: list[str]) -> Result:
        found = [self._own(path) for path in arguments]
        if None in found:
            return _missing("cat", arguments[found.index(None)])
        return Result(b"".join(filter(None, found)))

    def ls(self, arguments: list[str]) -> Result:
        paths = _paths(arguments) or ["/"]
        absent = [path for path in paths if self._own(path) is None]
        return _missing("ls", absent[0]) if absent else Result.printed(*paths)

    def md5sum(self, arguments: list[str]) -> Result:
        if len(arguments) != 1:
            raise Refused(only_reads=True)
        if (data := self._own(arguments[0])) is None:
            return _missing("md5sum", arguments[0])
        return Result.printed(f"{hashlib.md5(data, usedforsecurity=False).hexdigest()}  {arguments[0]}")

    def mkdir(self, arguments: list[str]) -> Result:
        if len(self._folders) > MAX_FILES:
            raise Refused
        self._folders.update(map(_writable, _paths(arguments)))
        return Result()

    def rm(self, arguments: list[str]) -> Result:
        for path in _paths(arguments):
            if self._content.pop(_normal(path), None) is not None:
                continue
            if not self.is_scratch(path):
                raise Refused
            if not any(word.startswith("-") and "f" in word for word in arguments):
                return _missing("rm", path)
        return Result()

    def _own(self, path: str) -> bytes | None:
        if (data := self.get(path)) is None and not self.is_scratch(path):
            raise Refused(only_reads=True)
        return data


def _normal(path: str) -> str:
    return _SHARED.sub("/sdcard", posixpath.normpath("/" + path.lstrip("/")))


def _writable(path: str) -> str:
    if not _normal(path).startswith(tuple(f"{root}/" for root in _ROOTS)):
        raise Refused
    return _normal(path)


def _paths(arguments: list[str]) -> list[str]:
    return [word for word in arguments if not word.startswith("-")]


def _missing(program: str, path: str) -> Result:
    return Result.failed(f"{program}: {path}: No such file or directory")
