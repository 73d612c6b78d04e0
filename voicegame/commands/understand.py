"""`voicegame understand`: how each line of standard input would be read."""

import json
from argparse import Namespace

from voicegame.commands.shelf import read_shelf
from voicegame.frontends.text import read_lines
from voicegame.games.guess_who.cast import Cast, Question
from voicegame.games.guess_who.questions.reading import read_question
from voicegame.games.guess_who.questions.statements import answer_to
from voicegame.games.guess_who.wording import BoardCommand, read_board_command
from voicegame.games.reader.wording import PATTERNS, Call, CardCommand
from voicegame.language.commands import Query, Request, read_general, says
from voicegame.language.talk import read_remark
from voicegame.language.words import words

# The commands whose kind is not their own name.
_KINDS: dict[str, str] = {
    **dict.fromkeys((BoardCommand.MY_CARD, BoardCommand.CHECK_CARD), "my-card"),
    **dict.fromkeys((BoardCommand.CAN_ASK, BoardCommand.HINT, Query.RULES, Query.HOUSE_RULES), "help"),
    BoardCommand.NEW_CARD: "skip",
    BoardCommand.GIVE_UP: "give-up",
    Request.STOP: "quit",
    Request.RECORDS: "score",
    Request.ADD: "join",
    Request.REMOVE: "leave",
}


def run(flags: Namespace) -> None:
    cast = read_shelf(flags)[0].of(Cast)[0]
    for line in read_lines():
        print(json.dumps(reading_of(line, flags.expect, cast)), flush=True)


def reading_of(text: str, expect: str, cast: Cast, asked: Question | None = None) -> dict[str, object]:
    if expect == "table":
        return {"kind": _kind_of_talk(text, cast)}
    if expect == "answer":
        return {"kind": answer_to(text, cast, asked)}
    if read_board_command(text, cast) or read_general(text):
        return {"kind": "command"}
    reading = read_question(text, cast)
    if reading.kind == "question" and reading.question is not None:
        return {"kind": "question", "yes_for": cast.in_order(cast.fitting(reading.question))}
    if reading.kind == "guess":
        return {"kind": "guess", "character": reading.character}
    return {"kind": reading.kind}


def _kind_of_talk(text: str, cast: Cast) -> str:
    """As in play: the patterns first, and then the meaning."""
    if on_board := read_board_command(text, cast):
        return _KINDS.get(on_board.intent, "board")
    if general := read_general(text):
        return _KINDS.get(general.intent, general.intent.value.replace("_", "-"))
    if PATTERNS.intent(text, Call, "calls", "protests"):
        return "challenge"
    if any(PATTERNS.matches(text, "card")):
        return "skip" if PATTERNS.intent(text, CardCommand, "card") == CardCommand.NEW_CARD else "my-card"
    if says(text, "go_on"):
        return "skip" if "next" in words(text) else "resume"
    remark = read_remark(text)
    return "none" if remark.kind in ("none", "move") else remark.kind if remark.sure else "unclear"
