"""`voicegame check FILE`: prints what the game reads in a cast or card file, and what is wrong with it."""

import sys
from argparse import Namespace
from pathlib import Path

from voicegame.folders import home
from voicegame.games.guess_who.cast import NO, YES
from voicegame.games.guess_who.files.advice import advise
from voicegame.games.guess_who.files.casts import CheckedCast, read_cast
from voicegame.games.guess_who.questions.names import sounds_of
from voicegame.games.guess_who.questions.phrasing import ask
from voicegame.games.reader.files import CheckedCards, advise_on_cards, read_cards
from voicegame.notices import notice
from voicegame.storage.old_text import convert_once
from voicegame.storage.spreadsheets.sheet import read_sheet


def run(flags: Namespace) -> int:
    for line in convert_once(home()):
        print(line, file=sys.stderr)
    return 0 if check(flags.file) else 2


def check(path: Path) -> bool:
    """Whether the file can be played. One that can't be read at all raises a Problem."""
    sheet = read_sheet(path)
    checked = read_cast(sheet) if sheet.kind == "cast" else read_cards(sheet)
    if isinstance(checked, CheckedCast):
        advise(checked)
        _show_cast(checked)
    else:
        advise_on_cards(checked)
        _show_cards(checked)
    findings = checked.findings
    for row, cause in sorted(findings.errors):
        print(notice("files.error", row=row, cause=cause))
    for row, cause in sorted(findings.warnings):
        print(notice("files.warning", row=row, cause=cause))
    print(notice("files.unfit") if findings.errors else notice("files.fit"))
    return not findings.errors


def _show_cast(checked: CheckedCast) -> None:
    cast, sounds = checked.cast, sounds_of(checked.cast)
    print(notice("files.cast", count=len(cast.names), columns=", ".join(cast.columns)))
    for name in cast.names:
        looks = [c if v == YES else f"{c} {v}" for c, v in cast.looks(name).items() if v and v != NO]
        called = notice("files.said_as", name=name, sound=sounds[name]) if name in sounds else name
        print(f"  {called}: {', '.join(looks)}")
    print(notice("files.traits"))
    for trait, names in cast.traits.items():
        print(f"  {ask(trait, cast)} {', '.join(cast.in_order(names)) or notice('files.nobody')}")


def _show_cards(checked: CheckedCards) -> None:
    piles = [card.pile for _, card in checked.cards]
    print(notice("files.cards", children=piles.count("child"), adults=piles.count("adult")))
    for _, card in checked.cards:
        print(f"  {card.topic} ({card.pile})")
        for question in card.questions:
            print(f"    {question}")
