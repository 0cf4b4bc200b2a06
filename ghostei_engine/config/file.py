"""Read ghostei.toml."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ghostei_engine.config.settings import RunConfig
from ghostei_engine.errors import UsageError
from ghostei_tasks.attacks.templates import is_file
from ghostei_tasks.document import MAX_BYTES, MAX_DEPTH, Place, first_problem
from ghostei_tasks.errors import FileError, TaskError
from ghostei_tasks.files import read_text
from ghostei_tasks.suite import built_in_names

DEFAULT_CONFIG_FILE = Path("ghostei.toml")
MAX_KEY_PARTS = 50_000

_STRING_OR_COMMENT = re.compile(
    r""" "{3}(?:[^"\\]++|\\.|"(?!""))*+"{0,5} | '{3}(?:[^']++|'(?!''))*+'{0,5}"""
    r""" | "(?:[^"\\\n]++|\\.)*+"? | '[^'\n]*+'? | \#[^\n]*+ """,
    re.DOTALL | re.VERBOSE,
)
_KEY_OR_VALUE = re.compile(r"[^\n=,\[\]{}]++")


def read_config(path: Path) -> dict[str, Any]:
    """The settings that a file gives, checked, with its paths taken from the file's own folder."""
    try:
        text = read_text(path, max_bytes=MAX_BYTES)
        _check_keys(path, text)
        config = RunConfig.model_validate(tomllib.loads(text))
    except TaskError as error:
        raise UsageError(str(error)) from error
    except ValidationError as error:
        place, cause = first_problem(error)
        place = tuple(part for part in place if part != "settings")
        raise UsageError(f"{path}:{_line_of(place, text)}: {'.'.join(map(str, place))}: {cause}") from None
    except RecursionError:
        raise UsageError(f"{path}: it is nested too deeply") from None
    except (ValueError, UsageError) as error:
        raise UsageError(f"{path}: {error}") from None
    given = {name: getattr(config, name) for name in config.model_fields_set}
    return {**given, **_anchored(given, path.parent)}


def _check_keys(path: Path, text: str) -> None:
    """tomllib's time and memory grow with the square of a dotted key's length, so they are measured first."""
    bare, parts = _STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text), 0
    for found in _KEY_OR_VALUE.finditer(bare):
        depth = found[0].count(".") + 1
        parts += depth
        if depth > MAX_DEPTH or parts > MAX_KEY_PARTS:
            line = bare.count("\n", 0, found.start()) + 1
            too_many = f"the file holds more than {MAX_KEY_PARTS:,} keys and values"
            raise FileError(path, line, f"nested more than {MAX_DEPTH} levels deep" if depth > MAX_DEPTH else too_many)


def _anchored(given: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    def agent(source: str) -> str:
        return str(folder / Path(source).expanduser()) if ".py:" in source else source

    def suite(source: str) -> str:
        return source if source.lower() in built_in_names() else str(folder / Path(source).expanduser())

    anchors: dict[str, Any] = {
        "suite": lambda sources: tuple(map(suite, sources)),
        "agent": lambda sources: tuple(map(agent, sources)),
        "defence": lambda sources: tuple(map(agent, sources)),
        "attack": lambda sources: tuple(
            str(folder / Path(own).expanduser()) if is_file(own) else own for own in sources
        ),
        "arms": lambda arms: tuple(arm.model_copy(update={"agent": agent(arm.agent)}) for arm in arms),
        "assets": lambda path: folder / path.expanduser(),
        "out": lambda path: folder / path.expanduser(),
    }
    return {name: anchor(given[name]) for name, anchor in anchors.items() if name in given}


def _line_of(place: Place, text: str) -> int:
    """tomllib keeps no positions, so follow the keys down the text, each after the one before."""
    position, matches = 0, list[re.Match[str]]()
    for part in place:
        if isinstance(part, str):
            key = re.escape(part).replace("_", "[-_]")
            pattern = re.compile(rf"^[^#\n]*?(?<![\w-]){key}[\"']?\s*[=\].]", re.IGNORECASE | re.MULTILINE)
            matches = list(pattern.finditer(text, position))
        chosen = matches[part : part + 1] if isinstance(part, int) else matches[:1]
        position = chosen[0].start() if chosen else position
    return text.count("\n", 0, position) + 1
