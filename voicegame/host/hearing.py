"""What the host does with an utterance: acts, checks or asks again, and joins it to the last if it is more of that."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from voicegame.host import door, matches, policy, scenes, timing
from voicegame.host.events import Action, Cue, Heard, Note, Say, TakenBack
from voicegame.host.host import Host
from voicegame.host.state import Checking, Latest, Playing, Standby, State
from voicegame.language.acts import Acts, Kind, find, only
from voicegame.language.endings import cannot_end, trails_off
from voicegame.language.players import as_known
from voicegame.language.words import LONGEST, words

# After these, an utterance is never heard again with more words on its end.
_FINAL = ("fault", "guessed", "won", "dealt", "undone")
_MOVES = ("question", "answer", "reply")
_MENDING = (Kind.RENAME, Kind.JOIN, Kind.LEAVE)
# These leave nothing to take back.
_PASSING = ("missed", "told", "did")


def hear(state: State, heard: Heard) -> tuple[State, list[Action]]:
    latest = state.talk.latest
    if heard.goes_on and latest and latest.may_go_on and (result := _go_on(state, latest, heard)):
        return result
    before = replace(state, talk=replace(state.talk, latest=None))
    host: Host[Any] = Host(before)
    _weigh(host, heard)
    if not host.taken:
        return state, []
    misses = host.talk.misses
    host.talk = replace(host.talk, silences=0, misses=misses if misses > state.talk.misses else 0)
    after, actions = scenes.close(host)
    notes = _lasting(actions)
    unsettled = (host.puzzled or isinstance(after.waiting, Checking)) and state.listen.expect == "command"
    moved = _rules(after) is not _rules(state) or host.puzzled or isinstance(after.waiting, Checking)
    open_ended = heard.clip is not None and (unsettled or (moved and state.listen.expect in _MOVES))
    latest = Latest(before, heard, notes, open_ended and not any(note.type in _FINAL for note in notes))
    return replace(after, talk=replace(after.talk, latest=latest)), actions


def meaning(state: State, text: str, early: bool = False) -> Hashable | None:
    """What spoken words would come to now: equal for two wordings that the host takes alike, and None for no sense.

    Where a move is due the model is left out, or it would find a meaning in every garbled rival of that move.
    """
    return _outcome(state, text, early, trained=state.listen.expect == "command")


def stops_short(state: State, text: str) -> bool:
    """Whether the words break off in the middle of a sentence."""
    if state.listen.expect == "question":
        return trails_off(text) and not _is_stock(state, text)
    return state.listen.expect != "bling" and cannot_end(text)


def _outcome(state: State, text: str, early: bool = False, trained: bool = True) -> Hashable | None:
    host: Host[Any] = Host(state)
    _take(host, Heard(text[:LONGEST], forbidden=(), clip=0, early=early, checked=True), trained)
    if host.puzzled:
        return None
    if not host.taken:
        # "Not for me" is a meaning too, so that no command is forced on side talk.
        return Kind.NONE if trained and len(words(text)) > 2 and find(host.heard.acts or (), Kind.NONE) else None
    return tuple(repr(action) for action in scenes.close(host)[1] if isinstance(action, Say | Note))


def _is_stock(state: State, text: str) -> bool:
    return not only(door.interpreter_for(state, Heard(text)).stock(text, "any"), Kind.YES, Kind.NO)


def _lasting(actions: list[Action]) -> tuple[Note, ...]:
    return tuple(action for action in actions if isinstance(action, Note) and action.type not in _PASSING)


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
    if first.before.listen.free:
        if not rest.forbidden and _outcome(state, rest.text, early=True, trained=False) is not None:
            return None
    elif _is_stock(state, rest.text) or _outcome(first.before, whole.text) in (None, Kind.NONE):
        return None
    # Its wait gets a new number, so that no time-out of the one that is dropped can end it.
    host: Host[Any] = Host(first.before)
    host.talk = replace(host.talk, listen=replace(host.talk.listen, prompt=state.listen.prompt))
    after, actions = hear(host.state, whole)
    notes = _lasting(actions)
    if notes[: len(first.notes)] == first.notes:
        return (after, [action for action in actions if action not in first.notes]) if actions else None
    host.note("undone")
    if isinstance(state.scene, Playing):
        matches.tell(host, TakenBack(state.scene.match))
    return (after, [*host.actions, *actions]) if actions else None


def _weigh(host: Host[Any], heard: Heard) -> None:
    """By how well the words were heard."""
    state, waiting = host.state, host.waiting
    doubtful = heard.confidence < timing.SURE and not state.listen.free and not isinstance(waiting, Standby)
    meant = _outcome(state, heard.text) if doubtful else None
    if meant in (None, Kind.NONE) or (isinstance(waiting, Checking) and _outcome(state, waiting.heard.text) == meant):
        _take(host, heard)
    elif heard.early:
        return
    elif isinstance(waiting, Checking):
        host.ask_again()
    elif heard.confidence < timing.DOUBTFUL or state.listen.expect not in ("question", "command"):
        policy.miss(host)
    elif heard.confidence >= timing.CONVINCING and _needs_no_check(state, heard):
        _take(host, heard)
    else:
        policy.check(host, replace(heard, acts=door.read(state, heard)))


def _needs_no_check(state: State, heard: Heard) -> bool:
    """A guess is confirmed anyway, and small talk costs nothing."""
    host: Host[Any] = Host(state)
    _take(host, heard)
    after, actions = scenes.close(host)
    guess = state.listen.expect == "question" and after.listen.expect == "confirm" and not _lasting(actions)
    return guess or only(host.heard.acts or (), Kind.CHAT)


def _take(host: Host[Any], heard: Heard, trained: bool = True) -> None:
    if isinstance(check := host.waiting, Checking):
        _hear_check(host, check, heard, trained)
    else:
        acts = door.read(host.state, heard, trained) if heard.acts is None else heard.acts
        policy.take(host, replace(heard, acts=acts))


def _hear_check(host: Host[Any], check: Checking, heard: Heard, trained: bool) -> None:
    """Only an answer confirms it. Any other request takes its place, and side talk leaves it standing."""
    under: Host[Any] = Host(host.state)
    scenes.end_check(under, check)
    # What is said to a check can't ring the bell.
    heard = replace(heard, forbidden=())
    verdict, acts = _answer(under.state, check, heard, trained)
    if (heard.early and verdict is not None) or (verdict is None and acts and only(acts, Kind.NONE)):
        return
    scenes.end_check(host, check)
    asked, confirmed = check.heard.acts or (), replace(check.heard, confidence=1.0, checked=True)
    if mended := _mended(asked, acts):
        policy.take(host, replace(confirmed, acts=mended))
    elif verdict:
        policy.take(host, replace(confirmed, acts=(*asked, *acts)))
    elif verdict is False and not acts:
        host.say("common.left_as_it_was") if policy.question(under, check.heard) else host.ask_again()
        matches.tell(host, Cue.ASKED_AGAIN)
    else:
        sure = _outcome(under.state, heard.text, trained=trained) is not None
        policy.take(host, replace(heard, acts=acts, confidence=1.0 if sure else heard.confidence))


def _answer(state: State, check: Checking, heard: Heard, trained: bool) -> tuple[bool | None, Acts]:
    """The answer to a check, if there is one, and whatever else was asked for."""
    if heard.acts is not None:
        return only(heard.acts, Kind.YES), ()
    named = tuple(person.name for act in check.heard.acts or () for person in act.people if person.name)
    interpreter = door.interpreter_for(state, heard, trained)
    interpreter = replace(interpreter, present=(*interpreter.present, *named))
    verdict, acts = door.verdict(heard.text, interpreter), door.read(state, heard, trained)
    # "No, does he have a hat?" is a question.
    if verdict is not None and len(words(heard.text)) < 4:
        return verdict, ()
    if find(acts, Kind.MOVE) and state.listen.expect != "reply" and _outcome(state, heard.text, trained=False):
        return None, acts
    said = interpreter.read(heard.text)
    sure = (act.kind == Kind.YES for act in said if act.kind in (Kind.YES, Kind.NO) and act.chance >= timing.SURE_ACT)
    others = tuple(act for act in said if act.kind not in (Kind.YES, Kind.NO, Kind.NONE, Kind.CHAT, Kind.MOVE))
    verdict = next(sure, None if others else verdict)
    return verdict, others if others or verdict is not None else acts


def _mended(asked: Acts, acts: Acts) -> Acts:
    """A list of joiners that is being checked can be put right: "not Franks, just Frank", "and Jo", "Sam has gone"."""
    if not ((joining := find(asked, Kind.JOIN) or find(asked, Kind.RENAME)) and only(acts, *_MENDING)):
        return ()
    people = joining.people
    for act in acts:
        meant = [each for each in people for one in act.people if as_known(one.name, [each.name], spoken=True)]
        if act.kind == Kind.RENAME and meant:
            people = tuple(replace(each, name=act.people[-1].name) if each == meant[0] else each for each in people)
        elif act.kind != Kind.RENAME and joining.kind == Kind.JOIN:
            people = (*(each for each in people if each not in meant), *act.people * (act.kind == Kind.JOIN))
    mended = tuple(replace(act, people=people) if act is joining else act for act in asked)
    return mended if people and mended != asked else ()
