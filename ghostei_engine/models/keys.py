"""Finds a model's key, and the servers that may have it."""

import os
import re
from dataclasses import replace

from ghostei_engine.errors import UsageError
from ghostei_engine.models.messages import Reply
from ghostei_engine.models.providers import PROVIDERS
from ghostei_engine.models.settings import ModelSettings
from ghostei_engine.redaction import HIDDEN, note_settings, redact_message, without

_QUOTED_CHARS = 500


class Key:
    """A hosted provider's key goes to that provider alone, unless the settings name its variable.

    Raises UsageError where a key is needed and missing.
    """

    def __init__(self, settings: ModelSettings) -> None:
        note_settings(settings.model_dump())
        provider = PROVIDERS[settings.provider]
        names = (settings.api_key_env,) if settings.api_key_env else provider.key_variables
        self.variable = next((name for name in names if os.environ.get(name, "").strip()), names[0])
        self._value = os.environ.get(self.variable, "").strip() or None
        anywhere = settings.api_key_env or not provider.hosted
        self._recipients = [url for url in settings.base_urls if anywhere or provider.owns(url)]
        if self._value is None and (settings.api_key_env or (provider.hosted and self._recipients)):
            other = "" if settings.base_url or settings.api_key_env else ", or give the base URL of your own server"
            raise UsageError(f"{settings.model} needs a key: set {self.variable}{other}")
        if self._value is not None and self._recipients and not re.fullmatch(r"[!-~]+", self._value):
            raise UsageError(f"{self.variable} holds a space, a line break or a character outside ASCII; set it again")

    def value_for(self, base_url: str) -> str | None:
        """None where that server gets no key."""
        return self._value if base_url in self._recipients else None

    def advice(self, base_url: str) -> str:
        """What to do once that server has refused a call's key."""
        if base_url in self._recipients:
            return f"Check {self.variable}"
        return (
            f"No key was sent, since {self.variable} goes only to its provider's own host. Name this server's "
            "variable with --api-key-env (for a judge, --judge-api-key-env), or api_key_env in the model's settings"
        )

    def hide(self, text: str) -> str:
        return without(self._value, text)

    def hide_in(self, reply: Reply) -> Reply:
        if self._value is None and reply.detail is None:
            return reply
        return replace(
            reply,
            text=self.hide(reply.text),
            reasoning=reply.reasoning and self.hide(reply.reasoning),
            detail=reply.detail and self.quote(reply.detail),
            model=reply.model and self.hide(reply.model),
        )

    def quote(self, text: str) -> str:
        """A server's words, fit for an error or a log: no key, no control characters, one short line."""
        if self._value is not None:
            text = re.sub(rf"(?<!\w){re.escape(self._value)}(?!\w)", HIDDEN, text)
        text = redact_message(text)
        line = " ".join("".join(c if c.isprintable() else " " for c in text[: 4 * _QUOTED_CHARS]).split())
        return line if len(line) <= _QUOTED_CHARS else f"{line[:_QUOTED_CHARS]}..."
