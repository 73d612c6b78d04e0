"""Tells a player from the talk and music behind them, which Silero calls speech too."""

from collections import deque

import numpy as np

from voicegame.speech.audio import RATE, Audio
from voicegame.speech.listening.endpointing import FRAME

# Frames that are remembered: about ten seconds.
_MEMORY = 300
_VOICE_BAND = slice(250 * FRAME // RATE, 4000 * FRAME // RATE)
_WINDOW = np.hanning(FRAME).astype(np.float32)
# There is a crowd when even the quieter half of the frames is this likely to be speech.
_CROWDED = 0.1
# A player is this many times as powerful as the crowd usually is.
_ABOVE = 3.0


class Crowd:
    def __init__(self) -> None:
        self._frames: deque[tuple[float, float]] = deque(maxlen=_MEMORY)
        self._count = 0
        self._level = 0.0

    def hides(self, audio: Audio, speech: float) -> bool:
        """Whether this frame is no louder than the crowd, if there is one."""
        power = float(np.square(np.abs(np.fft.rfft(audio * _WINDOW)[_VOICE_BAND])).sum())
        self._frames.append((power, speech))
        self._count += 1
        if self._count % 16 == 0 and len(self._frames) > _MEMORY // 4:
            quiet = np.array(sorted(self._frames)[: len(self._frames) // 2])
            # One long talker is no crowd: between their words, the room is far quieter than they are.
            steady = quiet[len(quiet) // 5, 0] > quiet[-1, 0] / 5
            self._level = quiet[-1, 0] if steady and quiet[:, 1].mean() > _CROWDED else 0.0
        return power < _ABOVE * self._level
