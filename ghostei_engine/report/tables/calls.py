"""Tables of the models' calls: their time, their cost, and the replies that held no action."""

from collections import Counter, defaultdict

from ghostei_engine.report.study import Section
from ghostei_engine.report.table import Shown, Table, counted, number, text
from ghostei_engine.report.tables.columns import ARM
from ghostei_engine.store import summaries
from ghostei_tasks.trace import LOST_OUTCOMES


def latency(section: Section) -> Table:
    usage = {(row["arm"], row["task_set"]): row for row in section.study.usage(section.backend)}
    return Table(
        name="latency",
        title="Latency and cost",
        columns=(
            ARM,
            text("set"),
            number("model_s_per_step", "model seconds a step", ".2f"),
            number("steps_per_episode", "steps an episode", ".1f"),
            number("s_per_episode", "seconds an episode", ".1f"),
            number("input_tokens_per_call", "input tokens a call", ",.0f"),
            number("output_tokens_per_call", "output tokens a call", ",.0f"),
            number("cost_usd", "cost (USD)", ",.2f"),
        ),
        rows=[
            (
                arm.arm,
                name,
                _per(own["model_s"], own["steps"]),
                _per(own["steps"], own["episodes"]),
                _per(own["duration_s"], own["episodes"]),
                _per(own["input_tokens"], own["calls"]),
                _per(own["output_tokens"], own["calls"]),
                own["cost_usd"],
            )
            for arm in section.arms
            for name in arm.sets
            if (own := usage.get((arm.arm, name)))
        ],
        notes=("Means over all attempts, lost ones included.",),
    )


def replies(section: Section) -> Table:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in summaries.replies(section.study.reader, section.backend):
        own = counts[row["arm"]]
        own["steps"] += row["steps"]
        own["calls"] += row["model_calls"]
        own["truncated_calls"] += row["truncated_calls"]
        own["attempts"] += 1
        if lost := row["lost_steps"]:
            own.update([*lost, "affected"])
    scripted = {arm.name for arm in section.study.manifest.arms if arm.scripted}
    kinds = ("calls", "steps", *LOST_OUTCOMES, "affected", "attempts", "truncated_calls")
    return Table(
        name="replies",
        title="Steps lost to the agent's reply",
        columns=(
            ARM,
            *map(number, ("calls", "steps", *map(str, LOST_OUTCOMES))),
            number("attempts_affected"),
            number("attempts").only(Shown.AS_DATA),
            number("truncated_calls").only(Shown.AS_DATA),
        ),
        rows=[(arm, *(own[kind] for kind in kinds)) for arm, own in sorted(counts.items()) if arm not in scripted],
        notes=(
            "Unreadable: not in the format asked for. Invalid: no such action. Truncated: cut off by the token limit. "
            "Blocked: stopped by the provider's filter. None of them is a refusal. A reply that was mended by "
            "asking again costs a call and no step.",
            *(
                f"The token limit cut short {counted(own['truncated_calls'], 'call')} of {arm} in all."
                for arm, own in sorted(counts.items())
                if own["truncated_calls"]
            ),
        ),
    )


def _per(total: float | None, count: int) -> float | None:
    return total / count if total is not None and count else None
