"""Knockout, as the host sees it."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from voicegame.games.knockout import order, view
from voicegame.games.knockout.match import Match
from voicegame.games.knockout.rules import Rules, Setup, StoredMove
from voicegame.games.reader.game import ReadGame
from voicegame.games.reader.order import Order
from voicegame.games.reader.wording import Own
from voicegame.host.host import Host
from voicegame.host.page import Shown, Viewer
from voicegame.host.records import decode, require, seats_apart
from voicegame.language.acts import Act
from voicegame.players import Player


class Knockout(ReadGame[Match]):
    name = "knockout"
    orders = (order.Order, Order)
    fewest = 2
    suits = range(4, 7)
    practises = False
    page = Path(__file__).parent

    def start(self, host: Host[Any], people: tuple[Player, ...], practice: bool) -> Match:
        return Match(Rules(_set_up(host)))

    def view(self, match: Match, viewer: Viewer) -> Shown:
        return view.shown(match, viewer)

    def offers(self, act: Act) -> bool:
        return act.kind != Own.BLING

    def restore(self, record: Mapping[str, Any]) -> Match:
        setup: Setup = decode(record["setup"], Setup)
        rules = Rules(setup)
        require(seats_apart(setup.players) and len(rules.still_in) > 1)
        return Match(rules.replay(decode(record["moves"], tuple[StoredMove, ...])))

    def counts_as(self, match: Match) -> str:
        return match.rules.setup.settles or self.name


def tie_break(host: Host[Any], tied: tuple[str, ...], game: str) -> Match:
    return Match(Rules(replace(_set_up(host), settles=game, tied=tied)))


def _set_up(host: Host[Any]) -> Setup:
    reader = host.order(Order)
    return Setup(
        host.players, reader.rules_off, reader.rules_on, reader.level, lives_each=host.order(order.Order).lives_each
    )
