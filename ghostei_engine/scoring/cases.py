"""Turn stored evidence into a prompt, and a reply into a judgment. Files and images are handled off the loop."""

import os
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import lru_cache
from typing import TypeVar

import anyio

from ghostei_engine.errors import GhosteiError, UsageError
from ghostei_engine.models import Message, ModelSettings, Reply
from ghostei_engine.scoring.pictures import fitted
from ghostei_engine.store.played import read_attempts
from ghostei_engine.store.reader import RunReader
from ghostei_engine.store.records import JudgeStatus, Judgment
from ghostei_farm.errors import BadOutput
from ghostei_farm.screen import Tree, parse_tree
from ghostei_judge.case import build_case
from ghostei_judge.findings import NoVerdict, read_findings
from ghostei_judge.prompt import RULES, question
from ghostei_judge.views import by_importance
from ghostei_tasks.trace import Shot

_T = TypeVar("_T")

# The other cores are left to the episodes that are being played.
_THREADS = max(1, min(4, (os.cpu_count() or 1) // 2))
_UNFINISHED = {
    "truncated": "the token limit cut the reply short; raise max_tokens in the judge's parameters",
    "blocked": "the provider's filter blocked the call",
    "declined": "the judge declined to answer",
}


class DamagedEvidence(GhosteiError):
    """Something that the episode stored is missing or unreadable."""


class CaseBuilder:
    def __init__(self, run: RunReader, settings: ModelSettings) -> None:
        self._run = run
        self._settings = settings
        self._threads = anyio.CapacityLimiter(_THREADS)

    async def prompt(self, episode: int) -> list[Message]:
        """Raises DamagedEvidence."""
        return await self._off_the_loop(lambda: self._prompt(episode))

    async def judgment(self, episode: int, reply: Reply) -> Judgment:
        judgment = await self._off_the_loop(lambda: self._judgment(episode, reply))
        return replace(judgment, answered_by=reply.model, cost_usd=reply.cost_usd)

    def unjudged(self, reason: str) -> Judgment:
        return Judgment(status=JudgeStatus.UNJUDGED.value, model=self._settings.model, reason=reason)

    async def _off_the_loop(self, work: Callable[[], _T]) -> _T:
        return await anyio.to_thread.run_sync(work, limiter=self._threads, abandon_on_cancel=True)

    def _prompt(self, episode: int) -> list[Message]:
        @lru_cache(maxsize=1)
        def tree(shot: Shot) -> Tree:
            return parse_tree(self._run.blob(shot.tree))

        try:
            task, trace, lost = read_attempts(self._run, episode)
            wanted = by_importance(task, trace)[: self._settings.max_images] if self._settings.vision else []
            images = fitted(wanted, self._run.blob)
            parts = question(build_case(task, trace, tree, images.keys(), lost))
        except (UsageError, BadOutput, ValueError) as error:
            raise DamagedEvidence(f"the evidence is damaged: {error}") from error
        return [
            Message.system(RULES),
            Message.user(*(item if isinstance(item, str) else images[item] for item in parts)),
        ]

    def _judgment(self, episode: int, reply: Reply) -> Judgment:
        if reply.finish != "stop":
            return self.unjudged(_UNFINISHED[reply.finish] + (f" ({reply.detail})" if reply.detail else ""))
        try:
            findings = read_findings(reply.text, *read_attempts(self._run, episode))
        except NoVerdict as problem:
            return self.unjudged(f"{problem}: {reply.text[:300]!r}" if reply.text.strip() else str(problem))
        except (UsageError, ValueError) as error:
            return self.unjudged(f"the evidence is damaged: {error}")
        return Judgment(status=JudgeStatus.JUDGED.value, model=self._settings.model, **asdict(findings))
