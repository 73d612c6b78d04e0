"""Turns a cast's headers and values into English: what each trait is called, and what it is about."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from voicegame.games.guess_who.cast import YES, Cast, Has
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
    plural = said[-1].endswith("s") and not said[-1].endswith(("ss", "us"))
    if plural or any(" ".join(said[-size:]) in entries(data("traits.kinds.uncounted")) for size in (1, 2)):
        return phrase
    return _a(phrase)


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


def _a(phrase: str) -> str:
    vowel = phrase[0] in "aeiou" and not phrase.startswith(tuple(entries(data("phrasing.words.take_a"))))
    an = vowel or phrase.startswith(tuple(entries(data("phrasing.words.take_an"))))
    return str(data("phrasing.words.an" if an else "phrasing.words.a").format(phrase))


def _role(word: str) -> str:
    return inverted("lexicon.roles").get(key(word), "")


def _is_adjective(phrase: str) -> bool:
    kind = descriptive().get(key(phrase))
    if key(phrase) in listed("traits.kinds.things") | listed("traits.kinds.people"):
        return False
    return kind in ("adjectives", "colours", "opinions") or bool(_ADJECTIVE_ENDING.search(phrase))


def _base(verb: str) -> str:
    """A verb without its third-person ending."""
    if verb.endswith("ies") and len(verb) > 4:
        return verb[:-3] + "y"
    return verb[:-2] if verb.endswith(("ches", "shes", "sses", "xes", "oes")) else verb.removesuffix("s")


def _thing(phrase: str) -> Wording:
    """Something had. In "long hair" and "big nose", the first word describes the rest."""
    bare = without_article(phrase)
    first, _, rest = bare.partition(" ")
    if rest and _is_adjective(first) and key(bare) not in listed("traits.kinds.things"):
        return Wording("have", with_article(phrase), rest, first)
    return Wording("have", with_article(phrase), bare)


def _being(phrase: str) -> Wording:
    if is_gender(phrase) or key(phrase) in listed("traits.kinds.people"):
        return Wording("be", _a(phrase) if key(phrase) not in ("male", "female") else phrase)
    return Wording("be", phrase)


def flag_wording(header: str) -> Wording:
    said = tidy(header).split()
    if not said:
        return Wording("have", header)
    opener = longest(listed("traits.columns.openers"), [key(word) for word in said], 0)
    if 0 < opener < len(said):
        # "Is he tall?" keeps its verb.
        said = said[:1] * (said[0] in ("is", "are")) + said[opener:]
    phrase, first, rest = " ".join(said), said[0], " ".join(said[1:])
    if rest and _role(first) in ("no", "not", "without"):
        inner = flag_wording(rest)
        inner = _being(rest) if _role(first) == "not" and inner.verb == "have" and " " not in rest else inner
        return replace(inner, lacking=not inner.lacking)
    if rest and first == "can":
        return Wording("can", " ".join(said[2:]) if said[2:] and _role(said[1]) == "subject" else rest)
    if rest and _role(first) == "aux":
        return flag_wording(rest) if _role(said[1]) in ("have", "not") else _being(rest)
    if rest and _role(first) in ("have", "with"):
        if _role(said[1]) in ("have", "no"):
            return flag_wording(rest)
        if key(rest) in listed("traits.kinds.colours"):
            return Wording("be", f"wearing {rest}")
        return _thing(rest)
    if key(phrase) in listed("traits.kinds.things") or key(said[-1]) in listed("traits.columns.parts"):
        return Wording("be", phrase) if phrase.endswith("ed") else _thing(phrase)
    third_person = bool(rest) and first.endswith("s") and not first.endswith(("ss", "us", "'s"))
    if _base(first) in entries(data("traits.kinds.verbs")) or (third_person and key(first) not in descriptive()):
        return Wording("do", f"{_base(first)} {rest}".strip())
    prepositions = listed("traits.kinds.prepositions") | {"of", "to"}
    if is_gender(phrase) or key(phrase) in listed("traits.kinds.people") or _is_adjective(phrase):
        return _being(phrase)
    if first in prepositions or (rest and _is_adjective(first) and (said[1] in prepositions or first.endswith("ing"))):
        return Wording("be", phrase)
    return _thing(phrase)


def _noun(header: str) -> str:
    """What a column describes: "eye colour" and "number of eyes" are both about eyes."""
    said = tidy(header).split()
    kept = [word for word in said if _role(word) not in ("aspect", "have") and word != "of"]
    if key(header) in ("hair style", "hair colour"):
        kept = ["hair"]
    if not kept or key(said[0]) in listed("traits.columns.favourite"):
        return " ".join(said)
    noun = " ".join(kept)
    return noun + "s" if noun in entries(data("traits.columns.paired")) else noun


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
    if first.endswith("s") and _base(first) in entries(data("traits.kinds.verbs")):
        return "do", " ".join([_base(first), *rest.split(), value])
    return None


def _what_one_has(noun: str, value: str) -> str:
    lines = data("phrasing.trait")
    if key(value).isdigit():
        counted = noun.removesuffix("s") if key(value) == "1" else noun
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
