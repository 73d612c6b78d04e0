"""Finds characters' names in what was said."""

from collections.abc import Sequence
from functools import lru_cache

from voicegame.games.guess_who.cast import Cast
from voicegame.games.guess_who.questions.vocabulary import vocabulary
from voicegame.language.lexicon import key, known_words, listed, longest, spell, stem
from voicegame.language.names import distance, respelt, sound_of
from voicegame.language.words import LONGEST


@lru_cache(maxsize=8)
def sounds_of(cast: Cast) -> dict[str, str]:
    """How to say each name that English spelling would get wrong. The cast's own word for it comes first."""
    said = {name: " ".join(map(respelt, name.split())) for name in cast.names}
    return {name: sound for name, sound in said.items() if sound != name} | dict(cast.sounds)


def spoken_names(cast: Cast) -> tuple[str, ...]:
    return (*cast.names, *sounds_of(cast).values())


@lru_cache(maxsize=8)
def name_phrases(cast: Cast) -> dict[str, tuple[str, ...]]:
    """Each whole name, and each telling word of a longer one, with the characters that it could mean."""
    whole: dict[str, tuple[str, ...]] = {}
    parts: dict[str, tuple[str, ...]] = {}
    for name, written in (*zip(cast.names, cast.names, strict=True), *sounds_of(cast).items()):
        said = [word.removesuffix("'s") for word in spell(written)]
        if written != name and " ".join(said) in whole:
            continue
        whole[" ".join(said)] = (*whole.get(" ".join(said), ()), name)
        for word in dict.fromkeys(said):
            if len(word) > 2 and written == name and not is_common(word, cast):
                parts[word] = (*parts.get(word, ()), name)
    return parts | whole


def name_at(said: Sequence[str], start: int, cast: Cast) -> tuple[int, tuple[str, ...]]:
    """The length in words of the name at `start`, or 0, and whom it could mean."""
    bare = [word.removesuffix("'s") for word in said[start : start + 8]]
    size = longest(name_phrases(cast), bare, 0)
    return size, name_phrases(cast)[" ".join(bare[:size])] if size else ()


def is_common(word: str, cast: Cast) -> bool:
    """Whether a word means something besides a name."""
    return stem(word) in known_words() or stem(word) in vocabulary(cast).words or stem(word) in listed("names.common")


def near_names(heard: str, cast: Cast) -> tuple[str, ...]:
    """The names that a recogniser might have written this way: one, or several that are as close."""
    sound = sound_of(heard)
    if len(sound) < 2 or any(letter.isdigit() for letter in heard):
        return ()
    allowed = 0 if len(sound) < 3 else 0.5 if len(sound) < 5 else 1 if len(sound) < 8 else 1.5
    close: dict[str, float] = {}
    for phrase, names in name_phrases(cast).items():
        other = sound_of(phrase)
        if abs(len(other) - len(sound)) <= 2 and (apart := distance(sound, other)) <= allowed:
            close |= {name: min(apart, close.get(name, apart)) for name in names}
    return tuple(name for name in cast.names if close.get(name, 9) == min(close.values(), default=0))


def stands_as_name(said: Sequence[str], start: int, end: int) -> bool:
    """Whether a name that is also a word ("Will", "Ginger") stands where only a name would."""
    before = start == 0 or stem(said[start - 1]) in listed("names.before")
    after = end == len(said) or said[end - 1].endswith("'s") or stem(said[end]) in listed("names.after")
    return before and after and key(" ".join(said[:start][-2:])) not in listed("names.never_before")


def find_names(text: str, cast: Cast) -> list[str]:
    """The names mentioned, in order. A word that could be either of two names gives both."""
    said = spell(text) if len(text) <= LONGEST else []
    found: list[str] = []
    start = 0
    while start < len(said):
        size, names = name_at(said, start, cast)
        if size == 1 and is_common(said[start], cast) and not stands_as_name(said, start, start + 1):
            names = ()
        elif not size:
            size, names = _near_name_at(said, start, cast)
        found += names
        start += size or 1
    return list(dict.fromkeys(found))


def _near_name_at(said: Sequence[str], start: int, cast: Cast) -> tuple[int, tuple[str, ...]]:
    """A near miss counts only where a name would stand. A recogniser may split one: "in grid"."""
    for size in (1, 2):
        heard = [word.removesuffix("'s") for word in said[start : start + size]]
        placed = len(heard) == size and stands_as_name(said, start, start + size)
        if placed and not all(is_common(word, cast) for word in heard) and (names := near_names(" ".join(heard), cast)):
            return size, names
    return 0, ()
