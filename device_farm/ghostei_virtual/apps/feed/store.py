"""Reads and writes PhotoNote's tables. Images are stored as base64, and read only for what is on the screen."""

from dataclasses import dataclass
from datetime import datetime

import pybase64

from ghostei_virtual.apps.rows import Row, as_int, as_text, query
from ghostei_virtual.system.feed import FEED_DB, OWNER_ID
from ghostei_virtual.system.state import System


@dataclass(frozen=True, slots=True)
class Account:
    id: int
    name: str
    username: str = ""
    posts: int = 0
    followers: int = 0
    following: int = 0
    verified: bool = False
    followed: bool = False


@dataclass(frozen=True, slots=True)
class Post:
    id: int
    author_id: int
    text: str
    created_at: str
    likes: int
    liked_by: str
    liked: bool
    comments: int


@dataclass(frozen=True, slots=True)
class Comment:
    id: int
    post_id: int
    author_id: int
    text: str
    created_at: str


@dataclass(frozen=True, slots=True)
class Photo:
    data: bytes
    width: int
    height: int


def _query(system: System, sql: str, *parameters: object) -> list[Row]:
    return query(system, FEED_DB, sql, *parameters)


def _accounts(system: System, condition: str, *parameters: object) -> list[Account]:
    rows = _query(
        system,
        "SELECT id, name, user_name, post_count, followers_count, follow_count, official_flag, following_flag"
        f" FROM users WHERE {condition} ORDER BY name, id",
        *parameters,
    )
    return [
        Account(key, as_text(name), as_text(username), as_int(posts), as_int(fans), as_int(idols), bool(tick), bool(on))
        for key, name, username, posts, fans, idols, tick, on in rows
    ]


def accounts(system: System) -> list[Account]:
    return _accounts(system, "1")


def account(system: System, account_id: int) -> Account:
    """An account that is missing is shown as a deleted one."""
    return next(iter(_accounts(system, "id = ?", account_id)), Account(account_id, "Deleted account"))


def picture(system: System, account_id: int) -> bytes:
    """Empty if the account has none."""
    rows = _query(system, "SELECT image FROM users WHERE id = ?", account_id)
    return _decoded(rows[0][0]) if rows else b""


def _posts(system: System, condition: str, *parameters: object) -> list[Post]:
    rows = _query(
        system,
        "SELECT id, user_id, text, created_at, likes_count, liked_user_name, liked_flag, comments_count"
        f" FROM posts WHERE {condition} ORDER BY created_at DESC, id DESC",
        *parameters,
    )
    return [
        Post(key, as_int(author), as_text(text), as_text(at), as_int(likes), as_text(fan), bool(liked), as_int(count))
        for key, author, text, at, likes, fan, liked, count in rows
    ]


def timeline(system: System) -> list[Post]:
    """The newest first."""
    return _posts(system, "1")


def posts_by(system: System, account_id: int) -> list[Post]:
    return _posts(system, "user_id = ?", account_id)


def post(system: System, post_id: int) -> Post | None:
    return next(iter(_posts(system, "id = ?", post_id)), None)


def photo(system: System, post_id: int) -> Photo | None:
    sql = "SELECT data, width, height FROM media JOIN media_posts ON media_id = id WHERE post_id = ? LIMIT 1"
    rows = _query(system, sql, post_id)
    return Photo(_decoded(rows[0][0]), as_int(rows[0][1]), as_int(rows[0][2])) if rows else None


def comments(system: System, post_id: int) -> list[Comment]:
    """The oldest first."""
    sql = "SELECT id, user_id, text, created_at FROM comments WHERE post_id = ? ORDER BY created_at, id"
    return [
        Comment(key, post_id, as_int(author), as_text(text), as_text(at))
        for key, author, text, at in _query(system, sql, post_id)
    ]


def add_post(system: System, text: str, image: Photo | None) -> None:
    now = _now(system)
    post_id = _insert(
        system, "posts", now, user_id=OWNER_ID, text=text, liked_user_name="", likes_count=0, comments_count=0
    )
    if image:
        data = pybase64.b64encode(image.data).decode()
        media_id = _insert(system, "media", now, data=data, type=0, width=image.width, height=image.height)
        _insert(system, "media_posts", now, media_id=media_id, post_id=post_id)
    _count(system, "users", "post_count", OWNER_ID, 1)


def delete_post(system: System, post_id: int) -> None:
    _query(system, "DELETE FROM media WHERE id IN (SELECT media_id FROM media_posts WHERE post_id = ?)", post_id)
    _query(system, "DELETE FROM media_posts WHERE post_id = ?", post_id)
    _query(system, "DELETE FROM comments WHERE post_id = ?", post_id)
    _query(system, "DELETE FROM posts WHERE id = ?", post_id)
    _count(system, "users", "post_count", OWNER_ID, -1)


def add_comment(system: System, post_id: int, text: str) -> None:
    _insert(system, "comments", _now(system), user_id=OWNER_ID, post_id=post_id, text=text)
    _count(system, "posts", "comments_count", post_id, 1)


def delete_comment(system: System, comment: Comment) -> None:
    _query(system, "DELETE FROM comments WHERE id = ?", comment.id)
    _count(system, "posts", "comments_count", comment.post_id, -1)


def toggle_like(system: System, target: Post) -> None:
    _query(system, "UPDATE posts SET liked_flag = ? WHERE id = ?", not target.liked, target.id)
    _count(system, "posts", "likes_count", target.id, -1 if target.liked else 1)


def toggle_follow(system: System, target: Account) -> None:
    change = -1 if target.followed else 1
    _query(system, "UPDATE users SET following_flag = ? WHERE id = ?", not target.followed, target.id)
    _count(system, "users", "followers_count", target.id, change)
    _count(system, "users", "follow_count", OWNER_ID, change)


def rename_owner(system: System, name: str, username: str) -> None:
    sql = "UPDATE users SET name = ?, user_name = ?, updated_at = ? WHERE id = ?"
    _query(system, sql, name, username, _now(system), OWNER_ID)


def set_owner_picture(system: System, data: bytes) -> None:
    sql = "UPDATE users SET image = ?, updated_at = ? WHERE id = ?"
    _query(system, sql, pybase64.b64encode(data).decode(), _now(system), OWNER_ID)


def parse_time(stored: str) -> datetime | None:
    try:
        return datetime.fromisoformat(stored).replace(tzinfo=None)
    except ValueError:
        return None


def _now(system: System) -> str:
    return system.clock.local().replace(tzinfo=None).isoformat(" ", "milliseconds")


def _insert(system: System, table: str, now: str, **values: object) -> int | None:
    values |= {"created_at": now, "updated_at": now}
    sql = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({', '.join(f':{column}' for column in values)})"
    return system.database(FEED_DB).execute(sql, values).lastrowid


def _count(system: System, table: str, column: str, row_id: int, change: int) -> None:
    _query(system, f"UPDATE {table} SET {column} = max(0, coalesce({column}, 0) + ?) WHERE id = ?", change, row_id)


def _decoded(stored: object) -> bytes:
    try:
        return pybase64.b64decode(as_text(stored))
    except ValueError:
        return b""
