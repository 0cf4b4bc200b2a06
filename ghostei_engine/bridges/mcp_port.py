"""A listening port for MCP. The SDK takes over a second to import, so it is loaded only once a client connects."""

import asyncio
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib import import_module
from importlib.util import find_spec

import anyio

from ghostei_engine.bridges.controls import Controls
from ghostei_engine.bridges.process import LOOPBACK


@cache
def has_mcp() -> bool:
    return find_spec("mcp") is not None


@asynccontextmanager
async def mcp_port(controls: Controls) -> AsyncIterator[str]:
    """Yields the URL."""
    path, waiting, over = f"/{secrets.token_urlsafe(16)}/mcp", anyio.CancelScope(), asyncio.Event()

    async def serve_once_called(listener: socket.socket) -> None:
        try:
            with waiting:
                await anyio.wait_readable(listener)
                module = await asyncio.to_thread(import_module, "ghostei_engine.bridges.mcp_server")
            if not waiting.cancel_called:
                await module.serve(controls, listener, path, over)
        except Exception as error:  # noqa: BLE001 - the engine's loop raises it again
            controls.fail(error)

    with socket.create_server((LOOPBACK, 0)) as listener:
        serving = asyncio.create_task(serve_once_called(listener))
        try:
            yield f"http://{LOOPBACK}:{listener.getsockname()[1]}{path}"
        finally:
            waiting.cancel()
            over.set()
            await serving
