"""Tells whether what is left after echo cancelling could be nothing but the host.

Some of the host's voice always gets through the canceller: the leak. The guard learns how loud the leak usually is
in each band of frequencies, and takes sound for a player's only when it is well above that, and at another pitch.
"""

import numpy as np

from voicegame.speech.audio import RATE, Audio
from voicegame.speech.listening.room_filter import BLOCK

_WINDOW = np.hanning(2 * BLOCK).astype(np.float32)
EDGES = (np.array([150, 300, 450, 600, 800, 1000, 1300, 1600, 2000, 2500, 3200, 4200, 5500, 7200]) * 2 * BLOCK) // RATE
_BANDS = len(EDGES) - 1
# The longest delay that is allowed for, in blocks; and the share of an echo's power that is left one block later.
_LATEST = 34
_DECAY = 0.7
# The leak is judged on this many blocks of the host's speech, and not trusted on fewer than `_ENOUGH`.
_MEMORY = 100
_ENOUGH = 55
# The leak may be this many times its usual power. A player stands `_EVIDENCE` decibels above that, over all bands.
_MARGIN = 5.0
_EVIDENCE = 22.0
# Three floors under the expected leak, so that a very quiet room doesn't make every trace look like a player.
# Each is a share of a level that fades at its own rate: of the echo now, of the echo's recent peak, and of the
# error that a slightly drifted clock leaves in high sounds such as "s" and "t".
_FAINT = np.array([10 ** (-25 / 10), 10 ** (-35 / 10), 1 / 3**2])
_FADING = np.array([_DECAY, 0.97, _DECAY / 2])
# The frequency bins that show a voice's pitch. Sound that matches the host's there by `_ALIKE` is taken for its echo.
_HARMONICS = slice(5, 140)
_ALIKE = 0.42
# If this share of the host's recent speech never reached the microphone, there is no echo, as with headphones.
_UNHEARD = 0.9
# Blocks for which a verdict holds.
_HOLD_PLAYER = 12
_HOLD_CHANGE = 25
_HOLD_SUSPICION = 8


class EchoGuard:
    """Learns how much of the host leaks through in each band. A player is whatever stands well above that."""

    def __init__(self) -> None:
        self._last = np.zeros((2, BLOCK), np.float32)
        self._played = np.zeros((_LATEST, _BANDS))
        self._ringing = np.zeros(_BANDS)
        self._tunes = np.zeros((_LATEST, _HARMONICS.stop - _HARMONICS.start))
        self._likeness = np.zeros((3, _LATEST))
        self._floor = np.zeros(_BANDS)
        self._leaks = np.zeros((_MEMORY, _BANDS))
        self._learnt = 0
        self._sounded = self._rested = 0
        self._match = np.zeros(3)
        self._subtracted = np.zeros(3)
        self._evidence = 0.0
        self._player = self._changed = 0
        self._unheard = 0.0
        # How much of each band of the last two blocks is likely to be the host's.
        self.share = np.zeros(_BANDS)

    @property
    def no_echo(self) -> bool:
        """Whether the microphone has been no louder while the host spoke, as with a headset or a speakerphone."""
        return self._unheard > _UNHEARD

    def rest(self, left: Audio) -> None:
        """Call in place of `only_echo` while the host is silent."""
        if not self._rested:
            self._played[:] = self._ringing[:] = self._match[:] = self._tunes[:] = self._likeness[:] = 0
            self._changed, self._player, self._evidence = 0, 0, 0.0
            self.share[:] = self._subtracted[:] = 0
        self._rested += 1
        # Most of a game is spent waiting, so the noise floor is followed with only an occasional look.
        if self._rested % 4:
            self._last[0] = left
        else:
            self._follow_floor(_bands(self._spectra(left, np.zeros_like(left)))[0], blocks=4)

    def only_echo(self, heard: Audio, left: Audio, played: Audio, delay: int | None) -> bool:
        """`left` is what the room filter left of `heard`."""
        self._rested = 0
        spectra = self._spectra(left, played)
        power, sent = _bands(spectra)
        alike = self._sings_alike(spectra)
        self._follow_floor(power)
        self._played = np.vstack([sent, self._played[:-1]])
        due = self._played if delay is None else self._played[max(delay // BLOCK - 2, 0) : delay // BLOCK + 2]
        self._ringing = np.maximum(self._ringing * _DECAY, due.max(axis=0))
        # A small loudspeaker's distortion spills into every band.
        echo = self._ringing + 0.003 * self._ringing.sum()

        expected = heard - left
        whole, slope = expected @ expected, np.square(np.diff(expected)).sum()
        self._subtracted = np.maximum(self._subtracted * _FADING, [whole, whole, slope])
        faint = (left @ left < _FAINT * self._subtracted).any()
        if self._room_changed(left, expected) and not faint:
            self._changed, self._player = _HOLD_CHANGE, 0
        elif not (self._player or faint) and left @ left > 1.4 * (heard @ heard) and (power > 10 * self._floor).any():
            # Subtracting added sound: the first sign of a stale filter.
            self._changed = max(self._changed, _HOLD_SUSPICION)
        self._changed = max(self._changed - 1, 0)
        self._player = max(self._player - 1, 0)
        leak = np.quantile(self._leaks[: max(self._learnt, 1)], 0.6, axis=0)
        above = 10 * np.log10((power + 1e-12) / (_MARGIN * leak * echo + 3 * self._floor))
        more = 0.0 if faint else float(np.clip(above, 0, 10).sum())
        self._evidence = (self._evidence + more) * (0.25 if alike else 0.5)
        self.share = np.minimum(leak * echo / (power + 1e-12), 1)
        if due.sum() > 1e-2 and (not self._player or self._sounded % 3 == 0):
            self._leaks[self._learnt % _MEMORY] = np.maximum(power - self._floor, 0) / echo
            self._learnt += 1
        self._sounded += 1
        if sent.sum() > 1e-2:
            self._unheard += 0.03 * (float(power.sum() < 6 * self._floor.sum()) - self._unheard)

        if self._changed or self._learnt < _ENOUGH:
            return True
        audible = (leak * echo > self._floor).any()
        if not audible:
            needed = _EVIDENCE / 3
        elif delay is None:
            # An echo that the filter has lost is harder to foretell.
            needed = 2 * _EVIDENCE
        else:
            needed = _EVIDENCE
        if self._evidence > needed and not alike and not faint:
            self._player = _HOLD_PLAYER
        return not self._player

    def _spectra(self, left: Audio, played: Audio) -> np.ndarray:
        now = np.stack([left, played])
        spectra: np.ndarray = np.abs(np.fft.rfft(np.hstack([self._last, now]) * _WINDOW))
        self._last = now
        return spectra

    def _sings_alike(self, spectra: np.ndarray) -> bool:
        """Distortion and a stutter in the sound device defeat the filter, but leave the host's pitch as it was."""
        own, hosts = (row - np.convolve(row, np.ones(9) / 9, "same") for row in np.sqrt(spectra))
        own = own[_HARMONICS]
        self._tunes = np.vstack([hosts[_HARMONICS], self._tunes[:-1]])
        self._likeness *= 0.8
        self._likeness[0] += self._tunes @ own
        self._likeness[1] += np.square(self._tunes).sum(axis=1)
        self._likeness[2] += own @ own
        both, theirs, ours = self._likeness
        return bool((both > _ALIKE * np.sqrt(theirs * ours) + 1e-6).any())

    def _follow_floor(self, power: np.ndarray, blocks: int = 1) -> None:
        floor = self._floor if self._floor[0] else power
        self._floor = np.maximum(floor * np.where(power > floor, 1.03**blocks, 0.9**blocks), 1e-7)

    def _room_changed(self, left: Audio, expected: Audio) -> bool:
        """A player's voice has nothing in common with the expected echo. What a stale filter leaves has."""
        self._match = 0.75 * self._match + np.array([left @ expected, left @ left, expected @ expected])
        both, own, other = self._match
        return bool(both**2 > 0.3 * own * other and own > 0.1 * other)


def _bands(spectra: np.ndarray) -> np.ndarray:
    bands: np.ndarray = np.add.reduceat(np.square(spectra), EDGES, axis=1)[:, :-1]
    return bands
