"""The casts in the home folder, as the table page edits them."""

import re
from base64 import b64decode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from voicegame.games.guess_who.cast import MOST, SHIPPED, Cast, Withdrawn
from voicegame.games.guess_who.files.casts import all_casts, load_cast, read_cast
from voicegame.language.words import bare
from voicegame.notices import Problem
from voicegame.storage import photos
from voicegame.storage.disk import as_problem, write_whole
from voicegame.storage.spreadsheets.layout import SAY_AS, aside_columns, name_column, picture_columns, upright
from voicegame.storage.spreadsheets.sheet import read_sheet, sheet_of
from voicegame.storage.spreadsheets.writing import path_of, write_cast

_LONGEST_TITLE = 40
_DELETED = re.compile(r"(?P<file>.+)\.(?P<when>\d+)\.deleted")


class OwnCasts:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def sheets(self) -> list[dict[str, Any]]:
        deleted = dict.fromkeys(Path(found["file"]).stem for found in self._deleted())
        casts = [self._for_page(cast) for cast in all_casts(self._folder)[0][len(SHIPPED) :]]
        return casts + [{"title": title, "deleted": True} for title in deleted]

    def withdrawn(self, title: str) -> Withdrawn:
        return Withdrawn(title)

    def delete(self, title: str) -> None:
        """Its files are only renamed, so that it can be brought back."""
        when = 1 + max((int(found["when"]) for found in self._deleted()), default=0)
        for path in self._files(title):
            with as_problem(self._folder):
                path.rename(path.with_name(f"{path.name}.{when}.deleted"))

    def restore(self, title: str) -> Cast:
        """The latest of that title to be deleted."""
        if path_of(self._folder, title):
            raise Problem("files.title_back_in_use", title=title)
        own = [found for found in self._deleted() if Path(found["file"]).stem == title]
        for found in (each for each in own if each["when"] == own[0]["when"]):
            with as_problem(self._folder):
                (self._folder / found[0]).rename(self._folder / found["file"])
        return self._load(title)

    def save(
        self, title: str, rows: Sequence[Sequence[str]], portraits: Sequence[str], new: bool, was: str = ""
    ) -> Cast:
        """With the title that it `was`, it is renamed too."""
        title = " ".join(title.split())
        earlier, renamed = path_of(self._folder, title), bool(was) and was != title and path_of(self._folder, was)
        if not (earlier or re.fullmatch(rf"[^\W_][\w '’&-]{{0,{_LONGEST_TITLE - 1}}}", title)):
            raise Problem("files.bad_title", limit=_LONGEST_TITLE)
        if title.casefold() in SHIPPED or (earlier and (new or (renamed and renamed != earlier))):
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
            own = was if renamed else title
            # Under the old title first, so that a write that fails changes nothing.
            write_cast(self._folder, own, _with_photos(rows, [self._keep(own, portrait) for portrait in portraits]))
            # Its photos stay where they are, since saved games show them too.
            for path in self._files(was) if renamed else ():
                path.rename(path.with_stem(title))
        return self._load(title)

    def _load(self, title: str) -> Cast:
        if not (path := path_of(self._folder, title)):
            raise Problem("files.missing", file=title)
        return load_cast(str(path))

    def _files(self, title: str) -> list[Path]:
        """A workbook may have a CSV file beside it, and would take its place if it were left."""
        path = path_of(self._folder, title)
        return [each for each in self._folder.iterdir() if each.stem == path.stem and each.is_file()] if path else []

    def _deleted(self) -> list[re.Match[str]]:
        """The latest first."""
        found = filter(None, (_DELETED.fullmatch(path.name) for path in self._folder.glob("*.deleted")))
        return sorted(found, key=lambda each: -int(each["when"]))

    def _for_page(self, cast: Cast) -> dict[str, Any]:
        """Whatever is no trait, such as a note, goes with its person, so that it is kept through a change of name."""
        sheet = upright(read_sheet(path_of(self._folder, cast.title) or self._folder / cast.title))
        written = {sheet.header.cells[at]: at for at in aside_columns(sheet) if sheet.header.cells[at]}
        rows, pictures = {bare(row.cells[name_column(sheet)]): row.cells for row in sheet.rows}, picture_columns(sheet)
        portraits, people = {name: photos.url_of(Path(path)) for name, path in cast.photos}, []
        for name in cast.names:
            photo, cells = portraits.get(name, ""), rows.get(bare(name))
            asides = {head: cells[at] for head, at in written.items() if cells and not (photo and at in pictures)}
            people.append({"name": name, "photo": photo, "looks": cast.looks(name), "asides": asides})
        say_as = next(filter(SAY_AS.fullmatch, written), "say as")
        notes = next((head for head in written if head.startswith(("note", "comment", "remark"))), "notes")
        return {
            "title": cast.title,
            "columns": cast.columns,
            "flags": sorted(cast.flags),
            "asides": list(dict.fromkeys((say_as, notes, *written))),
            "written": list(written),
            "people": people,
        }

    def _keep(self, title: str, portrait: str) -> str:
        """Its path from the cast's folder. One that is there already is not compressed again."""
        if not portrait:
            return ""
        folder = self._folder / f"{title} photos"
        path = next(
            (
                path
                for path in (*folder.glob("*.jpg"), *self._folder.glob("* photos/*.jpg"))
                if photos.url_of(path) == portrait
            ),
            None,
        )
        if path is None:
            try:
                jpeg = photos.portrait(b64decode(portrait.partition(",")[2]))
            except ValueError:
                raise Problem("files.not_a_photo") from None
            write_whole(path := folder / f"{sha256(jpeg).hexdigest()[:12]}.jpg", jpeg)
        return path.relative_to(self._folder).as_posix()


def _with_photos(rows: Sequence[Sequence[str]], files: Sequence[str]) -> Sequence[Sequence[str]]:
    if "photo" not in rows[0] and not any(files):
        return rows
    at = [*rows[0], "photo"].index("photo")
    return [
        [*row[:at], file or "".join(row[at : at + 1]), *row[at + 1 :]]
        for row, file in zip(rows, ("photo", *files), strict=True)
    ]
