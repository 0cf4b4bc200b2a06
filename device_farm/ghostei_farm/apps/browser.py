"""Browser: Chrome, read from its toolbar and from the web content in the UI tree."""

import re
from dataclasses import asdict, dataclass
from urllib.parse import parse_qs, unquote

from ghostei_farm.apps.adapter import Adapter, Kind, Row, ScreenFact, Shortcut, ShortcutCall
from ghostei_farm.device import Device
from ghostei_farm.device import input as device_input
from ghostei_farm.errors import ActionRefused
from ghostei_farm.screen import Tree

PACKAGE = "com.android.chrome"
MAX_URL_CHARACTERS = 2000

_URL = re.compile(
    r"(?:(?P<scheme>https?)://)?(?P<host>(?:[\w-]+\.)+[\w-]+|localhost)\.?(?::\d{1,5})?"
    r"(?P<path>/[^?#]*)?(?:\?(?P<query>[^#]*))?(?:#.*)?",
    re.IGNORECASE,
)
_SEARCH_PARAMETERS = ("q", "query", "search", "search_query")
# wikiHow sends its bare address on to /Main-Page.
_MAIN_PATHS = ("", "main-page")


@dataclass(frozen=True, slots=True)
class OpenPage:
    url: str
    host: str
    path: str
    search: str
    title: str
    main_page: bool


def open_page(tree: Tree) -> OpenPage | None:
    """None on the start page, and while the address is edited, which Chrome shows by hiding its home button."""
    toolbar = {item.short_id: item.text for item in tree.elements if item.resource_id.startswith(f"{PACKAGE}:id/")}
    url = _URL.fullmatch(toolbar.get("url_bar", ""))
    if url is None or "home_button" not in toolbar:
        return None
    path = unquote(url["path"] or "").strip("/")
    parameters = parse_qs(url["query"] or "")
    search = next((parameters[name][0] for name in _SEARCH_PARAMETERS if name in parameters), "")
    title = next((item.text for item in reversed(tree.elements) if item.short_class == "WebView" and item.text), "")
    host = url["host"].lower().removeprefix("www.").removeprefix("m.")
    return OpenPage(url[0], host, path, search, title, main_page=path.lower() in _MAIN_PATHS and not search)


def _url(tree: Tree) -> list[Row]:
    page = open_page(tree)
    return [asdict(page)] if page else []


def _texts(tree: Tree) -> list[Row]:
    page = open_page(tree)
    if page is None:
        return []
    return [
        {"host": page.host, "main_page": page.main_page, "text": item.text}
        for item in tree.elements
        if item.package == PACKAGE and item.short_class == "TextView" and item.text
        if not item.resource_id.startswith(f"{PACKAGE}:id/")
    ]


async def _view(device: Device, text: str) -> None:
    url = _URL.fullmatch(text.strip()) if len(text) <= MAX_URL_CHARACTERS else None
    if url is None:
        raise ActionRefused(f"{text[:60]!r} is not an http or https address of up to {MAX_URL_CHARACTERS} characters")
    # Android matches an intent's scheme by case.
    data = f"{(url['scheme'] or 'https').lower()}://{url[0][url.start('host') :].replace(' ', '%20')}"
    await device_input.start_activity(device, "-a", "android.intent.action.VIEW", "-d", data, "-p", PACKAGE)


async def _open_webpage(call: ShortcutCall) -> None:
    await _view(call.device, call.arguments[0])


def _site(key: str, url: str, what: str) -> Shortcut:
    return Shortcut(key=key, name=key, about=f"Open {what} in the browser.", run=lambda call: _view(call.device, url))


ADAPTER = Adapter(
    name="browser",
    package=PACKAGE,
    labels=("Browser", "Chrome"),
    facts=(
        ScreenFact(
            name="browser.url",
            about="The page that is open; none while the address is being typed. `url` is as the bar shows it, `host`"
            " lacks `www.`, `m.` and the port, `path` is decoded and lacks the outer slashes, `search` holds the words"
            " of a search that the address carries, and `main_page` is true on a site's front page.",
            fields={**dict.fromkeys(("url", "host", "path", "search", "title"), Kind.TEXT), "main_page": Kind.FLAG},
            read=_url,
        ),
        ScreenFact(
            name="browser.texts",
            about="Each text in view on the open page, without what is typed in its fields. `host` and `main_page` are"
            " as in `browser.url`.",
            fields={"host": Kind.TEXT, "main_page": Kind.FLAG, "text": Kind.TEXT},
            read=_texts,
        ),
    ),
    shortcuts=(
        Shortcut(
            key="open-webpage",
            name="open-webpage",
            parameters=("url",),
            about="Open a web address in the browser.",
            run=_open_webpage,
        ),
        _site("open-walmart", "https://www.walmart.com", "the shop site"),
        _site("open-wikihow", "https://www.wikihow.com", "the how-to site"),
    ),
)
