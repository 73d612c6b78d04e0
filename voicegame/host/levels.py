"""How well the computer plays, for the table or for one person. It is asked for in the same way in every game."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from voicegame.host.game import Order
from voicegame.host.host import Host
from voicegame.host.page import Button, Choice, words
from voicegame.host.people import seating
from voicegame.host.people.household import OwnLevel
from voicegame.host.settings import LEVELS
from voicegame.host.state import Wishes
from voicegame.language.acts import Act, Kind, Person
from voicegame.language.words import join
from voicegame.players import Level, Player, everybody, with_person

# Whoever had a level of their own goes back to the table's.
_SAME = "same"


@dataclass(frozen=True)
class Levelled(Order):
    level: Level = field(default="normal", kw_only=True)


def first(flags: Namespace, kept: Mapping[str, str]) -> Level:
    return next((level for level in LEVELS if level == (flags.level or kept.get("level"))), "normal")


def chosen(wishes: Wishes) -> Level:
    return next((each.level for each in (*wishes.own_orders, *wishes.orders) if isinstance(each, Levelled)), "normal")


def against(host: Host[Any], level: Level) -> Level:
    """The computer's level in a game for two, where it plays whoever was seated first."""
    return next((player.level for player in host.players[:1] if player.level and not host.seats.pair), level)


def choose(host: Host[Any], act: Act) -> Level:
    """For the table. Somebody who plays alone is the table, so a level of their own changes with it."""
    level = next(level for level in LEVELS if level == act.value)
    for order in host.wishes.orders:
        if isinstance(order, Levelled):
            host.reorder(replace(order, level=level))
    people = everybody(host.players)
    if len(people) == 1 and (people[0].level or any(person.name for person in act.people)):
        _give(host, people, level)
    return level


def is_own(host: Host[Any], act: Act) -> bool:
    """Whether the act sets somebody's own level, and leaves the table's."""
    if act.kind != Kind.LEVEL or act.value == _SAME:
        return act.kind == Kind.LEVEL
    if len(everybody(host.players)) > 1:
        return bool(act.people)
    return any(each.name and not seating.person(host, host.players, each) for each in act.people)


def choose_own(host: Host[Any], act: Act) -> None:
    level = next((level for level in LEVELS if level == act.value), None)
    if act.people and not (people := seating.people(host, act.people, absent_too=True)):
        return
    names = join(map(host.called, people)) if act.people else host.phrase("common.everyone")
    host.say("people.own_level" if level else "people.same_level", names=names, level=level)
    host.read_back = True
    host.note("chose", game=host.wishes.game.name if host.wishes.named else None, level=level or chosen(host.wishes))
    _give(host, people if act.people else everybody(host.players), level)


def _give(host: Host[Any], people: Sequence[Player], level: Level | None) -> None:
    table = host.players
    for person in people:
        table = with_person(table, person, replace(person, level=level))
        if person.name:
            host.remember(OwnLevel(person.name, level))
    seating.change(host, table)


def summary(host: Host[Any], level: Level) -> list[str]:
    """The table's level if it is not the usual one, and those who have another."""
    people = everybody(host.players)
    own = {each: [host.called(person) for person in people if person.level == each] for each in LEVELS}
    parts = [host.phrase("people.on_level", names=join(names), level=each) for each, names in own.items() if names]
    return [host.phrase("menu.level", level=level)] * (level != "normal") + parts


def choice(chosen: Level) -> Choice:
    return words.choice("level", **{level: level == chosen for level in LEVELS})


def own_choice(players: Sequence[Player]) -> list[Choice]:
    """A button for each person, which moves them on to the next level."""
    steps, options = (*LEVELS, _SAME), []
    for person in everybody(players):
        name, now = person.name or person.colour.title(), person.level or _SAME
        following = steps[(steps.index(now) + 1) % len(steps)]
        act = Act(Kind.LEVEL, following, (Person(person.name, colour="" if person.name else person.colour),))
        label = words("own.level" if person.level else "own.no_level", name=name, level=now)
        options.append(Button(label, words("own.says_level", name=name, level=following), act))
    return [Choice(words("choices.own_level"), options)] * (len(options) > 1)
