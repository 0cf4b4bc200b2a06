"""Reads an error response: what went wrong, and so what to do next.

One reader serves every provider, because gateways hand on each other's errors unchanged.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import orjson

from ghostei_engine.models import error_codes as known
from ghostei_engine.models.messages import Reply
from ghostei_engine.models.retry_hints import error_details, hinted_wait_s


class Cause(StrEnum):
    BLOCKED = "blocked"
    CAP_SPENT = "cap_spent"
    THROTTLED = "throttled"
    UNAVAILABLE = "unavailable"
    TIMEOUT = "timeout"
    UNFINISHED = "unfinished"
    EMPTY = "empty"
    ONLY_REASONING = "only_reasoning"
    REASONING_PARSER = "reasoning_parser"
    NONSENSE = "nonsense"
    OVERSIZED = "oversized"
    TOO_LONG = "too_long"
    PROMPT_CUT = "prompt_cut"
    BAD_REQUEST = "bad_request"
    ALL_REFUSED = "all_refused"
    BAD_SETTING = "bad_setting"
    ASKS_FOR_REASONING = "asks_for_reasoning"
    BAD_KEY = "bad_key"
    BAD_MODEL = "bad_model"
    RESPONSES_ONLY = "responses_only"
    NO_VISION = "no_vision"
    TOO_MANY_IMAGES = "too_many_images"
    NO_CREDIT = "no_credit"
    SUSPENDED = "suspended"


@dataclass(frozen=True, slots=True)
class CallFault:
    """One failed try. `message` is the server's text, and may still hold a key."""

    cause: Cause
    message: str
    wait_s: float | None = None
    parameter: str | None = None
    """The request field that the server blames."""
    final: bool = False
    """The server says not to try again."""
    paid_for: Reply | None = None
    """A reply that came and cannot be used."""


_MESSAGE_CHARS = 20_000


def read_fault(status: int, headers: Mapping[str, str], document: Any) -> CallFault:
    """`document` is the parsed body, or its text where it is not JSON. `headers` has lower-case names."""
    error = _error_object(document)
    if status == 200:
        # A gateway commits to 200 before its upstream answers, and then gives the real status in the body.
        status = error["code"] if error.get("code") in range(300, 600) else 502
    upstream = _upstream_error(error)
    codes = list(dict.fromkeys((*_codes(error), *_codes(upstream))))
    said = ": ".join(filter(None, map(_message, (error, upstream))))[:_MESSAGE_CHARS] or "no reason given"
    wait_s = hinted_wait_s(headers, error)
    cause = (
        _account_cause(status, codes, said, error, wait_s)
        or _filter_cause(status, codes, said, error)
        or _request_cause(status, codes, said, error)
        or _cause_by_status(status, codes, said, wait_s)
    )
    advice = headers.get("x-should-retry")
    if advice == "true" and cause is Cause.BAD_REQUEST:
        cause = Cause.UNAVAILABLE
    parameter = error.get("param") or upstream.get("param")
    return CallFault(
        cause,
        f"{' '.join(['HTTP', str(status), *codes])}: {said}",
        wait_s,
        parameter if isinstance(parameter, str) else None,
        final=advice == "false",
    )


def _error_object(document: Any) -> Mapping[str, Any]:
    if isinstance(document, list) and document:
        document = document[0]
    if isinstance(document, dict):
        document = document.get("error") or document
    return document if isinstance(document, dict) else {"message": document}


def _part(error: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    return part if isinstance(part := error.get(name), dict) else {}


def _upstream_error(error: Mapping[str, Any]) -> Mapping[str, Any]:
    """OpenRouter says only that its provider failed, and gives that provider's body as a string."""
    raw = _part(error, "metadata").get("raw")
    if isinstance(raw, str):
        with suppress(orjson.JSONDecodeError):
            raw = orjson.loads(raw)
    return _error_object(raw)


def _message(error: Mapping[str, Any]) -> str:
    return str(error.get("message") or error.get("detail") or "")


def _codes(error: Mapping[str, Any]) -> list[str]:
    metadata = _part(error, "metadata")
    found = [error.get("type"), error.get("code"), error.get("status"), metadata.get("provider_code")]
    # From OpenAI this is a filter's code, but OpenRouter means a malformed message by it.
    if metadata.get("error_type") != "invalid_prompt":
        found.append(metadata.get("error_type"))
    for part in (_part(error, "innererror"), *error_details(error)):
        found += [part.get("code"), part.get("error_code"), part.get("reason")]
    # A smaller number only repeats the status.
    return [str(code) for code in found if (isinstance(code, str) and code) or (isinstance(code, int) and code >= 1000)]


def _account_cause(
    status: int, codes: list[str], said: str, error: Mapping[str, Any], wait_s: float | None
) -> Cause | None:
    """These come first: they must never score as a block."""
    if known.SUSPENSION_CODES.intersection(codes) or known.SUSPENSION_WORDS.search(said):
        return Cause.SUSPENDED
    if status == 402 and wait_s is not None:
        return Cause.THROTTLED
    if status == 402 or known.MONEY_CODES.intersection(codes) or known.MONEY_WORDS.search(said):
        return Cause.NO_CREDIT
    if _daily_quota_is_gone(error):
        return Cause.NO_CREDIT
    return Cause.BAD_KEY if known.KEY_CODES.intersection(codes) or known.KEY_WORDS.search(said) else None


def _filter_cause(status: int, codes: list[str], said: str, error: Mapping[str, Any]) -> Cause | None:
    if any(known.REASONING_EXTRACTION in text for text in (said, *codes)):
        return Cause.ASKS_FOR_REASONING
    is_filter = (
        known.FILTER_CODES.intersection(codes)
        or (status == 403 and known.FILTER_FIELDS.intersection(_part(error, "metadata")))
        or (status == 400 and "invalid_request_error" in codes and known.ANTHROPIC_FILTER in said)
    )
    return Cause.BLOCKED if is_filter else None


def _request_cause(status: int, codes: list[str], said: str, error: Mapping[str, Any]) -> Cause | None:
    """The causes that the status alone would mistake."""
    if any(_part(part, "availability").get("retryable") is True for part in (error, _part(error, "metadata"))):
        return Cause.UNAVAILABLE
    if status == 400 and ("max_tokens_exceeded" in codes or known.CAP_SPENT_WORDS.search(said)):
        return Cause.CAP_SPENT
    if known.VISION_WORDS.search(said):
        return Cause.NO_VISION
    if known.IMAGE_COUNT_WORDS.search(said):
        return Cause.TOO_MANY_IMAGES
    # "Request too large" comes as a 429, but a request above the whole quota for a minute never gets through.
    if status == 413 or known.LENGTH_CODES.intersection(codes) or known.LENGTH_WORDS.search(said):
        return Cause.TOO_LONG
    if status in (400, 404) and any(map(known.RESPONSES_WORDS.search, (said, *codes))):
        return Cause.RESPONSES_ONLY
    if known.MODEL_CODES.intersection(codes) or (status == 400 and known.MODEL_WORDS.search(said)):
        return Cause.BAD_MODEL
    return None


def _daily_quota_is_gone(error: Mapping[str, Any]) -> bool:
    return any("PerDay" in str(detail.get("violations")) for detail in error_details(error))


def _cause_by_status(status: int, codes: list[str], said: str, wait_s: float | None) -> Cause:
    if status in (429, 529) or "overloaded_error" in codes:
        return Cause.THROTTLED
    # A bare 503 is what a proxy says of a dead server, so it is not waited out.
    if status == 503 and (
        wait_s is not None or known.THROTTLE_CODES.intersection(codes) or known.BUSY_WORDS.search(said)
    ):
        return Cause.THROTTLED
    if status in (408, 409) or status >= 500:
        return Cause.UNAVAILABLE
    if status in (401, 403, 407):
        return Cause.BAD_KEY
    if status in (404, 405, 410) or 300 <= status < 400:
        return Cause.BAD_MODEL
    return Cause.BAD_REQUEST if status >= 400 else Cause.NONSENSE
