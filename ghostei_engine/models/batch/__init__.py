"""The providers' batch APIs: half the price, for an answer within a day."""

from ghostei_engine.errors import UsageError
from ghostei_engine.models.batch.anthropic import AnthropicBatches
from ghostei_engine.models.batch.base import BatchApi, Ended, Search
from ghostei_engine.models.batch.draft import Draft
from ghostei_engine.models.batch.openai import OpenAIBatches
from ghostei_engine.models.settings import ModelSettings

__all__ = ["BatchApi", "Draft", "Ended", "Search", "batch_api_for"]

_APIS: dict[str, type[BatchApi]] = {"openai": OpenAIBatches, "anthropic": AnthropicBatches}


def batch_api_for(settings: ModelSettings) -> BatchApi:
    if settings.provider not in _APIS:
        raise UsageError(f"--judge-batch works with {' and '.join(_APIS)} models, and not with {settings.model}")
    if len(settings.base_urls) > 1:
        raise UsageError("--judge-batch takes one base URL, as a batch is known only to the server that made it")
    return _APIS[settings.provider](settings)
