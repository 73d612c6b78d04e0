"""Gives Home Assistant each reply as text, and performs it, bells and all, when the voice is asked for that text."""

import hashlib
import secrets
import threading
from collections import OrderedDict, deque
from collections.abc import Callable

import numpy as np
import soxr

from voicegame.frontends.table import Table
from voicegame.frontends.voice.performance import Performance
from voicegame.frontends.wyoming import limits
from voicegame.host.events import Action, Replay, Say
from voicegame.host.settings import Settings
from voicegame.notices import Problem
from voicegame.speech.devices.playback import Item, Mark, Play, Rest
from voicegame.speech.listening.clips import Clips
from voicegame.speech.voices.mouth import Speaker

# Piper's own.
RATE = 22_050
_KEPT = 64
_END = -1
# They take no room on a screen, and are not read out.
_INVISIBLE = "\u2060\u2061\u2062\u2063"
# Home Assistant plays nothing for an empty text, and then a speaker would not listen again.
_WORDLESS, _SHORTEST = "…", 0.1
# On the slow side of what a reply takes to play.
_LETTERS_A_SECOND, _CLIP_SECONDS = 12, 15

# Takes 16-bit sound at RATE, and then None. It is called on any thread.
Outlet = Callable[[bytes | None], None]


class Outlets:
    """The `Loudspeaker` of a `Mouth`. It serves one outlet after another."""

    def __init__(self) -> None:
        self.waiting: deque[Outlet] = deque()
        self._begun, self._lock = False, threading.Lock()

    def play(self, *items: Item) -> None:
        with self._lock:
            for item in items:
                match item:
                    case Play(audio, rate):
                        samples = np.clip(soxr.resample(audio, rate, RATE), -1, 1) * 32767
                        self.waiting[0](samples.astype("<i2").tobytes())
                        self._begun = True
                    case Rest(seconds) if self._begun:
                        self.waiting[0](_silence(seconds))
                    case Mark(cue) if cue == _END:
                        if not self._begun:
                            self.waiting[0](_silence(_SHORTEST))
                        self.waiting.popleft()(None)
                        self._begun = False

    def cut(self) -> None:
        pass

    def duck(self, ducked: bool) -> None:
        pass


class Replies:
    def __init__(self, table: Table, mouth: Speaker, outlets: Outlets, clips: Clips) -> None:
        self._table, self._mouth, self._outlets, self._clips = table, mouth, outlets, clips
        self._kept: OrderedDict[str, tuple[list[Action], Settings]] = OrderedDict()

    def text_of(self, actions: list[Action]) -> str:
        """Home Assistant keeps speech by its text, so the text is stamped with all else that shapes the sound."""
        settings = self._table.settings
        lines = [action.text for action in actions if isinstance(action, Say)]
        # A clip's number is used again after a restart.
        salt = secrets.token_hex() if any(isinstance(action, Replay) for action in actions) else ""
        shape = (actions, [*map(self._table.aloud, lines)], settings.voice, settings.speed, settings.volume, salt)
        digest = hashlib.sha256(ascii(shape).encode()).digest()[:16]
        text = (" ".join(lines) or _WORDLESS) + "".join(_INVISIBLE[byte % len(_INVISIBLE)] for byte in digest)
        self._kept[text] = actions, settings
        self._kept.move_to_end(text)
        if len(self._kept) > _KEPT:
            self._kept.popitem(last=False)
        return text

    def seconds(self, text: str) -> float:
        """About how long a speaker takes over it. Home Assistant may have the sound already, and never ask for it."""
        actions, settings = self._kept[text]
        clips = sum(isinstance(action, Replay) for action in actions)
        return len(text) / _LETTERS_A_SECOND / settings.speed + clips * _CLIP_SECONDS

    def perform(self, text: str, outlet: Outlet) -> None:
        """Any other text, such as an announcement's, is simply spoken."""
        if text not in self._kept and text.endswith(tuple(_INVISIBLE)):
            # Spoken without its bells, it would be kept that way.
            raise Problem("wyoming.reply_forgotten")
        if text not in self._kept and len(text) > limits.LETTERS:
            raise Problem("wyoming.long_text", limit=limits.LETTERS)
        if len(self._outlets.waiting) >= limits.REPLIES:
            raise Problem("wyoming.voice_busy", limit=limits.REPLIES)
        actions, settings = self._kept.get(text) or ([Say(text)], self._table.settings)
        self._outlets.waiting.append(outlet)
        self._mouth.tune(settings.voice, settings.speed, settings.volume)
        Performance(self._mouth, self._clips, lambda _: None, self._table.aloud).follow(actions, asks_anew=False)
        self._mouth.mark(_END)


def _silence(seconds: float) -> bytes:
    return bytes(2 * int(seconds * RATE))
