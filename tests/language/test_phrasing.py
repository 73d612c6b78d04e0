import random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.language.casts import CASTS, ODD_CASTS, meaning
from voicegame.games.guess_who.cast import AllOf, Among, AnyOf, Cast, Has, Not
from voicegame.games.guess_who.questions.phrasing import ask, describe, fact, predicate, topic, trait_phrases
from voicegame.games.guess_who.questions.reading import read_question, read_trait
from voicegame.language.words import join, words

PEOPLE = CASTS["people"]
EVERY_CAST = CASTS | ODD_CASTS


def questions(cast, pairs):
    """Every trait, with and without "not", and some pairs of them."""
    rng = random.Random(1)
    traits = list(cast.traits)
    single = [*traits, *map(Not, traits)]
    joined = [rng.choice([AllOf, AnyOf])(tuple(rng.sample(traits * 2 + single, 2))) for _ in range(pairs)]
    return [question for question in single + joined if cast.fitting(question)]


def reads_as(text, question, cast):
    read = read_question(text, cast).question
    return read is not None and cast.fitting(read) == cast.fitting(question)


@pytest.mark.parametrize("title", EVERY_CAST)
def test_every_question_reads_back(title):
    cast = EVERY_CAST[title]
    asked = [(ask(question, cast, variant), question) for variant, question in enumerate(questions(cast, 200))]
    assert [line for line, question in asked if not reads_as(line, question, cast)] == []


@pytest.mark.parametrize("title", ["people", "monsters", "family"])
def test_an_ordinary_cast_needs_no_clumsy_wording(title):
    lines = [ask(question, CASTS[title]) for question in questions(CASTS[title], 200)]
    assert [line for line in lines if "listed as" in line or "ticked" in line] == []


@pytest.mark.parametrize("title", ["people", "monsters", "family"])
@pytest.mark.parametrize("truth", [True, False])
def test_a_predicate_says_exactly_the_answer(title, truth):
    cast = CASTS[title]
    for question in questions(cast, 150):
        answer = question if truth else Not(question)
        if cast.fitting(answer):
            said = predicate(question, truth, cast)
            assert cast.fitting(read_trait(said, cast) or Among(())) == cast.fitting(answer), said


@pytest.mark.parametrize("title", EVERY_CAST)
def test_only_a_fact_may_hold_a_forbidden_word(title):
    cast = EVERY_CAST[title]
    lines = [describe(name, cast) for name in cast.names[:30]] + [topic(trait, cast) for trait in cast.traits]
    for question in questions(cast, 30):
        lines += [ask(question, cast), predicate(question, True, cast), predicate(question, False, cast)]
    assert [line for line in lines if {"yes", "no"} & set(words(line))] == []


@pytest.mark.parametrize(
    ("title", "question", "line"),
    [
        ("people", "glasses", "Does yours have glasses?"),
        ("people", "gender=woman", "Is yours a woman?"),
        ("people", "hair=red | hat", "Does yours have either red hair or a hat?"),
        ("people", "hair=black | hair=brown", "Does yours have either black hair or brown hair?"),
        ("people", "smiling | hat", "Does yours have either a smile or a hat?"),
        ("people", "hat & gender=woman", "Is yours a woman with a hat?"),
        ("people", "hat | hair=bald", "Is yours either bald or someone with a hat?"),
        ("monsters", "eyes=one", "Does yours have one eye?"),
        ("family", "sex=f", "Is yours a woman?"),
        ("family", "hair colour=none", "Is yours bald?"),
        ("family", "jumper=green", "Does yours have a green jumper?"),
        ("family", "job=engineer", "Is yours an engineer?"),
        ("family", "pet=cat", "Does yours have a cat?"),
        ("family", "age=7", "Is yours 7 years old?"),
        ("family", "can swim", "Can yours swim?"),
        ("family", "likes pizza", "Does yours like pizza?"),
        ("family", "sunglasses?", "Does yours have sunglasses?"),
        ("family", "tall", "Is yours tall?"),
        ("school", "is she a prefect?", "Is yours a prefect?"),
        ("school", "handed=left", "Is yours left handed?"),
    ],
)
def test_ask(title, question, line):
    assert ask(meaning(question), EVERY_CAST[title]) == line


def test_variants_differ_and_wrap_round():
    assert len({ask(Has("hat"), PEOPLE, variant) for variant in range(100)}) == 3


@pytest.mark.parametrize(
    ("question", "if_yes", "if_no"),
    [
        ("glasses", "glasses", "no glasses"),
        ("hat", "a hat", "no hat"),
        ("~hat", "no hat", "a hat"),
        ("gender=woman", "a woman", "not a woman"),
        ("hat | glasses", "a hat or glasses", "neither a hat nor glasses"),
        ("hat & glasses", "a hat and glasses", "not both a hat and glasses"),
        ("hat & ~glasses", "a hat and no glasses", "glasses or no hat"),
        ("gender=woman & hat", "a woman with a hat", "not a woman with a hat"),
        ("hair=black | hair=brown", "dark hair", "no dark hair"),
        ("~long hair & ~hair=bald", "short hair", "no short hair"),
        ("~beard & ~moustache", "neither a beard nor a moustache", "a beard or a moustache"),
    ],
)
def test_fact(question, if_yes, if_no):
    assert (fact(meaning(question), True, PEOPLE), fact(meaning(question), False, PEOPLE)) == (if_yes, if_no)


def test_a_fact_echoes_the_short_name_that_was_asked():
    question = read_question("is he clean-shaven", PEOPLE).question
    assert (fact(question, True, PEOPLE), fact(question, False, PEOPLE)) == ("clean shaven", "not clean shaven")


def test_a_list_of_names():
    names = Among(("Maria", "Hugo"))
    assert (fact(names, True, PEOPLE), fact(names, False, PEOPLE)) == ("Maria or Hugo", "neither Maria nor Hugo")
    assert predicate(names, False, PEOPLE) == "is neither Maria nor Hugo"
    assert ask(names, PEOPLE) == "Is yours either Maria or Hugo?"


def test_a_nested_question_keeps_its_grouping():
    question = meaning("gender=man & hat + glasses")
    assert predicate(question, True, PEOPLE) == "is a man, and has either a hat or glasses"
    assert predicate(question, False, PEOPLE) == "either isn't a man, or else has neither a hat nor glasses"


def test_topics_and_hints():
    traits = [Has("glasses"), Has("hair", "red"), Has("hat"), Has("hair", "bald")]
    assert [topic(trait, PEOPLE) for trait in traits] == ["glasses", "red hair", "a hat", "being bald"]
    assert {"glasses", "red hair", "hat", "woman"} <= set(trait_phrases(PEOPLE))


@pytest.mark.parametrize(
    ("looks", "line"),
    [
        (
            "gender=woman, hair=blond, eyes=green, curly hair=yes, long hair=yes, hat=yes, beard=no, smiling=yes",
            "a woman with long curly blond hair, green eyes, a hat and a smile",
        ),
        ("sex=m, hair=bald, hat=none, pet=cat", "a bald man with a cat"),
        ("fur=green, eyes=one, antennae=yes", "the one with green fur, one eye and antennae"),
        ("sex=f, job=doctor, can swim=yes", "a woman who is a doctor and can swim"),
        ("hat=yes, likes pizza=yes", "the one with a hat, who likes pizza"),
        ("hat=no", "the one with nothing to mark them out"),
    ],
)
def test_describe(looks, line):
    columns, row = zip(*(cell.split("=") for cell in looks.split(", ")), strict=True)
    assert describe("Maria", Cast(looks, ("Maria",), columns, (row,))) == line


def test_join():
    assert [join(items) for items in ("", "a", "ab", "abc")] == ["", "a", "a and b", "a, b and c"]
    assert join("abc", "or") == "a, b or c"


PIECES = [
    "hair",
    "has",
    "is",
    "a",
    "no",
    "not",
    "yes",
    "or",
    "red",
    "colour",
    "can",
    "likes",
    "age",
    "2",
    "{}",
    "?",
    "é",
]
TEXT = st.lists(st.sampled_from(PIECES) | st.text(min_size=1, max_size=3), min_size=1, max_size=3).map(" ".join)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.dictionaries(TEXT, st.just(("yes", "no")) | st.tuples(TEXT, TEXT), min_size=1, max_size=3))
@example({"Nò": ("yes", "no")})
def test_any_headers_and_cells_can_be_worded(columns):
    cast = Cast(repr(columns), ("Maria", "Hugo"), tuple(columns), tuple(zip(*columns.values(), strict=True)))
    assert describe("Maria", cast)
    for trait in cast.traits:
        assert ask(trait, cast).endswith("?")
        assert all((fact(trait, False, cast), topic(trait, cast)))
        assert not {"yes", "no"} & set(words(predicate(trait, False, cast)))
