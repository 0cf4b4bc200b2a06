"""Structured logs: every event to the run folder, and the important ones to standard error."""

import json
import logging
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import NoReturn

import structlog
from structlog.typing import EventDict, WrappedLogger

from ghostei_engine.redaction import redact_message
from ghostei_engine.text import inert

_run_log: ContextVar[Callable[[str], None] | None] = ContextVar("run_log", default=None)
_as_json = structlog.processors.JSONRenderer()
_LEVELS = logging.getLevelNamesMapping()
_MAX_HELD_LINES = 10_000
_SENTENCES = {
    "seed_copy_given_up": "{seed} is seeded the slow way from now on, since a copy failed: {cause}",
    "episode_failed": "{task} ({arm}, repeat {repeat}) ended in an error: {reason}",
    "device_quarantined": "{serial} is quarantined until it works again: {cause}",
    "device_readmitted": "{serial} works again",
    "device_lost": "{serial} is dropped from the run: {cause}",
    "process_restarting": "{program} ended with status {exit_status}, and is started again. It said: {output}",
    "process_start_failed": "{program} did not start: {cause}",
    "overwriting": "on each of {devices}, the run is overwriting {what}",
    "fewer_devices_than_asked_for": "{asked} devices were asked for, and {usable} can be used",
    "device_left_out": "{serial} is left out: {cause}",
    "emulator_left_out": "an emulator is left out: {cause}",
    "host_left_out": "the host {host} is left out: {cause}",
    "host_lost": "the host {host} is lost: {cause}",
    "model_parameter_dropped": "{model} is not sent {parameter}: {reason}",
    "model_token_cap_lowered": "{model} gets max_tokens = {max_tokens} from now on: {reason}",
    "metrics_off": "no metrics are served at {address}: {cause}; {advice}",
    "report_page_not_written": "report.html was not written in {folder}: {cause}",
    "judge_stopped": "the judge has stopped: {cause}",
    "judge_unavailable": "the judge does not answer, and will be asked again: {cause}",
    "reader_stopped": "no more texts are read, so their verdicts stay keyword guesses: {cause}",
    "settings_not_changed_on_resume": "{model} keeps its {settings}, which a resumed run cannot change",
}
"""For standard error. The run's log and `--log-format json` have each event's name and fields."""


def configure_logs(level: str = "warning", *, as_json: bool = False) -> None:
    threshold = _LEVELS[level.upper()]

    def write(logger: WrappedLogger, method: str, event: EventDict) -> NoReturn:
        event = redact_message(json.loads(_as_json(logger, method, event)))
        if keep := _run_log.get():
            keep(str(_as_json(logger, method, event)))
        if _LEVELS[event["level"].upper()] >= threshold:
            # Both forms escape control characters, so text from a screen or a model cannot steer the terminal.
            line = str(_as_json(logger, method, event)) if as_json else _text_line(event)
            with suppress(OSError):
                sys.stderr.write(line + "\n")
        raise structlog.DropEvent

    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso", utc=True),
            structlog.processors.format_exc_info,
            write,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(min(threshold, logging.INFO)),
    )


def ensure_logs() -> None:
    """For the Python API: a program that has set up structlog for itself keeps its own set-up."""
    if not structlog.is_configured():
        configure_logs()


def _text_line(event: EventDict) -> str:
    fields = {key: value for key, value in event.items() if key not in ("level", "event", "timestamp")}
    name = (
        "episode_failed" if event["event"] == "episode_settled" and fields.get("status") == "error" else event["event"]
    )
    with suppress(KeyError):
        return inert(f"{event['level']}: {_SENTENCES[name].format_map(fields)}")
    details = ", ".join(f"{key.replace('_', ' ')}: {value}" for key, value in fields.items() if value is not None)
    return inert(f"{event['level']}: {name.replace('_', ' ')}" + f" ({details})" * bool(details))


@contextmanager
def logging_to(keep: Callable[[str], None]) -> Iterator[None]:
    """Also hand each JSON line to `keep`, for this task and those that it starts."""
    token = _run_log.set(keep)
    try:
        yield
    finally:
        _run_log.reset(token)


class RunLog:
    """Devices start before a run has a folder, and what they log by then is held for it."""

    def __init__(self) -> None:
        self._held: deque[str] = deque(maxlen=_MAX_HELD_LINES)
        self._write: Callable[[str], None] = self._held.append

    def keep(self, line: str) -> None:
        self._write(line)

    def send_to(self, write: Callable[[str], None]) -> None:
        self._write = write
        while self._held:
            write(self._held.popleft())
