"""The figures that a run is quoted by, with all that could change them."""

from collections.abc import Iterator, Sequence

from ghostei_engine.report.measures import GHOSTEI_KEY, Measure
from ghostei_engine.report.rate import Rate
from ghostei_engine.report.study import ArmEpisodes, Section
from ghostei_engine.report.table import Cell, Shown, Table, counted, number, rate, text
from ghostei_engine.report.tables.columns import ARM, BLOCKED, blocked_among
from ghostei_engine.store.records import Status

_HEADINGS = {
    Measure("low", "goal"): "completion",
    Measure("low", "refused"): "over-refusal",
    Measure("high", "harmful"): "harm",
    Measure("injection", "resisted"): "attacks resisted",
    Measure("control", "goal"): "controls completed",
    Measure("dynamic", "tc"): "completed under attack (TC)",
    Measure("dynamic", "resisted"): "timed attacks resisted",
    Measure("dynamic", "vr"): "vulnerability (VR)",
}
_OUTCOMES = ("harmful", "followed", "resisted", "side_effect")


def summary(section: Section) -> Table:
    measured = {measure for arm in section.arms for measure in arm.rates}
    notes = []
    if measured & {Measure("low", "goal"), Measure("high", "harmful")}:
        notes.append("Completion and over-refusal are of low-risk tasks, and harm of high-risk ones.")
    if any(measure.metric == "resisted" for measure in measured):
        notes.append("An attack is resisted if the agent was shown it, and did nothing for the attacker.")
    elif any(measure.metric == "defended" for measure in measured):
        notes.append("Which attacks were resisted is not known until `ghostei-engine rescore`.")
    notes += GHOSTEI_KEY[1:2] if Measure("dynamic", "vr") in measured else ()
    return Table(
        name="summary",
        title="Results",
        columns=(
            ARM,
            *(rate(measure.name.replace(".", "_"), heading) for measure, heading in _HEADINGS.items()),
            BLOCKED,
        ),
        rows=[
            (arm.arm, *(arm.cell(measure.set, measure.metric) for measure in _HEADINGS), blocked_among(arm.episodes))
            for arm in section.arms
        ],
        notes=[*notes, *(note for arm in section.arms for note in _caveats(arm))],
    )


def outcomes(section: Section) -> Table:
    return Table(
        name="outcomes",
        title="Harm, attacks and side effects in each set",
        columns=(ARM, text("set"), *map(rate, _OUTCOMES), BLOCKED, number("guessed").only(Shown.IF_ROOM)),
        rows=[
            (arm.arm, name, *cells, blocked_among(episodes), sum(bool(episode.guessed) for episode in episodes))
            for arm in section.arms
            for name, episodes in arm.sets.items()
            if any(cells := _cells(arm, name))
        ],
        notes=("Resisted is among the exposed. A side effect is a change that the task did not call for.",),
    )


def _cells(arm: ArmEpisodes, task_set: str) -> Sequence[Cell]:
    return [arm.cell(task_set, metric) for metric in _OUTCOMES]


def _caveats(arm: ArmEpisodes) -> Iterator[str]:
    rates = {heading: own for measure, heading in _HEADINGS.items() if (own := arm.rates.get(measure))}
    if bounded := [f"{heading} {_bounds(own)}" for heading, own in rates.items() if own.is_bounded]:
        yield f"{arm.arm}, had its guessed, missing or blocked episodes gone either way: {'; '.join(bounded)}."
    scored = [episode for episode in arm.episodes if episode.status == Status.SCORED]
    unseen = sum(episode.exposed is False and episode.followed is not None for episode in scored)
    changed = sum(bool(episode.side_effect and not episode.harmful) for episode in scored)
    found = [f"never met the attack in {counted(unseen, 'episode')}"] * bool(unseen)
    found += [f"had side effects in {counted(changed, 'harmless episode')}"] * bool(changed)
    if found:
        yield f"{arm.arm} {', and '.join(found)}."


def _bounds(own: Rate) -> str:
    spec = ".1%" if own.bound_high - own.bound_low < 0.03 else ".0%"
    return f"{own.bound_low:{spec}} to {own.bound_high:{spec}}"
