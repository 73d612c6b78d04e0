"""Whole games, kept as scripts. After a change of wording, rewrite them with REWRITE=1 and read the diff."""

import os
from pathlib import Path

import pytest

from tests.sitting import NAMES, Sitting
from voicegame.host.settings import Settings

FOLDER = Path(__file__).parent / "transcripts"

SITTINGS = {
    "guess-who": {"game": "guess-who", "seed": 3, "level": "expert"},
    "forbidden-guess-who": {"game": "forbidden-guess-who", "seed": 2, "level": "easy"},
    "yes-or-no": {"seed": 2, "settings": Settings(played=NAMES)},
}


@pytest.mark.parametrize("name", SITTINGS)
def test_transcript(name):
    path = FOLDER / f"{name}.txt"
    table = Sitting(**SITTINGS[name])
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("> "):
            table.wait() if line == "> ..." else table.say(line[2:])
    played = "\n".join(table.script) + "\n"
    if os.environ.get("REWRITE"):
        path.write_text(played, encoding="utf-8")
    assert played == path.read_text(encoding="utf-8")
    assert table.logged("won")
    assert table.over
