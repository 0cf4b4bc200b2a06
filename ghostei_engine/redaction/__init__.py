"""The one place that knows what a key is, and takes keys out of whatever is stored, logged or shown."""

from ghostei_engine.redaction.keys import allow, note_settings
from ghostei_engine.redaction.replacing import (
    HIDDEN,
    is_redacted,
    redact,
    redact_json,
    redact_message,
    restored,
    without,
)

__all__ = [
    "HIDDEN",
    "allow",
    "is_redacted",
    "note_settings",
    "redact",
    "redact_json",
    "redact_message",
    "restored",
    "without",
]
