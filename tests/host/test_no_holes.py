"""No cast, card or name that the game accepts puts a hole or a traceback in a spoken line."""

import re
from contextlib import contextmanager
from pathlib import Path
from string import Formatter
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st

from tests.sitting import NAMES, Sitting
from voicegame.commands.play import _players
from voicegame.games.guess_who.files.casts import read_cast
from voicegame.games.guess_who.questions.phrasing import ask
from voicegame.games.reader.files import read_cards
from voicegame.host import host, narrator
from voicegame.host.events import Joined, Say
from voicegame.language.aloud import aloud
from voicegame.notices import Problem
from voicegame.storage.spreadsheets.sheet import sheet_of

ODD = """hat|has|no|not|is|a|the|can|of|s|and|with|hair|age|number of|colour|favourite|likes|none|yes|he|my|0|1|2.5|man
|red|{}|{name}|{0}|{|%s|\\1|(|*|?|...|-|_|'|&|😀|★|½|李|Zoë|O'Neil|<b>|a, b|x/y|İ|ß|\u0301|ﾞ"""
WORD = st.sampled_from(ODD.replace("\n", "").split("|"))
TEXT = st.one_of(WORD, st.lists(WORD, min_size=2, max_size=3).map(" ".join), st.text(min_size=1, max_size=5))
SEEDED = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    phases=[Phase.generate],
    suppress_health_check=[HealthCheck.filter_too_much, HealthCheck.too_slow],
)


def audible(text):
    return any(letter.isalnum() for letter in aloud(str(text), {}))


@contextmanager
def watched():
    """Fails when a line is filled in with something that the voice would leave out."""

    def wording(state, key, values):
        line = narrator.wording(state, key, values)
        fields = [{name for _, name, _, _ in Formatter().parse(way) if name} for way in narrator.wordings(state, key)]
        assert all(audible(values[name]) for name in set.intersection(*fields)), (key, values, line)
        return line

    with patch.object(host, "wording", wording):
        yield


def talk(table, *lines):
    for line in lines:
        if not table.over:
            table.say(line) if line else table.wait()
            assert all(audible(action.text) for action in table.actions if isinstance(action, Say)), table.script[-3:]


def accepted(read, rows):
    try:
        checked = read(sheet_of(Path("ours.csv"), rows))
    except Problem:
        checked = None
    assume(checked and not checked.findings.errors)
    return checked


@SEEDED
@given(st.lists(TEXT, min_size=6, max_size=6), st.sampled_from(["guess-who", "forbidden-guess-who"]))
def test_any_cast(texts, game):
    name, flag, column, *values = texts
    rows = [["name", flag, column], [name, "yes", values[0]], ["Bartholomew", "no", values[1]]]
    rows += [["Ursula", "no", values[2]], ["Quentin", "yes", ""]]
    cast = accepted(read_cast, rows).cast
    questions = [ask(trait, cast) for trait in cast.traits]
    for question in questions:
        # Whatever the trait is called, something of it is heard after the opening words.
        assert re.fullmatch(r"\w+ \w+( have)?( an?)?\W*", aloud(question, {})) is None or re.search(
            r"\b(an?|has|have|with|the|my|he|can|is)\b", f"{flag} {column} {' '.join(values)}"
        ), question
    with watched():
        table = Sitting(game, cast=cast, casts=(cast,), level="expert")
        talk(table, "what's my card", "describe everyone", "more", "what can I ask", "hint", f"describe {name}")
        for question in questions[:2]:
            talk(table, question, "check my card", "who's left", "what have I asked")
        talk(table, f"Is it {cast.names[0]}?", "final answer")


@SEEDED
@given(st.lists(TEXT, min_size=4, max_size=4), st.sampled_from(["yes-or-no", "knockout"]))
def test_any_card(texts, game):
    topic, question, echo, answer = texts
    rows = [["pile", "topic", "question"], ["adult", topic, question], ["", "", f"{{answer}} {echo}"], ["", "", "Why?"]]
    cards = tuple(card for _, card in accepted(read_cards, [*rows, ["child", "tea", "Milk?"]]).cards)
    with watched():
        table = Sitting(game, cards=cards, players=_players("red,blue"), level="expert")
        talk(table, answer, "repeat", "pizza", answer, "", "ready", "jam", "yes", "", "ready")


@pytest.mark.parametrize("game", NAMES)
@settings(SEEDED, max_examples=20)
@given(TEXT, TEXT, TEXT)
def test_any_name(game, flagged, phoned, said):
    try:
        players = _players(f"red:child:{flagged},blue:adult:Bartholomew")
    except Problem:
        assume(False)
    with watched():
        table = Sitting(game, players=players)
        table.send(Joined("green", name=phoned))
        talk(table, "yes", "", f"add {said}", "yes", "who's playing", "score", "whose turn is it", "ready", "no", "")
        talk(table, f"rename blue to {said}", "yes", "what are the records", "skip red", "score")
