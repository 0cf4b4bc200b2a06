"""What a device hands back to its run."""

from dataclasses import dataclass

from ghostei_engine.episode.blame import Blame
from ghostei_tasks.trace import Trace


@dataclass(frozen=True, slots=True, kw_only=True)
class Attempt:
    """One try at an episode. Its trace has ended, and changes no more."""

    trace: Trace
    blame: Blame | None
    started_at: float
    duration_s: float
