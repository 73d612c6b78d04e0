"""Two people who share a colour, and take its turns in rotation."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from voicegame.host.host import Host
from voicegame.host.page import Button, Choice, words
from voicegame.host.people import seating
from voicegame.host.state import Menu, Playing, with_scene
from voicegame.language.acts import Act, Kind, Person, find
from voicegame.language.words import join
from voicegame.players import COLOURS, Player, everybody, team, with_person


def obey(host: Host[Any], act: Act) -> None:
    if host.heard.seat:
        host.refuse("people.not_from_phone")
    elif act.value == "off":
        _split(host, act.people)
    else:
        # Whoever was given an age has just been seated, by an act of their own.
        joining = find(host.heard.acts or (), Kind.JOIN)
        named = (*act.people, *(joining.people if joining and (act.people or len(joining.people) == 2) else ()))
        _pair(host, named) if named else _pair_everybody(host)


def choice(players: Sequence[Player]) -> list[Choice]:
    """For a page."""
    options = []
    for player in (each for each in players if each.partner):
        names = join(person.name or person.colour.title() for person in player.people)
        act = Act(Kind.TEAM, "off", (Person(colour=player.colour),))
        options.append(Button(words("teams.split", names=names), words("teams.splits", colour=player.colour), act))
    if len(players) > 2 and len(players) - len(options) > 1:
        options += words.buttons("pair_up")
    return [Choice(words("choices.teams"), options)] * bool(options)


def _pair(host: Host[Any], named: Sequence[Person]) -> None:
    """Two by two. Somebody who is not at the table yet sits down with their partner."""
    if len(named) % 2:
        host.refuse("people.team_of_two")
        return
    table, made = host.players, []
    for two in zip(named[::2], named[1::2], strict=True):
        # "Ivy is with red" keeps red.
        one, other = (
            seating.person(host, table, each) or seating.newcomer(host, each)
            for each in sorted(two, key=lambda each: not each.colour)
        )
        full = [seat.people for seat in table if seat.partner and seat.colour in (each.colour for each in two)]
        if not (one and other) or one == other or any(other not in people for people in full):
            host.refuse("people.team_of_two")
            return
        if not (seated := _sit_together(table, one, other)):
            host.refuse("people.full", most=len(COLOURS))
            return
        made += [seat for seat in seated if seat.partner and (seat not in table or one in seat.people)]
        table = seated
    _settle(host, table, [player for player in table if player in made])


def _sit_together(table: tuple[Player, ...], one: Player, other: Player) -> tuple[Player, ...]:
    """On a colour that one of them has alone, or else on a free one. Empty if there is none."""
    if any({*player.people} == {one, other} for player in table):
        return table
    if one not in table and other in table:
        one, other = other, one
    rest = with_person(table, other, None)
    if one in table:
        return tuple(team(one, other) if player == one else player for player in rest)
    rest = with_person(rest, one, None)
    free = [colour for colour in COLOURS if all(player.colour != colour for player in rest)]
    return (*rest, team(replace(one, colour=free[0]), other)) if free else ()


def _pair_everybody(host: Host[Any]) -> None:
    """A child goes with an adult where that can be done. Two colours are always left, to play each other."""
    table = host.players
    alone = sorted((player for player in table if not player.partner), key=lambda player: player.age == "child")
    if len(table) < 3 or len(alone) < 2:
        host.say("people.teams_how")
        return
    while len(alone) > 1 and len(table) > 2:
        table = _sit_together(table, alone.pop(0), alone.pop())
    _settle(host, table, [player for player in table if player not in host.players])


def _split(host: Host[Any], named: Sequence[Person]) -> None:
    seats = seating.seated(host, named) if named else host.players
    teams = [player for player in seats if player.partner]
    free = [colour for colour in COLOURS if not host.seats.player(colour)]
    if named and not seats:
        return
    if not teams:
        host.say("people.no_teams")
    elif len(teams) > len(free):
        host.refuse("people.too_few_counters", most=len(COLOURS))
    else:
        table, asked = host.players, [seating.person(host, host.players, each) for each in named if not each.colour]
        for player, colour in zip(teams, free, strict=False):
            mover = next((each for each in player.people[::-1] if each in asked), player.people[1])
            table = (*with_person(table, mover, None), replace(mover, colour=colour))
        _settle(host, table, [player for player in table if player not in host.players])


def _settle(host: Host[Any], table: tuple[Player, ...], changed: Sequence[Player]) -> None:
    if isinstance(scene := host.scene, Playing) and len(table) < 2 <= len(host.players):
        host.refuse("people.no_rivals")
        return
    for player in changed:
        seating.read_back(host, player)
    host.read_back = True
    seating.change(host, table)
    if isinstance(scene, Menu) and scene.step not in ("game", "players"):
        if host.wishes.game.seating == "pair" and len(table) == 2 < len(everybody(table)):
            host.seats = replace(host.seats, pair=tuple(player.colour for player in table))
        host.waiting = with_scene(host.waiting, Menu("ready"))
