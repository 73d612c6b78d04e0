"""English endings and articles, for what the host says. `lexicon.stem` is for what it hears."""

import re

from voicegame.language.lexicon import data, entries


def a(phrase: str) -> str:
    """With "a" or "an" before it."""
    vowel = phrase[0] in "aeiou" and not phrase.startswith(entries(data("phrasing.words.take_a")))
    an = vowel or phrase.startswith(entries(data("phrasing.words.take_an")))
    return str(data("phrasing.words.an" if an else "phrasing.words.a").format(phrase))


def the(title: str) -> str:
    """With "the" before it, unless it has its own, as "The Smiths" and "Gran's family" have."""
    first = title.lower().partition(" ")[0]
    owned = first in entries(data("phrasing.words.own_the")) or first.endswith(("'s", "’s", "s'", "s’"))
    return title if owned else str(data("phrasing.words.the").format(title))


def plural(noun: str) -> str:
    odd = (noun.removesuffix(one) + many for one, many in data("phrasing.plurals").items() if noun.endswith(one))
    return next(odd, with_s(noun))


def with_s(word: str) -> str:
    """A regular plural, or a verb in the third person: the same ending makes both."""
    if re.search(r"[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return word + ("es" if word.endswith(("ch", "sh", "s", "x", "o")) else "s")


def without_s(word: str) -> str:
    """Undoes `with_s`."""
    if re.search(r"\w[^aeiou\W]ies$", word):
        return f"{word[:-3]}y"
    if re.search(r"(ch|sh|ss|x|[dgrt]o|cho)es$", word):
        return word[:-2]
    return word[:-1] if has_s(word) else word


def has_s(word: str) -> bool:
    """Whether it has the ending that `with_s` gives, as "dress" and "walrus" have not."""
    return word.endswith("s") and not word.endswith(("ss", "us"))
