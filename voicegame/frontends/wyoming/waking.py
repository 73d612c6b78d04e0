"""What the host does as a speaker comes and goes. Like `step`, each changes nothing in place."""

from dataclasses import replace
from typing import Any

from voicegame.bundle import bundled
from voicegame.host import door, matches, menu, scenes, timing
from voicegame.host.events import Action, Cue, Heard, Note
from voicegame.host.host import Host
from voicegame.host.state import Checking, Menu, Paused, Playing, Standby, State
from voicegame.host.step import step
from voicegame.language.acts import Acts, Kind, only
from voicegame.language.patterns import Patterns

Outcome = tuple[State, list[Action]]
_PHRASES = Patterns(bundled("prompts/speaker"))


def woken(state: State) -> State:
    """Where the words after a wake word are heard. They answer no question, so they must never ring the bell."""
    if isinstance(state.scene, Standby):
        return _silently(state, Menu())
    risky = state.listen.forbidden or state.listen.expect in ("reply", "bling")
    return _silently(state, Paused(state.scene)) if risky else state


def understands(state: State, heard: Heard) -> bool:
    """Not if the words only ask for the game that is already on, since that is what a welcome gives."""
    scene, acts = state.scene, door.read(state, heard)
    if isinstance(scene, Playing) and (asks_to_move(heard) or _names(acts, scene)):
        return False
    after, actions = step(state, heard)
    return bool(actions) and after.talk.misses <= state.talk.misses


def welcome(state: State, spoke: bool) -> Outcome:
    """For a wake word with no request after it. It may have been a false one, so silence starts no timer."""
    host: Host[Any] = Host(state)
    host.talk = replace(host.talk, silences=0, misses=0, latest=None)
    if isinstance(host.waiting, Checking):
        scenes.end_check(host, host.waiting)
    if isinstance(state.scene, Standby):
        host.waiting = Menu()
        menu.greet(host)
    elif isinstance(state.scene, Playing) and not spoke:
        matches.tell(host, Cue.SET_ASIDE)
        host.waiting = Paused(host.scene)
    elif not host.paused:
        host.unpause()
        matches.tell(host, Cue.RESUMED)
    return scenes.close(host)


def taken_over(state: State) -> Outcome:
    return welcome(replace(state, waiting=state.scene), spoke=True)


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


def _names(acts: Acts, playing: Playing) -> bool:
    named = [act.value for act in acts if act.kind == Kind.GAME]
    return named == [playing.game.name] and only(acts, Kind.GAME, Kind.START, Kind.RESUME)


def _silently(state: State, waiting: Menu | Paused) -> State:
    """With the wait that goes with it, and no line used up."""
    host: Host[Any] = Host(replace(state, waiting=waiting, talk=replace(state.talk, silences=0, latest=None)))
    before, talk = host.state, scenes.close(host)[0].talk
    return replace(before, talk=replace(before.talk, listen=talk.listen, dozing=talk.dozing))
