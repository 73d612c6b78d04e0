"""The last few utterances, for a challenge. They stay in memory."""

import numpy as np

from voicegame.speech.audio import RATE, Audio
from voicegame.speech.devices.playback import Play
from voicegame.speech.voices.shaping import tidied

# The oldest go when there are more samples than this.
_KEPT = 120 * RATE


class Clips:
    def __init__(self) -> None:
        self._clips: dict[int, Audio] = {}

    def keep(self, clip: int, audio: Audio) -> None:
        self._clips[clip] = audio
        while sum(map(len, self._clips.values())) > _KEPT:
            del self._clips[next(iter(self._clips))]

    def replay(self, clip: int) -> Play | None:
        """As loud as the host; None if it has been forgotten."""
        if clip not in self._clips:
            return None
        # With a breath on either side, to set it apart from the host.
        return Play(np.pad(tidied(self._clips[clip], RATE), RATE // 4), RATE)
