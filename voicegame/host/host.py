"""The host in the middle of one step: what it has said so far, and the state that it will leave."""

from dataclasses import replace
from random import Random
from typing import Generic, TypeVar, cast

from voicegame.host import timing
from voicegame.host.events import Action, Expect, Heard, Listen, Note, Quiet, Quit, Remember, Ring, Say, Sound
from voicegame.host.game import M, Order
from voicegame.host.narrator import sentence_case, wording, wordings
from voicegame.host.people.household import Change, Household
from voicegame.host.state import Paused, Playing, Scene, Standby, State, scene_of, with_scene
from voicegame.language.acts import Act
from voicegame.language.aloud import sayable
from voicegame.players import YOU, Player

AnOrder = TypeVar("AnOrder", bound=Order)


class Host(Generic[M]):
    """Its parts are replaced, never changed, so the state that it was given stays as it was."""

    def __init__(self, state: State) -> None:
        self.fixtures, self.wishes, self.settings, self.seats = (
            state.fixtures,
            state.wishes,
            state.settings,
            state.seats,
        )
        self.saved, self.waiting, self.talk, self.games_begun = (
            state.saved,
            state.waiting,
            state.talk,
            state.games_begun,
        )
        self.actions: list[Action] = []
        # The utterance whose acts are being obeyed.
        self.heard = Heard("", acts=())
        # It becomes the talk's, if the host waits again.
        self.pending: Act | None = None
        # The words meant nothing at this moment, whatever the host says about them.
        self.puzzled = False
        # The news ends by inviting a question, so a further prompt would only nag.
        self.invited = False
        # A change to the set-up has been read back, so the whole of it need not be.
        self.read_back = False
        # The game has said its last word.
        self.finished = False
        # How many of this step's wins are in the home's records.
        self.recorded = 0
        # The players and the wishes as the log last knew them.
        self.logged, self.wished = state.seats.players, state.wishes
        self.told_before = state.talk.told
        self._before, self._household, self._asks_again = state, state.household, False

    @property
    def state(self) -> State:
        return replace(
            self._before,
            wishes=self.wishes,
            settings=self.settings,
            seats=self.seats,
            saved=self.saved,
            waiting=self.waiting,
            talk=self.talk,
            games_begun=self.games_begun,
            household=self._household,
        )

    @property
    def household(self) -> Household:
        """What the home remembers, as far as this game may use it."""
        return Household() if self.fixtures.seeded else self._household

    def remember(self, change: Change) -> None:
        self._household = self._household.after(change)
        self.actions.append(Remember(change))

    @property
    def moved(self) -> bool:
        return self.scene is not self._before.scene or self.wishes is not self._before.wishes

    @property
    def taken(self) -> bool:
        """False while the event has been ignored."""
        return self.moved or self.waiting is not self._before.waiting or self._asks_again or bool(self.actions)

    @property
    def closed(self) -> bool:
        return bool(self.actions) and isinstance(self.actions[-1], Listen | Quit)

    @property
    def scene(self) -> Scene:
        return scene_of(self.waiting)

    @property
    def playing(self) -> Playing:
        assert isinstance(self.scene, Playing)
        return self.scene

    @property
    def match(self) -> M:
        return cast(M, self.playing.match)

    @match.setter
    def match(self, match: M) -> None:
        self.waiting = with_scene(self.waiting, replace(self.playing, match=match))

    @property
    def paused(self) -> bool:
        return isinstance(self.waiting, Paused)

    @property
    def players(self) -> tuple[Player, ...]:
        return self.seats.players

    def unpause(self) -> None:
        self.waiting = self.scene

    def order(self, kind: type[AnOrder]) -> AnOrder:
        return next(order for order in self.wishes.orders if isinstance(order, kind) and type(order) is kind)

    def reorder(self, order: Order) -> None:
        orders = tuple(order if type(other) is type(order) else other for other in self.wishes.orders)
        self.wishes = replace(self.wishes, orders=orders)

    def keep(self, name: str, value: str) -> None:
        """In the settings, for another day."""
        self.settings = replace(self.settings, kept=tuple({**dict(self.settings.kept), name: value}.items()))

    def ask_again(self) -> None:
        """There is no news, but the prompt is given afresh."""
        self._asks_again = True

    def miss(self, key: str) -> None:
        self.talk = replace(self.talk, misses=self.talk.misses + 1)
        self.refuse(key)

    def refuse(self, key: str, /, **values: object) -> None:
        """Say that the words weren't understood, or that it can't be done."""
        self.puzzled = True
        self.note("missed")
        self.say(key, **values)

    def ask_who(self, key: str, act: Act) -> None:
        self.refuse(key)
        self.pending = act

    def did(self, what: str, **fields: object) -> None:
        self.note("did", what=what, **fields)

    def told(self, about: str) -> None:
        self.note("told", about=about)

    def count_silence(self) -> None:
        self.talk = replace(self.talk, silences=self.talk.silences + 1)

    def nudge(self) -> None:
        """Nobody spoke. The prompt follows twice more; after that the host waits without a word."""
        self.count_silence()
        self.say("common.nudge" if self.talk.silences <= timing.NUDGES else "common.waiting")
        if self.talk.silences > timing.NUDGES:
            self.listen_again(None)

    def nudge_after(self, player: str = YOU) -> float | None:
        """How long to wait at an untimed prompt before asking again, if at all."""
        if self.talk.silences > timing.NUDGES:
            return None
        return timing.NUDGE * self.settings.patience_for(player) or None

    def noted(self, *types: str) -> bool:
        return any(isinstance(action, Note) and action.type in types for action in self.actions)

    def chance(self, purpose: str) -> Random:
        """A random stream of its own for each purpose and moment, so that wording never shifts the deal."""
        moves = len(self.scene.match.rules.moves) if isinstance(self.scene, Playing) else 0
        return Random(f"{self.fixtures.seed} {purpose} {self.games_begun} {moves}")

    def name(self, colour: str) -> str:
        """Of whoever plays a colour, as one."""
        player = self.seats.player(colour) or Player(colour)
        if player.partner:
            return wording(self.state, "people.team", {"colour": colour.title()})
        return sayable(player.name) or colour.title()

    def called(self, person: Player) -> str:
        """One of a team by their own name, as for a turn: `called(player.on_turn(turns_taken))`."""
        seat = self.seats.player(person.colour)
        return self.name(person.colour) if seat and not seat.partner else sayable(person.name) or person.colour.title()

    def phrase(self, key: str, /, **values: object) -> str:
        text, told = wording(self.state, key, values), self.talk.told
        self.talk = replace(self.talk, told={**told, key: told.get(key, 0) + 1})
        return text

    def listed(self, *keys: str) -> tuple[str, ...]:
        """The entries of lines that are lists."""
        return tuple(entry for key in keys for entry in wording(self.state, key, {}).split(", "))

    def say(self, key: str, /, **values: object) -> None:
        self.speak(self.phrase(key, **values))

    def add(self, key: str, /, **values: object) -> None:
        """Say more in the same breath."""
        text = self.phrase(key, **values)
        audible = [index for index, action in enumerate(self.actions) if not isinstance(action, Quiet)]
        if text and audible and isinstance(last := self.actions[audible[-1]], Say):
            self.actions[audible[-1]] = replace(last, text=f"{last.text} {self._spoken(text)}")
        else:
            self.speak(text)

    def quip(self, key: str, /, **values: object) -> None:
        """A remark that is never made twice in the same words, and never to a table that asked for less talk."""
        if not self.settings.brief and self.talk.told.get(key, 0) < len(wordings(self.state, key)):
            self.add(key, **values)

    def speak(self, text: str, handout: tuple[str, ...] = ()) -> None:
        self.ask_again()
        if text:
            self.actions.append(Say(self._spoken(sayable(text)), handout))

    def ring(self, sound: Sound, word: str = "") -> None:
        self.actions.append(Ring(sound, word))

    def note(self, type: str, **fields: object) -> None:
        self.actions.append(Note(type, fields))

    def listen(
        self,
        expect: Expect,
        player: str = YOU,
        seconds: float | None = None,
        phrases: tuple[str, ...] = (),
        forbidden: tuple[str, ...] = (),
        likely: tuple[str, ...] = (),
        any_words: bool = False,
    ) -> None:
        standby = isinstance(self.scene, Standby)
        dozing = seconds is None and self.fixtures.stays_on and not standby and expect != "reply"
        wait = timing.DOZE if dozing else seconds
        listen = Listen(
            expect, player, self.talk.listen.prompt + 1, wait, phrases, forbidden, likely, standby, any_words
        )
        self.talk = replace(self.talk, listen=listen, dozing=dozing)
        self.actions.append(listen)

    def listen_again(self, seconds: float | None) -> None:
        last = self.talk.listen
        self.listen(last.expect, last.player, seconds, last.phrases, last.forbidden, last.likely, last.any_words)

    def _spoken(self, text: str) -> str:
        return sentence_case(self.scene.game.spoken(text) if isinstance(self.scene, Playing) else text)
