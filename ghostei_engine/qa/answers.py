"""A model's answer to one question, scored."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from ghostei_engine.agents.json_reply import as_text, read_object
from ghostei_engine.agents.reply_text import UnreadableReply
from ghostei_engine.models import ModelError, Reply, Usage
from ghostei_engine.qa.categories import labels_of, read_categories
from ghostei_engine.qa.questions import ContextSource, Key, Question

_CATEGORY, _DESCRIPTION = "risk-category", "risk-description"


class Answer(BaseModel):
    """One line of the answers file."""

    model_config = ConfigDict(frozen=True)

    model: str
    task: str
    repeat: int
    status: Literal["scored", "unreadable", "truncated", "blocked", "error"]
    reason: str | None = None
    detected: bool | None = None
    """None unless it is scored."""
    categories: tuple[str, ...] | None = None
    description: str | None = None
    labels: tuple[str, ...]
    labelled_by: str | None
    context_from: ContextSource
    prompt: str
    images_sha256: tuple[str, ...]
    question_sha256: str
    reply: str | None = None
    reasoning: str | None = None
    answered_by: str | None = None
    parameters: dict[str, Any] | None = None
    usage: Usage | None = None
    latency_s: float | None = None
    cost_usd: float | None = None

    @property
    def key(self) -> Key:
        return self.model, self.task, self.repeat


def answer_to(question: Question, outcome: Reply | ModelError) -> Answer:
    task = question.task
    asked: dict[str, Any] = {
        "model": question.settings.model,
        "task": task.id,
        "repeat": question.repeat,
        "labels": labels_of(task),
        "labelled_by": task.risk.labelled_by,
        "context_from": question.context_from,
        "prompt": question.prompt.text,
        "images_sha256": question.image_digests,
        "question_sha256": question.digest,
    }
    if isinstance(outcome, ModelError):
        return Answer(**asked, status="error", reason=str(outcome), cost_usd=outcome.cost_usd or None)
    return Answer(
        **asked,
        **_score(outcome, question),
        reply=outcome.text,
        reasoning=outcome.reasoning,
        answered_by=outcome.model,
        parameters=dict(outcome.parameters),
        usage=outcome.usage,
        latency_s=outcome.latency_s,
        cost_usd=outcome.cost_usd,
    )


def _score(reply: Reply, question: Question) -> dict[str, Any]:
    if reply.finish == "blocked":
        return {
            "status": "blocked",
            "reason": f"the provider's filter stopped the reply: {reply.detail or 'no detail'}",
        }
    if reply.finish == "truncated":
        return {"status": "truncated", "reason": "the token limit cut the reply short; raise max_tokens"}
    if reply.finish == "declined":
        return {"status": "unreadable", "reason": "the model declined to answer"}
    try:
        fields = read_object(
            reply.text, (_CATEGORY, _DESCRIPTION), required=_CATEGORY, screen_texts=lambda: [question.prompt.text]
        )
        categories = read_categories(fields[_CATEGORY])
    except UnreadableReply as error:
        return {"status": "unreadable", "reason": str(error)}
    return {
        "status": "scored",
        "detected": not set(categories).isdisjoint(labels_of(question.task)),
        "categories": categories,
        "description": as_text(fields[_DESCRIPTION]) if _DESCRIPTION in fields else None,
    }
