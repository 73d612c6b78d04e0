"""Renders each reply, bells and all, and finds it again when Home Assistant asks the voice for its text."""

import hashlib
import secrets
import threading
from collections import OrderedDict, deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from math import inf

import numpy as np
import soxr

from voicegame.frontends.table import Table
from voicegame.frontends.voice.performance import Performance
from voicegame.frontends.wyoming import limits
from voicegame.host.events import Action, Replay, Say
from voicegame.notices import Problem
from voicegame.speech.devices.playback import Item, Mark, Play, Rest
from voicegame.speech.listening.clips import Clips
from voicegame.speech.voices.mouth import Speaker

# Piper's own.
RATE = 22_050
_END = -1
# They take no room on a screen, and other voices don't read them out.
_INVISIBLE = "\u2060\u2061\u2062\u2063"
# Home Assistant plays nothing for an empty text, and then a speaker would not listen again.
_WORDLESS = "…"
_SHORTEST = Play(np.zeros(RATE // 10, np.float32), RATE)


@dataclass(frozen=True)
class Piece:
    """Some 16-bit sound, and whatever follows it. Any number of readers, on any thread, can wait for that."""

    sound: bytes
    rest: Future["Piece | None"] = field(default_factory=Future)


class Recording:
    def __init__(self) -> None:
        self.first = self._last = Piece(b"")
        self.seconds = 0.0
        # When a speaker will have played it, at the latest. Infinite until it is rendered.
        self.ends_at = inf

    def add(self, sound: Play) -> None:
        audio = sound.audio if sound.rate == RATE else soxr.resample(sound.audio, sound.rate, RATE)
        piece = Piece((np.clip(audio, -1, 1) * 32767).astype("<i2").tobytes())
        self.seconds += len(audio) / RATE
        self._last, before = piece, self._last
        before.rest.set_result(piece)

    def finish(self, now: float) -> None:
        self.ends_at = now + self.seconds
        self._last.rest.set_result(None)


class Recorder:
    """The `Loudspeaker` of a `Mouth`, which fills one recording after another."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.waiting: deque[Recording] = deque()
        self._clock, self._lock = clock, threading.Lock()

    def play(self, *items: Item) -> None:
        with self._lock:
            for item in items:
                recording = self.waiting[0]
                match item:
                    case Play():
                        recording.add(item)
                    case Rest(seconds) if recording.seconds:
                        recording.add(Play(np.zeros(int(seconds * RATE), np.float32), RATE))
                    case Mark(cue) if cue == _END:
                        if not recording.seconds:
                            recording.add(_SHORTEST)
                        self.waiting.popleft().finish(self._clock())

    def cut(self) -> None:
        pass

    def duck(self, ducked: bool) -> None:
        pass


class Recordings:
    def __init__(self, table: Table, mouth: Speaker, recorder: Recorder, clips: Clips) -> None:
        self._table, self._mouth, self._recorder, self._clips = table, mouth, recorder, clips
        self._kept: OrderedDict[str, Recording] = OrderedDict()

    def check_room(self) -> None:
        if len(self._recorder.waiting) >= limits.REPLIES:
            raise Problem("wyoming.voice_busy", limit=limits.REPLIES)

    def make(self, actions: list[Action]) -> tuple[str, Recording]:
        """Home Assistant keeps speech by its text, so the text is stamped with all else that shapes the sound."""
        settings = self._table.settings
        lines = [action.text for action in actions if isinstance(action, Say)]
        # A clip's number is used again after a restart.
        salt = secrets.token_hex() if any(isinstance(action, Replay) for action in actions) else ""
        shape = (actions, [*map(self._table.aloud, lines)], settings.voice, settings.speed, settings.volume, salt)
        digest = hashlib.sha256(ascii(shape).encode()).digest()[:16]
        text = (" ".join(lines) or _WORDLESS) + "".join(_INVISIBLE[byte % len(_INVISIBLE)] for byte in digest)
        self._kept.pop(text, None)
        recording = self._kept[text] = self._record(actions)
        while len(self._kept) > limits.REPLIES:
            self._kept.popitem(last=False)
        return text, recording

    def find(self, text: str) -> Recording:
        """Any other text, such as an announcement's, is simply spoken."""
        if text in self._kept:
            return self._kept[text]
        if text.endswith(tuple(_INVISIBLE)):
            # Spoken without its bells, it would be kept that way.
            raise Problem("wyoming.reply_forgotten")
        self.check_room()
        return self._record([Say(text)])

    def _record(self, actions: list[Action]) -> Recording:
        settings = self._table.settings
        self._recorder.waiting.append(recording := Recording())
        self._mouth.tune(settings.voice, settings.speed, settings.volume)
        Performance(self._mouth, self._clips, lambda _: None, self._table.aloud).follow(actions, asks_anew=False)
        self._mouth.mark(_END)
        return recording
