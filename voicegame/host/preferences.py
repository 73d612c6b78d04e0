"""Faster, louder, briefer, more time: the settings that the table can change by voice."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, assert_never

from voicegame.host.host import Host
from voicegame.host.people.household import Timer
from voicegame.host.settings import PATIENCE, SPEEDS, VOLUMES
from voicegame.language.commands import Preference
from voicegame.language.numbers import in_words, read_number
from voicegame.language.players import find_player
from voicegame.players import COLOURS, Player

MOST_TIMES = 10


def change(host: Host[Any], intent: Preference, who: str, rest: str) -> None:
    settings = host.settings
    match intent:
        case Preference.FASTER | Preference.SLOWER:
            speed = _next(SPEEDS, settings.speed, intent == Preference.FASTER)
            changed = "common.faster" if speed > settings.speed else "common.slower"
            host.say("common.at_limit" if speed == settings.speed else changed)
            host.settings = replace(host.settings, speed=speed)
        case Preference.USUAL_SPEED:
            host.settings = replace(host.settings, speed=1.0)
            host.say("common.usual_speed")
        case Preference.LOUDER | Preference.QUIETER:
            volume = _next(VOLUMES, settings.volume, intent == Preference.LOUDER)
            changed = "common.louder" if volume > settings.volume else "common.quieter"
            host.say("common.at_limit" if volume == settings.volume else changed)
            host.settings = replace(host.settings, volume=volume)
        case Preference.BRIEF | Preference.CHATTY:
            host.settings = replace(host.settings, brief=intent == Preference.BRIEF)
            host.say("common.manner")
        case Preference.CAPTIONS_ON | Preference.CAPTIONS_OFF:
            host.settings = replace(host.settings, captions=intent == Preference.CAPTIONS_ON)
            host.say("common.captions_on" if host.settings.captions else "common.captions_off")
        case Preference.TIMED_TYPING | Preference.UNTIMED_TYPING:
            host.settings = replace(host.settings, timed_typing=intent == Preference.TIMED_TYPING)
            host.say("common.timed_typing" if host.settings.timed_typing else "common.untimed_typing")
        case Preference.VOICE:
            _next_voice(host)
        case (
            Preference.MORE_TIME | Preference.LESS_TIME | Preference.TIMES | Preference.NO_TIMER | Preference.USUAL_TIME
        ):
            _set_time(host, intent, who, rest)
        case _:
            assert_never(intent)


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


def _set_time(host: Host[Any], intent: Preference, who: str, rest: str) -> None:
    settings = host.settings
    player = find_player(who, host.players) or find_player(who, [Player(c) for c in COLOURS])
    if who and not player and who not in host.listed("common.whole_table"):
        host.say("common.which_player")
        return
    now = settings.patience_for(player.colour) if player else settings.patience
    timed = PATIENCE[:-1]
    match intent:
        case Preference.MORE_TIME:
            patience = _next(timed, now, up=True) if 0 < now < MOST_TIMES else 0.0
        case Preference.LESS_TIME:
            patience = _next(timed, now, up=False) if now else timed[-1]
        case Preference.TIMES:
            times = read_number(rest.split()[0])
            if not times or times > MOST_TIMES:
                host.say("common.time_limit", most=MOST_TIMES)
                return
            patience = float(times)
        case _:
            patience = 0.0 if intent == Preference.NO_TIMER else 1.0
    if player:
        own = {**dict(settings.own_patience), player.colour: patience}
        host.settings = replace(host.settings, own_patience=tuple(own.items()))
        if player.name:
            host.remember(Timer(player.name, patience))
    else:
        # Slowing the table down never speeds anybody up; "normal time" for all does reset everyone.
        slower = tuple((c, own) for c, own in settings.own_patience if patience and (not own or own > patience))
        host.settings = replace(
            host.settings, patience=patience, own_patience=() if intent == Preference.USUAL_TIME else slower
        )
    if intent == Preference.USUAL_TIME and not player:
        host.settings = replace(host.settings, timed_typing=True)
    who = host.name(player.colour) if player else host.phrase("common.everyone")
    if patience == 0:
        host.say("common.untimed", who=who)
    elif patience == 1:
        host.say("common.usual_time", who=who)
    else:
        host.say("common.more_time", who=who, times=in_words(int(patience)) if patience % 1 == 0 else str(patience))
