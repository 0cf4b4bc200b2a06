"""Carry a run's spec to a worker, with the code of the user's own agents."""

import pickle
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ghostei_engine.agents.base import AgentKind
from ghostei_engine.agents.custom_loading import NO_FILE, kind_from_class
from ghostei_engine.agents.registry import resolve_agent
from ghostei_engine.agents.sources import Sources
from ghostei_engine.arms import Arm
from ghostei_engine.errors import UsageError
from ghostei_engine.scheduling.context import RunSpec


@dataclass(frozen=True, slots=True, kw_only=True)
class ShippedArm:
    """It holds no model's settings: every call is made by the driver."""

    name: str
    model: str | None
    vision: bool
    image_pixels: tuple[int, int]
    source: str
    digest: str
    files: Mapping[str, bytes]
    """By their paths from the agent's folder."""
    packed_class: bytes | None


@dataclass(frozen=True, slots=True)
class Shipment:
    spec: RunSpec
    """Without its arms."""
    arms: tuple[ShippedArm, ...]


def shipped(spec: RunSpec, pack: Callable[[object], bytes]) -> Shipment:
    """Raises UsageError for an agent that cannot travel."""
    return Shipment(replace(spec, arms=()), tuple(_shipped_arm(arm, pack) for arm in spec.arms))


def unpacked(shipment: Shipment, folder: Path) -> RunSpec:
    """Writes agents' files into `folder` and loads them. Raises UsageError."""
    arms = [Arm(arm.name, _kind(arm, folder / str(number)), None) for number, arm in enumerate(shipment.arms)]
    return replace(shipment.spec, arms=arms)


def _shipped_arm(arm: Arm, pack: Callable[[object], bytes]) -> ShippedArm:
    kind, files, packed_class = arm.kind, dict[str, bytes](), None
    if kind.user_class is not None:
        path = kind.source.rpartition(":")[0]
        try:
            # A module of a package works only inside it, so the hosts must have that package.
            if path == NO_FILE or getattr(sys.modules.get(kind.user_class.__module__), "__package__", None):
                packed_class = pack(kind.user_class)
            else:
                files = _files_of(Path(path), kind.sources)
        except (OSError, TypeError, pickle.PicklingError) as error:
            raise UsageError(f"the agent {kind.name} cannot be sent to other hosts: {error}") from error
    return ShippedArm(
        name=arm.name,
        model=arm.settings.model if arm.settings else None,
        vision=bool(arm.settings and arm.settings.vision),
        image_pixels=arm.settings.image_pixels if arm.settings else (0, 0),
        source=kind.source,
        digest=kind.digest,
        files=files,
        packed_class=packed_class,
    )


def _files_of(agent: Path, sources: Sources | None) -> dict[str, bytes]:
    """The file, and the modules that it imports from its folder. Nothing else there is any host's business."""
    modules = [path for path in sources.files.values() if path.is_relative_to(agent.parent)] if sources else []
    return {str(path.relative_to(agent.parent)): path.read_bytes() for path in (agent, *modules)}


def _kind(arm: ShippedArm, folder: Path) -> AgentKind:
    path, _, name = arm.source.rpartition(":")
    for relative, code in arm.files.items():
        (folder / relative).parent.mkdir(parents=True, exist_ok=True)
        (folder / relative).write_bytes(code)
    if arm.packed_class is None:
        kind = resolve_agent(f"{folder / Path(path).name}:{name}" if arm.files else arm.source)
    else:
        try:
            kind = kind_from_class(pickle.loads(arm.packed_class))
        except (ImportError, AttributeError) as error:
            raise UsageError(f"the agent {name} cannot be loaded: {error}; install what it imports") from error
    if path != NO_FILE and kind.digest != arm.digest:
        raise UsageError(f"the prompts or the code of the agent {name} differ from the driver's")
    return kind
