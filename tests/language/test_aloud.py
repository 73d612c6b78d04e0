import pytest

from voicegame.games.guess_who.cast import Cast
from voicegame.games.guess_who.questions.names import sounds_of
from voicegame.games.reader.files import shipped_cards
from voicegame.language.aloud import aloud, unspoken


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Do you *really* like _cold_ peas?", "Do you really like cold peas?"),
        ("Is cake the best 🍰😀?", "Is cake the best?"),
        ("Is £3.75 a lot, or $1, or 50p?", "Is 3 pounds 75 a lot, or 1 dollar, or 50 pence?"),
        ("Would you like £2.5m?", "Would you like 2.5 million pounds?"),
        ("Is 9 > 4, and 1<2?", "Is 9 more than 4, and 1 less than 2?"),
        ("Is 8 - 3 = 2 + 3?", "Is 8 minus 3 equals 2 plus 3?"),
        ("What is 6 x 7, or 6*7?", "What is 6 times 7, or 6 times 7?"),
        ("Are you 8-10, and well-fed?", "Are you 8 to 10, and well-fed?"),
        ("Fish & chips, tea/coffee, 50%?", "Fish and chips, tea or coffee, 50 percent?"),
        ("Was Elizabeth II taller than Malcolm X?", "Was Elizabeth the Second taller than Malcolm X?"),
    ],
)
def test_symbols_are_read_as_a_person_would(written, said):
    assert aloud(written, {}) == said


def test_the_shipped_cards_have_no_symbol_that_goes_unsaid():
    assert unspoken(" ".join(q.replace("{answer}", "") for card in shipped_cards() for q in card.questions)) == ""
    assert unspoken("Is 2 > 1 🍕?") == "🍕"


def test_a_name_is_said_by_its_sound_and_the_casts_own_word_comes_first():
    cast = Cast("family", ("Niamh", "Aoife", "Ann", "Xavier"), ("hat",), (("yes",),) * 4, (("Aoife", "Ava"),))
    assert aloud("Niamh, Aoife, Ann or Xavier?", sounds_of(cast)) == "Neeve, Ava, Ann or Xavier?"
