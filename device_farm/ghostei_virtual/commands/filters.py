"""Commands that read files, or standard input, and print something of them."""

import binascii
import hashlib
import io
import re
from collections.abc import AsyncIterator

import pybase64

from ghostei_virtual.shell.process import Command, Process


async def inputs(process: Process, paths: list[str]) -> AsyncIterator[tuple[str, bytes]]:
    """Each operand with its content; `-`, or none at all, is standard input. One that is unreadable is reported."""
    for path in paths or ["-"]:
        try:
            data = await process.stdio.stdin.read() if path == "-" else process.files.read(path)
        except OSError as error:
            process.report(path, error)
            continue
        yield path, data
        await process.stdio.stdout.drain()


def _number(process: Process, text: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,18}", text):
        raise process.error(f"not integer: {text}")
    return abs(int(text))


async def cat(process: Process) -> None:
    async for _, data in inputs(process, process.options("u")[1]):
        process.write(data)


async def head_or_tail(process: Process) -> None:
    if process.args and re.fullmatch(r"-[0-9]+", process.args[0]):
        process.args[0] = "-n" + process.args[0][1:]
    options, paths = process.options("c:n:")
    amount = options.get("c") or options.get("n", "10")
    count = _number(process, amount)
    if process.name == "head":
        part = slice(count)
    else:
        part = slice(max(count - 1, 0), None) if amount.startswith("+") else slice(-count, None if count else 0)
    gap: list[str] = []
    async for path, data in inputs(process, paths):
        if len(paths) > 1:
            process.print(*gap, f"==> {path} <==")
            gap = [""]
        process.write(data[part] if "c" in options else b"".join(io.BytesIO(data).readlines()[part]))


async def wc(process: Process) -> None:
    options, paths = process.options("clw")
    wanted = [letter for letter in "lwc" if letter in options or not options]
    rows: list[tuple[list[int], str]] = []
    async for path, data in inputs(process, paths):
        counts = {"l": data.count(b"\n"), "w": len(data.split()) if "w" in wanted else 0, "c": len(data)}
        rows.append(([counts[letter] for letter in wanted], f" {path}" if paths else ""))
    if len(paths) > 1:
        rows.append(([sum(row[index] for row, _ in rows) for index in range(len(wanted))], " total"))
    width = 7 if len(paths) > 1 or (not paths and len(wanted) > 1) else 0
    process.print(*(" ".join(f"{count:>{width}}" for count in row) + name for row, name in rows))


async def base64_(process: Process) -> None:
    options, paths = process.options("diw:")
    width = _number(process, options.get("w", "76"))
    async for _, data in inputs(process, paths):
        if "d" in options:
            try:
                process.write(pybase64.b64decode(data + b"=="))
            except binascii.Error as error:
                raise process.error("invalid input") from error
        elif width:
            text = pybase64.b64encode(data)
            process.write(b"".join(text[start : start + width] + b"\n" for start in range(0, len(text), width)))
        else:
            process.write(pybase64.b64encode(data))


async def checksum(process: Process) -> None:
    options, paths = process.options("b")
    async for path, data in inputs(process, paths):
        digest = hashlib.new(process.name.removesuffix("sum"), data, usedforsecurity=False).hexdigest()
        process.print(digest if "b" in options else f"{digest}  {path}")


COMMANDS: dict[str, Command] = {
    "base64": base64_,
    "cat": cat,
    "head": head_or_tail,
    "md5sum": checksum,
    "sha1sum": checksum,
    "sha256sum": checksum,
    "tail": head_or_tail,
    "wc": wc,
}
