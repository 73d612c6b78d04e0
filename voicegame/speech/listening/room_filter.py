"""Learns how the room answers the loudspeaker, and subtracts that from the microphone.

WebRTC's canceller alone mutes a player who speaks over a loud host. Subtracting takes nothing
from the player, and leaves WebRTC so little echo that it lets them through.
"""

import numpy as np

from voicegame.speech.audio import RATE, Audio

BLOCK = 320
# The longest way from the sound device to the microphone. A Bluetooth loudspeaker takes about half of it.
_LATEST = 30 * BLOCK
# The filter covers this many blocks of the room's answer, starting a little ahead of the direct sound.
_TAIL = 22
_AHEAD = 400
# The delay is looked for in this much sound, every so many blocks.
_WINDOW = 20 * BLOCK
_EVERY = 6
_SIZE = 1 << 14
# How far a match must stand out to be an echo, and to be the echo that was learnt.
_CLEAR, _SAME_ROOM = 6.0, 10.0
# A filter that has worked outlasts this many looks that don't find it.
_MOST_TRUST = 16
# Blocks for which the delay is in doubt after a stutter.
_UNSTEADY = 100
_SPEECH_BAND = slice(200 * _SIZE // RATE, 7000 * _SIZE // RATE)
_FADE = np.hanning(BLOCK)[: BLOCK // 2].astype(np.float32)
_KEPT = _LATEST + max(_WINDOW, (_TAIL + 1) * BLOCK)
# How much of the room's answer is expected to hold from one block to the next.
_STEADY = 0.997
_DOUBT = np.exp(-0.3 * np.abs(np.arange(_TAIL, dtype=np.float32) - 1))[:, None] * np.ones(BLOCK + 1, np.float32)
_OMEGA = np.linspace(0, np.pi, BLOCK + 1, dtype=np.float32)


class RoomFilter:
    """A Kalman filter on partitioned blocks in the frequency domain, after Enzner and Vary."""

    def __init__(self) -> None:
        self._played = np.zeros(_KEPT, np.float32)
        self._heard = np.zeros(_WINDOW, np.float32)
        self._left = np.zeros(_WINDOW, np.float32)
        self._blocks = self._unsteady = 0
        self._quiet = _KEPT
        # Samples from playing to hearing; None until an echo has been found.
        self.delay: int | None = None
        self._matches = np.zeros(_LATEST + 1)
        self._trust = 0
        self._suspect: int | None = None
        # Two devices keep two clocks, so the echo creeps by this many samples in each block.
        self._drift = 0.0
        self._forget()

    @property
    def idle(self) -> bool:
        """Whether the last echo has died away."""
        delay = _LATEST if self.delay is None or self.unsteady else self.delay
        return self._quiet >= delay + (_TAIL + 4) * BLOCK

    @property
    def proven_delay(self) -> int | None:
        """The delay, while subtracting with it works."""
        return self.delay if self._trust else None

    def give_up(self) -> None:
        self.delay = self._suspect = None
        self._matches[:] = 0

    def stumble(self) -> None:
        """The sound device has stuttered, so the echo may come at any time."""
        self._unsteady = _UNSTEADY

    @property
    def unsteady(self) -> bool:
        return self.delay is not None and self._unsteady > 0

    def subtract(self, heard: Audio, played: Audio) -> Audio:
        """What is left of a BLOCK from the microphone. `played` left for the loudspeaker at the same time."""
        self._quiet = 0 if played.any() else self._quiet + BLOCK
        self._played = np.concatenate([self._played[BLOCK:], played])
        self._heard = np.concatenate([self._heard[BLOCK:], heard])
        self._owed += self._drift
        left = heard if self.idle or self.delay is None else self._filter(heard, self.delay)
        self._left = np.concatenate([self._left[BLOCK:], left])
        self._blocks += 1
        self._unsteady = max(self._unsteady - 1, 0)
        if self._blocks % _EVERY == 0 and self._quiet < _LATEST:
            if self._working():
                self._trust = min(self._trust + 2, _MOST_TRUST)
                self._matches[:] = 0
            elif self._quiet <= (self.delay or _LATEST):
                self._find_delay()
        return left

    def _forget(self) -> None:
        self._answer: np.ndarray = np.zeros((_TAIL, BLOCK + 1), np.complex64)
        self._doubt = _DOUBT.copy()
        self._noise = np.zeros(BLOCK + 1, np.float32)
        self._crept = self._owed = 0.0

    def _working(self) -> bool:
        recent = slice(-_EVERY * BLOCK, None)
        return bool(np.square(self._left[recent]).sum() < 0.25 * np.square(self._heard[recent]).sum())

    def _filter(self, heard: Audio, delay: int) -> Audio:
        if abs(self._owed) > 0.1 or abs(self._crept) > 16:
            self.delay = delay = self._catch_up(delay)
        end = _KEPT - max(delay - _AHEAD, 0)
        blocks = self._played[end - (_TAIL + 1) * BLOCK : end].reshape(-1, BLOCK)
        played = np.fft.rfft(np.hstack([blocks[:-1], blocks[1:]])[::-1])
        echo = np.fft.irfft((self._answer * played).sum(axis=0))[BLOCK:]
        left: Audio = (heard - echo).astype(np.float32)

        error, expected = np.fft.rfft(np.pad(np.stack([left, echo]), ((0, 0), (BLOCK, 0))))
        power = np.square(np.abs(played))
        # A player's voice counts as noise here, which all but stops the learning while they speak.
        self._noise = 0.6 * self._noise + 0.4 * np.square(np.abs(error))
        step = self._doubt / ((self._doubt * power).sum(axis=0) + 2 * self._noise + 1e-8)
        answer = (self._answer + step * played.conj() * error) * self._slip(error, expected)
        self._answer = np.fft.rfft(np.fft.irfft(answer)[:, :BLOCK], 2 * BLOCK)
        self._doubt *= _STEADY * (1 - 0.5 * step * power)
        self._doubt += (1 - _STEADY) * (np.square(np.abs(self._answer)) + 1e-3 * _DOUBT)
        return left

    def _slip(self, error: np.ndarray, expected: np.ndarray) -> np.ndarray:
        """The turn of phase that keeps up with the creeping echo."""
        weight = 1 / (self._noise + 0.03 * np.square(np.abs(expected)) + 1e-8)
        slope = float((weight * _OMEGA * (expected * error.conj()).imag).sum())
        late = slope / (float((weight * np.square(_OMEGA * np.abs(expected))).sum()) + 100)
        self._drift = min(max(self._drift + 0.006 * late, -0.06), 0.06)
        slip, self._owed = self._owed + 0.25 * late, 0.0
        self._crept += slip
        turn: np.ndarray = np.exp(-1j * _OMEGA * slip).astype(np.complex64)
        return turn

    def _catch_up(self, delay: int) -> int:
        """Makes up for the creep during a silence, and moves its whole samples out of the filter, into the delay."""
        whole = round(self._crept + self._owed)
        answer = np.fft.rfft(np.fft.irfft(self._answer)[:, :BLOCK].ravel(), _SIZE)
        answer *= np.exp(-1j * np.linspace(0, np.pi, len(answer)) * (self._owed - whole))
        self._answer = np.fft.rfft(np.fft.irfft(answer)[: _TAIL * BLOCK].reshape(_TAIL, BLOCK), 2 * BLOCK)
        self._crept, self._owed = self._crept + self._owed - whole, 0.0
        return min(max(delay + whole, _AHEAD), _LATEST)

    def _find_delay(self) -> None:
        played, heard = _faded(self._played[-_WINDOW - _LATEST :]), _faded(self._heard)
        cross = np.fft.rfft(played, _SIZE) * np.fft.rfft(heard, _SIZE).conj()
        if self.delay is not None:
            # A stutter in the sound device moves the whole echo. What was learnt still holds, and shows where to.
            answer = np.fft.irfft(self._answer)[:, :BLOCK].ravel()
            lag, height = _peak(_match(cross * np.fft.rfft(answer, _SIZE)))
            if height > _SAME_ROOM:
                if abs(lag + _AHEAD - self.delay) > 1 and _explains(played, answer, lag, heard):
                    self.delay = min(lag + _AHEAD, _LATEST)
                self._matches[:] = 0
                return
        # A bell, or a player's voice, can match by chance. A filter that has worked is not given up for that.
        if self._trust:
            self._trust -= 1
            return
        # Across a room the direct sound is faint, and stands out only over several looks.
        self._matches = 0.85 * self._matches + _match(cross)
        lag, height = _peak(self._matches)
        if height > _CLEAR and (self.delay is None or not -_AHEAD < lag - self.delay < 3 * BLOCK):
            if self._suspect is not None and abs(lag - self._suspect) <= 2:
                self.delay = max(lag, _AHEAD)
                self._forget()
            self._suspect = lag


def _faded(audio: Audio) -> Audio:
    """Without the abrupt ends, which would match each other."""
    faded = audio.copy()
    faded[: len(_FADE)] *= _FADE
    faded[-len(_FADE) :] *= _FADE[::-1]
    return faded


def _explains(played: Audio, answer: np.ndarray, lag: int, heard: Audio) -> bool:
    """At a sentence's first sound there is so little to match that a delay can stand out by chance."""
    echo = np.fft.irfft(np.fft.rfft(played, 2 * _SIZE) * np.fft.rfft(answer, 2 * _SIZE))[_LATEST - lag :][:_WINDOW]
    return bool(echo @ heard > 0.25 * np.linalg.norm(echo) * np.linalg.norm(heard) + 1e-4)


def _match(cross: np.ndarray) -> np.ndarray:
    """How well two sounds match at each delay, with every frequency given the same say."""
    whitened = np.zeros_like(cross)
    whitened[_SPEECH_BAND] = cross[_SPEECH_BAND] / (np.abs(cross[_SPEECH_BAND]) + 1e-9)
    return np.fft.irfft(whitened)[_LATEST::-1]


def _peak(match: np.ndarray) -> tuple[int, float]:
    """The best delay, and how far it stands above its neighbours."""
    lag = int(np.abs(match).argmax())
    around = match[max(lag - 2400, 0) : lag + 800]
    return lag, float(abs(match[lag]) / (np.sqrt(np.square(around).mean()) + 1e-12))
