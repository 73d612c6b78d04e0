"""Reads the words of a description, such as "she's got long grey hair and no glasses". It knows only looks.toml."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cache

from voicegame.language.lexicon import data, entries, key, longest, spell, stem

# A role of looks.toml, and the usual word.
Token = tuple[str, str]
PETS = ("furry", "feathered", "scaly")
NOUNS = ("part", "style", "thing")
_SUBJECTS = ("he", "she", "it", "they", "i")
_GROWN_UP = 18


@dataclass(frozen=True)
class Look:
    """ "Brown" on its own has no thing, and "glasses" has no quality."""

    thing: str = ""
    quality: str = ""
    lacks: bool = False


@dataclass
class Description:
    looks: list[Look] = field(default_factory=list)
    # Words that show their sex, or whether they are grown up.
    kinds: list[str] = field(default_factory=list)
    pronouns: list[str] = field(default_factory=list)
    species: str = ""
    # By their age, if that was given.
    grown: bool | None = None
    # False if any word was not understood.
    whole: bool = True

    def __bool__(self) -> bool:
        """A pronoun alone describes nobody."""
        return bool(self.looks or {*self.kinds} - {"relation"} or self.species or self.grown is not None)


def vocabulary(path: str) -> tuple[str, ...]:
    return entries(data(f"new_cast/looks.{path}"))


def read(words: str, own: Collection[str] = ()) -> Description:
    """The keys in `own` are traits that the cast has already."""
    description = Description()
    _Reader(description).read([token for part in re.split(r"[,;:.!?]", words) for token in (*tokens(part, own), _END)])
    return description


def is_strange(words: str, own: Collection[str] = ()) -> bool:
    """Whether they seem to be a look, but not one that the interview knows."""
    roles = [role for role, _ in tokens(words, own)]
    # "She'd" is only a pronoun.
    return not read(words, own) and bool({*roles} & {"unknown", *PETS}) and (" " in words or "pronoun" not in roles)


def shown_by(name: str) -> list[str]:
    """Uncle Pete is a man, and Nana a woman."""
    return [word for role, word in tokens(name.partition(" ")[0]) if role == "kind" and word in ("man", "woman")]


def tokens(words: str, own: Collection[str] = ()) -> Iterator[Token]:
    stems, at = [stem(word) for word in spell(words)], 0
    while at < len(stems):
        size, own_size = longest(_phrases(), stems, at), longest(own, stems, at)
        phrase = " ".join(stems[at : at + own_size])
        if own_size > size and "unknown" in dict(tokens(phrase)):
            size = own_size
            yield "thing", phrase
        elif size:
            yield from _phrases()[" ".join(stems[at : at + size])]
        else:
            yield ("age" if stems[at].isdecimal() else "unknown"), stems[at]
        at += size or 1


_END: Token = ("joint", ",")


@cache
def _phrases() -> dict[str, tuple[Token, ...]]:
    """By their keys. Each source adds only what those before it lack."""
    roles = data("new_cast/looks.roles")
    known = {key(word): ((role, word),) for role, words in roles.items() for word in entries(words)}
    phrases: dict[str, tuple[Token, ...]] = dict(known)

    def add(usual: str, others: str) -> None:
        meant = phrases.get(key(usual)) or tuple(t for word in usual.split() for t in phrases.get(key(word), [_END]))
        if _END not in meant and any(role != "small" for role, _ in meant):
            phrases.update({key(other): meant for other in entries(others) if key(other) not in phrases})

    for usual, others in (*data("new_cast/looks.same").items(), *data("lexicon.mishearings").items()):
        add(usual, others)
    for group in data("traits.same"):
        # "Grey hair" is another word for white in a question, but not in a description.
        others = (each for each in entries(group) if not all(key(word) in known for word in each.split()))
        add(entries(group)[0], ",".join(others))
    return phrases


def _negates(after: list[Token]) -> bool:
    """ "No red hat", but not "no, a hat", "no he has a hat" or "no black"."""
    role, _ = next(token for token in after if token[0] not in ("colour", "quality"))
    return role in (*NOUNS, "unknown", "has")


@dataclass
class _Reader:
    description: Description
    # Qualities that wait for their noun.
    waiting: list[str] = field(default_factory=list)
    # The latest noun, and the one that "is" has made the subject: "her hair is long and brown".
    noun: str = ""
    subject: str = ""
    # A part that has only just been named: "she keeps her hair short".
    trailing: str = ""
    lacks: bool = False
    has: bool = False
    # Nothing has yet followed the "not".
    dangling: bool = False

    def read(self, said: list[Token]) -> None:
        elsewhere = False
        for at, (role, word) in enumerate(said):
            goes_on = role not in ("joint", "colour", "has") and word not in _SUBJECTS
            elsewhere = role == "where" or (elsewhere and goes_on)
            before, after = said[at - 1], said[(at + 1) % len(said)]
            if elsewhere or (role == "age" and after[0] in NOUNS):
                continue
            if word == "and" and before[0] == after[0] == "colour" and before[1] not in vocabulary("alone.colours"):
                self.waiting[-1:] = [f"{before[1]} and"]
            elif word == "young" and after[0] in (*NOUNS, "colour", "quality"):
                # "A little beard".
                continue
            elif word == "no" and not _negates(said[at + 1 :]):
                # It negates nothing. But "a hat, no, a scarf" is a change of mind, which is for the model to read.
                self.description.whole &= not (self.description or self.waiting)
            else:
                self._take(role, word)

    def _take(self, role: str, word: str) -> None:
        found = self.description
        if role == "colour" and self.lacks and self.waiting and self.waiting[-1] in vocabulary("roles.colour"):
            # "Not brown black".
            self._flush()
            self.lacks = False
        if role in ("colour", "quality"):
            pair = self.waiting and self.waiting[-1].endswith(" and")
            self.waiting.append(f"{self.waiting.pop()} {word}" if pair else word)
        elif role in NOUNS:
            self._name(role, word)
        elif role == "unknown":
            # Whatever these described, it wasn't understood.
            found.whole, self.waiting = False, []
        elif role == "is":
            self.subject, self.has = self.noun, False
        elif role != "small":
            self._flush()
            self._turn(role, word)

    def _turn(self, role: str, word: str) -> None:
        found = self.description
        if role == "lacks":
            self.lacks = self.dangling = True
        elif role == "has":
            self.has, self.noun, self.subject = True, "", ""
        elif role == "joint":
            found.whole &= not self.dangling
            self.lacks, self.dangling, self.has = self.lacks and word == "or", False, False
        elif role == "pronoun":
            found.pronouns.append(word)
            if word in _SUBJECTS:
                found.whole &= not self.dangling
                self.lacks = self.dangling = self.has = False
            if word != "it":
                self.noun = self.subject = ""
        elif role == "build":
            found.looks.append(Look("", word, self.lacks))
            self.dangling = False
        elif self.has or self.lacks:
            # Whoever has a dog, or a daughter, isn't one.
            found.whole &= not self.has
            self.dangling = False
        elif role in PETS:
            found.species = word
        elif role == "age":
            found.grown = int(word) >= _GROWN_UP
        else:
            found.kinds.append(word)
            # In "six months old" the number is no age.
            found.grown = False if word == "child" else found.grown

    def _name(self, role: str, noun: str) -> None:
        looks = self.description.looks
        # Whoever has no red hat may still have a hat, and whoever has no hair is bald.
        if role != "part" and not (self.lacks and self.waiting):
            looks.append(Look(noun, "", self.lacks))
        elif noun == "hair" and self.lacks and not self.waiting:
            looks.append(Look("", "bald"))
        self.noun, self.subject, self.dangling = noun, "", False
        self._flush("hair" if role == "style" else noun)
        self.trailing = noun if role == "part" else ""

    def _flush(self, noun: str = "") -> None:
        noun, self.trailing = noun or self.subject or self.trailing, ""
        self.description.looks += [Look(noun, quality, self.lacks) for quality in self.waiting]
        self.dangling, self.waiting = self.dangling and not self.waiting, []
