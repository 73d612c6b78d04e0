"""Yes or No, as the host sees it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from voicegame.bundle import read_toml
from voicegame.games.knockout.game import Knockout, tie_break
from voicegame.games.reader.cards import Card
from voicegame.games.reader.game import ReadGame
from voicegame.games.reader.order import Order as ReaderOrder
from voicegame.games.yes_or_no import view
from voicegame.games.yes_or_no.match import Match
from voicegame.games.yes_or_no.order import SWAPPED, Order
from voicegame.games.yes_or_no.rules import Rules, Setup, StoredMove
from voicegame.games.yes_or_no.track import pictures, track
from voicegame.host import game
from voicegame.host.host import Host
from voicegame.host.page import Shown, Viewer
from voicegame.host.records import decode, require, seats_apart
from voicegame.host.state import State
from voicegame.players import YOU, Player, everybody


class YesOrNo(ReadGame[Match]):
    name = "yes-or-no"
    orders: tuple[type[game.Order], ...] = (Order, ReaderOrder)
    suits = range(2, 6)
    page = Path(__file__).parent

    def way(self, state: State) -> game.Game[Any]:
        swapped = any(isinstance(order, Order) and order.table_asks for order in state.wishes.own_orders)
        return state.fixtures.game(SWAPPED) if swapped else self

    def start(self, host: Host[Any], people: tuple[Player, ...], practice: bool) -> Match:
        order, reader = host.order(Order), host.order(ReaderOrder)
        if practice:
            lines = read_toml(self.prompts, "practice")
            card = Card("child", lines["topic"], tuple(lines["questions"]))
            return Match(Rules(Setup((Player(YOU, "child"),), track(False), (card,), rules_off=reader.rules_off)))
        setup = Setup(
            people or (Player(YOU),),
            track(order.short),
            tuple(host.chance("shuffle").sample(reader.cards, len(reader.cards))),
            # Alone, there is nobody to read.
            order.human_reader and len(people) > 1,
            reader.rules_off,
            reader.rules_on,
            reader.level,
            order.finish_round,
            order.climbs,
        )
        return Match(Rules(setup))

    def view(self, match: Match, viewer: Viewer) -> Shown:
        return view.shown(match, viewer)

    def restore(self, record: Mapping[str, Any]) -> Match:
        setup: Setup = decode(record["setup"], Setup)
        require(seats_apart(setup.players) and all(card.questions for card in setup.cards))
        require({player.age for player in everybody(setup.players)} <= {card.pile for card in setup.cards})
        return Match(Rules(setup).replay(decode(record["moves"], tuple[StoredMove, ...])))

    def pictures(self, match: Match) -> dict[str, Any]:
        return pictures(match.rules.setup.track)

    def sequel(self, host: Host[Match]) -> tuple[game.Game[Any], game.Match] | None:
        tied = host.match.rules.home
        if len(tied) < 2:
            return None
        return next(each for each in host.fixtures.games if type(each) is Knockout), tie_break(host, tied, self.name)
