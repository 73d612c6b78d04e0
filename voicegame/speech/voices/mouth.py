"""Speaks lines sentence by sentence, and renders likely ones ahead when it has nothing better to do."""

import threading
from collections import OrderedDict, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from voicegame.notices import Problem
from voicegame.speech.audio import RATE
from voicegame.speech.devices.playback import Item, Mark, Play, Rest
from voicegame.speech.voices.catalogue import Voice
from voicegame.speech.voices.sentences import sentences

# Seconds of rest, at the usual speed, between two sentences, and before and after a sound.
BETWEEN_SENTENCES, _BEFORE_SOUND, _AFTER_SOUND = 0.26, 0.1, 0.03
# Samples of speech that are kept: about three minutes, in 16 MB.
_CACHED = 4_000_000
_LETTERS_A_SECOND = 20


def gain(volume: float) -> float:
    """The power makes even the last step of the volume easy to hear."""
    return float(volume**1.5)


class Silence:
    """Stands in for a voice, and leaves the time to read each sentence."""

    def render(self, sentence: str, speed: float) -> Play:
        return Play(np.zeros(int(RATE * len(sentence) / _LETTERS_A_SECOND / speed), np.float32), RATE)

    def abandon(self) -> None:
        pass

    def close(self) -> None:
        pass


class Loudspeaker(Protocol):
    def play(self, *items: Item) -> None: ...

    def cut(self) -> None: ...

    def duck(self, ducked: bool) -> None: ...


@dataclass(frozen=True)
class VoiceRefused:
    """Another voice would not open, so the old one goes on."""

    problem: Problem


@dataclass(frozen=True)
class VoiceLost:
    """The voice has died. The system's has taken over, or else the host is `silent`."""

    problem: Problem
    silent: bool


@dataclass(frozen=True)
class _Sentence:
    voice: str
    speed: float
    text: str


@dataclass(frozen=True)
class _Step:
    before: tuple[Item, ...]
    sound: _Sentence | Play | None = None
    gain: float = 1.0


class Speaker(Protocol):
    """What turn-taking needs of a `Mouth`."""

    def tune(self, voice: str, speed: float, volume: float) -> None: ...

    def say(self, line: str, cue: int) -> None: ...

    def play(self, sound: Play) -> None: ...

    def mark(self, cue: int) -> None: ...

    def cut(self) -> None: ...

    def duck(self, ducked: bool) -> None: ...

    def prepare(self, line: str, urgent: bool = False) -> None: ...


class Mouth:
    """No method waits. What stops it for good is passed to `tell` as an exception."""

    def __init__(
        self,
        name: str,
        voice: Voice,
        open_voice: Callable[[str], Voice],
        loudspeaker: Loudspeaker,
        tell: Callable[[VoiceRefused | VoiceLost | Exception], None],
    ) -> None:
        self._name, self._voice, self._open, self._loudspeaker, self._tell = name, voice, open_voice, loudspeaker, tell
        self._wanted, self._speed, self._gain = name, 1.0, 1.0
        self._change = threading.Condition()
        self._steps: deque[_Step] = deque()
        self._wishes: deque[_Sentence] = deque(maxlen=32)
        self._rendering: _Sentence | None = None
        self._cache: OrderedDict[_Sentence, Play] = OrderedDict()
        self._closed = self._sound_last = False
        self._spare = True
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def tune(self, voice: str, speed: float, volume: float) -> None:
        """For whatever is asked from now on."""
        self._wanted, self._speed, self._gain = voice, speed, gain(volume)

    def say(self, line: str, cue: int) -> None:
        """`cue` is reached as the line starts to sound."""
        rest = Rest(BETWEEN_SENTENCES / self._speed)
        parts = [_Sentence(self._wanted, self._speed, text) for text in sentences(line)]
        lead, self._sound_last = Rest(_AFTER_SOUND) if self._sound_last else rest, False
        first = _Step((lead, Mark(cue)), parts[0] if parts else None, self._gain)
        self._add(first, *(_Step((rest,), part, self._gain) for part in parts[1:]))

    def play(self, sound: Play) -> None:
        self._sound_last = True
        self._add(_Step((Rest(_BEFORE_SOUND),), sound, self._gain))

    def mark(self, cue: int) -> None:
        self._add(_Step((Mark(cue),)))

    def cut(self) -> None:
        with self._change:
            self._steps.clear()
            self._wishes.clear()
            self._loudspeaker.cut()

    def duck(self, ducked: bool) -> None:
        self._loudspeaker.duck(ducked)

    def prepare(self, line: str, urgent: bool = False) -> None:
        """Render how the line starts. The rest is rendered while that plays. An urgent line replaces all others."""
        for text in sentences(line)[:1]:
            with self._change:
                if urgent:
                    self._wishes.clear()
                self._wishes.append(_Sentence(self._wanted, self._speed, text))
                if urgent and not self._steps and self._rendering not in (None, self._wishes[0]):
                    self._voice.abandon()
                self._change.notify()

    def close(self) -> None:
        with self._change:
            self._closed = True
            self._change.notify()
        self._voice.close()
        self._thread.join(2)

    def _add(self, *steps: _Step) -> None:
        with self._change:
            self._steps.extend(steps)
            self._send_ready()
            if self._steps and self._rendering not in (None, self._steps[0].sound):
                self._voice.abandon()
            self._change.notify()

    def _send_ready(self) -> None:
        while self._steps:
            step = self._steps[0]
            sound = step.sound
            if isinstance(sound, _Sentence):
                if sound not in self._cache:
                    return
                self._cache.move_to_end(sound)
                sound = self._cache[sound]
            self._steps.popleft()
            self._loudspeaker.play(*step.before, *([Play(sound.audio * step.gain, sound.rate)] if sound else []))

    def _next(self) -> _Sentence | None:
        with self._change:
            self._rendering = None
            while not self._closed:
                self._send_ready()
                wanted = self._steps[0].sound if self._steps else self._wishes.popleft() if self._wishes else None
                if wanted is None:
                    self._change.wait()
                elif isinstance(wanted, _Sentence) and wanted not in self._cache:
                    self._rendering = wanted
                    return wanted
            return None

    def _work(self) -> None:
        try:
            while sentence := self._next():
                if sentence.voice != self._name:
                    self._change_voice(sentence.voice)
                if sound := self._render(sentence):
                    with self._change:
                        self._cache[sentence] = sound
                        while len(self._cache) > 1 and sum(len(s.audio) for s in self._cache.values()) > _CACHED:
                            self._cache.popitem(last=False)
        except Exception as error:
            self._tell(error)
        finally:
            self._voice.close()

    def _render(self, sentence: _Sentence) -> Play | None:
        try:
            return self._voice.render(sentence.text, sentence.speed)
        except Exception as error:  # A voice's library may raise anything.
            problem = error if isinstance(error, Problem) else Problem("sound.voice_failed", reason=error)
        self._voice.close()
        self._voice = Silence()
        if self._spare and not self._closed:
            self._spare = False
            with suppress(Problem):
                self._voice = self._open("system")
        self._tell(VoiceLost(problem, isinstance(self._voice, Silence)))
        return None

    def _change_voice(self, name: str) -> None:
        self._name = name
        try:
            voice = self._open(name)
        except Problem as problem:
            self._tell(VoiceRefused(problem))
        else:
            self._voice, old = voice, self._voice
            old.close()
