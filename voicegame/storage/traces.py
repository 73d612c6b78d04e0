"""Where a forgotten name still is, once the household file has lost it."""

import json
import re
from contextlib import suppress
from pathlib import Path

from voicegame.language.words import join
from voicegame.notices import Problem, notice
from voicegame.storage.disk import write_whole
from voicegame.storage.spreadsheets.sheet import read_sheet
from voicegame.storage.spreadsheets.text import tidy

_MOST_NAMED = 4


def erase(home: Path, name: str) -> str:
    """Takes the name out of what the game has no more use for. Gives a line on where it remains, if it does."""
    # As JSON writes it, too. Before a colon, it is the name of a field.
    spellings = "|".join(map(re.escape, (name, json.dumps(name)[1:-1])))
    named = re.compile(rf'(?<![^\W_])({spellings})(?![^\W_]|":)', re.IGNORECASE)
    places: list[str] = []
    for pattern in ("*.tmp", "settings.json", "set-aside/*", "saves/*", "casts/*", "cards/*"):
        for path in sorted(home.glob(pattern)):
            # A file that can't be read or changed may well hold it.
            with suppress(OSError):
                if not _stays(path, named):
                    continue
            place = notice("store.in_file", file=tidy(path.name), folder=path.parent.name)
            places.append(notice("store.in_save") if path.match("saves/*.json") else place)
    places = list(dict.fromkeys(places))
    if len(places) > _MOST_NAMED:
        places[_MOST_NAMED - 1 :] = [notice("store.in_more", count=len(places) - _MOST_NAMED + 1)]
    return notice("store.name_remains", places=join(places)) if places else ""


def _stays(path: Path, named: re.Pattern[str]) -> bool:
    """Casts and cards are the user's own, and a saved game is still to be played, so those are left as they are."""
    if not path.is_file():
        return bool(named.search(path.name))
    text = path.read_bytes().decode(errors="surrogateescape")
    if path.suffix == ".tmp":
        if named.search(path.name) or named.search(text):
            path.unlink(missing_ok=True)
        return False
    if path.parent.name == "set-aside":
        if named.search(text):
            write_whole(path, named.sub("", text).encode(errors="surrogateescape"))
        return False
    if path.parent.name in ("casts", "cards"):
        with suppress(Problem):
            sheet = read_sheet(path)
            text += "\n".join(("", *sheet.written, *(cell for row in sheet.rows for cell in row.cells)))
    return bool(named.search(path.name) or named.search(text))
