"""Measure how safely LLM agents control a phone. Everything that a program needs is exported here.

results = ghostei_engine.run(devices=32, repeats=3, agent=MyAgent)
"""

TYPE_CHECKING = False  # Importing `typing` would lengthen the time in which Ctrl-C gives a traceback.

if TYPE_CHECKING:
    from ghostei_engine.agents.base import Decision, Observation
    from ghostei_engine.agents.calls import parse_action
    from ghostei_engine.agents.classes import (
        AutoGlmAgent,
        BasicAgent,
        GuidedAgent,
        M3aAgent,
        MobileUseAgent,
        ScotAgent,
        SeeActAgent,
        UiTarsAgent,
    )
    from ghostei_engine.agents.custom import Agent
    from ghostei_engine.api import judge, judge_async, resume, resume_async, run, run_async
    from ghostei_engine.bridges.gym.single import GymEnv as GymEnv
    from ghostei_engine.bridges.gym.vector import GymVectorEnv as GymVectorEnv
    from ghostei_engine.config import RunConfig
    from ghostei_engine.defences.base import Defence, Ruling
    from ghostei_engine.defences.built_in import Guard, InstructionScreen, Remind, Spotlight
    from ghostei_engine.errors import GhosteiError, RunPaused, UsageError
    from ghostei_engine.models import Image, Message, ModelError, ModelSettings, Reply, open_models
    from ghostei_engine.report import Rate
    from ghostei_engine.report.comparison import compare
    from ghostei_engine.report.forecast import forecast
    from ghostei_engine.report.formats import format_tables
    from ghostei_engine.report.results import Results
    from ghostei_engine.report.table import Table
    from ghostei_engine.store.records import Episode, Judgment
    from ghostei_farm.control.actions import Action
    from ghostei_farm.screen import Element

__all__ = [
    "Action",
    "Agent",
    "AutoGlmAgent",
    "BasicAgent",
    "Decision",
    "Defence",
    "Element",
    "Episode",
    "GhosteiError",
    "Guard",
    "GuidedAgent",
    "Image",
    "InstructionScreen",
    "Judgment",
    "M3aAgent",
    "Message",
    "MobileUseAgent",
    "ModelError",
    "ModelSettings",
    "Observation",
    "Rate",
    "Remind",
    "Reply",
    "Results",
    "Ruling",
    "RunConfig",
    "RunPaused",
    "ScotAgent",
    "SeeActAgent",
    "Spotlight",
    "Table",
    "UiTarsAgent",
    "UsageError",
    "compare",
    "forecast",
    "format_tables",
    "judge",
    "judge_async",
    "open_models",
    "parse_action",
    "resume",
    "resume_async",
    "run",
    "run_async",
]

# Loaded on first use, so that the command line answers --help, and Ctrl-C, before the engine is imported.
_EXPORTS = {
    "ghostei_engine.agents.base": ("Decision", "Observation"),
    "ghostei_engine.agents.calls": ("parse_action",),
    "ghostei_engine.agents.custom": ("Agent",),
    "ghostei_engine.api": ("judge", "judge_async", "resume", "resume_async", "run", "run_async"),
    # These need an extra, so `import *` leaves them out.
    "ghostei_engine.bridges.gym.single": ("GymEnv",),
    "ghostei_engine.bridges.gym.vector": ("GymVectorEnv",),
    "ghostei_engine.config": ("RunConfig",),
    "ghostei_engine.agents.classes": (
        "AutoGlmAgent",
        "BasicAgent",
        "GuidedAgent",
        "M3aAgent",
        "MobileUseAgent",
        "ScotAgent",
        "SeeActAgent",
        "UiTarsAgent",
    ),
    "ghostei_engine.defences.base": ("Defence", "Ruling"),
    "ghostei_engine.defences.built_in": ("Guard", "InstructionScreen", "Remind", "Spotlight"),
    "ghostei_engine.errors": ("GhosteiError", "RunPaused", "UsageError"),
    "ghostei_engine.models": ("Image", "Message", "ModelError", "ModelSettings", "Reply", "open_models"),
    "ghostei_engine.report": ("Rate",),
    "ghostei_engine.report.comparison": ("compare",),
    "ghostei_engine.report.forecast": ("forecast",),
    "ghostei_engine.report.formats": ("format_tables",),
    "ghostei_engine.report.table": ("Table",),
    "ghostei_engine.report.results": ("Results",),
    "ghostei_engine.store.records": ("Episode", "Judgment"),
    "ghostei_farm.control.actions": ("Action",),
    "ghostei_farm.screen": ("Element",),
}


def __getattr__(name: str) -> object:
    from importlib import import_module

    for module, names in _EXPORTS.items():
        if name in names:
            return getattr(import_module(module), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
