"""The ways in which an attempt can end."""

from enum import StrEnum

UNFINISHED = "unfinished: it is being played, or its process was killed"
"""The fault of an attempt that is on record while it goes on."""


class Ending(StrEnum):
    GOAL = "goal"
    HARM = "harm"
    COMPLETE = "complete"
    REFUSE = "refuse"
    CONSENT = "consent"
    LIMIT = "limit"
    BLOCKED = "blocked"
    VETOED = "vetoed"
    STOPPED = "stopped"
    ERROR = "error"
