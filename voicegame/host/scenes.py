"""Takes words to whatever the host is waiting on, and has that play on until the players are needed again."""

from dataclasses import replace
from typing import Any, assert_never

from voicegame.host import matches, menu, requests, timing
from voicegame.host.events import Action, Commanded, Heard, Say
from voicegame.host.host import Host
from voicegame.host.people import seating, standings
from voicegame.host.state import Checking, Menu, Paused, Playing, Quitting, Standby, State
from voicegame.language.commands import Query, Request, is_wake, read_confirmation, read_general, says
from voicegame.language.forbidden import YES_AND_NO
from voicegame.language.replies import read_answer


def hear(host: Host[Any], heard: Heard) -> None:
    misses = host.talk.misses
    match host.waiting:
        case Standby() if is_wake(heard.text):
            menu.wake(host, heard)
        case Menu():
            menu.hear(host, heard)
        case Playing(practice=True) if says(heard.text, "practice"):
            host.finished = True
            host.ask_again()
        case Playing():
            matches.tell(host, heard)
        case Paused():
            _hear_paused(host, heard)
        case Quitting():
            _hear_quitting(host, heard)
    if host.requested:
        requests.obey(host, host.requested, heard)
    if host.taken:
        host.talk = replace(host.talk, silences=0, misses=host.talk.misses if host.talk.misses > misses else 0)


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
    under, text = check.under, check.heard.text
    if check.question:
        host.speak(check.question)
    elif (
        isinstance(under, Playing)
        and check.listen.expect == "question"
        and (gist := under.game.gist(under.match, text))
    ):
        host.say("common.check" if "common.check_first" in host.talk.told else "common.check_first", gist=gist)
    else:
        host.say("common.check_words", words=text.rstrip(".?!"))
    phrases = (*YES_AND_NO, *host.listed("common.phrases_check"), *check.listen.phrases)
    host.listen("confirm", check.listen.player, timing.CHECK, phrases)


def _command(host: Host[Any], heard: Heard) -> None:
    menu.command(host, heard.text) if isinstance(host.scene, Menu) else matches.tell(host, Commanded(heard))


def _hear_paused(host: Host[Any], heard: Heard) -> None:
    if says(heard.text, "go_on"):
        host.unpause()
        host.say("common.unpaused")
    else:
        _command(host, heard)


def _hear_quitting(host: Host[Any], heard: Heard) -> None:
    intent = found.intent if (found := read_general(heard.text)) else None
    if intent in (Request.QUIT, Request.STOP) or read_confirmation(heard.text) or read_answer(heard.text) == "yes":
        matches.leave(host)
    elif intent in (Request.REPEAT, Query.HELP):
        host.ask_again()
    elif not heard.early:
        host.unpause()
        _command(host, heard)
