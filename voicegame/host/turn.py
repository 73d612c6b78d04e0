"""The host's reply to one event, as it is put together."""

from dataclasses import replace
from random import Random
from typing import Any

from voicegame.host import timing
from voicegame.host.events import Action, Expect, Listen, Note, Quit, Ring, Say, Sound
from voicegame.host.narrator import sentence_case, word
from voicegame.host.state import State
from voicegame.language.forbidden import spelled_out
from voicegame.rules.guess_who import GuessWho
from voicegame.rules.players import YOU
from voicegame.rules.yes_or_no import YesOrNo


class Turn:
    """Scratch paper: `state` is replaced, never changed, so the caller's stays as it was."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.actions: list[Action] = []
        # False while the event has been ignored.
        self.taken = False
        # The news ends by inviting a question, so a further prompt would only nag.
        self.invited = False
        # The words meant nothing at this moment, whatever the host says about them.
        self.puzzled = False

    @property
    def closed(self) -> bool:
        return bool(self.actions) and isinstance(self.actions[-1], Listen | Quit)

    @property
    def guess_who(self) -> GuessWho:
        assert isinstance(self.state.game, GuessWho)
        return self.state.game

    @property
    def yes_or_no(self) -> YesOrNo:
        assert isinstance(self.state.game, YesOrNo)
        return self.state.game

    def noted(self, *types: str) -> bool:
        return any(isinstance(action, Note) and action.type in types for action in self.actions)

    def set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)
        self.taken = True

    def remember(self, **changes: Any) -> None:
        self.set(settings=replace(self.state.settings, **changes))

    def order(self, **changes: Any) -> None:
        self.set(order=replace(self.state.order, **changes))

    def chance(self, purpose: str) -> Random:
        """A random stream of its own for each purpose and moment, so that wording never shifts the deal."""
        moves = len(self.state.game.moves) if self.state.game else 0
        return Random(f"{self.state.seed} {purpose} {self.state.games_begun} {moves}")

    def name(self, colour: str) -> str:
        known = (*self.state.players, *self.state.phones)
        return next((player.name for player in known if player.colour == colour and player.name), colour.title())

    def phrase(self, key: str, /, **values: object) -> str:
        text = word(self.state, key, values)
        self.set(told={**self.state.told, key: self.state.told.get(key, 0) + 1})
        return text

    def say(self, key: str, /, **values: object) -> None:
        self.speak(self.phrase(key, **values))

    def add(self, key: str, /, **values: object) -> None:
        """Say more in the same breath."""
        text = self.phrase(key, **values)
        audible = [index for index, action in enumerate(self.actions) if not isinstance(action, Note)]
        if text and audible and isinstance(last := self.actions[audible[-1]], Say):
            self.actions[audible[-1]] = Say(f"{last.text} {self._spoken(text)}")
        else:
            self.speak(text)

    def speak(self, text: str) -> None:
        if text:
            self.do(Say(self._spoken(text)))

    def ring(self, sound: Sound) -> None:
        self.do(Ring(sound))

    def note(self, type: str, **fields: object) -> None:
        self.do(Note(type, fields))

    def do(self, action: Action) -> None:
        self.actions.append(action)
        self.taken = True

    def listen(self, expect: Expect, player: str = YOU, seconds: float | None = None, **details: Any) -> None:
        dozing = seconds is None and self.state.stays_on and self.state.scene != "standby" and expect != "reply"
        listen = Listen(expect, player, self.state.listen.prompt + 1, timing.DOZE if dozing else seconds, **details)
        self.set(listen=listen, dozing=dozing)
        self.do(listen)

    def listen_again(self, seconds: float | None) -> None:
        last = self.state.listen
        self.listen(
            last.expect, last.player, seconds, phrases=last.phrases, forbidden=last.forbidden, likely=last.likely
        )

    def nudge_after(self, player: str = YOU) -> float | None:
        """How long to wait at an untimed prompt before asking again, if at all."""
        if self.state.silences > timing.NUDGES:
            return None
        return timing.NUDGE * self.state.settings.patience_for(player) or None

    def _spoken(self, text: str) -> str:
        # The host's own lines are clean, but a character or a player can be called anything.
        return sentence_case(spelled_out(text) if self.state.forbidden_game else text)
