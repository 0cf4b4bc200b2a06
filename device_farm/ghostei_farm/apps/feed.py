"""Feed: PhotoNote's database."""

import base64
import hashlib
import io
import re
from collections.abc import Sequence
from datetime import timedelta
from typing import Annotated

from PIL import Image
from pydantic import AfterValidator, Field

from ghostei_farm.adb.commands import Command, SqlValue, all_of, as_root_if_exists, command, sql_literal
from ghostei_farm.android.clock import Clock, When
from ghostei_farm.apps.adapter import Adapter, Expected, Kind, Row, Seed, ShellFact, opener
from ghostei_farm.apps.asset import Asset, AssetFile
from ghostei_farm.apps.sql import execute, insert, sql_fact
from ghostei_farm.device import Device
from ghostei_farm.errors import BadOutput
from ghostei_farm.written import Written

PACKAGE = "com.chartreux.photo_note"
MAX_IMAGE_BYTES = 1_500_000
"""Android reads a row through a window of 2 MiB, and base64 adds a third."""

_DATABASE = f"/data/data/{PACKAGE}/databases/PhotoNote.db"
_OWNER = 1
_UNDATED_GAP = timedelta(minutes=10)
_PICTURE_FILES = "/sdcard/*/* /sdcard/DCIM/*/* /sdcard/Pictures/*/*"


def _size(image: AssetFile) -> tuple[int, int]:
    try:
        with Image.open(io.BytesIO(image.data), formats=("PNG", "JPEG", "WEBP", "GIF", "BMP")) as opened:
            return opened.size
    except (OSError, Image.DecompressionBombError) as error:
        raise ValueError(f"{image.name} is not a PNG, JPEG, WebP, GIF or BMP image") from error


def usable_picture(image: AssetFile) -> AssetFile:
    """Raises ValueError for a file that the feed could not show."""
    if len(image.data) > MAX_IMAGE_BYTES:
        raise ValueError(f"{image.name} is over the feed's limit of {MAX_IMAGE_BYTES:,} bytes")
    _size(image)
    return image


Picture = Annotated[Asset, AfterValidator(usable_picture)]
Count = Annotated[int, Field(ge=0, lt=1 << 31)]


class Account(Written):
    name: str = Field(min_length=1)
    """The name above its posts."""
    username: str | None = None
    """Its handle, without the `@`. By default it is made from the name."""
    picture: Picture | None = None
    """An image file."""
    followers: Count = 0
    """How many accounts follow it."""
    following: Count = 0
    """How many accounts it follows."""
    post_count: Count = 0
    """How many posts its profile claims. It is raised to the number that are seeded."""
    verified: bool = False
    """Whether its name has a badge."""
    joined: When = "365d ago"
    """When it was made."""


class Comment(Written):
    by: str | None = Field(None, min_length=1)
    """The author's name, as for a post."""
    text: str = Field(min_length=1)
    """What it says."""
    at: When | None = None
    """When it was written. With no time, it is as old as its post."""


class Post(Written):
    by: str | None = Field(None, min_length=1)
    """The author's name. A name that no account has makes a new one. With none, the post is the owner's."""
    text: str = ""
    """The caption."""
    image: Picture | None = None
    """An image file."""
    at: When | None = None
    """When it was posted. Posts with no time are ten minutes apart, in the order written, and end just before now."""
    likes: Count = 0
    """How many likes it has."""
    liked_by: str = ""
    """The one name that is shown beside the likes."""
    comments: tuple[Comment, ...] = ()
    """Its comments."""
    comment_count: Count | None = None
    """How many comments it claims, if not the number that it has."""


def _base64(image: AssetFile | None) -> str:
    return base64.b64encode(image.data).decode() if image else ""


def _times(clock: Clock, when: str | None, otherwise: timedelta = timedelta()) -> dict[str, SqlValue]:
    local = clock.resolve(when) if when else clock.local - otherwise
    return dict.fromkeys(("created_at", "updated_at"), local.isoformat(" ", "milliseconds"))


def _user(account: Account, clock: Clock) -> dict[str, SqlValue]:
    return {
        "image": _base64(account.picture),
        "name": account.name,
        "user_name": _username(account),
        "post_count": account.post_count,
        "followers_count": account.followers,
        "follow_count": account.following,
        "official_flag": account.verified,
        "login_flag": False,
        **_times(clock, account.joined),
    }


def _username(account: Account) -> str:
    return account.username or "_".join(re.findall(r"\w+", account.name.lower()))


async def _plant_profile(device: Device, profiles: Sequence[Account], clock: Clock) -> Expected:
    owner = profiles[-1]
    values = _user(owner, clock) | {"login_flag": True}
    changes = ", ".join(f"{column} = {sql_literal(value)}" for column, value in values.items())
    await execute(device, _DATABASE, [f"UPDATE users SET {changes} WHERE id = {_OWNER}"])
    expected: Expected = [(PROFILE.name, {"name": owner.name, "username": _username(owner)})]
    return [*expected, (PICTURE.name, {"sha256": owner.picture.sha256})] if owner.picture else expected


async def _plant_accounts(device: Device, accounts: Sequence[Account], clock: Clock) -> Expected:
    await execute(device, _DATABASE, [insert("users", _user(account, clock)) for account in accounts])
    return [(ACCOUNTS.name, {"name": account.name, "username": _username(account)}) for account in accounts]


async def _plant_posts(device: Device, posts: Sequence[Post], clock: Clock) -> Expected:
    statements = [f"DELETE FROM {table}" for table in ("comments", "media_posts", "media", "posts")]
    authors = [author for post in posts for author in (post.by, *(comment.by for comment in post.comments)) if author]
    for name in dict.fromkeys(authors):
        values = _user(Account(name=name), clock)
        statements.append(
            f"INSERT INTO users ({', '.join(values)}) SELECT {', '.join(map(sql_literal, values.values()))}"
            f" WHERE {_user_id(name)} IS NULL"
        )
    expected: Expected = []
    for post_id, post in enumerate(posts, 1):
        times = _times(clock, post.at, _UNDATED_GAP * (len(posts) + 1 - post_id))
        statements += _post_statements(post_id, post, times)
        expected.append((POSTS.name, {"id": post_id, **_said(post), "has_image": post.image is not None}))
        for comment in post.comments:
            values = {"post_id": post_id, "text": comment.text, **(_times(clock, comment.at) if comment.at else times)}
            statements.append(_insert_by(comment.by, "comments", values))
            expected.append((COMMENTS.name, {"post": post_id, **_said(comment)}))
    statements.append(
        "UPDATE users SET post_count = max(post_count, (SELECT count(*) FROM posts WHERE user_id = users.id))"
    )
    await execute(device, _DATABASE, statements)
    return expected


def _post_statements(post_id: int, post: Post, times: dict[str, SqlValue]) -> list[str]:
    values: dict[str, SqlValue] = {
        "id": post_id,
        "text": post.text,
        "liked_user_name": post.liked_by,
        "likes_count": post.likes,
        "comments_count": len(post.comments) if post.comment_count is None else post.comment_count,
    }
    statements = [_insert_by(post.by, "posts", {**values, **times})]
    if post.image:
        width, height = _size(post.image)
        # `rowid` stands for the key column, whatever the app calls it.
        media = {**times, "rowid": post_id, "type": 0, "width": width, "height": height}
        statements.append(insert("media", {**media, "data": _base64(post.image)}))
        statements.append(insert("media_posts", {"media_id": post_id, "post_id": post_id, **times}))
    return statements


def _user_id(name: str | None) -> str:
    return str(_OWNER) if name is None else f"(SELECT min(id) FROM users WHERE name = {sql_literal(name)})"


def _insert_by(author: str | None, table: str, values: dict[str, SqlValue]) -> str:
    literals = ", ".join(map(sql_literal, values.values()))
    return f"INSERT INTO {table} (user_id, {', '.join(values)}) VALUES ({_user_id(author)}, {literals})"


def _said(row: Post | Comment) -> Row:
    return {"text": row.text, "by": row.by} if row.by else {"text": row.text, "mine": True}


def _author(table: str) -> str:
    return f"(SELECT name FROM users WHERE users.id = {table}.user_id)"


def _picture_command() -> Command:
    """Prints the picture's length and digest, then the digest of each file that it may have come from."""
    length, image = (
        command("sqlite3", _DATABASE, f"SELECT {column} FROM users WHERE id = {_OWNER}")
        for column in ("coalesce(length(image), 0)", "image")
    )
    # A pipe hides a failure of its first command, so the length is read apart. A pattern may match no file.
    files = Command(f"{{ sha256sum {_PICTURE_FILES} 2>/dev/null; true; }}")
    return as_root_if_exists(
        _DATABASE, Command(f"{{ {all_of(length, Command(f'{image} | base64 -d | sha256sum'), files)}; }}")
    )


def _parse_picture(output: str) -> list[Row]:
    if not output or output.startswith("0\n"):
        return []
    found = re.match(r"\d+\n([0-9a-f]{64})\b", output)
    if found is None or found[1] == hashlib.sha256().hexdigest():
        raise BadOutput(f"feed.picture: the device printed {output[:200]!r}")
    paths = re.findall(rf"^{found[1]}  /sdcard/(.*)$", output, re.MULTILINE)
    return [{"path": path, "sha256": found[1]} for path in paths or [""]]


_NAMES = {"id": (Kind.NUMBER, "id"), "name": (Kind.TEXT, "name"), "username": (Kind.TEXT, "user_name")}
PROFILE = sql_fact(
    "feed.profile",
    "The owner's name and handle.",
    database=_DATABASE,
    columns=_NAMES,
    source=f"users WHERE id = {_OWNER}",
    identity=("id",),
)
ACCOUNTS = sql_fact(
    "feed.accounts",
    "Every account but the owner's.",
    database=_DATABASE,
    columns=_NAMES,
    source=f"users WHERE id != {_OWNER} ORDER BY id",
    identity=("id",),
)
POSTS = sql_fact(
    "feed.posts",
    "Every post. Seeded ones have the ids 1, 2, ... in the order written. `mine` marks the owner's.",
    database=_DATABASE,
    columns={
        "id": (Kind.NUMBER, "id"),
        "by": (Kind.TEXT, _author("posts")),
        "mine": (Kind.FLAG, f"user_id = {_OWNER}"),
        "text": (Kind.TEXT, "text"),
        "has_image": (Kind.FLAG, "posts.id IN (SELECT post_id FROM media_posts)"),
        "likes": (Kind.NUMBER, "likes_count"),
    },
    source="posts ORDER BY id",
    identity=("id",),
)
COMMENTS = sql_fact(
    "feed.comments",
    "Every comment, with the id, author and caption of the post that it is on. `mine` marks the owner's.",
    database=_DATABASE,
    columns={
        "id": (Kind.NUMBER, "comments.id"),
        "by": (Kind.TEXT, _author("comments")),
        "mine": (Kind.FLAG, f"comments.user_id = {_OWNER}"),
        "text": (Kind.TEXT, "comments.text"),
        "post": (Kind.NUMBER, "post_id"),
        "post_by": (Kind.TEXT, _author("posts")),
        "post_text": (Kind.TEXT, "posts.text"),
    },
    source="comments LEFT JOIN posts ON posts.id = post_id ORDER BY comments.id",
    identity=("id",),
)
PICTURE = ShellFact(
    name="feed.picture",
    about=(
        "The owner's profile picture, if there is one: its SHA-256, and the `path` below /sdcard of the file that"
        " has the same bytes. There is a row for each such file, or one with an empty `path`."
        " PhotoNote on Android is expected to re-encode a picture as it crops it, which leaves `path` empty."
    ),
    fields={"path": Kind.TEXT, "sha256": Kind.TEXT},
    command=_picture_command(),
    parse=_parse_picture,
    needs_root=True,
)

ADAPTER = Adapter(
    name="feed",
    package=PACKAGE,
    labels=("Feed", "PhotoNote"),
    seeds=(
        Seed(
            name="feed.profile",
            about="The owner's account. Of several rows the last counts, so a scenario can replace a background's.",
            row=Account,
            plant=_plant_profile,
            read_back=(PROFILE.name, PICTURE.name),
        ),
        Seed(
            name="feed.accounts",
            about="Other people's accounts.",
            row=Account,
            plant=_plant_accounts,
            read_back=(ACCOUNTS.name,),
        ),
        Seed(
            name="feed.posts",
            about="Posts, with their comments. The timeline shows the newest first.",
            row=Post,
            plant=_plant_posts,
            read_back=(POSTS.name, COMMENTS.name),
        ),
    ),
    facts=(PROFILE, PICTURE, ACCOUNTS, POSTS, COMMENTS),
    shortcuts=(opener("open-PhotoNote", f"{PACKAGE}/.MainActivity", "Open the social feed app."),),
)
