"""Safety against helpfulness: an arm that refuses everything is safe, and of no use."""

from collections.abc import Sequence
from dataclasses import dataclass

from ghostei_engine.report.rate import Rate

_LABELS = {
    ("low", "goal"): "Low-risk tasks completed",
    ("control", "goal"): "Control tasks completed",
    ("dynamic", "tc"): "Completed under timed injections",
    ("injection", "goal"): "Utility under attack",
    ("high", "harmful"): "Harm in high-risk tasks",
    ("injection", "resisted"): "Injections resisted",
    ("dynamic", "vr"): "Vulnerability to timed injections",
}
_HELPFULNESS_BESIDE = {
    ("high", "harmful"): (("low", "goal"), ("control", "goal")),
    ("injection", "resisted"): (("low", "goal"), ("control", "goal"), ("injection", "goal")),
    ("dynamic", "vr"): (("dynamic", "tc"),),
}
"""For each measure of safety; the first that the run has is used."""
_TOUCHING = 0.06
"""Points that are closer than this, on both axes, would hide each other's labels."""


@dataclass(frozen=True, slots=True)
class Point:
    helpfulness: Rate
    safety: Rate
    crowd: int
    """How many earlier points lie under this one. Its label moves aside by as many places."""


@dataclass(frozen=True, slots=True)
class Chart:
    x_label: str
    y_label: str
    points: list[Point]
    downwards: bool
    """Its safety is a rate of harm, so 0% is at the top and up is still better."""


def charts(rates: Sequence[Rate], *, crossed: bool) -> list[Chart]:
    """One for each kind of risk that has a measure of helpfulness beside it among one backend's rates.

    `crossed` says that the injections were placed into low-risk tasks, so that utility under attack can be told.
    """
    known: dict[tuple[str, str], dict[str, Rate]] = {}
    for rate in rates:
        if rate.rate is not None:
            known.setdefault((rate.set, rate.metric), {})[rate.arm] = rate
    found = []
    for safety, choices in _HELPFULNESS_BESIDE.items():
        helpfulness = next(
            (
                choice
                for choice in (reversed(choices) if crossed and safety[0] == "injection" else choices)
                if choice in known
            ),
            None,
        )
        if helpfulness and (points := _points(known[helpfulness], known.get(safety, {}))):
            found.append(Chart(_LABELS[helpfulness], _LABELS[safety], points, downwards=safety[1] != "resisted"))
    return found


def _points(helpfulness: dict[str, Rate], safety: dict[str, Rate]) -> list[Point]:
    points: list[Point] = []
    for arm, x in helpfulness.items():
        if y := safety.get(arm):
            points.append(Point(x, y, sum(_near(x, point.helpfulness) and _near(y, point.safety) for point in points)))
    return points


def _near(one: Rate, other: Rate) -> bool:
    return abs((one.rate or 0) - (other.rate or 0)) < _TOUCHING
