"""The root of all our errors, and what can go wrong between the engine and a device."""


class GhosteiError(Exception):
    """Base of all errors of ghostei-engine. The message names the thing, the cause and the next move."""


class FarmError(GhosteiError):
    """Base of this package's errors."""


class DeviceError(FarmError):
    """The device or the way to it failed. Never the agent's doing, so never a score."""


class DeviceOffline(DeviceError):
    """The device, its console or its adb server is gone, or the connection broke."""


class DeviceTimeout(DeviceError):
    """A call passed its deadline. It may still take effect."""


class CommandFailed(DeviceError):
    """The device answered, with a failure."""


class NeverCame(CommandFailed):
    """The device kept answering, but what was waited for did not happen."""


class BadOutput(DeviceError):
    """The device answered with something that cannot be what was asked for."""


class ActionRefused(FarmError):
    """The device is well, but the action makes no sense on it now. The agent's doing: it costs a step."""


class AutomationTaken(DeviceError):
    """Android serves one UiAutomation client at a time, and another program's holds the place."""


class DeviceUnfit(FarmError):
    """The device must not or cannot be used: give it no more work."""


class SafeguardLifted(FarmError):
    """An agent has given a device a way to the world. The episode ends, and is not played again."""
