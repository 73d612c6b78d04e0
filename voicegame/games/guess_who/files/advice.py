"""Warnings about a cast that can be played, but may play badly aloud. Loading a game skips them."""

from pathlib import Path

from voicegame.games.guess_who import door
from voicegame.games.guess_who.files.casts import CheckedCast
from voicegame.games.guess_who.wording import PATTERNS
from voicegame.language.commands import read_confirmation
from voicegame.language.forbidden import forbidden_in
from voicegame.language.interpreter import Interpreter
from voicegame.language.names import sound_alike
from voicegame.language.patterns import COMMON
from voicegame.notices import notice
from voicegame.storage import photos


def advise(checked: CheckedCast) -> None:
    cast, row_of, findings = checked.cast, checked.row_of, checked.findings
    for place, name in enumerate(cast.names):
        row = row_of[name]
        # One warning for each name: a hundred near matches would otherwise fill five thousand lines.
        if alike := next((other for other in cast.names[:place] if sound_alike(other, name)), None):
            findings.warn(row, notice("files.sound_alike", name=name, alike=alike, other=row_of[alike]))
        if words := forbidden_in(name):
            findings.warn(row, notice("files.forbidden_name", name=name, word=words[0]))
        elif door.command(name, cast, Interpreter("board", (PATTERNS, COMMON))) or read_confirmation(name) is not None:
            findings.warn(row, notice("files.command_name", name=name))
    for name, path in cast.photos:
        if cause := photos.read(Path(path))[1]:
            findings.warn(row_of[name], notice("files.bad_photo", name=name, cause=cause))
    for index, column in enumerate(cast.columns):
        if len(cast.rows) > 1 and len({looks[index] for looks in cast.rows}) == 1:
            findings.warn(checked.header_row, notice("files.same_for_all", column=column))
