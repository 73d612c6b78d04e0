"""Cards as files: the shipped ones, and users' own. Only the commands use this, so a match does no I/O."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from voicegame.bundle import bundled
from voicegame.games.reader.cards import ECHO, Card
from voicegame.language.aloud import unspoken
from voicegame.notices import Problem, notice
from voicegame.players import Age
from voicegame.storage.spreadsheets.findings import Findings
from voicegame.storage.spreadsheets.sheet import PILE, QUESTION, TOPIC, Row, Sheet, read_sheet, sheets_in
from voicegame.storage.spreadsheets.text import brief

MAX_CARDS = 1000
MAX_QUESTIONS = 30
MAX_QUESTION = 200
MAX_TOPIC = 60
USUAL_LENGTH: dict[Age, range] = {"child": range(6, 7), "adult": range(8, 11)}

_PILES: dict[Age, re.Pattern[str]] = {
    "child": re.compile(r"(child|children|kid|junior|young)s?|c"),
    "adult": re.compile(r"(adult|grownup|parent)s?|a"),
}
_ECHO = re.compile(r"\{ ?answer ?\}", re.IGNORECASE)


@dataclass(frozen=True)
class CheckedCards:
    """What could be read, each card with its first row. They are fit to play only if there are no errors."""

    cards: tuple[tuple[int, Card], ...]
    findings: Findings


@dataclass
class _Draft:
    row: int
    pile: Age
    topic: str
    questions: list[str] = field(default_factory=list)


@cache
def shipped_cards() -> tuple[Card, ...]:
    return load_cards(bundled("prompts/cards/children.csv")) + load_cards(bundled("prompts/cards/adults.csv"))


def load_cards(path: Path) -> tuple[Card, ...]:
    sheet = read_sheet(path)
    if sheet.kind != "cards":
        raise Problem("files.not_cards", file=sheet.file)
    checked = read_cards(sheet)
    checked.findings.insist(sheet.file)
    return tuple(card for _, card in checked.cards)


def folder_cards(folder: Path) -> tuple[list[Card], list[Problem]]:
    """The cards in the user's folder, which may not exist, and why any file was left out."""
    cards: list[Card] = []
    problems: list[Problem] = []
    try:
        paths = sheets_in(folder)
    except Problem as problem:
        return [], [problem]
    for path in paths:
        try:
            cards += load_cards(path)
        except Problem as problem:
            problems.append(problem)
    return list(dict.fromkeys(cards)), problems


def read_cards(sheet: Sheet) -> CheckedCards:
    findings = Findings()
    for note in sheet.notes:
        findings.warn(sheet.header.number, note)
    for column, called in (("pile", PILE), ("topic", TOPIC)):
        if not sheet.columns(called):
            findings.error(sheet.header.number, notice("files.column_missing", column=column))
    drafts = [] if findings.errors else _drafts(sheet, findings)
    if not drafts and not findings.errors:
        findings.error(sheet.header.number, notice("files.no_cards"))
    for draft in drafts:
        _check_length(draft, findings)
    return CheckedCards(tuple((d.row, Card(d.pile, d.topic, tuple(d.questions))) for d in drafts), findings)


def advise_on_cards(checked: CheckedCards) -> None:
    """Warnings about cards that may play badly aloud. Loading a game skips them."""
    for row, card in checked.cards:
        if symbols := unspoken(" ".join((card.topic, *card.questions)).replace(ECHO, "")):
            checked.findings.warn(row, notice("files.unspoken", symbols=symbols, topic=card.topic))


def _drafts(sheet: Sheet, findings: Findings) -> list[_Draft]:
    pile_at, topic_at, questions_at = sheet.columns(PILE)[0], sheet.columns(TOPIC)[0], sheet.columns(QUESTION)
    drafts: dict[object, _Draft] = {}
    pile: Age | None = None
    pile_cell = topic = ""
    for row in sheet.rows:
        if row.cells[pile_at]:
            pile_cell = row.cells[pile_at]
            pile = _as_pile(pile_cell)
            if pile is None:
                findings.error(row.number, notice("files.unknown_pile", cell=brief(pile_cell)))
        if cell := row.cells[topic_at]:
            topic = (cell.lower() if cell.isupper() else cell).rstrip(".")
            if len(topic) > MAX_TOPIC:
                findings.error(row.number, notice("files.long_cell", cell=brief(topic), limit=MAX_TOPIC))
                topic = brief(topic)
        if not pile_cell or not topic:
            findings.error(row.number, notice("files.cell_missing", column="topic" if pile_cell else "pile"))
        if pile is None or not topic:
            continue
        # With one question to a row, a card is all the rows of one pile and topic.
        key = (pile, topic.casefold()) if len(questions_at) == 1 else row.number
        draft = drafts.setdefault(key, _Draft(row.number, pile, topic))
        if len(drafts) > MAX_CARDS:
            raise Problem("files.too_many_cards", file=sheet.file, limit=MAX_CARDS)
        for question in map(_as_question, _questions(sheet, row, questions_at, findings)):
            if len(question) > MAX_QUESTION:
                findings.error(row.number, notice("files.long_cell", cell=brief(question), limit=MAX_QUESTION))
            if ECHO in question and not draft.questions:
                findings.error(row.number, notice("files.early_echo", echo=ECHO))
            draft.questions.append(question)
    return list(drafts.values())


def _questions(sheet: Sheet, row: Row, questions_at: list[int], findings: Findings) -> list[str]:
    width = len(sheet.header.cells)
    questions = [row.cells[index] for index in questions_at if row.cells[index]]
    over = [cell for cell in row.cells[width:] if cell]
    if over and questions and questions_at == [width - 1]:
        # Typed without quotation marks, a question falls apart at its commas.
        for cell in over:
            if questions[-1].endswith(("?", "!", ".")):
                questions.append(cell)
            else:
                questions[-1] += f"{sheet.separator.strip()} {cell}"
    elif over:
        findings.error(row.number, notice("files.no_heading", cell=brief(over[0]), column=width + 1))
    return questions


def _as_pile(cell: str) -> Age | None:
    word = re.sub(r"[\W_]", "", cell.lower())
    return next((pile for pile, called in _PILES.items() if called.fullmatch(word)), None)


def _as_question(cell: str) -> str:
    words = _ECHO.sub("", cell)
    if words.isupper() or words.islower():
        # A voice may spell out words in capitals.
        cell = re.sub(r"(?:^|(?<=[.?!] ))\w|\bi\b", lambda first: first[0].upper(), cell.lower())
    return _ECHO.sub(ECHO, cell)


def _check_length(draft: _Draft, findings: Findings) -> None:
    count, usual = len(draft.questions), USUAL_LENGTH[draft.pile]
    if not count:
        findings.error(draft.row, notice("files.no_questions", topic=draft.topic))
    elif count > MAX_QUESTIONS:
        findings.error(draft.row, notice("files.too_many_questions", topic=draft.topic, limit=MAX_QUESTIONS))
    elif count not in usual and draft.pile == "child":
        findings.warn(draft.row, notice("files.child_length", topic=draft.topic, count=count, usual=usual[0]))
    elif count not in usual:
        cause = notice("files.adult_length", topic=draft.topic, count=count, least=usual[0], most=usual[-1])
        findings.warn(draft.row, cause)
