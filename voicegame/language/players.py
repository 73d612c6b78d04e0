"""Who is playing: "Sarah, Dave and Mia", "I'm Leo and I'm nine", "red, child, Sam", "me and my two kids"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from voicegame.language.lexicon import data, entries, longest, stem
from voicegame.language.names import distance, sound_of
from voicegame.language.words import LONGEST, bare, folded
from voicegame.players import COLOURS, Age, Player

LONGEST_NAME = 20
# Under this age, a player is a child.
GROWN = 13

_TOKEN = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*|\d+|[,;:.&]")
_AGES: dict[str, Age] = {
    "child": "child",
    "children": "child",
    "child_relations": "child",
    "adult": "adult",
    "adults": "adult",
    "adult_relations": "adult",
    "titles": "adult",
}


@dataclass(frozen=True)
class Person:
    """As much as was said of somebody."""

    name: str = ""
    age: Age | None = None
    colour: str = ""


@dataclass(frozen=True)
class _Token:
    """The role is a list's name in `roll.toml`, or colour, number, comma, name, or word (not known at all)."""

    role: str
    text: str


def read_people(text: str, strict: bool) -> list[Person]:
    """If `strict`, the words must be about nothing else. If not, any that are not about people are passed over."""
    tokens = _tokens(text)
    named = any(token.role in ("name", "titles", "colour") for token in tokens)
    odd = [token for token in tokens if token.role == "word"]
    if strict and odd:
        # An odd word in a list of names is a nickname, and so is one that is typed like a name.
        listed = named and len(odd) == 1 and all(token.role != "small" for token in tokens)
        if not (listed or (all(token.text.istitle() for token in odd) and (len(tokens) == 1 or tokens[0] not in odd))):
            return []
        tokens = [replace(token, role="name") if token in odd else token for token in tokens]
    return _Roll([token for token in tokens if token.role != "word"]).people()


def names_whole_table(text: str) -> bool:
    return bool(re.match(data("roll.whole_table"), bare(text[:LONGEST])))


def read_renaming(text: str) -> tuple[str, str] | None:
    """The old name, which is empty for "call me Jo", and the new one."""
    written = {folded(word): word for word in _TOKEN.findall(text[:LONGEST])}
    said = " ".join(folded(word) for word in _TOKEN.findall(text[:LONGEST]) if word[0].isalnum())
    for pattern in data("roll.renaming.patterns"):
        if found := re.fullmatch(pattern, re.sub(data("roll.renaming.tail"), "", said)):
            new = " ".join(as_name(written[word]) for word in found["new"].split())
            if len(new) <= LONGEST_NAME and len(new.split()) < 3 and folded(new) not in entries(data("roll.small")):
                return found.groupdict().get("old") or "", new
    return None


def find_players(text: str, players: Sequence[Player]) -> list[Player]:
    """Those who are named, by colour or by name, in the order of the words."""
    said = f" {bare(text[:LONGEST])} "
    places = {
        player: said.find(f" {word}")
        for player in players
        for word in (bare(player.name), player.colour)
        if word and (f" {word} " in said or f" {word}s " in said)
    }
    return sorted(places, key=places.__getitem__)


def find_player(text: str, players: Sequence[Player]) -> Player | None:
    return next(iter(find_players(text, players)), None)


def as_known(name: str, known: Sequence[str], spoken: bool) -> str | None:
    """The known name that this is. A recogniser may spell it otherwise, or get a sound of it wrong."""
    same = next((other for other in known if bare(other) == bare(name)), None)
    if same or not spoken or not name:
        return same
    sound = sound_of(name)
    near = [other for other in known if distance(sound, sound_of(other)) <= (1 if len(sound) > 3 else 0.5)]
    return near[0] if len(near) == 1 else None


@cache
def _roles() -> dict[str, str]:
    lists = ("small", "joins", "introductions", "me", "people", "doubles", *_AGES)
    return {entry: role for role in lists for entry in entries(data(f"roll.{role}"))}


def _tokens(text: str) -> list[_Token]:
    tokens = list(_cut(text))
    return [replace(token, role="name") if _is_name(tokens, index) else token for index, token in enumerate(tokens)]


def _cut(text: str) -> Iterator[_Token]:
    written = [part for word in _TOKEN.findall(text[:LONGEST]) for part in _parts(word)]
    said, start = [folded(word) for word in written], 0
    while start < len(said):
        size, word = longest(_roles(), said, start, 3), said[start]
        if size:
            role = _roles()[" ".join(said[start : start + size])]
        elif word in COLOURS or not word[0].isalnum():
            role = "colour" if word in COLOURS else "joins" if word == "&" else "comma"
        else:
            role = "number" if stem(word).isdecimal() and len(word) < 12 else "word"
        yield _Token("name" if role == "doubles" else role, " ".join(written[start : start + (size or 1)]))
        start += size or 1


def _parts(word: str) -> list[str]:
    """ "Frank's" is a name and a verb, and "seven-year-old" is three words."""
    plain = folded(word)
    if plain.endswith("'s") and plain not in _roles():
        return [word[:-2], "is"]
    return word.split("-") if any(part in _roles() for part in plain.split("-")) else [word]


def _is_name(tokens: list[_Token], index: int) -> bool:
    word = folded(tokens[index].text)
    if tokens[index].role != "word" or len(word) > LONGEST_NAME:
        return False
    # After "called" any word is a name, but "I'm hungry" names nobody.
    before = tokens[index - 1] if index else tokens[index]
    if word in entries(data("roll.also_words")) or (before.role == "introductions" and len(before.text) > 4):
        return True
    # This takes numpy, which typed play does without for as long as it can.
    from voicegame.language.vectors import is_namelike

    return is_namelike(word)


def as_name(written: str) -> str:
    return re.sub(r"(?<=')S\b", "s", written.title()) if written.islower() or written.isupper() else written


class _Roll:
    """Reads left to right. A new person starts at "and", or at a second name, age or colour."""

    def __init__(self, tokens: list[_Token]) -> None:
        self._people: list[Person] = []
        # Whether the last person can still be added to, and the places of a counted group that has no names yet.
        self._open = False
        self._unnamed: list[int] = []
        self._total = 0
        self._has_commas = any(token.role == "comma" for token in tokens[:-1])
        self._tokens = tokens
        counted = False
        for index, token in enumerate(tokens):
            counted = False if counted else self._read(token, index)

    def people(self) -> list[Person]:
        return [*self._people, *[Person()] * (self._total - len(self._people))]

    def _role(self, index: int) -> str:
        return self._tokens[index].role if 0 <= index < len(self._tokens) else ""

    def _read(self, token: _Token, index: int) -> bool:
        """True if it has used up the next token as well."""
        role, before = token.role, self._role(index - 1)
        last = self._people[-1] if self._open else None
        if role == "number":
            return self._number(int(stem(folded(token.text))), index)
        if role == "joins":
            following = self._tokens[index + 1 : index + 3]
            # "I'm Leo and I'm nine".
            more = len(following) == 2 and folded(following[0].text) in ("i'm", "im", "i am", "she's", "he's")
            self._open &= more and following[1].role != "name"
        elif role == "me":
            self._people, self._open = [*self._people, Person()], self._role(index + 1) in ("colour", "small")
        elif role in ("child_relations", "adult_relations"):
            self._people, self._open, self._unnamed = [*self._people, Person(age=_AGES[role])], True, []
        elif role in ("children", "adults"):
            ageless = [at for at, person in enumerate(self._people) if person.age is None and person != Person()]
            self._people = [replace(p, age=_AGES[role]) if at in ageless else p for at, p in enumerate(self._people)]
            self._open = False
        elif role in ("child", "adult"):
            self._add(Person(age=_AGES[role]), fits=bool(last and last.age is None))
        elif role == "colour":
            self._add(
                Person(colour=folded(token.text)), fits=bool(last and not last.colour) and not self._named_next(index)
            )
        elif role in ("name", "titles"):
            self._name(as_name(token.text), _AGES.get(role), before, index)
        return False

    def _named_next(self, index: int) -> bool:
        """In "Sam, blue is Jo", the colour is not Sam's."""
        return bool(self._people[-1].name) and self._role(index + 2) == "name" and self._tokens[index + 1].text == "is"

    def _name(self, name: str, age: Age | None, before: str, index: int) -> None:
        last = self._people[-1] if self._open else None
        described = last and (last.colour or last.age or self._has_commas or self._role(index - 2) == "introductions")
        second = (
            before == "titles" and not age and (self._has_commas or len(self._people) == 1 == len(self._tokens) - 1)
        )
        if last and (
            second or (before == "name" and described and not self._unnamed and self._role(index + 1) != "colour")
        ):
            self._people[-1] = replace(last, name=f"{last.name} {name}"[:LONGEST_NAME])
        elif self._unnamed:
            at = self._unnamed.pop(0)
            self._people[at], self._open = replace(self._people[at], name=name), False
        else:
            # In "red, Jo is blue", Jo is not red.
            own_colour = last and last.colour and self._role(index + 2) == "colour" and self._role(index + 1) == "small"
            self._add(Person(name, age), fits=bool(last and not last.name and not own_colour))

    def _number(self, number: int, index: int) -> bool:
        following = self._role(index + 1)
        if following == "people":
            self._total = max(self._total, min(number, 99))
        elif following in _AGES and following != "titles":
            first, group = len(self._people), [Person(age=_AGES[following])] * min(number, 99)
            self._people, self._open = [*self._people, *group], False
            self._unnamed = list(range(first, len(self._people)))
        else:
            said = bool(self._people) and self._open and self._people[-1].age is None
            years = following == "small" and folded(self._tokens[index + 1].text).startswith("year")
            if said or years or self._role(index - 1) == "introductions":
                self._add(Person(age="child" if number < GROWN else "adult"), fits=said)
            elif self._open:
                self._people[-1] = replace(self._people[-1], age="child" if number < GROWN else "adult")
            return False
        return True

    def _add(self, more: Person, fits: bool) -> None:
        if fits:
            last = self._people.pop()
            more = Person(more.name or last.name, last.age or more.age, more.colour or last.colour)
        self._people, self._open, self._unnamed = [*self._people, more], True, []
