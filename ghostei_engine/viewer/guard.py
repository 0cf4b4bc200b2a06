"""What keeps a run's text from running, and other web sites from reading it."""

import ipaddress
import socket

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
        " form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)


def own_hosts_only(host: str) -> Middleware:
    """A web site can point its own name at this machine and then read the viewer as itself. Its name gives it away.

    The port is not compared, since a tunnel changes it.
    """
    names = {host.lower()} if is_loopback(host) else {host.lower(), socket.gethostname().lower()}

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        asked = _without_port(request.headers.get("Host", "")).lower()
        reached_at = request.get_extra_info("sockname", (None,))[0]
        if not (asked in names or asked == reached_at or is_loopback(asked)):
            raise web.HTTPForbidden(text="This viewer does not answer to that name. Start it with --host NAME.\n")
        return await handler(request)

    return check


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _without_port(header: str) -> str:
    name, colon, port = header.rpartition(":")
    return (name if colon and port.isdigit() else header).removeprefix("[").removesuffix("]")
