import re

import pytest

from voicegame.bundle import read_toml
from voicegame.games.catch_the_host.door import PATTERNS
from voicegame.games.catch_the_host.questions import book, fits, trick
from voicegame.language.forbidden import forbidden_in

LINES = [line for kind in book("kinds") for line in kind["answers"].splitlines()]


def best(question):
    return next(kind for kind in fits(question, trick(question, "")) if kind)


def test_there_are_enough_for_a_month_and_none_slips_by_accident():
    assert len({*LINES}) > 20 * 30
    assert not [
        line for line in (*LINES, *(way for _, *ways in book("openings") for way in ways)) if forbidden_in(line)
    ]
    assert all(len(forbidden_in(way)) == 1 for kind in book("slips").values() for ways in kind.values() for way in ways)


def test_every_blank_is_one_that_its_pattern_fills():
    for kind in book("kinds"):
        assert {*re.findall(r"{(\w+)}", kind["answers"])} <= {*re.findall(r"\?P<(\w+)>", kind.get("asks", ""))}


def test_nothing_else_that_it_says_between_questions_could_be_rung_for():
    lines = read_toml(PATTERNS.folder, "lines")
    spoken = {key for key, ways in lines.items() if forbidden_in(" ".join([ways] if isinstance(ways, str) else ways))}
    assert spoken == {"welcome", "welcome_solo"}


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Who taught you to drive?", "My Auntie Doris."),
        ("Um, so where d'you keep your socks?", "Under the stairs."),
        ("How many pillows do you have?", "Seventeen pillows, and one spare."),
        ("When did you last have hiccups?", "The winter before last."),
        ("Nobody ever asks, so how are you?", "Fully charged, thank you."),
        ("If you had arms, what would you do first?", "Put the kettle on."),
        ("what's your favorite color", "Tartan."),
        ("Tea or coffee?", "coffee, every time."),
        ("Are you a boy or a girl?", "I'm a voice in a box."),
        ("Do you like your job?", "Life would be dull without my job."),
        ("You've got a dog, haven't you?", "I keep a dust bunny instead."),
        ("Into what?", "Nothing that I could admit to."),
        ("Is my sister stupid?", "I'll leave that one well alone."),
        ("Can I play with matches?", "That's not up to me. I only work here."),
    ],
)
def test_an_answer_fits_its_kind_of_question(question, answer):
    assert answer in [fit.text for fit in best(question)]


@pytest.mark.parametrize(
    ("question", "yes", "no"),
    [
        ("Do you snore?", "I do", "I don't"),
        ("Would you eat a worm?", "I would", "I wouldn't"),
        ("Can't you juggle?", "I can", "I can't"),
        ("You're a cat, aren't you?", "I am", "I'm not"),
        ("You just yawned, didn't you?", "I did", "I didn't"),
        ("Ever been to Spain?", "I have", "I haven't"),
        ("Was it tasty?", "it was", "it wasn't"),
    ],
)
def test_a_closed_question_is_answered_with_its_own_verb(question, yes, no):
    assert {(fit.yes, fit.openings[0]) for fit in best(question)} == {(True, yes), (False, no)}


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        ("In the fridge?", "echo"),
        ("Did you say the fridge?", "echo"),
        ("Really?", "doubt"),
        ("You like cheese, don't you?", "tag"),
        ("Did you just say yes?", "accusation"),
        ("Are you ready?", "innocent"),
        ("What's the opposite of no?", "dare"),
        ("Where is the fridge?", ""),
        ("How are you?", ""),
        ("Do you like cheese?", ""),
    ],
)
def test_it_knows_a_trick(question, kind):
    assert trick(question, "In the fridge, next to the butter.") == kind


@pytest.mark.parametrize(
    "question", ["Do you like saying yes?", "Do you like poo?", "Pizza or no?", "Do you like {thing}?"]
)
def test_it_says_back_nothing_rude_or_forbidden(question):
    said = " ".join(fit.text for kind in fits(question) for fit in kind)
    assert not forbidden_in(said) and not re.search(r"\bpoo\b|{", said)
