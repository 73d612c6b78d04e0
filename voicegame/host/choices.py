"""The choices made at the menu: the game, who plays, and whatever the games' own orders take."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from voicegame.host import matches
from voicegame.host.events import Heard
from voicegame.host.game import Game
from voicegame.host.host import Host
from voicegame.host.people import seating
from voicegame.host.state import Checking, Menu, MenuStep
from voicegame.language.patterns import COMMON, Patterns
from voicegame.language.players import Person, find_players, names_whole_table, read_people
from voicegame.language.words import join


def choose(host: Host[Any], heard: Heard, step: MenuStep) -> bool:
    """Take every choice in the words, and say whether there were any."""
    text = heard.text
    options, named = COMMON.within(text, "options"), named_game(text, host.fixtures.games)
    chosen = list(dict.fromkeys(said for order in host.wishes.orders for said in order.choose(host, text)))
    game = named or host.wishes.game
    people = read_people(_without_choices(text, host.fixtures.games), strict=not (named or chosen or options))
    if chosen and not named:
        # "We'll read" and "the monsters" seat nobody.
        people = [person for person in people if person.colour or person.age]
    for_two = game.seating == "pair" and bool(named or step != "game")
    if not (named or chosen or people or (for_two and options)):
        return False
    if named and not game.offered and heard.seat:
        host.say("people.not_from_phone")
        return True
    host.wishes = replace(host.wishes, game=game)
    if named and not game.offered:
        matches.start(host)
        return True
    # "Four players" or "just Dave" is the whole table. In answer to "who else?" it is so many more.
    several = len(people) > 1 and not any(person.colour for person in people)
    afresh = step != "players" and (several or names_whole_table(text))
    if for_two and "two_people" in options and not any(person != Person() for person in people):
        people, afresh = [Person()] * max(2 - len(host.players), 0), False
    if people:
        seating.add(host, people, heard, afresh)
        if isinstance(host.waiting, Checking):
            return True
    if for_two and "computer" in options:
        host.seats = replace(host.seats, pair=())
    elif for_two and len(host.players) > 1 and ("two_people" in options or people):
        two = (find_players(text, host.players) if len(people) == 2 else [])[:2]
        host.seats = replace(
            host.seats, pair=tuple(each.colour for each in (two if len(two) == 2 else host.players[:2]))
        )
        _order_pair(host)
        return True
    if named and game.seating == "table" and not host.players and "computer" not in options:
        host.waiting = Menu("players")
    elif named or step not in ("game", "players") or (chosen and step == "players" and host.players):
        host.waiting = Menu("ready")
    elif not people:
        host.say("menu.noted", choices=join(chosen))
    return True


def pair(host: Host[Any], colour: str) -> None:
    colours = [player.colour for player in host.players]
    rivals = [each for each in (host.seats.picked, *host.seats.pair, *colours) if each != colour and each in colours]
    if rivals and colour in colours:
        host.seats = replace(host.seats, pair=(rivals[0], colour), picked=colour)
        _order_pair(host)


def _order_pair(host: Host[Any]) -> None:
    """The youngest goes first, so the table is asked unless one of the two is a child."""
    two = sorted(host.seats.people_for(host.wishes.game), key=lambda player: player.age != "child")
    host.seats = replace(host.seats, pair=tuple(player.colour for player in two))
    host.waiting = Menu("youngest" if two[0].age == two[1].age else "ready")


def _without_choices(text: str, games: Sequence[Game[Any]]) -> str:
    """ "Guess who" and "expert" are nobody's name."""
    for game in reversed(games):
        for section in ("name", "options"):
            text = Patterns(game.prompts).without(text, section)
    return COMMON.without(text, "levels")


def summary(host: Host[Any]) -> str:
    people = host.seats.people_for(host.wishes.game)
    names = host.phrase("menu.for_players", names=join([player.name or player.colour for player in people]))
    chosen = (part for order in host.wishes.own_orders for part in order.summary(host, len(people)))
    parts = [title(host, host.wishes.game), *[names] * (len(people) > 1), *chosen]
    return host.phrase("menu.summary", parts=", ".join(parts))


def title(host: Host[Any], game: Game[Any]) -> str:
    return host.phrase(f"{game.area}.title")


def named_game(text: str, games: Sequence[Game[Any]]) -> Game[Any] | None:
    """The last that fits, since a fused game's name holds that of an earlier one."""
    places = COMMON.within(text, "places")
    named = [
        game
        for at, game in enumerate(games, 1)
        if (str(at) in places and game.offered) or Patterns(game.prompts).within(text, "name")
    ]
    return named[-1] if named else None
