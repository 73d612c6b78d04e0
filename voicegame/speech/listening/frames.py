"""Turns the sound device's blocks into frames that are marked as speech, echo or neither."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from voicegame.speech.audio import RATE, Audio
from voicegame.speech.listening.crowd import Crowd
from voicegame.speech.listening.echo import Echo
from voicegame.speech.listening.endpointing import FRAME, Frame
from voicegame.speech.listening.lateness import Lateness
from voicegame.speech.listening.room_filter import BLOCK
from voicegame.speech.listening.stutter import Stutter
from voicegame.speech.listening.television import Television
from voicegame.speech.listening.vad import SpeechDetector

# Silero misses speech from a quiet microphone, so that is amplified: up to this much, until its peaks reach this.
_MOST_GAIN = 30.0
_PEAK = 0.1
# Silero grows deaf to short words in a long stretch without any, so it starts afresh after this many frames.
_STALE = 45
# In blocks: the delay that the canceller copes with unaided, and how much of a longer one it is left to find.
_WITHIN_REACH, _AHEAD = 26, 8


class Framer:
    def __init__(self) -> None:
        self._echo = Echo()
        self._crowd = Crowd()
        self._television = Television()
        self._stutter = Stutter()
        self._lateness = Lateness()
        # What was played is held back for a late loudspeaker, so that the canceller meets it just ahead of its echo.
        self._held: deque[Audio] = deque()
        # The seconds by which the loudspeaker is late, once that is known to be a lot.
        self.late = 0.0
        self._detector = SpeechDetector()
        self._heard = self._played = self._clean = self._bare = np.zeros(0, np.float32)
        self._peak = self._loudest = 0.0
        self._unspoken = 0

    @property
    def echoes(self) -> bool:
        return self._echo.found

    def frames(self, heard: Audio, played: Audio, at: float) -> Iterator[tuple[Frame, float]]:
        """The frames that these samples complete, each with the time of its end. `at` is the end of `heard`."""
        if self._stutter.happened(len(heard) / RATE, at):
            self._echo.stumble()
        self._heard, self._played = np.concatenate([self._heard, heard]), np.concatenate([self._played, played])
        while len(self._heard) >= BLOCK:
            due = self._due(self._heard[:BLOCK], self._played[:BLOCK])
            bare, clean, only_echo = self._echo.cancel(self._heard[:BLOCK], due)
            # The host's echo counts for a moment too, or what is left of it would be amplified into speech.
            self._loudest = max(self._loudest * 0.95, float(np.abs(self._heard[:BLOCK]).max()))
            self._heard, self._played = self._heard[BLOCK:], self._played[BLOCK:]
            self._clean, self._bare = np.concatenate([self._clean, clean]), np.concatenate([self._bare, bare])
            if len(self._clean) >= FRAME:
                audio, self._clean = self._clean[:FRAME], self._clean[FRAME:]
                bare, self._bare = self._bare[:FRAME], self._bare[FRAME:]
                speech = self._speech(bare, only_echo)
                self._television.hear(float(audio @ audio), speech, only_echo, bool(due.any()))
                frame = Frame(audio, speech, only_echo, self._television.level)
                yield frame, at - (len(self._heard) + len(self._clean)) / RATE

    def _due(self, heard: Audio, played: Audio) -> Audio:
        """The block of the host's sound whose echo comes next."""
        delay = self._lateness.find(heard, played, not self._echo.is_cancelled)
        if delay is not None and not len(self._held) <= delay <= len(self._held) + _WITHIN_REACH:
            self.late = delay * BLOCK / RATE if delay > _WITHIN_REACH else 0.0
            self._held = deque(self._lateness.last_played(delay - _AHEAD if self.late else 0))
            self._echo = Echo()
        self._held.append(played)
        return self._held.popleft()

    def _speech(self, audio: Audio, only_echo: bool) -> float:
        self._peak = max(self._peak * 0.98, float(np.abs(audio).max()))
        gain = min(max(_PEAK / (max(self._peak, self._loudest) + 1e-9), 1.0), _MOST_GAIN)
        speech = self._detector(audio * gain)
        self._unspoken = self._unspoken + 1 if speech < 0.1 or only_echo else 0
        if self._unspoken >= _STALE and speech < 0.1:
            self._detector.reset()
            self._unspoken = 0
        return 0.0 if not only_echo and self._crowd.hides(audio, speech) else speech
