"""Faster, louder, briefer, more time: the settings that the table can change by voice."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from voicegame.host.host import Host
from voicegame.host.people import seating
from voicegame.host.people.household import Timer
from voicegame.host.settings import PATIENCE, SPEEDS, VOLUMES
from voicegame.language.acts import Act, Kind
from voicegame.language.numbers import in_words, read_number
from voicegame.players import Player

MOST_TIMES = 10


def obey(host: Host[Any], act: Act) -> bool:
    settings = host.settings
    match act.kind:
        case Kind.FASTER | Kind.SLOWER:
            speed = _next(SPEEDS, settings.speed, act.kind == Kind.FASTER)
            host.did(act.kind)
            changed = "common.faster" if speed > settings.speed else "common.slower"
            host.say("common.at_limit" if speed == settings.speed else changed)
            host.settings = replace(host.settings, speed=speed)
        case Kind.USUAL_SPEED:
            host.settings = replace(host.settings, speed=1.0)
            host.say("common.usual_speed")
        case Kind.LOUDER | Kind.QUIETER:
            volume = _next(VOLUMES, settings.volume, act.kind == Kind.LOUDER)
            host.did(act.kind)
            changed = "common.louder" if volume > settings.volume else "common.quieter"
            host.say("common.at_limit" if volume == settings.volume else changed)
            host.settings = replace(host.settings, volume=volume)
        case Kind.MANNER:
            host.settings = replace(host.settings, brief=act.value == "brief")
            host.say("common.manner")
        case Kind.CAPTIONS:
            host.settings = replace(host.settings, captions=act.value == "on")
            host.say("common.captions_on" if host.settings.captions else "common.captions_off")
        case Kind.TYPING:
            host.settings = replace(host.settings, timed_typing=act.value == "timed")
            host.say("common.timed_typing" if host.settings.timed_typing else "common.untimed_typing")
        case Kind.VOICE:
            _next_voice(host)
        case Kind.TIME if not act.people or (act.people[0].me and not host.heard.seat):
            # A voice could be anybody's.
            _set_time(host, act, None)
        case Kind.TIME:
            # A colour can have its timer before anybody has the colour.
            colours = [Player(person.colour) for person in act.people if person.colour]
            for person in [host.seats.player(each.colour) or each for each in colours] or seating.people(
                host, act.people
            ):
                _set_time(host, act, person)
        case _:
            return False
    return True


def _next(steps: Sequence[float], now: float, up: bool) -> float:
    if up:
        return min((step for step in steps if step > now), default=now)
    return max((step for step in steps if step < now), default=now)


def _next_voice(host: Host[Any]) -> None:
    voices, now = host.fixtures.voices, host.settings.voice
    if len(voices) < 2:
        host.say("common.one_voice")
        return
    host.settings = replace(
        host.settings, voice=voices[((voices.index(now) if now in voices else 0) + 1) % len(voices)]
    )
    host.say("common.new_voice")


def _set_time(host: Host[Any], act: Act, player: Player | None) -> None:
    settings = host.settings
    now = settings.patience_for(player.colour) if player else settings.patience
    timed = PATIENCE[:-1]
    match act.value:
        case "more":
            patience = _next(timed, now, up=True) if 0 < now < MOST_TIMES else 0.0
        case "less":
            patience = _next(timed, now, up=False) if now else timed[-1]
        case "times":
            times = read_number(act.words[0].split()[0])
            if not times or times > MOST_TIMES:
                host.refuse("common.time_limit", most=MOST_TIMES)
                return
            patience = float(times)
        case _:
            patience = 0.0 if act.value == "off" else 1.0
    if player:
        own = {**dict(settings.own_patience), player.colour: patience}
        host.settings = replace(host.settings, own_patience=tuple(own.items()))
        if player.name:
            host.remember(Timer(player.name, patience))
    else:
        # Slowing the table down never speeds anybody up; "normal time" for all does reset everyone.
        slower = tuple((c, own) for c, own in settings.own_patience if patience and (not own or own > patience))
        host.settings = replace(host.settings, patience=patience, own_patience=() if act.value == "usual" else slower)
    if act.value == "usual" and not player:
        host.settings = replace(host.settings, timed_typing=True)
    who = host.name(player.colour) if player else host.phrase("common.everyone")
    if patience == 0:
        host.say("common.untimed", who=who)
    elif patience == 1:
        host.say("common.usual_time", who=who)
    else:
        host.say("common.more_time", who=who, times=in_words(int(patience)) if patience % 1 == 0 else str(patience))
