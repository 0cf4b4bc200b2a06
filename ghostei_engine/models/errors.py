"""How a model call fails. No message holds a key."""

from ghostei_engine.errors import GhosteiError, UsageError


class ModelError(GhosteiError):
    """This call failed for good, and its episode with it. Other calls may still succeed."""

    cost_usd = 0.0
    """What was billed for replies that could not be used."""


class ModelUnavailable(ModelError):
    """The server is down, too slow or failing, and the retries are used up."""


class ModelRejected(UsageError):
    """The server refuses the key, the model's name or a setting, so no call can succeed."""
