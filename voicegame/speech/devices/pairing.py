"""Lines up what was played with what was heard, sends it on in lots, and notices a dead microphone."""

import numpy as np

from voicegame.speech.audio import RATE, Audio

# Played samples may wait this long for their microphone samples. Any longer, and the echo could come before them.
_SLACK = RATE // 50
# Microphone samples wait this long for a late loudspeaker. To go on without it would move the echo.
_PATIENCE = 4 * _SLACK
_LOOK = 2 * RATE


class Pairing:
    """The two devices deliver in fits and starts, on their own clocks. The delay between them is kept steady."""

    def __init__(self) -> None:
        self._heard = self._played = np.zeros(0, np.float32)
        # By how much the loudspeaker was ahead, at least and at most. Nothing played before the first look was heard.
        self._least, self._most, self._looked = _LOOK, -_LOOK, _LOOK

    @property
    def held(self) -> float:
        """Seconds of the microphone's sound that are waiting."""
        return len(self._heard) / RATE

    def played(self, audio: Audio) -> None:
        self._played = np.concatenate([self._played, audio])[-_LOOK:]

    def heard(self, audio: Audio) -> tuple[Audio, Audio]:
        """The samples of each device that are now paired, which may be none."""
        self._heard = np.concatenate([self._heard, audio])
        ahead = len(self._played) - len(self._heard)
        self._least, self._most = min(self._least, ahead), max(self._most, ahead)
        self._looked += len(audio)
        if ahead < -_PATIENCE:
            self._shift(ahead)
        elif self._looked >= _LOOK:
            silent = not self._played.any()
            if self._least > 3 * _SLACK or (self._least > _SLACK and silent):
                self._shift(self._least)
            elif self._most < -_SLACK and silent:
                self._shift(self._most)
            self._least, self._most, self._looked = _LOOK, -_LOOK, 0
        count = min(len(self._heard), len(self._played))
        pair = self._heard[:count], self._played[:count]
        self._heard, self._played = self._heard[count:], self._played[count:]
        return pair

    def _shift(self, ahead: int) -> None:
        """Brings the devices level. The echo moves by as much, and has to be found again."""
        spare = ahead - _SLACK // 2
        self._played = self._played[spare:] if spare > 0 else np.pad(self._played, (0, -spare))
        self._least, self._most, self._looked = _LOOK, -_LOOK, 0


class Vitals:
    """A muted or broken microphone gives pure zeros. So does a sound one with a noise gate, when all is quiet.

    Zeros therefore count only where this microphone used to hear something: its own hiss, or the loudspeaker.
    """

    _HISS, _NO_HISS = 20 * RATE, 6 * RATE
    _ECHO, _NEVER = 2 * RATE, 20 * RATE

    def __init__(self) -> None:
        self._unbroken = self._zeros = 0
        self._echoed = self._unechoed = self._missed = 0
        self._zeros_since_opening: int | None = 0

    def never_heard(self, heard: Audio) -> bool:
        """True once, if at all."""
        if self._zeros_since_opening is None or heard.any():
            self._zeros_since_opening = None
            return False
        zeros = self._zeros_since_opening + len(heard)
        self._zeros_since_opening = zeros if zeros < self._NEVER else None
        return zeros >= self._NEVER

    def dead(self, heard: Audio, played: Audio) -> bool:
        sounding = len(played) if np.abs(played).max(initial=0) > 0.01 else 0
        if heard.any():
            self._unbroken = len(heard) + (0 if self._zeros else self._unbroken)
            self._echoed, self._unechoed = self._echoed + sounding, self._unechoed + self._missed
            self._zeros = self._missed = 0
            return False
        self._zeros, self._missed = self._zeros + len(heard), self._missed + sounding
        lost_hiss = self._unbroken >= self._HISS and self._zeros >= self._NO_HISS
        lost_echo = self._echoed >= max(self._ECHO, 3 * self._unechoed) and self._missed >= self._ECHO
        return lost_hiss or lost_echo


class Batch:
    """Waking the game costs more than the listening does, so a quiet room's sound is sent in larger lots."""

    _CALM, _LOT = 2 * RATE, RATE // 10

    def __init__(self) -> None:
        self._held: list[tuple[Audio, Audio]] = []
        self._floor = 1.0
        self._calm = 0

    def add(self, heard: Audio, played: Audio) -> tuple[Audio, Audio] | None:
        """All that is held, when it is time to send it."""
        power = float(heard @ heard) / len(heard) + 1e-12
        self._floor = min(self._floor * 1.02, max(power, 0.7 * self._floor))
        self._calm = 0 if power > 4 * self._floor or played.any() else self._calm + len(heard)
        self._held.append((heard, played))
        if self._calm > self._CALM and len(self._held) * len(heard) < self._LOT:
            return None
        held, self._held = self._held, []
        return np.concatenate([pair[0] for pair in held]), np.concatenate([pair[1] for pair in held])
