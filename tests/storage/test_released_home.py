"""A home, and matches of random play, as the last release of format 2 wrote them. They are never regenerated.

`as-read.json` is what that release itself made of them.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.program import run
from voicegame.games import GAMES
from voicegame.games.guess_who.files.casts import all_casts
from voicegame.games.reader.files import folder_cards
from voicegame.storage import photos
from voicegame.storage.store import Store, record_of

RELEASE = Path(__file__).parents[1] / "saves/release-2"
AS_READ = json.loads((RELEASE / "as-read.json").read_text())
FACTS = {
    "moves": lambda rules: len(rules.moves),
    "phase": lambda rules: rules.phase,
    "turn": lambda rules: rules.turn,
    "held": lambda rules: dict(rules.held),
    "score": lambda rules: dict(rules.score),
    "boards": lambda rules: {player: sorted(rules.board(player)) for player in rules.held},
    "players": lambda rules: [[player.colour, player.age, player.name] for player in rules.players],
    "answerer": lambda rules: rules.answerer.colour,
    "squares": lambda rules: {player.colour: rules.square(player.colour) for player in rules.players},
    "lives": lambda rules: {player.colour: rules.lives(player) for player in rules.players},
}


def lost(old, new, at=""):
    """Where the new record lacks something of the old. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [place for name in old for place in lost(old[name], new.get(name), f"{at}.{name}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [
            place for index, pair in enumerate(zip(old, new, strict=True)) for place in lost(*pair, f"{at}.{index}")
        ]
    return [] if old == new else [at]


@pytest.mark.parametrize("name", AS_READ["saves"])
def test_a_match_stands_where_it_stood_and_is_saved_again_whole(home, name):
    (home / "saves").mkdir(parents=True)
    old = json.loads(Path(shutil.copy(RELEASE / "matches" / name, home / "saves")).read_text())
    [playing] = Store(home).load_matches(GAMES)
    assert {fact: FACTS[fact](playing.match.rules) for fact in AS_READ["saves"][name]} == AS_READ["saves"][name]
    assert lost(old, {"format": 2, **record_of(playing)}) == []


def test_the_home_opens_whole_and_plays_on(home):
    shutil.copytree(RELEASE / "home", home)
    assert [playing.game.name for playing in Store(home).load_matches(GAMES)] == AS_READ["unfinished"]
    assert lost(AS_READ["people"], [json.loads(line) for line in run("people").stdout.splitlines()]) == []
    assert "Bernard" in run("resume", "--text").stdout
    casts = {
        cast.title: {
            "rows": [list(row) for row in cast.sheet()],
            "photos": [name for name, path in cast.photos if photos.url_of(Path(path))],
        }
        for cast in all_casts(home / "casts")[0][2:]
    }
    assert casts == AS_READ["casts"]
    cards = {card.key: [card.pile, card.topic, *card.questions] for card in folder_cards(home / "cards")[0]}
    assert cards == AS_READ["cards"]
    assert not (home / "set-aside").exists()


@pytest.mark.parametrize("name", ["household.json", "settings.json"])
def test_what_is_written_over_keeps_all_that_it_held(home, name):
    shutil.copytree(RELEASE / "home", home)
    run("play", "yes-or-no", "--text", "--players", "red:adult:Ines", "--captions", lines=["cake"])
    old, new = (json.loads((folder / name).read_text()) for folder in (RELEASE / "home", home))
    assert new != old
    grown = {field: value[: len(old.get(field, ()))] for field, value in new.items() if isinstance(value, list)}
    assert {place.split(".")[1] for place in lost(old, new | grown)} <= {"captions", "last_table"}
