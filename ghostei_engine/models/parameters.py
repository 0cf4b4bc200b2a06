"""Chooses the parameters of each call: the paper's defaults, the user's choices, less what the model refuses."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import structlog
from pydantic.alias_generators import to_camel, to_snake

from ghostei_engine.models.faults import CallFault, Cause
from ghostei_engine.models.wire.base import Sampling, Wire

log = structlog.get_logger(__name__)

# Thinking counts against the cap, and many models think unless they are told not to.
_DEFAULT_MAX_TOKENS = 16384
_LEAST_DEFAULT_MAX_TOKENS = 2048

# Fields that only gather other parameters. Every other value is opaque, so that a schema is never looked into.
_GROUPS = frozenset({"generationConfig", "thinkingConfig", "output_config"})
_OTHER_NAME = {"max_tokens": "max_completion_tokens", "max_completion_tokens": "max_tokens"}
_CAPS = frozenset({"max_output_tokens", *_OTHER_NAME})
_SETTINGS = {
    **dict.fromkeys(_CAPS, "parameters.max_tokens"),
    **dict.fromkeys(("reasoning_effort", "effort", "thinking_level", "thinking_budget"), "parameters.reasoning_effort"),
    **dict.fromkeys(("response_format", "format", "response_mime_type", "response_json_schema"), "structured_output"),
}
"""The setting behind each field of a request that has another name."""
_UNSUPPORTED = re.compile(
    r"unsupported|not support|n't support|unknown (name|field|param)|unrecogni[sz]ed|extra inputs|extra_forbidden"
    r"|deprecated|not enabled",
    re.I,
)
_ABOUT_THE_VALUE = re.compile(r"value|effort level|'none'|invalid schema", re.I)
_MUST_THINK = re.compile(r"reasoning is mandatory|only works in thinking mode", re.I)
_PLAIN_WORDS = frozenset({"temperature", "seed", "effort"})


class ParameterChoice:
    """One for each model's settings, so that what one caller learns holds for all of them.

    Parameters are compared by their names in snake case: `top_p` is also Gemini's `topP`.
    """

    def __init__(self, wire: Wire) -> None:
        self._wire = wire
        self._settings = settings = wire.settings
        self.max_tokens = settings.parameters.max_tokens or _DEFAULT_MAX_TOKENS
        self._renamed: str | None = None
        self._dropped: set[str] = set()
        self._omit(*settings.omit)
        chosen = settings.parameters.model_dump(exclude_none=True)
        for name, reason in wire.refused().items():
            if name not in self._dropped and name in (to_snake(field) for field, _ in _fields(chosen)):
                log.warning("model_parameter_dropped", model=settings.model, parameter=name, reason=reason)
            self._omit(name)

    def half_of(self, cap: int) -> int | None:
        """The next lower cap that may stand in for the default. A user's own cap has none."""
        return None if self._settings.parameters.max_tokens or cap <= _LEAST_DEFAULT_MAX_TOKENS else cap // 2

    def for_call(self, schema: Mapping[str, Any] | None, seed: int | None, max_tokens: int) -> dict[str, Any]:
        """The request without its messages."""
        chosen = self._settings.parameters
        seed = seed if chosen.seed is None else chosen.seed
        sampling = Sampling(
            temperature=chosen.temperature or 0.0,
            top_p=1.0 if chosen.top_p is None else chosen.top_p,
            max_tokens=max_tokens,
            reasoning_effort=chosen.reasoning_effort,
            # The widest range that every server takes.
            seed=None if seed is None else seed % 2**31,
            schema=schema if self._settings.structured_output else None,
        )
        fields = self._pruned(_merged(self._wire.parameters(sampling), chosen.passed_through))
        if self._renamed in fields:
            fields[_OTHER_NAME[self._renamed]] = fields.pop(self._renamed)
        return fields

    def learn(self, fault: CallFault, sent: Mapping[str, Any], reason: str) -> bool:
        """Drop, rename or lower the parameter that `fault` blames. True if another try would differ from `sent`."""
        if fault.cause not in (Cause.BAD_REQUEST, Cause.TOO_LONG):
            return False
        name = _blamed(fault, sent)
        if fault.cause is Cause.TOO_LONG or name is None:
            return self._lower_cap(fault, sent, reason)
        unsupported = _UNSUPPORTED.search(fault.message) is not None
        if to_snake(name) in _CAPS:
            return (unsupported and self._rename_cap(name)) or self._lower_cap(fault, sent, reason)
        # Without the effort or the schema that the user chose, the run would measure something else.
        if not unsupported or (to_snake(name) in _SETTINGS and _ABOUT_THE_VALUE.search(fault.message)):
            return False
        if name not in self._dropped:
            self._omit(name)
            log.warning("model_parameter_dropped", model=self._settings.model, parameter=name, reason=reason)
        return True

    def blame(self, fault: CallFault, sent: Mapping[str, Any]) -> CallFault:
        """A 400 over a parameter that every call sends can never pass. `parameter` then names the setting to change."""
        if fault.cause is not Cause.BAD_REQUEST:
            return fault
        name = "reasoning_effort" if _MUST_THINK.search(fault.message) else _blamed(fault, sent)
        if name is None:
            return fault
        return replace(fault, cause=Cause.BAD_SETTING, parameter=_SETTINGS.get(to_snake(name), f"parameters.{name}"))

    def _rename_cap(self, name: str) -> bool:
        if name in _OTHER_NAME and self._renamed is None:
            self._renamed = name
            log.info("model_parameter_renamed", model=self._settings.model, parameter=name, to=_OTHER_NAME[name])
        return name == self._renamed

    def _lower_cap(self, fault: CallFault, sent: Mapping[str, Any], reason: str) -> bool:
        """The default is more than some models write, and more than a small context leaves."""
        name, cap = next((field for field in _fields(sent) if to_snake(field[0]) in _CAPS), ("", 0))
        if not isinstance(cap, int) or (lower := self.half_of(cap)) is None:
            return False
        named = _blamed(fault, sent) == name and not _UNSUPPORTED.search(fault.message)
        if not (named or re.search(rf"\b{cap}\b", fault.message)):
            return False
        if self.max_tokens >= cap:
            self.max_tokens = lower
            log.warning("model_token_cap_lowered", model=self._settings.model, max_tokens=lower, reason=reason)
        return True

    def _omit(self, *names: str) -> None:
        for name in names:
            self._dropped |= {name, to_snake(name), to_camel(name)}

    def _pruned(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        kept = {}
        for name, value in fields.items():
            if name in _GROUPS and isinstance(value, dict):
                value = self._pruned(value) or None
            if value is not None and name not in self._dropped:
                kept[name] = value
        return kept


def _merged(ours: dict[str, Any], theirs: Mapping[str, Any]) -> dict[str, Any]:
    for name, value in theirs.items():
        both = name in _GROUPS and isinstance(value, dict) and isinstance(ours.get(name), dict)
        ours[name] = _merged(ours[name], value) if both else value
    return ours


def _fields(fields: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in fields.items():
        if name in _GROUPS and isinstance(value, dict):
            yield from _fields(value)
        else:
            yield name, value


def _blamed(fault: CallFault, sent: Mapping[str, Any]) -> str | None:
    """The sent parameter that the error names first."""
    names = [name for name, _ in _fields(sent) if name != "model"]
    if fault.parameter:
        return next((name for name in fault.parameter.split(".") if name in names), None)
    places = [(found.start(), name) for name in names if (found := _mention(name).search(fault.message))]
    return min(places)[1] if places else None


def _mention(name: str) -> re.Pattern[str]:
    words = [re.escape(word) for word in re.split(r"_|(?=[A-Z])", name) if word]
    if len(words) > 1 or name in _PLAIN_WORDS:
        return re.compile(rf"\b{'[_ ]?'.join(words)}\b", re.I | re.ASCII)
    # Names such as "format" and "stop" are everyday words too, so they count only when set off as names.
    return re.compile(rf"(?:['\"`.]|: ){re.escape(name)}(?:['\"`:]|$)")
