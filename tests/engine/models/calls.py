"""Shorthands that the model tests share."""

import asyncio
from contextlib import asynccontextmanager

from ghostei_engine.models import Message, ModelObserver, open_models
from tests.mock_models import mock_server

HELLO = [Message.user("Hello")]
FORMATS = ["openai/mock", "anthropic/mock", "gemini/mock"]
# Keeps the price list, which is slow to load, out of the tests that are not about it.
PRICE = {"input": 1, "output": 10}


@asynccontextmanager
async def served(handler="ok", model="openai/mock", *, budget=None, observer=None, **settings):
    """A model and the mock server behind it."""
    async with mock_server(handler) as server, open_models(budget=budget, observer=observer) as pool:
        yield pool.model(server.settings(model, **{"price": PRICE, **settings})), server


async def ask(handler="ok", model="openai/mock", *, messages=HELLO, schema=None, seed=None, **settings):
    """One call's reply, and the requests that it took."""
    async with served(handler, model, **settings) as (client, server):
        return await client.generate(messages, schema=schema, seed=seed), server.requests


async def failure(response, model="openai/m", *, messages=HELLO, **settings):
    """The error that a call ends in, and how many requests it made."""
    async with served(response, model, **settings) as (client, server):
        [outcome] = await asyncio.gather(client.generate(messages), return_exceptions=True)
    return outcome, len(server.requests)


class Recorder(ModelObserver):
    def __init__(self):
        self.events = []

    def call_started(self, model):
        self.events.append("started")

    def call_finished(self, model, outcome, duration_s, reply):
        self.events.append(outcome)

    def throttled(self, model, endpoint):
        self.events.append("pushed back")

    def retried(self, model, reason):
        self.events.append(f"retried {reason}")

    def limit_changed(self, model, endpoint, limit):
        self.events.append(limit)
