"""Reads the sentences that the model learns from. docs/sentences.md has their form."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from voicegame.language.words import words
from voicegame.players import COLOURS

ROOT = Path(__file__).resolve().parents[2]
SCENES = ("menu", "seated", "between", "board", "after", "cast")
# These kinds have a tag of their own for their people. All others share "who".
OWN_TAGS = ("join", "leave", "skip", "again")


@dataclass(frozen=True)
class Word:
    text: str
    tag: str = ""
    # It belongs with the word before, as Jane does in "Mary Jane".
    goes_on: bool = False
    capital: bool = False


@dataclass(frozen=True)
class Sentence:
    scene: str
    words: tuple[Word, ...]
    # Each kind, with its value if the row gives one.
    acts: tuple[tuple[str, str], ...]


class BadRow(ValueError):
    pass


def files() -> list[Path]:
    return sorted((ROOT / "prompts").glob("**/sentences/*.tsv"))


def rows(paths: Iterable[Path]) -> Iterator[tuple[str, str]]:
    """Each row, after where it is."""
    for path in paths:
        for number, row in enumerate(path.read_text("utf-8").splitlines()[1:], 2):
            if row.strip():
                yield f"{path.name}:{number}", row


def parse(row: str) -> Sentence:
    if len(cells := row.split("\t")) != 3 or cells[0] not in (*SCENES, "any"):
        raise BadRow("it needs a scene, words and acts, with a tab between each")
    scene, said, acts = cells
    if not re.fullmatch(r"[^][]*(\[[^][]+\][^][]*)*", said):
        raise BadRow("its brackets don't pair up")
    tagged = [
        Word(word, "words" if at % 2 else "", at % 2 == 1 and place > 0, word.capitalize() in part)
        for at, part in enumerate(re.split(r"[][]", said))
        for place, word in enumerate(words(part))
    ]
    kinds: dict[str, str] = {}
    for act in acts.split():
        head, *people = act.split("@")
        kind, _, value = head.partition("=")
        if kinds.setdefault(kind, value) != value:
            raise BadRow(f"it has two values of {kind}")
        for person in people:
            for name, tag in _tags(kind, person):
                _mark(tagged, name, tag)
    if not (tagged and kinds) or ("none" in kinds and len(kinds) > 1):
        raise BadRow("it needs words, and either acts or none")
    return Sentence(scene, tuple(tagged), tuple(kinds.items()))


def _tags(kind: str, person: str) -> list[tuple[str, str]]:
    if kind == "rename":
        old, arrow, new = person.partition(">")
        if not (arrow and new):
            raise BadRow("a rename is Old>New, or >New")
        return [(old, "old"), (new, "new")] if old else [(new, "new")]
    name, *more = person.split(":")
    if {*more} - {"child", "adult", *COLOURS} or (more and kind != "join"):
        raise BadRow("only a joiner has an age or a colour")
    age = next((each for each in more if each not in COLOURS), "")
    return [
        (name, age or (kind if kind in OWN_TAGS else "who")),
        *((each, "colour") for each in more if each in COLOURS),
    ]


def _mark(tagged: list[Word], name: str, tag: str) -> None:
    """The last mention that is still free, since a correction comes last."""
    parts = words(name.replace("_", " "))
    for at in reversed(range(len(tagged) - len(parts) + 1)):
        here = tagged[at : at + len(parts)]
        stems = [*(word.text for word in here[:-1]), re.sub(r"'(s|m|ll|ve|d)$", "", here[-1].text)] if here else []
        if parts and parts in (stems, [word.text for word in here]) and not any(word.tag for word in here):
            tagged[at : at + len(parts)] = [replace(word, tag=tag, goes_on=i > 0) for i, word in enumerate(here)]
            return
    raise BadRow(f"{name} is not among its words")


def check(paths: list[Path]) -> int:
    """Prints each bad row, and how often each act occurs, so that a misspelt one stands out."""
    bad, counts = 0, Counter[str]()
    for place, row in rows(paths):
        try:
            counts.update(f"{kind}={value}".rstrip("=") for kind, value in parse(row).acts)
        except BadRow as cause:
            bad += 1
            print(f"{place}: {cause}: {row}")
    print(", ".join(f"{act} {count}" for act, count in sorted(counts.items())))
    return bad


if __name__ == "__main__":
    sys.exit(check([*map(Path, sys.argv[1:])] or files()) > 0)
