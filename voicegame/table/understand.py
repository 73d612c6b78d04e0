"""`voicegame understand`: how each line of standard input would be read."""

import json

from voicegame.language.commands import read_board_command, read_general
from voicegame.language.questions import read_question
from voicegame.language.replies import read_answer
from voicegame.rules.cast import Cast, Question
from voicegame.table.text import read_lines


def understand(expect: str, cast: Cast) -> None:
    for line in read_lines():
        print(json.dumps(reading_of(line, expect, cast)), flush=True)


def reading_of(text: str, expect: str, cast: Cast, asked: Question | None = None) -> dict[str, object]:
    if expect == "answer":
        return {"kind": read_answer(text, cast, asked)}
    if read_board_command(text, cast) or read_general(text):
        return {"kind": "command"}
    reading = read_question(text, cast)
    if reading.kind == "question" and reading.question is not None:
        return {"kind": "question", "yes_for": cast.in_order(cast.fitting(reading.question))}
    if reading.kind == "guess":
        return {"kind": "guess", "character": reading.character}
    return {"kind": reading.kind}
