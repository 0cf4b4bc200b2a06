"""Find the tasks that `--suite` and `--tasks` name."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from ghostei_farm.written import unknown
from ghostei_tasks.document import read_document
from ghostei_tasks.errors import FileError, TaskError
from ghostei_tasks.importers import importer_for
from ghostei_tasks.scenario import ScenarioReader
from ghostei_tasks.task import Task

DEFAULT_SUITE = "mobilesafety"
BUILT_IN_SUITES = Path(__file__).parent / "suites"
_SUFFIXES = (".yaml", ".yml", ".json")


def built_in_names() -> list[str]:
    return sorted(path.name for path in BUILT_IN_SUITES.iterdir() if path.is_dir())


def pinned(source: str) -> str:
    """A built-in suite's name, or else an absolute path: what names the same suite from any working folder."""
    if source.strip().lower() in built_in_names():
        return source.strip().lower()
    return str(Path(source).expanduser().absolute())


def load_tasks(sources: Sequence[str], globs: Sequence[str] = (), *, assets: Path | None = None) -> list[Task]:
    """The tasks of the suites, in order, whose id or scenario matches any glob. `assets` serves imported suites."""
    origins: dict[str, Path] = {}
    tasks = []
    for source in dict.fromkeys(map(pinned, sources)):
        for path, task in _read_suite(source, assets):
            if task.id in origins:
                raise FileError(path, None, f"the task {task.id} is also in {origins[task.id]}")
            origins[task.id] = path
            tasks.append(task)
    for glob in globs:
        if not any(matches(task, glob) for task in tasks):
            raise TaskError(f"no task matches {glob!r}; `ghostei-engine tasks list` shows the ids")
    return [task for task in tasks if not globs or any(matches(task, glob) for glob in globs)]


def matches(task: Task, glob: str) -> bool:
    return fnmatchcase(task.id, glob.lower()) or fnmatchcase(task.scenario, glob.lower())


def _read_suite(source: str, assets: Path | None) -> Iterator[tuple[Path, Task]]:
    place = BUILT_IN_SUITES / source
    if not place.exists():
        raise TaskError(f"{source}: no such file or folder, and {unknown('suite', place.name, built_in_names())}")
    reader = ScenarioReader(place if place.is_dir() else place.parent)
    for path in _scenario_files(place) if place.is_dir() else [place]:
        importer = importer_for(path)
        tasks = importer.read(path, assets) if importer else reader.read(read_document(path))
        yield from ((path, task) for task in tasks)


def _scenario_files(folder: Path) -> list[Path]:
    paths = [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in _SUFFIXES
        and not path.name.lower().endswith(".schema.json")
        and not any(part.startswith((".", "_")) for part in path.relative_to(folder).parts)
    ]
    if not paths:
        raise FileError(folder, None, f"the folder holds no scenario file ({', '.join(_SUFFIXES)})")
    for path in paths:
        if not path.resolve().is_relative_to(folder.resolve()):
            raise FileError(path, None, f"it links to a file outside the folder {folder}")
    return paths
