"""Speaks set-up news in the system voice, which needs no download."""

from contextlib import suppress

from voicegame.notices import Problem
from voicegame.speech.devices.connection import Devices
from voicegame.speech.devices.playback import Play, Rest
from voicegame.speech.voices.sentences import sentences
from voicegame.speech.voices.system_voice import SystemVoice

_GAIN = 0.6
# A very long message, such as one that lists every device, is not read to its end.
_MOST_SENTENCES = 8


class Announcer:
    def __init__(self, devices: Devices) -> None:
        self._devices = devices
        self._voice: SystemVoice | None = None

    def say(self, text: str) -> None:
        """Returns when it is queued. With no system voice, it stays unsaid."""
        with suppress(Problem):
            self._voice = self._voice or SystemVoice()
            for sentence in sentences(text)[:_MOST_SENTENCES]:
                if sound := self._voice.render(sentence, 1.0):
                    self._devices.play(Rest(0.3), Play(sound.audio * _GAIN, sound.rate))

    def close(self) -> None:
        if self._voice:
            self._voice.close()

    def finish(self) -> None:
        """Waits until it has all been heard."""
        if self._voice:
            self._devices.drain()
