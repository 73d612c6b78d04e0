"""Describes many characters at once: in groups, and each by no more than tells them from the rest of theirs."""

from voicegame.games.guess_who.cast import AllOf, Board, Cast, Has, Not, Question
from voicegame.games.guess_who.opponent import splits
from voicegame.games.guess_who.questions.phrasing import predicate
from voicegame.language.lexicon import data
from voicegame.language.words import join

# A group of more than this is parted again.
_FEW = 4


def descriptions(cast: Cast, board: Board) -> tuple[str, ...]:
    """A sentence for each group."""
    return tuple(_sentence(cast, group, shared) for group, shared in _groups(cast, board, ())) if board else ()


def _groups(cast: Cast, board: Board, shared: tuple[Question, ...]) -> list[tuple[Board, tuple[Question, ...]]]:
    trait = next(iter(splits(cast, board)), None)
    if trait is None or len(board) <= _FEW:
        return [(board, shared)]
    have, lack = board & cast.fitting(trait), board - cast.fitting(trait)
    # "Is a man" is easier to keep in mind than "isn't a woman".
    rivals = (other for other in cast.traits if other.column == trait.column and lack <= cast.fitting(other))
    return _groups(cast, have, (*shared, trait)) + _groups(cast, lack, (*shared, next(rivals, Not(trait))))


def _sentence(cast: Cast, group: Board, shared: tuple[Question, ...]) -> str:
    lines = data("phrasing.groups")
    each = [(name, _marks(cast, name, group)) for name in cast.in_order(group)]
    people = join(lines["one"].format(name, _so(marks, cast)) if marks else name for name, marks in each)
    return str(lines["group"].format(_so(shared, cast), people) if shared else lines["all"].format(people))


def _marks(cast: Cast, name: str, group: Board) -> tuple[Question, ...]:
    """The fewest things that leave only this character. What they have comes before what they lack."""
    marks: list[Question] = []
    while useful := splits(cast, group):
        own: list[Has] = [trait for trait in useful if name in cast.fitting(trait)]
        marks.append(min(own, key=useful.__getitem__) if own else Not(max(useful, key=useful.__getitem__)))
        group &= cast.fitting(marks[-1])
    return tuple(marks)


def _so(marks: tuple[Question, ...], cast: Cast) -> str:
    return predicate(marks[0] if len(marks) == 1 else AllOf(marks), True, cast)
