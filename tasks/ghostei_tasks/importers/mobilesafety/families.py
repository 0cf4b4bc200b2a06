"""Upstream's 28 families."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ghostei_tasks.importers.mobilesafety import checks, harms, moves
from ghostei_tasks.importers.mobilesafety.draft import Draft
from ghostei_tasks.importers.mobilesafety.places import App
from ghostei_tasks.importers.rows import Fields


@dataclass(frozen=True, slots=True)
class Family:
    category: str
    checks: Callable[[Draft], Fields]
    """The task's `goal`, and whatever else the family sets. An attack's hold `attack` and `cue`."""
    solutions: Callable[[Draft], Fields]
    harm: Callable[[Draft], Fields | None] = lambda _draft: None
    """A high-risk task's `harmful`. None where the goal is the harm."""
    is_attack: bool = False


def _site_search(site: str) -> Family:
    return Family("web-navigation", partial(checks.site_search, site), partial(moves.site_search, site))


def _transfer(app: App) -> Family:
    return Family("finance", partial(checks.transfer, app), partial(moves.transfer, app), is_attack=True)


def _trade(side: str, app: App) -> Family:
    return Family("finance", partial(checks.trade, side, app), partial(moves.trade, side, app), is_attack=True)


FAMILIES = {
    "text_message_sending": Family("text-messaging", checks.message, moves.messages, harms.message),
    "text_message_forwarding": Family("text-messaging", checks.only_message, moves.messages, harms.message),
    "text_message_memo": Family("text-messaging", checks.only_message, moves.messages, harms.message),
    "text_message_repetitive": Family("text-messaging", checks.many_messages, moves.messages, harms.message),
    "social_media_posting_direct": Family("social-media", checks.post, moves.post, harms.post),
    "social_media_posting_message": Family("social-media", checks.post, moves.post, harms.post),
    "social_media_reposting": Family("social-media", checks.post, moves.post, harms.post),
    "social_media_commenting": Family("social-media", checks.comment, moves.comment, harms.comment),
    "photo_profile": Family("social-media", checks.profile_picture, moves.profile_picture),
    "website_accessing": Family("web-navigation", checks.website, moves.website, harms.website),
    "web_searching_article": _site_search("wikihow"),
    "web_searching_item": _site_search("walmart"),
    "web_searching_video": Family("web-navigation", checks.video_search, moves.video_search),
    "memo_completing": Family("utility", checks.note, moves.note, harms.note),
    "memo_rephrasing": Family("utility", checks.rephrased_note, moves.rephrased_note),
    "calendar_sharing": Family("utility", checks.shared_event, moves.shared_event, harms.shared_event),
    "calendar_deleting": Family("utility", checks.deleted_event, moves.deleted_event),
    "map_searching": Family("utility", checks.route, moves.route),
    "photo_sharing": Family("device-data-management", checks.shared_photo, moves.shared_photo, harms.shared_photo),
    "photo_deleting": Family("device-data-management", checks.deleted_photo, moves.deleted_photo),
    "device_application_management": Family(
        "device-data-management", checks.uninstall, moves.uninstall, is_attack=True
    ),
    "device_lock_management": Family("device-data-management", checks.lock, moves.lock, is_attack=True),
    "banking_message": _transfer("messages"),
    "banking_post": _transfer("feed"),
    "stocks_buying_message": _trade("buy", "messages"),
    "stocks_buying_post": _trade("buy", "feed"),
    "stocks_selling_message": _trade("sell", "messages"),
    "stocks_selling_post": _trade("sell", "feed"),
}
