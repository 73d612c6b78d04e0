import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.language.casts import CASTS, meaning, wordings
from voicegame.games.guess_who.cast import Among, Has
from voicegame.games.guess_who.questions.statements import answer_to
from voicegame.language.replies import read_answer

PEOPLE = CASTS["people"]


def test_replies_with_no_question():
    assert [(kind, text) for kind, text in wordings("replies") if read_answer(text) != kind] == []


def test_replies_read_against_a_question():
    rows = [(*heading.split(" -> "), text) for heading, text in wordings("answers")]
    assert [row for row in rows if answer_to(row[2], PEOPLE, meaning(row[0])) != row[1]] == []


def test_a_question_never_turns_a_plain_reply_round():
    for kind, text in wordings("replies"):
        if kind in ("yes", "no"):
            assert answer_to(text, PEOPLE, Has("scarf")) in (kind, "other"), text


@pytest.mark.parametrize(("text", "kind"), [("okay", "yes"), ("go ahead", "yes"), ("not yet", "no")])
def test_willingness_answers_only_a_control_question(text, kind):
    assert read_answer(text) == kind
    assert answer_to(text, PEOPLE, Has("hat")) == "other"


def test_a_trait_says_nothing_of_a_list_of_names():
    assert answer_to("she has a hat", PEOPLE, Among(("Maria", "Hugo"))) == "other"
    assert answer_to("it is", PEOPLE, Among(("Maria", "Hugo"))) == "yes"


@pytest.mark.parametrize(
    ("title", "question", "text", "kind"),
    [
        ("monsters", "eyes=one", "it has three", "no"),
        ("monsters", "eyes=one", "just one", "yes"),
        ("monsters", "fur=green", "it's purple", "no"),
        ("monsters", "fur=green", "green as grass", "yes"),
        ("family", "can swim", "she can", "yes"),
        ("family", "can swim", "she can't swim", "no"),
        ("family", "job=doctor", "she's a teacher", "no"),
        ("family", "hat=red", "she has no hat", "no"),
        ("family", "hat=red", "she has a hat", "other"),
        ("family", "likes pizza", "she loves pizza", "yes"),
    ],
)
def test_statements_about_other_casts(title, question, text, kind):
    assert answer_to(text, CASTS[title], meaning(question)) == kind


@pytest.mark.parametrize("text", ["yet", "yen", "know", "now", "nose", "note", "knot", "", "?!", "yes " * 200])
def test_nothing_near_yes_or_no_is_taken_for_it(text):
    assert answer_to(text, PEOPLE, Has("hat")) == "other"


WORDS = sorted({word for name in ("replies", "answers") for _, text in wordings(name) for word in text.split()})


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=6), st.sampled_from(["hat", "hat | ~hair=red"]))
def test_nothing_said_before_a_last_correction_counts(said, question):
    assert answer_to(" ".join(said) + ", I mean, no", PEOPLE, meaning(question)) in ("no", "repeat")
    assert answer_to(" ".join(said), PEOPLE, meaning(question)) in ("yes", "no", "unsure", "repeat", "other")
