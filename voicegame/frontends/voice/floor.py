"""Who has the floor. It does no I/O and reads no clock: every call is given the time."""

import sys
from collections import deque
from dataclasses import replace
from math import inf

import numpy as np

from voicegame.frontends.table import Table
from voicegame.frontends.voice.answer_timer import AnswerTimer
from voicegame.frontends.voice.expectations import Paces, expectation
from voicegame.frontends.voice.performance import Performance
from voicegame.host.events import (
    Action,
    Buzzed,
    Event,
    Heard,
    Listen,
    News,
    Noise,
    Say,
    TimedOut,
    Trouble,
)
from voicegame.language.forbidden import forbidden_in
from voicegame.notices import notice
from voicegame.speech.audio import RATE
from voicegame.speech.devices.connection import Health, NeverHeard
from voicegame.speech.devices.playback import Reached
from voicegame.speech.listening.clips import Clips
from voicegame.speech.listening.ears import Hearer
from voicegame.speech.listening.endpointing import Drafted, Finished, Late, Started, Sustained
from voicegame.speech.listening.timing import Timing
from voicegame.speech.recognition.recogniser import Transcript
from voicegame.speech.systems import cure
from voicegame.speech.voices.mouth import Speaker, VoiceLost, VoiceRefused

# Replies rendered ahead for one prompt.
_LIKELY = 16
_LONGEST_CLIP = 30 * RATE


class Floor:
    def __init__(
        self,
        table: Table,
        mouth: Speaker,
        ears: Hearer,
        timing: Timing,
        clips: Clips | None = None,
        paces: Paces | None = None,
    ) -> None:
        self._table, self._mouth, self._ears, self._timing = table, mouth, ears, timing
        self._clips = clips or Clips()
        self._performance = Performance(mouth, self._clips, table.said, table.aloud)
        self._timer = AnswerTimer(timing.grace, table.timer)
        # None once the host has said goodbye.
        self._listen: Listen | None = None
        self._host_speaks = True
        self._health = Health(microphone=True, loudspeaker=True)
        # Utterances still being spoken or recognised, and when each began.
        self._speech: dict[int, float] = {}
        # The same for talk in the background, which stops no timer.
        self._background: dict[int, float] = {}
        # The latest utterance that the host replied to, and whose it was.
        self._last: tuple[Finished, str] | None = None
        self._paces = paces or Paces()
        self._late = 0.0
        # Buzzers that wait for earlier speech, in order, and when each was pressed.
        self._buzzers: dict[Buzzed, float] = {}
        self._likely: deque[Event] = deque()
        self._prepare_at = -inf

    @property
    def over(self) -> bool:
        return self._listen is None and not self._host_speaks

    def begin(self) -> None:
        self._perform(self._table.begin())

    def handle(self, message: object, now: float) -> None:
        match message:
            case Reached():
                self._performance.reach(replace(message, at=message.at + self._late))
            case Late():
                self._late = message.seconds
            case Started(background=True):
                self._background[message.utterance] = message.at
            case Started():
                self._speech[message.utterance] = message.at
                if not self._in_beat:
                    self._timer.stop(message.at)
            case Sustained() if self._host_speaks and self._goes_on(message.utterance) and not self._in_beat:
                self._performance.stop()
            case Sustained() if self._host_speaks:
                self._mouth.duck(True)
            case Drafted(transcript=Transcript(text="")):
                self._mouth.duck(False)
            case Drafted():
                self._prepare(self._heard(message.utterance, message.transcript), urgent=True)
            case Finished() if message.utterance in self._background:
                self._overhear(message)
            case Finished():
                self._finish(message, now)
            case Buzzed():
                self._buzzers.setdefault(message, now)
            case Health():
                self._note_health(message, now)
            case VoiceRefused():
                self._feed(Trouble(notice("sound.voice_refused")))
            case VoiceLost(problem, silent):
                print(problem, file=sys.stderr)
                self._table.unvoiced(silent)
                self._feed(Trouble(notice("sound.voice_gone" if silent else "sound.voice_replaced")))
            case NeverHeard():
                print(news := notice("sound.never_heard", cure=cure("permission")), file=sys.stderr)
                self._feed(Trouble(news))
            case _ if isinstance(message, Event):
                self._feed(message)
        self.tick(now)

    def tick(self, now: float) -> None:
        """Does whatever has fallen due."""
        if self._host_speaks and now >= self._performance.ends_at:
            self._host_speaks = False
            if self._listen:
                self._timer.set(self._listen.seconds)
                self._table.listening(self._listen)
        self._release(now)
        if not self._host_speaks and all(self._devices) and (self._in_beat or not self._speech):
            self._timer.run(now)
        if self._likely and not self._speech and now >= self._prepare_at:
            self._prepare_at = now + self._timing.prepare_every
            self._prepare(self._likely.popleft())

    def wake(self) -> None:
        """The computer has slept. That was nobody's time, and the table may have forgotten the question."""
        self._ears.start_afresh()
        if self._listen and not self._listen.standby:
            self._timer.set(None if self._host_speaks else self._listen.seconds)
            self._feed(Trouble(notice("sound.woken")))

    def due(self) -> float:
        """When `tick` next has something to do, unless a message comes first."""
        at, due, _ = self._next_timed()
        times = [due if at < self._first_speech else inf]
        if self._host_speaks:
            times.append(self._performance.ends_at)
        if self._likely and not self._speech:
            times.append(self._prepare_at)
        return min(times)

    @property
    def _in_beat(self) -> bool:
        """The beat for a Bling: nothing stops it, since its length must give nothing away."""
        return self._listen is not None and self._listen.expect == "bling"

    @property
    def _answerable_at(self) -> float:
        """A question of one word can be over before `too_soon` is."""
        performance, timing = self._performance, self._timing
        return min(performance.asked_at + timing.too_soon, performance.ends_at - timing.on_its_heels)

    @property
    def _first_speech(self) -> float:
        return min(self._speech.values(), default=inf)

    @property
    def _devices(self) -> tuple[bool, bool]:
        return self._health.microphone, self._health.loudspeaker

    def _next_timed(self) -> tuple[float, float, Buzzed | TimedOut | None]:
        """The earliest buzzer or time-out: when it happened, and when it is safe to say that no speech came first."""
        timed: list[tuple[float, float, Buzzed | TimedOut | None]] = [(inf, inf, None)]
        timed += [(at, at + self._timing.settle, buzzer) for buzzer, at in self._buzzers.items()]
        if self._listen and (deadline := self._timer.deadline) is not None:
            settle = 0.0 if self._in_beat else self._timing.settle
            timed.append((deadline, deadline + settle, TimedOut(self._listen.prompt)))
        return min(timed, key=lambda entry: entry[0])

    def _release(self, now: float) -> None:
        while True:
            at, due, event = self._next_timed()
            if event is None or now < due or at >= self._first_speech:
                return
            if isinstance(event, Buzzed):
                del self._buzzers[event]
            else:
                self._timer.set(None)
            self._feed(event)

    def _finish(self, speech: Finished, now: float) -> None:
        # Whatever happened before it began goes first.
        self._release(now + self._timing.settle)
        heard = self._heard(speech.utterance, speech.transcript)
        began = self._speech.pop(speech.utterance)
        self._mouth.duck(False)
        if not self._listen:
            return
        attempt = speech.speech >= self._timing.attempt and began >= self._performance.ends_at
        if heard.text:
            self._take(speech, heard, began)
        elif attempt and not (self._listen.standby or self._in_beat or self._speech):
            self._feed(Noise())
        if not self._speech:
            self._performance.start_again()

    def _take(self, speech: Finished, heard: Heard, began: float) -> None:
        assert self._listen
        player = self._listen.player
        if heard.goes_on and self._last:
            first, player = self._last
            speech = replace(
                speech, audio=np.concatenate([first.audio, speech.audio])[-_LONGEST_CLIP:], pause=began - first.at
            )
        if not self._listen.standby:
            self._clips.keep(speech.utterance, speech.audio)
        if self._feed(heard):
            self._last = speech, player
            self._paces.learn(player, speech.pause, heard.goes_on)

    def _overhear(self, speech: Finished) -> None:
        """It may be a player who is no louder than the television, so a clear command or question counts."""
        del self._background[speech.utterance]
        heard = speech.transcript
        if heard.meant or (heard.text and self._listen and self._listen.standby):
            self._feed(Heard(heard.text, (), heard.confidence, speech.utterance, early=True), overheard=True)

    def _goes_on(self, utterance: int) -> bool:
        began = self._speech[utterance]
        soon = self._last is not None and began < self._last[0].at + self._timing.goes_on
        return soon and (self._in_beat or began < self._performance.ends_at - self._timing.settle)

    def _heard(self, utterance: int, transcript: Transcript) -> Heard:
        return Heard(
            transcript.text,
            forbidden_in(" ".join(transcript.sure)),
            transcript.confidence,
            utterance,
            early=self._speech[utterance] < self._answerable_at,
            close=bool(transcript.close),
            goes_on=self._goes_on(utterance),
        )

    def _note_health(self, health: Health, now: float) -> None:
        was, self._health = self._health, health
        news = []
        if health.loudspeaker != was.loudspeaker:
            news.append(notice("sound.loudspeaker_back") if health.loudspeaker else notice("sound.loudspeaker_lost"))
        # A lost microphone is news again to those who could not hear it the first time.
        if health.microphone != was.microphone or (news and health.loudspeaker and not health.microphone):
            news.append(notice("sound.microphone_back") if health.microphone else notice("sound.microphone_lost"))
        self._ears.start_afresh()
        # A device is found to be lost only some time after it was, so the player gets the whole time afresh.
        self._timer.set(self._listen.seconds if self._listen and not self._host_speaks else None)
        self._feed(Trouble(" ".join(news)))

    def _feed(self, event: Event, overheard: bool = False) -> bool:
        """Whether the host took any notice."""
        if actions := self._listen and self._table.feed(event, overheard):
            self._perform(actions, aside=isinstance(event, News))
        return bool(actions)

    def _perform(self, actions: list[Action], aside: bool = False) -> None:
        """An `aside` waits its turn. Anything else answers a player, and cuts the host off."""
        settings, before = self._table.settings, self._listen
        listen = self._listen = actions[-1] if isinstance(actions[-1], Listen) else None
        self._mouth.tune(settings.voice, settings.speed, settings.volume)
        self._mouth.duck(False)
        if aside and before and listen:
            self._performance.follow(actions, (before.expect, before.player) != (listen.expect, listen.player))
        else:
            self._performance.replace(actions)
        self._host_speaks = True
        self._timer.set(None)
        self._likely.clear()
        if listen:
            pace = self._paces.of(listen.player, self._table.is_child(listen.player))
            self._ears.expect(expectation(self._table, listen, before, pace, self._timing))
            if self._in_beat:
                self._likely.append(TimedOut(listen.prompt))
            if not listen.standby:
                self._likely.extend(Heard(text) for text in listen.likely[:_LIKELY])

    def _prepare(self, event: Event, urgent: bool = False) -> None:
        if self._listen and not self._listen.standby:
            lines = [action.text for action in self._table.preview(event) if isinstance(action, Say)]
            if lines:
                self._mouth.prepare(self._table.aloud(lines[0]), urgent)
