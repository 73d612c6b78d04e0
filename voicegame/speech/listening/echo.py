"""Takes the host's own voice out of what the microphone hears."""

from typing import NamedTuple

import numpy as np
from pywebrtc_audio import EchoCanceller

from voicegame.speech.audio import RATE, Audio
from voicegame.speech.listening.echo_guard import EDGES, EchoGuard
from voicegame.speech.listening.room_filter import BLOCK, RoomFilter

_WINDOW = np.sin(np.pi * (np.arange(2 * BLOCK) + 0.5) / (2 * BLOCK)).astype(np.float32)
_CENTRES = (EDGES[1:] + EDGES[:-1]) / 2
# A band is turned down by this many times the host's share of it, but no further than this.
_TURN_DOWN, _LEAST = 1.5, 0.1


class Cancelled(NamedTuple):
    # For finding speech: WebRTC leaves next to nothing of the host, but takes bites out of a player.
    bare: Audio
    # For recognising it: the player is whole, with a trace of the host. It is one block late.
    clean: Audio
    # Whether any sound in it may be the host's alone.
    only_echo: bool


class Echo:
    """The room filter subtracts most of it, the rest is suppressed, and the guard marks what may remain."""

    def __init__(self) -> None:
        self._filter = RoomFilter()
        self._webrtc = EchoCanceller(RATE)
        self._guard = EchoGuard()
        self._offset = 0.0
        self._last = self._overlap = np.zeros(BLOCK, np.float32)

    @property
    def found(self) -> bool:
        """Whether the microphone has heard the loudspeaker."""
        return self._filter.delay is not None

    @property
    def is_cancelled(self) -> bool:
        return self._filter.proven_delay is not None

    def stumble(self) -> None:
        self._filter.stumble()

    def cancel(self, heard: Audio, played: Audio) -> Cancelled:
        """One BLOCK of each."""
        # A cheap microphone's samples can sit well off zero.
        self._offset += 0.05 * (float(heard.sum()) / BLOCK - self._offset)
        # Rounded, because in pure silence it would shrink to numbers so small that processors are slow with them.
        heard = heard - round(self._offset, 7)
        left = self._filter.subtract(heard, played)
        if self._filter.idle:
            self._guard.rest(left)
            return Cancelled(left, self._softened(left), only_echo=False)
        only_echo = self._guard.only_echo(heard, left, played, self._filter.proven_delay) or self._filter.unsteady
        bare = self._webrtc.process(np.clip(left, -1, 1), played)
        if self._guard.no_echo and self.found and not self.is_cancelled:
            # What it found was a player's word that matched the host's by chance.
            self._filter.give_up()
        if self._guard.no_echo and not self.found and not played.any():
            # With no echo to wait out, a reply can follow the host at once, even at the host's own pitch.
            bare, only_echo = left, False
        return Cancelled(bare, self._softened(left), only_echo)

    def _softened(self, left: Audio) -> Audio:
        both = np.concatenate([self._last, left]) * _WINDOW
        if self._guard.share.any():
            gains = np.maximum(1 - _TURN_DOWN * self._guard.share, _LEAST)
            both = np.fft.irfft(np.fft.rfft(both) * np.interp(np.arange(BLOCK + 1), _CENTRES, gains))
        both = (both * _WINDOW).astype(np.float32)
        clean: Audio = self._overlap + both[:BLOCK]
        self._overlap, self._last = both[BLOCK:], left
        return clean
