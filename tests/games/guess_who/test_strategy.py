from fractions import Fraction
from functools import cache

from voicegame.games.guess_who.strategy import GUESS, best_split, wins, worth


def chance(split, mine, theirs, their_chance):
    if split == GUESS:
        return Fraction(1, mine)
    return sum(Fraction(left, mine) * (1 - their_chance(theirs, left)) for left in (split, mine - split))


@cache
def value(mine, theirs):
    """The game's value to the player to move, by a full search."""
    return max(chance(split, mine, theirs, value) for split in range(mine // 2 + 1))


@cache
def by_table(mine, theirs):
    return chance(best_split(mine, theirs), mine, theirs, best_reply)


@cache
def best_reply(mine, theirs):
    """The best that can be done against the table: any split, a guess, or a question that tells nothing."""
    waiting = [1 - by_table(theirs, mine)]
    return max(waiting + [chance(split, mine, theirs, by_table) for split in range(mine // 2 + 1)])


def test_the_table_is_worth_the_games_value_against_the_best_reply():
    first, second = by_table(23, 23), 1 - best_reply(23, 23)
    assert first == value(23, 23) == Fraction(296, 529)
    assert second == 1 - value(23, 23)
    assert (f"{float(first):.1%}", f"{float(second):.1%}") == ("56.0%", "44.0%")


def test_the_table_takes_the_most_even_of_the_best_moves():
    for mine in range(1, 41):
        for theirs in range(1, 41):
            best = [s for s in range(mine // 2 + 1) if chance(s, mine, theirs, value) == value(mine, theirs)]
            assert best_split(mine, theirs) == max(best)


def test_no_split_beats_the_table_on_big_boards():
    for mine in (100, 239, 500):
        for theirs in (3, 57, 128, 239, 499):
            rival = min(wins(theirs, split) + wins(theirs, mine - split) for split in range(1, mine))
            assert wins(mine, theirs) == mine * theirs - rival


def test_two_more_on_the_smaller_side_is_never_worse():
    sizes = [(mine, theirs) for mine in range(2, 70) for theirs in range(1, 70)]
    assert all(worth(s, *size) <= worth(s + 2, *size) for size in sizes for s in range(1, size[0] // 2 - 1))


def test_halving_is_not_always_best():
    assert best_split(10, 8) == 4
    assert best_split(9, 1) == GUESS
