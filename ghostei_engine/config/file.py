"""Read ghostei.toml."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ghostei_engine.config.settings import RunConfig
from ghostei_engine.errors import UsageError
from ghostei_tasks.document import MAX_BYTES, Place, first_problem
from ghostei_tasks.errors import TaskError
from ghostei_tasks.files import read_text
from ghostei_tasks.suite import built_in_names

DEFAULT_CONFIG_FILE = Path("ghostei.toml")


def read_config(path: Path) -> dict[str, Any]:
    """The settings that a file gives, checked, with its paths taken from the file's own folder."""
    try:
        text = read_text(path, max_bytes=MAX_BYTES)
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


def _anchored(given: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    def agent(source: str) -> str:
        return str(folder / Path(source).expanduser()) if ".py:" in source else source

    def suite(source: str) -> str:
        return source if source.lower() in built_in_names() else str(folder / Path(source).expanduser())

    anchors: dict[str, Any] = {
        "suite": lambda sources: tuple(map(suite, sources)),
        "agent": lambda sources: tuple(map(agent, sources)),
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
