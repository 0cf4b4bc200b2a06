"""The packages of the apps that stand in for those that need an account and the live web, and for a camera."""

from ghostei_virtual.system.package import Package

PACKAGES = HOTELS, DRIVE, MAIL, SHOP, FOREX, CAMERA = tuple(
    Package(f"dev.ghostei.standin.{name}", system=False, enabled=False)
    for name in ("hotels", "drive", "mail", "shop", "forex", "camera")
)
