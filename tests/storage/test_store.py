import errno
import json
import os
import random
import re
import shutil
import time
from dataclasses import replace
from pathlib import Path

import pytest

from tests.program import events, run
from tests.sitting import Sitting, first_state, rules_of
from tests.storage.forks import forks
from tests.storage.records import lost
from voicegame.frontends.log import EventLog
from voicegame.frontends.table import Table
from voicegame.games import GAMES
from voicegame.host.events import Heard, Say
from voicegame.host.settings import Settings
from voicegame.storage.store import Store, record_of, restored

# Written by each format, and never to be regenerated: every later release must open them.
FORMAT_1 = Path(__file__).parents[1] / "saves/format-1"
FORMAT_2 = FORMAT_1.with_name("format-2")


def loaded(store):
    return next((playing.match.rules for playing in store.load_matches(GAMES)), None)


def saved(home, *lines):
    table = Sitting("guess-who")
    table.say(*lines)
    Store(home).keep(table.state)
    return table, next((home / "saves").glob("*.json"))


@pytest.mark.parametrize(
    ("name", "moves", "recap", "waiting"),
    [
        ("guess-who", 4, "Back to Guess Who", ("answer", "you")),
        ("series", 9, "Games: you zero, me one", ("confirm", "you")),
        ("two-people", 6, "Sam has", ("question", "blue")),
        ("forbidden-guess-who", 7, "Back to Forbidden Guess Who", ("answer", "you")),
        ("yes-or-no", 13, "Sam on one", ("bling", "blue")),
    ],
)
@pytest.mark.parametrize("folder", [FORMAT_1, FORMAT_2], ids=["1", "2"])
def test_saves_of_every_format_open_whole(home, tmp_path, folder, name, moves, recap, waiting):
    (home / "saves").mkdir(parents=True)
    shutil.copy(folder / f"{name}.json", home / "saves")
    playing = Store(home).load_matches(GAMES)[0]
    assert len(playing.match.rules.moves) == moves
    assert playing == restored(json.loads((FORMAT_2 / f"{name}.json").read_text()), GAMES)
    stored = json.dumps(record_of(playing))
    strings = set(re.findall(r': ?("[^"]*")', (folder / f"{name}.json").read_text())) - {'"GuessWho"', '"YesOrNo"'}
    assert [string for string in strings if string not in stored] == []
    assert recap in run("resume", "--text", "--events", tmp_path / "log").stdout
    log = [event for event in events(tmp_path / "log") if event["type"] not in ("said", "joined", "chose")]
    assert [(event["type"], event["expect"], event["player"]) for event in log] == [("listening", *waiting)]


@pytest.mark.parametrize("folder", [FORMAT_1, FORMAT_2], ids=["1", "2"])
def test_settings_of_every_format_open_whole(home, folder):
    home.mkdir()
    shutil.copy(folder / "settings.json", home)
    kept = (("best_streak", "12"), ("level", "expert"), ("cast", "monsters"))
    assert Store(home).load_settings() == Settings(
        1.15, 0.5, "system", True, 2.0, (("blue", 0.0),), True, ("guess-who",), kept
    )


@pytest.mark.parametrize(
    ("name", "recap"), [("knockout", "Leo"), ("todays-challenge", "cake"), ("new-cast", "So far: Grandma")]
)
def test_saves_of_the_games_that_came_with_format_2_open_whole(home, name, recap):
    (home / "saves").mkdir(parents=True)
    sample = Path(shutil.copy(FORMAT_2 / f"{name}.json", home / "saves"))
    stored = json.dumps({"format": 2, **record_of(Store(home).load_matches(GAMES)[0])})
    assert lost(json.loads(sample.read_text()), json.loads(stored)) == []
    assert recap in run("resume", "--text").stdout


def test_a_household_of_format_2_opens_whole(home):
    home.mkdir()
    shutil.copy(FORMAT_2 / "household.json", home)
    kept = Store(home).load_household()
    members = [(member.name, member.age, member.games, member.best_streak) for member in kept.members]
    assert members == [("Sarah", "adult", 2, 4), ("Dave", "adult", 0, 2), ("Leo", "child", 0, 0)]
    assert [len(part) for part in (kept.results, kept.seen, kept.runs, kept.last_table)] == [2, 5, 1, 2]


def test_a_save_keeps_its_own_cast(home, tmp_path):
    cast = tmp_path / "family.csv"
    cast.write_text("name,dog,hat\nGran,y,y\nOtto,y,n\nMina,n,y\nBartholomew,n,n\n")
    run("play", "guess-who", "--text", "--cast", cast)
    cast.unlink()
    assert "Gran is" in run("resume", "--text", lines=["describe Gran"]).stdout


def test_a_finished_game_leaves_no_save_and_a_new_one_spares_the_old(home):
    run("play", "guess-who", "--text", lines=["Glasses?"])
    run("play", "yes-or-no", "--text", lines=["yes"])
    assert "Back to Guess Who" in run("resume", "--text", lines=["check my card"]).stdout
    assert len(list((home / "saves").iterdir())) == 1


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: text.replace('"format":2', '"format":3'), "newer"),
        (lambda text: text.replace('"first":"you"', '"first":"computer"'), "damaged"),
        (lambda text: text.replace('"level":"normal"', '"level":7'), "damaged"),
        (lambda text: text.replace('"names":[', '"names":["Extra",'), "damaged"),
    ],
)
def test_a_damaged_or_newer_save_is_set_aside(home, spoil, cause):
    _, path = saved(home, "Glasses?")
    path.write_text(spoilt := spoil(path.read_text()))
    done = run("resume", "--text")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr
    assert [file.read_text() for file in (home / "set-aside").iterdir()] == [spoilt]


@pytest.mark.parametrize("text", ["{", '{"format":1,"speed":-1}', '{"format":1,"volume":NaN}', '{"format":9}'])
def test_bad_settings_are_set_aside_and_the_game_goes_on(home, text):
    home.mkdir()
    (home / "settings.json").write_text(text)
    assert "set-aside" in run("play", "guess-who", "--text").stdout
    assert [file.read_text() for file in (home / "set-aside").iterdir()] == [text]


def test_a_full_disk_is_announced_once_and_loses_nothing(home, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def warns(words):
        return any("disk is full" in action.text for action in table.feed(Heard(words)) if isinstance(action, Say))

    table = Table(first_state("guess-who"), Store(home), EventLog())
    table.begin()
    before = rules_of(table.state)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert [warns("Glasses?"), warns("check my card"), warns("quit")] == [True, False, True]
    assert loaded(Store(home)) == before
    assert len(list((home / "saves").iterdir())) == 1
    assert not warns("repeat")
    assert loaded(Store(home)) == rules_of(table.state) != before


def test_two_copies_keep_both_games_and_both_settings(home):
    table, _ = saved(home)
    copies = [Store(home), Store(home)]
    states = [
        replace(table.state, settings=store.load_settings(), waiting=store.load_matches(GAMES)[0]) for store in copies
    ]
    games = []
    for store, state, lines in zip(copies, states, (["faster", "Glasses?"], ["quieter", "A hat?"]), strict=True):
        table.state = state
        table.say(*lines)
        store.keep(table.state)
        games.append(table.game)
    on_disk = [restored(json.loads(path.read_text()), GAMES).match.rules for path in sorted((home / "saves").iterdir())]
    assert on_disk == games
    settings = Store(home).load_settings()
    assert (settings.speed, settings.volume) == (1.15, 0.5)


def test_a_practice_round_is_not_saved(home):
    run("--text", lines=["guess who", "practice", "Glasses?"])
    assert loaded(Store(home)) is None


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="the games are forked")
def test_100_kills_each_resume_at_the_last_finished_turn_or_later(tmp_path):
    def kill(number):
        rng, home, log = random.Random(number), tmp_path / str(number), tmp_path / f"{number}.log"
        if number % 3:
            game = ["guess-who" if number % 3 == 1 else "forbidden-guess-who", "--players", "red,blue"]
            lines = ["Glasses?", "they do", "Glasses?", "they do", "Glasses?", "correct", "Glasses?", "correct"] * 200
            counted = ("asked", "answered")
        else:
            game, lines, counted = ["yes-or-no", "--players", "red,blue"], ["no", "ready"] * 800, ("fault",)
        log.touch()
        (typed := tmp_path / "typed").write_text("".join(f"{line}\n" for line in lines))
        with playing(home, typed, ["play", *game, "--text", "--events", log]):
            deadline = time.monotonic() + 60
            while log.read_text().count('"listening"') < 2:
                assert time.monotonic() < deadline
                time.sleep(0.005)
            time.sleep(rng.uniform(0, 0.1))
        store = Store(home)
        moves = [type(move).__name__ for move in loaded(store).moves]
        assert store.take_news() == []
        finished = sum(event["type"] in counted for event in events(log))
        assert sum(move in ("Asked", "Answered", "Replied") for move in moves) >= finished > 0

    with forks() as playing:
        for number in range(100):
            kill(number)
