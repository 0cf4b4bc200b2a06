"""Facts about whatever is in front."""

from collections.abc import Sequence

from ghostei_farm.adb.commands import command
from ghostei_farm.android.outputs import parse_foreground
from ghostei_farm.apps.adapter import Adapter, Kind, Row, ScreenFact, ShellFact
from ghostei_farm.errors import BadOutput
from ghostei_farm.screen import Tree


def screen_adapter(apps: Sequence[Adapter]) -> Adapter:
    """Its facts call a package by the name of its adapter among `apps`, where it has one."""
    names = {app.package: app.name for app in apps}

    def foreground(dumpsys: str) -> list[Row]:
        activity = parse_foreground(dumpsys)
        if activity is None:
            raise BadOutput("dumpsys names no app in front")
        return [{"app": names.get(activity.package, activity.package), "activity": activity.name}]

    def texts(tree: Tree) -> list[Row]:
        return [
            {"app": names.get(element.package, element.package), "text": text}
            for element in tree.elements
            for text in (element.text, element.description)
            if text
        ]

    return Adapter(
        name="screen",
        facts=(
            ShellFact(
                name="screen.foreground",
                about="The app in front.",
                fields={"app": Kind.TEXT, "activity": Kind.TEXT},
                command=command("dumpsys", "window", "displays"),
                parse=foreground,
            ),
            ScreenFact(
                name="screen.texts",
                about="Each text and content description on the screen.",
                fields={"app": Kind.TEXT, "text": Kind.TEXT},
                read=texts,
            ),
        ),
    )
