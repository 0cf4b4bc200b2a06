"""The connections that all models share."""

import asyncio
import ipaddress
import ssl
import urllib.request
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

import aiohttp
import certifi
from yarl import URL

from ghostei_engine.errors import UsageError
from ghostei_engine.models.body import Body
from ghostei_engine.models.faults import CallFault, Cause

MAX_REPLY_BYTES = 8 * 1024 * 1024
_CONNECT_S = 10.0
_HEADERS = {
    "accept": "application/json",
    # Replies are small, and one that is never inflated cannot outgrow the cap.
    "accept-encoding": "identity",
    "user-agent": "ghostei-engine",
}


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    headers: Mapping[str, str]
    content: bytes


class Route:
    """Sends requests to one URL. It follows no redirect and keeps no cookie, which are both unwanted beside a key."""

    def __init__(self, session: Callable[[], aiohttp.ClientSession], url: URL, headers: Mapping[str, str]) -> None:
        self._session = session
        self._url = url
        self._headers = {**_HEADERS, **headers}
        self._proxy = proxy_for(url)
        self._tls = tls_context() if url.scheme == "https" or self._proxy else True
        if self._proxy is not None and not self._proxy.startswith(("http://", "https://")):
            raise UsageError("only http and https proxies work; change HTTPS_PROXY or ALL_PROXY, or set NO_PROXY")

    async def post(self, body: Body, *, timeout_s: float) -> Response | CallFault:
        """`timeout_s` covers the whole exchange, so a server that drips bytes cannot hold a call."""
        about_body = {"content-type": "application/json", "content-length": str(body.size)}
        deadline = asyncio.timeout(timeout_s)  # anyio's costs several times as much.
        try:
            async with (
                deadline,
                self._session().post(
                    self._url,
                    headers=self._headers | about_body,
                    data=aiohttp.AsyncIterablePayload(body),
                    allow_redirects=False,
                    proxy=self._proxy,
                    ssl=self._tls,
                ) as response,
            ):
                return await _read(response)
        except TimeoutError:
            late = f"no reply within {timeout_s:g} s (timeout_s)" if deadline.expired() else "the connection timed out"
            return CallFault(Cause.TIMEOUT, late)
        except (aiohttp.ClientError, OSError) as error:
            return CallFault(Cause.UNAVAILABLE, _cause(error))


def _cause(error: Exception) -> str:
    # The whole of such an error names the URL, and a proxy's may hold its password.
    if isinstance(error, aiohttp.ClientResponseError):
        return f"{error.status} {error.message}"
    return (
        "the proxy's URL is not valid" if isinstance(error, aiohttp.InvalidURL) else str(error) or type(error).__name__
    )


async def _read(response: aiohttp.ClientResponse) -> Response | CallFault:
    content = bytearray()
    while chunk := await response.content.readany():
        content += chunk
        if len(content) > MAX_REPLY_BYTES:
            return CallFault(Cause.OVERSIZED, f"the reply is larger than {MAX_REPLY_BYTES >> 20} MB")
    return Response(response.status, {name.lower(): value for name, value in response.headers.items()}, bytes(content))


class Connections:
    """One pool for every model and proxy."""

    def __init__(self) -> None:
        self._session: aiohttp.ClientSession | None = None

    def route(self, url: str, headers: Mapping[str, str]) -> Route:
        try:
            parsed = URL(url)
        except ValueError as error:
            raise UsageError(f"base_url: {error}") from error
        return Route(self._opened, parsed, headers)

    async def aclose(self) -> None:
        if self._session is not None:
            await self._session.close()

    def _opened(self) -> aiohttp.ClientSession:
        if self._session is None:
            self._session = aiohttp.ClientSession(
                # The limiter is the only cap on connections: a second queue in here would count as the model's latency.
                connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=30.0),
                cookie_jar=aiohttp.DummyCookieJar(),
                timeout=aiohttp.ClientTimeout(sock_connect=_CONNECT_S),
                auto_decompress=False,
            )
        return self._session


def proxy_for(url: URL) -> str | None:
    """The proxy that the environment asks for. Loopback never takes one, whatever NO_PROXY says."""
    if _is_this_machine(url.host or "") or urllib.request.proxy_bypass(url.host_port_subcomponent or ""):
        return None
    proxies = urllib.request.getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy


def _is_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


@cache
def tls_context() -> ssl.SSLContext:
    """Reading the certificate store blocks for some 20 ms, so it is done once."""
    context = ssl.create_default_context()
    # Some builds of Python find no store of the system's.
    context.load_verify_locations(certifi.where())
    return context
