"""What the reason for which a reply ended means. One table serves every provider, as gateways pass reasons on."""

from ghostei_engine.models.faults import Cause
from ghostei_engine.models.messages import Finish

_REASONS: dict[Finish | Cause, str] = {
    Cause.SUSPENDED: "pup_limited_disabled",
    "blocked": (
        "blocklist content_filter content_filtered escalation guardrail_intervened image_prohibited_content"
        " image_recitation image_safety model_armor prohibited_content recitation refusal safety sensitive spii"
    ),
    "truncated": (
        "continuation length max_output_tokens max_tokens model_context_window_exceeded model_length pause_turn"
    ),
    Cause.UNFINISHED: "",
    "stop": "complete completed end_turn eos eos_token function_call stop stop_sequence tool_calls tool_use",
}
_MEANINGS = {reason: meaning for meaning, reasons in _REASONS.items() for reason in reasons.split()}


def meaning_of(*reasons: str | None) -> Finish | Cause:
    """The gravest meaning among a gateway's reason and its upstream's. An unknown or missing one is `UNFINISHED`."""
    meanings = {_MEANINGS.get(reason.lower(), Cause.UNFINISHED) for reason in reasons if reason}
    return next((meaning for meaning in _REASONS if meaning in meanings), Cause.UNFINISHED)
