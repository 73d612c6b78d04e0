"""Where words become acts. Nothing behind it sees them, unless they are the move."""

import re
from dataclasses import replace

from voicegame.host.events import Heard
from voicegame.host.state import Menu, Paused, Playing, Quitting, Standby, State
from voicegame.language.acts import Act, Acts, Kind, find, only
from voicegame.language.commands import is_wake, is_wordless, read_confirmation
from voicegame.language.interpreter import Interpreter
from voicegame.language.patterns import COMMON, Patterns
from voicegame.language.replies import read_answer
from voicegame.players import everybody


def read(state: State, heard: Heard, trained: bool = True) -> Acts:
    """No acts means that the host can't tell."""
    waiting, text, interpreter = state.waiting, heard.text, interpreter_for(state, heard, trained)
    if isinstance(waiting, Standby):
        rest = re.sub(r"(?i)^.*?games?\W*", "", text)
        return (Act(Kind.WAKE), *(interpreter.read(rest) if rest else ())) if is_wake(text) else ()
    if completed := _completing(state, text, interpreter):
        return completed
    if isinstance(waiting, Playing):
        skipped = interpreter.stock(text, "practice") if waiting.practice else ()
        return skipped or waiting.game.read(waiting.match, heard, interpreter)
    acts = () if is_wordless(text) and heard.clip is not None else interpreter.read(text)
    asked = state.listen.expect == "confirm" or isinstance(waiting, Quitting)
    if (
        asked
        and only(acts, Kind.NONE, Kind.CHAT, Kind.YES, Kind.NO)
        and (yes := verdict(text, interpreter)) is not None
    ):
        return (Act(Kind.YES if yes else Kind.NO),)
    return acts if acts or not isinstance(waiting, Paused) else (Act(Kind.NONE),)


def verdict(text: str, interpreter: Interpreter) -> bool | None:
    """The words as an answer to a yes or no question. "Ready" is willing, but it is no answer."""
    if (confirmed := read_confirmation(text)) is not None:
        return confirmed
    answer = read_answer(text) if only(interpreter.stock(text), Kind.YES, Kind.NO) else ""
    return {"yes": True, "no": False, "unsure": False}.get(answer)


def interpreter_for(state: State, heard: Heard, trained: bool = True) -> Interpreter:
    scene, games, orders = state.scene, state.fixtures.games, state.wishes.orders
    present = tuple(player.name for player in everybody(state.players) if player.name)
    remembered = (*(each.name for each in state.household.members), *(n for order in orders for n in order.names()))
    titles: tuple[tuple[str, Act], ...] = ()
    if isinstance(scene, Playing):
        place, games = scene.game.scene, (scene.game, *games)
        present = (*present, *scene.game.names(scene.match))
    else:
        step = scene.step if isinstance(scene, Menu) else "game"
        place = {"game": "menu", "again": "after", "over": "after"}.get(step, "seated")
        titles = tuple(title for order in orders for title in order.titles())
    books = tuple(dict.fromkeys((*(Patterns(folder) for game in games for folder in game.phrasebooks), COMMON)))
    return Interpreter(place, books, present, remembered, titles, heard.clip is not None, trained)


def _completing(state: State, text: str, interpreter: Interpreter) -> Acts:
    """The host has asked who, or has made a suggestion."""
    if (pending := state.talk.pending) is None or state.listen.expect == "reply":
        return ()
    if pending.kind == Kind.GAME:
        acts, agreed = interpreter.read(text), verdict(text, interpreter)
        others = tuple(act for act in acts if act.kind not in (Kind.YES, Kind.NO, Kind.START, Kind.RESUME))
        if agreed is not None or find(acts, Kind.GAME):
            return acts if agreed is None else (pending if agreed else Act(Kind.GAMES, "pick"),)
        return (pending, *others) if find(acts, Kind.YES) or find(acts, Kind.START) else ()
    if pending.kind == Kind.JOIN:
        acts = interpreter.stock(text) or replace(interpreter, scene="seated").learnt(text)
        return acts if only(acts, Kind.JOIN) else ()
    return tuple(replace(pending, people=act.people) for act in interpreter.stock(text, "whom"))
