"""Finds what is asked about a name's place in the alphabet: "starts with B", "before M", "after Kenji"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase as ALPHABET

from voicegame.games.guess_who.cast import Alphabetical, Cast, Initial
from voicegame.games.guess_who.questions.names import is_common, name_at, near_names
from voicegame.language.lexicon import data, entries, inverted, listed, longest, spell, stem

# What may follow a letter that is also a word. In "start with, are you a man?", "are" is no R.
_ENDS = ("and", "or", "nor", "but", "with", "without", "filler", "or_not", "either", "correction", "rethink")
# Where the next word is, and the letters read up to it.
_Letters = tuple[int, str]


@dataclass(frozen=True)
class Found:
    start: int
    end: int
    question: Initial | Alphabetical


def marked(text: str) -> str:
    """Only capitals and commas tell "A, B or C" from "a B or C", so they are read before they are lost."""
    for pattern, spoken in data("lexicon.alphabet.marks").items():
        text = re.sub(pattern, spoken, text)
    return text


def find_letters(said: Sequence[str], cast: Cast) -> Found | None:
    """The first such phrase. The words must not have been respelt, or "u" would be "you"."""
    reader = _Reader(said, cast)
    return next(filter(None, map(reader.phrase, range(len(said)))), None)


def speaks_of_letters(said: Sequence[str]) -> bool:
    """Whether the words set out to ask how a name starts, whatever came of it."""
    stems = [stem(word) for word in said]
    return any(longest(listed("lexicon.alphabet.starts"), stems, at) for at in range(len(said)))


def _run(first: str, last: str) -> str:
    return "".join(letter for letter in ALPHABET if min(first, last) <= letter <= max(first, last))


class _Reader:
    def __init__(self, said: Sequence[str], cast: Cast) -> None:
        self.said, self.stems, self.cast = said, [stem(word) for word in said], cast
        # Without this, "after you" and "before tea" are table talk.
        self.cued = any(self.past("cues", at) > at for at in range(len(said)))

    def past(self, kind: str, at: int) -> int:
        """The place after such a phrase, or `at` if there is none."""
        return at + longest(listed(f"lexicon.alphabet.{kind}"), self.stems, at)

    def phrase(self, start: int) -> Found | None:
        if start and self.past("narrowing", start - 1) == start:
            return None
        opened = self.past("order", start)
        at = self.past("starts", opened)
        is_first_letter = at > opened
        at = self.past("any_letter", self.past("comes", at))
        if found := self.by_name(start, at):
            return found
        read = self.span(self.past("comes", at)) or (self.choice(at) if is_first_letter else None)
        if read is None or not read[1]:
            return None
        return Found(start, self.past("order", read[0]), Initial("".join(sorted({*read[1]}))))

    def by_name(self, start: int, at: int) -> Found | None:
        end = max(self.past("before", at), self.past("after", at))
        if end in (at, len(self.said)) or not self.cued:
            return None
        size, names = name_at(self.said, end, self.cast)
        if not size and not self.letter(end) and not is_common(self.said[end], self.cast):
            size, names = 1, near_names(self.said[end], self.cast)
        if len(names) != 1:
            return None
        return Found(start, self.past("order", end + size), Alphabetical(names[0], self.past("after", at) > at))

    def span(self, at: int) -> _Letters | None:
        """Letters that follow one another: "before M", "A to K", "the first half of the alphabet"."""
        for kind, letters in (("first_half", ALPHABET[:13]), ("second_half", ALPHABET[13:])):
            if self.cued and (end := self.past(kind, at)) > at:
                return end, letters
        for kind, edge, itself in (("up_to", "a", 1), ("on_from", "z", 1), ("before", "a", 0), ("after", "z", 0)):
            if (end := self.past(kind, at)) > at and (read := self.letter(end)):
                return read[0], _run(edge, read[1]).replace("" if itself else read[1], "")
        between = self.past("between", at)
        if (first := self.letter(max(between, self.past("from", at)))) is None:
            return None
        end = max(self.past("to", first[0]), self.past("and", first[0]) if between > at else 0)
        # The hyphen of "between A-K" has been lost.
        if (end > first[0] or between > at) and (last := self.letter(end)):
            return self.past("inclusive", last[0]), _run(first[1], last[1])
        for kind, edge in (("or_before", "a"), ("or_after", "z")):
            if (end := self.past(kind, first[0])) > first[0] and not self.letter(end):
                return end, _run(first[1], edge)
        return None

    def choice(self, at: int) -> _Letters | None:
        """One letter or a list of them: "a B", "a vowel", "B, C or D"."""
        start, at = at, self.past("one_of", at)
        found: list[_Letters] = []
        whole = 0
        while read := self.one(after := self.past("or", at)):
            whole = len(found) + 1 if after > at or not found else whole
            found.append(read)
            at = read[0]
        # "A b or c" may or may not count A.
        if not whole or (whole > 1 and [*self.said[start : start + 2]] == ["a", "b"] and self.said.count("a") == 1):
            return None
        return found[whole - 1][0], "".join(letters for _, letters in found[:whole])

    def one(self, at: int) -> _Letters | None:
        vowels = "".join(entries(data("lexicon.alphabet.vowels")))
        for kind, letters in (("vowel", vowels), ("consonant", "".join({*ALPHABET} - {*vowels}))):
            if (end := self.past(kind, at)) > at:
                return end, letters
        return self.span(at) or self.letter(at)

    def letter(self, at: int) -> _Letters | None:
        after = self.past("articles", at)
        read = (after > at and self.bare_letter(after)) or self.bare_letter(at)
        if not read:
            return None
        # "B for Bob".
        end = self.past("as_in", read[0])
        return (end + 1, read[1]) if end > read[0] and "".join(self.said[end:]).startswith(read[1]) else read

    def bare_letter(self, at: int) -> _Letters | None:
        spoken = {way: letter for letter, ways in data("lexicon.letters").items() for way in (letter, *entries(ways))}
        size = longest(spoken, self.said, at, 2)
        heard, end = " ".join(self.said[at : at + size]), at + size
        if not size:
            return None
        if heard in entries(data("lexicon.alphabet.everyday")):
            rest = [stem(word) for word in spell(" ".join(self.said[end:]))]
            role = inverted("lexicon.roles").get(" ".join(rest[: longest(inverted("lexicon.roles"), rest, 0)]))
            goes_on = any(self.past(kind, end) > end for kind in ("to", "order", "as_in", "or_after", "inclusive"))
            if (size == 1 < len(heard) and not self.cued) or not (
                not rest or role in _ENDS or goes_on or self.said[end] in spoken
            ):
                return None
        return end, spoken[heard]
