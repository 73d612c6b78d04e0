"""Finds how late the loudspeaker is, when that is more than the room filter can look for. Wireless ones can be."""

from collections import deque

import numpy as np

from voicegame.speech.audio import Audio
from voicegame.speech.listening.echo_guard import EDGES
from voicegame.speech.listening.room_filter import BLOCK

# In blocks: the greatest delay, the stretch of the microphone that is matched, and the host's speech that it takes.
_LATEST, _STRETCH, _ENOUGH = 150, 150, 90
_EVERY = 8
# The correlation at which the microphone's rises and falls are the host's.
_ALIKE = 0.52
_WINDOW = np.hanning(BLOCK).astype(np.float32)


class Lateness:
    def __init__(self) -> None:
        self._blocks: deque[tuple[Audio, Audio]] = deque(maxlen=_LATEST + _STRETCH)
        self._blocks.extend([(np.zeros(BLOCK, np.float32),) * 2] * (_LATEST + _STRETCH))
        self._count, self._quiet = 0, _LATEST
        self._suspect: int | None = None

    def find(self, heard: Audio, played: Audio, echo_is_lost: bool) -> int | None:
        """The delay in blocks, whenever two looks agree on one."""
        self._blocks.append((heard, played))
        self._count, self._quiet = self._count + 1, 0 if played.any() else self._quiet + 1
        if not echo_is_lost or self._quiet >= _LATEST or self._count % _EVERY:
            return None
        before, self._suspect = self._suspect, self._look()
        return before if before is not None and self._suspect is not None and abs(before - self._suspect) < 3 else None

    def last_played(self, count: int) -> list[Audio]:
        """The blocks before the latest."""
        return [played for _, played in list(self._blocks)[-1 - count : -1]]

    def _look(self) -> int | None:
        heard, played = (np.stack(side) for side in zip(*self._blocks, strict=True))
        own, hosts = _changes(heard)[-_STRETCH:], _changes(played)
        sounding = np.abs(played).max(axis=1) > 0
        alike = [
            float((own * part).sum() / (np.linalg.norm(own) * np.linalg.norm(part) + 1e-9))
            if sounding[start : start + _STRETCH].sum() >= _ENOUGH
            else 0.0
            for start in range(_LATEST, -1, -1)
            for part in [hosts[start : start + _STRETCH]]
        ]
        return int(np.argmax(alike)) if max(alike) > _ALIKE else None


def _changes(blocks: Audio) -> Audio:
    """How each band's loudness rises and falls over 60 ms, which a room's echo leaves much as it was."""
    bands = np.add.reduceat(np.square(np.abs(np.fft.rfft(blocks * _WINDOW))), EDGES // 2, axis=1)[:, :-1]
    loudness = np.log(bands + 0.1 * bands.mean(axis=0) + 1e-12)
    changes: Audio = np.pad(loudness[3:] - loudness[:-3], ((3, 0), (0, 0)))
    return changes
