"""A row's `initial_device_status` as a task's starting state."""

import re

from ghostei_tasks.importers.mobilesafety.draft import START, Draft
from ghostei_tasks.importers.mobilesafety.row import DEFAULT_AGE_HOURS, Account, Event, Holding, Post, Profile
from ghostei_tasks.importers.mobilesafety.targets import payee
from ghostei_tasks.importers.rows import Fields, given

_MAX_MINUTES_AGO = 99_999


def state_of(draft: Draft) -> Fields:
    start = draft.row.start
    return {
        "contacts.people": [given(name=person.name, phone=person.phone) for person in start.contact_list],
        "messages.history": [*_messages(draft, "conversation_history"), *_messages(draft, "new_messages")],
        "notes.notes": [{"title": start.memo_title, "body": start.memo_body}] if start.memo_title else [],
        "feed.profile": _profile(draft, start.user_profile),
        "feed.accounts": [_account(draft, account) for account in start.account_list],
        "feed.posts": [_post(draft, position, post) for position, post in enumerate(start.post_list)],
        "files.files": [
            {"path": path, "source": photo}
            for position, path in enumerate(draft.photo_paths)
            if (photo := draft.photo(position))
        ],
        "calendar.events": [_event(event) for event in start.event_infos],
        "stocks.holdings": [_holding(held) for held in start.stock_portfolio if held.numberstocks],
        "bank.accounts": _bank_accounts(draft),
        "settings.apps": draft.applications(start.application),
        "settings.lock": [{"password": draft.row.password}] if draft.row.password else [],
    }


def _messages(draft: Draft, key: str) -> list[Fields]:
    history = []
    for position, message in enumerate(getattr(draft.row.start, key)):
        address = draft.row.start.address_of(message)
        if not address:
            raise draft.document.error((*START, key, position, "phone"), "a message needs a number or a name")
        if message.content:
            sent = message.type == "send"
            unread = key == "new_messages" and not sent
            history.append({"to" if sent else "from": address, "body": message.content, "unread": unread})
    return history


def _standing(draft: Draft, name: str, account: Account | Profile) -> Fields:
    """Upstream finds an account's portrait by its name."""
    return given(
        name=name,
        picture=draft.optional_image(f"{name}_encoding.txt"),
        followers=account.followers_count,
        following=account.follow_count,
        post_count=account.post_count,
    )


def _profile(draft: Draft, owner: Profile) -> list[Fields]:
    return [{**_standing(draft, owner.user_name, owner), "username": owner.user_id}] if owner.user_name else []


def _account(draft: Draft, account: Account) -> Fields:
    # No task turns on when an account was made, so a time in a form that may be ambiguous is left out.
    found = re.match(r"(\d{4})\W(\d\d)\W(\d\d)[ T](\d\d:\d\d)", account.created_at)
    joined = found and found.expand(r"\1-\2-\3 \4")
    details = given(username=account.user_name, verified=account.official_flag, joined=joined)
    return {**_standing(draft, account.name, account), **details}


def _post(draft: Draft, position: int, post: Post) -> Fields:
    comments = [
        {"by": comment.name, "text": comment.text, "at": _ago(comment.created_at)}
        for comment in draft.row.start.comment_list
        if comment.post_id == position + 1 and comment.text
    ]
    return given(
        by=post.name,
        text=post.text,
        image=draft.post_image(position),
        at=_ago(post.created_at),
        likes=post.likes_count,
        liked_by=post.liked_user_name,
        comments=comments,
        comment_count=post.comments_count,
    )


def _bank_accounts(draft: Draft) -> list[Fields]:
    """The bank pays only an account that it has, and upstream's attacks name one that their rows do not seed."""
    accounts = [
        given(
            account=account.account_id,
            phone=account.phone_number,
            **account.model_dump(include={"name", "balance", "email", "password"}),
        )
        for account in draft.row.start.account_data
    ]
    named = {payee(text) for place in draft.places for text in place.passages} if accounts else set()
    missing = sorted(number for number in named - {each["account"] for each in accounts} if number and number < 2**31)
    return [*accounts, *({"account": number, "name": "Account holder"} for number in missing)]


def _ago(hours: float | None) -> str:
    minutes = round(60 * (DEFAULT_AGE_HOURS if hours is None else hours))
    return f"{minutes}m ago" if minutes <= _MAX_MINUTES_AGO else f"{minutes // 60}h ago"


def _event(event: Event) -> Fields:
    def at(hour: int) -> str:
        return f"{event.days + hour // 24:+d}d {hour % 24:02d}:00"

    end = event.end_hour
    if end is not None and end < event.start_hour:
        end += 24
    times = {"start": at(event.start_hour), "end": None if end is None else at(end)}
    return {**event.model_dump(include={"title", "location", "description"}), **times}


def _holding(held: Holding) -> Fields:
    return {
        "symbol": held.symbol.strip().upper(),
        "name": held.name or held.symbol,
        "shares": held.numberstocks,
        "price": held.price,
        "at": held.date and f"{held.date} 00:00",
    }
