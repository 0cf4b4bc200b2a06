"""Contacts, under the names of Google's app."""

from ghostei_virtual import ui
from ghostei_virtual.apps.contacts.detail import DetailActivity
from ghostei_virtual.apps.contacts.editor import EditorActivity
from ghostei_virtual.apps.contacts.intents import PACKAGE
from ghostei_virtual.apps.contacts.people import PeopleActivity
from ghostei_virtual.apps.first_run import ContactsFirstRun

CONTACTS = ui.App(
    PACKAGE,
    "Contacts",
    ui.AppIcon("person", 0xFFFFFF, 0x0B57D0),
    (PeopleActivity, DetailActivity, EditorActivity),
    in_dock=True,
    first_run=ContactsFirstRun,
)
