"""The commands that the host obeys itself, the same everywhere."""

import re
from dataclasses import replace
from typing import Any, assert_never

from voicegame.host import matches, preferences
from voicegame.host.events import Cue, Heard
from voicegame.host.host import Host
from voicegame.host.people import seating, standings
from voicegame.host.people.household import Forgotten
from voicegame.host.state import Aside, Checking, Menu, Paused, Playing, Quitting
from voicegame.language.commands import Command, Preference, Request
from voicegame.language.players import as_known, read_people, read_renaming
from voicegame.language.words import join


def obey(host: Host[Any], command: Command[Request | Preference], heard: Heard) -> None:
    match intent := command.intent:
        case Request.REPEAT:
            _repeat(host)
        case Request.PAUSE:
            matches.tell(host, Cue.SET_ASIDE)
            host.waiting = Paused(host.scene)
        case Request.QUIT:
            matches.leave(host)
        case Request.STOP:
            # "Stop" and "enough" are said at a table for many reasons.
            matches.tell(host, Cue.SET_ASIDE)
            host.waiting = Quitting(host.scene)
        case Request.MENU:
            matches.put_by(host, Menu())
            host.wishes = replace(host.wishes, one_game=False)
        case Request.INVITATION:
            host.speak(host.fixtures.invitation or host.phrase("common.phones_off"))
        case Request.RECORDS:
            standings.tell(host, command.who, command.rest)
        case Request.PLAYERS:
            _tell_players(host)
        case Request.ADD if people := read_people(
            re.sub(r"(?i)^.*?\b(add|include|seat)\b", "", heard.text), strict=False
        ):
            seating.add(host, people, heard)
        case Request.REMOVE if leavers := seating.named_in(host, command.who, heard):
            seating.remove(host, leavers)
        case Request.RENAME if renaming := read_renaming(heard.text) or read_renaming(heard.text.partition(" ")[2]):
            seating.rename(host, *renaming, heard)
        case Request.ADD | Request.REMOVE | Request.RENAME:
            host.puzzled = True
            host.say({"add": "people.add_whom", "remove": "people.remove_whom"}.get(intent, "people.rename_how"))
        case Request.FORGET:
            _forget(host, command.who, heard)
        case Preference():
            preferences.change(host, intent, command.who, command.rest)
        case _:
            assert_never(intent)


def _repeat(host: Host[Any]) -> None:
    host.ask_again()
    held_up = isinstance(host.waiting, Aside) or (isinstance(host.scene, Playing) and host.scene.match.held_up)
    if host.talk.last_said and not held_up:
        host.actions += host.talk.last_said
        host.listen_again(None if host.talk.dozing else host.talk.listen.seconds)


def _tell_players(host: Host[Any]) -> None:
    seated = [
        host.phrase("people.on_colour", name=player.name, colour=player.colour) if player.name else player.colour
        for player in host.players
    ]
    host.say("people.at_table" if seated else "people.only_us", names=join(seated))
    if len(seated) > 1 and isinstance(host.scene, Playing) and host.seats.player(up := host.talk.listen.player):
        host.add("people.up", name=host.name(up))


def _forget(host: Host[Any], who: str, heard: Heard) -> None:
    name = as_known(who, [member.name for member in host.state.household.members], heard.clip is not None)
    if heard.seat:
        host.say("people.not_from_phone")
    elif name is None:
        host.puzzled = True
        host.say("people.unknown", name=who.title())
    elif heard.checked:
        host.remember(Forgotten(name))
        host.say("people.forgotten", name=name)
        if seated := [player for player in host.players if player.name == name]:
            seating.change(host, tuple(replace(p, name="") if p in seated else p for p in host.players))
    elif not isinstance(host.waiting, Checking):
        host.waiting = Checking(host.waiting, heard, host.talk.listen, host.phrase("people.check_forget", name=name))
