"""What an answer is about, and what a question asks for."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from voicegame.games.reader.cards import ECHO
from voicegame.language.english import a, without_s
from voicegame.language.forbidden import forbidden_in
from voicegame.language.lexicon import data, entries, longest, spell, stem
from voicegame.language.words import bare, words

_MOST_WORDS, _MOST_LETTERS, _MOST_IN_SENTENCE = 4, 40, 7
_MISFITS = {"object": ("where",), "colour": ("article",), "place": ("doer",)}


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
    phrase = "" if stock else _phrase(pattern("lead").sub("", opening))
    return Answer(phrase, _sentence(opening), stock, _subject(said), _number(opening))


def stands_alone(question: str) -> bool:
    """Whether it makes sense without the question before it."""
    first = bare(re.split(r"(?<=[?]) ", question)[0])
    return ECHO not in question and bool(pattern("opens").match(first)) and not pattern("refers_back").search(first)


def asks_for(question: str) -> str:
    """A kind of subject, or `age`, `number` or `anything`. It is empty for a question that fishes for yes or no."""
    last = bare(re.split(r"(?<=[.?!]) ", question)[-1])
    return next((kind for kind, ways in data("reader/answers.asks_for").items() if re.search(ways, last)), "")


def restated(question: str, answer: Answer) -> str:
    """A question and its answer as one: "Where do you keep your keys?" gives "You keep your keys in a banana?"."""
    fits = {"phrase": answer.phrase, "one": answer.subject.one if answer.subject and answer.phrase else ""}
    for asked, wording in data("reader/answers.restated"):
        if (found := re.fullmatch(asked, question)) and all(fits[name] for name in fits if f"{{{name}}}" in wording):
            return str(wording.format(**found.groupdict(), **fits))
    return ""


def _turned(said: list[str]) -> str:
    """ "My" becomes "your". A name keeps its capital, if it is one that is listed."""
    text = " ".join(said)
    for mine, yours in data("reader/answers.turned").items():
        text = re.sub(rf"\b{mine}\b(?!')", yours, text)
    return " ".join(_capitals().get(word, word) for word in text.split())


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
    """The first that is named. One that only describes or holds another, as in "a bowl of rice", gives way to it."""
    said, found, at = words(text), None, 0
    stems = [stem(word) for word in said]
    while at < len(stems):
        size = longest(_subjects(), stems, at, 3)
        if size and _fits(subject := _subjects()[" ".join(stems[at : at + size])], " ".join(said[:at])):
            found = subject
        elif found and said[at] != "of":
            break
        at += size or 1
    return found


def _fits(subject: Subject, before: str) -> bool:
    """Not when it is denied, is a verb ("I work"), or only says where something else is ("in my coat")."""
    return not any(pattern(name).search(before) for name in ("denied", *_MISFITS.get(subject.kind, ())))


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
def _capitals() -> dict[str, str]:
    return {word.lower(): word for subject in _subjects().values() for word in subject.thing.split() if word.istitle()}
