"""Matches utterances against the patterns in a `commands.toml`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import Generic, TypeVar

from voicegame.bundle import bundled, read_toml
from voicegame.language.words import LONGEST, bare

Intent = TypeVar("Intent", covariant=True)
Kind = TypeVar("Kind", bound=StrEnum)


@dataclass(frozen=True)
class Command(Generic[Intent]):
    intent: Intent
    # The words that name a player, and any other words that the command is about.
    who: str = ""
    rest: str = ""


@dataclass(frozen=True)
class Patterns:
    """Those of one folder of prompts. They can use the parts that all share."""

    folder: Path

    def regex(self, pattern: str) -> re.Pattern[str]:
        return _compiled(self.folder, pattern)

    def matches(self, text: str, *sections: str) -> Iterator[Command[str]]:
        """Each pattern that matches the whole utterance, less its politeness."""
        for form in _forms(text):
            for section in sections:
                for intent, pattern in _section(self.folder, section):
                    if found := pattern.fullmatch(form):
                        groups = found.groupdict()
                        yield Command(intent, groups.get("who") or "", groups.get("rest") or "")

    def read(self, text: str, kind: type[Kind], *sections: str) -> Command[Kind] | None:
        found = next(self.matches(text, *sections), None)
        return Command(kind(found.intent), found.who, found.rest) if found else None

    def intent(self, text: str, kind: type[Kind], *sections: str) -> Kind | None:
        found = self.read(text, kind, *sections)
        return found.intent if found else None

    def within(self, text: str, section: str) -> list[str]:
        """Every entry of the section that matches any part of the utterance."""
        said, entries = bare(text[:LONGEST]), read_toml(self.folder, "commands")[section]
        return [
            name for name, ways in entries.items() if any(self.regex(rf"\b(?:{way})\b").search(said) for way in ways)
        ]

    def without(self, text: str, section: str) -> str:
        """The utterance as it was written, less whatever matches an entry of the section."""
        for ways in read_toml(self.folder, "commands").get(section, {}).values():
            for way in ways:
                text = re.sub(rf"\b(?:{self.regex(way).pattern})\b", ",", text[:LONGEST], flags=re.IGNORECASE)
        return text


COMMON = Patterns(bundled("prompts"))


@cache
def _compiled(folder: Path, pattern: str) -> re.Pattern[str]:
    parts = read_toml(COMMON.folder, "commands")["parts"] | read_toml(folder, "commands").get("parts", {})

    def expand(pattern: str) -> str:
        return re.sub(r"(?<!\?P)<(\w+)>", lambda name: f"(?:{expand(parts[name[1]])})", pattern)

    return re.compile(expand(pattern))


@cache
def _section(folder: Path, section: str) -> list[tuple[str, re.Pattern[str]]]:
    entries = read_toml(folder, "commands")[section]
    return [(intent, _compiled(folder, way)) for intent, ways in entries.items() for way in ways]


@lru_cache(maxsize=64)
def _forms(text: str) -> list[str]:
    """The utterance, then the same with more and more of its politeness taken off."""
    forms = [bare(text)] if len(text) <= LONGEST else []
    for form in forms:
        for shorter in (COMMON.regex("^<lead> ").sub("", form), COMMON.regex(" <tail>$").sub("", form)):
            if shorter not in forms and len(forms) < 30:
                forms.append(shorter)
    return forms
