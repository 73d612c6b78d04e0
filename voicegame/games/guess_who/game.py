"""Guess Who, as the host sees it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from voicegame.games.guess_who import commands, dialogue, door, prompts, view
from voicegame.games.guess_who.cast import Cast
from voicegame.games.guess_who.faces.portraits import pictures
from voicegame.games.guess_who.match import Host, Match
from voicegame.games.guess_who.order import Order
from voicegame.games.guess_who.questions.phrasing import fact
from voicegame.games.guess_who.review import review
from voicegame.games.guess_who.rules import PlainMove, Rules, Setup
from voicegame.games.guess_who.wording import Own
from voicegame.host import levels
from voicegame.host.events import GameEvent, Heard
from voicegame.host.game import Game
from voicegame.host.page import Shown, Viewer
from voicegame.host.records import decode, require, seats_apart
from voicegame.host.state import State
from voicegame.language.acts import Act, Acts
from voicegame.language.interpreter import Interpreter
from voicegame.players import Player

PRACTICE_CAST = 6


class GuessWho(Game[Match]):
    name = "guess-who"
    orders = (Order,)
    seating: Literal["table", "pair"] = "pair"
    suits = range(1, 3)
    scene = "board"
    page = Path(__file__).parent

    def way(self, state: State) -> Game[Any]:
        crowd = len(state.players) > 2 and not (state.seats.pair or state.wishes.duel)
        return next((game for game in state.fixtures.games if crowd and game.way_of == self.name), self)

    def start(self, host: Host, people: tuple[Player, ...], practice: bool) -> Match:
        return Match(Rules(set_up(host, people, practice)))

    def read(self, match: Match, heard: Heard, interpreter: Interpreter) -> Acts:
        return door.read(match, heard, interpreter)

    def obey(self, host: Host, act: Act) -> bool:
        return dialogue.answer_guess(host, act) or commands.obey(host, act)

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

    def names(self, match: Match) -> tuple[str, ...]:
        return match.rules.setup.cast.names

    def is_costly(self, act: Act) -> bool:
        return act.kind in (Own.GIVE_UP, Own.SEEN, Own.SECRET)

    def review(self, host: Host, match: Match) -> None:
        host.told("history")
        review(host, match.rules)

    def gist(self, match: Match, text: str) -> str | None:
        reading = match.read(text)
        return fact(reading.question, True, match.rules.setup.cast) if reading.question else reading.character or None


def set_up(host: Host, people: tuple[Player, ...], practice: bool) -> Setup:
    order = host.order(Order)
    if practice:
        return Setup(order.cast.of(order.cast.names[:PRACTICE_CAST]), level="easy")
    names = order.cast.names
    cast = order.cast.of(host.chance("faces").sample(names, order.size)) if 0 < order.size < len(names) else order.cast
    return Setup(cast, people, levels.against(host, order.level), order.series, host.players, order.wins)


def is_playable(cast: Cast) -> bool:
    whole = all(len(row) == len(cast.columns) for row in cast.rows)
    return whole and len(cast.rows) == len(cast.names) == len(cast.everyone) >= 2


def setup_from(record: Mapping[str, Any]) -> Setup:
    setup: Setup = decode(record["setup"], Setup)
    require(is_playable(setup.cast))
    require(not setup.people or (len(setup.people) == 2 and seats_apart(setup.people)))
    require(not setup.table or seats_apart(setup.table))
    require(setup.wins > 0)
    return setup
