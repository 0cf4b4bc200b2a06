"""What the viewer answers with a page of explanation."""

from ghostei_engine.errors import GhosteiError


class BadAddress(GhosteiError):
    """A URL with a parameter that makes no sense."""


class NotInRun(GhosteiError):
    """A URL that names something which this run does not hold."""


class Forbidden(GhosteiError):
    """A request to write that the viewer's own page did not make."""
