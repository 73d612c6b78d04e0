"""Guess Who, as the host sees it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from voicegame.games.guess_who import dialogue, prompts, view
from voicegame.games.guess_who.faces.portraits import pictures
from voicegame.games.guess_who.match import Host, Match
from voicegame.games.guess_who.order import Order
from voicegame.games.guess_who.questions.phrasing import fact
from voicegame.games.guess_who.rules import PlainMove, Rules, Setup
from voicegame.host.events import GameEvent
from voicegame.host.game import Game
from voicegame.host.page import Shown, Viewer
from voicegame.host.records import decode, require, seats_apart
from voicegame.players import Player

PRACTICE_CAST = 6


class GuessWho(Game[Match]):
    name = "guess-who"
    orders = (Order,)
    seating = "pair"
    page = Path(__file__).parent

    def start(self, host: Host, people: tuple[Player, ...], practice: bool) -> Match:
        return Match(Rules(set_up(host, people, practice)))

    def step(self, host: Host, event: GameEvent) -> None:
        dialogue.step(host, event)

    def prompt(self, host: Host) -> None:
        prompts.prompt(host)

    def view(self, match: Match, viewer: Viewer) -> Shown:
        return view.shown(match.rules, viewer)

    def restore(self, record: Mapping[str, Any]) -> Match:
        return Match(Rules(setup_from(record)).replay(decode(record["moves"], tuple[PlainMove, ...])))

    def pictures(self, match: Match) -> dict[str, Any]:
        return pictures(match.rules.setup.cast, None)

    def gist(self, match: Match, text: str) -> str | None:
        reading = match.read(text)
        return fact(reading.question, True, match.rules.setup.cast) if reading.question else reading.character or None


def set_up(host: Host, people: tuple[Player, ...], practice: bool) -> Setup:
    order = host.order(Order)
    if practice:
        return Setup(order.cast.of(order.cast.names[:PRACTICE_CAST]), level="easy")
    names = order.cast.names
    cast = order.cast.of(host.chance("faces").sample(names, order.size)) if 0 < order.size < len(names) else order.cast
    return Setup(cast, people, order.level, order.series, host.players)


def setup_from(record: Mapping[str, Any]) -> Setup:
    setup: Setup = decode(record["setup"], Setup)
    cast = setup.cast
    require(len(cast.rows) == len(cast.names) == len(cast.everyone) >= 2)
    require(all(len(row) == len(cast.columns) for row in cast.rows))
    require(not setup.people or (len(setup.people) == 2 and seats_apart(setup.people)))
    require(not setup.table or seats_apart(setup.table))
    return setup
