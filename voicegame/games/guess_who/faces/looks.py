"""Reads a cast's traits as things to draw, and sets aside those that must be written instead."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeVar
from zlib import crc32

from voicegame.games.drawing import alike, darker, lighter
from voicegame.games.guess_who.cast import Cast, Has
from voicegame.games.guess_who.questions.headers import Wording, without_article, wordings
from voicegame.language.lexicon import data, entries, key, listed, synonyms

T = TypeVar("T")

_NUMBERS = "123456"
_TINTS = {"light": lighter, "pale": lighter, "dark": darker}


@dataclass(frozen=True)
class Feature:
    thing: str
    words: tuple[str, ...] = ()
    # False when the trait says more than the picture can: a "cowboy hat" is drawn as a hat, and written too.
    whole: bool = True


@dataclass(frozen=True)
class Looks:
    name: str
    # The things that this character has, and those that only others in the cast have, with the words for each.
    things: Mapping[str, Sequence[str]]
    denied: Mapping[str, Sequence[str]]
    extras: tuple[str, ...]

    def has(self, thing: str, word: str = "") -> bool:
        return thing in self.things and (not word or word in self.things[thing])

    def lacks(self, thing: str, word: str = "") -> bool:
        return not self.has(thing, word) and word in self.denied.get(thing, ())

    def pick(self, purpose: str, choices: Sequence[T]) -> T:
        """The same for this name in every game and on every machine."""
        return choices[crc32(f"{purpose} {self.name}".encode(errors="replace")) // 7 % len(choices)]

    def paint(self, thing: str, otherwise: str = "", unlike: str = "") -> str:
        """The thing's own colour; else `otherwise`; else one that the cast doesn't deny, and `unlike` shows up on."""
        paints, words = _paints(thing), self.things.get(thing, ())
        named = [word for word in words if word in paints]
        if named:
            main = next((word for word in named if word not in _TINTS), named[0])
            tint = next((_TINTS[word] for word in words if word in _TINTS and word != main), None)
            return tint(paints[main], 0.3) if tint else paints[main]
        denied = set(self.denied.get(thing, ()))
        denied.update(*(entries(data("drawing.shades").get(word, "")) for word in tuple(denied)))
        if otherwise and otherwise not in (paints.get(word) for word in denied):
            return otherwise
        usual = [word for word in entries(data("drawing.unrecorded").get(thing, "")) if word not in denied]
        usual = [word for word in usual if not (unlike and alike(paints[word], unlike))] or usual
        return paints[self.pick(thing, usual or [word for word in paints if word not in denied][-1:] or ["grey"])]


def figure_of(cast: Cast) -> str:
    """ "person" or "monster"."""

    def signs(figure: str) -> int:
        things = {feature.thing for feature in _features(cast, figure).values()}
        return len(things.intersection(entries(data(f"drawing.signs.{figure}"))))

    return "person" if signs("person") > signs("monster") else "monster"


def looks_of(cast: Cast, figure: str, names: Sequence[str]) -> list[Looks]:
    features, said = _features(cast, figure), wordings(cast)
    # A cast that keeps "hat" and "cap" apart must not have them told apart by the picture alone.
    drawings = Counter((feature.thing, feature.words) for trait, feature in features.items() if not said[trait].lacking)
    found = []
    for name in names:
        things: dict[str, list[str]] = {}
        denied: dict[str, list[str]] = {}
        extras = []
        for trait, holders in cast.traits.items():
            held, feature, wording = name in holders, features.get(trait), said[trait]
            # "No hat: no" is a hat, but "hat: none" being false says nothing that the row's own value doesn't.
            if wording.lacking and not held and trait.column not in cast.flags:
                continue
            has = held != wording.lacking
            if feature and has:
                things.setdefault(feature.thing, []).extend(feature.words)
            elif feature and feature.whole:
                denied.setdefault(feature.thing, []).extend(feature.words or [""])
            if has and not (feature and feature.whole and drawings[feature.thing, feature.words] < 2):
                extras.append(_written(wording))
        found.append(Looks(name, things, denied, tuple(extras)))
    return found


def _written(wording: Wording) -> str:
    rest = without_article(wording.rest)
    return str(data(f"phrasing.verbs.{wording.verb}")[0].format(rest)) if wording.verb == "can" else rest


def _features(cast: Cast, figure: str) -> dict[Has, Feature]:
    read = {trait: _feature(wording, figure) for trait, wording in wordings(cast).items()}
    return {trait: feature for trait, feature in read.items() if feature}


def _feature(wording: Wording, figure: str) -> Feature | None:
    if wording.verb not in ("have", "be"):
        return None
    phrase = key(without_article(wording.rest))
    if wording.verb == "be" and phrase in _paints("body") and figure == "monster":
        return Feature("body", (phrase,))
    tries = [_parse(text, figure) for text in (phrase, _usual("traits.same").get(phrase, phrase))]
    if wording.verb == "be":
        # To be a "big nose" or a "blue tail" is no way to have one.
        tries = [feature for feature in tries if feature and feature.whole]
    return max((feature for feature in tries if feature), key=lambda feature: feature.whole, default=None)


def _parse(phrase: str, figure: str) -> Feature | None:
    said = phrase.split()
    for start in range(len(said)):
        ending = " ".join(said[start:])
        thing = _things(figure).get(ending) or _things(figure).get(_usual("traits.same").get(ending, ""))
        if thing is None:
            continue
        drawable = set(entries(data(f"drawing.{figure}")[thing]))
        drawable |= {*(_paints(thing) if "colour" in drawable else ()), *(_NUMBERS if "number" in drawable else ())}
        words = [
            word if word in drawable else _usual("traits.same_adjectives").get(word, word) for word in said[:start]
        ]
        tinted = len(words) > 1 and words[-1] in _paints(thing) and "colour" in drawable
        known = tuple(word for word in words if word in drawable or (tinted and word in _TINTS))
        # "Cowboy hat" is a hat, but "afraid of hats" and "favourite hat" are not.
        kinds = listed("traits.kinds.adjectives") | listed("traits.kinds.colours")
        if phrase in listed("traits.kinds.things") or all(w in known or w in kinds or w.isdigit() for w in words):
            return Feature(thing, known, len(known) == len(words))
        return None
    return None


@cache
def _things(figure: str) -> dict[str, str]:
    return {key(thing): thing for thing in data(f"drawing.{figure}")}


@cache
def _usual(path: str) -> dict[str, str]:
    return {other: group[0] for group in synonyms(path) for other in group}


@cache
def _paints(thing: str) -> dict[str, str]:
    own = data("drawing.paints_of").get("hair" if thing in ("beard", "moustache") else thing, {})
    return {**data("drawing.paints"), **own}
