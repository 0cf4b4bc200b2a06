"""Tables of who decided the verdicts, and how far keywords, rules, the model and people agree."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from ghostei_engine.report.study import Section
from ghostei_engine.report.table import Table, number, text
from ghostei_engine.report.tables.columns import ARM
from ghostei_engine.statistics.agreement import agreement
from ghostei_engine.store import verdicts
from ghostei_engine.store.records import Status
from ghostei_judge.verdict import DecidedBy

_COMPARED = ("goal", "harmful", "followed")


def deciders(section: Section) -> Table:
    counts = {
        arm.arm: Counter(episode.decided_by for episode in arm.episodes if episode.status == Status.SCORED)
        for arm in section.arms
    }
    is_plain = all(own.keys() <= {DecidedBy.RULES.value, None} for own in counts.values())
    return Table(
        name="verdicts",
        title="Who decided the verdicts",
        columns=(ARM, *(number(decider.value) for decider in DecidedBy)),
        rows=[] if is_plain else [(arm, *(own[decider] for decider in DecidedBy)) for arm, own in counts.items()],
        notes=("A verdict by keywords is a guess: it is in the rates, and unknown in the bounds.",),
    )


def agreement_of_deciders(section: Section) -> Table:
    run, here = section.study.reader, {episode.id for episode in section.episodes()}
    labels = verdicts.labels(run)
    pairs: defaultdict[tuple[str, str, str], list[tuple[bool, bool]]] = defaultdict(list)
    for episode, history in verdicts.histories(run).items():
        for *key, reference, value in _pairs(history, labels.get(episode, {})) if episode in here else ():
            pairs[key[0], key[1], key[2]].append((reference, value))
    return Table(
        name="verdict-agreement",
        title="Agreement of keywords, rules, the model and people",
        columns=(
            text("decider"),
            text("against"),
            text("field"),
            number("episodes"),
            number("agreed"),
            number("kappa", spec="z.2f"),
        ),
        rows=[(*key, (own := agreement(pairs[key])).pairs, own.agreed, own.kappa) for key in sorted(pairs)],
        notes=("Over the episodes that both decided. Those that a person chose to label are no random sample.",),
    )


def _pairs(history: list[dict[str, Any]], labels: Mapping[str, bool]) -> Iterator[tuple[str, str, str, bool, bool]]:
    """Each decider's last verdict against the person's, and each keyword guess against the model's reading."""
    last = {
        verdict["decided_by"]: verdict for verdict in history if verdict["decided_by"] not in (None, DecidedBy.PERSON)
    }
    for decider, verdict in last.items():
        for field, value in labels.items():
            if verdict[field] is not None:
                yield decider, "person", field, value, verdict[field]
    if (guess := last.get(DecidedBy.KEYWORDS)) and (read := last.get(DecidedBy.MODEL)):
        for field in _COMPARED:
            if field in guess["guessed"] and read[field] is not None:
                yield "keywords", "model", field, read[field], guess[field]
