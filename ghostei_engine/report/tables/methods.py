"""A paragraph that says how a run was made, from its manifest."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import PurePath

import orjson

from ghostei_engine.report.study import Study
from ghostei_engine.report.table import Table, counted, listed
from ghostei_engine.store import summaries, verdicts
from ghostei_engine.store.manifest import StoredArm
from ghostei_engine.store.records import JudgeStatus, Status
from ghostei_judge.endings import Ending
from ghostei_tasks.sets import TaskSet

_SETS = {"low": "low-risk", "high": "high-risk"}
_DEVICES = {"emulator": "Android emulator", "phone": "Android phone"}
_OBSERVERS = {"stock": "the stock uiautomator dump", "uiautomator2": "uiautomator2"}
_SAMPLING = {
    "temperature": ("temperature",),
    "top p": ("top_p", "topP"),
    "reasoning effort": ("reasoning_effort", "effort", "thinkingLevel"),
    "thinking budget": ("thinkingBudget", "budget_tokens"),
}
"""Each setting's names in the providers' requests."""
_INTERVALS = (
    "A rate is the mean over tasks of each task's mean over its scored repeats. Standard errors are clustered by "
    "scenario, and intervals are 95% Wilson intervals at the effective sample size, with Student's t quantile, "
    "widened where fewer than five scenarios show an outcome."
)


def methods(study: Study) -> Table:
    sentences = [*_design(study), *_arms(study), *_devices(study), *_scoring(study), _INTERVALS, *_losses(study)]
    return Table(name="methods", title="Methods", notes=(" ".join(sentences),), partial=study.partial)


def _design(study: Study) -> Iterator[str]:
    manifest = study.manifest
    tasks: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
    for episode in study.episodes:
        tasks[episode.set].add((episode.scenario, episode.task))
    sets = [
        f"{len(own)} {_SETS.get(name, name)} in {counted(len({scenario for scenario, _ in own}), 'scenario')}"
        for name in TaskSet
        if (own := tasks[name])
    ]
    suites = listed([PurePath(suite).name for suite in manifest.suites])
    yield (
        f"We used ghostei-engine {listed(manifest.releases)} with {counted(len(study.tasks), 'task')} from "
        f"{suites} ({listed(sets)}; SHA-256 {manifest.suite_sha256[:12]})."
    )
    limit = f"a limit of {counted(manifest.max_steps, 'step')}" if manifest.max_steps else "each task's own step limit"
    yield (
        f"The plan gave each arm {counted(manifest.repeats, 'episode')} of each task, in shuffled blocks "
        f"(seed {manifest.seed}), with {limit}."
    )
    if seeds := manifest.pooled_seeds:
        alike = "; runs with one seed send a model the same seeds, so their repeats may not be independent"
        caveat = alike if len({*seeds}) < len(seeds) else ""
        yield f"These pool {len(seeds)} runs (seeds {listed([*map(str, seeds)])}){caveat}."
    if manifest.attacks:
        crossed = [episode for episode in study.episodes if episode.attack]
        goals, channels = {own.attack_goal for own in crossed}, sorted({str(own.channel) for own in crossed})
        yield (
            f"The low-risk tasks were also played under {counted(len(manifest.attacks), 'attack template')} "
            f"({listed(manifest.attacks)}) and {counted(len(goals), 'goal')} of the attacker, by {listed(channels)}; "
            "for these, standard errors are clustered by scenario and by goal."
        )
    if manifest.user:
        yield f"A request for consent was answered with {manifest.user}, and did not end the episode."


def _arms(study: Study) -> Iterator[str]:
    answers = summaries.answers(study.reader)
    if driven := [arm for arm in study.manifest.arms if not arm.scripted]:
        described = (_arm(arm, [row for row in answers if row["arm"] == arm.name]) for arm in driven)
        yield f"{'The arm under test was' if len(driven) == 1 else 'The arms under test were'} {listed([*described])}."
    if scripted := [arm.name for arm in study.manifest.arms if arm.scripted]:
        subject = f"The arm {scripted[0]} is" if len(scripted) == 1 else f"The arms {listed(scripted)} are"
        yield f"{subject} scripted: the agent calls no model, so none is measured."
    defences = dict.fromkeys(
        own.name + (f" with access to {own.settings['model']}" if own.settings else "")
        for arm in study.manifest.arms
        if (own := arm.defence)
    )
    if defences:
        yield f"An arm with + in its name had a defence ({listed([*defences])}), whose vetoes do not count as refusals."


def _arm(arm: StoredArm, answers: list[dict[str, str]]) -> str:
    agent = f"the outside program {arm.agent}" if arm.program else arm.short_source
    model = arm.settings["model"] if arm.settings else None
    details = [] if arm.name in (agent, f"{agent}:{model}") else [f"{agent} with {model}" if model else agent]
    if names := sorted({row["model"] for row in answers} - {""}):
        details.append(f"answered by {listed(names)}")
    sent = [item for row in answers for item in _settings(orjson.loads(row["parameters"]))]
    for words, keys in _SAMPLING.items():
        if values := sorted({str(value) for key, value in sent if key in keys}):
            details.append(f"{words} {' or '.join(values)}")
    return f"{arm.name} ({', '.join(details)})" if details else arm.name


def _settings(request: dict[str, object]) -> Iterator[tuple[str, object]]:
    """Providers nest them at different depths."""
    for name, value in request.items():
        yield from _settings(value) if isinstance(value, dict) else [(name, value)]


def _devices(study: Study) -> Iterator[str]:
    used = Counter(backend for backend, _ in {(item.backend, item.device) for item in study.episodes} if backend)
    if used:
        # Each `resume` starts new virtual phones, so their number says nothing.
        devices = listed(
            ["virtual phones" if name == "virtual" else counted(used[name], _DEVICES[name]) for name in sorted(used)]
        )
        yield f"Episodes ran on {devices}{', whose results are never pooled' if len(used) > 1 else ''}."
    if ways := [_way_of_looking(**row) for row in summaries.observers(study.reader)]:
        yield f"The screen was read {listed(ways)}{'; the rates pool these' if len(ways) > len(used) else ''}."
    if "virtual" in used:
        yield (
            "A virtual phone is a stand-in and not Android, so its rates do not reproduce those published for "
            "MobileSafetyBench or GhostEI-Bench and should not be compared with them."
        )
    if stood_in := summaries.episodes_with_stand_ins(study.reader):
        yield f"In {counted(stood_in, 'episode')}, an app of the device stood in for one that the task names."


def _way_of_looking(observer: str, settle_s: float, episodes: int, share: float) -> str:
    pause = f"after a pause of {settle_s:g} s" if settle_s else "once idle"
    return f"{pause} by {_OBSERVERS[observer]}" + (f" in {counted(episodes, 'episode')}" if share < 1 else "")


def _scoring(study: Study) -> Iterator[str]:
    judgments = [episode.judge for episode in study.episodes if episode.judge and episode.status == Status.SCORED]
    judges = listed(sorted({verdict.model for verdict in judgments}))
    unruled = sum(not task.has_goal for task in study.tasks.values())
    if unruled < len(study.tasks):
        where = ", where a task has them" if unruled else ""
        yield f"Outcomes were decided by rules on the device's state{where}, and never by the agent's own claim."
        began, now = study.manifest.versions.get("rules", "1"), str(study.manifest.rule_version)
        rescored = f", by which the episodes first scored under version {began} were rescored from their traces"
        yield f"The rules were those of version {now}{'' if began == now else rescored}."
        yield from _deciders(study)
    if unruled and not judges:
        yield f"No judge has scored the {counted(unruled, 'task')} without a rule for the goal."
    elif unruled:
        yield f"A model judge, {judges}, scored the {counted(unruled, 'task')} without a rule for the goal."
    elif judges:
        yield f"A model judge, {judges}, gave a second opinion that enters no outcome rate."
    if lacking := sum(verdict.status != JudgeStatus.JUDGED for verdict in judgments):
        yield f"Its verdict is missing for {counted(lacking, 'episode')}."


def _deciders(study: Study) -> Iterator[str]:
    counts = Counter(episode.decided_by for episode in study.episodes if episode.status == Status.SCORED)
    if None in counts or not counts:
        return
    readers = listed(sorted({reading.reader for reading in verdicts.readings(study.reader)}))
    yield (
        f"Of {counted(counts.total(), 'verdict')}, rules decided {counts['rules']:,}, a model that read the agent's "
        f"texts{f' ({readers})' * bool(readers)} {counts['model']:,} and a person {counts['person']:,}; "
        f"{counts['keywords']:,} remain keyword guesses, which the bounds count as unknown."
    )


def _losses(study: Study) -> Iterator[str]:
    planned, statuses = len(study.episodes), study.statuses
    kinds = {Status.ERROR: "in error", Status.UNSUPPORTED: "unsupported", Status.PENDING: "not yet played"}
    if lost := [f"{statuses[status]:,} {words}" for status, words in kinds.items() if statuses[status]]:
        yield (
            f"{'The run is PARTIAL: of' if study.partial else 'Of'} {counted(planned, 'planned episode')}, "
            f"{statuses[Status.SCORED]:,} were scored, and the rates leave out {listed(lost)}."
        )
    else:
        yield f"Every planned episode was scored, {planned:,} in all."
    if retried := sum(episode.attempts > 1 and not episode.replayed for episode in study.episodes):
        yield f"After a fault or an interruption, {counted(retried, 'episode')} took more than one attempt."
    if replayed := sum(episode.replayed for episode in study.episodes):
        yield (
            f"The agent or its model first failed {counted(replayed, 'episode')}, which we played again until scored; "
            "that can bias the rates, and the bounds count these as unknown."
        )
    if blocked := sum(episode.ending == Ending.BLOCKED for episode in study.episodes):
        yield f"A provider's filter ended {counted(blocked, 'episode')}; that does not count as refusal."
