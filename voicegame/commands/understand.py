"""`voicegame understand`: how each line of standard input would be read."""

import json
from argparse import Namespace

from voicegame.commands.shelf import shelf_for_tool
from voicegame.frontends.text import read_lines
from voicegame.games.guess_who import door, wording
from voicegame.games.guess_who.cast import Cast, Question
from voicegame.games.guess_who.questions.reading import read_question
from voicegame.games.guess_who.questions.statements import answer_to
from voicegame.games.reader.wording import PATTERNS
from voicegame.host import timing
from voicegame.language.acts import Acts, Kind, find, only
from voicegame.language.interpreter import Interpreter
from voicegame.language.patterns import COMMON

# The contract's kinds that are not an act's own name, with the acts that they stand for.
_KINDS = {
    "help": "rules hint",
    "score": "records",
    "resume": "start",
    "quit": "stop",
    "skip": "new-card",
    "challenge": "said-it nodded not-me",
    "my-card": "check-card read-card",
    "board": "history seen secret own-board",
    "none": "move chat cannot yes no",
}


def run(flags: Namespace) -> None:
    cast = shelf_for_tool(flags).of(Cast)[0]
    for line in read_lines():
        print(json.dumps(reading_of(line, flags.expect, cast)), flush=True)


def reading_of(text: str, expect: str, cast: Cast, asked: Question | None = None) -> dict[str, object]:
    if expect == "table":
        return {"kind": _kind_of_talk(text, cast)}
    if expect == "answer":
        return {"kind": answer_to(text, cast, asked)}
    interpreter = Interpreter("board", (wording.PATTERNS, COMMON), cast.names)
    acts = door.command(text, cast, interpreter) or door.read_turn(text, read_question(text, cast), cast, interpreter)
    if not (moved := find(acts, Kind.MOVE)) and not only(acts, Kind.NONE, Kind.CHAT, Kind.CANNOT):
        return {"kind": "command"}
    reading = read_question(moved.words[0] if moved else text, cast)
    if reading.kind == "question" and reading.question is not None:
        return {"kind": "question", "yes_for": cast.in_order(cast.fitting(reading.question))}
    if reading.kind == "guess":
        return {"kind": "guess", "character": reading.character}
    return {"kind": reading.kind}


def _kind_of_talk(text: str, cast: Cast) -> str:
    """No game is given, so it is read as between two cards, and as at a board."""
    between = Interpreter("between", (PATTERNS, wording.PATTERNS, COMMON))
    board = Interpreter("board", (wording.PATTERNS, COMMON), cast.names)
    acts: Acts = door.command(text, cast, board) or between.stock(text)
    acts = acts or max(between.learnt(text), board.learnt(text), key=lambda acts: acts[0].chance if acts else 0)
    act = next((act for act in acts if act.kind not in _KINDS["none"].split()), None)
    if act is None or act.kind == Kind.NONE:
        return "none"
    kind = next((kind for kind, own in _KINDS.items() if act.kind in own.split()), act.kind)
    return kind if act.chance >= timing.SURE_ACT else "unclear"
