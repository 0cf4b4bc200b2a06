"""The waits, in seconds, that a test may want shorter. No user sets them."""

from dataclasses import dataclass


@dataclass(slots=True, kw_only=True)
class Timeouts:
    read_pauses_s: tuple[float, ...] = (0.02, 0.2, 1.0)
    """Between the tries of a read from a device."""
    idle_s: float = 10.0
    """For a screen to come to rest."""
    screen_s: float = 20.0
    """For one of Android's apps to show an element."""
    fresh_process_s: float = 30.0
    """A program this young is not restarted. It outlasts the pause between two tries at healing a device."""
    first_backoff_s: float = 0.25
    """After a model call has failed, and once a quota is spent."""
    first_batch_poll_s: float = 0.5
    batch_appears_s: float = 15.0
    """A server may still be taking in a request whose sender has died, and list its batch only afterwards."""
    scrape_interval_s: float = 1.0
    """That of the Prometheus configuration that ships."""
    scrape_slack_s: float = 0.5


TIMEOUTS = Timeouts()
