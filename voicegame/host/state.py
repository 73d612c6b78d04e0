"""Everything that the host knows."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from voicegame.host.events import Heard, Listen, Note, Say
from voicegame.host.settings import Settings
from voicegame.rules.cards import Card
from voicegame.rules.cast import Cast
from voicegame.rules.guess_who import GuessWho, Level
from voicegame.rules.players import YOU, Player
from voicegame.rules.yes_or_no import HouseRule, YesOrNo

Game = GuessWho | YesOrNo
GameName = Literal["guess-who", "yes-or-no", "forbidden-guess-who"]
GAMES: tuple[GameName, ...] = ("guess-who", "yes-or-no", "forbidden-guess-who")

# `new`, `resume` and `ended` are passed through within one step; the host waits in the others.
Scene = Literal["standby", "menu", "new", "resume", "game", "ended"]
MenuStep = Literal["game", "players", "youngest", "ready", "rules", "practice", "again"]
# Something that holds the scene up until it is dealt with.
Aside = Literal["", "paused", "quitting", "challenge", "last_call"]


@dataclass(frozen=True)
class Shelf:
    """What there is to play with."""

    casts: tuple[Cast, ...]
    cards: tuple[Card, ...]
    voices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Order:
    """The game that the table has asked for, by flags or at the menu."""

    cast: Cast
    game: GameName = "guess-who"
    players: tuple[Player, ...] = ()
    # Guess Who
    level: Level = "normal"
    series: bool = False
    secret: bool = False
    # The two people who play each other, the first to go first. Empty against the computer.
    pair: tuple[Player, ...] = ()
    # Yes or No
    short: bool = False
    human_reader: bool = False
    rules_off: tuple[HouseRule, ...] = ()


@dataclass(frozen=True)
class Check:
    """Doubtful words that the host has asked about, and the wait that they came in."""

    heard: Heard
    listen: Listen


@dataclass(frozen=True)
class Latest:
    """The latest utterance, in case the speaker goes on: how things stood before it, and what it logged."""

    before: "State"
    heard: Heard
    notes: tuple[Note, ...]
    may_go_on: bool


@dataclass(frozen=True)
class State:
    shelf: Shelf
    order: Order
    seed: int
    scene: Scene = "menu"
    settings: Settings = field(default_factory=Settings)
    # Where a finished game leads: out of the program, or to the menu.
    one_game: bool = False
    # Quitting goes back to standby.
    stays_on: bool = False
    # Things to say at the start, such as that a save was set aside.
    news: tuple[str, ...] = ()
    # How phones join, when they can.
    invitation: str = ""

    step: MenuStep = "game"
    aside: Aside = ""
    # The game being played. At the menu it is the one that "carry on" restores, unless it is finished.
    game: Game | None = None
    # A practice round is never saved, and the real game is put by meanwhile.
    practice: bool = False
    put_by: Game | None = None
    games_begun: int = 0
    phones: tuple[Player, ...] = ()

    listen: Listen = field(default_factory=lambda: Listen("command", YOU))
    # When this wait runs out, a speaker that stays on goes back to standby.
    dozing: bool = False
    last_said: tuple[Say, ...] = ()
    # How often each line has been said, so that its wordings take turns.
    told: Mapping[str, int] = field(default_factory=dict)
    # Utterances not understood, and silences or noises, since the last one that was.
    misses: int = 0
    silences: int = 0
    # The recording of the latest reply, for a challenge.
    clip: int | None = None
    clip_words: str = ""
    # The latest reply may have held a forbidden word. In Forbidden Guess Who, whose reply that was.
    close_call: str = ""
    check: Check | None = None
    latest: Latest | None = None
    # Forbidden Guess Who: the next utterance can't ring the bell; or, it replies to a bait.
    safe: bool = False
    baited: bool = False

    @property
    def forbidden_game(self) -> bool:
        return self.scene == "game" and isinstance(self.game, GuessWho) and self.game.setup.forbidden

    @property
    def players(self) -> tuple[Player, ...]:
        """The people at the table who have a colour."""
        if self.scene != "game" or self.game is None:
            return self.order.players
        return self.game.setup.people if isinstance(self.game, GuessWho) else self.game.setup.players


def name_of(game: Game) -> GameName:
    if isinstance(game, YesOrNo):
        return "yes-or-no"
    return "forbidden-guess-who" if game.setup.forbidden else "guess-who"
