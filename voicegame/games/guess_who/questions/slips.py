"""Mends slips of the finger, the tongue and the recogniser, where only one thing can have been meant."""

from functools import cache, lru_cache

from voicegame.games.guess_who.questions.headers import wordings
from voicegame.games.guess_who.questions.names import is_common, name_at
from voicegame.games.guess_who.questions.vocabulary import Vocabulary
from voicegame.language.lexicon import data, entries, inverted, key, known_words, listed, longest, spell, stem
from voicegame.language.words import words


def mend(said: list[str], known: Vocabulary) -> list[str]:
    whole = [word for index, word in enumerate(said) if not _is_false_start(word, said[index + 1 : index + 3], known)]
    return _rehear([part for word in whole for part in _retype(word, known)], known)


def _is_false_start(word: str, following: list[str], known: Vocabulary) -> bool:
    """Such as "gla" in "gla... glasses"."""
    begins = any(later != word and later.startswith(word) for later in following)
    return begins and not is_common(word, known.cast) and not name_at([word], 0, known.cast)[0] and word.isalpha()


def _rehear(said: list[str], known: Vocabulary) -> list[str]:
    """Puts right what a recogniser mishears, unless the cast has a use for those very words."""
    mishearings = inverted("lexicon.mishearings")
    stems = [stem(word) for word in said]
    mended: list[str] = []
    start = 0
    while start < len(said):
        size = longest(mishearings, stems, start, 4)
        heard = stems[start : start + size]
        meant = mishearings[" ".join(heard)].split() if size else []
        odd = set(heard) - set(map(stem, meant))
        own_word = len(odd) == 1 and odd <= known.phrases - listed("traits.columns.parts")
        theirs = own_word or longest(known.phrases, stems, start) >= size
        if size and not theirs and not (size == 1 and name_at(said, start, known.cast)[0]):
            mended += meant
            start += size
        else:
            mended.append(said[start])
            start += 1
    return mended


@cache
def _misheard_words() -> frozenset[str]:
    return frozenset(word for phrase in inverted("lexicon.mishearings") for word in phrase.split())


@lru_cache(maxsize=8)
def _targets(known: Vocabulary) -> list[str]:
    """The words that matter in this cast, in each of their spellings."""
    text = " ".join([*data("traits.same"), *data("lexicon.spellings").values(), *data("traits.defined")])
    text += " ".join(f" {wording.rest}" for wording in wordings(known.cast).values())
    own = {word for word in words(text) if key(word) in known.words}
    return sorted(word for word in own | {*entries(data("lexicon.often_mistyped"))} if len(word) > 3)


def _retype(word: str, known: Vocabulary) -> list[str]:
    """Short words have too many neighbours, so theirs may only swap or double a letter."""
    if len(word) < 4 or is_common(word, known.cast) or stem(word) in _misheard_words():
        return [word]
    if name_at([word], 0, known.cast)[0] or stem(word) in listed("lexicon.not_mistyped"):
        return [word]
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    near = [
        target
        for target, _, _ in process.extract(word, _targets(known), scorer=OSA.distance, score_cutoff=1, limit=9)
        if target[0] == word[0] and (max(len(word), len(target)) >= 7 or set(word) == set(target))
    ]
    if len(set(map(key, near))) == 1:
        return spell(near[0])
    # A space left out: "ahat", "blueeyes".
    for cut in range(1, len(word) - 2):
        first, second = word[:cut], word[cut:]
        if key(f"{first} {second}") in known.senses or (
            first in listed("lexicon.often_joined") and stem(second) in known.words & known_words()
        ):
            return spell(f"{first} {second}")
    return [word]
