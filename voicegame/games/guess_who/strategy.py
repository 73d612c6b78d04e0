"""The best play in Guess Who when only the sizes of the two boards matter.

After Nica, "Optimal Strategy in 'Guess Who?'" (arXiv 1509.03327), but here a guess takes a turn and a wrong one loses.
"""

from functools import cache

GUESS = 0


@cache
def wins(mine: int, theirs: int) -> int:
    """Of the `mine * theirs` equally likely pairs of cards, how many the player to move wins under best play."""
    return worth(best_split(mine, theirs), mine, theirs)


def worth(split: int, mine: int, theirs: int) -> int:
    """`wins`, after a question that is true for `split` characters, or after a guess."""
    if split == GUESS:
        return theirs
    return mine * theirs - wins(theirs, split) - wins(theirs, mine - split)


def best_split(mine: int, theirs: int) -> int:
    """The table of moves. Among equally good ones it takes the most even split."""
    # No other split is ever better than these two, as the tests show against a full search.
    splits = [split for split in (mine // 2, mine // 2 - 1) if split > 0]
    return max([*splits, GUESS], key=lambda split: worth(split, mine, theirs))
