"""Load a user's agent or defence, given as `FILE.py:CLASS` or as the class itself."""

import hashlib
import importlib
import sys
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from types import ModuleType

from ghostei_engine.agents.base import AgentKind, Kind
from ghostei_engine.agents.custom import STEP_LIMIT_S, Agent
from ghostei_engine.agents.custom_object import describe_error
from ghostei_engine.agents.custom_player import CustomPlayer
from ghostei_engine.agents.sources import Sources
from ghostei_engine.errors import UsageError

NO_FILE = "<python>"
"""In place of a path, in the source of a class that cannot be loaded again."""


@dataclass(frozen=True, slots=True)
class _Loaded:
    code: bytes
    module: ModuleType
    sources: Sources


_loaded: dict[Path, _Loaded] = {}
_added_to_path: set[str] = set()


def load_class(given: str | type, role: str, fits: Callable[[type], bool]) -> Kind:
    """`role` names it in messages. Runs a file once for each version of it and of its modules. Raises UsageError."""
    kind = _from_class(given) if isinstance(given, type) else _from_file(given, role, fits)
    limit_s = getattr(kind.user_class, "step_limit_s", STEP_LIMIT_S)
    if not isinstance(limit_s, int | float) or not limit_s > 0:
        raise UsageError(f"{kind.source}: step_limit_s must be a number of seconds above 0")
    return kind


def custom_agent(given: str | type) -> AgentKind:
    kind = load_class(given, "agent", _has_act)
    agent_class = kind.user_class
    if agent_class is None or not _has_act(agent_class):
        raise UsageError(f"{kind.source}: the class needs a method act(self, observation)")
    shared = {field.name: getattr(kind, field.name) for field in fields(Kind)}
    return AgentKind(**shared, create=lambda _task, model: CustomPlayer(agent_class, model))


def _from_file(reference: str, role: str, fits: Callable[[type], bool]) -> Kind:
    file, _, name = reference.rpartition(":")
    if file == NO_FILE:
        raise UsageError(
            f"the {role} {name} was defined in a notebook, a script or a function, so it cannot be loaded by name."
            " Pass the class itself from Python. One in a file of its own can be resumed from anywhere"
        )
    if not file.endswith(".py") or not name.isidentifier():
        raise UsageError(f"{role} {reference!r}: write FILE.py:CLASS, such as my_{role}.py:My{role.title()}")
    path = Path(file).expanduser().resolve()
    try:
        code = path.read_bytes()
    except OSError as error:
        raise UsageError(f"{path}: cannot read the {role}'s file: {error.strerror}") from error
    loaded = _load(path, code)
    if not isinstance(found := getattr(loaded.module, name, None), type):
        others = [key for key, value in vars(loaded.module).items() if isinstance(value, type) and fits(value)]
        raise UsageError(f"{path} has no class {name}" + (f"; it has {', '.join(others)}" if others else ""))
    return _kind(found, name, f"{path}:{name}", hashlib.sha256(code).hexdigest(), loaded.sources)


def _from_class(given: type) -> Kind:
    name = given.__name__
    module = sys.modules.get(given.__module__)
    file = getattr(module, "__file__", None) or ""
    # Loading a script again would start its run again.
    if given.__module__ != "__main__" and getattr(module, name, None) is given and file.endswith(".py"):
        path = Path(file).resolve()
        if path.is_file():
            sources = Sources(path, given.__module__, sys.modules.copy())
            return _kind(given, name, f"{path}:{name}", hashlib.sha256(path.read_bytes()).hexdigest(), sources)
    return _kind(given, name, f"{NO_FILE}:{name}", "", None)


def _kind(user_class: type, name: str, source: str, digest: str, sources: Sources | None) -> Kind:
    version = getattr(user_class, "version", None)
    return Kind(
        name=name,
        source=source,
        compute_digest=lambda: digest,
        sources=sources,
        version=str(version) if isinstance(version, str | int | float | tuple) else None,
        needs_model=bool(getattr(user_class, "needs_model", False)),
        user_class=user_class,
    )


def _has_act(value: type) -> bool:
    act = getattr(value, "act", None)
    return callable(act) and act is not Agent.act


def _load(path: Path, code: bytes) -> _Loaded:
    earlier = _loaded.get(path)
    if earlier and earlier.code == code and not earlier.sources.changed():
        return earlier
    for other, loaded in list(_loaded.items()):
        if other == path or loaded.sources.changed() or _share_a_name(loaded.sources, path.parent):
            _forget(other)
    # At the end, so that no sibling can stand in for a library that the engine has yet to import.
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
        _added_to_path.add(str(path.parent))
    importlib.invalidate_caches()
    imported_before = set(sys.modules)
    module = _run(path, code)
    _loaded[path] = _Loaded(code, module, Sources(path, "", imported_before))
    return _loaded[path]


def _share_a_name(sources: Sources, folder: Path) -> bool:
    """Whether an agent in `folder` would get one of these modules in place of its own."""
    own = (path.relative_to(sources.folder) for path in sources.files.values() if sources.is_beside(path))
    return folder != sources.folder and any((folder / path).exists() for path in own)


def _forget(path: Path) -> None:
    """Python keeps a module once it is imported, and would go on running what a file no longer holds."""
    sources = _loaded.pop(path).sources
    for name in (*sources.changed(), *(name for name, file in sources.files.items() if sources.is_beside(file))):
        sys.modules.pop(name, None)
    if str(path.parent) in _added_to_path.intersection(sys.path):
        sys.path.remove(str(path.parent))


def _run(path: Path, code: bytes) -> ModuleType:
    # A name of its own, so that a file called agent.py or random.py replaces no other module.
    name = f"ghostei_agent_{hashlib.sha256(bytes(path) + code).hexdigest()[:16]}"
    sys.modules[name] = module = ModuleType(name)
    module.__file__ = str(path)
    try:
        # The bytes that were hashed are the ones that run, whatever a cached .pyc holds.
        exec(compile(code, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        if isinstance(error, SyntaxError) and error.filename:
            cause = f"{type(error).__name__}: {error.msg} ({error.filename}, line {error.lineno})"
        else:
            cause = describe_error(error, str(path))
        raise UsageError(f"{path} could not be loaded: {cause}") from error
    return module
