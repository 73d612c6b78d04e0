"""One turn of a speaker's microphone. Its clock is the sound itself, so a stalled network costs nobody any time."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count

import numpy as np

from voicegame.frontends.voice.expectations import Paces
from voicegame.frontends.voice.floor import Floor
from voicegame.frontends.wyoming import limits
from voicegame.frontends.wyoming.rehearsal import Rehearsal
from voicegame.host.events import Buzzed
from voicegame.host.state import State
from voicegame.speech.audio import RATE, Audio
from voicegame.speech.devices.messages import Captured
from voicegame.speech.devices.playback import Play, Reached
from voicegame.speech.listening.clips import Clips
from voicegame.speech.listening.endpointing import Endpointer, Expectation, Finished, Job, Late, News, Started
from voicegame.speech.listening.listener import Listener
from voicegame.speech.listening.room_filter import BLOCK
from voicegame.speech.listening.timing import Timing
from voicegame.speech.recognition.recogniser import Recogniser, Transcript
from voicegame.speech.voices.mouth import Speaker


@dataclass(frozen=True)
class Shared:
    """What outlasts a stream."""

    recogniser: Recogniser
    worker: Executor
    mouth: Speaker
    # Passes work to the host's thread.
    post: Callable[[Callable[[], None]], None]
    clips: Clips = field(default_factory=Clips)
    paces: Paces = field(default_factory=Paces)
    # Of utterances, by which their clips are known. An endpointer counts only its own.
    numbers: Iterator[int] = field(default_factory=count)


class Stream:
    """It is both the ears and the mouth of a `Floor`, and as a mouth it only has likely replies rendered ahead."""

    def __init__(self, table: Rehearsal, shared: Shared, after_wake: bool, ended: Callable[["Stream"], None]) -> None:
        self.table, self.after_wake = table, after_wake
        self.now = 0.0
        self.over = False
        # It ended because nobody had anything to say to the host.
        self.unused = False
        # The recogniser's latest work.
        self.work: Future[None] | None = None
        self._shared, self._ended = shared, ended
        self._news: deque[object] = deque()
        self._speaking: set[int] = set()
        self._quiet_since = 0.0
        self._stopped = self._yielding = False
        self._numbers: dict[int, int] = defaultdict(partial(next, shared.numbers))
        self._endpointer = Endpointer(Timing(), self._renumber, self._recognise)
        self._listener = Listener(self._endpointer, self._news.append)
        self._floor = Floor(table, self, self, Timing(), shared.clips, shared.paces)

    def follow(self, state: State, afresh: bool) -> None:
        """With `afresh`, the wait and its timer start now."""
        self.table.state = state
        if afresh:
            self._floor.begin()
        self._pass_on()

    def hear(self, audio: Audio) -> None:
        for start in range(0, len(audio), BLOCK):
            if self.over or self._stopped:
                return
            block = audio[start : start + BLOCK]
            self.now += len(block) / RATE
            self._listener.hear(Captured(block, np.zeros_like(block), self.now))
            self._pass_on()

    def buzz(self, buzzer: Buzzed) -> None:
        self._news.append(buzzer)
        self._pass_on()

    def stop(self) -> None:
        """No more sound will come. What was said still counts, but the timer never runs out."""
        self._stopped = True
        self._endpointer.flush()
        self._pass_on()

    def give_way(self, at_once: bool) -> None:
        """The host has something to say, and can't while the speaker listens."""
        self._yielding = True
        self._end() if at_once else self._pass_on()

    def _renumber(self, news: News) -> None:
        self._news.append(news if isinstance(news, Late) else replace(news, utterance=self._numbers[news.utterance]))

    def _recognise(self, job: Job) -> None:
        def work() -> None:
            if not (job.stale or self.over):
                self._shared.post(partial(self._recognised, job, job.done_by(self._shared.recogniser)))

        self.work = self._shared.worker.submit(work)
        self.work.add_done_callback(lambda done: self._shared.post(done.result))

    def _recognised(self, job: Job, transcript: Transcript) -> None:
        self._endpointer.recognised(job, transcript)
        self._pass_on()

    def _pass_on(self) -> None:
        if self.over:
            return
        while self._news and not self.table.held:
            self._floor.handle(self._noted(self._news.popleft()), self.now)
        self._floor.tick(self.now)
        if self.table.held or (self._yielding and not self._speaking):
            self._end()
        elif self.now >= limits.STREAM_SECONDS or (not self._speaking and (self._stopped or self._too_quiet)):
            self.unused = not (self._stopped and self.table.words)
            self._end()

    def _noted(self, news: object) -> object:
        if isinstance(news, Started) and not news.background:
            self._speaking.add(news.utterance)
        elif isinstance(news, Finished):
            self._speaking.discard(news.utterance)
            self._quiet_since = self.now if news.transcript.text else self._quiet_since
        return news

    @property
    def _too_quiet(self) -> bool:
        state, quiet = self.table.state, self.now - self._quiet_since
        if self.after_wake:
            return quiet >= limits.QUIET_AFTER_WAKE
        return quiet >= limits.QUIET and (state.listen.seconds is None or state.talk.dozing)

    def _end(self) -> None:
        if not self.over:
            self.over = True
            self._ended(self)

    def expect(self, expectation: Expectation) -> None:
        self._endpointer.expect(expectation)

    def start_afresh(self) -> None:
        self._endpointer.flush()

    def mark(self, cue: int) -> None:
        self._news.append(Reached(cue, self.now))

    def tune(self, voice: str, speed: float, volume: float) -> None:
        self._shared.mouth.tune(voice, speed, volume)

    def prepare(self, line: str, urgent: bool = False) -> None:
        self._shared.mouth.prepare(line, urgent)

    def say(self, line: str, cue: int) -> None:
        pass

    def play(self, sound: Play) -> None:
        pass

    def cut(self) -> None:
        pass

    def duck(self, ducked: bool) -> None:
        pass
