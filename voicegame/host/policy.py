"""What becomes of a sentence's acts: the host obeys, checks, asks again, or stays out of it."""

from dataclasses import replace
from typing import Any

from voicegame.host import door, matches, menu, requests, timing
from voicegame.host.events import Cue, Heard
from voicegame.host.host import Host
from voicegame.host.people import seating
from voicegame.host.state import Checking, Menu, Playing, Quitting, Standby
from voicegame.language.acts import Act, Acts, Kind, find, only
from voicegame.language.words import join, words

# A mistake about one of these loses somebody a seat, a turn or a game.
COSTLY = {
    *(Kind.JOIN, Kind.LEAVE, Kind.SKIP, Kind.AGAIN, Kind.RENAME, Kind.CLEAR, Kind.ALONE, Kind.SAME, Kind.TEAM),
    *(Kind.UNDO, Kind.CHALLENGE, Kind.NEW_CARD, Kind.MENU, Kind.QUIT),
}
_FIRST = (Kind.WAKE, Kind.UNDO, Kind.CLEAR, Kind.GAME, Kind.RENAME, Kind.JOIN, Kind.LEAVE, Kind.TEAM)
_LAST = (
    *(Kind.MOVE, Kind.RESUME, Kind.START, Kind.REMATCH, Kind.PRACTISE),
    *(Kind.CHALLENGE, Kind.PAUSE, Kind.REPEAT, Kind.STOP, Kind.QUIT),
)
# Beside a request, these are only manners.
_ASIDES = (Kind.NONE, Kind.CHAT, Kind.YES, Kind.NO)


def take(host: Host[Any], heard: Heard) -> None:
    assert heard.acts is not None
    acts = tuple(act for act in heard.acts if act.kind not in _ASIDES) or heard.acts[:1]
    host.heard = heard = replace(heard, acts=acts)
    if isinstance(host.waiting, Quitting) and _hear_quitting(host, acts):
        return
    doubted = [act for act in acts if not heard.checked and _is_doubted(host, act)]
    # There is no point in checking what can't be done. If it was plainly asked for, the host says why not.
    futile = [act for act in doubted if _is_futile(host, act)]
    acts = tuple(act for act in acts if act not in futile or act.chance >= timing.SURE_ACT)
    heard = replace(heard, acts=acts)
    if only(acts, Kind.NONE):
        _stay_out(host, heard)
    elif futile == doubted:
        _obey_all(host, acts)
    elif not heard.early or all(act.chance >= timing.SURE_ACT for act in doubted):
        check(host, heard)


def check(host: Host[Any], heard: Heard) -> None:
    assert not isinstance(host.waiting, Checking)
    host.waiting = Checking(host.waiting, heard, host.talk.listen)


def question(host: Host[Any], heard: Heard) -> str:
    """One for the whole sentence. It is empty if none of its acts has words for that."""
    deeds = [deed for act in sorted(heard.acts or (), key=_place) if (deed := _deed(host, act))]
    return host.phrase("common.check_acts", deeds=join(dict.fromkeys(deeds))) if deeds else ""


def miss(host: Host[Any]) -> None:
    if isinstance(host.waiting, Menu):
        menu.miss(host)
    elif isinstance(host.waiting, Playing):
        matches.tell(host, Cue.MISSED)


def _stay_out(host: Host[Any], heard: Heard) -> None:
    """A word or two, when the host has asked something, is more likely an answer that it has missed."""
    if not heard.early and (not heard.acts or len(words(heard.text)) < 3):
        miss(host)


def _deed(host: Host[Any], act: Act) -> str:
    wordings = (book.checks for book in door.interpreter_for(host.state, Heard("")).books)
    wording = next((each[key] for each in wordings for key in (act.label, act.kind) if key in each), "")
    names = [seating.described(host, person) for person in act.people] or [host.phrase("people.somebody")]
    whose = f" {host.phrase('menu.for_players', names=join(names))}" * bool(act.people)
    return wording.format(names=join(names), old=names[0], new=names[-1], value=act.value, whose=whose)


def _is_doubted(host: Host[Any], act: Act) -> bool:
    # "Just Dave" is one change, which is read back.
    part_of_join = act.kind == Kind.CLEAR and find(host.heard.acts or (), Kind.JOIN)
    costly = (act.kind in COSTLY and not part_of_join) or (
        isinstance(host.scene, Playing) and host.scene.game.is_costly(act)
    )
    if act.chance < (timing.SURE_CHANGE if costly else timing.SURE_ACT):
        return bool(_deed(Host(host.state), act))
    return act.kind == Kind.FORGET or seating.has_new_spoken_name(host, act)


def _is_futile(host: Host[Any], act: Act) -> bool:
    trial: Host[Any] = Host(host.state)
    trial.heard = host.heard
    _obey(trial, act)
    return trial.puzzled


def _place(act: Act) -> int:
    order = (*_FIRST, "", *_LAST)
    return order.index(act.kind if act.kind in order else "")


def _obey_all(host: Host[Any], acts: Acts) -> None:
    if (game := find(acts, Kind.GAME)) and find(acts, Kind.RESUME) and not isinstance(host.scene, Playing):
        acts = tuple(replace(act, value=game.value) if act.kind == Kind.RESUME else act for act in acts if act != game)
    # A game's own acts keep their order, since a call may follow the reply that it is about.
    for act in acts if find(acts, Kind.MOVE) else sorted(acts, key=_place):
        if not (host.closed or host.finished):
            _obey(host, act)


def _obey(host: Host[Any], act: Act) -> None:
    matches.settle(host, before=act)
    if host.closed:
        return
    if isinstance(host.scene, Standby):
        menu.wake(host)
    elif act.kind == Kind.MOVE and isinstance(host.waiting, Playing):
        matches.tell(host, replace(host.heard, text=act.words[0]))
    elif not (
        (menu.obey(host, act) if isinstance(host.scene, Menu) else matches.obey(host, act))
        or requests.obey(host, act)
        or any(order.obey(host, act) for order in (*host.wishes.own_orders, *host.wishes.orders))
    ):
        host.refuse("common.not_now")


def _hear_quitting(host: Host[Any], acts: Acts) -> bool:
    """False if the acts are about something else, and so the game goes on."""
    if acts and only(acts, Kind.QUIT, Kind.STOP, Kind.YES):
        matches.leave(host)
    elif acts and only(acts, Kind.REPEAT, Kind.HELP):
        host.ask_again()
    elif not host.heard.early:
        host.unpause()
        return only(acts, *_ASIDES, Kind.RESUME, Kind.START)
    return True
