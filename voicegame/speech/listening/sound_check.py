"""Measures a stretch of the microphone's sound, through the same steps as a game."""

from dataclasses import dataclass

import numpy as np

from voicegame.speech.audio import RATE, Audio
from voicegame.speech.devices.messages import Captured
from voicegame.speech.listening.endpointing import FRAME, Endpointer, Finished, Frame, Job, News
from voicegame.speech.listening.listener import Listener
from voicegame.speech.listening.processing import gate_openings, swell
from voicegame.speech.listening.timing import Timing
from voicegame.speech.recognition.recogniser import Recogniser, Transcript


@dataclass(frozen=True)
class Measurement:
    # Decibels below full scale. `speech` is None if nobody spoke.
    speech: float | None
    noise: float
    # The share of samples at the microphone's limit.
    clipped: float
    # Nothing but zeros, ever since the check began.
    dead: bool
    # Whether the loudspeaker was heard at all, and the decibels of it that were taken out.
    echoes: bool
    removed: float
    text: str
    # The seconds by which the loudspeaker is late, if that is a lot.
    late: float = 0.0
    # Whether a noise gate cut off the start of the speech, and the decibels by which the hiss grew after it.
    gated: bool = False
    swell: float = 0.0


class SoundCheck:
    def __init__(self, recogniser: Recogniser | None) -> None:
        self._recogniser = recogniser
        self._jobs: list[Job] = []
        self._news: list[News] = []
        self._endpointer = Endpointer(Timing(), self._news.append, self._jobs.append)
        self._listener = Listener(self._endpointer, lambda _: None)
        self._dead = True
        self.restart()

    @property
    def speaking(self) -> bool:
        return self._endpointer.speaking

    @property
    def begun(self) -> bool:
        return sum(frame.speech > 0.7 and not frame.only_echo for frame in self._frames) >= 3

    @property
    def late(self) -> float:
        return self._listener.framer.late

    def restart(self) -> None:
        """Forgets what was heard, but not what was learnt about the room."""
        self._heard: list[Audio] = [np.zeros(1, np.float32)]
        self._frames: list[Frame] = [Frame(np.zeros(1, np.float32), 0.0)]
        self._endpointer.discard()
        self._news.clear()

    def hear(self, sound: Captured) -> None:
        self._heard.append(sound.heard)
        self._dead &= not sound.heard.any()
        self._frames += self._listener.hear(sound)
        self._put_off()

    def measurement(self) -> Measurement:
        self._endpointer.flush()
        self._put_off()
        heard = np.concatenate(self._heard)
        levels = np.array([_decibels(frame.audio) for frame in self._frames])
        voiced = np.flatnonzero([frame.speech > 0.5 and not frame.only_echo for frame in self._frames])
        spoken, clean = levels[voiced], np.concatenate([frame.audio for frame in self._frames])
        first, last = voiced[[0, -1]] * FRAME if self.begun else (0, 0)
        rest = levels[[frame.speech < 0.2 and not frame.only_echo for frame in self._frames]]
        clips = [utterance.audio for utterance in self._news if isinstance(utterance, Finished)]
        texts = [self._recogniser.recognise(clip).text for clip in clips] if self._recogniser else []
        return Measurement(
            speech=float(np.quantile(spoken, 0.75)) if self.begun else None,
            noise=float(np.median(rest)),
            clipped=float((np.abs(heard) > 0.98).mean()),
            dead=self._dead,
            echoes=self._listener.framer.echoes,
            removed=_decibels(heard) - _decibels(clean),
            text=" ".join(filter(None, texts)),
            late=self.late,
            gated=self.begun and bool(gate_openings(heard[max(first - RATE // 2, 0) : last])),
            swell=swell(heard, first, last) if self.begun else 0.0,
        )

    def _put_off(self) -> None:
        """The words are wanted only for the measurement, so till then an utterance ends as one without any does."""
        while self._jobs:
            self._endpointer.recognised(self._jobs.pop(0), Transcript())


def _decibels(audio: Audio) -> float:
    return float(10 * np.log10(np.square(audio).mean() + 1e-12))
