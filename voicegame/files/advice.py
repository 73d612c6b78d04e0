"""Warnings about a cast or cards that can be played, but may play badly aloud. Loading a game skips them."""

from voicegame.files.cards import CardReading
from voicegame.files.casts import CastReading
from voicegame.language.aloud import unspoken
from voicegame.language.commands import read_board_command, read_command, read_general
from voicegame.language.forbidden import forbidden_in
from voicegame.language.names import sound_alike
from voicegame.notices import notice
from voicegame.rules.cards import ECHO


def advise(reading: CastReading) -> None:
    cast, row_of, findings = reading.cast, reading.row_of, reading.findings
    for place, name in enumerate(cast.names):
        row = row_of[name]
        # One warning for each name: a hundred near matches would otherwise fill five thousand lines.
        if alike := next((other for other in cast.names[:place] if sound_alike(other, name)), None):
            findings.warn(row, notice("files.sound_alike", name=name, alike=alike, other=row_of[alike]))
        if words := forbidden_in(name):
            findings.warn(row, notice("files.forbidden_name", name=name, word=words[0]))
        elif read_general(name) or read_board_command(name, cast) or read_command(name, "confirm"):
            findings.warn(row, notice("files.command_name", name=name))
    for index, column in enumerate(cast.columns):
        if len(cast.rows) > 1 and len({looks[index] for looks in cast.rows}) == 1:
            findings.warn(reading.header_row, notice("files.same_for_all", column=column))


def advise_on_cards(reading: CardReading) -> None:
    for row, card in reading.cards:
        if symbols := unspoken(" ".join((card.topic, *card.questions)).replace(ECHO, "")):
            reading.findings.warn(row, notice("files.unspoken", symbols=symbols, topic=card.topic))
