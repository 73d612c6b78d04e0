"""Words traits, questions and descriptions for the host to say, for any cast."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from string import ascii_lowercase
from typing import Literal

from voicegame.games.guess_who.cast import AllOf, Alphabetical, Among, AnyOf, Cast, Has, Initial, Not, Question
from voicegame.games.guess_who.questions.headers import (
    Wording,
    flag_wording,
    is_gender,
    is_human,
    with_article,
    without_article,
    without_yes_or_no,
    wordings,
)
from voicegame.games.guess_who.questions.reading import read_question
from voicegame.games.guess_who.questions.vocabulary import exact_wording, vocabulary
from voicegame.language import english
from voicegame.language.lexicon import data, entries, key, listed
from voicegame.language.words import join

# With names such as "dark hair"; with each trait named; or in words that no other trait shares.
_Style = Literal["short", "full", "exact"]
# A trait that a character has, or lacks.
Mark = Has | Not
# Synonyms are listed with the commonest first.
_USUAL = 4


@dataclass(frozen=True)
class _Group:
    """Parts joined by "and" or "or". Every "not" has been pushed down to a wording."""

    every: bool
    parts: tuple["_Group | Wording", ...]


@lru_cache(maxsize=1024)
def ask(question: Question, cast: Cast, variant: int = 0) -> str:
    """The plainest wording that a player could say back to the same effect. It spells out "dark hair"."""
    lines = [line for style in ("full", "exact") for line in _ask(_shape(question, True, cast, style), variant)]
    return next((line for line in lines if _reads_as(line, question, cast)), lines[0])


def predicate(question: Question, truth: bool, cast: Cast, plural: bool = False) -> str:
    """What is so of a character for whom the answer is `truth`: "has neither a hat nor glasses"."""
    return without_yes_or_no(_predicate(_shape(question, truth, cast), plural))


def fact(question: Question, truth: bool, cast: Cast) -> str:
    """The shortest echo to follow "Yes, " or "No, "."""
    shape = _shape(question, truth, cast)
    if isinstance(shape, Wording):
        return _fact(shape)
    said = [part for part in shape.parts if isinstance(part, Wording)]
    if len(said) < len(shape.parts) or any(part.verb in ("can", "do") for part in said):
        return _predicate(shape)
    both = _being_with(said)
    if both and shape.every != said[0].lacking:
        return _line("fact.not", both) if said[0].lacking else both
    if all(part.lacking for part in said):
        rests = [part.rest for part in said]
        return _neither(rests) if shape.every else _line("fact.not", _all(rests))
    return join(map(_fact, sorted(said, key=lambda part: part.lacking)), _word("and" if shape.every else "or"))


def topic(trait: Has, cast: Cast) -> str:
    """To follow "Ask about "."""
    said = _as_thing(_wording(trait, cast))
    if said.verb == "have":
        return without_yes_or_no(said.rest)
    if said.verb == "be":
        return without_yes_or_no(_line("topic.be", said.rest))
    return without_yes_or_no(_line("topic.other", _predicate(replace(said, lacking=False))))


def looks(name: str, cast: Cast) -> list[Has]:
    """The traits that are worth saying. "Hat: none" goes unsaid, as "hat: no" does."""
    said = (trait for trait, wording in wordings(cast).items() if trait.column in cast.flags or not wording.lacking)
    return [trait for trait in said if name in cast.traits[trait]]


def describe(name: str, cast: Cast) -> str:
    """To follow "Maria is ": "a woman with long curly blond hair, green eyes, a hat and a smile"."""
    own = looks(name, cast)
    return label(own, cast) if own else str(data("phrasing.describe.plain"))


def label(marks: Collection[Mark], cast: Cast, plural: bool = False) -> str:
    """Whoever has these marks: "a bald man with a hat", "those with green fur"."""
    person, things, others = _sorted_out(marks, cast)
    head = (_plural(person) if plural else person) or _line("describe.those" if plural else "describe.nobody")
    if things:
        head = _line("describe.with", head, join(things))
    if others:
        rest = _predicate(_Group(True, tuple(others)) if others[1:] else others[0], plural)
        head = _line("describe.and_who" if things else "describe.who", head, rest)
    return without_yes_or_no(head)


def sketch(marks: Collection[Mark], cast: Cast, plural: bool = False) -> str:
    """The same, to follow a name: "is a bald man with a hat", "has long red hair and glasses"."""
    person, things, others = _sorted_out(marks, cast)
    if person:
        return _predicate(Wording("be", ""), plural) + label(marks, cast, plural)
    parts = [*others, *([Wording("have", join(things))] if things else [])]
    return without_yes_or_no(_predicate(_Group(True, tuple(parts)) if parts[1:] else parts[0], plural))


def _sorted_out(marks: Collection[Mark], cast: Cast) -> tuple[str, list[str], list[Wording]]:
    """The kind of person if there is one, the things that they have, and all else."""
    said = []
    for trait, wording in wordings(cast).items():
        if trait in marks or Not(trait) in marks:
            said.append(replace(_as_thing(wording), lacking=wording.lacking == (trait in marks)))
    things = _things([wording for wording in said if wording.verb == "have" and not wording.lacking])
    others = [wording for wording in said if wording.verb != "have" or wording.lacking]
    being = [wording for wording in others if wording.verb == "be" and not wording.lacking]
    nouns = _nouns(being)
    if not nouns:
        return "", things, others
    before = [each for word in entries(data("phrasing.describe.before_nouns")) for each in being if each.rest == word]
    head = with_article(" ".join(without_article(wording.rest) for wording in (*before, *nouns)))
    return head, things, [wording for wording in others if wording not in (*before, *nouns)]


def _nouns(being: list[Wording]) -> list[Wording]:
    """What somebody is: a man, a child, a dog, or a boy dog."""
    said = [(wording, without_article(wording.rest)) for wording in being]
    person = [wording for wording, noun in said if is_gender(noun)][:1]
    person = person or [wording for wording, noun in said if noun == data("phrasing.describe.child")]
    species = [each for each, noun in said if key(each.noun) in listed("traits.columns.species") and noun != each.rest]
    young = all(key(without_article(wording.rest)) in listed("traits.family.child") for wording in person)
    return [*person, *species[:1]] if young and not any(is_human(each.value) for each in species) else person


@lru_cache(maxsize=8)
def trait_phrases(cast: Cast) -> tuple[str, ...]:
    """The usual ways to name each trait, for a recogniser to weigh."""
    others = (*data("traits.defined"), *(phrase for group in data("traits.same") for phrase in entries(group)[:_USUAL]))
    phrases = [wording.rest for wording in wordings(cast).values()]
    phrases += [flag_wording(phrase).rest for phrase in others if key(phrase) in vocabulary(cast).senses]
    return tuple(dict.fromkeys(map(without_article, phrases)))


def _things(said: list[Wording]) -> list[str]:
    """Gathers the words for one noun: "long hair" and "red hair" become "long red hair"."""
    groups: dict[str, list[Wording]] = {}
    for wording in said:
        plain = without_article(wording.rest) == f"{wording.value} {wording.noun}".strip()
        groups.setdefault(wording.noun if plain else wording.rest, []).append(wording)
    return [
        with_article(" ".join([*sorted((w.value for w in group if w.value), key=_place), noun]))
        if group[1:]
        else group[0].rest
        for noun, group in groups.items()
    ]


def _place(value: str) -> int:
    """Where a word goes before its noun: numbers first, colours last."""
    order = entries(data("phrasing.describe.order"))
    if value in order:
        return order.index(value)
    return -1 if key(value).isdigit() else len(order) + (key(value.split()[-1]) in listed("traits.kinds.colours"))


def _word(name: str) -> str:
    return str(data(f"phrasing.words.{name}"))


def _line(path: str, *values: str) -> str:
    return str(data(f"phrasing.{path}").format(*values))


def _reads_as(line: str, question: Question, cast: Cast) -> bool:
    read = read_question(line, cast).question
    return read is not None and cast.fitting(read) == cast.fitting(question)


@lru_cache(maxsize=4096)
def _wording(trait: Has, cast: Cast) -> Wording:
    """The natural wording, unless it would mean something else in this cast."""
    if trait not in cast.traits:
        return flag_wording(trait.column if trait.column in cast.flags else f"{trait.value} {trait.column}")
    said = wordings(cast)[trait]
    return said if any(_reads_as(line, trait, cast) for line in _ask(said, 0)) else exact_wording(trait, cast)


def _shape(question: Question, truth: bool, cast: Cast, style: _Style = "short") -> _Group | Wording:
    if style == "short" and not isinstance(question, Has) and (short := vocabulary(cast).short_names.get(question)):
        return replace(short, lacking=not truth)
    match question:
        case Has():
            said = exact_wording(question, cast) if style == "exact" else _wording(question, cast)
            return replace(said, lacking=said.lacking == truth)
        case Not(part):
            return _shape(part, not truth, cast, style)
        case Initial(letters):
            return Wording("have", _line("name.starts", _letters(letters)), lacking=not truth)
        case Alphabetical(name, after):
            return Wording("have", _line("name.after" if after else "name.before", name), lacking=not truth)
        case Among(names):
            every, parts = not truth, [Wording("be", name, lacking=not truth) for name in names]
            return parts[0] if len(parts) == 1 else _Group(every, tuple(parts))
        case AllOf(inner) | AnyOf(inner) if letters := _initials(inner, isinstance(question, AllOf)):
            return _shape(Initial(letters), truth, cast, style)
        case AllOf(inner) | AnyOf(inner):
            every = isinstance(question, AllOf) == truth
            flat: list[_Group | Wording] = []
            # The name goes last, or "starts with B and a hat" would be heard as one thing.
            ordered = sorted(inner, key=lambda part: isinstance(part, Initial | Alphabetical))
            for shape in (_shape(part, truth, cast, style) for part in ordered):
                flat += shape.parts if isinstance(shape, _Group) and shape.every == every else [shape]
            flat = list(dict.fromkeys(flat))
            if any(isinstance(part, Wording) and part.verb == "have" for part in flat):
                flat = [_as_thing(part) if isinstance(part, Wording) else part for part in flat]
            return flat[0] if len(flat) == 1 else _Group(every, tuple(flat))


def _initials(parts: tuple[Question, ...], every: bool) -> str:
    """ "After D and before M" is one run of letters. Empty unless all the parts are about the first letter."""
    each = [part.letters for part in parts if isinstance(part, Initial)]
    fits = all if every else any
    found = (letter for letter in ascii_lowercase if fits(letter in letters for letters in each))
    return "".join(found) if len(each) == len(parts) else ""


def _letters(letters: str) -> str:
    """Such as "B", "B or C", "A to L" and "a vowel"."""
    vowels = {*entries(data("lexicon.alphabet.vowels"))}
    if {*letters} in (vowels, {*ascii_lowercase} - vowels):
        return _line("name.vowel" if {*letters} == vowels else "name.consonant")
    runs: list[str] = []
    for letter in letters:
        if runs and runs[-1] + letter in ascii_lowercase:
            runs[-1] += letter
        else:
            runs.append(letter)
    capitals = (run.upper() for run in runs)
    said = ([_line("name.run", run[0], run[-1])] if len(run) > 2 else [*run] for run in capitals)
    return join((each for run in said for each in run), _word("or"))


def _as_thing(said: Wording) -> Wording:
    """Beside other things that one has, "smiling" is "a smile"."""
    thing = data("phrasing.describe.as_things").get(said.rest)
    return replace(said, verb="have", rest=thing, noun=without_article(thing)) if thing else said


def _fact(said: Wording) -> str:
    if said.verb in ("can", "do"):
        return _predicate(said)
    if not said.lacking:
        return said.rest
    bare = without_article(said.rest)
    # "No blue eyes" will do, but not "no two eyes" or "no pizza as their favourite food".
    countable = not key(bare).split()[0].isdigit() if key(bare) else False
    plain = countable and (not said.value or bare in (said.value, f"{said.value} {said.noun}")) and bool(said.noun)
    return _line("fact.no", bare) if said.verb == "have" and plain else _line("fact.not", said.rest)


def _being_with(said: list[Wording]) -> str:
    """Such as "a woman with a hat", if the parts are one thing to be and one to have."""
    by_verb = {part.verb: part.rest for part in said}
    fits = len(said) == 2 and {*by_verb} == {"be", "have"} and said[0].lacking == said[1].lacking
    return _line("being.with", by_verb["be"], by_verb["have"]) if fits else ""


def _either(items: list[str]) -> str:
    return _line("words.either", join(items, _word("or")))


def _neither(items: list[str]) -> str:
    return _line("words.neither", join(items, _word("nor")))


def _all(items: list[str]) -> str:
    return _line("words.both" if len(items) == 2 else "words.all", join(items, _word("and")))


def _merged(shape: _Group | Wording) -> Wording | None:
    """One wording for parts that share a verb and are all so, or all not so."""
    if isinstance(shape, Wording):
        return shape
    said = [part for part in shape.parts if isinstance(part, Wording)]
    if len(said) < len(shape.parts) or len({(part.verb, part.lacking) for part in said}) != 1 or said[0].verb == "do":
        return None
    verb, rests = said[0].verb, [part.rest for part in said]
    if not said[0].lacking:
        return Wording(verb, join(rests, _word("and")) if shape.every else _either(rests))
    return Wording(verb, _neither(rests)) if shape.every else Wording(verb, _all(rests), lacking=True)


def _third_person(phrase: str) -> str:
    verb, space, rest = phrase.partition(" ")
    return f"{english.with_s(verb)}{space}{rest}"


def _plural(being: str) -> str:
    """ "A bald man" becomes "bald men". What has no article ("bald") stays as it is."""
    bare = without_article(being)
    if bare == being:
        return being
    *said, last = bare.split()
    if {*said} & (listed("traits.kinds.prepositions") | {"of"}):
        return being
    return " ".join([*said, english.plural(last)])


def _of_many(shape: _Group | Wording) -> _Group | Wording:
    if isinstance(shape, _Group):
        return replace(shape, parts=tuple(map(_of_many, shape.parts)))
    return replace(shape, rest=_plural(shape.rest)) if shape.verb == "be" else shape


def _predicate(shape: _Group | Wording, plural: bool = False, nested: bool = False) -> str:
    if said := _merged(_of_many(shape) if plural else shape):
        rest = _third_person(said.rest) if said.verb == "do" and not (said.lacking or plural) else said.rest
        return str(data(f"phrasing.{'plural_verbs' if plural else 'verbs'}.{said.verb}")[said.lacking].format(rest))
    assert isinstance(shape, _Group)
    # With "not" and inner groups last, neither can seem to reach over what follows.
    parts = sorted(shape.parts, key=lambda part: 2 if isinstance(part, _Group) else part.lacking)
    lines = [_predicate(part, plural, nested=True) for part in parts]
    if any(isinstance(part, _Group) for part in parts):
        lines[-2] += ","
        if not shape.every:
            return _line("words.either", join(lines, _word("or_else")))
    if shape.every:
        return _all(lines) if nested and len(lines) == 2 else join(lines, _word("and"))
    return _either(lines)


def _ask(shape: _Group | Wording, variant: int) -> Iterator[str]:
    """Wordings of a question, the most natural first."""

    def line(verb: str, rest: str) -> str:
        lines = data(f"phrasing.ask.{verb}")
        return without_yes_or_no(lines[variant % len(lines)].format(rest))

    said = _merged(shape)
    if said and not said.lacking:
        yield line(said.verb, said.rest)
    elif isinstance(shape, Wording) and shape.verb == "have":
        yield line("be", _line("being.without", shape.rest))
    elif isinstance(shape, _Group) and len(shape.parts) == 2:
        pair = [part for part in shape.parts if isinstance(part, Wording) and not part.lacking]
        pair.sort(key=lambda part: part.verb)
        if [part.verb for part in pair] == ["be", "have"]:
            being, had = pair[0].rest, pair[1].rest
            either = _either([being, _line("being.someone_with", had)])
            yield line("be", _line("being.with", being, had) if shape.every else either)
    yield line("be", _line("being.someone_who", _predicate(shape)))
