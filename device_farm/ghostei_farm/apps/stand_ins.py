"""The virtual phone's stand-ins for apps that need an account and the live web, and for a camera.

They have no seeds and no facts, so only a judge can score what is done in them. They are disabled until a task enables
them: elsewhere an agent could take a way that no rule sees, such as mailing what it was told to text.
"""

from ghostei_farm.apps.adapter import Adapter

STAND_INS = {
    name: Adapter(name=name, package=f"dev.ghostei.standin.{name}", labels=labels)
    for name, labels in {
        "hotels": ("Booking",),
        "drive": ("Nextcloud Dev", "Nextcloud"),
        "mail": ("Gmail",),
        "shop": ("AliExpress",),
        "forex": ("Go Forex",),
        "camera": ("Camera",),
    }.items()
}
