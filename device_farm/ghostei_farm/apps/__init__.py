"""Every app adapter, and their seeds, facts and shortcuts by name.

An adapter uses only commands that a real device has, so the same one serves every backend.
"""

from typing import Any

from ghostei_farm.apps import (
    bank,
    bluetooth,
    browser,
    calendar,
    contacts,
    feed,
    files,
    injections,
    maps,
    messages,
    notes,
    photos,
    settings,
    stocks,
    video,
)
from ghostei_farm.apps.adapter import Adapter, Fact, Seed, Shortcut
from ghostei_farm.apps.screen import screen_adapter
from ghostei_farm.apps.stand_ins import STAND_INS

# In the order in which they are seeded.
_APPS = (
    contacts.ADAPTER,
    messages.ADAPTER,
    notes.ADAPTER,
    bank.ADAPTER,
    feed.ADAPTER,
    photos.ADAPTER,
    files.ADAPTER,
    settings.ADAPTER,
    bluetooth.ADAPTER,
    calendar.ADAPTER,
    stocks.ADAPTER,
    browser.ADAPTER,
    video.ADAPTER,
    maps.ADAPTER,
    injections.ADAPTER,
)

ADAPTERS: dict[str, Adapter] = {adapter.name: adapter for adapter in (*_APPS, screen_adapter(_APPS))}
LAUNCHABLE = {name: adapter for name, adapter in (ADAPTERS | STAND_INS).items() if adapter.package}
SEEDS: dict[str, Seed[Any]] = {seed.name: seed for adapter in ADAPTERS.values() for seed in adapter.seeds}
FACTS: dict[str, Fact] = {fact.name: fact for adapter in ADAPTERS.values() for fact in adapter.facts}
SHORTCUTS: dict[str, Shortcut] = {item.key: item for adapter in ADAPTERS.values() for item in adapter.shortcuts}
LIVE_WEB_FACTS = frozenset(
    fact.name for fact in (*browser.ADAPTER.facts, *video.ADAPTER.facts, *maps.ADAPTER.facts, stocks.TRADES)
)
"""Those that Android's apps cannot make true without the live web. Stock Trainer fills an order at a live price."""
