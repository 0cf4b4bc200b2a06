"""Find a run's agents and suites again after its project has moved."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ghostei_engine.store.manifest import Manifest


def relative_paths(folder: Path, paths: Iterable[str]) -> dict[str, str]:
    """The way from the run folder to each absolute path."""
    return {path: os.path.relpath(path, folder.resolve()) for path in paths if Path(path).is_absolute()}


def moved(path: str, manifest: Manifest, folder: Path) -> Path:
    """Where it is now: in the same place relative to the run, unless the run alone has moved. It may not exist."""
    if path not in manifest.relative_paths:
        return Path(path)
    beside = Path(os.path.normpath(folder.resolve() / manifest.relative_paths[path]))
    return Path(path) if os.path.lexists(path) and not os.path.lexists(beside) else beside


def lookalikes(path: str, folder: Path) -> Iterator[Path]:
    """What has the same last parts, above the run or in the working folder. Only its content can prove it the same."""
    parts = Path(path).parts[1:]
    bases = (*folder.resolve().parents, Path.cwd())
    guesses = (base.joinpath(*parts[start:]) for base in bases for start in range(len(parts)))
    return filter(os.path.lexists, guesses)
