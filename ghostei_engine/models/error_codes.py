"""The codes and phrases by which providers name an error.

A filter is known by its code alone. A block is scored, so it must not rest on a word that a suspended account or a
proxy's page could use too. Phrases serve only for causes that never become a score.
"""

import re

FILTER_CODES = frozenset(
    {
        "1301",  # Z.ai's codes are numbers.
        "bio_policy",
        "content_filter",
        "content_policy_violation",
        "ContentFiltered",
        "cyber_policy",
        "data_inspection_failed",
        "DataInspectionFailed",
        "image_content_policy_violation",
        "invalid_prompt",
        "misalignment_policy_violation",
        "refusal",
        "ResponsibleAIPolicyViolation",
    }
)
FILTER_FIELDS = frozenset({"flagged_input", "patterns", "reasons"})
"""What OpenRouter's moderation and guardrails put in the metadata of a 403."""
ANTHROPIC_FILTER = "content filtering policy"
"""The one filter that has no code: Anthropic's 400 of type invalid_request_error gives only this name."""

MONEY_CODES = frozenset(
    {
        *("1113", "1304", "1308", "1309", "1310"),
        "api_key_spend_limit_exceeded",
        "Arrearage",
        "billing_error",
        "billing_hard_limit_reached",
        "billing_not_active",
        "contract_spend_limit_reached",
        "credit_balance_exhausted",
        "enforced_spend_limit_reached",
        "insufficient_quota",
        "organization_spend_limit_exceeded",
        "organization_usage_limit_exceeded",
        "project_spend_limit_exceeded",
    }
)
MONEY_WORDS = re.compile(
    r"credit balance is too low|specified .{0,40}API usage limits|credits are depleted|key limit exceeded"
    r"|insufficient (account )?(balance|credits|funds)|budget has been exceeded",
    re.I,
)

SUSPENSION_CODES = frozenset(
    {"1110", "1112", "1121", "access_terminated", "account_deactivated", "CONSUMER_SUSPENDED", "organization_on_hold"}
)
_STOPPED = r" (has been|is|was) (\w+ly )?(suspended|disabled|on hold|blocked|locked|banned|deactivated|revoked)"
SUSPENSION_WORDS = re.compile(rf"\b(account|organi[sz]ation|resource|subscription|project|team){_STOPPED}", re.I)

KEY_CODES = frozenset({"API_KEY_INVALID", "invalid_api_key"})
KEY_WORDS = re.compile(rf"\bkey{_STOPPED}", re.I)

MODEL_CODES = frozenset({"1211", "model_not_found"})
MODEL_WORDS = re.compile(
    rf"not a valid model|invalid model|model \S+ (not found|does not exist)|\bmodel( \S+)?{_STOPPED}", re.I
)
RESPONSES_WORDS = re.compile(r"v1/responses|responses api|unsupported_api_for_model", re.I)

THROTTLE_CODES = frozenset({"overloaded_error", "server_is_overloaded", "slow_down", "UNAVAILABLE"})
BUSY_WORDS = re.compile(r"overload|loading|busy|capacity", re.I)

LENGTH_CODES = frozenset({"1261", "context_length_exceeded", "exceed_context_size_error"})
LENGTH_WORDS = re.compile(
    r"prompt is too long|maximum (context|model) length|exceeds the maximum number of tokens|request too large for",
    re.I,
)
CAP_SPENT_WORDS = re.compile(r"could not finish the message because|output limit was reached", re.I)

VISION_WORDS = re.compile(
    r"image input is not supported|not a multi-?modal model|image_url is only supported|at most 0 image"
    r"|(not|n't|that) support (image(s|_url| input)|vision|multi-?modal)|unknown variant .?image_url"
    r"|image(_url|s| inputs?)\W{0,2} (is|are) not supported",
    re.I,
)
IMAGE_COUNT_WORDS = re.compile(
    r"at most \d+ image|too many (\w+ )?images|\d+ images, exceeding|(maximum|limit) of \d+ images"
    r"|number of images .{0,40}exceed|only (supports? )?(one|1|a single) image",
    re.I,
)

REASONING_EXTRACTION = "reasoning_extraction"
"""Anthropic's category for a prompt that asks for the model's inner reasoning. It says nothing of the task."""
