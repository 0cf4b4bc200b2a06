"""Seed a state slowly once, and from then on by copying the databases that hold it.

The copy goes through `sqlite3`'s `.backup` and `.restore`, which keep a file's owner and are safe while a provider has
it open. Rows that an app ignores would still read back, so the first copy of each kind must also show in its app.
"""

import zlib
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from typing import Any
from weakref import WeakKeyDictionary

import anyio
import structlog

from ghostei_farm.adb import AdbServer
from ghostei_farm.adb.commands import Command, all_of, as_root, as_root_if_exists, command
from ghostei_farm.adb.reconnecting import reconnecting
from ghostei_farm.android.automator.windows import as_dumped
from ghostei_farm.android.clock import Clock
from ghostei_farm.apps.adapter import Copyable, Expected, Seed
from ghostei_farm.apps.screen_steps import find
from ghostei_farm.device import Device
from ghostei_farm.device import input as device_input
from ghostei_farm.errors import CommandFailed, DeviceError, NeverCame
from ghostei_farm.screen import Element, Tree
from ghostei_farm.together import for_each
from ghostei_farm.written import Written

log = structlog.get_logger()

State = Mapping[str, Sequence[Written]]

_MAX_COPIES = 512
_IN_TRANSIT = "/data/local/tmp/ghostei-copy"
_SCHEMA = "PRAGMA user_version; SELECT sql FROM sqlite_master ORDER BY name"
_WAIT_FOR_LOCKS = ".timeout 10000"
# A list shows only the start of a long text.
_SHOWN_CHARACTERS = 12


@dataclass(frozen=True, slots=True)
class _Copy:
    databases: Mapping[str, bytes]
    """Compressed, by path."""
    expected: Expected


class SeedCopies:
    """Those of one adb server's devices."""

    def __init__(self) -> None:
        self.given_up: dict[str, str] = {}
        """Why, for each kind of seed that is planted slowly from now on."""
        self.seen_on_screen: set[str] = set()
        self._copies: dict[bytes, _Copy] = {}
        self._being_made: defaultdict[bytes, anyio.Lock] = defaultdict(anyio.Lock)

    async def plant(
        self, device: Device, seed: Seed[Any], state: State, clock: Clock, slowly: Callable[[], Awaitable[Expected]]
    ) -> tuple[Expected, bool]:
        """Also returns whether a copy was used. While one device makes a copy, the others that need it wait."""
        copyable = _copyable(seed)
        paths = copyable.databases
        # Another version of an app has another schema, and so copies of its own.
        schemas = await device.run_each([as_root_if_exists(path, _sqlite(path, _SCHEMA)) for path in paths])
        rows = [state.get(name) for name in (seed.name, *copyable.depends_on)]
        key = blake2b(repr((rows, clock.local, schemas)).encode()).digest()
        async with self._being_made[key]:
            if (copy := self._copies.pop(key, None)) is None:
                expected = await slowly()
                found = [path for path, schema in zip(paths, schemas, strict=True) if schema]
                try:
                    self._keep(key, _Copy(await _take(device, found), expected))
                except CommandFailed as error:
                    self.give_up([seed.name], error)
                return expected, False
            self._keep(key, copy)
        try:
            await _put(device, copyable, copy)
        except CommandFailed as error:
            self.give_up([seed.name], error)
            return [], False
        return copy.expected, True

    async def look_for(self, device: Device, seed: Seed[Any], rows: Sequence[Written]) -> None:
        """Open the app, which must show what was copied. The device then needs a reset."""
        copyable = _copyable(seed)
        starts = [as_dumped(copyable.words(row)).strip().partition("\n")[0][:_SHOWN_CHARACTERS] for row in rows]

        def showing(tree: Tree) -> list[Element]:
            return [item for item in tree.elements if any(start in item.text for start in starts if start)]

        await device_input.launch(device, copyable.package)
        try:
            await find(device, copyable.package, showing, "what was copied into it")
        except NeverCame as error:
            self.give_up([seed.name], error)
        else:
            self.seen_on_screen.add(seed.name)

    def give_up(self, names: Sequence[str], error: DeviceError) -> None:
        for name in set(names) - self.given_up.keys():
            log.warning("seed_copy_given_up", seed=name, cause=str(error))
            self.given_up[name] = str(error)

    def _keep(self, key: bytes, copy: _Copy) -> None:
        self._copies[key] = copy
        if len(self._copies) > _MAX_COPIES:
            del self._copies[next(iter(self._copies))]


_BY_SERVER: WeakKeyDictionary[AdbServer, SeedCopies] = WeakKeyDictionary()


def copies_for(device: Device) -> SeedCopies:
    return _BY_SERVER.setdefault(device.server, SeedCopies())


def _copyable(seed: Seed[Any]) -> Copyable[Any]:
    assert seed.copyable is not None
    return seed.copyable


def _sqlite(database: str, line: str) -> Command:
    return command("sqlite3", database, _WAIT_FOR_LOCKS, line)


async def _take(device: Device, paths: Sequence[str]) -> dict[str, bytes]:
    databases = {}
    for path in paths:
        clear, share = command("rm", "-f", _IN_TRANSIT), command("chmod", "644", _IN_TRANSIT)
        await device.run_each([as_root(all_of(clear, _sqlite(path, f".backup {_IN_TRANSIT}"), share))])
        pages = await reconnecting(partial(device.server.pull, device.info.serial, _IN_TRANSIT))
        databases[path] = await anyio.to_thread.run_sync(zlib.compress, pages)
    await device.run_each([as_root(command("rm", "-f", _IN_TRANSIT))])
    return databases


async def _put(device: Device, copyable: Copyable[Any], copy: _Copy) -> None:
    # Not `force-stop`: a stopped Messages would be told of no incoming text.
    end_app = command("am", "kill", copyable.package)

    async def restore(path: str) -> None:
        file = f"{_IN_TRANSIT}-{copyable.databases.index(path)}"
        await device.push(file, await anyio.to_thread.run_sync(zlib.decompress, copy.databases[path]), mtime_s=0)
        await device.run_each([end_app, as_root(_sqlite(path, f".restore {file}"))])

    await for_each(copy.databases, restore)
    # Root's `sqlite3` may have left journals beside the file.
    await device.run_each([as_root(f"rm -f {_IN_TRANSIT}*"), *copyable.announce, end_app])
