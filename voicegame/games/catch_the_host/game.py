"""Catch the host, as the host sees it."""

from argparse import Namespace
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from voicegame.games.catch_the_host import dialogue, door, view
from voicegame.games.catch_the_host.match import Host, Match
from voicegame.games.catch_the_host.rules import Move, Rules, Setup
from voicegame.games.yes_or_no.game import YesOrNo
from voicegame.games.yes_or_no.order import SWAPPED
from voicegame.games.yes_or_no.wording import words
from voicegame.host import host as hosting
from voicegame.host import levels
from voicegame.host.events import GameEvent, Heard
from voicegame.host.game import Game, Shelf
from voicegame.host.page import Choice, Shown, Viewer
from voicegame.host.records import decode, require, seats_apart
from voicegame.language.acts import Act, Acts
from voicegame.language.interpreter import Interpreter
from voicegame.players import YOU, Player


@dataclass(frozen=True)
class Order(levels.Levelled):
    @classmethod
    def first(cls, shelf: Shelf, flags: Namespace, kept: Mapping[str, str]) -> Self:
        return cls(level=levels.first(flags, kept))

    def summary(self, host: hosting.Host[Any], people: int) -> list[str]:
        return [host.phrase("menu.level", level=self.level)] * (self.level != "normal")

    def explain(self, host: hosting.Host[Any]) -> None:
        host.say("catch_the_host.options")

    def choices(self, people: int) -> list[Choice]:
        readers = {"computer_reader": False, **({"human_reader": False} if people > 1 else {}), "table_reader": True}
        return [words.choice("reader", **readers), levels.choice(self.level)]

    def kept(self) -> Mapping[str, str]:
        return {"level": self.level}


class CatchTheHost(Game[Match]):
    name = SWAPPED
    way_of = YesOrNo.name
    orders = (Order,)
    practises = False
    explains_itself = True
    page = Path(__file__).parent

    def start(self, host: hosting.Host[Any], people: tuple[Player, ...], practice: bool) -> Match:
        return Match(Rules(Setup(people or (Player(YOU),), host.order(Order).level)))

    def read(self, match: Match, heard: Heard, interpreter: Interpreter) -> Acts:
        return door.read(match, heard, interpreter)

    def obey(self, host: Host, act: Act) -> bool:
        return dialogue.obey(host, act)

    def step(self, host: Host, event: GameEvent) -> None:
        dialogue.step(host, event)

    def prompt(self, host: Host) -> None:
        dialogue.prompt(host)

    def view(self, match: Match, viewer: Viewer) -> Shown:
        return view.shown(match.rules, viewer)

    def restore(self, record: Mapping[str, Any]) -> Match:
        setup: Setup = decode(record["setup"], Setup)
        require(seats_apart(setup.players))
        return Match(Rules(setup).replay(decode(record["moves"], tuple[Move, ...])))
