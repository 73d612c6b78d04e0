"""What an answer is about, and what a question asks for."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, lru_cache

from voicegame.games.reader.cards import ECHO
from voicegame.language.english import a, without_s
from voicegame.language.forbidden import forbidden_in
from voicegame.language.lexicon import data, entries, plain_words, spell, stem
from voicegame.language.words import bare, located, words

_MOST_WORDS, _MOST_LETTERS, _MOST_IN_SENTENCE = 4, 40, 7
# Only these are still one thing when two are joined by "and".
_DISHES = ("food", "drink")


@dataclass(frozen=True)
class Subject:
    # A list of `answers.toml`, such as food.
    kind: str
    # As one speaks of it in general, and of one: "spiders" and "a spider". They are the same for "rice".
    thing: str
    one: str


@dataclass(frozen=True)
class Answer:
    """Each part is in the reader's words, and is empty when the answer has none that is fit to say."""

    # Its heart: "in your coat".
    phrase: str = ""
    # All of it, when it is a short sentence: "you play the drums".
    sentence: str = ""
    # A stock reply, such as "absolutely".
    stock: str = ""
    subject: Subject | None = None
    number: int | None = None


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile("".join(data(f"reader/answers.patterns.{name}").split("\n")))


@lru_cache(maxsize=256)
def read_answer(said: str) -> Answer:
    """From the words of a reply, in lower case."""
    if forbidden_in(said) or any(pattern("unfit").fullmatch(bare(word)) or len(word) > 20 for word in said.split()):
        return Answer()
    if pattern("unfit_phrase").search(bare(said)):
        return Answer()
    opening = pattern("afterthought").sub("", pattern("dither").sub("", said)).strip()
    stock = opening if pattern("stock").fullmatch(opening) else ""
    heart = pattern("lead").sub("", opening)
    # "I had Bernard on Sunday" makes no sense without its verb.
    phrase = "" if stock or (heart != opening and pattern("two_parts").search(heart)) else _phrase(heart)
    subject = _subject(pattern("doing").sub("", heart))
    return Answer(phrase, _sentence(opening), stock, subject, _number(opening))


def stands_alone(question: str) -> bool:
    """Whether it makes sense without the question before it."""
    first = bare(re.split(r"(?<=[?]) ", question)[0])
    return ECHO not in question and bool(pattern("opens").match(first)) and not pattern("refers_back").search(first)


def asks_for(question: str) -> str:
    """A kind of subject, or `age`, `number` or `anything`. It is empty for a question that fishes for yes or no."""
    last = bare(re.split(r"(?<=[.?!]) ", question)[-1])
    return next((kind for kind, ways in data("reader/answers.asks_for").items() if re.search(ways, last)), "")


def suits(question: str) -> set[str]:
    """The kinds of subject that answer it. There are none if it doesn't show what sort of thing it wants."""
    wanted, last = asks_for(question), bare(re.split(r"(?<=[.?!]) ", question)[-1])
    if wanted != "anything":
        # Where a thing is kept is not somewhere that the player goes.
        return {wanted} - {"", *["place"] * (not pattern("goes_there").search(last))}
    about = (kinds for kinds, ways in data("reader/answers.about").items() if re.search(rf"\b({ways})\b", last))
    return set(next(about, "").split())


def restated(question: str, answer: Answer) -> str:
    """A question and its answer as one: "Where do you keep your keys?" gives "You keep your keys in a banana?"."""
    fits = {"phrase": answer.phrase, "one": answer.subject.one if answer.subject and answer.phrase else ""}
    for asked, wording in data("reader/answers.restated"):
        if (found := re.fullmatch(asked, question)) and all(fits[name] for name in fits if f"{{{name}}}" in wording):
            return str(wording.format(**found.groupdict(), **fits))
    return ""


def _turned(said: list[str]) -> str:
    """ "My" becomes "your"."""
    text = " ".join(said)
    for mine, yours in data("reader/answers.turned").items():
        text = re.sub(rf"\b{mine}\b(?!')", yours, text)
    return text


def names_in(written: str, question: str) -> tuple[str, ...]:
    """By their capitals. A first word, or an answer to "who?", counts only if it is no ordinary word."""
    found, who = [], asks_for(question) == "person"
    for word, place in located(written):
        capital, starts = place[0].istitle(), not re.search(r"[\w,] *$", place.string[: place.start()])
        after_article = pattern("determiner").fullmatch(place.string[: place.start()].lower()) and not starts
        ordinary = {word, stem(word), re.sub("(ing|ed|ly)$", "", word)} & _ordinary_words()
        if len(name := word.removesuffix("'s")) > 1 and "'" not in name:
            found += [name] * ((capital and not starts) or (not ordinary and (capital or (who and not after_article))))
    return tuple(found)


def with_capitals(question: str, names: Collection[str]) -> str:
    return re.sub(
        r"\w+", lambda word: word[0].title() if word[0] in names or word[0] in _names() else word[0], question
    )


def _phrase(text: str) -> str:
    said = text.split()
    if not said or len(said) > _MOST_WORDS or len(text) > _MOST_LETTERS or pattern("dangling").fullmatch(said[-1]):
        return ""
    return "" if any(pattern("not_in_phrase").fullmatch(bare(word)) for word in said) else _turned(said)


def _sentence(text: str) -> str:
    said = text.split()
    whole = (
        len(said) <= _MOST_IN_SENTENCE and pattern("sentence").fullmatch(text) and not pattern("second").search(text)
    )
    return _turned(said) if whole and not pattern("unfinished").fullmatch(said[-1]) else ""


def _number(text: str) -> int | None:
    """Only a plain one: not "half past seven", or the "one" of "the big one"."""
    found = pattern("counted").fullmatch(
        " ".join(stem(word) if stem(word).isdecimal() else word for word in spell(text))
    )
    return int(found["number"]) if found else None


def _subject(text: str) -> Subject | None:
    """The thing that the whole of the words name: all of "steak and kidney pudding", and never just its steak."""
    said = words(pattern("determiner").sub("", text))
    stems = [stem(word) for word in said]
    at = next((at for at in range(len(said)) if " ".join(stems[at:]) in _subjects()), None)
    if at is None or len(said) > _MOST_WORDS:
        return None
    head, before = _subjects()[" ".join(stems[at:])], " ".join(said[:at])
    # "An orange" is no colour, and "in my coat" is where something else is.
    misplaced = head.kind != "place" and pattern("where").match(text)
    if misplaced or (head.kind == "colour" and pattern("article").match(text)):
        return None
    if not before:
        return head
    small = any(
        pattern("not_in_phrase").fullmatch(bare(word)) or pattern("joining").fullmatch(word) for word in said[:at]
    )
    if small or head.kind == "place" or ("and" in said[:at] and head.kind not in _DISHES) or "and" in (said[0],):
        return None
    before = _turned(said[:at])
    if head.kind == "person":
        whole = re.sub(r"^(\w+) ", lambda first: f"{first[1]} {before} ", head.thing)
        return Subject(head.kind, whole, whole)
    if head.kind in _DISHES:
        return Subject(head.kind, _turned(said), _turned(said))
    article, _, single = head.one.partition(" ") if head.one != head.thing else ("", "", head.one)
    return Subject(head.kind, f"{before} {head.thing}", a(f"{before} {single}") if article else f"{before} {single}")


@cache
def _subjects() -> dict[str, Subject]:
    found = {}
    for kind, listed in data("reader/answers.subjects").items():
        for entry in entries(listed):
            thing, _, single = entry.partition("/")
            if kind in ("place", "person"):
                found[" ".join(map(stem, words(pattern("placed").sub("", single or thing))))] = Subject(
                    kind, thing, thing
                )
                continue
            single = single or without_s(thing)
            one = thing if single == thing and kind != "animal" else a(single)
            found |= {" ".join(map(stem, words(form))): Subject(kind, thing, one) for form in (thing, single)}
    return found


@cache
def _names() -> frozenset[str]:
    places = (each.thing.split()[1] for each in _subjects().values() if re.fullmatch(r"\w+ [A-Z]\w+", each.thing))
    return frozenset(word.lower() for word in (*places, *entries(data("reader/answers.names"))))


@cache
def _ordinary_words() -> frozenset[str]:
    return plain_words() | {word for each in _subjects().values() for word in f"{each.thing} {each.one}".split()}
