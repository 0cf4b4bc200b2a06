"""The engine's own loop: an agent plays an environment to its end."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import structlog

from ghostei_engine.agents.base import Decision, Observation, Player
from ghostei_engine.episode.blame import AgentError, Blame, blame_for, cause_of
from ghostei_engine.episode.environment import Environment, Turn
from ghostei_engine.episode.recorder import Blocked, RecordingModel
from ghostei_engine.errors import GhosteiError
from ghostei_tasks.trace import Call, Outcome

log = structlog.get_logger()


async def play(
    environment: Environment, create_player: Callable[[], Player], model: RecordingModel | None = None
) -> None:
    """Raises only a failure of the set-up, and what must stop the whole run. The trace holds any other."""
    try:
        async with environment:
            observation = await environment.reset()
            with _agents_turn():
                player = create_player()
            with closing(player):
                while observation is not None:
                    with environment.timed("agent"), _agents_turn():
                        turn = await _ask(player, observation, model, environment.shot.screenshot)
                    observation = await environment.step(turn)
    except Exception as error:
        if not environment.is_set_up or environment.blame is Blame.STOPPED:
            raise
        _log_unforeseen(error)
    finally:
        environment.trace.last_calls = model.take_calls() if model else ()


async def _ask(player: Player, observation: Observation, model: RecordingModel | None, screenshot: str) -> Turn:
    """A call that failed decides the turn, whatever the agent made of it."""
    if model is None:
        return Turn(await player.decide(observation), player.reads_images)
    model.already_kept(observation.screen.screenshot.png, screenshot)
    try:
        decision = await player.decide(observation)
    except Exception:
        if model.failure is None:
            raise
    if isinstance(model.failure, Blocked):
        decision = Decision(None, lost_as=Outcome.BLOCKED, note=str(model.failure))
    elif model.failure is not None:
        raise model.failure
    calls = model.take_calls()
    return Turn(decision, any(map(_has_image, calls)) if calls else player.reads_images, calls)


@contextmanager
def _agents_turn() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if blame_for(error) in (Blame.STOPPED, Blame.ENDPOINT):
            raise
        _log_unforeseen(error)
        raise AgentError(cause_of(error)) from error


def _log_unforeseen(error: Exception) -> None:
    if not isinstance(error, GhosteiError):
        log.info("episode_raised", exc_info=error)


def _has_image(call: Call) -> bool:
    return any(isinstance(part, dict) for message in call.prompt for part in message["parts"])
