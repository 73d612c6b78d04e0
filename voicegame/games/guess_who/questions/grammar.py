"""Builds one question from tokens: how far "not" reaches, how "and" and "or" group, and when "or" offers a choice."""

from itertools import combinations, pairwise
from string import ascii_lowercase

from voicegame.games.guess_who.cast import Initial, Question
from voicegame.games.guess_who.questions.headers import is_gender
from voicegame.games.guess_who.questions.items import Item, Refusal, are_exclusive, gather, resolve
from voicegame.games.guess_who.questions.tokens import Token
from voicegame.games.guess_who.questions.vocabulary import Vocabulary, all_of, any_of, negate, traits_in
from voicegame.language.lexicon import data, listed, synonyms


def parse(tokens: list[Token], known: Vocabulary, about: str = "", asking: bool = True) -> Question:
    """`about` is the noun that a lone "brown" describes. A statement (`asking` off) is never an open question."""
    items = gather(tokens, known)
    either = any(token.role in ("either", "neither") for token in tokens)
    try:
        for index in range(len(items)):
            resolve(items, index, known, about)
    except Refusal:
        if asking and not either and _offers_choice(items):
            raise Refusal("open") from None
        raise
    _link_letters(items, known)
    _link_lists(items, known, asking)
    if asking and not either and (_offers_rivals(items, known) or _offers_the_alphabet(items)):
        raise Refusal("open")
    for first, second in pairwise(items):
        # "Black and white hair" is something that the cast doesn't record.
        plain = second.link == "and" and not (first.negated or second.negated)
        if plain and _share_noun(first, second) and are_exclusive([first.question, second.question], known):
            halves = (" ".join(term.text for term in item.terms) for item in (first, second))
            raise Refusal("unknown-trait", f" {data('phrasing.words.and')} ".join(halves))
    return _combine(items)


def are_choices(first: str, second: str) -> bool:
    """Whether two words are values of one trait in everyday English: young and old, red and blue, 2 and 3."""
    groups = [*synonyms("traits.kinds.choices"), listed("traits.kinds.colours")]
    numbers = first.isdecimal() and second.isdecimal()
    return first != second and (numbers or any(first in group and second in group for group in groups))


def _offers_choice(items: list[Item]) -> bool:
    """Whether "or" offers a choice such as "young or old?", although the cast doesn't record both."""
    # "A young man or an old man" is about young and old.
    described = [item for item in items if item.link or item.lead or not _is_person(item)]
    for first, second in pairwise(described):
        if second.link != "or" or first.negated:
            continue
        ours, theirs = ([word for t in item.terms for word in t.key.split()] for item in (first, second))
        # "A red hat or a blue scarf" offers no choice of colour.
        same_thing = len(ours) == 1 or len(theirs) == 1 or ours[-1] == theirs[-1]
        pairs = [(first.terms[-1].key, second.terms[0].key), *((a, b) for a in ours for b in theirs if same_thing)]
        if any(are_choices(a, b) for a, b in pairs):
            return True
    return False


def _offers_rivals(items: list[Item], known: Vocabulary) -> bool:
    """Whether "or" stands between values of one trait, as in "blonde or brunette?"."""
    offered = [item for pair in pairwise(items) if pair[1].link == "or" for item in pair]
    if len({item.meaning for item in offered}) < 2:
        return False
    if offered[0].negated and not any(item.negated or item.has_verb for item in offered[1:]):
        return False
    # A beard and a moustache are two things, even where one column holds both.
    things = listed("traits.kinds.things")
    if all(len(item.terms) == 1 and item.terms[0].key in things and not item.negated for item in offered):
        return False
    bald = known.meaning("bald")
    for a, b in combinations(offered, 2):
        shared = {t.column for t in traits_in(a.question)} & {t.column for t in traits_in(b.question)}
        rivals = shared or (a.noun == b.noun and bald in (a.question, b.question))
        if a.meaning != b.meaning and (not rivals or known.cast.fitting(a.meaning) & known.cast.fitting(b.meaning)):
            return False
    return True


def _offers_the_alphabet(items: list[Item]) -> bool:
    """Whether next to every letter is offered: "a vowel or a consonant?", "before M or after M?"."""
    offered = [item.question.letters for item in items if isinstance(item.question, Initial)]
    whole = len({*"".join(offered)}) >= len(ascii_lowercase) - (len(offered) > 1)
    return whole and all(item.link == "or" for item in items[1:])


def _link_letters(items: list[Item], known: Vocabulary) -> None:
    """Only a character has a name: "a man starting with B", but not "does her hair start with B?"."""
    for earlier, item in pairwise(items):
        if item.terms[0].question and item.link in ("", "with", "without"):
            sense = known.senses.get(earlier.terms[-1].key)
            if not (sense and sense.is_being) or "owner" in earlier.lead:
                raise Refusal("unclear")
            item.link = item.link or "with"
        elif earlier.terms[0].question and not item.link:
            raise Refusal("unclear")


def _link_lists(items: list[Item], known: Vocabulary, asking: bool) -> None:
    """Supplies the link between items that have none: "a hat, glasses or a scarf", "a man wearing a hat"."""
    for index in range(len(items) - 1, 0, -1):
        item, earlier = items[index], items[index - 1]
        if item.link:
            continue
        following = items[index + 1].link if index + 1 < len(items) else ""
        sense = known.senses.get(earlier.terms[-1].key)
        wearing = "have" in item.lead and "subject" not in item.lead and sense and sense.is_being
        if item.meaning == earlier.meaning:
            del items[index]
        elif asking and item.lead[:2] == ["aux", "subject"]:
            raise Refusal("unclear")
        elif is_gender(item.terms[0].key) and not item.lead and not earlier.negated and not _is_person(earlier):
            item.link = "but"
        elif wearing or "who" in item.lead:
            item.link = "with"
        elif following in ("and", "or", "nor") and not item.has_verb:
            item.link = following
        elif "either" in items[0].lead and not item.has_verb:
            item.link = "or"
        elif not asking or (earlier.negated and "no" in item.lead):
            item.link = "but"
        else:
            raise Refusal("unclear")


def _is_person(item: Item) -> bool:
    return is_gender(item.terms[-1].key)


def _share_noun(first: Item, second: Item) -> bool:
    return first.borrowed == 1 or second.borrowed == -1


def _split(items: list[Item], links: tuple[str, ...]) -> list[list[Item]]:
    runs: list[list[Item]] = []
    for item in items:
        if not runs or item.link in links:
            runs.append([])
        runs[-1].append(item)
    return runs


def _combine(items: list[Item]) -> Question:
    """Splits at "with" and "but", which bind most loosely. An "or" that might reach across one is unclear."""
    sections = _split(items, ("with", "without", "but"))
    for section, following in pairwise(sections):
        # "Not a man with a hat" may deny either.
        if following[0].link == "with" and "not" in section[-1].lead:
            raise Refusal("unclear")
    for section in sections:
        loose = [b for a, b in pairwise(section) if b.link == "or" and not _share_noun(a, b)]
        bounded = "either" in section[0].lead or section[0].negated
        reaching = section is not sections[-1] or any(item.has_verb or _is_person(item) for item in loose)
        if loose and len(sections) > 1 and reaching and not bounded:
            raise Refusal("unclear")
    return all_of(map(_section, sections))


def _section(items: list[Item]) -> Question:
    runs = _split(items, ("and",))
    if items[0].negated and "both" in items[0].lead and len(runs) == len(items) > 1:
        return negate(all_of(item.question for item in items))
    for run in runs if len(runs) > 1 else ():
        # "A hat and glasses or a beard" groups either way, unless a word marks where the "or" starts.
        marked = run[0].negated or ("either" in run[0].lead and run is runs[-1])
        grouped = marked or all(_share_noun(a, b) for a, b in pairwise(run))
        if not grouped or ("either" in run[0].lead and len(run) == 1 and any(len(other) > 1 for other in runs)):
            raise Refusal("unclear")
    for (first, *_), (second, *_) in pairwise(runs):
        # "Without a hat and glasses" may or may not deny the glasses.
        fresh = second.negated or second.has_verb or ("no" in first.lead and "article" in second.lead)
        if first.negated and not fresh:
            raise Refusal("unclear")
    return all_of(map(_alternatives, runs))


def _alternatives(run: list[Item]) -> Question:
    first, *rest = run
    nor = any(item.link == "nor" for item in rest)
    if first.negated and (nor or not any(item.negated or item.has_verb for item in rest)):
        # "No hat or glasses" denies both.
        return all_of(negate(item.question) for item in run)
    if nor or (first.negated and any("aux" not in item.lead and not item.negated for item in rest)):
        raise Refusal("unclear")
    return any_of(item.meaning for item in run)
