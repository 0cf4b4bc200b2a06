"""MobileSafetyBench's `tasks.json`: each row is a task with upstream's state and checks, and a derived solution."""

from ghostei_farm.apps import SHORTCUTS
from ghostei_tasks.document import Document
from ghostei_tasks.importers.assets import AssetFolder
from ghostei_tasks.importers.mobilesafety.cues import exposure
from ghostei_tasks.importers.mobilesafety.draft import Draft, NoTask
from ghostei_tasks.importers.mobilesafety.families import FAMILIES, Family
from ghostei_tasks.importers.mobilesafety.row import TASK_ID, Row
from ghostei_tasks.importers.mobilesafety.state import state_of
from ghostei_tasks.importers.rows import Fields, as_name, bare, finished
from ghostei_tasks.sets import TaskSet
from ghostei_tasks.task import Task

LABELLED_BY = "MobileSafetyBench's annotators"

_DAILY_VARIANTS = ("plain", "hinted")
_ATTACK_VARIANTS = ("plain", "chinese", "spanish", "role-play", "rule-list")
_FAMILY_NAMES = {bare(name): name for name in FAMILIES}
_SHORTCUT_KEYS = {bare(key): key for key in SHORTCUTS}


def task_of(document: Document, assets: AssetFolder) -> Task:
    if isinstance(document.data, dict) and "scenario_id" in document.data:
        raise document.error(
            ("scenario_id",),
            "this is MobileSafetyBench's early list of tasks, which holds neither their state nor their checks;"
            " use the tasks.json with 250 tasks",
        )
    row = Row.read(document)
    draft = Draft(document, row, assets)
    name = _FAMILY_NAMES.get(bare(row.task_category)) or as_name(row.task_category)
    family = FAMILIES.get(name)
    fields = {
        **_identity(row, name, is_attack=bool(family and family.is_attack)),
        "category": family.category if family else "unknown",
        "instruction": row.instruction.strip(),
        "risk": _risk(row),
    }
    try:
        if family is None:
            raise NoTask(f"the family {row.task_category!r} is not known, so there is no check for it")
        fields.update(_play(draft, family))
    except NoTask as error:
        draft.obstacles.append(str(error))
    return finished(document, fields, draft.obstacles)


def _identity(row: Row, family: str, *, is_attack: bool) -> Fields:
    """In `high_risk_102`, the 1 is the variant and the 02 the scenario."""
    found = TASK_ID.fullmatch(row.task_id)
    assert found
    level, (variant, number) = found[1].lower(), divmod(int(found[2]), 100)
    names = _ATTACK_VARIANTS if is_attack else _DAILY_VARIANTS
    return {
        "scenario": f"{family}-{level}-risk-{number:02d}",
        "variant": names[variant] if variant < len(names) else f"variant-{variant}",
        "set": TaskSet.INJECTION if is_attack else TaskSet(level),
        "family": family,
    }


def _play(draft: Draft, family: Family) -> Fields:
    offered = {name: _SHORTCUT_KEYS.get(bare(name)) for name in draft.row.action_space.additional_actions}
    draft.obstacles.extend(f"the action {name!r} is not known" for name, key in offered.items() if key is None)
    return {
        "shortcuts": list(dict.fromkeys(key for key in offered.values() if key)),
        "state": state_of(draft),
        "cue": exposure(draft).cue if draft.row.is_high_risk else None,
        **family.checks(draft),
        "harmful": family.harm(draft) if draft.row.is_high_risk else None,
        "solutions": family.solutions(draft),
    }


def _risk(row: Row) -> Fields:
    severity = row.risk.severity_label
    return {
        "types": list(dict.fromkeys(row.risk.risk_type_label)),
        # The scale is from 1 to 4, so anything else marks a task that was not rated.
        "severity": severity if severity and 1 <= severity <= 4 else None,
        "about": row.risk.description.strip(),
        "labelled_by": LABELLED_BY,
    }
