"""Every line is used, none is missing, and each gets the values that it names."""

import ast
from pathlib import Path
from string import Formatter

import pytest

import voicegame
from voicegame.bundle import bundled, bundled_toml, read_toml
from voicegame.games import GAMES
from voicegame.language import model
from voicegame.language.forbidden import forbidden_in

TEXTS = [path.read_text(encoding="utf-8") for path in Path(voicegame.__file__).parent.rglob("*.py")]
SOURCE = [ast.parse(text) for text in TEXTS]
# The menu asks every game for these.
OF_EVERY_GAME = {f"{game.area}.{name}" for game in GAMES for name in ("title", "rules")}
OF_EVERY_GAME |= {f"{game.area}.blurb" for game in GAMES if not game.way_of}
# The first suggestions, for one and for a crowd.
OF_EVERY_GAME |= {"guess_who.suits", "game_night.suits"}
SMALL_TALK = {label.replace("=", ".") for label in model.load()[2]["labels"] if label.startswith("chat=")}


def wordings(kind):
    for path in sorted(bundled("prompts").glob("*/lines.toml" if kind == "lines" else "notices/*.toml")):
        lines, area = read_toml(path.parent, path.stem), path.parent.name if kind == "lines" else path.stem
        tables = {"": lines} | {name: table for name, table in lines.items() if isinstance(table, dict)}
        for mode, table in tables.items():
            for name, ways in table.items():
                for way in [ways] if isinstance(ways, str) else ways if isinstance(ways, list) else []:
                    yield f"{area if mode in ('', 'brief', 'smart_speaker') else mode}.{name}", area, way


def strings(node):
    return {part.value for part in ast.walk(node) if isinstance(part, ast.Constant) and isinstance(part.value, str)}


@pytest.mark.parametrize("folder", ["lines", "notices"])
def test_no_line_is_unused_or_missing(folder):
    keys = {key for key, _, _ in wordings(folder)}
    areas = {key.split(".")[0] for key in keys}
    named = {text for tree in SOURCE for text in strings(tree) if text.count(".") == 1 and " " not in text}
    assert keys - named == ((OF_EVERY_GAME | SMALL_TALK) - named if folder == "lines" else set())
    files = {text for text in named if text.endswith((".toml", ".json", ".css", ".js", ".html", "."))}
    assert {text for text in named - files if text.split(".")[0] in areas} - keys == set()


def test_each_line_gets_the_values_that_it_names():
    needs = {}
    for key, _, way in (*wordings("lines"), *wordings("notices")):
        needs.setdefault(key, set()).update(name for _, name, _, _ in Formatter().parse(way) if name)
    checked = 0
    for call in (node for tree in SOURCE for node in ast.walk(tree) if isinstance(node, ast.Call) and node.args):
        given = {keyword.arg for keyword in call.keywords}
        if getattr(call.func, "attr", getattr(call.func, "id", "")) in (
            "say",
            "add",
            "phrase",
            "miss",
            "quip",
            "notice",
            "Problem",
        ):
            for key in strings(call.args[0]) & set(needs) if None not in given else ():
                assert needs[key] <= given, key
                checked += 1
    assert checked > 200


def test_nothing_that_forbidden_guess_who_can_say_holds_a_forbidden_word_but_the_slips():
    every = [*wordings("lines"), *wordings("notices")]
    own = {key for key, area, _ in every if area == "forbidden_guess_who"}
    shared = ("common.", "guess_who.", "speaker.", "store.")
    # Guess Who's own rules are never told in the other game.
    sayable = [
        (key, way)
        for key, area, way in every
        if key not in ("guess_who.rules", "guess_who.blurb")
        and (area == "forbidden_guess_who" or (key.startswith(shared) and key not in own))
    ]
    assert len(sayable) > 200
    assert {key for key, way in sayable if forbidden_in(way)} == {"guess_who.slip_yes", "guess_who.slip_no"}
    assert not any("{fact}" in way for key, way in sayable if "slip" not in key)


def test_a_bait_never_imitates_a_real_request_to_repeat():
    lines = bundled_toml("prompts/forbidden_guess_who/lines.toml")["guess_who"]
    assert all(way.startswith("Time out") for way in lines["missed"])
    assert not any(word in way.lower() for way in lines["bait"] for word in ("time out", "catch", "again", "missed"))
