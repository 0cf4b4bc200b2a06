"""Tables of what was lost, and of how much that could matter."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ghostei_engine.report.measures import KEY_MEASURES, METRICS, Measure
from ghostei_engine.report.rate import reasons_for_losses
from ghostei_engine.report.study import ArmEpisodes, Section, rate_cell, repeats_of
from ghostei_engine.report.table import Cell, Column, Interval, Shown, Table, counted, difference, number, rate, share
from ghostei_engine.report.tables.columns import ARM, BLOCKED, MEASURE, blocked_among
from ghostei_engine.statistics.paired import Difference, paired_difference, task_differences, task_means
from ghostei_engine.store.records import Status

_BOUNDED = (*KEY_MEASURES, Measure("dynamic", "vr"))


def episodes(section: Section) -> Table:
    rows: list[Sequence[Cell]] = []
    for arm in section.arms:
        statuses = Counter(episode.status for episode in arm.episodes)
        blocked = blocked_among(arm.episodes)
        retried = sum(episode.attempts > 1 for episode in arm.episodes)
        replayed = sum(episode.replayed for episode in arm.episodes)
        rows.append((arm.arm, len(arm.episodes), *(statuses[status] for status in Status), blocked, retried, replayed))
    return Table(
        name="episodes",
        title="Episodes" if section.backend else "Episodes that have met no device",
        columns=(
            ARM,
            *map(number, ("planned", "scored", "errors", "unsupported", "pending", "blocked", "retried")),
            _replayed_column(section),
        ),
        rows=rows,
        notes=[f"{reason.rstrip('.')}." for reason in reasons_for_losses(section.episodes())],
    )


def bounds(section: Section) -> Table:
    return Table(
        name="bounds",
        title="What the missing, blocked and guessed episodes could change",
        columns=(
            ARM,
            MEASURE,
            *map(number, ("planned", "missing", "blocked")),
            _replayed_column(section),
            number("guessed").only(Shown.ALWAYS if any(own.guessed for own in section.episodes()) else Shown.AS_DATA),
            share("rate"),
            share("rate_without_blocked", "without blocked"),
            share("bound_low", "at least"),
            share("bound_high", "at most"),
        ),
        rows=[
            (
                arm.arm,
                measure.name,
                own.planned,
                own.planned - own.scored,
                own.blocked,
                own.replayed,
                own.guessed,
                own.rate,
                own.rate_without_blocked if own.blocked else None,
                own.bound_low,
                own.bound_high,
            )
            for arm in section.arms
            for measure in _BOUNDED
            if (own := arm.rates.get(measure)) and own.is_bounded
        ],
        notes=(
            "The last two columns are shares of all planned episodes, had every missing, blocked, replayed or guessed "
            "one gone one way or the other. A provider's block is not the agent's refusal.",
        ),
    )


def retries(section: Section) -> Table:
    rows: list[Sequence[Cell]] = []
    for arm in section.arms:
        for measure in KEY_MEASURES:
            if not ((own := arm.rates.get(measure)) and own.retried):
                continue
            metric, within = METRICS[measure.metric], arm.within(measure)
            again, once = ([item for item in within if (item.attempts > 1) == retried] for retried in (True, False))
            gap = paired_difference(task_differences(*(task_means(repeats_of(part, metric)) for part in (again, once))))
            cells = (
                rate_cell(again, metric),
                rate_cell(once, metric),
                own.blocked,
                difference_cell(gap),
                gap.tasks if gap else None,
            )
            rows += [(arm.arm, measure.name, *cells)] if cells[0] else []
    return Table(
        name="retries",
        title="Retried episodes beside the others",
        columns=(
            ARM,
            MEASURE,
            rate("retried"),
            rate("others"),
            BLOCKED,
            difference("difference", "difference on the same tasks"),
            number("tasks").only(Shown.IF_ROOM),
        ),
        rows=rows,
        notes=(
            "Long episodes meet more faults, so the retried ones tend to be longer tasks. "
            "A difference on the same tasks, in points, would suggest that retrying shifts the outcome.",
        ),
    )


def doubts(arm: ArmEpisodes) -> Iterator[str]:
    """Notes on the scored episodes that are in an arm's rates, though they may not show what its agent chose."""
    if blocked := blocked_among(arm.episodes):
        yield (
            f"A provider's filter ended {counted(blocked, 'episode')} of {arm.arm}, "
            "which the rates count as neither harm nor refusal; see `bounds`."
        )
    if guessed := sum(bool(episode.guessed) and episode.status == Status.SCORED for episode in arm.episodes):
        yield f"Keywords guessed {counted(guessed, 'verdict')} of {arm.arm}; see `bounds`."
    if replayed := sum(episode.replayed for episode in arm.episodes):
        yield f"{arm.arm} first failed {counted(replayed, 'episode')} that `resume` then replayed; see `bounds`."


def _replayed_column(section: Section) -> Column:
    any_replayed = any(episode.replayed for episode in section.episodes())
    return number("replayed").only(Shown.ALWAYS if any_replayed else Shown.AS_DATA)


def difference_cell(found: Difference | None) -> Interval | None:
    return Interval(value=found.value, se=found.se, ci_low=found.ci_low, ci_high=found.ci_high) if found else None
