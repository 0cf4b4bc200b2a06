"""The arms that a comparison may name, and which of them are paired."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from ghostei_engine.errors import UsageError
from ghostei_engine.report.study import ArmEpisodes, Study
from ghostei_engine.report.table import counted, listed
from ghostei_engine.store.manifest import StoredArm
from ghostei_farm.written import unknown

_NAMED_TASKS = 3


@dataclass(frozen=True, slots=True)
class Entrant:
    label: str
    """The arm's name, followed by `@` and the run's where several runs have such an arm."""
    played: ArmEpisodes


Pair = tuple[Entrant, Entrant]


def read_entrants(folders: Sequence[Path]) -> list[Entrant]:
    if len({folder.resolve() for folder in folders}) < len(folders):
        raise UsageError("the same run is given twice")
    names = [folder.resolve().name for folder in folders]
    if len(set(names)) < len(names):
        names = [str(folder) for folder in folders]
    studies = [Study(folder) for folder in folders]
    uses = Counter(arm.name for study in studies for arm in study.manifest.arms)
    return [
        Entrant(arm.arm if uses[arm.arm] == 1 else f"{arm.arm}@{name}", arm)
        for name, study in zip(names, studies, strict=True)
        for section in study.sections
        for arm in section.arms
        if section.backend
    ]


def chosen_pairs(entrants: Sequence[Entrant], baseline: str | None, pairs: Sequence[Sequence[str]]) -> list[Pair]:
    labels = list(dict.fromkeys(entrant.label for entrant in entrants))
    if len(labels) < 2:
        found = f"only {labels[0]} has" if labels else "none has"
        raise UsageError(f"a comparison needs two arms, and {found} played; give a second run")
    wanted = [(_resolved(first, labels), _resolved(second, labels)) for first, second in pairs]
    for first, second in wanted:
        if first == second:
            raise UsageError(f"a pair names {first} twice")
        if not _on_one_backend(entrants, first, second):
            raise UsageError(_across_backends([entrant for entrant in entrants if entrant.label in (first, second)]))
    if baseline is not None:
        base = _resolved(baseline, labels)
        wanted += [(label, base) for label in labels if label != base]
    distinct = {frozenset(pair): pair for pair in wanted or combinations(labels, 2)}
    chosen = [pair for first, second in distinct.values() for pair in _on_one_backend(entrants, first, second)]
    if not chosen:
        raise UsageError(_across_backends(entrants))
    return chosen


def unlike_tasks(first: Study, second: Study) -> set[str]:
    """Those that both runs have under one id, with different definitions."""
    if first is second:
        return set()
    return {name for name, task in first.tasks.items() if second.tasks.get(name, task).digest != task.digest}


def cautions(first: ArmEpisodes, second: ArmEpisodes) -> Iterator[str]:
    """What, besides the arms, differs between two runs."""
    one, other = first.study, second.study
    if one is other:
        return
    runs = f"{one.reader.folder} and {other.reader.folder}"
    if unlike := sorted(unlike_tasks(one, other)):
        named = [*unlike[:_NAMED_TASKS], *([f"{len(unlike) - _NAMED_TASKS} more"] if unlike[_NAMED_TASKS:] else [])]
        yield f"Left out, as defined differently in {runs}: {listed(named)}."
    if unshared := len(one.tasks.keys() ^ other.tasks.keys()):
        yield f"Left out, as in only one of {runs}: {counted(unshared, 'task')}."
    mine, theirs = _conditions(one), _conditions(other)
    if changed := [name for name in mine if mine[name] != theirs[name]]:
        yield f"CAUTION: {runs} also differ in {listed(changed)}."
    if first.agent == second.agent and not _same_code(first.stored, second.stored):
        yield f"CAUTION: the prompts or the code of {first.agent} differ between {runs}."


def _same_code(one: StoredArm, other: StoredArm) -> bool:
    mine, theirs = one.sources or {}, other.sources or {}
    same_modules = all(mine[name] == theirs[name] for name in mine.keys() & theirs.keys())
    return same_modules and (one.prompt_sha256, one.version) == (other.prompt_sha256, other.version)


def _conditions(study: Study) -> dict[str, object]:
    manifest = study.manifest
    return {
        "the user's answer": manifest.user,
        "the step limit": manifest.max_steps,
        "the engine's version": manifest.releases,
        "the scoring rules": manifest.rule_version,
        "the judge": manifest.judge and (manifest.judge.model, manifest.judge.prompt_sha256),
        "the pause after an action": manifest.resources.get("settle"),
    }


def _resolved(name: str, labels: Sequence[str]) -> str:
    """A label, or any part of just one."""
    matches = [name] if name in labels else [label for label in labels if name in label]
    if len(matches) > 1:
        raise UsageError(f"{name!r} fits several arms: {', '.join(matches)}")
    if not matches:
        raise UsageError(unknown("arm", name, labels))
    return matches[0]


def _on_one_backend(entrants: Sequence[Entrant], first: str, second: str) -> list[Pair]:
    ones, others = ([entrant for entrant in entrants if entrant.label == label] for label in (first, second))
    return [(one, other) for one in ones for other in others if one.played.backend == other.played.backend]


def _across_backends(entrants: Sequence[Entrant]) -> str:
    where = listed([f"{entrant.label} played on {entrant.played.backend} devices" for entrant in entrants])
    return f"arms are never compared across backends: {where}"
