"""Text fields that are checked together."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from ghostei_virtual import ui
from ghostei_virtual.ui.editing import InputKind


class Rule(NamedTuple):
    pattern: str
    complaint: str


EMAIL = Rule(r"[^@\s,]+@[^@\s,]+", "Enter an email address")
CARD = Rule(r"(\d[ -]?){13,19}", "Enter the 13 to 19 digits of a card")
COUNT = Rule(r"[1-9][0-9]{0,6}", "Enter a whole number from 1")


@dataclass(frozen=True, slots=True)
class Field:
    label: str
    start: str = ""
    kind: InputKind = "text"
    required: bool = True
    rule: Rule | None = None

    def complaint(self, text: str) -> str:
        if not text:
            return "This is required" if self.required else ""
        return self.rule.complaint if self.rule and not re.fullmatch(self.rule.pattern, text) else ""


class Form:
    """Plain data, so an activity may keep one."""

    def __init__(self, *fields: Field) -> None:
        self.fields = fields
        self.inputs = [ui.Editable(field.start) for field in fields]
        self.complaints = [""] * len(fields)

    @property
    def values(self) -> list[str]:
        return [each.text.strip() for each in self.inputs]

    def check(self) -> bool:
        """Whether every field is in order. Those that are not say why from now on."""
        self.complaints = [field.complaint(text) for field, text in zip(self.fields, self.values, strict=True)]
        return not any(self.complaints)

    def widgets(self, activity: ui.Activity) -> list[ui.Widget]:
        widgets = []
        for field, value, complaint in zip(self.fields, self.inputs, self.complaints, strict=True):
            box = ui.EditText(value, field.label, id=field.label.lower().replace(" ", "_"), kind=field.kind)
            box.max_lines, box.action = 6, "done" if field is self.fields[-1] else "next"
            widgets.append(ui.text_field(activity, box, error=complaint, color=activity.app.icon.background))
        return widgets
