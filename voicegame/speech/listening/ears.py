"""Listens all the time: one thread cancels echo and finds utterances, and another recognises them."""

import threading
import time
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import Protocol

from voicegame.speech.devices.messages import Captured
from voicegame.speech.listening.endpointing import Endpointer, Expectation, Job, News
from voicegame.speech.listening.timing import Timing
from voicegame.speech.recognition.recogniser import Recogniser

# Sound older than this, as after the machine has slept, is dropped. So is more than about a minute's backlog.
_TOO_OLD = 10.0
_BACKLOG = 3000


class Hearer(Protocol):
    """What turn-taking needs of `Ears`."""

    def expect(self, expectation: Expectation) -> None: ...

    def start_afresh(self) -> None: ...


class Ears:
    """No method waits. What stops it for good is passed to `tell` as an exception."""

    def __init__(self, timing: Timing, tell: Callable[[News | Exception], None]) -> None:
        self._tell = tell
        self._sounds: SimpleQueue[Captured | Callable[[], None] | None] = SimpleQueue()
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._endpointer = Endpointer(timing, tell, self._jobs.put)
        self._threads: list[threading.Thread] = []
        self._closed = False

    def open(self, open_recogniser: Callable[[], Recogniser]) -> None:
        """Whatever is said while the recogniser loads is recognised when it has."""
        for work in (self._listen, partial(self._recognise, open_recogniser)):
            self._threads.append(threading.Thread(target=self._guarded, args=(work,), daemon=True))
            self._threads[-1].start()

    def capture(self, sound: Captured) -> None:
        if self._threads and self._sounds.qsize() < _BACKLOG:
            self._sounds.put(sound)

    def expect(self, expectation: Expectation) -> None:
        self._sounds.put(partial(self._endpointer.expect, expectation))

    def start_afresh(self) -> None:
        """A device has gone or come: the utterance is over, and the echo must be learnt again."""
        self._sounds.put(self._start_afresh)

    def close(self) -> None:
        self._closed = True
        self._sounds.put(None)
        self._jobs.put(None)
        # Native code that is still running as Python exits can abort the process.
        for thread in self._threads:
            thread.join(5)

    def _guarded(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:
            self._tell(error)

    def _start_afresh(self) -> None:
        # Loaded here, behind the greeting.
        from voicegame.speech.listening.listener import Listener

        self._listener = Listener(self._endpointer, self._tell)
        self._endpointer.flush()

    def _listen(self) -> None:
        self._start_afresh()
        while (sound := self._sounds.get()) is not None and not self._closed:
            if not isinstance(sound, Captured):
                sound()
            elif time.monotonic() - sound.at < _TOO_OLD:
                self._listener.hear(sound)

    def _recognise(self, open_recogniser: Callable[[], Recogniser]) -> None:
        recogniser = open_recogniser()
        while (job := self._jobs.get()) is not None and not self._closed:
            if not job.stale:
                self._sounds.put(partial(self._endpointer.recognised, job, job.done_by(recogniser)))
