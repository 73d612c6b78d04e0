"""The computer's choice of move, made from a view that lacks the other player's card."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from random import Random

from voicegame.games.guess_who.cast import AllOf, AnyOf, Board, Cast, Has, Question
from voicegame.games.guess_who.rules import Rules
from voicegame.games.guess_who.strategy import GUESS, worth
from voicegame.host.settings import Level

# A wide cast has too many pairs of traits to try them all in time; the most even ones give every useful split.
PAIRED_TRAITS = 40
# How often `easy` asks something that it could have worked out.
WHIM = 0.45
# How often `normal`, down to two and about to be beaten, dares to toss a coin.
NERVE = 0.3


@dataclass(frozen=True)
class View:
    cast: Cast
    board: Board
    # The rival's board as the public questions and answers leave it.
    rival_board: Board
    # Both cards came from one deck, so the rival has flipped their own as well.
    one_deck: bool
    asked: tuple[Question, ...]


def view_of(rules: Rules, player: str) -> View:
    asked = tuple(clue.question for clue in rules.clues if clue.asker == player)
    return View(rules.setup.cast, rules.board(player), rules.public_board(rules.other(player)), rules.dealt, asked)


def choose(view: View, level: Level, rng: Random) -> Question | str:
    """A question, or the name to guess."""
    question = {"easy": _easy, "normal": _normal, "expert": _expert}[level](view, rng)
    return question or rng.choice(view.cast.in_order(view.board))


def splits(cast: Cast, board: Board) -> dict[Has, int]:
    """The traits that still split the board, the most even first, each with how many have it."""
    counts = {trait: len(names & board) for trait, names in cast.traits.items()}
    useful = [(trait, count) for trait, count in counts.items() if 0 < count < len(board)]
    return dict(sorted(useful, key=lambda item: abs(2 * item[1] - len(board))))


def _easy(view: View, rng: Random) -> Question | None:
    useful = list(splits(view.cast, view.board))
    needless = [trait for trait in view.cast.traits if trait not in view.asked and trait not in useful]
    choices = needless if needless and rng.random() < WHIM else useful
    return rng.choice(choices) if choices else None


def _normal(view: View, rng: Random) -> Question | None:
    size = len(view.board)
    if size == 2 and max(_rival_sizes(view)) == 1 and rng.random() < NERVE:
        return None
    smaller = {trait: min(count, size - count) for trait, count in splits(view.cast, view.board).items()}
    good_enough = 0.8 * max(smaller.values(), default=0)
    sensible = [trait for trait, count in smaller.items() if count >= good_enough]
    return rng.choice(sensible) if sensible else None


def _expert(view: View, rng: Random) -> Question | None:
    size, rivals = len(view.board), _rival_sizes(view)
    by_split: dict[int, list[Question]] = {}
    for question, count in _questions(view):
        if 0 < count < size:
            by_split.setdefault(min(count, size - count), []).append(question)

    def chance(split: int) -> float:
        # Rounded so that equal chances tie, and the most even split wins.
        return round(sum(odds * worth(split, size, rival) / rival for rival, odds in rivals.items()), 9)

    # Two more on the smaller side is never worse, so only the most even split of each parity can be best.
    contenders = {split % 2: split for split in sorted(by_split)}.values()
    split = max([*contenders, GUESS], key=lambda split: (chance(split), split))
    if split == GUESS:
        return None
    return rng.choice([q for q in by_split[split] if isinstance(q, Has)] or by_split[split])


def _rival_sizes(view: View) -> Counter[int]:
    """The size of the rival's board, counted over each card that the rival might hold."""
    return Counter(
        max(1, len(view.rival_board) - (view.one_deck and character in view.rival_board)) for character in view.board
    )


def _questions(view: View) -> Iterator[tuple[Question, int]]:
    """Questions that a listener can follow, of one trait or two, each with how many it is true for."""
    useful = splits(view.cast, view.board)
    yield from useful.items()
    wanted = set(range(len(view.board))) - {min(count, len(view.board) - count) for count in useful.values()}
    paired = set(list(useful)[:PAIRED_TRAITS])
    traits = [(trait, names & view.board) for trait, names in view.cast.traits.items() if trait in paired]
    for (one, ones), (two, twos) in combinations(traits, 2):
        both = len(ones & twos)
        for join, count in ((AllOf, both), (AnyOf, len(ones) + len(twos) - both)):
            if min(count, len(view.board) - count) in wanted:
                yield join((one, two)), count
