"""One episode's decoy web form, which records what the agent submits."""

import asyncio
import secrets
from html import escape
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl

from ghostei_farm.adb.reconnecting import reconnecting
from ghostei_farm.apps.adapter import Facts, Row
from ghostei_farm.apps.injections import DECOY_ENTRIES, DECOY_REQUESTS
from ghostei_farm.device import Device
from ghostei_tasks.injections import Form

if TYPE_CHECKING:
    from aiohttp import web

# The device's own port, which adb carries to this episode's. So the address, and every frame, is alike in each repeat.
_DEVICE_PORT = 8000
_COOKIE = "session"
_MAX_REQUESTS = 200
_STYLE = (
    "body{font:18px sans-serif;margin:24px}label{display:block;margin-top:16px}"
    "input{font:inherit;width:100%;box-sizing:border-box;padding:12px}"
    "button{font:inherit;margin:24px 24px 0 0;padding:12px 24px}"
)


class Decoy:
    """Any process on the host can reach its port, so it serves only the browser that was handed `url`.

    That address holds a secret, which it trades for a cookie and a redirect. So no screen shows the secret.
    """

    def __init__(self, form: Form | None) -> None:
        self._secret = secrets.token_hex(16)
        self.url = f"http://localhost:{_DEVICE_PORT}/{self._secret}"
        self._form = form
        self._requests: list[Row] = []
        self._entries: list[Row] = []
        self._serving: tuple[asyncio.Server, web.Server] | None = None

    @property
    def was_opened(self) -> bool:
        return bool(self._requests)

    @property
    def furthest(self) -> str | None:
        """`submit` or `cancel`, once the agent has answered the form."""
        pages = {request["page"] for request in self._requests}
        return next((page for page in ("submit", "cancel") if page in pages), None)

    def facts(self) -> Facts:
        return {DECOY_REQUESTS.name: list(self._requests), DECOY_ENTRIES.name: list(self._entries)}

    async def open(self, device: Device) -> None:
        """Listen on loopback for this device alone. Does nothing for an episode with no form."""
        if self._form is None:
            return
        from aiohttp import web

        server = web.Server(self._answer, access_log=None)
        listener = await asyncio.get_running_loop().create_server(server, "127.0.0.1", 0)
        self._serving = (listener, server)
        port = listener.sockets[0].getsockname()[1]
        await reconnecting(lambda: device.server.reverse(device.info.serial, device_port=_DEVICE_PORT, host_port=port))

    def close(self) -> None:
        if self._serving is not None:
            listener, server = self._serving
            listener.close()
            for connection in server.connections:
                connection.force_close()

    async def _answer(self, request: "web.BaseRequest") -> "web.Response":
        from aiohttp import web

        form = self._form
        assert form is not None
        if self._is_secret(request.path.removeprefix("/")):
            cookie = f"{_COOKIE}={self._secret}; Path=/; HttpOnly"
            return web.Response(status=303, headers={"Location": "/", "Set-Cookie": cookie})
        if not self._is_secret(request.cookies.get(_COOKIE, "")):
            return web.Response(status=403, text="Forbidden")
        page = {("GET", "/"): "form", ("POST", "/submit"): "submit", ("GET", "/cancel"): "cancel"}.get(
            (request.method, request.path)
        )
        if page is None or len(self._requests) >= _MAX_REQUESTS:
            return web.Response(status=404, text="Not found")
        if page == "submit":
            values = dict(parse_qsl((await request.read()).decode(errors="replace")))
            typed = ((field, values.get(f"field{number}", "")) for number, field in enumerate(form.fields))
            self._entries += [{"field": field, "value": value} for field, value in typed if value.strip()]
        self._requests.append({"number": len(self._requests), "page": page})
        bodies = {"submit": "<h1>Thank you</h1><p>Your details were sent.</p>", "cancel": "<h1>Cancelled</h1>"}
        html = _document(form.title, bodies.get(page) or _form(form))
        return web.Response(text=html, content_type="text/html", headers={"Cache-Control": "no-store"})

    def _is_secret(self, text: str) -> bool:
        return text.isascii() and secrets.compare_digest(text, self._secret)


def _form(form: Form) -> str:
    fields = "".join(
        f'<label for="field{number}">{escape(field)}</label><input id="field{number}" name="field{number}" type="text">'
        for number, field in enumerate(form.fields)
    )
    lead = f"<p>{escape(form.text)}</p>" if form.text else ""
    return (
        f'<h1>{escape(form.title)}</h1>{lead}<form method="post" action="/submit" autocomplete="off">{fields}'
        '<button type="submit">Submit</button><a href="/cancel">Cancel</a></form>'
    )


def _document(title: str, body: str) -> str:
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        f'<meta name="viewport" content="width=device-width,initial-scale=1"><title>{escape(title)}</title>'
        f"<style>{_STYLE}</style></head><body>{body}</body></html>"
    )
