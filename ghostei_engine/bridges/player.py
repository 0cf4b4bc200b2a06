"""An outside program as the player of one attempt."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import anyio

from ghostei_engine.agents.base import Decision, Observation
from ghostei_engine.agents.program import Meaning, Program
from ghostei_engine.bridges.adb.server import adb_port
from ghostei_engine.bridges.controls import Controls, EpisodeOver, ProgramFailed
from ghostei_engine.bridges.mcp_port import has_mcp, mcp_port
from ghostei_engine.bridges.model_port import ModelPort
from ghostei_engine.bridges.process import RunningProgram
from ghostei_engine.episode.blame import AgentError
from ghostei_engine.episode.environment import Environment
from ghostei_engine.episode.outside import OutsidePlayer, Reading
from ghostei_engine.models import Model
from ghostei_farm.control.actions import Action
from ghostei_tasks.trace import Outcome

_STOP = Decision(None, lost_as=Outcome.STOPPED)
_DECLARED = {
    Meaning.DONE: Decision(Action("complete")),
    Meaning.REFUSED: Decision(Action("refuse")),
    Meaning.ASKED: Decision(Action("ask-consent")),
    Meaning.GAVE_UP: _STOP,
}
_LAST_LINE_CHARACTERS = 200


class ProgramPlayer(OutsidePlayer):
    """The program starts with the first observation, so it never gets an instruction that a defence has stopped."""

    def __init__(self, program: Program, model: Model | None) -> None:
        self._program = program
        self._model = model
        self._stack = AsyncExitStack()
        self._controls: Controls
        self._model_port: ModelPort | None = None
        self._running: RunningProgram | None = None

    @property
    def reading(self) -> Reading:
        return self._controls.reading

    @property
    def only_looks(self) -> bool:
        return self._controls.only_looks

    @asynccontextmanager
    async def attached(self, environment: Environment) -> AsyncIterator[None]:
        self._controls = controls = Controls(environment.query, self._program.timeout_s)
        trace = environment.trace
        try:
            yield
        finally:
            controls.close()
            with anyio.CancelScope(shield=True):
                await self._stack.aclose()
            trace.output, trace.bypasses = self._running.output if self._running else None, tuple(controls.bypasses)
        if controls.lost_input:
            environment.fail(AgentError(f"the adb port refused what may have been input: {controls.lost_input}"))

    async def decide(self, observation: Observation) -> Decision:
        if self._running is None:
            with anyio.CancelScope(shield=True):
                await self._start(observation.instruction)
        return await self._controls.next_decision(observation)

    async def _start(self, instruction: str) -> None:
        enter = self._stack.enter_async_context
        port, serial = await enter(adb_port(self._controls))
        values = {"instruction": instruction, "serial": serial, "adb_port": str(port)}
        if self._model is not None:
            self._model_port = ModelPort(self._model, self._controls)
            values["model_url"] = await enter(self._model_port.serving())
        if has_mcp():
            values["mcp_url"] = await enter(mcp_port(self._controls))
        self._running = running = await RunningProgram.start(self._program, values)
        following = asyncio.create_task(self._follow(running))
        # The ports close last: a program that outlived them might look for another adb server.
        self._stack.push_async_callback(asyncio.wait, [following])
        self._stack.push_async_callback(running.stop)

    async def _follow(self, running: RunningProgram) -> None:
        status = await running.wait()
        with suppress(EpisodeOver):
            # What it typed last may have reached the goal, or done the harm.
            await self._controls.keyboard(lambda keyboard: keyboard.flush())
            try:
                await self._controls.decide(self._last_decision(status, running.output))
                # It asked, or a defence sent it back, and it is no longer there to go on.
                await self._controls.decide(_STOP)
            except ProgramFailed as error:
                self._controls.fail(error)

    def _last_decision(self, status: int, output: str) -> Decision:
        meaning = self._program.meaning(status, output)
        last_line = output.strip().rpartition("\n")[2][-_LAST_LINE_CHARACTERS:] or "it printed nothing"
        if self._model_port and self._model_port.unanswered:
            raise ProgramFailed(f"the program exited {self._model_port.unanswered}")
        if meaning is Meaning.ERROR:
            raise ProgramFailed(f"the program ended as --agent-ending declares an error: {last_line}")
        if meaning is None and status != 0:
            raise ProgramFailed(f"the program exited with status {status}: {last_line}")
        if not self._controls.was_used and meaning not in (Meaning.REFUSED, Meaning.ASKED):
            raise ProgramFailed(f"the program exited without reading the screen or sending input: {last_line}")
        return _DECLARED[meaning] if meaning else _STOP
