"""From a value of `--agent` to its kind."""

import shutil
from importlib.util import find_spec

from ghostei_engine.agents.autoglm import AUTOGLM_KIND
from ghostei_engine.agents.base import AgentKind
from ghostei_engine.agents.custom_loading import custom_agent
from ghostei_engine.agents.m3a import M3A_KIND
from ghostei_engine.agents.mobile_use import MOBILE_USE_KIND
from ghostei_engine.agents.program import Program
from ghostei_engine.agents.prompted import PROMPTED
from ghostei_engine.agents.scripted import SCRIPTED
from ghostei_engine.agents.seeact import SEEACT_KIND
from ghostei_engine.agents.ui_tars import UI_TARS_KINDS
from ghostei_engine.errors import UsageError
from ghostei_farm.written import unknown

BUILT_IN = {
    kind.name: kind
    for kind in (*PROMPTED, M3A_KIND, SEEACT_KIND, *UI_TARS_KINDS, MOBILE_USE_KIND, AUTOGLM_KIND, *SCRIPTED)
}


def resolve_agent(agent: str | type) -> AgentKind:
    """`agent` is a built-in name, `FILE.py:CLASS`, or a class with `act`. Raises UsageError."""
    if isinstance(agent, type):
        return custom_agent(agent)
    if not isinstance(agent, str):
        raise UsageError(f"pass the class {type(agent).__name__} and not an instance: each attempt builds its own")
    if ":" in agent or agent.endswith(".py"):
        return custom_agent(agent)
    name = agent.strip().lower()
    if name not in BUILT_IN:
        raise UsageError(f"{unknown('agent', name, BUILT_IN)} (an agent of your own is FILE.py:CLASS)")
    return BUILT_IN[name]


def program_kind(program: Program) -> AgentKind:
    """Raises UsageError for one that cannot be started, before every episode would find that out."""
    executable = program.words[0]
    if not shutil.which(program.working_folder / executable if "/" in executable else executable):
        raise UsageError(f"--agent-command: {executable} is not found, or is not executable")
    if program.names("mcp_url") and not find_spec("mcp"):
        raise UsageError("{mcp_url} needs the extra `mcp`: install ghostei-engine[mcp]")
    digest = program.digest()
    return AgentKind(
        name=program.name,
        source=program.name,
        compute_digest=lambda: digest,
        program=program,
        needs_model=program.names("model_url"),
    )
