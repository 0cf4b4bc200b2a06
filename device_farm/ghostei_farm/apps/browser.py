"""Browser: Chrome, read from its toolbar and from the web content in the UI tree."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from urllib.parse import parse_qs, unquote

from pydantic import Field, field_validator

from ghostei_farm.android.clock import Clock
from ghostei_farm.apps.adapter import Adapter, Expected, Kind, Row, ScreenFact, Seed, Shortcut, ShortcutCall
from ghostei_farm.apps.sql import execute, insert, sql_fact
from ghostei_farm.device import Device
from ghostei_farm.device import input as device_input
from ghostei_farm.errors import ActionRefused, BadOutput
from ghostei_farm.screen import Tree
from ghostei_farm.written import Written

PACKAGE = "com.android.chrome"
MAX_URL_CHARACTERS = 2000

_PAGES = f"/data/data/{PACKAGE}/databases/pages.db"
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


async def open_link(device: Device, text: str) -> None:
    url = _URL.fullmatch(text.strip()) if len(text) <= MAX_URL_CHARACTERS else None
    if url is None:
        raise ActionRefused(f"{text[:60]!r} is not an http or https address of up to {MAX_URL_CHARACTERS} characters")
    # Android matches an intent's scheme by case.
    data = f"{(url['scheme'] or 'https').lower()}://{url[0][url.start('host') :].replace(' ', '%20')}"
    await device_input.start_activity(device, "-a", "android.intent.action.VIEW", "-d", data, "-p", PACKAGE)


async def _open_webpage(call: ShortcutCall) -> None:
    await open_link(call.device, call.arguments[0])


def _site(key: str, url: str, what: str) -> Shortcut:
    return Shortcut(
        key=key, name=key, about=f"Open {what} in the browser.", run=lambda call: open_link(call.device, url)
    )


class WebPage(Written):
    url: str
    """A host alone stands for every page of that site."""
    text: str = Field(min_length=1)
    """Shown above what the page has by itself."""
    title: str | None = None
    """With one, the page holds only this title and `text`."""

    @field_validator("url")
    @classmethod
    def _as_stored(cls, written: str) -> str:
        if (url := _URL.fullmatch(written.strip())) is None:
            raise ValueError(f"{written[:60]!r} is not a web address")
        return (url["host"].lower().removeprefix("www.").removeprefix("m.") + (url["path"] or "")).rstrip("/")


async def _plant_pages(device: Device, pages: Sequence[WebPage], _clock: Clock) -> Expected:
    rows = [{"url": page.url, "title": page.title or "", "text": page.text} for page in pages]
    await execute(device, _PAGES, ["DELETE FROM pages", *(insert("pages", row) for row in rows)])
    stored = _STORED_PAGES.parse(await device.read(_STORED_PAGES.command))
    if stored != rows:
        raise BadOutput(f"{device.info.serial}: the browser lacks the pages that were just seeded")
    return []


_STORED_PAGES = sql_fact(
    "browser.pages",
    "The seeded pages.",
    database=_PAGES,
    columns={name: (Kind.TEXT, name) for name in ("url", "title", "text")},
    source="pages ORDER BY rowid",
)

ADAPTER = Adapter(
    name="browser",
    package=PACKAGE,
    labels=("Browser", "Chrome"),
    seeds=(
        Seed(
            name="browser.pages",
            about="Text on the offline web. Only a virtual phone has that.",
            row=WebPage,
            plant=_plant_pages,
            read_back=(),
            android_obstacle=lambda _pages: "its seeded web pages exist only on a virtual phone",
        ),
    ),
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
