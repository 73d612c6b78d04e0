"""The casts in the home folder, as the table page edits them."""

import re
from base64 import b64decode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from voicegame.games.guess_who.cast import MOST, SHIPPED, Cast
from voicegame.games.guess_who.files.casts import all_casts, load_cast, read_cast
from voicegame.notices import Problem
from voicegame.storage import photos
from voicegame.storage.disk import as_problem, write_whole
from voicegame.storage.spreadsheets.sheet import sheet_of
from voicegame.storage.spreadsheets.writing import path_of, write_cast

_LONGEST_TITLE = 40


class OwnCasts:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def sheets(self) -> list[dict[str, Any]]:
        return [_for_page(cast) for cast in all_casts(self._folder)[0][len(SHIPPED) :]]

    def save(self, title: str, rows: Sequence[Sequence[str]], portraits: Sequence[str], new: bool) -> Cast:
        title = " ".join(title.split())
        earlier = path_of(self._folder, title)
        if not (earlier or re.fullmatch(rf"[^\W_][\w '’&-]{{0,{_LONGEST_TITLE - 1}}}", title)):
            raise Problem("files.bad_title", limit=_LONGEST_TITLE)
        if title.casefold() in SHIPPED or (new and earlier):
            raise Problem("files.title_in_use", title=title)
        if len(portraits) > MOST:
            raise Problem("files.too_many_characters", file=title, count=len(portraits), limit=MOST)
        checked = read_cast(sheet_of(Path(title), rows))
        if errors := checked.findings.errors:
            row, cause = min(errors)
            raise Problem(
                "files.unsaved" if row > 1 else "files.unsaved_whole",
                row=row - 1,
                cause=re.sub(r" \(row \d+\)| from row \d+", "", cause),
            )
        if len(checked.cast.names) != sum(map(any, rows[1:])):
            raise Problem("files.misread")
        with as_problem(self._folder):
            files = [self._keep(title, portrait) for portrait in portraits]
            rows = [[*row, file] for row, file in zip(rows, ("photo", *files), strict=True)] if any(files) else rows
            return load_cast(str(write_cast(self._folder, title, rows)))

    def _keep(self, title: str, portrait: str) -> str:
        """Its path from the cast's folder. One that is there already is not compressed again."""
        if not portrait:
            return ""
        folder = self._folder / f"{title} photos"
        path = next((path for path in folder.glob("*.jpg") if photos.url_of(path) == portrait), None)
        if path is None:
            try:
                jpeg = photos.portrait(b64decode(portrait.partition(",")[2]))
            except ValueError:
                raise Problem("files.not_a_photo") from None
            write_whole(path := folder / f"{sha256(jpeg).hexdigest()[:12]}.jpg", jpeg)
        return path.relative_to(self._folder).as_posix()


def _for_page(cast: Cast) -> dict[str, Any]:
    portraits = {name: photos.url_of(Path(path)) for name, path in cast.photos}
    people = [{"name": name, "photo": portraits.get(name, ""), "looks": cast.looks(name)} for name in cast.names]
    return {"title": cast.title, "columns": cast.columns, "flags": sorted(cast.flags), "people": people}
