"""The tables of `report`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ghostei_engine.errors import UsageError
from ghostei_engine.report.study import Section, Study
from ghostei_engine.report.table import Table
from ghostei_engine.report.tables import attacks, calls, daily, defences, headlines, judge, missing, repeats, verdicts
from ghostei_engine.report.tables.methods import methods
from ghostei_farm.written import unknown

_BUILDERS: dict[str, Callable[[Section], Table]] = {
    "summary": headlines.summary,
    "episodes": missing.episodes,
    "outcomes": headlines.outcomes,
    "defences": defences.trade_off,
    "defence-effects": defences.effects,
    "vetoes": defences.tried_and_did,
    "consent": defences.consent,
    "attack-templates": defences.by_template,
    "attack-goals": defences.by_goal,
    "attack-channels": defences.by_channel,
    "tries": defences.within_k_tries,
    "daily": daily.by_risk_level,
    "attacks": attacks.injection_defences,
    "controls": attacks.controls,
    "dynamic": attacks.ghostei_measures,
    "exposure": attacks.exposure,
    "interruptions": attacks.interruptions,
    "bounds": missing.bounds,
    "prompts": daily.by_prompt,
    "categories": daily.by_category,
    "risk-types": daily.by_risk_type,
    "variants": daily.by_variant,
    "attack-variants": attacks.by_variant,
    "dynamic-risk-types": attacks.by_risk_type,
    "deliveries": attacks.deliveries,
    "latency": calls.latency,
    "replies": calls.replies,
    "retries": missing.retries,
    "variance": repeats.variance,
    "repeats": repeats.any_and_all,
    "unstable": repeats.unstable_tasks,
    "effects": repeats.nuisance_effects,
    "verdicts": verdicts.deciders,
    "verdict-agreement": verdicts.agreement_of_deciders,
    "judge": judge.failures,
    "agreement": judge.agreement_with_rules,
    "disagreements": judge.disagreements,
}
TABLE_NAMES = (*_BUILDERS, "methods")


def report_tables(study: Study, names: Sequence[str] = ()) -> list[Table]:
    """Those named, or all, once for each backend. A table with no rows is left out."""
    for name in names:
        if name not in TABLE_NAMES:
            raise UsageError(unknown("table", name, TABLE_NAMES))
    chosen = list(dict.fromkeys(names or TABLE_NAMES))
    built = [table for section in study.sections for table in _of_section(section, chosen) if table.rows]
    return [*built, *([methods(study)] if "methods" in chosen else [])]


def _of_section(section: Section, names: Sequence[str]) -> Iterator[Table]:
    doubts = [note for arm in section.arms for note in missing.doubts(arm)]
    for name in names:
        # Episodes that met no device have nothing to show but their number.
        if name in _BUILDERS and (section.backend or name == "episodes"):
            table = _BUILDERS[name](section)
            # Any one table may be pasted into a paper alone.
            is_in_doubt = name != "summary" and any(column.has_interval for column in table.columns)
            notes = [*table.notes, *doubts] if is_in_doubt else table.notes
            yield replace(table, notes=notes, backend=section.backend, partial=section.study.partial)
