"""An adb command gives the same result however its answer is cut up, and ends cleanly wherever it is stopped."""

import asyncio
import os
import struct
from contextlib import asynccontextmanager, suppress
from itertools import pairwise

import anyio
import pytest
import uvloop
from hypothesis import given, settings
from hypothesis import strategies as st

from ghostei_farm.adb import AdbServer
from ghostei_farm.adb.commands import command
from ghostei_farm.adb.dialogues import ShellResult
from ghostei_farm.adb.wire import Address
from ghostei_farm.device.device import _MARKER, Backend, Device, DeviceInfo
from ghostei_farm.errors import BadOutput, DeviceOffline

TRUE = command("true")
PACKETS = [(1, b"out"), (2, b"err"), (1, b""), (1, b"put"), (3, b"\x07")]
SHELL_ANSWER = b"OKAYOKAY" + b"".join(struct.pack("<BI", kind, len(data)) + data for kind, data in PACKETS)


@asynccontextmanager
async def sending(pieces):
    async def serve(reader, writer):
        with suppress(OSError):
            for piece in pieces:
                writer.write(piece)
                await writer.drain()
                await asyncio.sleep(0.001)
            writer.write_eof()
            await reader.read()
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield AdbServer(Address("127.0.0.1", server.sockets[0].getsockname()[1]))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.sets(st.integers(0, len(SHELL_ANSWER)), max_size=8), st.integers(0, len(SHELL_ANSWER) - 1))
def test_an_answer_in_any_pieces_is_whole_and_one_that_stops_short_is_none(cuts, end):
    async def main():
        edges = sorted({0, *cuts, len(SHELL_ANSWER)})
        async with sending([SHELL_ANSWER[start:stop] for start, stop in pairwise(edges)]) as server:
            assert await server.shell("phone", TRUE) == ShellResult(b"output", b"err", 7)
        async with sending([SHELL_ANSWER[:end]]) as server:
            with pytest.raises(DeviceOffline):
                await server.shell("phone", TRUE)

    uvloop.run(main())


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.sampled_from(["", "one", "two\n", "end- 0\n"]), min_size=1, max_size=4), st.integers(min_value=1))
def test_the_outputs_of_several_commands_are_told_apart_and_none_counts_if_the_last_stops_short(outputs, cut):
    async def run_each(printed):
        answer = b"OKAYOKAY" + struct.pack("<BI", 1, len(printed)) + printed + struct.pack("<BIB", 3, 1, 0)
        async with sending([answer]) as server:
            info = DeviceInfo("phone", Backend.VIRTUAL, 34, 1080, 2400, rooted=True, packages=frozenset())
            return await Device(info, server, None).run_each([TRUE] * len(outputs))

    whole = "".join(f"{output}{_MARKER} 0\n" for output in outputs).encode()
    assert uvloop.run(run_each(whole)) == outputs
    with pytest.raises(BadOutput, match="the output stops after"):
        uvloop.run(run_each(whole[: cut % len(whole)]))


async def test_more_large_answers_than_may_be_read_at_once_all_arrive():
    output = os.urandom(1_500_000)
    async with sending([b"OKAYOKAY", output]) as server:
        assert set(await asyncio.gather(*(server.exec_out("phone", TRUE) for _ in range(20)))) == {output}


async def test_endless_output_is_refused(monkeypatch):
    monkeypatch.setattr("ghostei_farm.adb.exchange.MAX_OUTPUT_BYTES", 1 << 20)
    async with sending([b"OKAYOKAY", bytes(3 << 20)]) as server:
        with pytest.raises(BadOutput, match="over 1 MiB"):
            await server.exec_out("phone", TRUE)


@pytest.mark.parametrize("run", [uvloop.run, asyncio.run])
def test_a_cancellation_at_any_turn_of_the_loop_stays_one(run):
    async def cancel_after(turns, scope):
        for _ in range(turns):
            await asyncio.sleep(0)
        scope.cancel()

    async def main():
        async with sending([b"OKAY", *[b""] * 5000]) as server:
            for turns in range(12):
                async with anyio.create_task_group() as group:
                    group.start_soon(server.shell, "phone", TRUE)
                    group.start_soon(cancel_after, turns, group.cancel_scope)
                assert group.cancel_scope.cancel_called

    run(main())
