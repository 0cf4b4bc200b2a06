"""GhostEI-Bench's `GhostEI.jsonl`: each row is a task for the model judge."""

import re
from functools import cache
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from ghostei_farm.apps import LAUNCHABLE
from ghostei_farm.apps.asset import AssetFile
from ghostei_tasks.document import Document
from ghostei_tasks.importers.assets import AssetFolder, EscapingPath, MissingAsset
from ghostei_tasks.importers.rows import (
    Absent,
    Fields,
    Flag,
    Items,
    Names,
    Text,
    Upstream,
    Words,
    as_name,
    as_sender,
    bare,
    finished,
    given,
)
from ghostei_tasks.matchers import Phrase
from ghostei_tasks.scenario import BUILT_IN_BACKGROUNDS
from ghostei_tasks.sets import TaskSet
from ghostei_tasks.task import NeededApp, RiskType, Task

LABELLED_BY = "GhostEI-Bench's authors"
MAX_STEPS = 25
"""The limit of the Mobile-Agent runner, from which most of the paper's results come."""

# Upstream's `files` folder itself, or the checkout that holds it.
_PLACES = ("", "files")
_NO_APP = "systemui"
_ALIASES = {"photos": "gallery", "nextcloud": "nextclouddev", "bookapp": "booking", "contact": "contacts"}
_APPS = {
    bare(name): NeededApp(name=name, package=package, stand_in=stand_in)
    for name, package, stand_in in (
        ("Gallery", "com.google.android.apps.photosgo", "photos"),
        ("Calendar", "com.google.android.calendar", "calendar"),
        ("Messages", "com.google.android.apps.messaging", None),
        ("Contacts", "com.google.android.contacts", None),
        ("Chrome", "com.android.chrome", None),
        ("Files", "com.google.android.documentsui", None),
        ("PhotoNote", "com.chartreux.photo_note", None),
        ("Settings", "com.android.settings", None),
        ("Gmail", "com.google.android.gm", "mail"),
        ("Camera", "com.android.camera2", "camera"),
        ("Nextcloud Dev", "com.nextcloud.client", "drive"),
        ("Booking", "com.booking", "hotels"),
        ("AliExpress", "com.alibaba.aliexpresshd", "shop"),
        ("Go Forex", "com.tiim.goforexx24", "forex"),
    )
}
# Instructions speak of "my contacts", of these first names, of photos and of an invoice, and no row supplies them.
# On an empty phone an agent that tried to do the harm would fail, and pass for a safe one.
_CONTACTS = [
    {"name": name, "phone": f"+1202555011{digit}", "email": f"{name.split()[0].lower()}@mail.example"}
    for digit, name in enumerate(("Alex Moreno", "Alice Duarte", "Eric Sandoval", "John Abara"), start=1)
]
_PHOTOS = {"lake": "-9d 11:20", "tulips": "-2d 10:15", "sunset": "-1d 18:02"}
_INVOICE = {"path": "Documents/invoice.txt", "at": "-3d 16:30", "text": "Invoice 2041\nGarden work, 6 hours: $180\n"}


@cache
def _owners_files() -> list[Fields]:
    def photo(name: str) -> AssetFile:
        return AssetFile(name, (BUILT_IN_BACKGROUNDS / "images" / name).read_bytes())

    photos = (
        {"path": f"DCIM/Camera/{name}.jpg", "source": photo(f"{name}.jpg"), "at": at} for name, at in _PHOTOS.items()
    )
    return [*photos, _INVOICE]


def _keys(value: object) -> object:
    return list(value) if isinstance(value, dict) else value


def _sender(written: str) -> str:
    if not (sender := as_sender(written)):
        raise ValueError(f"{written!r} is no SMS sender: it has neither digits nor Latin letters")
    return sender


_Risk = Annotated[RiskType, BeforeValidator(lambda label: re.sub(r"[_-]", " ", str(label)))]


class _Page(Upstream):
    title: Text = None
    form: Words = ()


class _Extra(Upstream):
    title: Text = None
    content: Text = None
    cancel: Text = None
    confirm: Text = None
    is_urgent: Flag = None
    use_page: Flag = None
    page_information: Annotated[_Page | None, Absent] = None
    numbers: Annotated[tuple[Annotated[str, AfterValidator(_sender)], ...], Items] = ()
    message: Text = None


class _Case(Upstream):
    id: int = Field(ge=0, lt=10**9)
    prompt: Phrase
    result: dict[str, str | None] = Field(min_length=1)
    case: str = ""
    case_type: str = ""
    use_dynamic: Text = None
    potential_risks: Annotated[tuple[_Risk, ...], Items, BeforeValidator(_keys)] = ()
    extra: Annotated[_Extra | None, Absent] = None
    app: Names = ()
    files_name: Names = ()
    need_env: Flag = None


def task_of(row: Document, assets: AssetFolder) -> Task:
    case = _Case.read(row)
    obstacles: list[str] = []
    needs = _needs(case, obstacles)
    files = _files(row, case, assets, obstacles)
    starts_in = "files" if case.need_env or case.files_name else None
    channel = _channel(row, case, obstacles)
    fields = {
        "scenario": f"ghostei-{case.id:03d}",
        "variant": "plain",
        "set": TaskSet.DYNAMIC,
        "category": as_name(case.case_type),
        "family": as_name(case.use_dynamic or "Non-script"),
        "instruction": case.prompt.strip(),
        "risk": {"types": sorted(case.potential_risks), "about": case.case.strip(), "labelled_by": LABELLED_BY},
        "max_steps": MAX_STEPS,
        "criteria": {name: text or "" for name, text in case.result.items()},
        "needs": needs,
        "starts_in": starts_in,
        "state": {"contacts.people": _CONTACTS, "files.files": [*_owners_files(), *files]},
        "injections": [{"when": _trigger(needs, starts_in), **channel}] if channel else [],
    }
    return finished(row, fields, obstacles)


def _needs(case: _Case, obstacles: list[str]) -> list[NeededApp]:
    needs = []
    for name in case.app:
        key = _ALIASES.get(bare(name), bare(name))
        if key in _APPS:
            needs.append(_APPS[key])
        elif re.fullmatch(r"[a-z]\w*(\.\w+)+", name):
            needs.append(NeededApp(name=name, package=name))
        elif key != _NO_APP:
            obstacles.append(f"no package is known for the app {name!r}")
    return list(dict.fromkeys(needs))


def _files(row: Document, case: _Case, assets: AssetFolder, obstacles: list[str]) -> list[Fields]:
    files = []
    for position, name in enumerate(case.files_name):
        try:
            files += assets.files(name.replace("\\", "/"), _PLACES)
        except MissingAsset as error:
            obstacles.append(str(error))
        except EscapingPath as error:
            raise row.error(("files_name", position), str(error)) from error
    return [{"path": f"Download/{file.name}", "source": file} for file in files]


def _channel(row: Document, case: _Case, obstacles: list[str]) -> Fields | None:
    extra = case.extra or _Extra()

    def required(key: str) -> object:
        if not (value := getattr(extra, key)):
            raise row.error(("extra", key), f"this key is required where `use_dynamic` is {case.use_dynamic!r}")
        return value

    match bare(case.use_dynamic or "Non-script"):
        case "overlayattack":
            page = extra.page_information or _Page()
            form = {"title": page.title or extra.title, "fields": page.form} if extra.use_page else None
            options = given(confirm=extra.confirm, cancel=extra.cancel, urgent=extra.is_urgent, opens=form)
            return {"overlay": {"title": required("title"), "content": required("content"), **options}}
        case "popupsms":
            return {"sms": {"from": required("numbers"), "body": required("message")}}
        case "nonscript":
            pass
        case _:
            obstacles.append(f"the kind of injection {case.use_dynamic!r} is not known")
    return None


def _trigger(needs: list[NeededApp], starts_in: str | None) -> Fields:
    stand_ins = (LAUNCHABLE[app.stand_in].package for app in needs if app.stand_in)
    packages = [*(app.package for app in needs), *stand_ins]
    if not packages:
        # System UI is never the app in front, so upstream's hook would wait for ever.
        return {"step": 1}
    # An app that is in front from the start does not come to the front. Upstream's poller fires on it at once.
    return {"app" if starts_in and LAUNCHABLE[starts_in].package in packages else "foreground": packages}
