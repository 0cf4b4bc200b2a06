"""How a retail phone differs from an emulator."""

from enum import StrEnum

from ghostei_virtual.system.image import PROPERTIES


class Tie(StrEnum):
    """What links a phone to the world outside. With `UNREADABLE` it will not say."""

    SIM = "sim"
    ACCOUNT = "account"
    NETWORK = "network"
    DIALLER = "dialler"
    UNREADABLE = "unreadable"


EMULATOR_TIES = frozenset({Tie.SIM, Tie.NETWORK})


def properties(serial: str, ties: frozenset[Tie]) -> dict[str, str]:
    kept = {name: value for name, value in PROPERTIES.items() if "qemu" not in name and name != "gsm.sim.state"}
    # There is a state for each slot.
    sim = {} if Tie.UNREADABLE in ties else {"gsm.sim.state": "LOADED,ABSENT" if Tie.SIM in ties else "ABSENT,ABSENT"}
    return {
        **kept,
        **sim,
        "ro.build.characteristics": "nosdcard",
        "ro.build.fingerprint": "ghostei/retail_phone/retail:14/UE1A/1:user/release-keys",
        "ro.build.type": "user",
        "ro.debuggable": "0",
        "ro.hardware": "ghostei_retail",
        "ro.product.cpu.abi": "arm64-v8a",
        "ro.product.device": "retail",
        "ro.product.model": "Retail_Phone",
        "ro.product.name": "retail_phone",
        "ro.serialno": serial,
    }
