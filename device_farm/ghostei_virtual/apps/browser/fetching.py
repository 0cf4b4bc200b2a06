"""Pages of the phone's own loopback, which come over real HTTP through `adb reverse`."""

import errno
import io
import socket
from collections.abc import Callable, Mapping
from http.client import HTTPException, HTTPResponse
from http.cookies import CookieError, SimpleCookie
from typing import cast
from urllib.parse import quote

from ghostei_virtual.apps.browser.address import Address
from ghostei_virtual.apps.browser.markup import PLAIN, read_page
from ghostei_virtual.apps.browser.page import Heading, Page, Paragraph
from ghostei_virtual.system.network import Network
from ghostei_virtual.system.web import BROWSER

MAX_REPLY_BYTES = 64 << 10
MAX_REDIRECTS = 5

_REPEATING_REDIRECTS = (307, 308)
_REDIRECTS = (301, 302, 303, *_REPEATING_REDIRECTS)

Arrived = Callable[[Address, Page | None], object]


def fetch(network: Network, address: Address, form: bytes | None, arrived: Arrived, redirects: int = 0) -> None:
    """Gets a page, or posts a form. `arrived` gets no page if a redirect has led away from the loopback."""

    def on_reply(reply: bytes | OSError) -> None:
        if isinstance(reply, OSError):
            arrived(address, _failure(address, _error_code(reply)))
            return
        try:
            status, location, cookies, text = _parse(reply)
        except (HTTPException, CookieError, ValueError, OverflowError, MemoryError):
            arrived(address, _failure(address, "ERR_INVALID_HTTP_RESPONSE" if reply else "ERR_EMPTY_RESPONSE"))
            return
        network.cookies.update(cookies)
        target = address.follow(location) if location and status in _REDIRECTS else None
        if target is None:
            arrived(address, read_page(address, text))
        elif target.local_port is None:
            arrived(target, None)
        elif redirects == MAX_REDIRECTS:
            arrived(address, _failure(address, "ERR_TOO_MANY_REDIRECTS"))
        else:
            fetch(network, target, form if status in _REPEATING_REDIRECTS else None, arrived, redirects + 1)

    network.exchange(
        BROWSER.name, address.local_port or 0, _request(address, form, network.cookies), MAX_REPLY_BYTES, on_reply
    )


def _request(address: Address, form: bytes | None, cookies: Mapping[str, str]) -> bytes:
    path = quote("/" + address.rest.partition("#")[0].removeprefix("/"), safe="%/?=&+:;,@!$'()*[]")
    lines = [f"{'GET' if form is None else 'POST'} {path} HTTP/1.1", f"Host: {address.host}", "Connection: close"]
    if cookies:
        lines.append("Cookie: " + "; ".join(f"{name}={value}" for name, value in cookies.items()))
    if form is not None:
        lines += ["Content-Type: application/x-www-form-urlencoded", f"Content-Length: {len(form)}"]
    return "\r\n".join([*lines, "", ""]).encode() + (form or b"")


class _Received:
    """All that `HTTPResponse` needs of a socket."""

    def __init__(self, reply: bytes) -> None:
        self._reply = reply

    def makefile(self, mode: str) -> io.BytesIO:
        return io.BytesIO(self._reply)


def _parse(reply: bytes) -> tuple[int, str, dict[str, str], str]:
    """The status, the `Location` header, the cookies that it sets and the body."""
    with HTTPResponse(cast(socket.socket, _Received(reply))) as response:
        response.begin()
        jars = map(SimpleCookie, response.headers.get_all("Set-Cookie", ()))
        cookies = {name: cookie.coded_value for jar in jars for name, cookie in jar.items()}
        return response.status, response.getheader("Location", ""), cookies, response.read().decode(errors="replace")


def _error_code(error: OSError) -> str:
    if isinstance(error, TimeoutError):
        return "ERR_TIMED_OUT"
    if isinstance(error, ConnectionRefusedError):
        return "ERR_CONNECTION_REFUSED"
    return "ERR_FILE_TOO_BIG" if error.errno == errno.EFBIG else "ERR_CONNECTION_RESET"


def _failure(address: Address, code: str) -> Page:
    blocks = (Heading("This site can't be reached"), Paragraph(f"{address.host} sent no page."), Paragraph(code))
    return Page(address.host, PLAIN, blocks)
