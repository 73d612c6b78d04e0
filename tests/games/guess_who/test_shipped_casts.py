"""The casts that ship make a good game, and a good game aloud."""

from itertools import combinations, product

import pytest

from voicegame.games.guess_who.cast import AllOf, AnyOf, Has
from voicegame.games.guess_who.files.casts import all_casts, load_cast
from voicegame.games.guess_who.questions.names import find_names
from voicegame.language.forbidden import FORBIDDEN
from voicegame.language.names import sound_alike

each_cast = pytest.mark.parametrize("cast", all_casts(None)[0], ids=lambda cast: cast.title)


@each_cast
def test_24_characters_who_differ_in_more_than_one_way(cast):
    assert len(cast.names) == 24
    assert min(sum(x != y for x, y in zip(a, b, strict=True)) for a, b in combinations(cast.rows, 2)) >= 3


@each_cast
def test_a_mix_of_safe_and_bold_questions(cast):
    sizes = [len(board) for board in cast.traits.values()]
    assert sum(10 <= size <= 14 for size in sizes) >= 4
    assert sum(3 <= size <= 5 for size in sizes) >= 4
    assert 3 <= min(sizes) <= max(sizes) <= 14


@each_cast
def test_no_name_sounds_like_another_or_like_a_word_of_the_game(cast):
    game_words = {*FORBIDDEN, *cast.columns, *sum(cast.rows, ()), "bling", "referee", "repeat", "help", "quit", "wait"}
    pairs = [*combinations(cast.names, 2), *product(cast.names, game_words)]
    assert [pair for pair in pairs if sound_alike(*pair)] == []
    assert [name for name in cast.names if name.lower().startswith(("no", "ye", "jes"))] == []


@each_cast
def test_each_name_is_found_in_a_guess(cast):
    assert [find_names(f"is it {name.lower()}", cast) for name in cast.names] == [[name] for name in cast.names]


@pytest.mark.parametrize(
    ("title", "trait", "never_with"),
    [
        ("neighbours", Has("hair", "bald"), ["long hair", "curly hair", "hat"]),
        ("neighbours", Has("gender", "woman"), ["beard", "moustache"]),
        ("monsters", Has("spots"), ["stripes"]),
        ("monsters", Has("antennae"), ["horns", "crown"]),
    ],
)
def test_looks_are_plausible(title, trait, never_with):
    cast, others = load_cast(title), tuple(map(Has, never_with))
    assert all(map(cast.fitting, (trait, *others)))
    assert not cast.fitting(AllOf((trait, AnyOf(others))))
