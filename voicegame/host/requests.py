"""The commands that the host obeys itself, the same everywhere."""

from dataclasses import replace
from typing import Any, assert_never

from voicegame.host import matches, preferences
from voicegame.host.events import Cue
from voicegame.host.host import Host
from voicegame.host.state import Aside, Menu, Paused, Playing, Quitting
from voicegame.language.commands import Command, Preference, Request


def obey(host: Host[Any], command: Command[Request | Preference]) -> None:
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
