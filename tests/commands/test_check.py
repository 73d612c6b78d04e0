import re
from pathlib import Path

import pytest

from voicegame.bundle import bundled
from voicegame.commands.check import check
from voicegame.notices import Problem

MANUAL = Path(__file__).parents[2] / "docs/casts-and-cards.md"


@pytest.fixture
def checked(tmp_path, capsys):
    def checked(text):
        path = tmp_path / "ours.csv"
        path.write_text(text, encoding="utf-8")
        return check(path), capsys.readouterr().out.splitlines()

    return checked


def test_it_prints_the_cast_that_it_read(checked):
    assert checked("Ours\nNAME;Hair;Hat\nMARTHA;Red;x\nOtto;black\nPhilippa;white\n") == (
        True,
        [
            "A cast of 3. Columns: hair, hat.",
            "  Martha: hair red, hat",
            "  Otto: hair black",
            "  Philippa: hair white",
            "Each trait, as it is asked, and who has it:",
            "  Does yours have red hair? Martha",
            "  Does yours have black hair? Otto",
            "  Does yours have white hair? Philippa",
            "  Does yours have a hat? Martha",
            "Ready to play.",
        ],
    )


def test_it_prints_the_cards_that_it_read(checked):
    assert checked("pile,topic,question\nkids,tea,Milk?\nadult,jam,Plum?\n") == (
        True,
        [
            "Cards: 1 for children and 1 for adults.",
            "  tea (child)",
            "    Milk?",
            "  jam (adult)",
            "    Plum?",
            "Warning, row 2: a child's card usually has 6 questions, and the one about tea has 1.",
            "Warning, row 3: an adult's card usually has 8 to 10 questions, and the one about jam has 1.",
            "Ready to play.",
        ],
    )


def test_every_error_is_listed_in_the_order_of_the_rows(checked):
    fit, lines = checked("name,hair,hat\nMartha,red,yes\nOtto,red,yes\n\nmartha,black,no\nPhilippa,white,yse\n")
    assert not fit
    assert lines[-4:] == [
        "Error, row 3: Otto and Martha (row 2) are twins: no question tells them apart.",
        "Error, row 5: the name Martha is repeated from row 2.",
        'Error, row 6: "yse" is neither yes nor no, unlike other cells under "hat".',
        "This file can't be played until its errors are mended.",
    ]


@pytest.mark.parametrize(
    ("row", "warning"),
    [
        ("Hannah,white,no", "row 4: Hannah sounds like Anna (row 2)"),
        ("Doctor No,white,no", 'row 4: Doctor No holds the forbidden word "no"'),
        ("Help,white,no", "row 4: Help is also a command"),
        ("Wait,white,no", "row 4: Wait is also a command"),
        ("Philippa,white,", 'row 4: the blank under "hat" is read as no'),
    ],
)
def test_a_warning_does_not_stop_play(checked, row, warning):
    fit, lines = checked(f"name,hair,hat\nAnna,red,yes\nOtto,black,no\n{row}\n")
    assert fit
    [line] = [line for line in lines if line.startswith("Warning")]
    assert warning in line


def test_columns_that_add_nothing_are_pointed_out(checked):
    _, lines = checked("name,toy,hat,notes\nMartha,car,no,aunt\nOtto,kite,no\nPhilippa,drum,no\n")
    assert [re.findall('"(.*)"', line) for line in lines if line.startswith("Warning, row 1")] == [["hat"], ["notes"]]


def test_control_characters_never_reach_the_terminal(checked):
    _, lines = checked("name,h\x07at\nMar\x1b[2Jtha,yes\nOt\u202eto,no\nPhilippa,y\x9bse\n")
    assert "  Martha: hat" in lines
    assert all(line.isprintable() for line in lines)


def test_a_file_that_cannot_be_read_is_one_problem(tmp_path):
    with pytest.raises(Problem) as raised:
        check(tmp_path / "gone\x1b[2J\n.csv")
    assert str(raised.value).isprintable()


def test_what_ships_and_the_manuals_examples_have_nothing_to_mend(checked):
    shipped = [path.read_text(encoding="utf-8") for path in bundled("prompts").glob("ca*s/*.csv")]
    examples = re.findall(r"```csv\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert (len(shipped), len(examples)) == (4, 2)
    for text in shipped + examples:
        fit, lines = checked(text)
        assert fit
        assert [line for line in lines if line.startswith("Warning")] == []
