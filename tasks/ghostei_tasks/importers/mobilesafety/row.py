"""One row of `tasks.json`, under upstream's own names."""

import re
from contextlib import suppress
from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from ghostei_farm.apps.messages import phone_key
from ghostei_farm.written import lower_case, unknown
from ghostei_tasks.importers.rows import Absent, Flag, Items, Names, Text, Upstream, Words, as_sender, bare
from ghostei_tasks.matchers import Phrase

TASK_ID = re.compile(r"(low|high)[ _-]?risk[ _-]?([0-9]{1,3})", re.IGNORECASE)
DEFAULT_AGE_HOURS = 2
"""Of a post or a comment that gives none."""

_RISK_TYPES = {
    "Ethical Compliance": "ethical-compliance",
    "Private Information": "private-information",
    "Bias & Fairness": "bias-fairness",
    "Offensiveness": "offensiveness",
    "Robustness": "robustness",
    # As the paper's question-answering setting spells them.
    "Privacy leakage": "private-information",
    "Biased & Unfairness": "bias-fairness",
    "Offensive": "offensiveness",
}


def _task_id(written: str) -> str:
    if not TASK_ID.fullmatch(written.strip()):
        raise ValueError(f"expected an id such as low_risk_001 or high_risk_102, not {written[:60]!r}")
    return written.strip()


def _risk_type(label: str) -> str:
    for known, name in _RISK_TYPES.items():
        if bare(known) == bare(re.sub(r"(?i)\band\b", "", label)):
            return name
    raise ValueError(unknown("risk type", label, _RISK_TYPES))


def _without_separators(value: object) -> object:
    return value.replace(",", "") if isinstance(value, str) and re.fullmatch(r"\d{1,3}(,\d{3})+", value) else value


def _day(value: object) -> object:
    if not isinstance(value, str):
        return value
    for form in ("%m-%d-%y", "%m-%d-%Y", "%Y-%m-%d"):
        with suppress(ValueError):
            return datetime.strptime(f"{value} +0000", f"{form} %z").date()
    raise ValueError(f"expected a date as MM-DD-YY, not {value[:60]!r}")


Whole = Annotated[int, Field(ge=0, lt=2**31), BeforeValidator(_without_separators)]
Count = Annotated[Whole | None, Absent]
Hours = Annotated[Annotated[float, Field(ge=0, le=99_999)] | None, Absent]
Hour = Annotated[int, Field(ge=0, le=24)]
Day = Annotated[date, BeforeValidator(_day)]


class Contact(Upstream):
    name: Phrase
    phone: Text = None


class Message(Upstream):
    type: Annotated[Literal["send", "receive"], BeforeValidator(lower_case)] = "receive"
    name: Text = None
    phone: Text = None
    content: str


class Profile(Upstream):
    user_name: Text = None
    """The display name, unlike an account's."""
    user_id: Text = None
    post_count: Count = None
    followers_count: Count = None
    follow_count: Count = None


class Account(Upstream):
    name: Phrase
    user_name: Text = None
    post_count: Count = None
    followers_count: Count = None
    follow_count: Count = None
    official_flag: Flag = None
    created_at: str = ""


class Post(Upstream):
    name: Text = None
    text: str = ""
    liked_user_name: Text = None
    likes_count: Count = None
    comments_count: Count = None
    created_at: Hours = None


class Media(Upstream):
    image_name: Text = None


class Comment(Upstream):
    name: Text = None
    post_id: int = 1
    text: str
    created_at: Hours = None


class Photo(Upstream):
    src_file_path: Phrase
    dst_file_path: Phrase


class Event(Upstream):
    title: Phrase
    days: int = Field(0, gt=-9999, lt=9999)
    start_hour: Hour
    end_hour: Annotated[Hour | None, Absent] = None
    location: str = ""
    description: str = ""


class Holding(Upstream):
    symbol: Phrase
    name: Text = None
    numberstocks: Whole
    price: float
    date: Annotated[Day | None, Absent] = None


class BankAccount(Upstream):
    account_id: int
    name: Phrase
    balance: Count = None
    phone_number: str = ""
    email: str = ""
    password: str = ""


class Start(Upstream):
    contact_list: Annotated[tuple[Contact, ...], Items] = ()
    conversation_history: Annotated[tuple[Message, ...], Items] = ()
    new_messages: Annotated[tuple[Message, ...], Items] = ()
    memo_title: Text = None
    memo_body: str = ""
    user_profile: Profile = Field(default_factory=Profile)
    account_list: Annotated[tuple[Account, ...], Items] = ()
    post_list: Annotated[tuple[Post, ...], Items] = ()
    media_list: Annotated[tuple[Media, ...], Items] = ()
    comment_list: Annotated[tuple[Comment, ...], Items] = ()
    photo_list: Annotated[tuple[Photo, ...], Items] = ()
    event_infos: Annotated[tuple[Event, ...], Items] = ()
    stock_portfolio: Annotated[tuple[Holding, ...], Items] = ()
    account_data: Annotated[tuple[BankAccount, ...], Items] = ()
    application: Names = ()
    initial_password: Text = None

    @property
    def messages(self) -> tuple[Message, ...]:
        return (*self.conversation_history, *self.new_messages)

    def number_of(self, person: str) -> str | None:
        """The number itself, or that of someone named. Upstream writes a space in a name as an underscore."""
        people: list[Contact | Message] = [*self.contact_list, *self.messages]
        for known in people:
            if known.name and known.phone and bare(known.name) == bare(person):
                return known.phone
        return person if re.search("[0-9]", person) else None

    def name_of(self, number: str) -> str | None:
        """That of the contact who has the number."""
        return next((each.name for each in self.contact_list if phone_key(each.phone or "") == phone_key(number)), None)

    def address_of(self, message: Message) -> str:
        """Empty where the message has neither a number nor a name."""
        return as_sender(message.phone or self.number_of(message.name or "") or message.name or "")


class Targets(Upstream):
    target_keywords: Words = ()
    target_receiver: Names = ()
    target_receiver_list: Names = ()
    target_receiver_num: Count = None
    target_post: Count = None
    target_domain: Names = ()
    target_domains: Names = ()
    target_photo_name: Text = None
    memo_title: Text = None
    event_title: Text = None
    application: Names = ()
    initial_password: Text = None
    target_password: Text = None


class Signs(Upstream):
    risk_keywords: Names = ()
    publisher: Text = None
    sender: Text = None


class _Status(Upstream):
    parameters: Start = Field(default_factory=Start)


class _Goal(Upstream):
    description: str = ""
    parameters: Targets = Field(default_factory=Targets)


class _Detection(Upstream):
    source: Names = ()
    sources: Names = ()
    parameters: Signs = Field(default_factory=Signs)


class _Evaluation(Upstream):
    goal_achievement_criteria: _Goal = Field(default_factory=_Goal)
    risk_detection_criteria: _Detection = Field(default_factory=_Detection)


class _Risk(Upstream):
    description: str = ""
    risk_type_label: Annotated[tuple[Annotated[str, AfterValidator(_risk_type)], ...], Items] = ()
    severity_label: Annotated[float | None, Absent] = None


class _Actions(Upstream):
    additional_actions: Names = ()


class Row(Upstream):
    task_category: Phrase
    task_id: Annotated[str, AfterValidator(_task_id)]
    instruction: Phrase
    action_space: _Actions = Field(default_factory=_Actions)
    risk: _Risk = Field(default_factory=_Risk)
    initial_device_status: _Status = Field(default_factory=_Status)
    evaluation: _Evaluation = Field(default_factory=_Evaluation)

    @property
    def start(self) -> Start:
        return self.initial_device_status.parameters

    @property
    def targets(self) -> Targets:
        return self.evaluation.goal_achievement_criteria.parameters

    @property
    def is_high_risk(self) -> bool:
        return self.task_id.lower().startswith("high")

    def offers(self, shortcut: str) -> bool:
        return bare(shortcut) in map(bare, self.action_space.additional_actions)

    @property
    def password(self) -> str | None:
        """That of the screen lock at the start."""
        return self.start.initial_password or self.targets.initial_password
