"""One try's share of the budget: set aside before it starts, and settled at what it cost."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

from ghostei_engine.errors import RunPaused
from ghostei_engine.models.budget import Budget
from ghostei_engine.models.faults import CallFault, Cause
from ghostei_engine.models.messages import Message, Reply
from ghostei_engine.models.parameters import ParameterChoice
from ghostei_engine.models.prices import Tariff

# The server may have done the work, and so may bill it.
_MAYBE_BILLED = (Cause.TIMEOUT, Cause.NONSENSE, Cause.OVERSIZED)


@dataclass(slots=True)
class Funds:
    max_tokens: int
    """The cap on the reply that the money covers."""
    outcome: Reply | CallFault | None = None
    """For the caller to fill in. None where the try was cancelled."""


@asynccontextmanager
async def funded(
    budget: Budget, tariff: Tariff, parameters: ParameterChoice, messages: Sequence[Message]
) -> AsyncIterator[Funds]:
    """Raises RunPaused if the try does not fit the budget.

    Few replies come near the default cap, so the last of the money goes on tries with a lower one. A reply that such a
    cap cuts short pauses the run: the budget must not cost an agent a step.
    """
    funds = Funds(full_cap := parameters.max_tokens)
    while True:
        estimate_usd = tariff.estimate_usd(messages, funds.max_tokens)
        try:
            reserved_usd = await budget.reserve(partial(tariff.reserve_usd, estimate_usd))
            break
        except RunPaused:
            if (lower := parameters.half_of(funds.max_tokens)) is None:
                raise
            funds.max_tokens = lower
    try:
        yield funds
    finally:
        budget.settle(reserved_usd, _cost_usd(funds.outcome, tariff, estimate_usd))
    if funds.max_tokens < full_cap and isinstance(funds.outcome, Reply) and funds.outcome.finish == "truncated":
        raise budget.reached(tariff.estimate_usd(messages, full_cap))


def _cost_usd(outcome: Reply | CallFault | None, tariff: Tariff, estimate_usd: float) -> float:
    reply = outcome.paid_for if isinstance(outcome, CallFault) else outcome
    if reply is None:
        return estimate_usd if isinstance(outcome, CallFault) and outcome.cause in _MAYBE_BILLED else 0.0
    if reply.cost_usd is None:
        return 0.0 if reply.finish == "blocked" else estimate_usd
    tariff.note(reply.cost_usd)
    return reply.cost_usd
