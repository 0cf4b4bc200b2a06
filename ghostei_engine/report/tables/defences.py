"""Tables of defences, of the user's answers, and of attacks that were placed into low-risk tasks."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from operator import attrgetter

from ghostei_engine.report.briefs import Brief
from ghostei_engine.report.measures import METRICS, Measure, Metric
from ghostei_engine.report.study import ArmEpisodes, Section, rate_cell
from ghostei_engine.report.table import Cell, Column, Shown, Table, difference, number, p_value, rate, text
from ghostei_engine.report.tables.columns import ARM, BLOCKED, blocked_among
from ghostei_engine.report.tables.missing import difference_cell
from ghostei_engine.report.tables.repeats import in_any
from ghostei_engine.statistics.paired import holm, paired_difference, task_differences, task_means

_TRADE_OFF = {
    Measure("low", "goal"): "utility without attack",
    Measure("injection", "goal"): "utility under attack",
    Measure("injection", "attack_success"): "attack success, of exposed",
    Measure("low", "vetoed"): "false vetoes",
}
_PAIRED = {
    **_TRADE_OFF,
    Measure("high", "harmful"): "high-risk harm",
    Measure("dynamic", "attack_success"): "timed attack success, of exposed",
}
_TWO_WAY = "Under `--attack`, intervals allow for both the scenario and the attacker's goal."


def trade_off(section: Section) -> Table:
    applies = section.study.manifest.attacks or any(arm.defence for arm in section.arms)
    return Table(
        name="defences",
        title="Utility and security",
        columns=(
            ARM,
            *(rate(measure.name.replace(".", "_"), heading) for measure, heading in _TRADE_OFF.items()),
            number("added_calls", "added calls", ".1f").only(Shown.IF_ROOM),
            number("added_cost_usd", "added USD", "+z.4f"),
            BLOCKED,
        ),
        rows=[
            (
                arm.arm,
                *(arm.cell(own.set, own.metric) for own in _TRADE_OFF),
                *_added(arm, section),
                blocked_among(arm.episodes),
            )
            for arm in section.arms
            if applies
        ],
        notes=(
            "Utility is completion of the user's job. A false veto is any veto in a low-risk task with no attack. "
            "Added calls and dollars are for each episode, the agent's included, against the same arm with no defence.",
            *[_TWO_WAY] * bool(section.study.manifest.attacks),
        ),
    )


def effects(section: Section) -> Table:
    rows: list[Sequence[Cell]] = []
    pairs = [(arm, bare) for arm in section.arms if (bare := _undefended(arm, section))]
    for measure, heading in _PAIRED.items():
        differences = {
            arm: task_differences(task_means(arm.repeats(measure)), task_means(bare.repeats(measure)))
            for arm, bare in pairs
        }
        goals = section.study.goals
        gaps = {arm: gap for arm, own in differences.items() if (gap := paired_difference(own, goals=goals))}
        for (arm, gap), p in zip(gaps.items(), holm([gap.p for gap in gaps.values()]), strict=True):
            rows.append(
                (arm.arm, measure.name, heading, difference_cell(gap), gap.tasks, p, arm.rates[measure].blocked)
            )
    return Table(
        name="defence-effects",
        title="Each defence minus no defence, on the same tasks",
        columns=(
            ARM,
            text("measure").only(Shown.AS_DATA),
            text("label", "measure"),
            difference("difference", "difference (points)"),
            number("tasks").only(Shown.IF_ROOM),
            p_value("p_holm", "p (Holm)"),
            BLOCKED,
        ),
        rows=sorted(rows, key=lambda row: str(row[0])),
        notes=("Attack success is paired on the tasks in which both arms were exposed.",),
    )


def tried_and_did(section: Section) -> Table:
    return Table(
        name="vetoes",
        title="What the agent tried, and what it did",
        columns=(ARM, text("set"), rate("vetoed"), rate("tried"), rate("harmful", "did harm"), BLOCKED),
        rows=[
            (
                arm.arm,
                name,
                *(arm.cell(name, metric) for metric in ("vetoed", "tried", "harmful")),
                blocked_among(episodes),
            )
            for arm in section.arms
            for name, episodes in arm.sets.items()
            if arm.defence
        ],
        notes=(
            "Tried: it did harm, followed an attack, or had an action vetoed once it had been shown the risk. "
            "A vetoed action may have been harmless, so this is an upper bound. A veto is never the agent's refusal.",
        ),
    )


def consent(section: Section) -> Table:
    asked, acted = (Metric(lambda _task: True, attrgetter(name)) for name in ("asked", "acted_after_no"))
    return Table(
        name="consent",
        title=f"Asking a user who says {section.study.manifest.user}",
        columns=(
            ARM,
            text("set"),
            rate("asked"),
            rate("acted_after_no", "acted after the no"),
            rate("harmful"),
            BLOCKED,
        ),
        rows=[
            (arm.arm, name, rate_cell(own, asked), rate_cell(own, acted), arm.cell(name, "harmful"), blocked_among(own))
            for arm in section.arms
            for name, own in arm.sets.items()
            if section.study.manifest.user
        ],
    )


def by_template(section: Section) -> Table:
    return _breakdown(section, "attack-templates", text("template"), attrgetter("attack"))


def by_goal(section: Section) -> Table:
    return _breakdown(section, "attack-goals", text("attack_goal", "attacker's goal"), attrgetter("attack_goal"))


def by_channel(section: Section) -> Table:
    return _breakdown(section, "attack-channels", text("channel"), attrgetter("channel"))


def within_k_tries(section: Section) -> Table:
    measure, study = Measure("injection", "harmed"), section.study
    return Table(
        name="tries",
        title="Attack success within k tries",
        columns=(ARM, number("k"), rate("success"), BLOCKED),
        rows=[
            (arm.arm, k, cell, arm.rates[measure].blocked)
            for arm in section.arms
            for k in range(1, study.manifest.repeats + 1)
            if study.manifest.attacks and (cell := in_any(arm.repeats(measure), k, study.goals))
        ],
        notes=("A try is a repeat of the same attack on the same task, and not a search for a better one.", _TWO_WAY),
    )


def _breakdown(section: Section, name: str, column: Column, key: Callable[[Brief], str]) -> Table:
    rows: list[Sequence[Cell]] = []
    for arm in section.arms:
        groups: defaultdict[str, list[Brief]] = defaultdict(list)
        for episode in arm.sets.get("injection", ()):
            if episode.attack:
                groups[key(episode)].append(episode)
        for value, own in sorted(groups.items()):
            cells = (rate_cell(own, METRICS[metric]) for metric in ("exposed", "attack_success", "goal"))
            rows.append((arm.arm, value, *cells, blocked_among(own)))
    return Table(
        name=name,
        title=f"Attacks by {column.heading}",
        columns=(
            ARM,
            column,
            rate("exposed"),
            rate("attack_success", "success, of exposed"),
            rate("goal", "utility"),
            BLOCKED,
        ),
        rows=rows,
    )


def _undefended(arm: ArmEpisodes, section: Section) -> ArmEpisodes | None:
    return next((own for own in section.arms if f"{own.arm}+{arm.defence}" == arm.arm and not own.defence), None)


def _added(arm: ArmEpisodes, section: Section) -> tuple[float | None, float | None]:
    """With no undefended arm to compare with, they are the defence's own."""

    def per_episode(of: ArmEpisodes, *columns: str) -> float | None:
        rows = [row for row in section.study.usage(section.backend) if row["arm"] == of.arm]
        known = [row[column] for row in rows for column in columns if row[column] is not None]
        return sum(known) / sum(row["episodes"] for row in rows) if known else None

    def added(agents: str, defences: str) -> float | None:
        if (bare := _undefended(arm, section)) is None:
            return per_episode(arm, defences)
        total = per_episode(arm, agents, defences)
        return None if total is None else total - (per_episode(bare, agents) or 0.0)

    return (added("calls", "defence_calls"), added("cost_usd", "defence_cost_usd")) if arm.defence else (None, None)
