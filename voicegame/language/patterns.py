"""Matches whole utterances against the stock phrases of a `commands.toml`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from voicegame.bundle import bundled, read_toml
from voicegame.language.words import LONGEST, bare


@dataclass(frozen=True)
class Patterns:
    """Those of one folder of prompts. They can use the parts that all share."""

    folder: Path

    def regex(self, pattern: str) -> re.Pattern[str]:
        return _compiled(self.folder, pattern)

    def at(self, place: str) -> list[tuple[str, re.Pattern[str]]]:
        """Each pattern, after its label, from every table whose name has this place."""
        return _at(self.folder, place)

    def matches(self, text: str, place: str) -> Iterator[tuple[str, dict[str, str]]]:
        """The label and the groups of each pattern that matches the whole utterance, less its politeness."""
        for form in forms(text):
            for label, pattern in self.at(place):
                if found := pattern.fullmatch(form):
                    yield label, found.groupdict("")

    def label(self, text: str, place: str) -> str:
        return next((label for label, _ in self.matches(text, place)), "")

    @property
    def checks(self) -> dict[str, str]:
        return dict(read_toml(self.folder, "commands").get("checks", {}))


COMMON = Patterns(bundled("prompts"))


@cache
def _compiled(folder: Path, pattern: str) -> re.Pattern[str]:
    parts = read_toml(COMMON.folder, "commands")["parts"] | read_toml(folder, "commands").get("parts", {})

    def expand(pattern: str) -> str:
        return re.sub(r"(?<!\?P)<(\w+)>", lambda name: f"(?:{expand(parts[name[1]])})", pattern)

    return re.compile(expand(pattern))


@cache
def _at(folder: Path, place: str) -> list[tuple[str, re.Pattern[str]]]:
    tables = (table for name, table in read_toml(folder, "commands").items() if place in name.split())
    return [(label, _compiled(folder, way)) for table in tables for label, ways in table.items() for way in ways]


@lru_cache(maxsize=64)
def forms(text: str) -> list[str]:
    """The utterance, then the same with more and more of its politeness taken off."""
    found = [bare(text)] if len(text) <= LONGEST else []
    for form in found:
        for shorter in (COMMON.regex("^<lead> ").sub("", form), COMMON.regex(" <tail>$").sub("", form)):
            if shorter not in found and len(found) < 30:
                found.append(shorter)
    return found
