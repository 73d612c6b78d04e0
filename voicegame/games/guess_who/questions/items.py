"""Gathers tokens into the things asked about, and works out what describes what."""

from dataclasses import dataclass, field
from itertools import combinations
from typing import Literal

from voicegame.games.guess_who.cast import Question
from voicegame.games.guess_who.questions.headers import is_gender
from voicegame.games.guess_who.questions.tokens import Token
from voicegame.games.guess_who.questions.vocabulary import Vocabulary, all_of, any_of, negate, traits_in
from voicegame.language.lexicon import descriptive, listed

LINKS = ("and", "or", "nor", "but", "with", "without")
_DENIALS = ("not", "no", "neither")


class Refusal(Exception):
    """The tokens make no yes/no question about this cast."""

    def __init__(self, kind: Literal["open", "unknown-trait", "unclear"], unknown: str = "") -> None:
        self.kind, self.unknown = kind, unknown


@dataclass
class Item:
    """One thing asked about: "or (link) does she have (lead) long red hair (terms)"."""

    link: str = ""
    lead: list[str] = field(default_factory=list)
    terms: list[Token] = field(default_factory=list)
    noun: str = ""
    # It took its noun from the item before (-1) or after (1): "red or brown hair".
    borrowed: int = 0
    question: Question = field(init=False)

    @property
    def negated(self) -> bool:
        return self.link == "without" or sum(role in _DENIALS for role in self.lead) % 2 == 1

    @property
    def meaning(self) -> Question:
        return negate(self.question) if self.negated else self.question

    @property
    def has_verb(self) -> bool:
        return "aux" in self.lead or "have" in self.lead


def noun_of(term: Token, known: Vocabulary) -> str:
    """The noun that a term names or holds. Empty for a word that only describes."""
    if term.key in known.nouns:
        return known.nouns[term.key]
    if sense := known.senses.get(term.key):
        return "" if _is_adjective(term) else sense.noun
    return term.key if descriptive().get(term.key) == "things" and term.key not in known.phrases else ""


def are_exclusive(parts: list[Question], known: Vocabulary) -> bool:
    """Whether two of the questions ask for different values of one column."""
    columns = [{trait.column for trait in traits_in(part)} for part in parts]
    fitting = [known.cast.fitting(part) for part in parts]
    pairs = combinations(range(len(parts)), 2)
    return any(columns[a] == columns[b] and not fitting[a] & fitting[b] for a, b in pairs)


def gather(tokens: list[Token], known: Vocabulary) -> list[Item]:
    items = [Item()]
    between: list[str] = []
    for token in tokens:
        item = items[-1]
        if token.role in LINKS:
            if {*_DENIALS} & {*between}:
                raise Refusal("unclear")
            if item.terms:
                items.append(Item(token.role))
            elif token.role in ("with", "without"):
                item.lead += ["have", "no"] if token.role == "without" else ["have"]
            between = []
        elif token.role in ("aspect", "seem", "like"):
            continue
        elif token.role != "term":
            (between if item.terms else item.lead).append(token.role)
            # "Have you got a girl?" is about the card, and "has he got a girl?" is not.
            if token.role == "subject" and token.key in listed("lexicon.subjects.player"):
                item.lead.append("player")
            elif token.key in listed("lexicon.subjects.existing") and not item.terms:
                item.lead.append("have")
        elif not item.terms:
            item.terms.append(token)
        elif _continues(item, token, between, known):
            # "Is her hair not red?"
            item.lead += [role for role in between if role in ("not", "neither", "either")]
            if token.key != item.terms[-1].key:
                item.terms.append(token)
            between = []
        else:
            items.append(Item("", between, [token]))
            between = []
    if not items[-1].terms and len(items) > 1 and "either" in items[-1].lead:
        items.pop()
    if not items[-1].terms or {*_DENIALS} & {*between}:
        raise Refusal("unclear")
    return items


def resolve(items: list[Item], index: int, known: Vocabulary, about: str) -> None:
    """Gives an item its question. Every term must have a part in it: "a red hat" is not "a hat"."""
    item = items[index]
    if item.terms[0].question:
        item.question = item.terms[0].question
        return
    head = next((term for term in item.terms if noun_of(term, known)), None)
    if head:
        item.noun = noun_of(head, known)
        parts = [
            known.meaning(term.key) if term is head else known.describing(term.key, item.noun)
            for term in item.terms
            if known.nouns.get(term.key) != item.noun
        ] or [_bare_noun(items, index, known)]
    else:
        parts = _borrow(items, index, known, about) or [_alone(term, item, known) for term in item.terms]
    found = [part for part in parts if part]
    if len(found) < len(parts) or _has_a_person(item, known):
        # "Is his hat red?" is about a "red hat".
        turned = item.terms[0] is head and all(map(_is_adjective, item.terms[1:]))
        terms = [*item.terms[1:], item.terms[0]] if turned else item.terms
        raise Refusal("unknown-trait", " ".join(term.text for term in terms if term.text))
    if not are_exclusive(found, known):
        item.question = all_of(found)
    elif index + 1 < len(items) and items[index + 1].link in ("or", "nor"):
        # "Red, brown or black hair".
        item.question = any_of(found)
    else:
        raise Refusal("unclear")


def _is_adjective(term: Token) -> bool:
    return descriptive().get(term.key) in ("adjectives", "colours") and not is_gender(term.key)


def _has_a_person(item: Item, known: Vocabulary) -> bool:
    sense = known.senses.get(item.terms[0].key)
    had = "have" in item.lead or item.link == "with"
    return bool(sense and sense.is_person) and had and "player" not in item.lead and "aux" not in item.lead[-2:-1]


def _continues(item: Item, term: Token, between: list[str], known: Vocabulary) -> bool:
    """Whether a term is about the same thing as those before it."""
    last = item.terms[-1]
    if last.question or term.question:
        return False
    noun = next(filter(None, (noun_of(earlier, known) for earlier in item.terms)), "")
    if between[:2] == ["aux", "subject"]:
        # "Her hair, is it brown?"
        return item.terms == [last] and last.key in listed("traits.columns.parts") and "have" not in item.lead + between
    if "have" in between or "no" in between:
        return False
    if noun and known.describing(term.key, noun) and (last.key in known.nouns or "who" in between):
        return True
    if noun and not between and known.nouns.get(term.key) == noun:
        # "Blondie hair".
        return True
    if is_gender(term.key) or is_gender(last.key):
        return False
    if known.describing(last.key, known.nouns.get(term.key, "")) and between == ["owner"]:
        # "Is curry her favourite food?"
        return True
    if noun:
        stands_alone = term.key in known.senses and (last.key not in known.nouns or "owner" not in item.lead)
        return not noun_of(term, known) and not (stands_alone and (between or last.key in known.senses))
    if last.key in known.senses and (between or not _is_adjective(last)):
        return False
    return not set(between) - {"article"}


def _bare_noun(items: list[Item], index: int, known: Vocabulary) -> Question | None:
    item = items[index]
    if item.noun in listed("traits.columns.parts"):
        # "Brown eyes and hair", "are her eyes and hair brown?".
        shared = ""
        if index and item.link in ("and", "or") and not item.lead:
            shared = items[index - 1].terms[0].key.rpartition(" ")[0]
        elif index + 1 < len(items) and items[index + 1].link == "and" and "owner" in item.lead:
            shared = items[index + 1].terms[-1].key
        if question := known.describing(shared, item.noun):
            return question
        if "owner" in item.lead or not ({"have", *_DENIALS} & {*item.lead} or item.link):
            raise Refusal("unclear" if item.has_verb else "open")
    return known.meaning(item.terms[0].key)


def _borrow(items: list[Item], index: int, known: Vocabulary, about: str) -> list[Question | None]:
    """Finds the noun for "red" in "red or brown hair", or in "is her hair brown or red?"."""
    item = items[index]
    sources = []
    for later in items[index + 1 :]:
        if later.has_verb or later.link in ("with", "without") or "owner" in later.lead:
            break
        if noun := next(filter(None, (noun_of(term, known) for term in later.terms)), ""):
            sources.append((1, noun))
            break
    if index and item.link not in ("with", "without") and (earlier := items[index - 1]).noun:
        named_first = earlier.terms[0].key in known.nouns or earlier.borrowed == -1
        if "have" not in item.lead:
            sources.insert(0 if named_first else len(sources), (-1, earlier.noun))
    for side, noun in [*sources, (0, about), (0, "" if "have" in item.lead else known.age)]:
        parts = [known.describing(term.key, noun) for term in item.terms]
        if all(parts):
            item.noun, item.borrowed = noun, side
            return parts
    return []


def _alone(term: Token, item: Item, known: Vocabulary) -> Question | None:
    if item.lead[-1:] == ["have"] and term.key in listed("traits.kinds.colours"):
        # "Is she wearing green?" is not about fur.
        return None
    if sense := known.senses.get(term.key):
        item.noun = sense.noun
        return sense.question
    if term.key in listed("traits.kinds.hair_alone"):
        item.noun = "hair"
        return known.describing(term.key, "hair")
    return known.describing(term.key, "can") if item.lead[:1] == ["aux"] else None
