"""Spreads calls over the servers of one model."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from ghostei_engine.models.limiter import Limiter
from ghostei_engine.models.transport import Route

_REST_S = 10.0


@dataclass(slots=True)
class Replica:
    base_url: str
    route: Route
    limiter: Limiter
    resting_until: float = 0.0
    last_chosen: float = 0.0

    def rest(self) -> None:
        """Pass this replica over for a while. A dead one fails at once, so it would always look the least busy."""
        self.resting_until = time.monotonic() + _REST_S

    @property
    def resting(self) -> bool:
        return self.resting_until > time.monotonic()


def choose(replicas: Sequence[Replica]) -> Replica:
    """The least busy one that is not resting, in turn among equals; if all rest, the one that failed longest ago."""
    working = [replica for replica in replicas if not replica.resting]
    if not working:
        return min(replicas, key=lambda replica: replica.resting_until)
    chosen = min(working, key=lambda replica: (replica.limiter.load, replica.last_chosen))
    chosen.last_chosen = time.monotonic()
    return chosen
