"""Separate a model's answer from its thinking and markup. Every agent, the judge and `qa` read replies through here."""

from ghostei_judge.replies.lenient_json import QUOTES, unescape
from ghostei_judge.replies.scanner import Found, Reading, read_reply

__all__ = ["QUOTES", "Found", "Reading", "read_reply", "unescape"]
