"""The cards that ship keep to the house style."""

import re
from collections import Counter
from difflib import SequenceMatcher
from itertools import combinations

from voicegame.games.reader.cards import ECHO
from voicegame.games.reader.files import shipped_cards
from voicegame.language.forbidden import forbidden_in

CARDS = shipped_cards()
QUESTIONS = [question for card in CARDS for question in card.questions]


def words(text):
    return re.findall(r"[a-z']+", text.lower())


def frame(card):
    """How each question opens, which is what would be left of a template with its nouns swapped."""
    return [tuple(words(question)[:2]) for question in card.questions]


def test_two_piles_of_55():
    assert Counter(card.pile for card in CARDS) == {"child": 55, "adult": 55}
    assert {len(card.questions) for card in CARDS if card.pile == "child"} == {6}
    assert {len(card.questions) for card in CARDS if card.pile == "adult"} == {8, 9, 10}


def test_no_topic_or_question_comes_twice():
    for texts in ([card.topic for card in CARDS], QUESTIONS):
        assert [text for text, count in Counter(" ".join(words(t)) for t in texts).items() if count > 1] == []


def test_no_two_cards_share_a_template():
    for (one, a), (other, b) in combinations([(card.topic, frame(card)) for card in CARDS], 2):
        assert SequenceMatcher(None, a, b).ratio() <= 0.5, (one, other)


def test_questions_are_short_and_easy_for_a_voice():
    for question in QUESTIONS:
        assert len(question.split()) <= 12, question
        assert re.fullmatch(r"[A-Z][A-Za-z ,.?!'-]*[.?]", question.replace(ECHO, "Pizza")), question


def test_an_answer_is_thrown_back_alone_and_after_an_open_question():
    echoes = [(card.questions[i - 1], q) for card in CARDS for i, q in enumerate(card.questions) if ECHO in q]
    for before, question in echoes:
        assert re.match(re.escape(ECHO) + "[,.?!] ", question), question
        assert {"what", "what's", "which", "who", "where", "where's", "when", "how", "make"} & set(words(before)), (
            before
        )
    assert sum(any(ECHO in question for question in card.questions) for card in CARDS) > len(CARDS) / 2


def test_forbidden_words_are_rare_and_never_last():
    # The host's last word is the one that could echo into the player's turn.
    assert sum(bool(forbidden_in(question)) for question in QUESTIONS) <= 5
    assert [question for question in QUESTIONS if forbidden_in(words(question)[-1])] == []
