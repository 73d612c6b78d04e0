"""Phones taking their seats, and giving them up."""

from dataclasses import replace
from typing import Any

from voicegame.host import choices, matches
from voicegame.host.events import Cue, Joined
from voicegame.host.host import Host
from voicegame.host.state import Menu
from voicegame.players import COLOURS, Player


def join(host: Host[Any], joined: Joined) -> None:
    seats, player = host.seats, Player(joined.colour, joined.age, joined.name)
    if joined.colour not in COLOURS or (player in seats.phones and player in seats.players):
        return
    host.seats = replace(seats, phones=(*(phone for phone in seats.phones if phone.colour != player.colour), player))
    if isinstance(host.scene, Menu):
        choices.seat(host, [player])
        return
    # A match keeps its players, so a newcomer is in from the next one.
    if all(player.colour != seated.colour for seated in seats.players):
        host.seats = replace(host.seats, players=(*seats.players, player))
    matches.tell(host, Cue.PHONE_JOINED)


def leave(host: Host[Any], colour: str) -> None:
    host.seats = replace(host.seats, phones=tuple(phone for phone in host.seats.phones if phone.colour != colour))
    player = next((player for player in host.seats.players if player.colour == colour), None)
    if player and isinstance(host.scene, Menu):
        choices.unseat(host, player)
    elif player and all(playing.colour != colour for playing in host.players):
        # Somebody in a match can play on by voice.
        host.seats = replace(host.seats, players=tuple(other for other in host.seats.players if other != player))
