"""What the host does with an utterance: acts, checks or asks again, and joins it to the last if it is more of that."""

import re
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from voicegame.host import matches, menu, scenes, timing
from voicegame.host.events import Action, Cue, Heard, Note, Say, TakenBack
from voicegame.host.host import Host
from voicegame.host.people import remarks
from voicegame.host.state import Checking, Latest, Menu, Playing, Standby, State
from voicegame.language.commands import read_confirmation, read_general
from voicegame.language.endings import cannot_end, trails_off
from voicegame.language.players import read_renaming
from voicegame.language.replies import read_answer
from voicegame.language.talk import read_remark
from voicegame.language.words import LONGEST

# After these, an utterance is never heard again with more words on its end.
_FINAL = ("fault", "guessed", "won", "dealt", "undone")


def hear(state: State, heard: Heard) -> tuple[State, list[Action]]:
    latest = state.talk.latest
    if heard.goes_on and latest and latest.may_go_on and (result := _go_on(state, latest, heard)):
        return result
    before = replace(state, talk=replace(state.talk, latest=None))
    host: Host[Any] = Host(before)
    _weigh(host, heard)
    if host.puzzled or not host.taken:
        host = _as_remark(before, heard, host)
    if not host.taken:
        return state, []
    after, actions = scenes.close(host)
    notes = tuple(action for action in actions if isinstance(action, Note))
    moved = _rules(after) is not _rules(state) or host.puzzled or isinstance(after.waiting, Checking)
    in_play = state.listen.expect in ("question", "answer", "reply") and heard.clip is not None and moved
    latest = Latest(before, heard, notes, in_play and not any(note.type in _FINAL for note in notes))
    return replace(after, talk=replace(after.talk, latest=latest)), actions


def meaning(state: State, text: str, early: bool = False) -> Hashable | None:
    """What spoken words would come to now: equal for two wordings that the host takes alike, and None for no sense."""
    host: Host[Any] = Host(state)
    _take(host, Heard(text[:LONGEST], forbidden=(), clip=0, early=early))
    if host.puzzled or not host.taken:
        return None
    return tuple(repr(action) for action in scenes.close(host)[1] if isinstance(action, Say | Note))


def stops_short(state: State, text: str) -> bool:
    """Whether the words break off in the middle of a sentence."""
    if state.listen.expect == "question":
        return trails_off(text) and not read_general(text)
    return state.listen.expect != "bling" and cannot_end(text)


def _rules(state: State) -> object:
    return state.scene.match.rules if isinstance(state.scene, Playing) else None


def _go_on(state: State, first: Latest, rest: Heard) -> tuple[State, list[Action]] | None:
    """Hears both parts as one, in place of the first. None if the rest is an utterance of its own, such as a call."""
    whole = replace(
        first.heard,
        text=f"{first.heard.text.rstrip('.?!')} {rest.text}"[:LONGEST],
        forbidden=(*(first.heard.forbidden or ()), *(rest.forbidden or ())),
        confidence=min(first.heard.confidence, rest.confidence),
        clip=rest.clip,
        close=first.heard.close or rest.close,
    )
    if first.before.listen.expect == "reply":
        if not rest.forbidden and meaning(state, rest.text, early=True) is not None:
            return None
    elif read_general(rest.text) or meaning(first.before, whole.text) is None:
        return None
    # Its wait gets a new number, so that no time-out of the one that is dropped can end it.
    host: Host[Any] = Host(first.before)
    host.talk = replace(host.talk, listen=replace(host.talk.listen, prompt=state.listen.prompt))
    after, actions = hear(host.state, whole)
    notes = tuple(action for action in actions if isinstance(action, Note))
    if notes[: len(first.notes)] == first.notes:
        return (after, [action for action in actions if action not in first.notes]) if actions else None
    host.note("undone")
    if isinstance(state.scene, Playing):
        matches.tell(host, TakenBack(state.scene.match))
    return (after, [*host.actions, *actions]) if actions else None


def _weigh(host: Host[Any], heard: Heard) -> None:
    state, waiting = host.state, host.waiting
    doubtful = heard.confidence < timing.SURE and state.listen.expect != "reply" and not isinstance(waiting, Standby)
    meant = meaning(state, heard.text) if doubtful else None
    if meant is None or (isinstance(waiting, Checking) and meaning(state, waiting.heard.text) == meant):
        _take(host, heard)
    elif heard.early:
        return
    elif isinstance(waiting, Checking):
        host.ask_again()
    elif heard.confidence >= timing.DOUBTFUL and state.listen.expect in ("question", "command"):
        if heard.confidence >= timing.CONVINCING and _is_confirmed_anyway(state, heard):
            _take(host, heard)
        else:
            host.waiting = Checking(waiting, heard, state.listen)
    elif not host.paused:
        menu.miss(host) if isinstance(host.scene, Menu) else matches.tell(host, Cue.MISSED)


def _is_confirmed_anyway(state: State, heard: Heard) -> bool:
    """As a guess is. To check it first would be to ask twice."""
    host: Host[Any] = Host(state)
    _take(host, heard)
    after, actions = scenes.close(host)
    logged = any(isinstance(action, Note) for action in actions)
    return state.listen.expect == "question" and after.listen.expect == "confirm" and not logged


def _as_remark(state: State, heard: Heard, puzzled: Host[Any]) -> Host[Any]:
    """The words meant nothing to the menu or the game, so they are read by their meaning."""
    scene, checking = state.scene, isinstance(state.waiting, Checking)
    on_card = state.listen.expect in ("reply", "bling") and not puzzled.taken
    unclear = heard.confidence < timing.CONVINCING or len(heard.text.split()) < 2 - (heard.clip is None)
    if on_card or checking or unclear or isinstance(scene, Standby):
        return puzzled
    host: Host[Any] = Host(state)
    remark = read_remark(heard.text)
    if remark.kind == "none":
        # It was not for the host. But whoever owes an answer is more likely to have been misheard.
        quiet = remark.sure and len(heard.text.split()) > 2 and state.listen.expect in ("question", "command")
        return host if quiet and puzzled.talk.misses > state.talk.misses else puzzled
    if (worded := remarks.reworded(host, heard, remark)) is None:
        return puzzled
    if not remark.sure and not heard.early and not isinstance(host.waiting, Checking):
        question = host.phrase("common.check_meaning", words=worded.text)
        host.waiting = Checking(host.waiting, worded, state.listen, question)
    elif remark.sure:
        scenes.hear(host, worded)
        if not host.taken or host.talk.misses > state.talk.misses:
            host = Host(state)
            host.say("common.not_now")
    return host


def _take(host: Host[Any], heard: Heard) -> None:
    if isinstance(check := host.waiting, Checking):
        verdict = read_confirmation(heard.text)
        if verdict is None:
            verdict = {"yes": True, "no": False, "unsure": False}.get(read_answer(heard.text))
        if heard.early and verdict is not None:
            return
        scenes.end_check(host, check)
        means_more = meaning(host.state, heard.text) is not None
        # "No, does he have a hat?" is a question.
        if check.question and (renaming := read_renaming(heard.text)) and renaming[0]:
            # "Not Franks, just Frank" mends the words that are being checked.
            mended = re.sub(rf"(?i)\b{re.escape(renaming[0])}\b", renaming[1], check.heard.text)
            heard = replace(check.heard, text=mended, checked=mended != check.heard.text)
        elif verdict is None or (means_more and len(heard.text.split()) > 3):
            # What is said to a check can't ring the bell.
            heard = replace(heard, forbidden=(), confidence=1.0 if means_more else heard.confidence)
        elif verdict:
            heard = replace(check.heard, confidence=1.0, checked=True)
        else:
            matches.tell(host, Cue.ASKED_AGAIN)
            return
    scenes.hear(host, heard)
