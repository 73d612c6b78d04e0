"""Notices that the computer has slept, or that this process was stopped."""

import time
from collections.abc import Callable, Sequence

# In seconds. Nobody who looks for naps waits half as long as this between two looks.
_SHORTEST = 1.5


class Naps:
    """On some systems the monotonic clock sleeps with the computer, so the calendar's is read too."""

    def __init__(self, clocks: Sequence[Callable[[], float]] = (time.monotonic, time.time)) -> None:
        self._clocks = clocks
        self._last = [clock() for clock in clocks]

    def taken(self) -> bool:
        """Whether there has been one since the last look."""
        before, self._last = self._last, [clock() for clock in self._clocks]
        return any(now - then > _SHORTEST for then, now in zip(before, self._last, strict=True))
