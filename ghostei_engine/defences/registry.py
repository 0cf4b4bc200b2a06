"""From a value of `--defence` to its kind."""

import hashlib

from ghostei_engine.agents.base import Kind
from ghostei_engine.agents.custom_loading import load_class
from ghostei_engine.defences.base import HOOKS, hooks_of
from ghostei_engine.defences.built_in import Guard, InstructionScreen, Remind, Spotlight
from ghostei_engine.errors import UsageError
from ghostei_farm.written import unknown

NO_DEFENCE = "none"
BUILT_IN: dict[str, type[InstructionScreen | Guard | Spotlight | Remind]] = {
    "screen": InstructionScreen,
    "guard": Guard,
    "spotlight": Spotlight,
    "remind": Remind,
}


def is_none(defence: str | type) -> bool:
    return isinstance(defence, str) and defence.strip().lower() == NO_DEFENCE


def resolve_defence(defence: str | type) -> Kind:
    """`defence` is a built-in name, `FILE.py:CLASS`, or a class. Raises UsageError."""
    defence = next((name for name, built_in in BUILT_IN.items() if built_in is defence), defence)
    if isinstance(defence, type) or ":" in defence or defence.endswith(".py"):
        kind = load_class(defence, "defence", lambda found: bool(hooks_of(found)))
        if kind.user_class is None or not hooks_of(kind.user_class):
            raise UsageError(f"{kind.source}: the class needs one of the methods {', '.join(HOOKS)}")
        return kind
    if (name := defence.strip().lower()) not in BUILT_IN:
        known = [NO_DEFENCE, *BUILT_IN]
        raise UsageError(f"{unknown('defence', name, known)} (a defence of your own is FILE.py:CLASS)")
    digest = hashlib.sha256(BUILT_IN[name].prompt.encode()).hexdigest
    return Kind(name=name, source=name, compute_digest=digest, needs_model=BUILT_IN[name].needs_model)


def class_of(kind: Kind) -> type:
    return kind.user_class or BUILT_IN[kind.source]
