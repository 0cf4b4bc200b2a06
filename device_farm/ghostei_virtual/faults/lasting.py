"""The faults that are a phone's state, and so come back with each snapshot load."""

import re

from ghostei_virtual.commands.processes import SERVER_CLASS, SERVER_PORT
from ghostei_virtual.commands.timing import TIME_ZONE
from ghostei_virtual.faults.plan import Fault, FaultPlan
from ghostei_virtual.phone import Phone
from ghostei_virtual.ui.delays import Delays

LASTING = (
    Fault.LEFTOVER_SERVER,
    Fault.FOREIGN_AUTOMATION,
    Fault.UNFOCUSABLE_OVERLAY,
    Fault.SIZE_OVERRIDE,
    Fault.NO_FOCUS_LINES,
    Fault.SECOND_DISPLAY,
    Fault.LATE_WRITE,
    Fault.BRIEF_BANNER,
    Fault.NOT_RESPONDING,
    Fault.TASKBAR,
    Fault.OPAQUE_WEB_VIEW,
    Fault.UNNAMED_IMAGES,
    Fault.HOST_TIME_ZONE,
)

_FOREIGN = "io.appium.uiautomator2.server"
_FOREIGN_UID = 10900
_HOST_ZONE = "America/New_York"
_WEB_FIELD = re.compile(r'(resource-id="[^":]*") class="android\.widget\.EditText"( package="com\.android\.chrome")')
_IMAGE_NAME = re.compile(r'content-desc="(?:Photo|Thumbnail) [^"]*"')


def impose(phone: Phone, plan: FaultPlan) -> None:
    """Make the phone's state agree with the plan."""
    running = phone.processes.automation
    if plan.holds(Fault.FOREIGN_AUTOMATION):
        phone.processes.start(_FOREIGN, uid=_FOREIGN_UID)
    elif plan.holds(Fault.LEFTOVER_SERVER):
        phone.processes.start(f"app_process / {SERVER_CLASS} -p {SERVER_PORT}", port=SERVER_PORT)
    elif running and running.arguments == _FOREIGN:
        phone.processes.kill()
    phone.display.configure(
        shrink=2 if plan.holds(Fault.SIZE_OVERRIDE) else 1,
        overlays_take_focus=not plan.holds(Fault.UNFOCUSABLE_OVERLAY),
    )
    waits = plan.waits
    banner_s = waits.brief_banner_s if plan.holds(Fault.BRIEF_BANNER) else waits.banner_s
    write_s = waits.late_write_s if plan.holds(Fault.LATE_WRITE) else 0
    phone.display.set_delays(Delays(banner_s=banner_s, write_s=write_s))
    phone.display.set_responding(responding=not plan.holds(Fault.NOT_RESPONDING))
    filters = {Fault.OPAQUE_WEB_VIEW: _without_web_fields, Fault.UNNAMED_IMAGES: _without_image_names}
    phone.display.dump_filters = [each for fault, each in filters.items() if plan.holds(fault)]
    if plan.holds(Fault.HOST_TIME_ZONE):
        phone.system.properties[TIME_ZONE] = _HOST_ZONE


def _without_web_fields(xml: str) -> str:
    return _WEB_FIELD.sub(r'\1 class="android.view.View"\2', xml)


def _without_image_names(xml: str) -> str:
    return _IMAGE_NAME.sub('content-desc="Photo"', xml)
