"""Ordinary accidents on a real computer: a locked file, a full disk, a copied home, and somebody to forget."""

import errno
import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from tests.program import run
from tests.sitting import Sitting, first_state, rules_of
from voicegame.cli import main
from voicegame.frontends import text
from voicegame.frontends.log import EventLog
from voicegame.frontends.table import Table
from voicegame.games import GAMES
from voicegame.games.guess_who.files.casts import load_cast
from voicegame.games.guess_who.files.editing import OwnCasts
from voicegame.host.events import Heard, Remember, Say, Write
from voicegame.host.people.household import Sat, Streak
from voicegame.host.settings import Settings
from voicegame.notices import Problem
from voicegame.players import Player
from voicegame.storage.spreadsheets.writing import write_cast
from voicegame.storage.store import Store

ROWS = (("name", "hair"), ("Ann", "red"), ("Bo", "black"), ("Cy", "white"))
SAM, MIA = Player("red", "adult", "Sam"), Player("blue", "adult", "Mia")
INTERVIEW = [
    "family",
    "Grandma is a woman with white hair and glasses",
    "Tom is a man with brown hair",
    "Lucy is a woman with red hair",
    "that's everyone",
]


@pytest.fixture
def locked(monkeypatch):
    """The names of files that another program holds open, as Windows has it."""
    names, rename = set(), os.replace

    def refusing(source, target):
        if Path(target).name in names:
            raise PermissionError(errno.EACCES, "Access is denied", source, None, target)
        rename(source, target)

    monkeypatch.setattr(os, "replace", refusing)
    return names


def table_at(home, game=None, **choices):
    store = Store(home)
    table = Table(first_state(game, household=store.load_household(), **choices), store, EventLog())
    table.begin()
    return table


def said(table, words):
    return " ".join(action.text for action in table.feed(Heard(words)) if isinstance(action, Say))


def holding(home, name):
    return sorted(path.name for path in home.rglob("*") if path.is_file() and name.encode() in path.read_bytes())


@pytest.mark.parametrize("name", ["ours.csv", "settings.json", "household.json"])
def test_one_locked_file_stops_nothing_else_and_is_written_once_it_is_free(home, locked, name):
    def on_disk():
        return {
            "ours.csv": "Di" in load_cast("ours", home / "casts").names,
            "settings.json": Store(home).load_settings().speed == 2,
            "household.json": bool(Store(home).load_household().members),
            "other.csv": (home / "casts/other.csv").exists(),
            "save": bool(Store(home).load_matches(GAMES)),
        }

    write_cast(home / "casts", "ours", ROWS)
    store, state = Store(home), replace(Sitting("guess-who").state, settings=Settings(speed=2))
    locked.add(name)
    store.keep(state, [Write("ours", (*ROWS, ("Di", "grey"))), Write("other", ROWS), Remember(Sat((SAM,)))])
    for _ in range(3):
        failed = store.keep(state)
    assert [name in str(problem) for problem in (*failed.casts, *failed.matches, *failed.others)] == [True]
    assert [file for file, written in on_disk().items() if not written] == [name]
    locked.clear()
    store.keep(state)
    assert all(on_disk().values())
    assert len(list((home / "casts").iterdir())) == 3


def test_a_locked_file_is_announced_once_and_the_game_is_still_said_to_be_saved(home, locked):
    table = table_at(home, "guess-who")
    locked.add("settings.json")
    assert "I can't save settings.json" in said(table, "faster")
    assert "save" not in said(table, "Glasses?")
    farewell = said(table, "quit")
    assert "I can't save settings.json" in farewell and "Your game is saved" in farewell


def test_the_editor_says_that_a_cast_is_open_elsewhere_and_leaves_no_litter(home, locked):
    write_cast(home / "casts", "ours", ROWS)
    locked.add("ours.csv")
    with pytest.raises(Problem, match="such as Excel"):
        OwnCasts(home / "casts").save("ours", ROWS, [""] * 3, new=False)
    assert [path.name for path in (home / "casts").iterdir()] == ["ours.csv"]


def test_a_cast_that_cannot_be_written_is_not_announced_and_its_interview_is_kept(home, monkeypatch, capsys):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def typed():
        yield from INTERVIEW[:-1]
        patch.setattr(os, "fsync", full)
        yield from (INTERVIEW[-1], *["skip"] * 9)

    with monkeypatch.context() as patch:
        patch.setattr(text, "read_lines", typed)
        patch.setattr("signal.signal", lambda *_: None)
        assert main(["play", "new-cast", "--text"]) == 2
    out, err = capsys.readouterr()
    assert "isn't saved. The disk is full" in out and "isn't saved. The disk is full" in err
    announced = run("resume", "--text", lines=[INTERVIEW[-1], *["skip"] * 9]).stdout.splitlines()[-1]
    assert "family" in announced.lower() and announced not in out
    assert load_cast("family", home / "casts").names == ("Grandma", "Tom", "Lucy")


ODD = ["=1+1", "@Sum(A1)", "+Ann", "-Bo", "# 1 Dad", "```Cy", "'=2", "'Enry", "＝3"]


def test_what_is_written_stays_text_and_reads_back_the_same(tmp_path):
    rows = [["name", "=toy"], *([name, f"={number}x"] for number, name in enumerate(ODD))]
    for new in (True, False):
        cast = OwnCasts(tmp_path).save("ours", rows, [""] * len(ODD), new)
        rows = [list(row) for row in cast.sheet()]
        assert cast.names == (*ODD[:-1], "=3")
        assert (cast.columns, cast.rows[0]) == (("=toy",), ("=0x",))
        cells = (tmp_path / "ours.csv").read_text("utf-8-sig").replace("\n", ",").split(",")
        assert [cell for cell in cells if cell.startswith(tuple("=+-@＝"))] == []


def test_the_editor_refuses_a_person_who_would_be_read_as_totals(tmp_path):
    rows = [["name", "age"], ["Ann", "4"], ["Bo", "5"], ["Cy", "6"], ["Total", "7"]]
    with pytest.raises(Problem, match="read back"):
        OwnCasts(tmp_path).save("ours", rows, [""] * 4, new=True)


def test_a_household_that_is_damaged_during_play_is_written_again_and_the_table_is_told(home):
    Store(home).remember([Sat((SAM, MIA)), Streak("Mia", 9)])
    table = table_at(home, "yes-or-no", players=(SAM,))
    (home / "household.json").write_text("{")
    told = " ".join(said(table, words) for words in ("yes", "ready", "no"))
    assert told.count("household file is damaged") == told.count("from what I remember") == 1
    assert Store(home).load_household().member("Mia").best_streak == 9
    assert [path.read_text() for path in (home / "set-aside").iterdir()] == ["{"]


def test_a_copied_home_resumes_the_game_that_was_played_last(home, tmp_path, monkeypatch):
    store, first, second = Store(home), Sitting("guess-who"), Sitting("yes-or-no")
    store.keep(first.state)
    store.keep(second.state)
    # A speaker with no battery may start in the past.
    monkeypatch.setattr("time.time_ns", lambda: 5)
    first.say("Glasses?")
    store.keep(first.state)
    copy = shutil.copytree(home, tmp_path / "copy")
    for order in (1, -1):
        for date, path in enumerate(sorted(copy.glob("saves/*"))[::order]):
            os.utime(path, (date, date))
        assert Store(copy).load_matches(GAMES)[0].match.rules == rules_of(first.state)


def test_forgetting_reaches_drafts_and_what_was_set_aside(home):
    Store(home).remember([Sat((replace(SAM, name="Zoë"), MIA))])
    whole = (home / "household.json").read_text()
    for name in ("household.json.77.tmp", "saves/1-77.json.77.tmp", "set-aside/1-household.json"):
        (home / name).parent.mkdir(exist_ok=True)
        (home / name).write_text(whole[:-9])
    done = run("people", "--forget", "zoë")
    assert (done.stderr, holding(home, json.dumps("Zoë")[1:-1])) == ("", [])
    assert holding(home, "Mia") == ["1-household.json", "household.json"]


def test_forgetting_says_where_the_name_remains(home):
    table_at(home, "knockout", players=(SAM, MIA))
    write_cast(home / "casts", "others", (*ROWS, ("Samantha", "grey")))
    (home / "casts/family.csv").write_bytes("name,hair\nSAM,red\nBo,black\nCy,white\n".encode("utf-16"))
    table = table_at(home)
    told = said(table, "forget Sam") + said(table, "yes")
    remains = "The name is still in an unfinished game (until it ends) and family.csv in the casts folder."
    assert f"I've forgotten Sam. {remains}" in told
    assert run("people", "--forget", "Mia").stderr == "The name is still in an unfinished game (until it ends).\n"
