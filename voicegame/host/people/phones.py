"""Phones taking their seats, and giving them up."""

from dataclasses import replace
from typing import Any

from voicegame.host import matches
from voicegame.host.events import Cue, Joined
from voicegame.host.host import Host
from voicegame.host.people import seating
from voicegame.players import COLOURS, Player


def join(host: Host[Any], joined: Joined) -> None:
    if joined.colour not in COLOURS:
        return
    host.seats = replace(host.seats, phones=host.seats.phones | {joined.colour})
    seated = host.seats.player(joined.colour)
    # A phone that gives no name only picks up a seat, if there is one.
    own = seated and (not joined.name or any((joined.name, joined.age) == (p.name, p.age) for p in seated.people))
    if not own:
        seating.put(host, Player(joined.colour, joined.age, joined.name))
    matches.tell(host, Cue.PHONE_JOINED)


def leave(host: Host[Any], colour: str) -> None:
    host.seats = replace(host.seats, phones=host.seats.phones - {colour})
    if host.seats.player(colour):
        matches.settle(host)
    if (player := host.seats.player(colour)) and not host.closed:
        seating.remove(host, player.people)
