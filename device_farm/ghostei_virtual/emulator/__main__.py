"""`python -m ghostei_virtual.emulator`: takes the flags of the SDK's `emulator`."""

import logging
import sys

import uvloop

from ghostei_virtual.emulator.flags import CannotStart, parse_flags
from ghostei_virtual.emulator.folders import avd_folder, avd_home, locked, write_hardware

_VERSION = "Android emulator version 0.0.0.0 (build_id 0) (CL:N/A), the stand-in of ghostei_virtual\n"
_ACCELERATION = "accel:\n0\nThe virtual phone needs no hypervisor.\naccel\n"


def _start(flags: dict[str, str]) -> None:
    # Here, so that the flags that only print need not load a phone.
    from ghostei_virtual.emulator.running import run
    from ghostei_virtual.server.avd import Avd

    if "avd" not in flags:
        raise CannotStart(
            "ERROR   | No AVD specified. Use '@foo' or '-avd foo' to launch a virtual device named 'foo'."
        )
    folder, read_only = avd_folder(flags["avd"]), "read-only" in flags
    if read_only and "wipe-data" in flags:
        raise CannotStart("ERROR   | -wipe-data cannot be used with -read-only.")
    with locked(folder, read_only=read_only):
        write_hardware(folder)
        has_vulkan = "-Vulkan" not in flags.get("feature", "").split(",")
        uvloop.run(run(Avd(flags["avd"], folder, read_only, has_vulkan), flags))


def main() -> int:
    logging.basicConfig(format="ghostei_virtual: %(message)s")
    try:
        flags = parse_flags(sys.argv[1:])
        if "version" in flags:
            sys.stdout.write(_VERSION)
        elif "accel-check" in flags:
            sys.stdout.write(_ACCELERATION)
        elif "list-avds" in flags:
            sys.stdout.writelines(sorted(f"{ini.stem}\n" for ini in avd_home().glob("*.ini")))
        else:
            _start(flags)
    except CannotStart as error:
        sys.stdout.write(f"{error}\n")
        return 1
    except OSError as error:
        sys.stdout.write(f"ERROR   | {error.filename}: {error.strerror}\n")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
