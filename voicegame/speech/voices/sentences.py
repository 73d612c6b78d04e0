"""Turns a line into the plain sentences that a voice is given, one at a time."""

import re
import unicodedata

# A long sentence keeps the table waiting, and Piper takes 2 MB for each of its letters.
# Past the first length it is parted at a comma, if that leaves no scrap. Past the second, between any words.
_LONG, _LONGEST = 70, 100
_SCRAP = 16
_END = re.compile(r"(?<=[.!?…])(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St)\.)(?<!\bMrs\.) (?![a-z])|(?<=[.!?][\"”]) (?![a-z])")
# Piper, eSpeak and macOS read [[…]] as phonemes or commands, and Windows reads <…>.
_MARKUP = set("[]<>{}\\")


def sentences(line: str) -> list[str]:
    plain = "".join(" " if c in _MARKUP or unicodedata.category(c)[0] == "C" else c for c in line)
    parts = [part for sentence in _END.split(" ".join(plain.split())) for part in _parted(sentence)]
    return [part for part in parts if any(c.isalnum() for c in part)]


def _parted(sentence: str) -> list[str]:
    parts = []
    while len(sentence) > _LONG:
        head = sentence[:_LONGEST]
        commas = [mark.end() for mark in re.finditer("[,;:] ", head) if _SCRAP < mark.end() < len(sentence) - _SCRAP]
        if not commas and len(sentence) <= _LONGEST:
            break
        cut = min(commas, key=lambda at: abs(at - min(len(sentence) / 2, _LONG)), default=head.rfind(" ") + 1)
        cut = cut or _LONGEST
        parts.append(sentence[:cut].strip())
        sentence = sentence[cut:].strip()
    return [*parts, sentence]
