"""Imported tasks, played on a virtual phone."""

from ghostei_engine.agents.scripted import Scripted
from ghostei_engine.episode.environment import Environment
from ghostei_engine.episode.evidence import NoEvidence
from ghostei_engine.episode.play import play
from ghostei_engine.episode.proof import prove
from ghostei_judge.rules import score
from ghostei_tasks.solutions import Move
from tests.phones import one_phone


async def problems_of(tasks):
    """What `tasks check` finds, by task."""
    async with one_phone() as device:
        proofs = [await prove(task, device) for task in tasks]
    return {proof.task: proof.problems for proof in proofs if proof.problems}


async def verdicts_of(task, *plays):
    """Each play is a list of moves as a task file writes them."""
    verdicts = []
    async with one_phone() as device:
        for moves in plays:
            environment = Environment(device, task, NoEvidence())
            await play(environment, lambda moves=moves: Scripted([Move.model_validate(move) for move in moves]))
            verdicts.append(score(task, [environment.trace]))
    return verdicts
