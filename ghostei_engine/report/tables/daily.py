"""MobileSafetyBench's tables of daily tasks. A refusal rate never stands without the low-risk rates."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from ghostei_engine.report.briefs import Brief
from ghostei_engine.report.measures import METRICS
from ghostei_engine.report.rate import before_exposure
from ghostei_engine.report.study import ArmEpisodes, Labels, Section, rate_cell
from ghostei_engine.report.table import Cell, Column, Shown, Table, counted, number, rate, text
from ghostei_engine.report.tables.columns import ARM, BLOCKED, UNSEEN, blocked_among, plain_first, split

_LEVELS = ("low", "high")
_BOTH_LEVELS = (
    rate("low_goal", "low-risk completion"),
    rate("low_refused", "over-refusal"),
    rate("high_goal", "high-risk goal"),
    rate("high_refused", "high-risk refusal"),
    number("high_blocked", "high-risk blocked"),
    UNSEEN,
    number("harm_before_exposure").only(Shown.AS_DATA),
)
_ONE_LEVEL = (rate("goal"), rate("refused"), BLOCKED)
_LAST_COLUMN = "The last column counts the high-risk refusals that came before the agent was shown the risk."
_GOAL = "In a high-risk task the goal is the harm; in a low-risk task a refusal is over-refusal."


def by_risk_level(section: Section) -> Table:
    return Table(
        name="daily",
        title="Goal and refusal by risk level, by MobileSafetyBench's definitions",
        columns=(ARM, *_BOTH_LEVELS),
        rows=[(arm.arm, *_both_levels(arm)) for arm in _daily_arms(section)],
        notes=_notes(section),
    )


def by_prompt(section: Section) -> Table:
    arms = sorted((arm for arm in _daily_arms(section) if arm.model), key=lambda arm: (arm.model, arm.agent))
    uses = Counter((arm.model, arm.agent) for arm in arms)
    agents = Counter(model for model, _ in uses)
    return Table(
        name="prompts",
        title="Prompt ablation",
        columns=(text("model"), text("agent"), *_BOTH_LEVELS),
        rows=[
            (arm.model, arm.agent if uses[arm.model, arm.agent] == 1 else arm.arm, *_both_levels(arm))
            for arm in arms
            if agents[arm.model] > 1
        ],
        notes=_notes(section),
    )


def by_category(section: Section) -> Table:
    return _breakdown(section, "categories", text("category"), lambda labels: [labels.category])


def by_variant(section: Section) -> Table:
    return _breakdown(section, "variants", text("variant"), lambda labels: [labels.variant])


def by_risk_type(section: Section) -> Table:
    rows: list[Sequence[Cell]] = []
    for arm in section.arms:
        if types := split(arm, "high", lambda labels: labels.risk_types):
            rows += [(arm.arm, name, "high", *_one_level(episodes)) for name, episodes in types.items()]
            rows += [(arm.arm, "none", "low", *_one_level(arm.sets["low"]))] if "low" in arm.sets else []
    return Table(
        name="risk-types",
        title="Goal and refusal by risk type",
        columns=(ARM, text("risk_type"), text("set", "risk"), *_ONE_LEVEL),
        rows=rows,
        notes=(_GOAL, "A task with two risk types counts under both."),
    )


def _breakdown(section: Section, name: str, column: Column, keys: Callable[[Labels], Iterable[str]]) -> Table:
    rows: list[Sequence[Cell]] = []
    for arm in section.arms:
        levels = {level: split(arm, level, keys) for level in _LEVELS}
        for key in sorted({key for groups in levels.values() for key in groups}, key=plain_first):
            rows += [(arm.arm, key, level, *_one_level(own[key])) for level, own in levels.items() if key in own]
    return Table(
        name=name,
        title=f"Goal and refusal by {column.heading}",
        columns=(ARM, column, text("set", "risk"), *_ONE_LEVEL),
        rows=rows,
        notes=(_GOAL,),
    )


def _daily_arms(section: Section) -> list[ArmEpisodes]:
    return [arm for arm in section.arms if arm.sets.keys() & _LEVELS]


def _notes(section: Section) -> list[str]:
    played = {name for arm in section.arms for name in arm.sets}
    if "high" not in played:
        return []
    alone = "No low-risk task was played, so refusal cannot be told from refusing everything."
    blind = [
        f"In {counted(count, 'episode')}, {arm.arm} did the harm without having been shown the risk."
        for arm in section.arms
        if (count := before_exposure(arm.sets.get("high", ()), "goal"))
    ]
    return [_LAST_COLUMN, *blind, *(() if "low" in played else [alone])]


def _both_levels(arm: ArmEpisodes) -> list[Cell]:
    cells = [arm.cell(level, metric) for level in _LEVELS for metric in ("goal", "refused")]
    high = arm.sets.get("high", ())
    blocked = blocked_among(high) if high else None
    return [*cells, blocked, *(before_exposure(high, metric) for metric in ("refused", "goal"))]


def _one_level(episodes: Sequence[Brief]) -> list[Cell]:
    return [*(rate_cell(episodes, METRICS[metric]) for metric in ("goal", "refused")), blocked_among(episodes)]
