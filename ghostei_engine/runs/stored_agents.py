"""Find the agent or the defence of a stored arm again, and refuse one that is no longer the same."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from ghostei_engine.agents.base import AgentKind, Kind
from ghostei_engine.agents.custom_loading import NO_FILE
from ghostei_engine.agents.program import Program
from ghostei_engine.agents.registry import program_kind, resolve_agent
from ghostei_engine.agents.sources import file_digest, module_file
from ghostei_engine.errors import UsageError
from ghostei_engine.runs.paths import lookalikes, moved
from ghostei_engine.store.manifest import StoredArm
from ghostei_engine.store.reader import RunReader

_K = TypeVar("_K", bound=Kind)
_NOT_COMPARABLE = "since the run began, so its episodes would not be comparable"


def restored_agent(stored: StoredArm, run: RunReader, classes: Sequence[type]) -> AgentKind:
    if stored.program is None:
        return restored_kind(stored, run, classes, resolve_agent)
    folder = moved(stored.program["folder"], run.manifest, run.folder)
    kind = program_kind(Program.model_validate({**stored.program, "folder": folder}))
    if kind.digest != stored.prompt_sha256:
        raise _changed("a script or a settings file", stored.agent)
    return kind


def restored_kind(
    stored: StoredArm, run: RunReader, classes: Sequence[type], resolve: Callable[[str | type], _K]
) -> _K:
    """`classes` were given from Python. Raises UsageError."""
    file, _, name = stored.agent.rpartition(":")
    if not file:
        return _built_in(resolve(stored.agent), stored, run)
    given = [resolve(each) for each in dict.fromkeys(classes) if each.__name__ == name]
    alike = [kind for kind in given if not _difference(stored, kind)]
    if len(alike) > 1:
        raise UsageError(
            f"{len(alike)} of the agents are named {name} and have the same `version`, so nothing tells which "
            f"played {stored.name}; in a new run, give each class its own name"
        )
    if alike:
        return alike[0]
    if file == NO_FILE:
        kind = given[0] if given else resolve(stored.agent)
    else:
        kind = resolve(f"{_unchanged_file(file, stored, run)}:{name}")
    if difference := _difference(stored, kind):
        raise _changed(difference, name)
    return kind


def _built_in(kind: _K, stored: StoredArm, run: RunReader) -> _K:
    if kind.digest != stored.prompt_sha256:
        raise UsageError(
            f"the prompts of {stored.agent} have changed {_NOT_COMPARABLE}; "
            f"finish it with ghostei-engine {run.manifest.releases[-1]}, or start a new run"
        )
    return kind


def _unchanged_file(file: str, stored: StoredArm, run: RunReader) -> Path:
    """It is compared before it is run."""
    path, name = moved(file, run.manifest, run.folder), stored.agent.rpartition(":")[2]
    places = [path] if path.exists() else list(lookalikes(file, run.folder))
    if found := next((place for place in places if file_digest(place) == stored.prompt_sha256), None):
        return found
    if places:
        raise _changed(f"the file ({places[0]})", name)
    raise UsageError(f"{path}: the file of the agent {name} is not there; put it there, or in the working folder")


def _difference(stored: StoredArm, kind: Kind) -> str | None:
    """The part of a user's agent that is not as it was."""
    if stored.sources is None:
        # Format 1 knew a class by its own file alone, or else by bytecode.
        return None if stored.agent.startswith(NO_FILE) or kind.digest == stored.prompt_sha256 else "the file"
    if kind.digest != stored.prompt_sha256:
        return "the file"
    if kind.version != stored.version:
        return f"the `version` (from {stored.version} to {kind.version})"
    if (sources := kind.sources) is None:
        return None
    for module, digest in stored.sources.items():
        if (sources.digests.get(module) or file_digest(module_file(module))) != digest:
            return f"the module {module} ({module_file(module) or 'not found'})"
    added = (name for name, path in sources.files.items() if name not in stored.sources and sources.is_beside(path))
    return next((f"the set of modules ({name} is new)" for name in added), None)


def _changed(part: str, name: str) -> UsageError:
    return UsageError(f"{part} of {name} has changed {_NOT_COMPARABLE}; put it back, or start a new run")
