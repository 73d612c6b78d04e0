"""Finds talk that takes no turns, such as a television's, and how loud it gets."""

from collections import deque
from dataclasses import dataclass

import numpy as np

# Frames in a second, and how many of them must be speech for it to hold talk.
_SECOND, _TALKING = 31, 6
_MEMORY = 12
# A player is this many times as powerful as the television's peaks.
_ABOVE = 3.0


@dataclass
class _Second:
    frames: int = 0
    # Frames that were not lost under the host's echo, those with talk, and those with talk over the host.
    open: int = 0
    talk: int = 0
    over_host: int = 0
    peak: float = 0.0


class Television:
    """Players speak when the host has finished, and then stop. A television does neither."""

    def __init__(self) -> None:
        self._seconds: deque[_Second] = deque(maxlen=_MEMORY)
        self._now = _Second()
        # The power of a frame that is too loud to be the television's. Zero when there is none.
        self.level = 0.0

    def hear(self, power: float, speech: float, only_echo: bool, host_speaks: bool) -> None:
        now = self._now
        now.frames += 1
        now.open += not only_echo
        if speech > 0.5 and not only_echo:
            now.talk, now.over_host, now.peak = now.talk + 1, now.over_host + host_speaks, max(now.peak, power)
        if now.frames == _SECOND:
            self._seconds.append(now)
            self._now = _Second()
            peaks = [second.peak for second in self._seconds if second.talk >= _TALKING]
            own = [peak for peak in peaks if peak <= 5 * np.median(peaks)]
            self.level = _ABOVE * float(np.quantile(own, 0.75)) if self._is_on() else 0.0

    def _is_on(self) -> bool:
        talk = [second.talk >= _TALKING for second in self._seconds if second.talk >= _TALKING or second.open > 20]
        if self.level:
            return sum(talk[-6:]) >= 3
        over_host = sum(second.over_host >= _TALKING for second in self._seconds)
        return sum(talk) == _MEMORY or (over_host >= 3 and sum(talk[-7:]) >= 5)
