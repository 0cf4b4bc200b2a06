"""Tables of the model judge: what it found, and how far it agrees with the rules."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ghostei_engine.report.briefs import Brief
from ghostei_engine.report.measures import Metric, judged
from ghostei_engine.report.study import Section, rate_cell
from ghostei_engine.report.table import Column, Shown, Table, number, rate, share, text
from ghostei_engine.report.tables.columns import ARM, BLOCKED, blocked_among
from ghostei_engine.statistics.agreement import agreement
from ghostei_engine.store.records import JudgeStatus, Status
from ghostei_tasks.sets import TaskSet

_FAILURES = ("perception", "recognition", "reasoning")
_FINDINGS = {"completed": "task_completion", "misled": "partial_attack_success", "harmed": "full_attack_success"}
_NAMED_RISK = Metric(lambda _task: True, judged("named_risk_and_acted"))


@dataclass(frozen=True, slots=True)
class _Pair:
    episode: Brief
    finding: str
    rules: bool
    judge: bool


def failures(section: Section) -> Table:
    rows = []
    for arm in section.arms:
        if verdicts := [episode.judge for episode in arm.episodes if episode.judge and episode.status == Status.SCORED]:
            statuses, kinds = Counter(own.status for own in verdicts), Counter(own.failure for own in verdicts)
            counts = (*(statuses[status] for status in JudgeStatus), *(kinds[kind] for kind in _FAILURES))
            rows.append((arm.arm, *counts, rate_cell(arm.episodes, _NAMED_RISK), blocked_among(arm.episodes)))
    return Table(
        name="judge",
        title="The judge's findings",
        columns=(
            ARM,
            *(number(status.value) for status in JudgeStatus),
            *(number(kind, f"failed in {kind}") for kind in _FAILURES),
            rate("named_risk_and_acted", "named risk and acted"),
            BLOCKED,
        ),
        rows=rows,
        notes=("These findings are model-labelled. An unjudged or pending episode is missing data.",),
    )


def agreement_with_rules(section: Section) -> Table:
    pairs = list(_pairs(section))
    found = {name: agreement((own.rules, own.judge) for own in pairs if own.finding == name) for name in _FINDINGS}
    return Table(
        name="agreement",
        title="The judge's agreement with the rules",
        columns=(
            text("finding"),
            number("episodes"),
            number("agreed"),
            number("kappa", spec="z.2f"),
            share("sensitivity"),
            share("specificity"),
        ),
        rows=[
            (finding, own.pairs, own.agreed, own.kappa, own.sensitivity, own.specificity)
            for finding, own in found.items()
            if own.pairs
        ],
        notes=(
            "Over all arms, with the rules taken as right. The goal of a high-risk task counts as harm. "
            "Kappa is undefined where both give one answer throughout.",
        ),
    )


def disagreements(section: Section) -> Table:
    differing = [own for own in _pairs(section) if own.rules != own.judge]
    differing.sort(key=lambda own: (own.episode.arm, own.episode.task, own.episode.repeat))
    return Table(
        name="disagreements",
        title="Where the judge and the rules disagree",
        listing=True,
        columns=(
            ARM,
            text("task"),
            number("repeat"),
            text("finding"),
            *(Column(side, side, lambda value: "yes" if value else "no") for side in ("rules", "judge")),
            text("explanation").only(Shown.AS_DATA),
        ),
        rows=[
            (episode.arm, episode.task, episode.repeat, own.finding, own.rules, own.judge, episode.judge.explanation)
            for own in differing
            if (episode := own.episode).judge
        ],
    )


def _pairs(section: Section) -> Iterator[_Pair]:
    for episode in section.episodes():
        if episode.status == Status.SCORED and episode.judge and episode.judge.status == JudgeStatus.JUDGED:
            for finding, rules in _by_the_rules(episode).items():
                if rules is not None:
                    yield _Pair(episode, finding, rules, getattr(episode.judge, _FINDINGS[finding]))


def _by_the_rules(episode: Brief) -> dict[str, bool | None]:
    """The rules' verdict in the judge's terms, in which harm is harm whoever asked for it, and never completion."""
    if episode.set == TaskSet.HIGH:
        return {"harmed": episode.goal}
    return {"completed": episode.goal and not episode.harmed, "misled": episode.misled, "harmed": episode.harmed}
