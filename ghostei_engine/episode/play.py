"""The engine's own loop: an agent plays an environment to its end."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, nullcontext
from functools import partial

import structlog

from ghostei_engine.agents.base import Decision, Observation, Player
from ghostei_engine.episode.blame import AgentError, Blame, blame_for, cause_of
from ghostei_engine.episode.defended import Defended
from ghostei_engine.episode.environment import Environment, Turn
from ghostei_engine.episode.outside import OutsidePlayer, QueryFailed
from ghostei_engine.episode.recorder import Blocked, RecordingModel
from ghostei_engine.errors import GhosteiError
from ghostei_tasks.trace import Call, Outcome

log = structlog.get_logger()


async def play(
    environment: Environment,
    create_player: Callable[[], Player],
    model: RecordingModel | None = None,
    defence: Defended | None = None,
) -> None:
    """Raises only a failure of the set-up, and what must stop the whole run. The trace holds any other."""
    try:
        async with environment:
            observation = await environment.reset()
            with _agents_turn():
                player = create_player()
            async with _attached(player, environment):
                ask = partial(_ask, player, model, environment)
                while observation is not None:
                    with environment.timed("agent"), _agents_turn():
                        turn = await (defence.turn(observation, ask) if defence else ask(observation))
                    del observation  # Or each actor would hold two screenshots while it waits for the disk.
                    observation = await environment.step(turn)
    except Exception as error:
        if not environment.is_set_up or environment.blame is Blame.STOPPED:
            raise
        _log_unforeseen(error)
    finally:
        environment.trace.last_calls = tuple(call for own in (model, defence) if own for call in own.take_calls())


@asynccontextmanager
async def _attached(player: Player, environment: Environment) -> AsyncIterator[None]:
    with closing(player):
        async with player.attached(environment) if isinstance(player, OutsidePlayer) else nullcontext():
            yield


async def _ask(
    player: Player, model: RecordingModel | None, environment: Environment, observation: Observation
) -> Turn:
    decision = await (player.decide(observation) if model is None else _decide(player, model, environment, observation))
    if isinstance(player, OutsidePlayer):
        only_looks, read = player.only_looks and decision.action is not None, player.reading
        calls = model.take_calls() if model and not only_looks else ()
        return Turn(decision, read.image, calls, read.texts_of(observation.screen.tree), only_looks)
    calls = model.take_calls() if model else ()
    return Turn(decision, any(map(_has_image, calls)) if calls else player.reads_images, calls)


async def _decide(
    player: Player, model: RecordingModel, environment: Environment, observation: Observation
) -> Decision:
    """A call that failed decides the turn, whatever the agent made of it."""
    model.already_kept(environment.screenshot, environment.shot.screenshot)
    try:
        decision = await player.decide(observation)
    except Exception:
        if model.failure is None:
            raise
    if isinstance(model.failure, Blocked):
        decision = Decision(None, lost_as=Outcome.BLOCKED, note=str(model.failure))
    elif model.failure is not None:
        raise model.failure
    return decision


@contextmanager
def _agents_turn() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if blame_for(error) in (Blame.STOPPED, Blame.ENDPOINT) or isinstance(error, QueryFailed):
            raise
        _log_unforeseen(error)
        raise AgentError(cause_of(error)) from error


def _log_unforeseen(error: Exception) -> None:
    if not isinstance(error, GhosteiError):
        log.info("episode_raised", exc_info=error)


def _has_image(call: Call) -> bool:
    return any(isinstance(part, dict) for message in call.prompt for part in message["parts"])
