"""Reads an utterance as acts: by a stock phrase that is the whole of it, or else by the trained model."""

import re
from dataclasses import dataclass, replace

from voicegame.language import learnt
from voicegame.language.acts import Act, Acts, Person
from voicegame.language.patterns import COMMON, Patterns, forms
from voicegame.language.players import as_known, read_people
from voicegame.language.words import LONGEST, bare, located

_MOST_PARTS = 6


@dataclass(frozen=True)
class Interpreter:
    # One of those in docs/sentences.md.
    scene: str
    # The first that has a phrase wins.
    books: tuple[Patterns, ...] = (COMMON,)
    # The names of those at the table or on the board, and any others that the host knows.
    present: tuple[str, ...] = ()
    remembered: tuple[str, ...] = ()
    # Things that are chosen by their titles: a pattern for each, and the act that chooses it.
    titles: tuple[tuple[str, Act], ...] = ()
    spoken: bool = False
    # False leaves the model out.
    trained: bool = True

    def read(self, text: str) -> Acts:
        """No acts means that it can't tell."""
        return self.stock(text) or self.choices(text) or self.each_their_own(text) or self.learnt(text)

    def stock(self, text: str, *places: str) -> Acts:
        """From the tables for these places, or else for the scene. A phrase about somebody needs a known name."""
        for form in forms(text):
            for place in places or (self.scene, "any"):
                for label, pattern in (each for book in self.books for each in book.at(place)):
                    if (found := pattern.fullmatch(form)) and (act := self._filled(label, found.groupdict(""), text)):
                        return (act,)
        return ()

    def choices(self, text: str) -> Acts:
        """Words that are nothing but choices, one after another: "an expert series of Guess Who"."""
        known = [(Act.of(label), pattern) for book in self.books for label, pattern in book.at("choices")]
        known += [(act, re.compile(pattern)) for pattern, act in self.titles]
        for form in forms(text) if self.scene in ("menu", "seated", "after") else ():
            said, acts = form.split(), dict[str, Act]()
            while said:
                starts = ((size, " ".join(said[:size])) for size in range(min(len(said), 8), 0, -1))
                fits = ((size, act) for size, start in starts for act, pattern in known if pattern.fullmatch(start))
                size, act = next(fits, (0, Act("")))
                if not size or acts.setdefault(act.kind, act) != act:
                    break
                said = said[size:]
            if not said and (chosen := tuple(act for act in acts.values() if act.kind != "glue")):
                return chosen
        return ()

    def each_their_own(self, text: str) -> Acts:
        """ "Easy for Nell, and expert for Dad". The model can give only one value of a kind."""
        parts = re.split(r"(?i)(?:,? (?:and|but)|,) ", text)
        acts = [self.stock(part) for part in parts] if 1 < len(parts) <= _MOST_PARTS else []
        whole = all(each and each[0].people and each[0].kind == acts[0][0].kind for each in acts)
        return tuple(each[0] for each in acts) if whole else ()

    def learnt(self, text: str) -> Acts:
        names = (*self.present, *(word for _, act in self.titles for word in act.words))
        # A check can settle a value only if it names it.
        checks = (each for book in self.books for each in book.checks.items())
        valued = {label.partition("=")[0] for label, wording in checks if "=" in label or "{value}" in wording}
        return learnt.read(text[:LONGEST], self.scene, names, self.spoken, valued) if self.trained else ()

    def people(self, words: str) -> tuple[Person, ...]:
        """Nobody, unless every one of them is known."""
        whole = self._person(words)
        people = (whole,) if whole else tuple(map(self._person, re.split(r" (?:and )?", words)))
        return tuple(filter(None, people)) if all(people) else ()

    def _person(self, words: str) -> Person | None:
        for form in (words, words.removesuffix("s")):
            if name := as_known(form, (*self.present, *self.remembered), spoken=False):
                return Person(name)
            if (people := read_people(form)[0]) and (people[0].me or people[0].colour) and " " not in form:
                return people[0]
        name = as_known(words, self.present, self.spoken and " " not in words)
        return Person(name) if name else None

    def _filled(self, label: str, groups: dict[str, str], text: str) -> Act | None:
        people = self.people(groups["who"]) if groups.get("who") else ()
        if groups.get("who") and not people:
            return None
        if new := groups.get("new"):
            written = {bare(word): found[0] for word, found in located(text)}
            people += tuple(read_people(" ".join(written.get(word, word) for word in new.split()))[0])
        people += tuple(read_people(seat)[0][0] for seat in re.findall(r"\w+(?: \w+)?", groups.get("seats", "")))
        return replace(Act.of(label), people=people, words=(groups["rest"],) if groups.get("rest") else ())
