"""Which voices there are. Text play asks too, so no audio library is imported until one is opened."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Protocol

from voicegame.notices import Problem, notice
from voicegame.speech.models import model_store

if TYPE_CHECKING:
    from voicegame.speech.devices.playback import Play

# Each Piper voice, and its model in the manifest.
MODELS = {"piper": "piper-ljspeech", "piper-john": "piper-john", "piper-cori": "piper-cori"}
NAMES = (*MODELS, "system")
DEFAULT = "piper"


class Voice(Protocol):
    def render(self, sentence: str, speed: float) -> Play | None:
        """The sound of one plain sentence; None if `abandon` was called meanwhile."""

    def abandon(self) -> None:
        """From another thread: stop rendering, if that is quicker than finishing."""

    def close(self) -> None: ...


def available() -> tuple[str, ...]:
    """The voices that need no download."""
    pipers = tuple(name for name, model in MODELS.items() if model_store.is_installed(model))
    return (*pipers, "system") if _has_system_voice() else pipers


def open_voice(name: str, announce: Callable[[str], None]) -> Voice:
    """With no name: the default, or the system's if the default can't be downloaded or loaded."""
    if name and name not in NAMES:
        raise Problem("sound.unknown_voice", name=name, names=", ".join(NAMES))
    if name == "system":
        from voicegame.speech.voices.system_voice import SystemVoice

        return SystemVoice()
    model = MODELS[name or DEFAULT]
    from voicegame.speech.voices.piper_voice import PiperVoice

    try:
        return PiperVoice(model, model_store.ensure(model, announce))
    except Problem as problem:
        if name or problem.key == "models.damaged" or not _has_system_voice():
            raise
        announce(notice("sound.voice_fallback", cause=problem))
        return open_voice("system", announce)


@cache
def _has_system_voice() -> bool:
    from ctypes.util import find_library

    return sys.platform in ("win32", "darwin") or any(map(find_library, ("espeak-ng", "espeak")))
