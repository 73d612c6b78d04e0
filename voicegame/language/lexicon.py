"""Reads the word lists in `prompts/`, and reduces words to the keys that they are looked up by."""

import re
from collections.abc import Container, Sequence
from functools import cache, lru_cache
from typing import Any

from voicegame.bundle import bundled, bundled_toml
from voicegame.language.words import words

_CHOICE = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")


@cache
def data(path: str) -> Any:
    """`data("traits.kinds.colours")` is that value of `prompts/traits.toml`."""
    file, *steps = path.split(".")
    found: Any = bundled_toml(f"prompts/{file}.toml")
    for step in steps:
        found = found[step]
    return found


@cache
def entries(text: str) -> tuple[str, ...]:
    """The entries of a list, with every (a|b) and [a|b] written out."""
    return tuple(phrase for entry in re.split(r"[,\n]", text) for phrase in _expand(entry) if phrase)


def _expand(entry: str) -> list[str]:
    choice = _CHOICE.search(entry)
    if not choice:
        return [" ".join(entry.split())]
    options = choice[1].split("|") if choice[1] is not None else [*choice[2].split("|"), ""]
    return [full for option in options for full in _expand(entry[: choice.start()] + option + entry[choice.end() :])]


@cache
def listed(path: str) -> frozenset[str]:
    """The keys of a list's entries."""
    return frozenset(map(key, entries(data(path))))


@cache
def inverted(path: str) -> dict[str, str]:
    """For a table of lists: the key of every entry, with the name of its list."""
    return {key(entry): name for name, text in data(path).items() for entry in entries(text)}


@cache
def _spellings() -> dict[str, list[str]]:
    return {odd: usual.split() for usual, text in data("lexicon.spellings").items() for odd in entries(text)}


@cache
def _numbers() -> dict[str, str]:
    units, tens = entries(data("lexicon.numbers.units")), entries(data("lexicon.numbers.tens"))
    return {word: str(n) for n, word in enumerate(units)} | {word: str(20 + 10 * n) for n, word in enumerate(tens)}


@cache
def _unstemmed() -> frozenset[str]:
    return frozenset(entries(data("lexicon.unstemmed")))


def spell(text: str) -> list[str]:
    """The words of a text in their usual spelling, with contractions written out."""
    spellings, numbers = _spellings(), _numbers()
    spelt: list[str] = []
    for word in words(text):
        tens = int(numbers.get(spelt[-1], 0)) if spelt else 0
        if tens >= 20 and 0 < int(numbers.get(word, 0)) < 10:
            spelt[-1] = str(tens + int(numbers[word]))
        else:
            spelt += spellings.get(word, [word])
    return spelt


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """One key for a word's singular, plural and possessive, and for a number in words or digits."""
    word = word.removesuffix("'s")
    if word in _numbers():
        return _numbers()[word]
    if len(word) < 4 or word in _unstemmed() or word.endswith(("ss", "us")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    word = word.removesuffix("s")
    if word.endswith("ie") and len(word) > 3:
        return word[:-2] + "y"
    return word[:-1] if word.endswith(("che", "xe")) or (word.endswith("she") and word != "she") else word


@lru_cache(maxsize=8192)
def key(text: str) -> str:
    return " ".join(map(stem, spell(text)))


def longest(table: Container[str], stems: Sequence[str], start: int, limit: int = 10) -> int:
    """How many words, from `start` on, make up the longest phrase in the table. 0 if there is none."""
    for size in range(min(limit, len(stems) - start), 0, -1):
        if " ".join(stems[start : start + size]) in table:
            return size
    return 0


@cache
def plain_words() -> frozenset[str]:
    """The whole words of all-MiniLM-L6-v2's vocabulary, less those whose vectors lie among names."""
    return frozenset(bundled("models/plain-words.txt").read_text("utf-8").split())


@cache
def known_words() -> frozenset[str]:
    """Every stem that means something in a question, and so is no slip for another word or for a name."""
    phrases = [*inverted("lexicon.roles"), *inverted("lexicon.comparisons"), *descriptive()]
    phrases += [*listed("lexicon.subjects.nouns"), *listed("lexicon.subjects.adjectives")]
    return frozenset(word for phrase in phrases for word in phrase.split())


@cache
def synonyms(path: str) -> tuple[tuple[str, ...], ...]:
    """The keys of a list of lists."""
    return tuple(tuple(dict.fromkeys(map(key, entries(text)))) for text in data(path))


@cache
def descriptive() -> dict[str, str]:
    """Every phrase that says something of a character, with its kind."""
    kinds = {phrase: "things" for group in synonyms("traits.same") for phrase in group}
    kinds |= {phrase: "adjectives" for group in synonyms("traits.kinds.choices") for phrase in group}
    for kind in ("opinions", "people", "things", "adjectives", "colours"):
        kinds |= dict.fromkeys(listed(f"traits.kinds.{kind}"), kind)
    return kinds
