"""The queue of sound for the loudspeaker."""

import threading
from collections import deque
from dataclasses import dataclass

import numpy as np
import soxr

from voicegame.speech.audio import Audio

# The host's loudness while a player speaks over it.
_DUCKED = 0.35
# A change of loudness takes this many seconds, or it would click.
_RAMP = 0.008
# A wireless or HDMI loudspeaker sleeps on pure zeros, and loses the first word as it wakes. So it is given a hum
# too low and faint to hear: for this many seconds after each sound, and for this many before one if it may be asleep.
_HUM_HERTZ, _HUM_LEVEL = 20, 0.0005
_KEPT_AWAKE, _WAKING = 600.0, 0.6


@dataclass(frozen=True)
class Play:
    audio: Audio
    rate: int


@dataclass(frozen=True)
class Rest:
    """Silence until this long after the last sound. Time spent waiting for the voice counts."""

    seconds: float


@dataclass(frozen=True)
class Mark:
    """Reported when everything before it has been played."""

    cue: int


Item = Play | Rest | Mark


@dataclass(frozen=True)
class Reached:
    cue: int
    # When that point leaves the loudspeaker, on the monotonic clock. It may be a moment ahead.
    at: float


class Playback:
    """One thread adds and cuts, and the sound device's pulls."""

    def __init__(self, rate: int) -> None:
        self.ducked = False
        self._rate = rate
        self._lock = threading.Lock()
        self._queue: deque[Audio | Rest | Mark] = deque()
        self._silent = 60 * rate
        self._gain = 1.0
        # Samples of hum that are still to come, and that have been given without a break.
        self._to_hum, self._hummed = int(_KEPT_AWAKE * rate), 0

    def add(self, item: Item) -> None:
        ready = soxr.resample(item.audio, item.rate, self._rate) if isinstance(item, Play) else item
        with self._lock:
            self._queue.append(ready)
            self._to_hum = int(_KEPT_AWAKE * self._rate)

    def hum(self, count: int) -> Audio:
        """To add to the samples just pulled. It is kept apart, since to the echo canceller it is silence."""
        with self._lock:
            if self._to_hum <= 0:
                self._hummed = 0
                return np.zeros(count, np.float32)
            start, self._to_hum, self._hummed = self._hummed, self._to_hum - count, self._hummed + count
        phase = 2 * np.pi * _HUM_HERTZ / self._rate * np.arange(start, start + count)
        hum: Audio = (_HUM_LEVEL * np.sin(phase)).astype(np.float32)
        return hum

    def cut(self) -> None:
        with self._lock:
            playing = self._queue[0] if self._queue else None
            self._queue.clear()
            if isinstance(playing, np.ndarray):
                end = playing[: int(_RAMP * self._rate)]
                self._queue.append(end * np.linspace(1, 0, len(end), dtype=np.float32))

    def pull(self, count: int, at: float) -> tuple[Audio, list[Reached]]:
        """The next samples, which will sound at `at`, and the marks among them."""
        block, filled, reached = np.zeros(count, np.float32), 0, []
        with self._lock:
            while self._queue and filled < count and self._hummed >= _WAKING * self._rate:
                item = self._queue.popleft()
                if isinstance(item, Mark):
                    reached.append(Reached(item.cue, at + filled / self._rate))
                elif isinstance(item, Rest):
                    owed = max(int(item.seconds * self._rate) - self._silent, 0)
                    taken = min(owed, count - filled)
                    filled, self._silent = filled + taken, self._silent + taken
                    if taken < owed:
                        self._queue.appendleft(item)
                else:
                    taken = min(len(item), count - filled)
                    block[filled : filled + taken] = item[:taken]
                    filled, self._silent = filled + taken, 0
                    if taken < len(item):
                        self._queue.appendleft(item[taken:])
            self._silent += count - filled
        gain = _DUCKED if self.ducked else 1.0
        if filled and not gain == self._gain == 1.0:
            block *= np.interp(np.arange(count), [0, _RAMP * self._rate], [self._gain, gain])
        self._gain = gain
        return block, reached
