"""Start, keep and stop Android emulators, each from its own copy of an AVD, behind an adb server of our own."""
