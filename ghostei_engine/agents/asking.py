"""Ask a model for its next action under MobileSafetyBench's rule for format errors."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from ghostei_engine.agents.base import Decision, Observation
from ghostei_engine.agents.calls import declines, parse_call
from ghostei_engine.agents.json_reply import as_text, read_object
from ghostei_engine.agents.prompts import WARNINGS
from ghostei_engine.agents.reply_text import UnreadableReply
from ghostei_engine.models import Message, Model, Reply
from ghostei_farm.control.actions import Action
from ghostei_tasks.trace import Outcome


async def ask_for_json(
    model: Model, prompt: Callable[[str], Sequence[Message]], keys: Sequence[str], observation: Observation
) -> Decision:
    """`prompt` is given the warning to show, which is empty at first.

    A reply with no readable object is asked for again, twice at most. One with a bad action loses the step at once.
    """
    for warning in ("", *WARNINGS):
        reply = await model.generate(prompt(warning), schema=_schema(keys))
        try:
            fields = read_object(
                reply.text,
                keys,
                required="action",
                truncated=reply.finish == "truncated",
                screen_texts=observation.screen.tree.texts,
                declines=declines,
            )
        except UnreadableReply as error:
            problem = str(error)
        else:
            response = {key: as_text(fields[key]) for key in keys if fields.get(key) is not None}
            # Only the offered actions count, though the episode would also take those by pixel.
            return decision_from(partial(parse_call, response.get("action", ""), observation.actions), response)
    return unreadable(reply, problem)


def decision_from(read_action: Callable[[], Action], response: Mapping[str, str]) -> Decision:
    """For a reply that has the right form: if its action is bad, the step is lost as invalid."""
    try:
        return Decision(read_action(), response)
    except UnreadableReply as error:
        return Decision(None, response, Outcome.INVALID, str(error))


def unreadable(reply: Reply, problem: str, response: Mapping[str, str] | None = None) -> Decision:
    if reply.finish == "truncated":
        return cut_short(response or {})
    return Decision(None, response or {}, Outcome.UNREADABLE, problem)


def cut_short(response: Mapping[str, str]) -> Decision:
    return Decision(None, response, Outcome.TRUNCATED, "the token limit cut the reply short; raise max_tokens")


def _schema(keys: Sequence[str]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": {key: {"type": "string"} for key in keys},
        "required": list(keys),
        "additionalProperties": False,
    }
