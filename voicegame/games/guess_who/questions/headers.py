"""Turns a cast's headers and values into English: what each trait is called, and what it is about."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from voicegame.games.guess_who.cast import YES, Cast, Has
from voicegame.language.english import a, has_s, plural, without_s
from voicegame.language.lexicon import data, descriptive, entries, inverted, key, listed, longest, stem, synonyms
from voicegame.language.words import folded, words

Verb = Literal["have", "be", "can", "do"]

_ADJECTIVE_ENDING = re.compile(r"..(?:[^r]ing|aring|[^e]ed|ish|ful|ous|less|ive|ible|able|ese|nal|ical|tic)$")


@dataclass(frozen=True)
class Wording:
    """A trait as a verb and the rest: have "a green jumper", be "tall", can "swim", do "like pizza"."""

    verb: Verb
    rest: str
    # What it describes and how ("jumper", "green"), for "is her jumper green?".
    noun: str = ""
    value: str = ""
    # The trait is the lack of this: "hat: none".
    lacking: bool = False


@lru_cache(maxsize=8)
def wordings(cast: Cast) -> dict[Has, Wording]:
    values: dict[str, list[str]] = {}
    for trait in cast.traits:
        values.setdefault(trait.column, []).append(trait.value)
    return {
        trait: flag_wording(trait.column)
        if trait.column in cast.flags
        else _value_wording(trait.column, trait.value, values[trait.column])
        for trait in cast.traits
    }


def tidy(text: str) -> str:
    """A header or a cell without the marks that a voice would stumble on."""
    return " ".join(re.findall(r"[^\W_]+(?:['’.-][^\W_]+)*", text.replace("&", f" {data('phrasing.words.and')} ")))


def with_article(phrase: str) -> str:
    said = words(phrase)
    if not said or _role(said[0]) in ("article", "pointer", "owner") or stem(said[0]).isdigit():
        return phrase
    if has_s(said[-1]) or any(" ".join(said[-size:]) in entries(data("traits.kinds.uncounted")) for size in (1, 2)):
        return phrase
    return a(phrase)


def without_article(phrase: str) -> str:
    first, _, rest = phrase.partition(" ")
    return rest if rest and _role(first) == "article" else phrase


def without_yes_or_no(text: str) -> str:
    """A user's cast may hold the forbidden words, so the host says stand-ins."""
    stand_ins = {word: data(f"phrasing.words.{word}") for word in ("yes", "no")}
    return re.sub(r"[^\W_]+", lambda word: stand_ins.get(folded(word[0]), word[0]), text)


def is_none(value: str) -> bool:
    return not words(value) or key(value) in listed("traits.values.none")


def is_gender(phrase: str) -> bool:
    return any(key(phrase) in group for group in synonyms("traits.same")[:2])


def is_human(species: str) -> bool:
    return key(species) in listed("traits.family.human")


def _role(word: str) -> str:
    return inverted("lexicon.roles").get(key(word), "")


def _is_adjective(phrase: str) -> bool:
    kind = descriptive().get(key(phrase))
    if key(phrase) in listed("traits.kinds.things") | listed("traits.kinds.people"):
        return False
    return kind in ("adjectives", "colours", "opinions") or bool(_ADJECTIVE_ENDING.search(phrase))


def _thing(phrase: str) -> Wording:
    """Something had. In "long hair" and "big nose", the first word describes the rest."""
    bare = without_article(phrase)
    first, _, rest = bare.partition(" ")
    if rest and _is_adjective(first) and key(bare) not in listed("traits.kinds.things"):
        return Wording("have", with_article(phrase), rest, first)
    return Wording("have", with_article(phrase), bare)


def _being(phrase: str) -> Wording:
    if is_gender(phrase) or key(phrase) in listed("traits.kinds.people"):
        return Wording("be", a(phrase) if key(phrase) not in ("male", "female") else phrase)
    return Wording("be", phrase)


def flag_wording(header: str) -> Wording:
    said = tidy(header).split()
    if not said:
        return Wording("have", header)
    opener = longest(listed("traits.columns.openers"), [key(word) for word in said], 0)
    if 0 < opener < len(said):
        # "Is he tall?" keeps its verb.
        said = said[:1] * (said[0] in ("is", "are")) + said[opener:]
    return (_after_small_word(said[0], said[1:]) if said[1:] else None) or _by_its_words(said)


def _after_small_word(first: str, others: list[str]) -> Wording | None:
    """For a header whose first word says how to take the rest: "no hat", "can swim", "is tall", "has a dog"."""
    rest, role, next_role = " ".join(others), _role(first), _role(others[0])
    if role in ("no", "not", "without"):
        inner = flag_wording(rest)
        inner = _being(rest) if role == "not" and inner.verb == "have" and not others[1:] else inner
        return replace(inner, lacking=not inner.lacking)
    if first == "can":
        return Wording("can", " ".join(others[1:]) if others[1:] and next_role == "subject" else rest)
    if role == "aux":
        return flag_wording(rest) if next_role in ("have", "not") else _being(rest)
    if role not in ("have", "with"):
        return None
    if next_role in ("have", "no"):
        return flag_wording(rest)
    return Wording("be", f"wearing {rest}") if key(rest) in listed("traits.kinds.colours") else _thing(rest)


def _by_its_words(said: list[str]) -> Wording:
    phrase = " ".join(said)
    if key(phrase) in listed("traits.kinds.things") or key(said[-1]) in listed("traits.columns.parts"):
        return Wording("be", phrase) if phrase.endswith("ed") else _thing(phrase)
    if _is_doing(said):
        return Wording("do", " ".join((without_s(said[0]), *said[1:])))
    if is_gender(phrase) or key(phrase) in listed("traits.kinds.people") or _is_adjective(phrase):
        return _being(phrase)
    return Wording("be", phrase) if _is_state(said) else _thing(phrase)


def _is_doing(said: list[str]) -> bool:
    """ "Likes pizza", "plays"."""
    first = said[0]
    third_person = len(said) > 1 and has_s(first) and not first.endswith("'s") and key(first) not in descriptive()
    return third_person or without_s(first) in entries(data("traits.kinds.verbs"))


def _is_state(said: list[str]) -> bool:
    """ "From Wales", "scared of dogs", "holding a cup"."""
    first, prepositions = said[0], listed("traits.kinds.prepositions") | {"of", "to"}
    described = len(said) > 1 and _is_adjective(first) and (said[1] in prepositions or first.endswith("ing"))
    return described or first in prepositions


def _noun(header: str) -> str:
    """What a column describes: "eye colour" and "number of eyes" are both about eyes."""
    said = tidy(header).split()
    kept = [word for word in said if _role(word) not in ("aspect", "have") and word != "of"]
    if key(header) in ("hair style", "hair colour"):
        kept = ["hair"]
    if not kept or key(said[0]) in listed("traits.columns.favourite"):
        return " ".join(said)
    noun = " ".join(kept)
    return plural(noun) if noun in entries(data("traits.columns.paired")) else noun


def _value_wording(header: str, cell: str, cells: list[str]) -> Wording:
    value, noun = tidy(cell), _noun(header)
    if not noun:
        return Wording("be", value or cell)
    if key(header) in listed("traits.columns.gender") or all(map(is_gender, cells)):
        return _being(inverted("traits.genders").get(key(value), value or cell))
    if key(value) == "bald" or (is_none(cell) and noun == "hair"):
        return Wording("be", "bald", noun, "bald")
    if is_none(cell):
        return Wording("have", with_article(noun), noun, lacking=True)
    if cell == YES and all(other == YES or is_none(other) for other in cells):
        return flag_wording(header)
    value = data("phrasing.trait.plain") if cell == YES else value
    verb, rest = _what_one_is(tidy(header), value) or ("have", _what_one_has(noun, value))
    return Wording(verb, rest, noun, value)


def _what_one_is(header: str, value: str) -> tuple[Verb, str] | None:
    """The wording for a column that says what a character is or does: "job", "age", "lives in"."""
    first, _, rest = header.partition(" ")
    is_number = key(value)[0].isdigit()
    if key(header) in listed("traits.columns.age") and is_number:
        return "be", data("phrasing.trait.aged").format(value=value)
    if key(header) in listed("traits.columns.is_a") and not is_number:
        return "be", value if _is_adjective(value) else with_article(value)
    if key(header) in listed("traits.columns.is") and not is_number:
        return "be", _being(value).rest
    if key(f"{value} {header}") in listed("traits.kinds.adjectives"):
        return "be", f"{value} {header}"
    if first in listed("traits.kinds.prepositions"):
        return "be", f"{header} {value}"
    if _role(first) == "have" and not rest:
        return "have", with_article(value)
    if has_s(first) and without_s(first) in entries(data("traits.kinds.verbs")):
        return "do", " ".join([without_s(first), *rest.split(), value])
    return None


def _what_one_has(noun: str, value: str) -> str:
    lines = data("phrasing.trait")
    if key(value).isdigit():
        counted = without_s(noun) if key(value) == "1" else noun
        return str(lines["described" if noun.endswith("s") else "named"].format(value=value, noun=counted))
    is_thing = key(noun) in descriptive()
    names_itself = key(value) in listed("traits.kinds.things") or key(value).endswith(" " + key(noun))
    describes = _is_adjective(value.split()[-1]) and key(noun).split()[0] not in listed("traits.columns.favourite")
    if key(value) in listed("traits.values.both"):
        return str(lines["both"].format(noun=noun))
    if (names_itself and is_thing) or (key(noun) in listed("traits.columns.holders") and not describes):
        return with_article(value)
    if is_thing or describes:
        return with_article(lines["described"].format(value=value, noun=noun))
    return str(lines["named"].format(value=value, noun=noun))
