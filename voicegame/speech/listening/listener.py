"""The way from the microphone's sound to utterances. It has no thread and no clock of its own."""

from collections.abc import Callable

from voicegame.speech.devices.messages import Captured
from voicegame.speech.listening.endpointing import Endpointer, Frame, Late, News
from voicegame.speech.listening.frames import Framer


class Listener:
    def __init__(self, endpointer: Endpointer, tell: Callable[[News], None]) -> None:
        self.framer = Framer()
        self._endpointer, self._tell = endpointer, tell

    def hear(self, sound: Captured) -> list[Frame]:
        late, frames = self.framer.late, []
        for frame, at in self.framer.frames(sound.heard, sound.played, sound.at):
            frames.append(frame)
            self._endpointer.hear(frame, at)
        if self.framer.late != late:
            # Until now its echo passed for a player.
            self._endpointer.discard()
            self._tell(Late(self.framer.late))
        return frames
