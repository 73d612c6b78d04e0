"""`voicegame check FILE`: prints what the game reads in a cast or card file, and what is wrong with it."""

from pathlib import Path

from voicegame.files.advice import advise, advise_on_cards
from voicegame.files.cards import CardReading, read_cards
from voicegame.files.casts import CastReading, read_cast
from voicegame.files.sheet import read_sheet
from voicegame.language.names import sounds_of
from voicegame.notices import notice
from voicegame.rules.cast import NO, YES


def check(path: Path) -> bool:
    """Whether the file can be played. One that can't be read at all raises a Problem."""
    sheet = read_sheet(path)
    reading = read_cast(sheet) if sheet.kind == "cast" else read_cards(sheet)
    if isinstance(reading, CastReading):
        advise(reading)
        _show_cast(reading)
    else:
        advise_on_cards(reading)
        _show_cards(reading)
    findings = reading.findings
    for row, cause in sorted(findings.errors):
        print(notice("files.error", row=row, cause=cause))
    for row, cause in sorted(findings.warnings):
        print(notice("files.warning", row=row, cause=cause))
    print(notice("files.unfit") if findings.errors else notice("files.fit"))
    return not findings.errors


def _show_cast(reading: CastReading) -> None:
    cast, sounds = reading.cast, sounds_of(reading.cast)
    print(notice("files.cast", count=len(cast.names), columns=", ".join(cast.columns)))
    for name in cast.names:
        looks = [c if v == YES else f"{c} {v}" for c, v in cast.looks(name).items() if v and v != NO]
        called = notice("files.said_as", name=name, sound=sounds[name]) if name in sounds else name
        print(f"  {called}: {', '.join(looks)}")


def _show_cards(reading: CardReading) -> None:
    piles = [card.pile for _, card in reading.cards]
    print(notice("files.cards", children=piles.count("child"), adults=piles.count("adult")))
    for _, card in reading.cards:
        print(f"  {card.topic} ({card.pile})")
        for question in card.questions:
            print(f"    {question}")
