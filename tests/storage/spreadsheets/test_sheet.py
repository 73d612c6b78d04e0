"""However a spreadsheet was saved, it gives the same game, or one line that says why not."""

import os
import unicodedata
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import CoveredTableCell, Table, TableCell, TableRow
from odf.text import P

from voicegame.games.guess_who.cast import Cast
from voicegame.games.guess_who.files.casts import load_cast
from voicegame.games.reader.cards import Card
from voicegame.games.reader.files import load_cards
from voicegame.notices import Problem
from voicegame.storage.spreadsheets.sheet import MAX_COLUMNS, MAX_ROWS, read_sheet
from voicegame.storage.spreadsheets.text import MAX_BYTES, as_text

CAST_ROWS = [
    ["name", "hair", "big hat"],
    ["Zoë", "light brown", "yes"],
    ["Tom's Dad", "red", "no"],
    ["José", "red", "yes"],
]
CAST = Cast(
    "ours", ("Zoë", "Tom's Dad", "José"), ("hair", "big hat"), (("light brown", "yes"), ("red", "no"), ("red", "yes"))
)
CARD_ROWS = [
    ["pile", "topic", "question"],
    ["child", "cafés", "What's nice; or nasty?"],
    ["", "", "{answer}, did I hear? Really?"],
    ["adult", "tea", "Milk?"],
]
CARDS = (
    Card("child", "cafés", ("What's nice; or nasty?", "{answer}, did I hear? Really?")),
    Card("adult", "tea", ("Milk?",)),
)


def saved(rows, separator=",", end="\n", cell="{}"):
    return "".join(separator.join(cell.format(f'"{c}"' if separator in c else c) for c in row) + end for row in rows)


WAYS = {
    "clean": saved,
    "semicolons": lambda rows: saved(rows, ";"),
    "tabs": lambda rows: saved(rows, "\t"),
    "windows line ends": lambda rows: saved(rows, end="\r\n"),
    "old mac line ends": lambda rows: saved(rows, end="\r"),
    "no last line end": lambda rows: saved(rows).rstrip("\n"),
    "ctrl-z": lambda rows: saved(rows) + "\x1a",
    "spaces round cells": lambda rows: saved(rows, cell="  {} "),
    "non-breaking spaces": lambda rows: saved(rows).replace(" ", "\u00a0"),
    "invisible marks": lambda rows: saved(rows, cell="{}\u200b"),
    "colour codes": lambda rows: saved(rows, cell="{}\x1b[0m"),
    "curly apostrophes": lambda rows: saved(rows).replace("'", "’"),
    "split accents": lambda rows: unicodedata.normalize("NFD", saved(rows)),
    "capitals": lambda rows: saved(rows).upper(),
    "lower case": lambda rows: saved(rows).lower(),
    "blank rows": lambda rows: saved(rows, end="\n\n,,\n"),
    "title": lambda rows: "Our game, made in May; by us\n\nName\n" + saved(rows, ";"),
    "title with a stray quote": lambda rows: '"Ours\n' + saved(rows),
    "separator line": lambda rows: "sep=;\n" + saved(rows, ";"),
    "empty columns": lambda rows: saved([["", *row, "", ""] for row in rows]),
    "header on every page": lambda rows: saved([*rows[:2], rows[0], *rows[2:]]),
    "comment": lambda rows: saved(rows) + "# more to come, soon\n",
    "pasted table": lambda rows: f"```\n{saved([rows[0], ['---'] * 3, *rows[1:]], '|')}```\n",
}


def assert_same_game(folder, as_bytes):
    path = folder / "ours.csv"
    path.write_bytes(as_bytes(CAST_ROWS))
    assert load_cast(str(path)) == CAST
    path.write_bytes(as_bytes(CARD_ROWS))
    assert load_cards(path) == CARDS


@pytest.mark.parametrize("way", WAYS)
def test_every_layout_gives_the_same_game(tmp_path, way):
    assert_same_game(tmp_path, lambda rows: WAYS[way](rows).encode())


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_unicode_with_or_without_a_mark(tmp_path, encoding, mark):
    assert_same_game(tmp_path, lambda rows: (mark + saved(rows, "\t", "\r\n")).encode(encoding))


def test_windows_1252(tmp_path):
    assert_same_game(tmp_path, lambda rows: saved(rows).replace("'", "’").encode("cp1252"))


WESTERN = "Søren Bjørn Åsa Niño Íñigo Anaïs Hélène Niccolò Þór Ægir João Zoë José Jürgen Käthe Šárka Œdipe Tom’s"


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([*WESTERN.split(), "Ann", "£5", "€3…", "½", "ü", "×"]), min_size=1, max_size=6),
    st.sampled_from([str, str.upper]),
    st.sampled_from(["", "\n", "\n\x1a", "\n\x00\x00\x00"]),
)
def test_any_short_western_file_is_read_as_it_was_written(names, case, end):
    text = "hat,name\n" + "\n".join(f"no,{case(name)}" for name in names)
    for encoding in ("cp1252", "utf-8"):
        read, is_unicode = as_text((text + end).encode(encoding), "ours.csv")
        assert (read.rstrip("\n"), is_unicode) == (text, encoding == "utf-8" or text.isascii())


def test_one_accent_at_the_end_of_a_long_file_is_seen():
    assert as_text(b"name,hat\n" + b"Ann,no\n" * 100_000 + b"Zo\xeb,yes\n", "ours.csv")[0].endswith("Zoë,yes\n")


@pytest.mark.parametrize("encoding", ["cp1252", "cp1250", "cp1254", "mac_roman"])
def test_a_file_that_is_not_unicode_is_pointed_out(tmp_path, encoding):
    path = tmp_path / "ours.csv"
    path.write_bytes("name,toy\nJürgen,car\nBjörn,kite\nRenée,drum\n".encode(encoding))
    assert "CSV UTF-8" in read_sheet(path).notes[0]


def as_workbook(path, rows):
    """After a sheet that holds no table."""
    if path.suffix == ".ods":
        book = OpenDocumentSpreadsheet()
        book.spreadsheet.addElement(table := Table(name="Ours"))
        for row in rows:
            table.addElement(cells := TableRow())
            for value in row:
                cells.addElement(cell := TableCell(valuetype="string"))
                cell.addElement(P(text=str(value)))
    else:
        book = xlwt.Workbook() if path.suffix == ".xls" else openpyxl.Workbook()
        sheet = book.add_sheet("Ours") if path.suffix == ".xls" else book.create_sheet("Ours")
        for down, row in enumerate(rows, 2):
            for across, value in enumerate(row, 1):
                (sheet.write if path.suffix == ".xls" else sheet.cell)(down, across, value)
    book.save(str(path))
    return path


@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".ods"])
def test_a_workbook_opens_as_it_is(tmp_path, suffix):
    path = tmp_path / f"ours{suffix}"
    for yes, no in ((True, False), (1, 0)):
        rows = [[{"yes": yes, "no": no}.get(cell, cell) for cell in row] for row in CAST_ROWS]
        assert load_cast(str(as_workbook(path, rows))) == CAST
    assert load_cards(as_workbook(path, CARD_ROWS)) == CARDS


# A title across the top, headings two rows tall, Bo's team, Cy's yes to both, and Di's tall row.
MERGED_ROWS = [
    ["Characters", "", "", ""],
    ["Name", "Team", "Looks", ""],
    ["", "", "Hat", "Scarf"],
    ["Ann", "red", "yes", "no"],
    ["Bo", "", "no", "yes"],
    ["Cy", "blue", "yes", ""],
    ["Di", "green", "no", "no"],
    ["", "", "", ""],
]
# Top, bottom, left and right.
MERGED = [(0, 0, 0, 3), (1, 2, 0, 0), (1, 2, 1, 1), (1, 1, 2, 3), (3, 4, 1, 1), (5, 5, 2, 3), (6, 7, 0, 0)]


@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".ods"])
def test_a_merged_cell_belongs_to_each_of_its_rows_and_columns(tmp_path, suffix):
    spans = {(top, left): (bottom, right) for top, bottom, left, right in MERGED}
    cells = [(down, across, cell) for down, row in enumerate(MERGED_ROWS) for across, cell in enumerate(row)]
    book = {".xlsx": openpyxl.Workbook, ".xls": xlwt.Workbook, ".ods": OpenDocumentSpreadsheet}[suffix]()
    sheet = book.active if suffix == ".xlsx" else book.add_sheet("Ours") if suffix == ".xls" else Table(name="Ours")
    for down, across, cell in cells:
        bottom, right = spans.get((down, across), (down, across))
        if suffix == ".xlsx" and cell:
            sheet.cell(down + 1, across + 1, cell)
            sheet.merge_cells(None, down + 1, across + 1, bottom + 1, right + 1)
        elif suffix == ".xls" and cell:
            sheet.write_merge(down, bottom, across, right, cell)
        elif suffix == ".ods":
            if not across:
                sheet.addElement(row := TableRow())
            size = {"numberrowsspanned": bottom - down + 1, "numbercolumnsspanned": right - across + 1}
            row.addElement(part := TableCell(valuetype="string", **size) if cell else CoveredTableCell())
            part.addElement(P(text=cell))
    if suffix == ".ods":
        book.spreadsheet.addElement(sheet)
    book.save(path := str(tmp_path / f"ours{suffix}"))
    assert load_cast(path).sheet() == (
        ("name", "team", "hat", "scarf"),
        ("Ann", "red", "yes", "no"),
        ("Bo", "red", "no", "yes"),
        ("Cy", "blue", "yes", "yes"),
        ("Di", "green", "no", "no"),
    )


def test_a_workbook_that_would_fill_the_memory_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "name", "stray"
    book.save(tmp_path / "far.xlsx")
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(21 * 2**20))
    for name in ("far.xlsx", "packed.xlsx"):
        with pytest.raises(Problem, match="20 MB unpacked"):
            read_sheet(tmp_path / name)


def test_rows_are_numbered_as_a_spreadsheet_shows_them(tmp_path):
    path = tmp_path / "ours.csv"
    path.write_text('Ours\n\nname,hair\nAnn,"light\nbrown"\n\nBo,red\n')
    assert [(row.number, row.cells) for row in read_sheet(path).rows] == [
        (4, ("Ann", "light brown")),
        (6, ("Bo", "red")),
    ]


REFUSED = {
    "is empty": b" \n",
    "save it as CSV": b"PK\x03\x04" + bytes(MAX_BYTES),
    "not a text file": bytes(range(256)) * 8,
    "limit of 1 MB": b"name,hat\n" + b"a" * MAX_BYTES,
    "no header row": b"Ann,red\nBo,black\n",
    "row 3: a quotation mark": b'name,hair\nAnn,red\nBo,"black\nCy,white\n',
    "row 1: over the limit of 60 columns": b"name" + b",a" * MAX_COLUMNS,
    "row 2: over the limit of 60 columns": b"name,hat\nAnn" + b",a" * MAX_COLUMNS,
    "limit of 10,000 rows": b"name,hat\n" + b"a,b\n" * (MAX_ROWS + 1),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(tmp_path, cause):
    path = tmp_path / "ours.csv"
    path.write_bytes(REFUSED[cause])
    with pytest.raises(Problem, match=cause):
        read_sheet(path)


def test_what_is_not_a_file_is_refused(tmp_path):
    with pytest.raises(Problem, match="is a folder"):
        read_sheet(tmp_path)
    with pytest.raises(Problem, match="no file at"):
        read_sheet(tmp_path / "gone.csv")
    with pytest.raises(Problem):
        read_sheet(Path("a" * 5000))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_without_waiting_on_it(tmp_path):
    os.mkfifo(tmp_path / "pipe.csv")
    with pytest.raises(Problem, match="device or a pipe"):
        read_sheet(tmp_path / "pipe.csv")


SCRAPS = [b",", b";", b"\n", b"\r", b'"', b"yes", b"x", b"Ann", b"\x1b", b"\x07", b"\x9b", b"\xff", b"\x00", b"child"]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.sampled_from([CAST_ROWS, CARD_ROWS]), st.lists(st.tuples(st.integers(0, 120), st.sampled_from(SCRAPS))))
def test_a_damaged_file_gives_printable_text_or_a_problem(tmp_path_factory, rows, damage):
    data = saved(rows).encode()
    for at, scrap in damage:
        data = data[:at] + scrap + data[at:]
    path = tmp_path_factory.getbasetemp() / "damaged.csv"
    path.write_bytes(data)
    try:
        if rows is CAST_ROWS:
            cast = load_cast(str(path))
            words = [*cast.names, *cast.columns, *sum(cast.rows, ())]
        else:
            words = [text for card in load_cards(path) for text in (card.topic, *card.questions)]
    except Problem as problem:
        words = [str(problem)]
    assert words
    assert all(word.isprintable() for word in words)
