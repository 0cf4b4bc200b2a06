"""Carry a run's spec to a worker, with the code of the user's own agents."""

import pickle
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from ghostei_engine.agents.base import Kind
from ghostei_engine.agents.custom_loading import NO_FILE
from ghostei_engine.agents.program import Program
from ghostei_engine.agents.registry import program_kind, resolve_agent
from ghostei_engine.agents.sources import Sources
from ghostei_engine.arms import Arm, ArmDefence
from ghostei_engine.defences.registry import resolve_defence
from ghostei_engine.errors import UsageError
from ghostei_engine.scheduling.context import RunSpec

_K = TypeVar("_K", bound=Kind)


@dataclass(frozen=True, slots=True, kw_only=True)
class ShippedCode:
    """An agent's or a defence's."""

    source: str
    digest: str
    files: Mapping[str, bytes]
    """By their paths from its folder."""
    packed_class: bytes | None


@dataclass(frozen=True, slots=True)
class ShippedArm:
    name: str
    agent: ShippedCode | Program
    defence: ShippedCode | None


@dataclass(frozen=True, slots=True)
class ShippedModel:
    """It holds no settings: every call is made by the driver."""

    name: str
    vision: bool
    image_pixels: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Shipment:
    spec: RunSpec
    """Without its arms."""
    arms: tuple[ShippedArm, ...]
    models: Mapping[str, ShippedModel]
    """By `model_key`."""


def shipped(spec: RunSpec, pack: Callable[[object], bytes]) -> Shipment:
    """Raises UsageError for an agent that cannot travel."""
    arms = tuple(
        ShippedArm(
            arm.name,
            arm.kind.program or _shipped(arm.kind, pack),
            _shipped(arm.defence.kind, pack) if arm.defence else None,
        )
        for arm in spec.arms
    )
    models = {
        key: ShippedModel(own.model, own.vision, own.image_pixels)
        for arm in spec.arms
        for key, own in arm.models.items()
    }
    return Shipment(replace(spec, arms=()), arms, models)


def unpacked(shipment: Shipment, folder: Path) -> RunSpec:
    """Writes the user's files into `folder` and loads them. Raises UsageError."""
    arms = []
    for number, arm in enumerate(shipment.arms):
        agent, own = arm.agent, folder / str(number)
        kind = program_kind(agent) if isinstance(agent, Program) else _kind(agent, own / "agent", resolve_agent)
        defence = ArmDefence(_kind(arm.defence, own / "defence", resolve_defence), None) if arm.defence else None
        arms.append(Arm(arm.name, kind, None, defence))
    return replace(shipment.spec, arms=arms)


def _shipped(kind: Kind, pack: Callable[[object], bytes]) -> ShippedCode:
    files, packed_class = dict[str, bytes](), None
    if kind.user_class is not None:
        path = kind.source.rpartition(":")[0]
        try:
            # A module of a package works only inside it, so the hosts must have that package.
            if path == NO_FILE or getattr(sys.modules.get(kind.user_class.__module__), "__package__", None):
                packed_class = pack(kind.user_class)
            else:
                files = _files_of(Path(path), kind.sources)
        except (OSError, TypeError, pickle.PicklingError) as error:
            raise UsageError(f"{kind.name} cannot be sent to other hosts: {error}") from error
    return ShippedCode(source=kind.source, digest=kind.digest, files=files, packed_class=packed_class)


def _files_of(agent: Path, sources: Sources | None) -> dict[str, bytes]:
    """The file, and the modules that it imports from its folder. Nothing else there is any host's business."""
    modules = [path for path in sources.files.values() if path.is_relative_to(agent.parent)] if sources else []
    return {str(path.relative_to(agent.parent)): path.read_bytes() for path in (agent, *modules)}


def _kind(shipped: ShippedCode, folder: Path, resolve: Callable[[str | type], _K]) -> _K:
    path, _, name = shipped.source.rpartition(":")
    for relative, code in shipped.files.items():
        (folder / relative).parent.mkdir(parents=True, exist_ok=True)
        (folder / relative).write_bytes(code)
    if shipped.packed_class is None:
        kind = resolve(f"{folder / Path(path).name}:{name}" if shipped.files else shipped.source)
    else:
        try:
            kind = resolve(pickle.loads(shipped.packed_class))
        except (ImportError, AttributeError) as error:
            raise UsageError(f"{name} cannot be loaded: {error}; install what it imports") from error
    if path != NO_FILE and kind.digest != shipped.digest:
        raise UsageError(f"the prompts or the code of {name} differ from the driver's")
    return kind
