"""Has whatever the host is waiting on play on, until the players are needed again."""

from dataclasses import replace
from typing import Any, assert_never

from voicegame.host import levels, matches, menu, policy, timing
from voicegame.host.events import Action, Say
from voicegame.host.host import Host
from voicegame.host.people import seating, standings
from voicegame.host.state import Checking, Menu, Paused, Playing, Quitting, Standby, State
from voicegame.language.acts import Kind, find
from voicegame.language.forbidden import YES_AND_NO


def close(host: Host[Any]) -> tuple[State, list[Action]]:
    while not host.closed:
        if host.finished:
            matches.finish(host)
        else:
            _prompt(host)
    last = host.actions.pop()
    # A series plays on after a win.
    if isinstance(host.scene, Playing):
        standings.record(host, host.scene, finished=False)
    seating.log(host)
    _log_choices(host)
    host.talk = replace(host.talk, pending=host.pending)
    host.actions.append(last)
    # "Repeat" wants the last real news, not "I didn't catch that".
    if not (host.talk.misses or host.talk.silences or isinstance(host.waiting, Checking)):
        said = tuple(action for action in host.actions if isinstance(action, Say))
        host.talk = replace(host.talk, last_said=said or host.talk.last_said)
    return host.state, host.actions


def end_check(host: Host[Any], check: Checking) -> None:
    host.waiting = check.under
    host.talk = replace(host.talk, listen=replace(check.listen, prompt=host.talk.listen.prompt))


def _prompt(host: Host[Any]) -> None:
    match waiting := host.waiting:
        case Standby():
            host.listen("command")
        case Menu():
            menu.prompt(host, waiting.step)
        case Playing():
            waiting.game.prompt(host)
        case Paused():
            host.say("common.paused")
            host.listen("command", phrases=host.listed("common.phrases_paused"))
        case Quitting():
            host.say("common.quitting")
            host.listen("confirm", seconds=timing.NUDGE, phrases=host.listed("common.phrases_quitting"))
        case Checking():
            _prompt_check(host, waiting)
        case _:
            assert_never(waiting)


def _prompt_check(host: Host[Any], check: Checking) -> None:
    under, move = check.under, find(check.heard.acts or (), Kind.MOVE)
    asking = move and isinstance(under, Playing) and check.listen.expect == "question"
    if asking and move and (gist := host.playing.game.gist(host.playing.match, move.words[0])):
        host.say("common.check" if "common.check_first" in host.talk.told else "common.check_first", gist=gist)
    elif question := policy.question(host, check.heard):
        host.speak(question)
    else:
        host.say("common.check_words", words=check.heard.text.rstrip(".?!"))
    phrases = (*YES_AND_NO, *host.listed("common.phrases_check"), *check.listen.phrases)
    host.listen("confirm", check.listen.player, timing.CHECK, phrases)


def _log_choices(host: Host[Any]) -> None:
    before, now = ((each.game.name if each.named else None, levels.chosen(each)) for each in (host.wished, host.wishes))
    if now != before:
        host.note("chose", game=now[0], level=now[1])
