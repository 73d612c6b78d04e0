"""Whole sentences as people type them, through the trained model and the real command line."""

import json
import subprocess

from tests.games.new_cast.interviews import THREE, Interview
from tests.program import COMMAND, events, run
from voicegame.games.guess_who.files.casts import load_cast

HENDERSONS = """name,gender,hair,species,say as,notes
Bernard,man,bald,,,
Susan,woman,red,,Soozn,hi
Alfie,boy,red,,,
Biscuit,boy,,dog,,
"""


def hendersons(home):
    (home / "casts").mkdir(parents=True)
    (home / "casts" / "Hendersons.csv").write_text(HENDERSONS)
    return lambda: load_cast("hendersons", home / "casts")


def test_a_grandmother_makes_her_family():
    table = Interview(trained=True, title="The Hendersons")
    assert table.say("Well there's my husband Bernard, he's quite bald now").startswith("Bernard is a bald man.")
    table.say("And little Alfie, he's only four, blond curls")
    table.say("Biscuit is a dog with brown fur")
    assert table.say("he's a boy").startswith("Biscuit is a boy dog with brown fur.")
    assert table.say("pass the salt please") == ""
    assert table.say("describe Susan").startswith("There's nobody called Susan")
    table.say("Susan wears glasses")
    assert table.say("describe Susan").startswith("Susan has glasses.")
    assert table.say("that's everyone").endswith("Is Susan male or female?")
    assert table.say("no").endswith("Is Susan male or female?")
    assert table.say("yes").endswith("Is Susan male or female?")
    assert table.say("female").endswith("What colour is Susan's hair?")
    assert table.say("yes").endswith("What colour is Susan's hair?")
    table.say("brown, I told you")
    assert table.written[0].rows == (
        ("name", "gender", "hair", "species", "fur", "curly hair", "glasses"),
        ("Bernard", "man", "bald", "", "", "no", "no"),
        ("Alfie", "boy", "blond", "", "", "yes", "no"),
        ("Biscuit", "boy", "", "dog", "brown", "no", "no"),
        ("Susan", "woman", "brown", "", "", "no", "yes"),
    )
    table.say("start", "no", "no")
    while table.game.phase != "over":
        table.say(table.good_move())
    assert table.game.setup.cast.title == "Hendersons" and table.logged("won")


def test_a_wrong_name_is_put_right_in_the_cast_and_not_at_the_table():
    table = Interview("Sam", title="", trained=True)
    seated = table.state.players
    table.say("make a new cast", "family", "Bernie: a bald man", "Oh no, that's not right, his name is Bernard")
    assert (list(table.faces), table.state.players) == (["Bernard"], seated)


def test_somebody_is_taken_out_in_the_interview():
    table = Interview(*THREE, "Biscuit: a brown dog", trained=True, title="the Hendersons")
    table.say("take Biscuit out of the Hendersons")
    assert list(table.faces) == ["Gran", "Tom", "Bernard"]


def test_somebody_is_taken_out_on_another_day(home):
    cast = hendersons(home)
    run("--text", lines=["take Biscuit out of the Hendersons"])
    assert cast().names == ("Bernard", "Susan", "Alfie")


def test_a_new_name_keeps_the_notes(home):
    cast = hendersons(home)
    run("play", "new-cast", "--text", lines=["Hendersons", "rename Susan to Suzanne", "done"])
    assert cast().sounds == (("Suzanne", "Soozn"),)
    assert (home / "casts" / "Hendersons.csv").read_text().count(",hi") == 1


def test_the_log_has_the_waits(tmp_path):
    lines = ["family", *THREE, "Jo: a girl, a hat", "that's everyone", "brown"]
    assert run("play", "new-cast", "--text", "--events", tmp_path / "log", lines=lines).returncode == 0
    waits = [event["expect"] for event in events(tmp_path / "log") if event["type"] == "listening"]
    assert waits == [*["command"] * 6, "answer"]


def test_the_older_of_two_interviews_is_finished_on_another_day(home):
    cast = hendersons(home)
    run("play", "new-cast", "--text", lines=["Hendersons", "Poppy: a girl, blond"])
    run("play", "new-cast", "--text", lines=["Hendersons", "Gran: white hair", "done"])
    run("resume", "--text", lines=["done"])
    assert cast().names[4:] == ("Gran", "Poppy")


def test_the_older_of_two_interviews_is_still_open_in_another_copy(home):
    cast = hendersons(home)
    command = [*COMMAND, "play", "new-cast", "--text"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as older:
        print("Hendersons", "Poppy: a girl, blond", sep="\n", file=older.stdin, flush=True)
        next(line for line in older.stdout if "Poppy is a girl" in line)
        run("play", "new-cast", "--text", lines=["Hendersons", "Gran: white hair", "done"])
        older.communicate("done\n")
    assert cast().names[4:] == ("Gran", "Poppy")


def test_an_interview_that_an_earlier_release_left_among_its_questions_is_finished(home):
    faces = {"Gran": [["gender", "woman"], ["hair", "white"]], "Tom": [["hat", "yes"]], "Mia": [["hair", "red"]]}
    moves = [{"is": "Titled", "title": "family", "cast": None}]
    moves += [{"is": "Described", "name": name, "looks": looks} for name, looks in faces.items()]
    moves += [{"is": "Closed"}, {"is": "Described", "name": "Tom", "looks": [["gender", ""]]}]
    (home / "saves").mkdir(parents=True)
    save = {"format": 2, "game": "new-cast", "setup": {"is": "Setup"}, "moves": moves}
    (home / "saves" / "1.json").write_text(json.dumps(save))
    assert "Tom's hair?" in run("resume", "--text", lines=["brown", "a girl"]).stdout
    assert load_cast("family", home / "casts").rows == (
        ("woman", "white", "no"),
        ("", "brown", "yes"),
        ("girl", "red", "no"),
    )
