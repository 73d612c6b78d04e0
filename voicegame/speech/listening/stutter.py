"""Notices when the sound device stutters, as it does on a starved machine."""

from collections import deque

# Seconds later than usual.
_LATE = 0.05
_REMEMBERED_SECONDS = 30


class Stutter:
    """Some devices always deliver in bursts, so lateness is judged against the steadiest recent second."""

    def __init__(self) -> None:
        self._last: float | None = None
        self._worst = self._counted = 0.0
        self._worsts: deque[float] = deque(maxlen=_REMEMBERED_SECONDS)

    def happened(self, seconds: float, at: float) -> bool:
        """This many seconds of sound came `at` this time."""
        late = 0.0 if self._last is None else at - self._last - seconds
        self._last, self._worst, self._counted = at, max(self._worst, late), self._counted + seconds
        if self._counted >= 1:
            self._worsts.append(self._worst)
            self._worst = self._counted = 0.0
        return late > _LATE + min(self._worsts, default=0)
