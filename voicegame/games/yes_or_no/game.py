"""Yes or No, as the host sees it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from voicegame.bundle import read_toml
from voicegame.games.yes_or_no import dialogue, prompts, view
from voicegame.games.yes_or_no.cards import Card
from voicegame.games.yes_or_no.match import Host, Match
from voicegame.games.yes_or_no.order import Order, best_streak
from voicegame.games.yes_or_no.rules import Move, Rules, Setup
from voicegame.games.yes_or_no.track import pictures, track
from voicegame.host.events import GameEvent
from voicegame.host.game import Game
from voicegame.host.page import Shown, Viewer
from voicegame.host.records import decode, require, seats_apart
from voicegame.players import YOU, Player


class YesOrNo(Game[Match]):
    name = "yes-or-no"
    order = Order
    page = Path(__file__).parent

    def start(self, host: Host, people: tuple[Player, ...], practice: bool) -> Match:
        order = host.order(Order)
        if practice:
            lines = read_toml(self.prompts, "practice")
            card = Card("child", lines["topic"], tuple(lines["questions"]))
            return Match(Rules(Setup((Player(YOU, "child"),), track(False), (card,), rules_off=order.rules_off)))
        piles = tuple(host.chance("shuffle").sample(order.cards, len(order.cards)))
        # Alone, there is nobody to read.
        human_reader = order.human_reader and len(people) > 1
        return Match(
            Rules(Setup(people or (Player(YOU),), track(order.short), piles, human_reader, order.rules_off)),
            to_beat=best_streak(host.settings),
        )

    def step(self, host: Host, event: GameEvent) -> None:
        dialogue.step(host, event)

    def prompt(self, host: Host) -> None:
        prompts.prompt(host)

    def view(self, match: Match, viewer: Viewer) -> Shown:
        return view.shown(match, viewer)

    def restore(self, record: Mapping[str, Any]) -> Match:
        setup: Setup = decode(record["setup"], Setup)
        require(seats_apart(setup.players) and all(card.questions for card in setup.cards))
        require({player.age for player in setup.players} <= {card.pile for card in setup.cards})
        return Match(Rules(setup).replay(decode(record["moves"], tuple[Move, ...])))

    def pictures(self, match: Match) -> dict[str, Any]:
        return pictures(match.rules.setup.track)
