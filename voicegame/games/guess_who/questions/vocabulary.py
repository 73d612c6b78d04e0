"""Everything that can be said of one cast's characters, and the question that each phrase asks."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from voicegame.games.guess_who.cast import NO, YES, AllOf, AnyOf, Cast, Has, Not, Question
from voicegame.games.guess_who.questions.headers import (
    Wording,
    flag_wording,
    is_gender,
    is_human,
    tidy,
    with_article,
    without_article,
    without_yes_or_no,
    wordings,
)
from voicegame.language.lexicon import data, descriptive, entries, inverted, key, listed, synonyms

_COMPARE = {">": operator.gt, "<": operator.lt, ">=": operator.ge, "<=": operator.le}


@dataclass(frozen=True)
class Sense:
    question: Question
    # The key of the noun that it describes, which a neighbouring word may share: "long *red hair*".
    noun: str = ""
    # Something that a character is ("bald"), rather than has.
    is_being: bool = False
    # And so can't have: "does she have a boy?" is not about gender.
    is_person: bool = False


def negate(question: Question) -> Question:
    return question.part if isinstance(question, Not) else Not(question)


def all_of(parts: Iterable[Question]) -> Question:
    flat = tuple(dict.fromkeys(p for part in parts for p in (part.parts if isinstance(part, AllOf) else [part])))
    return flat[0] if len(flat) == 1 else AllOf(flat)


def any_of(parts: Iterable[Question]) -> Question:
    flat = tuple(dict.fromkeys(p for part in parts for p in (part.parts if isinstance(part, AnyOf) else [part])))
    return flat[0] if len(flat) == 1 else AnyOf(flat)


def traits_in(question: Question) -> list[Has]:
    match question:
        case Has():
            return [question]
        case Not(part):
            return traits_in(part)
        case AllOf(parts) | AnyOf(parts):
            return [trait for part in parts for trait in traits_in(part)]
    return []


def exact_wording(trait: Has, cast: Cast) -> Wording:
    """A clumsy wording that no other trait shares."""
    line = data("phrasing.trait.marked" if trait.column in cast.flags else "phrasing.trait.listed")
    return Wording("have", line.format(column=tidy(trait.column), value=tidy(trait.value)))


class Vocabulary:
    """All phrases are keys. The cast's own words come first, and synonyms only fill the gaps."""

    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self.senses: dict[str, Sense] = {}
        # Words for what a column describes, each with the key that `described` knows it by.
        self.nouns: dict[str, str] = {}
        self.described: dict[tuple[str, str], Question] = {}
        # Questions of several parts that have a short name, such as "dark hair".
        self.short_names: dict[Question, Wording] = {}
        # The noun that a lone number describes.
        self.age = ""
        self._verbs: set[str] = set()
        self._add_traits()
        self._add_lone_values()
        self._add_wider_values()
        self._add_family()
        self._add_synonyms()
        self._add_defined()
        self._add_synonyms()
        self.phrases = frozenset([*self.senses, *self.nouns, *(value for value, _ in self.described)]) - {""}
        self.longest_phrase = max((phrase.count(" ") + 1 for phrase in self.phrases), default=1)
        self.words = frozenset(word for phrase in self.phrases for word in phrase.split())

    def meaning(self, phrase: str) -> Question | None:
        return self.senses[phrase].question if phrase in self.senses else None

    def describing(self, value: str, noun: str) -> Question | None:
        """The question that "red" asks of "hair", or ">1" of "eyes"."""
        sign = value.rstrip("0123456789")
        if sign in _COMPARE:
            numbers = {int(v): q for (v, n), q in self.described.items() if n == noun and v.isdecimal()}
            fitting = [q for number, q in sorted(numbers.items()) if _COMPARE[sign](number, int(value[len(sign) :]))]
            return any_of(fitting) if fitting else None
        alike = next((group for group in synonyms("traits.same_adjectives") if value in group), ())
        if found := next((self.described[v, noun] for v in (value, *alike) if (v, noun) in self.described), None):
            return found
        if noun and (found := self.meaning(f"{value} {noun}")):
            return found
        # "Is her pet a puppy?"
        sense = self.senses.get(value)
        return sense.question if sense and sense.noun == noun and value not in self.nouns else None

    def _add(self, phrase: str, sense: Sense) -> None:
        self.senses.setdefault(phrase, sense)
        if {YES, NO} & {*phrase.split()}:
            self.senses.setdefault(key(without_yes_or_no(phrase)), sense)

    def _add_traits(self) -> None:
        said = wordings(self.cast)
        # A column of yes and no has first claim on its own name.
        for trait in sorted(said, key=lambda trait: trait.column not in self.cast.flags):
            wording = said[trait]
            noun, value = key(wording.noun), key(wording.value)
            self._add(key(exact_wording(trait, self.cast).rest), Sense(trait))
            if noun:
                self.nouns[noun] = noun
            if wording.lacking and trait.column not in self.cast.flags:
                continue
            question = Not(trait) if wording.lacking else trait
            phrase = key(without_article(wording.rest))
            if value and noun:
                self.described.setdefault((value, noun), question)
            if wording.verb in ("can", "do"):
                self._add_action(wording, question)
                continue
            is_being = wording.verb == "be"
            is_person = is_being and (is_gender(phrase) or phrase != key(wording.rest))
            self._add(phrase, Sense(question, "" if is_gender(phrase) else noun, is_being, is_person))
        for column in self.cast.columns:
            if column not in self.cast.flags:
                self._add_column(column, {trait: said[trait] for trait in said if trait.column == column})

    def _add_action(self, wording: Wording, question: Question) -> None:
        """The verb carries over like a noun: "does she like pizza or pasta?"."""
        phrase = key(wording.rest)
        verb, _, thing = (f"can {phrase}" if wording.verb == "can" else phrase).partition(" ")
        self._verbs.add(verb)
        small = listed("lexicon.roles.article") | listed("lexicon.roles.pointer")
        alike = next((group for group in synonyms("traits.same_verbs") if verb in group), (verb,))
        for rest in (thing, " ".join(word for word in thing.split() if word not in small)):
            self.described.setdefault((rest, verb), question)
            for other in (verb, *alike):
                self._add(rest if verb == "can" else f"{other} {rest}".strip(), Sense(question, verb))
        if thing and verb != "can":
            self.nouns.setdefault(verb, verb)

    def _add_column(self, column: str, said: dict[Has, Wording]) -> None:
        """Adds "a hat", where the column gives each hat's colour, and other ways to say an age or a favourite."""
        noun = next((key(wording.noun) for wording in said.values() if wording.noun), "")
        had = [trait for trait in said if not said[trait].lacking and key(said[trait].value) not in ("0", "bald")]
        if not had or not noun:
            return
        self.nouns.setdefault(key(column), noun)
        if key(column) in listed("traits.columns.age"):
            self.age = noun
        # Everyone has eyes, and "hair" is better asked as "not bald".
        bald = [trait for trait in said if said[trait].rest == "bald"]
        universal = self.cast.fitting(any_of(had + bald)) == self.cast.everyone and noun in listed(
            "traits.columns.parts"
        )
        if not universal and any(wording.verb == "have" for wording in said.values()):
            self._add(noun, Sense(any_of(had), noun))
            if len(had) > 1:
                self.short_names.setdefault(any_of(had), flag_wording(said[had[0]].noun))
        for trait, wording in said.items():
            if key(column) in listed("traits.columns.age"):
                for line in data("phrasing.trait.years"):
                    self._add(key(line.format(value=wording.value)), Sense(trait, noun, True))
            if key(column).split()[0] in listed("traits.columns.favourite"):
                for line in data("phrasing.trait.liked"):
                    self._add(key(line.format(value=wording.value)), Sense(trait, noun))

    def _add_lone_values(self) -> None:
        """A value can stand alone ("is it green?") if it points at one column, and isn't a mere colour of a part."""
        nouns: dict[str, list[str]] = {}
        for value, noun in self.described:
            nouns.setdefault(value, []).append(noun)
        vague = listed("traits.kinds.colours") | listed("traits.kinds.adjectives")
        for (value, noun), question in self.described.items():
            telling = len(nouns[value]) == 1 and noun not in self._verbs and not value.isdigit()
            telling = telling and value.rpartition(" ")[2] not in vague and value not in inverted("lexicon.roles")
            if noun in listed("traits.columns.covering"):
                self._add(value, Sense(any_of([question, *self._hair_called(value)]), noun))
            elif telling:
                self._add(value, Sense(question, noun))

    def _hair_called(self, colour: str) -> list[Question]:
        """ "Is she ginger?" is about hair too, in a family with a ginger cat."""
        alike = next((group for group in synonyms("traits.same") if colour in group), ())
        alike += (f"{colour} hair",) * (colour in listed("traits.kinds.hair_alone"))
        return [self.senses[phrase].question for phrase in alike if phrase in self.senses]

    def _add_wider_values(self) -> None:
        """ "Brown" covers "light brown" and "dark brown", and "beard" covers "beard and moustache"."""
        wider: dict[tuple[str, str], list[Question]] = {}
        for (value, noun), question in self.described.items():
            colour = value.rpartition(" ")[2]
            if colour in listed("traits.kinds.colours"):
                wider.setdefault((colour, noun), []).append(question)
        for pair, questions in wider.items():
            self.described.setdefault(pair, any_of(questions))
        for (value, noun), question in self.described.items():
            if noun not in self._verbs:
                for word in [value, *next((g for g in synonyms("traits.same_adjectives") if value in g), ())]:
                    if word == value or (word, noun) not in self.described:
                        self._add(f"{word} {noun}", Sense(question, noun))

    def _add_family(self) -> None:
        """Where there are pets, or boys and girls beside men and women: "is it a pet?", "is it a child?"."""
        said = wordings(self.cast)
        valued = (trait for trait in said if trait.column not in self.cast.flags)
        species = (trait for trait in valued if key(trait.column) in listed("traits.columns.species"))
        pets = [trait for trait in species if not is_human(trait.value)]
        people = [negate(any_of(pets))] if pets else []
        kinds = {"pet": any_of(pets), "human": people[0]} if pets else {}
        genders = [trait for trait in said if key(trait.column) in listed("traits.columns.gender")]
        ages = {
            age: [
                trait for trait in genders if key(without_article(said[trait].rest)) in listed(f"traits.family.{age}")
            ]
            for age in ("child", "adult")
        }
        if all(ages.values()):
            kinds |= {"child": all_of([any_of(ages["child"]), *people]), "adult": any_of(ages["adult"])}
            for trait in ages["child"]:
                little = key(data("phrasing.trait.little").format(value=trait.value))
                self._add(little, Sense(all_of([trait, *people]), "", is_being=True, is_person=True))
        for kind, question in kinds.items():
            # A cast's own column for it comes first.
            for phrase in listed(f"traits.family.{kind}") - {*map(key, self.cast.flags)}:
                if not is_gender(phrase):
                    self.senses[phrase] = Sense(question, "", is_being=True, is_person=True)
            if len(traits_in(question)) > 1:
                self.short_names[question] = Wording("be", with_article(entries(data(f"traits.family.{kind}"))[0]))

    def _add_synonyms(self) -> None:
        for group in synonyms("traits.same"):
            if noun := next((self.nouns[phrase] for phrase in group if phrase in self.nouns), None):
                for phrase in group:
                    if phrase not in self.senses:
                        self.nouns.setdefault(phrase, noun)
            if known := [self.senses[phrase] for phrase in group if phrase in self.senses]:
                sense = replace(known[0], question=any_of(sense.question for sense in known))
                for phrase in group:
                    self._add(phrase, sense)
                    self._add_described(phrase, self.senses[phrase])

    def _add_described(self, phrase: str, sense: Sense) -> None:
        value, _, noun = phrase.rpartition(" ")
        if noun in listed("traits.columns.parts") - listed("lexicon.subjects.wholes") and value in descriptive():
            self.nouns.setdefault(noun, noun)
            self.described.setdefault((value, noun), sense.question)
            self.senses[phrase] = Sense(sense.question, noun)

    def _add_defined(self) -> None:
        for name, definition in data("traits.defined").items():
            either = " or " in definition
            parts: list[Question | None] = []
            for part in definition.split(" or " if either else " and "):
                meaning = self.meaning(key(part.removeprefix("not ")))
                parts.append(negate(meaning) if meaning and part.startswith("not ") else meaning)
            found = [part for part in parts if part]
            if key(name) in self.senses or not found or not (either or parts[0]):
                continue
            question = any_of(found) if either else all_of(found)
            wording = flag_wording(name)
            sense = Sense(question, key(wording.noun), wording.verb == "be", is_gender(name))
            self._add(key(name), sense)
            self._add_described(key(name), sense)
            if len(traits_in(question)) > 1:
                self.short_names[question] = wording


@lru_cache(maxsize=8)
def vocabulary(cast: Cast) -> Vocabulary:
    return Vocabulary(cast)
