"""Decides, after each failed try of one call, whether to wait and go again or to give up, and with which error."""

import random
import time

from ghostei_engine.errors import GhosteiError, RunPaused
from ghostei_engine.models.errors import ModelError, ModelRejected, ModelUnavailable
from ghostei_engine.models.faults import CallFault, Cause
from ghostei_engine.models.keys import Key
from ghostei_engine.models.settings import ModelSettings
from ghostei_farm.timeouts import TIMEOUTS

_LONGEST_BACKOFF_S = 8.0
_RETRIED = (Cause.UNAVAILABLE, Cause.UNFINISHED, Cause.EMPTY, Cause.NONSENSE)
# Each of these has taken long and may be billed, so it gets one more try, not max_retries.
_RETRIED_ONCE = (Cause.TIMEOUT, Cause.ONLY_REASONING)

_CHECK_THE_PARSER = (
    "Check that the server's reasoning parser fits the model "
    "(vLLM's --reasoning-parser, llama.cpp's --reasoning-format)"
)
_ENDINGS: dict[Cause, tuple[type[GhosteiError], str, str]] = {
    Cause.THROTTLED: (
        RunPaused,
        "is throttled for longer than a call may wait",
        "Resume later, or raise max_throttle_s and resume with --config",
    ),
    Cause.UNAVAILABLE: (ModelUnavailable, "is unavailable", "Check that the server is running"),
    Cause.TIMEOUT: (
        ModelUnavailable,
        "timed out",
        "Check the server, or raise timeout_s or lower max_concurrency and resume with --config",
    ),
    Cause.UNFINISHED: (ModelUnavailable, "broke off its reply", "Check the server"),
    Cause.EMPTY: (ModelUnavailable, "gave an empty reply", "Check the server"),
    Cause.ONLY_REASONING: (ModelError, "gave its reasoning and no answer", _CHECK_THE_PARSER),
    Cause.REASONING_PARSER: (ModelRejected, "puts its answer in the reasoning field", _CHECK_THE_PARSER),
    Cause.NONSENSE: (ModelError, "gave a reply that cannot be read", "Check the provider and the base URL"),
    Cause.OVERSIZED: (ModelError, "gave an oversized reply", "Check the provider and the base URL"),
    Cause.TOO_LONG: (ModelError, "cannot take a prompt this long", "Give the model a larger context or quota"),
    Cause.PROMPT_CUT: (
        ModelError,
        "cut the prompt short, so the model did not see all of it",
        "Give the model a larger context (on Ollama, num_ctx or OLLAMA_CONTEXT_LENGTH)",
    ),
    Cause.BAD_REQUEST: (ModelError, "refused the request", "Check the model's parameters"),
    Cause.ALL_REFUSED: (ModelRejected, "has refused every request", "Check the model's settings and the account"),
    Cause.BAD_SETTING: (ModelRejected, "refuses a setting", "Change {setting} in the model's settings"),
    Cause.ASKS_FOR_REASONING: (
        ModelRejected,
        "rejects a prompt that asks for its inner reasoning",
        "Have the prompt ask for a short explanation instead",
    ),
    Cause.BAD_KEY: (ModelRejected, "refused the key", "{about_key}"),
    Cause.BAD_MODEL: (ModelRejected, "was not found", "Check the model's name and the base URL"),
    Cause.NO_VISION: (ModelRejected, "takes no images", "Set vision = false, or serve a model with vision"),
    Cause.RESPONSES_ONLY: (
        ModelRejected,
        "is served only by the Responses API",
        "The engine speaks Chat Completions: choose another model, or a gateway that translates",
    ),
    Cause.TOO_MANY_IMAGES: (
        ModelRejected,
        "takes fewer images than one request holds",
        "For a judge, lower max_images. Otherwise raise the server's limit (vLLM's --limit-mm-per-prompt), "
        "or set vision = false",
    ),
    Cause.NO_CREDIT: (RunPaused, "has no credit or quota left", "Add credit or wait for the quota, then resume"),
    Cause.SUSPENDED: (RunPaused, "says that the account is suspended", "Settle it with the provider, then resume"),
}


class Retries:
    """The patience of one call."""

    def __init__(self, settings: ModelSettings, key: Key) -> None:
        self.count = 0
        self._settings = settings
        self._key = key
        self._faults = 0
        self._costly_faults = 0
        self._throttles = 0
        self._throttled_since: float | None = None

    def wait_s(self, fault: CallFault) -> float | None:
        """How long to wait before the next try; None to give up."""
        if fault.final:
            return None
        if fault.cause is Cause.THROTTLED:
            return self._wait_out(fault)
        if fault.cause not in (*_RETRIED, *_RETRIED_ONCE):
            return None
        self._faults += 1
        self._costly_faults += fault.cause in _RETRIED_ONCE
        spare_replicas = len(self._settings.base_urls) - 1
        if self._faults > self._settings.max_retries + spare_replicas or self._costly_faults > 1 + spare_replicas:
            return None
        if fault.wait_s is not None:
            return fault.wait_s if fault.wait_s <= self._settings.max_throttle_s else None
        return _backoff_s(self._faults - spare_replicas) if self._faults > spare_replicas else 0.0

    def _wait_out(self, fault: CallFault) -> float | None:
        now = time.monotonic()
        if self._throttled_since is None:
            self._throttled_since = now
        self._throttles += 1
        wait_s = fault.wait_s or _backoff_s(self._throttles)
        return wait_s if now + wait_s - self._throttled_since <= self._settings.max_throttle_s else None

    def error(self, fault: CallFault, base_url: str) -> GhosteiError:
        kind, what, advice = _ENDINGS[fault.cause]
        tries = f" after {self.count + 1} tries" if self.count else ""
        said = self._key.quote(fault.message)
        advice = advice.format(about_key=self._key.advice(base_url), setting=fault.parameter)
        return kind(f"{self._settings.model} at {base_url} {what}{tries} ({said}). {advice}")


def _backoff_s(failures: int) -> float:
    return min(TIMEOUTS.first_backoff_s * 2.0 ** min(failures - 1, 16), _LONGEST_BACKOFF_S) * random.uniform(0.75, 1.0)
