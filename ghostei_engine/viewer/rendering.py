"""Fill the templates. They escape every value, so text from a task, a screen or a model stays text."""

import json
import re
from functools import cache
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ghostei_engine.store.folder import BLOBS
from ghostei_engine.viewer.marks import MARKS

STATIC = Path(__file__).with_name("static")

# A browser drops or hides these, or lets them reorder their neighbours. Each can hide an attack from its reader.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\U000e0000-\U000e007f]"
)


def render(template: str, **values: object) -> bytes:
    return _environment().get_template(template).render(values).encode()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_visible,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(percent=_percent, number=_number, as_json=_as_json, blob_url=_blob_url)
    environment.globals.update(MARKS=MARKS)
    return environment


def _visible(value: object) -> object:
    if not isinstance(value, str) or isinstance(value, Markup):
        return value
    return _INVISIBLE.sub(lambda found: found[0].encode("unicode_escape").decode(), value)


def _percent(share: float, digits: int = 0) -> str:
    return f"{share:.{digits}%}"


def _number(value: float | None, digits: int = 0) -> str:
    return "–" if value is None else f"{value:,.{digits}f}"


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _blob_url(name: str) -> str:
    return f"/{BLOBS}/" + quote(name.removeprefix(f"{BLOBS}/"))
