"""One sentence said to a new table, and what the event log shows of it."""

import re
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from voicegame.cli import _parser
from voicegame.commands.play import first_state
from voicegame.folders import home
from voicegame.frontends.log import EventLog
from voicegame.frontends.table import Table
from voicegame.host.events import Action, Heard, Listen, Say
from voicegame.host.state import State
from voicegame.language.names import sound_of
from voicegame.speech.audio import RATE, Audio
from voicegame.speech.recognition.recogniser import Recogniser
from voicegame.storage.store import Store

# As meant; as meant after a check; not all done, or the host butted in; something was done that nobody meant.
VERDICTS = ("right", "checked", "asked", "wrong")

_FAMILY = "--players red:adult:Priya,blue:adult:Marcus,green:child:Nell"
# The command line, what is said first, and the game that is chosen by then.
_SCENES = {
    "menu": ("", (), ""),
    "seated": (_FAMILY, ("yes or no",), "yes-or-no"),
    "between": (f"play yes-or-no {_FAMILY} --house-rules-off bling", ("yes",), "yes-or-no"),
    "board": ("play guess-who --seed 1", ("is it a woman", "check my card"), "guess-who"),
}


@cache
def _state_of(scene: str) -> State:
    arguments, lead_in, _ = _SCENES[scene]
    state = first_state(_parser().parse_args([*arguments.split(), "--text"]), Store(home()))
    table = Table(replace(state, fixtures=replace(state.fixtures, seed=1)), None, EventLog())
    table.begin()
    for line in lead_in:
        table.feed(Heard(line))
    return table.state


def _by_ear(effect: str) -> str:
    """Nobody can hear whether a new name is Reuben or Ruben."""
    return re.sub(r"(?<=^join=)\w+|(?<=>)\w+", lambda name: sound_of(name[0]), effect)


class Trial(EventLog):
    def __init__(self, scene: str) -> None:
        super().__init__()
        self._scene, self._table, self._checked = scene, Table(_state_of(scene), None, self), False
        self._names = {player.colour: player.name for player in self._table.state.players}
        self._events: list[dict[str, Any]] = []
        self._spoken = False

    def write(self, type: str, **fields: object) -> None:
        self._events.append({"type": type, **fields})

    def type(self, text: str) -> None:
        self._perform(self._table.feed(Heard(text)))
        self._agree()

    def speak(self, audio: Audio, recogniser: Recogniser) -> None:
        from voicegame.frontends.voice.simulated import SimulatedRoom

        room, self._spoken = SimulatedRoom(self._table, recogniser), True
        room.skip_the_host()
        room.hear(np.pad(audio, (RATE // 4, RATE // 2)))
        room.hear_out()
        self._agree()

    def _perform(self, actions: list[Action]) -> None:
        for action in actions:
            if isinstance(action, Say):
                self._table.said(action)
            elif isinstance(action, Listen):
                self._table.listening(action)

    def _agree(self) -> None:
        """To a check, which the offer of the rules and the ruling on a challenge are not."""
        if self._table.state.listen.expect == "confirm" and not {"start", "challenge"} & self._effects():
            self._checked = True
            self._perform(self._table.feed(Heard("yes")))

    def verdict(self, effects: str) -> str:
        so_already = {"none", "level=normal", f"game={_SCENES[self._scene][2]}"}
        meant, done = {*effects.lower().split()} - so_already, self._effects() - so_already
        if self._spoken:
            meant, done = {*map(_by_ear, meant)}, {*map(_by_ear, done)}
        butted_in = not meant and (self._checked or "chat" in done)
        done -= set() if meant == {"chat"} else {"chat"}
        if done == meant and not butted_in and all(event["type"] != "missed" for event in self._events):
            return "checked" if self._checked else "right"
        # Nobody would have agreed to a wrong check.
        return "asked" if self._checked or done <= meant else "wrong"

    def story(self) -> str:
        lines = (f"{'> ' * (event['type'] == 'heard')}{event['text']}" for event in self._events if "text" in event)
        return f"{' '.join(sorted(self._effects()))}\t{' '.join(lines)[:260]}"

    def _effects(self) -> set[str]:
        found = {effect.lower() for event in self._events for effect in self._effects_of(event)}
        # Another go takes the bell back.
        return found - {"undo"} if any(effect.startswith("again=") for effect in found) else found

    def _effects_of(self, event: dict[str, Any]) -> list[str]:
        who, what = self._names.get(event.get("player", ""), "nobody"), event.get("what")
        match event["type"]:
            case "chose":
                return [f"{key}={event[key]}" for key in ("game", "level") if event[key]]
            case "joined" if event["name"]:
                return [f"join={event['name']}{':child' * (event['age'] == 'child')}"]
            case "left":
                return [f"leave={who}"]
            case "renamed":
                return [f"rename={who}>{event['name']}"]
            case "undone":
                return ["undo"]
            case "did" if what != "resume":
                return [f"{what}={who}" if what in ("skip", "again") else str(what)]
            case "told":
                return ["chat" if event["about"] == "chat" else f"tell={event['about']}"]
            case "fault" | "asked" | "guessed" if event["type"] == "fault" or event["player"] == "you":
                return ["a move"]
        return []
