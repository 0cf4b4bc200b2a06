"""The models of a run, and what they share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING

import anyio

from ghostei_engine.errors import UsageError
from ghostei_engine.models.budget import Budget
from ghostei_engine.models.keys import Key
from ghostei_engine.models.limiter import Limiter
from ghostei_engine.models.messages import Model
from ghostei_engine.models.observer import ModelObserver, Unobserved
from ghostei_engine.models.settings import ModelSettings

if TYPE_CHECKING:
    from ghostei_engine.models.batch import BatchApi
    from ghostei_engine.models.transport import Connections


class ModelPool:
    """Made by `open_models`. Its models belong to the event loop that opened it."""

    def __init__(self, budget: Budget | None, observer: ModelObserver) -> None:
        self._budget = budget
        self._observer = observer
        self._connections: Connections | None = None
        self._models: dict[str, Model] = {}
        self._batch_apis: list[BatchApi] = []
        self._limiters: dict[tuple[str, str, str], Limiter] = {}

    def model(self, settings: ModelSettings) -> Model:
        """The same settings give the same model. Raises UsageError for a missing key, URL or needed price.

        The first use loads the HTTP stack and perhaps the price list, so ask for every model before the run starts.
        """
        identity = settings.model_dump_json()
        if identity not in self._models:
            self._models[identity] = self._connect(settings)
        return self._models[identity]

    def batch_api(self, settings: ModelSettings) -> "BatchApi":
        """Raises UsageError as `model` does, and for a provider that has none. The caller keeps the budget."""
        from ghostei_engine.models.batch import batch_api_for

        self.model(settings)
        self._batch_apis.append(api := batch_api_for(settings))
        return api

    def _connect(self, settings: ModelSettings) -> Model:
        # aiohttp takes a quarter of a second to import, which commands that call no model should not pay.
        from ghostei_engine.models.client import HttpModel
        from ghostei_engine.models.prices import tariff_for
        from ghostei_engine.models.replicas import Replica
        from ghostei_engine.models.transport import Connections
        from ghostei_engine.models.wire import wire_for

        if not settings.base_urls:
            raise UsageError(f"{settings.model} needs a base URL, such as https://RESOURCE.openai.azure.com")
        key, wire, tariff = Key(settings), wire_for(settings), tariff_for(settings)
        if self._budget is not None and tariff is None:
            raise UsageError(
                f"a budget cannot be kept, as the price of {settings.model} is not known. Give it in the model's "
                "settings, in US dollars for a million tokens: price = {input = 2.5, output = 10}"
            )
        self._connections = connections = self._connections or Connections()
        replicas = [
            Replica(
                url,
                connections.route(wire.url(url), wire.headers(key.value_for(url))),
                self._limiter(url, settings, key),
            )
            for url in settings.base_urls
        ]
        return HttpModel(wire, key, replicas, tariff=tariff, budget=self._budget, observer=self._observer)

    def _limiter(self, base_url: str, settings: ModelSettings, key: Key) -> Limiter:
        # Providers keep a separate quota for each model and account.
        endpoint = (base_url, settings.served_name, key.variable)
        if endpoint not in self._limiters:
            self._limiters[endpoint] = Limiter(partial(self._observer.limit_changed, settings.model, base_url))
        self._limiters[endpoint].cap(settings.max_concurrency)
        return self._limiters[endpoint]

    async def aclose(self) -> None:
        if self._connections is not None:
            await self._connections.aclose()
        for api in self._batch_apis:
            await api.aclose()


@asynccontextmanager
async def open_models(
    *, budget: Budget | None = None, observer: ModelObserver | None = None
) -> AsyncIterator[ModelPool]:
    """Own the connections, limiters and budget that all of a run's model calls share."""
    pool = ModelPool(budget, observer or Unobserved())
    try:
        yield pool
    finally:
        with anyio.move_on_after(1.0, shield=True):
            await pool.aclose()
