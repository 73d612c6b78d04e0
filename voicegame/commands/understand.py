"""`voicegame understand`: how each line of standard input would be read."""

import json
from argparse import Namespace

from voicegame.commands.shelf import read_shelf
from voicegame.frontends.text import read_lines
from voicegame.games.guess_who.cast import Cast, Question
from voicegame.games.guess_who.questions.reading import read_question
from voicegame.games.guess_who.questions.statements import answer_to
from voicegame.games.guess_who.wording import read_board_command
from voicegame.language.commands import read_general


def run(flags: Namespace) -> None:
    cast = read_shelf(flags)[0].of(Cast)[0]
    for line in read_lines():
        print(json.dumps(reading_of(line, flags.expect, cast)), flush=True)


def reading_of(text: str, expect: str, cast: Cast, asked: Question | None = None) -> dict[str, object]:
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
