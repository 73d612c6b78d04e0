"""The choices made at the menu: the game, who plays, and whatever the games' own orders take."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from voicegame.host.game import Game
from voicegame.host.host import Host
from voicegame.host.state import Menu, MenuStep
from voicegame.language.patterns import COMMON, Patterns
from voicegame.language.players import read_players
from voicegame.language.words import bare, join
from voicegame.players import COLOURS, YOU, Player


def choose(host: Host[Any], text: str, step: MenuStep) -> bool:
    """Take every choice in the words, and say whether there were any."""
    options, named = COMMON.within(text, "options"), _named_game(text, host.fixtures.games)
    chosen = [said for order in host.wishes.orders for said in order.choose(host, text)]
    game = named or host.wishes.game
    # "Four players" is the whole table; in answer to "who else?" it is so many more.
    adds = step == "players" or not set(COLOURS).isdisjoint(bare(text).split())
    players, pair = read_players(text, host.seats.players if adds else ()), None
    if game.seating == "pair" and (named or step != "game"):
        players, pair = [], _pair(options, players, host.seats.players)
    if not (named or chosen or players) and pair is None:
        return False
    host.wishes = replace(host.wishes, game=game)
    if pair is not None:
        host.seats = replace(host.seats, pair=pair)
    if players:
        host.seats = replace(host.seats, players=host.seats.players if adds else ())
        seat(host, players)
    if pair:
        host.waiting = Menu("youngest")
    elif named and game.seating == "table" and not host.seats.players and "computer" not in options:
        host.waiting = Menu("players")
    elif named or step not in ("game", "players"):
        host.waiting = Menu("ready")
    elif not players:
        host.say("menu.noted", choices=join(chosen))
    return True


def seat(host: Host[Any], players: Sequence[Player]) -> None:
    seated = {player.colour: player for player in (*host.seats.players, *players) if player.colour != YOU}
    host.seats = replace(host.seats, players=tuple(seated.values()))
    for player in players:
        age = host.phrase("menu.child" if player.age == "child" else "menu.adult")
        host.add("menu.named" if player.name else "menu.unnamed", name=player.name, colour=player.colour, age=age)


def unseat(host: Host[Any], player: Player) -> None:
    host.seats = replace(host.seats, players=tuple(other for other in host.seats.players if other != player))
    host.say("menu.removed", name=player.name or player.colour)


def summary(host: Host[Any]) -> str:
    people = host.seats.people_for(host.wishes.game)
    names = host.phrase("menu.for_players", names=join([player.name or player.colour for player in people]))
    parts = [title(host, host.wishes.game), *[names] * (len(people) > 1), *host.wishes.order.summary(host, len(people))]
    return host.phrase("menu.summary", parts=", ".join(parts))


def title(host: Host[Any], game: Game[Any]) -> str:
    return host.phrase(f"{game.area}.title")


def _named_game(text: str, games: Sequence[Game[Any]]) -> Game[Any] | None:
    """The last that fits, since a fused game's name holds that of an earlier one."""
    places = COMMON.within(text, "places")
    named = [
        game for at, game in enumerate(games, 1) if str(at) in places or Patterns(game.prompts).within(text, "name")
    ]
    return named[-1] if named else None


def _pair(options: list[str], named: list[Player], at_table: Sequence[Player]) -> tuple[Player, ...] | None:
    if "computer" in options:
        return ()
    if "two_people" not in options:
        return tuple(named) if len(named) == 2 else None
    seated = [player for player in at_table if player.colour != YOU]
    return tuple(next(two for two in (seated, named, [Player(colour) for colour in COLOURS[:2]]) if len(two) == 2))
