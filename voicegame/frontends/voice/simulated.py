"""A room that runs faster than the clock, in place of the sound device. The host takes its time, and makes no sound."""

from collections import deque
from collections.abc import Callable

import numpy as np

from voicegame.frontends.table import Table
from voicegame.frontends.voice.floor import Floor
from voicegame.speech.audio import RATE, Audio
from voicegame.speech.devices.messages import Captured
from voicegame.speech.devices.playback import Play, Reached
from voicegame.speech.listening.endpointing import Endpointer, Expectation, Job
from voicegame.speech.listening.listener import Listener
from voicegame.speech.listening.room_filter import BLOCK
from voicegame.speech.listening.timing import Timing
from voicegame.speech.recognition.recogniser import Recogniser, Transcript

_LETTERS_A_SECOND = 15
_SILENCE = np.zeros(BLOCK, np.float32)


class SimulatedRoom:
    """It is both the mouth and the ears of `Floor`. With a `stopwatch`, recognition takes as long as it really does."""

    def __init__(self, table: Table, recogniser: Recogniser, stopwatch: Callable[[], float] = float) -> None:
        self.now = 0.0
        self._recogniser, self._stopwatch = recogniser, stopwatch
        self._news: deque[object] = deque()
        self._jobs: deque[Job] = deque()
        self._working: tuple[float, Job, Transcript] | None = None
        self._marks: deque[Reached] = deque()
        self._silent_from = 0.0
        self._endpointer = Endpointer(Timing(), self._news.append, self._jobs.append)
        self._listener = Listener(self._endpointer, self._news.append)
        self._turns = Floor(table, self, self, Timing())
        self._turns.begin()

    @property
    def host_speaks(self) -> bool:
        return self.now < self._silent_from or bool(self._marks)

    def skip_the_host(self) -> None:
        self.now = max(self.now, self._silent_from)
        self._pass_on()

    def hear(self, audio: Audio) -> None:
        for block in np.pad(audio, (0, -len(audio) % BLOCK)).reshape(-1, BLOCK):
            self.now += BLOCK / RATE
            self._listener.hear(Captured(block, _SILENCE, self.now))
            self._recognise()
            self._pass_on()

    def hear_out(self) -> None:
        """Silence, until all that was said has reached the host."""
        self.hear(_SILENCE)
        while self._endpointer.speaking or self._working:
            self.hear(_SILENCE)

    def _recognise(self) -> None:
        while self._working or self._jobs:
            if self._working:
                due, job, transcript = self._working
                if due > self.now:
                    return
                self._working = None
                self._endpointer.recognised(job, transcript)
            elif not (job := self._jobs.popleft()).stale:
                started, transcript = self._stopwatch(), job.done_by(self._recogniser)
                self._working = self.now + self._stopwatch() - started, job, transcript

    def _pass_on(self) -> None:
        while self._news or (self._marks and self._marks[0].at <= self.now):
            self._turns.handle(self._news.popleft() if self._news else self._marks.popleft(), self.now)
        self._turns.tick(self.now)

    def expect(self, expectation: Expectation) -> None:
        self._endpointer.expect(expectation)

    def start_afresh(self) -> None:
        self._endpointer.flush()

    def say(self, line: str, cue: int) -> None:
        self.mark(cue)
        self._silent_from += len(line) / _LETTERS_A_SECOND

    def play(self, sound: Play) -> None:
        self._silent_from = max(self._silent_from, self.now) + len(sound.audio) / sound.rate

    def mark(self, cue: int) -> None:
        self._silent_from = max(self._silent_from, self.now)
        self._marks.append(Reached(cue, self._silent_from))

    def cut(self) -> None:
        self._marks.clear()
        self._silent_from = self.now

    def tune(self, voice: str, speed: float, volume: float) -> None:
        pass

    def duck(self, ducked: bool) -> None:
        pass

    def prepare(self, line: str, urgent: bool = False) -> None:
        pass
