import pytest

from voicegame.language.english import a, plural, with_s, without_s


@pytest.mark.parametrize(
    "pair",
    ["hat hats", "carry carries", "tie ties", "day days", "fox foxes", "go goes", "watch watches", "dress dresses"],
)
def test_the_ending_goes_on_and_comes_off(pair):
    one, many = pair.split()
    assert (with_s(one), without_s(many), without_s(one)) == (many, one, one)


def test_odd_plurals_and_articles():
    assert [plural(noun) for noun in ("woman", "human", "elf", "pirate")] == ["women", "humans", "elves", "pirates"]
    assert [a(noun) for noun in ("owl", "unicorn", "hour", "hat")] == ["an owl", "a unicorn", "an hour", "a hat"]
