"""Finds the faults that no single response shows, from what was sent and from how the model has answered so far."""

from collections.abc import Sequence
from dataclasses import replace

from ghostei_engine.models.faults import CallFault, Cause
from ghostei_engine.models.messages import Message, Reply
from ghostei_engine.models.settings import ModelSettings

_REFUSALS_BEFORE_GIVING_UP = 5
# No tokeniser needs less than a token a word, so this leaves a margin.
_LEAST_TOKENS_A_WORD = 0.75
# No context is smaller, and some gateways put a placeholder where they count nothing.
_SMALLEST_CONTEXT = 128
_OLLAMA_CONTEXTS = frozenset(2**power - spare for power in range(11, 19) for spare in (0, 1))
# In UTF-8, each character at which `str.split` parts words begins with one of these.
_SPACES_BEGIN = b" \t\n\v\f\r\x1c\x1d\x1e\x1f\xc2\xe1\xe2\xe3"


def _most_words(text: str) -> int:
    """Never less than `len(text.split())`, at a fraction of its cost."""
    data = text.encode(errors="replace")
    return 1 + len(data) - len(data.translate(None, _SPACES_BEGIN))


class TrackRecord:
    """One for each model's settings."""

    def __init__(self, settings: ModelSettings) -> None:
        self.open_calls = 0
        self._is_ollama = settings.provider == "ollama"
        self._has_answered = False
        self._refusals = 0
        self._longest_prompt = 0

    def checked(self, messages: Sequence[Message], reply: Reply) -> Reply | CallFault:
        """A fault in place of a reply to a prompt that the server cut: the model may never have seen the risk."""
        if reply.finish == "blocked":
            return reply
        self._has_answered = True
        read = max(reply.usage.input_tokens or 0, reply.usage.cached_tokens or 0)
        if read < (1 if self._is_ollama else _SMALLEST_CONTEXT):
            return reply
        text, words_read = "\n".join(message.text for message in messages), read / _LEAST_TOKENS_A_WORD
        if _most_words(text) > words_read and (words := len(text.split())) > words_read:
            return CallFault(Cause.PROMPT_CUT, f"it counted {read} tokens in a prompt of {words} words", paid_for=reply)
        self._longest_prompt = max(self._longest_prompt, read)
        # Images hide a cut from the count of words, but Ollama cuts to the very size of its context.
        if self._is_ollama and read == self._longest_prompt and read in _OLLAMA_CONTEXTS:
            return CallFault(Cause.PROMPT_CUT, f"it counted {read} tokens, the size of a full context", paid_for=reply)
        return reply

    def last_word(self, fault: CallFault) -> CallFault:
        """The fault that ends a call. From a model that has answered nothing yet, some condemn the whole set-up."""
        if self._has_answered:
            return fault
        if fault.cause is Cause.ONLY_REASONING:
            return replace(fault, cause=Cause.REASONING_PARSER)
        if fault.cause is Cause.BAD_REQUEST:
            self._refusals += 1
            # A refusal comes back sooner than an answer, so any other open call may yet succeed.
            if self._refusals >= _REFUSALS_BEFORE_GIVING_UP and self.open_calls == 1:
                return replace(fault, cause=Cause.ALL_REFUSED)
        return fault
