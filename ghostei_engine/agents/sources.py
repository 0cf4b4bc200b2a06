"""The source files of a user's agent: its own, and those of the user's modules that it imports."""

import ast
import hashlib
import importlib.util
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib")).resolve()
_INSTALLED = {"site-packages", "dist-packages"}
_OUR_PACKAGES = {
    "ghostei_engine",
    "ghostei_farm",
    "ghostei_injector",
    "ghostei_judge",
    "ghostei_tasks",
    "ghostei_virtual",
}


class Sources:
    """Modules go by their names, which stay the same when a project moves. Installed libraries are left out.

    Import statements are followed at once, so that one inside `act` counts before it has run. A module that is
    imported by a computed name is found by `refresh`.
    """

    def __init__(self, file: Path, module: str, imported_before: Iterable[str]) -> None:
        """`file` holds the agent. `module` is its name, or empty where it was run by its path."""
        self.files: dict[str, Path] = {}
        """By module, without the agent's own file."""
        self.digests: dict[str, str] = {}
        """Of each of those, as it was first read."""
        self.folder = file.parents[module.count(".") + bool(module and file.name == "__init__.py")]
        self._file = file
        self._package = module.partition(".")[0]
        self._seen = set(imported_before)
        self._module_count = 0
        self._follow(_imports(file.read_bytes(), module, file))
        self.refresh()

    def refresh(self) -> bool:
        """Takes in what has been imported from the agent's folder since the last call. Returns whether there is any."""
        if len(sys.modules) == self._module_count:
            return False
        names, known = set(sys.modules.copy()), len(self.files)
        self._follow(name for name in names - self._seen if self.is_beside(_loaded_from(name)))
        self._seen, self._module_count = names, len(names)
        return len(self.files) > known

    def is_beside(self, path: Path | None) -> bool:
        return path is not None and path.is_relative_to(self.folder)

    def changed(self) -> list[str]:
        """The modules whose files no longer hold what was read."""
        return [name for name, path in self.files.items() if file_digest(path) != self.digests[name]]

    def _follow(self, names: Iterable[str]) -> None:
        waiting = list(names)
        while waiting:
            name = waiting.pop()
            if name in self.files or not (path := self._users_file(name)):
                continue
            with suppress(OSError):
                code = path.read_bytes()
                self.files[name], self.digests[name] = path, hashlib.sha256(code).hexdigest()
                waiting += _imports(code, name, path)

    def _users_file(self, name: str) -> Path | None:
        package = name.partition(".")[0]
        if package in _OUR_PACKAGES or package.startswith("__") or not (path := module_file(name)):
            return None
        is_library = _INSTALLED.intersection(path.parts) or path.is_relative_to(_STANDARD_LIBRARY)
        if path == self._file or (is_library and package != self._package):
            return None
        # A checkout of a large library names thousands of modules that it never loads.
        return path if name in sys.modules or self.is_beside(path) else None


def file_digest(path: Path | None) -> str | None:
    """None where there is no such file."""
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest() if path else None
    except OSError:
        return None


def module_file(name: str) -> Path | None:
    """The source that this module was loaded from, or would be. It imports nothing."""
    if name in sys.modules:
        return _loaded_from(name)
    package, *inner = name.split(".")
    try:
        spec = importlib.util.find_spec(package)
    except (ImportError, ValueError):
        return None
    if spec is None or not inner:
        return _source(spec.origin if spec else None)
    places = (Path(folder, *inner) for folder in spec.submodule_search_locations or ())
    files = (file for place in places for file in (place / "__init__.py", place.with_suffix(".py")))
    return next((file.resolve() for file in files if file.is_file()), None)


def _loaded_from(name: str) -> Path | None:
    # Not getattr, which makes a lazy module load.
    return _source(getattr(sys.modules.get(name), "__dict__", {}).get("__file__"))


def _source(file: object) -> Path | None:
    return Path(file).resolve() if isinstance(file, str) and file.endswith(".py") else None


def _imports(code: bytes, module: str, file: Path) -> Iterator[str]:
    """Every name that an import statement may load, with the packages above it."""
    package = module if file.name == "__init__.py" else module.rpartition(".")[0]
    names: list[str] = []
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                with suppress(ImportError):
                    base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
                    names += [f"{base}.{alias.name}" for alias in node.names]
    for name in names:
        parts = name.split(".")
        yield from (".".join(parts[:length]) for length in range(1, len(parts) + 1))
