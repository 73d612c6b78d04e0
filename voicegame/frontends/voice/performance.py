"""Performs the host's actions aloud, and knows how far the loudspeaker has got."""

from collections.abc import Callable
from itertools import count
from math import inf

from voicegame.host.events import Action, Replay, Ring, Say
from voicegame.notices import notice
from voicegame.speech.devices.playback import Reached
from voicegame.speech.listening.clips import Clips
from voicegame.speech.voices.mouth import Speaker
from voicegame.speech.voices.sounds import sound


class Performance:
    def __init__(self, mouth: Speaker, clips: Clips, said: Callable[[Say], None], aloud: Callable[[str], str]) -> None:
        self._mouth, self._clips, self._said, self._aloud = mouth, clips, said, aloud
        self._actions: list[Action] = []
        self._cues = count()
        # Lines that have not begun, by cue.
        self._lines: dict[int, Say] = {}
        self._closing: int | None = None
        self._end: int | None = None
        # When the line that asks for a reply began, and when the last sound ends. Infinite until they are known.
        self.asked_at = self.ends_at = -inf

    def replace(self, actions: list[Action]) -> None:
        """Cut off whatever is playing."""
        self.stop()
        self._actions = actions
        self.follow(actions, asks_anew=True)

    def stop(self) -> None:
        self._mouth.cut()
        self._lines.clear()
        self._closing = self._end = None
        self.asked_at = self.ends_at = inf

    def start_again(self) -> None:
        """After `stop`, if nothing has been performed since."""
        if self._end is None:
            self.replace(self._actions)

    def follow(self, actions: list[Action], asks_anew: bool) -> None:
        """After whatever is playing. Unless it `asks_anew`, a reply to the earlier question is still in time."""
        closing = None
        for action in actions:
            if isinstance(action, Say):
                closing = self._say(action)
            elif isinstance(action, Ring):
                self._mouth.play(sound(action.sound))
            elif isinstance(action, Replay):
                if clip := self._clips.replay(action.clip):
                    self._mouth.play(clip)
                else:
                    self._say(Say(notice("sound.clip_forgotten")))
        if asks_anew:
            self._closing, self.asked_at = closing, -inf if closing is None else inf
        self._end, self.ends_at = next(self._cues), inf
        self._mouth.mark(self._end)

    def reach(self, reached: Reached) -> None:
        if reached.cue in self._lines:
            self._said(self._lines.pop(reached.cue))
        if reached.cue == self._closing:
            self.asked_at = reached.at
        if reached.cue == self._end:
            self.ends_at = reached.at

    def _say(self, line: Say) -> int:
        cue = next(self._cues)
        self._lines[cue] = line
        self._mouth.say(self._aloud(line.text), cue)
        return cue
