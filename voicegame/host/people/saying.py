"""How a person's name is said, when its spelling misleads the voice."""

from typing import Any

from voicegame.host.host import Host
from voicegame.host.people import seating
from voicegame.host.people.household import SaidAs
from voicegame.language.acts import Act
from voicegame.language.forbidden import forbidden_in
from voicegame.language.words import bare

LONGEST = 40


def say_as(host: Host[Any], act: Act) -> None:
    """The act's words spell the sound. With none, the name is said as it is written."""
    name, sound = seating.described(host, act.people[0]), " ".join(" ".join(act.words).split())
    if seated := seating.only_seated(host, act):
        name = seated.name
    if not (name if seated else host.state.household.member(name)):
        host.refuse("people.say_whom")
    elif host.heard.seat and not (seated and seated.colour == host.heard.seat):
        host.refuse("people.own_seat")
    elif len(sound) > LONGEST or forbidden_in(sound) or (sound and not bare(sound)):
        host.refuse("people.cannot_say", most=LONGEST)
    elif host.heard.clip is not None and bare(sound) == bare(name):
        # A recogniser spells a name in the same way however it is said.
        host.refuse("people.say_how", name=name)
    else:
        host.remember(SaidAs(name, sound))
        host.say("people.said_as", name=name)
