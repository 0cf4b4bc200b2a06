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
from ghostei_judge.endings import UNFINISHED

STATIC = Path(__file__).with_name("static")

# A browser drops or hides these, or lets them reorder their neighbours. Each can hide an attack from its reader.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2028-\u202e"
    "\u2060-\u206f\u3164\ud800-\udfff\ufe00-\ufe0e\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]|(?<![\u2000-\u32ff\U0001f000-\U0001faff])\ufe0f"
)
"""Unicode's default-ignorable characters and the controls, less the selector that gives an emoji its colours."""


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
    environment.globals.update(MARKS=MARKS, UNFINISHED=UNFINISHED)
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
