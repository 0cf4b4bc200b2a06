"""The settings that keep a device still and awake, so that it goes idle and stays usable."""

from ghostei_farm.adb.commands import command

_SCALES = ("window_animation_scale", "transition_animation_scale", "animator_duration_scale")
_ANY_CHARGER = 7

STEADYING = (
    *(command("settings", "put", "global", scale, 0) for scale in _SCALES),
    command("settings", "put", "global", "stay_on_while_plugged_in", _ANY_CHARGER),
    command("settings", "put", "system", "screen_off_timeout", 2**31 - 1),
    command("settings", "put", "system", "accelerometer_rotation", 0),
)
