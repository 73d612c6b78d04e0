"""Everything that the host knows."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from voicegame.host.events import Heard, Listen, Note, Say
from voicegame.host.game import Game, Match, Order
from voicegame.host.people.household import Household, Result
from voicegame.host.settings import Settings
from voicegame.language.acts import Act
from voicegame.players import YOU, Player

# After a game comes `again`, or `over` when the program ends with it.
MenuStep = Literal["game", "players", "youngest", "ready", "rules", "practice", "again", "over"]


@dataclass(frozen=True)
class Standby:
    pass


@dataclass(frozen=True)
class Menu:
    step: MenuStep = "game"


@dataclass(frozen=True)
class Playing:
    game: Game[Any]
    match: Match
    # A practice round is never saved.
    practice: bool = False

    @property
    def over(self) -> bool:
        """Until then it is kept, so that a result is never lost while it can still be disputed."""
        return self.game.is_over(self.match)


@dataclass(frozen=True)
class Paused:
    under: Scene


@dataclass(frozen=True)
class Quitting:
    under: Scene


@dataclass(frozen=True)
class Checking:
    """The host has asked about doubtful words, which came during this wait."""

    under: Scene | Paused | Quitting
    heard: Heard
    listen: Listen


Scene = Standby | Menu | Playing
Aside = Paused | Quitting | Checking
Waiting = Scene | Aside


def scene_of(waiting: Waiting) -> Scene:
    return scene_of(waiting.under) if isinstance(waiting, Aside) else waiting


def with_scene(waiting: Waiting, scene: Scene) -> Waiting:
    if isinstance(waiting, Checking):
        under = waiting.under
        return replace(waiting, under=type(under)(scene) if isinstance(under, Paused | Quitting) else scene)
    return type(waiting)(scene) if isinstance(waiting, Paused | Quitting) else scene


@dataclass(frozen=True)
class Fixtures:
    """What stays the same for as long as the program runs."""

    games: tuple[Game[Any], ...]
    seed: int
    opening: Literal["menu", "standby", "new", "resume"] = "menu"
    # Quitting goes back to standby.
    stays_on: bool = False
    # It speaks through a smart speaker, which has its own wake word and can't be interrupted.
    smart_speaker: bool = False
    # The seed was given, so the game ignores what the home remembers.
    seeded: bool = False
    voices: tuple[str, ...] = ()
    # Things to say at the start, such as that a save was set aside.
    news: tuple[str, ...] = ()
    # How phones join, when they can.
    invitation: str = ""

    def game(self, name: str) -> Game[Any]:
        return next(game for game in self.games if game.name == name)


@dataclass(frozen=True)
class Seats:
    """Who is at the table. Voice, flags, phones and saves all change this, through `seating`."""

    players: tuple[Player, ...] = ()
    # The colours of the two who play each other, the first to go first. Empty against the computer.
    pair: tuple[str, ...] = ()
    # The colours that have a phone.
    phones: frozenset[str] = frozenset()
    # The colour that the table page last picked for the pair.
    picked: str = ""

    def player(self, colour: str) -> Player | None:
        return next((player for player in self.players if player.colour == colour), None)

    def people_for(self, game: Game[Any]) -> tuple[Player, ...]:
        return self.players if game.seating == "table" else tuple(filter(None, map(self.player, self.pair)))


@dataclass(frozen=True)
class Wishes:
    """The game that the table has asked for, by flags or at the menu, and one order of each kind."""

    game: Game[Any]
    orders: tuple[Order, ...]
    # The program ends with the game, and doesn't go back to the menu.
    one_game: bool = False
    # False while `game` is only the first of the list.
    named: bool = False
    # A game for two stays one, however many are seated.
    duel: bool = False

    @property
    def own_orders(self) -> tuple[Order, ...]:
        return tuple(order for kind in self.game.orders for order in self.orders if type(order) is kind)


@dataclass(frozen=True)
class Latest:
    """The latest utterance, in case the speaker goes on: how things stood before it, and what it logged."""

    before: State
    heard: Heard
    notes: tuple[Note, ...]
    may_go_on: bool


@dataclass(frozen=True)
class Talk:
    """How the conversation stands, whatever it is about."""

    listen: Listen = field(default_factory=lambda: Listen("command", YOU))
    # When this wait runs out, a speaker that stays on goes back to standby.
    dozing: bool = False
    last_said: tuple[Say, ...] = ()
    # How often each line has been said, so that its wordings take turns.
    told: Mapping[str, int] = field(default_factory=dict)
    # Utterances not understood, and silences or noises, since the last one that was.
    misses: int = 0
    silences: int = 0
    latest: Latest | None = None
    # At the menu: the seats before the latest change, for undo.
    earlier_seats: tuple[Seats, ...] = ()
    # What the next words may complete: a game that was suggested, or an act of which the host has asked "who?".
    pending: Act | None = None
    # The set-up as it was last read out.
    summary: str = ""
    # The day on which the last table was greeted, if it has been.
    greeted: tuple[int, ...] = ()
    # The latest result, in case it is taken back.
    recorded: Result | None = None


@dataclass(frozen=True)
class State:
    fixtures: Fixtures
    wishes: Wishes
    settings: Settings = field(default_factory=Settings)
    seats: Seats = Seats()
    # The matches that have been put by, the latest first. Only that one can be finished.
    saved: tuple[Playing, ...] = ()
    waiting: Waiting = field(default_factory=Menu)
    talk: Talk = field(default_factory=Talk)
    games_begun: int = 0
    household: Household = field(default_factory=Household)
    # As `date.toordinal` counts.
    today: int = 0
    # False while the disk refuses the saves.
    saving: bool = True
    # Whether any page is open.
    watched: bool = False

    @property
    def scene(self) -> Scene:
        return scene_of(self.waiting)

    @property
    def listen(self) -> Listen:
        return self.talk.listen

    @property
    def players(self) -> tuple[Player, ...]:
        return self.seats.players

    @property
    def game(self) -> Game[Any]:
        """The one that would start now."""
        return self.wishes.game.way(self)

    def only_watches(self, seat: str | None) -> bool:
        """Whether this phone has no part in the match in play. Against the computer, the first who was seated plays."""
        if seat is None or not isinstance(self.scene, Playing):
            return False
        match = self.scene.match
        people = [player for player in match.players if player.colour != YOU]
        return seat not in (player.colour for player in people or match.table[:1])

    @property
    def unfinished(self) -> tuple[Playing, ...]:
        return tuple(saved for saved in self.saved if not saved.over)

    @property
    def to_save(self) -> tuple[Playing, ...]:
        in_play = (self.scene,) if isinstance(self.scene, Playing) and not self.scene.practice else ()
        return (*self.saved[:1], *in_play)
