"""What kind of question the host has been asked, by the patterns of `answers.toml`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from voicegame.games.reader.answers import pattern as readers
from voicegame.language.forbidden import forbidden_in
from voicegame.language.lexicon import data
from voicegame.language.words import bare, words

# Of the asker's own words, the host says back no more than this.
_MOST_SAID_BACK = 5


@dataclass(frozen=True)
class Fit:
    """An answer that suits a question."""

    # As it is written, and as it is said.
    wording: str
    text: str
    # Whether it comes to yes or no, if it does, and the words for that which go ahead of it.
    yes: bool | None = None
    openings: tuple[str, ...] = ()
    steady: bool = False


def book(path: str) -> Any:
    return data(f"catch_the_host/answers.{path}")


@cache
def _regex(pattern: str) -> re.Pattern[str]:
    def expand(pattern: str) -> str:
        return re.sub(r"(?<!\?P)<(\w+)>", lambda name: f"(?:{expand(book('parts')[name[1]])})", pattern)

    return re.compile(expand(pattern).replace("\n", ""))


def plain(text: str) -> str:
    """The question itself, in lower case and with no contractions: the last sentence that asks, less any preamble."""
    sentences = [each for each in re.split(r"(?<=[.?!:;]) +", text) if words(each)] or [""]
    last = next((each for each in reversed(sentences) if each.rstrip().endswith("?")), sentences[-1])
    # "Red or white, Fatima?" offers no white Fatima.
    last = re.sub(r", [A-Z][a-z]+(?=\W*$)", "", last)
    clauses = [_written_out(each) for each in (last, *last.split(",")[1:])]
    asking = (each for each in clauses if _regex("<asks>").match(each) and not _regex("<tag>").fullmatch(each))
    return next(asking, clauses[0])


def _written_out(sentence: str) -> str:
    return _rewritten(" ".join(words(sentence)), "written_out")


def _rewritten(said: str, rules: str) -> str:
    for before, after in book(rules):
        said = _regex(before).sub(after, said)
    return said


def is_question(text: str) -> bool:
    return text.rstrip().endswith("?") or bool(_regex("<asks>").match(plain(text)))


def trick(text: str, last_answer: str) -> str:
    """The kind of trick that it is, if it is one that would catch a person."""
    asked = plain(text)
    if _regex("<bounced>").fullmatch(asked) and len(words(text)) > 5:
        # "I am scared of spoons. Are you?" doubts nothing.
        return ""
    if named := next((name for name, way in book("tricks").items() if _regex(way).fullmatch(asked)), ""):
        return named
    heart, said = ({*_written_out(each).split()} - {*book("small_words").split()} for each in (asked, last_answer))
    thrown_back = heart and heart <= said and not _regex("<open> .+").fullmatch(asked)
    return "echo" if thrown_back else ""


def fits(text: str, tricked: str = "") -> Iterator[list[Fit]]:
    """The answers of each kind that it is, the most particular kind first. The last kind fits anything."""
    asked = _rewritten(plain(text), "as_questions")
    for kind in book("kinds"):
        found = _regex(kind.get("asks", ".*")).fullmatch(asked)
        if found and kind.get("trick", tricked) == tricked and (_is_unfit(asked) or not kind.get("unfit")):
            parts = {name: back for name, said in found.groupdict("").items() if (back := _said_back(said))}
            lines = (line for line in kind["answers"].splitlines() if {*re.findall(r"{(\w+)}", line)} <= {*parts})
            yield [replace(_fit(line, asked, parts), steady="steady" in kind) for line in lines if line]


def _fit(line: str, asked: str, parts: dict[str, str]) -> Fit:
    if line[0] not in "+-":
        return Fit(line, line.format(**parts))
    yes, bare_verb = line[0] == "+", line[1] == line[0]
    found, ways = next((found, ways) for way, *ways in book("openings") if (found := _regex(way).fullmatch(asked)))
    openings = tuple(each.format(**found.groupdict()) for each in ways[not yes].split("|"))
    return Fit(line, line.lstrip("+- ").format(**parts), yes, () if bare_verb else openings)


def _is_unfit(said: str) -> bool:
    """Rude, unkind, sad or private."""
    return any(readers("unfit").fullmatch(bare(word)) for word in said.split())


def _said_back(said: str) -> str:
    """From the host's side, or nothing if it is too long or not fit to say."""
    if (
        _is_unfit(said)
        or readers("unfit_phrase").search(bare(said))
        or forbidden_in(said)
        or _regex("<tangled>").search(said)
    ):
        return ""
    turned = [book("turned").get(word, word) for word in said.split()]
    return " ".join(turned) if len(turned) <= _MOST_SAID_BACK else ""
