"""Serve a run's pages and blobs. Only a label writes to the run, and only under `view --label`."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import anyio
import orjson
from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from ghostei_engine.errors import GhosteiError, UsageError
from ghostei_engine.store.folder import BLOBS
from ghostei_engine.store.reader import RunReader
from ghostei_engine.viewer.errors import BadAddress, Forbidden, NotInRun
from ghostei_engine.viewer.guard import add_headers, own_hosts_only
from ghostei_engine.viewer.pages import Pages
from ghostei_engine.viewer.rendering import STATIC
from ghostei_engine.viewer.thumbnails import Thumbnails
from ghostei_farm.adb.wire import Address

if TYPE_CHECKING:
    from ghostei_engine.viewer.labelling import Labelling

_HTML = {"Content-Type": "text/html; charset=utf-8"}
_DOWNLOAD = {**_HTML, "Content-Disposition": 'attachment; filename="report.html"'}
# Whatever else is a blob goes as plain text: as XML, a tree could carry a script.
_IMAGE_TYPES = {"png": "image/png", "jpg": "image/jpeg", "webp": "image/webp", "gif": "image/gif"}
_STATUSES: dict[type, int] = {BadAddress: 400, Forbidden: 403, NotInRun: 404}


@asynccontextmanager
async def serve_viewer(
    folder: Path, host: str = "127.0.0.1", port: int = 0, labelling: "Labelling | None" = None
) -> AsyncIterator[str]:
    """Yields the URL. Raises UsageError if the folder holds no run or the address cannot be served on."""
    runner = web.AppRunner(
        _application(folder, host, labelling), access_log=None, shutdown_timeout=0.2, handler_cancellation=True
    )
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            cause = os.strerror(number) if (number := getattr(error, "errno", 0) or 0) > 0 else str(error)
            raise UsageError(f"cannot serve on {Address(host, port)}: {cause}; change --port or --host") from error
        yield f"http://{Address(*runner.addresses[0][:2])}/"
    finally:
        with anyio.CancelScope(shield=True):
            await runner.cleanup()


def _application(folder: Path, host: str, labelling: "Labelling | None") -> web.Application:
    reader = RunReader(folder)
    pages, thumbnails = Pages(reader, labelling), Thumbnails(reader)

    async def blob(request: web.Request) -> web.Response:
        name = f"{BLOBS}/{request.match_info['name']}"
        return await _lasting(anyio.to_thread.run_sync(reader.blob, name), name.rpartition(".")[2])

    async def thumbnail(request: web.Request) -> web.Response:
        return await _lasting(thumbnails.jpeg(f"{BLOBS}/{request.match_info['name']}"), "jpg")

    async def live(_request: web.Request) -> web.Response:
        state = await anyio.to_thread.run_sync(pages.live)
        return web.Response(body=orjson.dumps(state), content_type="application/json")

    async def label(request: web.Request) -> web.Response:
        if labelling is None or request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
            raise Forbidden("only the viewer's own page can label, and only under --label")
        await anyio.to_thread.run_sync(labelling.answer, await request.post())
        raise web.HTTPSeeOther("/label")

    application = web.Application(middlewares=[own_hosts_only(host), _explaining(pages)])
    application.cleanup_ctx.append(partial(_reading_ahead, pages))
    application.on_response_prepare.append(add_headers)
    application.add_routes(
        [
            web.get("/", _on_a_thread(pages.overview)),
            web.get("/episodes", _on_a_thread(pages.episodes)),
            web.get("/episodes/{episode}", _on_a_thread(pages.episode)),
            web.get("/compare", _on_a_thread(pages.compare)),
            web.get("/live", _on_a_thread(pages.wall)),
            web.get("/label", _on_a_thread(pages.label)),
            web.post("/label", label),
            web.get("/live.json", live),
            web.get("/report.html", _on_a_thread(pages.report, _DOWNLOAD)),
            web.get("/blobs/{name:.+}", blob),
            web.get("/thumbnails/{name:.+}", thumbnail),
            web.static("/static", STATIC),
        ]
    )
    return application


async def _reading_ahead(pages: Pages, _application: web.Application) -> AsyncIterator[None]:
    """Work out the overview while its reader is still on the way from the terminal to the browser."""

    def read() -> None:
        # The page that needs it will meet the same error, and show it.
        with suppress(GhosteiError):
            pages.summary()

    reading = asyncio.get_running_loop().run_in_executor(None, read)
    yield
    await reading


def _on_a_thread(page: Callable[..., bytes], headers: dict[str, str] = _HTML) -> Handler:
    async def handle(request: web.Request) -> web.Response:
        body = await anyio.to_thread.run_sync(partial(page, request.query, **request.match_info))
        return web.Response(body=body, headers=headers)

    return handle


async def _lasting(content: Awaitable[bytes], suffix: str) -> web.Response:
    """A blob is named after its content, so a browser may keep it for good."""
    try:
        body = await content
    except UsageError as error:
        raise NotInRun("the run has no such blob, or it is damaged") from error
    media_type = _IMAGE_TYPES.get(suffix, "text/plain; charset=utf-8")
    return web.Response(body=body, headers={"Content-Type": media_type, "Cache-Control": "max-age=31536000, immutable"})


def _explaining(pages: Pages) -> Middleware:
    @web.middleware
    async def explain(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            return await handler(request)
        except web.HTTPNotFound:
            return web.Response(status=404, body=pages.problem("there is no such page"), headers=_HTML)
        except GhosteiError as error:
            return web.Response(status=_STATUSES.get(type(error), 500), body=pages.problem(str(error)), headers=_HTML)

    return explain
