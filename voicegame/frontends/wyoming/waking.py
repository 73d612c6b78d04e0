"""What the host does as a speaker comes and goes. Like `step`, each changes nothing in place."""

from dataclasses import replace
from typing import Any

from voicegame.bundle import bundled
from voicegame.host import door, matches, menu, scenes, timing
from voicegame.host.events import Action, Cue, Heard, Note
from voicegame.host.host import Host
from voicegame.host.state import Checking, Menu, Paused, Playing, Standby, State
from voicegame.host.step import step
from voicegame.language.acts import Act, Kind, only
from voicegame.language.patterns import Patterns

Outcome = tuple[State, list[Action]]
_PHRASES = Patterns(bundled("prompts/speaker"))


def woken(state: State) -> State:
    """Where the words after a wake word are heard. They may ask a question, but never answer one or ring the bell."""
    if isinstance(state.scene, Standby):
        return _silently(state, Menu())
    asked = state.listen.forbidden or state.listen.expect not in ("question", "command")
    return _silently(state, Paused(state.scene)) if asked and isinstance(state.scene, Playing) else state


def understands(state: State, heard: Heard) -> bool:
    after, actions = step(state, heard)
    return bool(actions) and after.talk.misses <= state.talk.misses


def wants_it_back(state: State, heard: Heard) -> bool:
    """Whether the words ask for the game that is already on, and for nothing else."""
    if not isinstance(scene := state.scene, Playing):
        return False
    acts = door.read(state, heard)
    others = [act for act in acts if act.kind == Kind.GAME and act.value != scene.game.name]
    return asks_to_move(heard) or (bool(acts) and only(acts, Kind.GAME, Kind.START, Kind.RESUME) and not others)


def welcome(state: State, spoke: bool) -> Outcome:
    """For a wake word with no request after it. It may have been a false one, so silence starts no timer."""
    host = _afresh(state)
    if isinstance(state.scene, Standby):
        host.waiting = Menu()
        menu.greet(host)
    elif isinstance(state.scene, Playing) and not spoke:
        matches.tell(host, Cue.SET_ASIDE)
        host.waiting = Paused(host.scene)
    elif not host.paused:
        _recap(host)
    return scenes.close(host)


def carry_on(state: State) -> Outcome:
    """After a break, or in another room. Either way, the table needs reminding."""
    host = _afresh(state)
    if _recap(host):
        host.did("resume")
        matches.obey(host, Act(Kind.RESUME))
    return scenes.close(host)


def asks_to_move(heard: Heard) -> bool:
    return bool(_PHRASES.label(heard.text, "elsewhere"))


def agrees_to_move(state: State, heard: Heard) -> bool:
    interpreter = door.interpreter_for(state, heard)
    if (verdict := door.verdict(heard.text, interpreter)) is not None:
        return verdict
    acts = interpreter.read(heard.text)
    sure = bool(acts) and all(act.chance >= timing.SURE_ACT for act in acts)
    return sure and only(acts, Kind.YES, Kind.RESUME, Kind.START)


def taken_back(state: State, before: State) -> Outcome:
    """Words from another room were taken for a player's."""
    listen = replace(before.listen, prompt=state.listen.prompt + 1)
    return replace(before, talk=replace(before.talk, listen=listen)), [Note("undone"), listen]


def doze(state: State) -> Outcome:
    host: Host[Any] = Host(state)
    matches.leave(host)
    return scenes.close(host)


def _afresh(state: State) -> Host[Any]:
    host: Host[Any] = Host(state)
    host.talk = replace(host.talk, silences=0, misses=0, latest=None)
    if isinstance(host.waiting, Checking):
        scenes.end_check(host, host.waiting)
    return host


def _recap(host: Host[Any]) -> bool:
    """Not at a challenge, which a game forgets when it is resumed."""
    host.unpause()
    if recaps := isinstance(host.scene, Playing) and not host.match.held_up:
        matches.tell(host, Cue.RESUMED)
    return recaps


def _silently(state: State, waiting: Menu | Paused) -> State:
    """With the wait that goes with it, and no line used up."""
    host: Host[Any] = Host(replace(state, waiting=waiting, talk=replace(state.talk, silences=0, latest=None)))
    before, talk = host.state, scenes.close(host)[0].talk
    return replace(before, talk=replace(before.talk, listen=talk.listen, dozing=talk.dozing))
