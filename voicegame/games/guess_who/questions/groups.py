"""Describes several characters at once, each by no more than tells them from the rest."""

from collections.abc import Iterable, Sequence

from voicegame.games.guess_who.cast import Board, Cast, Has, Not
from voicegame.games.guess_who.opponent import splits
from voicegame.games.guess_who.questions.headers import wordings
from voicegame.games.guess_who.questions.phrasing import Mark, describe, label, looks, sketch
from voicegame.language.lexicon import data
from voicegame.language.words import join

# Up to so many can be kept in mind in full.
FEW_FACES = 4
# A group of more than this is parted again.
_GROUP = 5
# A comparison shares out so many traits among its faces, and one of many faces names so many.
_MOST_DIFFERENCES, _MOST_TELLING = 10, 4

_Marks = tuple[Mark, ...]


def descriptions(cast: Cast, board: Board) -> tuple[str, ...]:
    """A sentence for each of a few, or for each group of many."""
    if len(board) <= FEW_FACES:
        return _in_full(cast, cast.in_order(board))
    return tuple(_sentence(cast, group, shared) for group, shared in _groups(cast, board, ()))


def differences(cast: Cast, names: Sequence[str]) -> tuple[str, ...]:
    """For each of a few, what the others lack."""
    alike = _alike(cast, names)
    said = [_line("alike", join(same)) for same in alike if same[1:]]
    for same in alike if alike[1:] else ():
        others = frozenset(names) - {*same}
        own = [trait for trait in looks(same[0], cast) if not cast.fitting(trait) & others]
        marks = own[: _MOST_DIFFERENCES // len(alike)] or _marks(cast, same[0], frozenset(names))
        said.append(_line("sentence", _each(cast, same, marks)))
    return tuple(said)


def telling_traits(cast: Cast, board: Board) -> list[Has]:
    """A few traits that between them part the most pairs of characters."""
    chosen: list[Has] = []
    groups = [board]
    for _ in range(_MOST_TELLING):
        parted = {
            trait: sum(len(group & have) * len(group - have) for group in groups) for trait, have in cast.traits.items()
        }
        if not any(parted.values()):
            break
        chosen.append(max(parted, key=parted.__getitem__))
        have = cast.fitting(chosen[-1])
        groups = [part for group in groups for part in (group & have, group - have)]
    return chosen


def _line(name: str, *values: str) -> str:
    return str(data(f"phrasing.groups.{name}").format(*values))


def _alike(cast: Cast, names: Iterable[str]) -> list[list[str]]:
    """The names, with those who look the same put together."""
    found: dict[tuple[Has, ...], list[str]] = {}
    for name in names:
        found.setdefault(tuple(looks(name, cast)), []).append(name)
    return list(found.values())


def _each(cast: Cast, same: list[str], marks: Sequence[Mark]) -> str:
    if not marks:
        return _line("one", join(same), _line("nothing_more_plural" if same[1:] else "nothing_more"))
    return _line("one", join(same), sketch(marks, cast, plural=len(same) > 1))


def _in_full(cast: Cast, names: list[str]) -> tuple[str, ...]:
    if len(names) <= 1:
        return tuple(_line("only", name, describe(name, cast)) for name in names)
    shared = [trait for trait in looks(names[0], cast) if cast.fitting(trait).issuperset(names)]
    said = [_line("both" if len(names) == 2 else "all", sketch(shared, cast, plural=True))] if shared else []
    alike = _alike(cast, names)
    if len(alike) == 1:
        return (_line("alike", join(names)), *said)
    for same in alike:
        own = [trait for trait in looks(same[0], cast) if trait not in shared]
        plain = not own and not shared and len(same) == 1
        said += _in_full(cast, same) if plain else [_line("sentence", _each(cast, same, own))]
    return tuple(said)


def _groups(cast: Cast, board: Board, shared: _Marks) -> list[tuple[Board, _Marks]]:
    parts = _parts(cast, board) if len(board) > _GROUP or not shared else []
    if not parts:
        return [(board, shared)]
    return [group for mark in parts for group in _groups(cast, board & cast.fitting(mark), (*shared, mark))]


def _parts(cast: Cast, board: Board) -> Sequence[Mark]:
    """By the values of one column if it can be, since "red hair" is easier to keep in mind than "not glasses"."""
    useful = splits(cast, board)
    for column in cast.columns:
        values = [trait for trait in cast.traits if trait.column == column and trait in useful]
        if sum(useful[trait] for trait in values) == len(board) >= 2 * len(values):
            return values
    return [mark for trait in list(useful)[:1] for mark in (trait, Not(trait))]


def _sentence(cast: Cast, group: Board, shared: _Marks) -> str:
    # "Blue eyes" says "not brown eyes" already.
    valued = {mark.column for mark in shared if isinstance(mark, Has)}
    shared = tuple(
        m for m in shared if not (isinstance(m, Not) and isinstance(m.part, Has) and m.part.column in valued)
    )
    alike = _alike(cast, cast.in_order(group))
    if len(alike) == 1:
        return _line("sentence", _each(cast, alike[0], shared)) if shared else _line("alike", join(alike[0]))
    each = [_each(cast, same, _marks(cast, same[0], group)) for same in alike]
    # An "and" inside one character's part needs a longer pause between them.
    people = _line("pause" if any(f" {data('phrasing.words.and')} " in one for one in each) else "comma").join(each)
    heading = label(shared, cast, plural=True)
    return _line("group", heading[0].upper() + heading[1:], people) if shared else _line("sentence", people)


def _marks(cast: Cast, name: str, group: Board) -> _Marks:
    """The fewest things that leave only this character. What they have comes before what they lack."""
    marks: list[Mark] = []
    left, said = group, wordings(cast)
    while useful := splits(cast, left):
        own = [trait for trait in looks(name, cast) if trait in useful]
        if own:
            marks.append(min(own, key=lambda trait: (useful[trait], len(said[trait].rest.split()))))
        else:
            trait = max(useful, key=lambda trait: (name in cast.fitting(trait), useful[trait]))
            marks.append(trait if name in cast.fitting(trait) else Not(trait))
        left &= cast.fitting(marks[-1])
    # A later mark may have made an earlier one needless.
    for mark in tuple(marks):
        if group.intersection(*(cast.fitting(other) for other in marks if other != mark)) == left:
            marks.remove(mark)
    return tuple(marks)
