"""An adb server that lists one phone. It translates each request, and forwards none."""
