"""The emulator's command line, whose flags have one dash and no abbreviations."""

from collections.abc import Sequence

_WITH_VALUE = ("avd", "port", "gpu", "snapshot", "feature", "cores")
_PLAIN = (
    "accel-check",
    "force-snapshot-load",
    "list-avds",
    "no-audio",
    "no-boot-anim",
    "no-snapshot-load",
    "no-snapshot-save",
    "no-window",
    "read-only",
    "version",
    "wipe-data",
)
_GPU_MODES = ("auto", "host", "swiftshader_indirect", "angle_indirect", "guest", "off")


class CannotStart(Exception):
    """The emulator prints this, and exits with status 1."""


def parse_flags(arguments: Sequence[str]) -> dict[str, str]:
    """Each flag that was given, without its dash, with its value if it takes one."""
    flags, words = {}, iter(arguments)
    for word in words:
        name = word.removeprefix("-").removeprefix("-")
        if word.startswith("@"):
            flags["avd"] = word[1:]
        elif name == word:
            raise CannotStart(f"invalid command-line parameter: {word}.\nHint: use '@foo' to launch a virtual device.")
        elif name in _PLAIN:
            flags[name] = ""
        elif name not in _WITH_VALUE:
            raise CannotStart(f"unknown option: {word}\nplease use -help for a list of valid options")
        elif (value := next(words, None)) is None:
            raise CannotStart(f"ERROR   | {word} must be followed by parameter (see -help{word})")
        else:
            flags[name] = value
    if flags.get("gpu", "auto") not in _GPU_MODES:
        raise CannotStart(f"ERROR   | Invalid GPU mode '{flags['gpu']}', use one of: {' '.join(_GPU_MODES)}")
    port = flags.get("port", "5554")
    if not (port.isdecimal() and len(port) <= 5 and 1024 <= int(port) < 0xFFFF and int(port) % 2 == 0):
        raise CannotStart("ERROR   | option -port must be followed by an even integer number")
    return flags
