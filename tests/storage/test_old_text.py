"""Casts and cards that are not Unicode: those that were in a home before, and those that come later."""

import os

import pytest

from tests.program import run
from voicegame.games.guess_who.files.casts import load_cast
from voicegame.games.reader.files import load_cards
from voicegame.storage.old_text import convert_once


def cast(names):
    return "name,toy\n" + "".join(f"{name},{toy}\n" for name, toy in zip(names, ("car", "kite", "drum"), strict=True))


def put(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


WESTERN, RUSSIAN = ("Renée", "Jürgen", "Björn"), ("Наташа", "Борис", "Светлана")
POLISH = ("Paweł", "Władek", "Małgorzata")
BEFORE = {
    "polish": (POLISH, cast(POLISH).encode("cp1250")),
    "russian": (RUSSIAN, cast(RUSSIAN).encode("cp1251")),
    "mac": (WESTERN, cast(WESTERN).encode("mac_roman")),
    "mixed": (WESTERN, cast(WESTERN).encode().replace("ö".encode(), b"\xf6")),
}


@pytest.mark.parametrize("title", BEFORE)
def test_a_cast_reads_as_it_did_and_its_original_is_kept(home, title):
    names, data = BEFORE[title]
    put(home / f"casts/{title}.csv", data)
    assert f"{title}.csv again as CSV UTF-8" in convert_once(home)[0]
    assert load_cast(title, home / "casts").names == names
    assert [path.read_bytes() for path in (home / "casts").glob("*.bak")] == [data]


def test_cards_are_converted_by_starting_a_game(home):
    path = put(home / "cards/ours.csv", "pile,topic,question\nchild,борщ,Кто варил борщ сегодня?\n".encode("cp1251"))
    assert "ours.csv again" in run("play", "yes-or-no", "--text").stdout
    assert load_cards(path)[0].questions == ("Кто варил борщ сегодня?",)


def test_what_reads_the_same_is_untouched_and_so_is_what_comes_later(home):
    for encoding in ("cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-le"):
        put(home / f"casts/{encoding}.csv", cast(WESTERN).encode(encoding))
    put(home / "casts/empty.csv", b"")
    put(home / "casts/junk.csv", bytes(range(256)))
    before = files(home / "casts")
    assert convert_once(home) == []
    put(home / "casts/later.csv", BEFORE["russian"][1])
    assert convert_once(home) == []
    assert files(home / "casts") == before | {"later.csv": BEFORE["russian"][1]}


def test_a_cast_that_is_open_elsewhere_is_converted_the_next_time(home, monkeypatch):
    def refusing(source, target, replace=os.replace):
        if str(target).endswith("polish.csv"):
            raise PermissionError(13, "Access is denied", source, None, target)
        replace(source, target)

    for title in ("polish", "russian"):
        put(home / f"casts/{title}.csv", BEFORE[title][1])
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", refusing)
        assert "can't save polish.csv" in convert_once(home)[0]
    assert len(convert_once(home)) == 1
    assert load_cast("polish", home / "casts").names == POLISH
    assert len(list((home / "casts").glob("*.bak"))) == 2


@pytest.mark.parametrize("in_home", [True, False])
@pytest.mark.parametrize("command", ["play guess-who --text", "print", "understand --expect question"])
def test_a_file_that_is_not_unicode_is_pointed_out_wherever_it_is_used(home, tmp_path, command, in_home):
    path = put((home / "casts" if in_home else tmp_path) / "ours.csv", cast(WESTERN).encode("cp1252"))
    done = run(*command.split(), "--cast", "ours" if in_home else path)
    told = done.stdout if "play" in command else done.stderr
    assert (told.count("ours.csv"), "save it as CSV UTF-8" in told, done.returncode) == (1, True, 0)
