"""What the synthetic voices say for training, and how a real speaker's words are written."""

import csv
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.random import Generator
from tokenizers import Tokenizer

from scripts.hearing.recordings import Part, part_of, read_table, words
from scripts.hearing.voices import VOICES
from voicegame.bundle import bundled

_PHRASES = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))
_ASKING = re.compile(r"(what|where|who|why|how|is|are|do|does|did|can|could|would|will|have|has) (?!not\b)(?!a\b)")
# The others are misheard on purpose, or too long to be worth their time.
_WELL_WRITTEN = re.compile(r"[A-Z][\w']*,?( [A-Za-z']+[,.?]?){2,8}(?<=[.?])")
_COMMON = 8000
_ANSWERING = re.compile(r"^(yes|yeah|no)(?= (i|we|you|he|she|it|they|that|no|but|sir)\b)")


class Sentences:
    """No sentence names anybody in the data folder's cast, if any, so the figures are for names never trained on."""

    def __init__(self, tokenizer: Tokenizer, data: Path) -> None:
        # Whisper's tokens are numbered from the commonest, and "Ġ" stands for a space.
        self._ranks = {token[1:]: rank for token, rank in tokenizer.get_vocab().items() if token[0] == "Ġ"}
        ranked = sorted(self._ranks, key=self._ranks.__getitem__)
        rows = [r for r in read_table(data / "training/manifest.tsv") if part_of(r["set"], r["speaker"]) == "training"]
        self._slots = {name: [part.strip() for part in text.split("|")] for name, text in _PHRASES["slots"].items()}
        talk = [row for file in sorted(bundled("prompts").glob("**/sentences/*.tsv")) for row in read_table(file)]
        self._slots |= {
            "table": _well_written(row["said"] for row in talk if "[" not in row["said"]),
            "move": _well_written(re.sub(r"[][]", "", row["said"]) for row in talk if "move" in row["acts"].split()),
            "any": [word for word in ranked[:16_000] if re.fullmatch("[a-z]{4,9}", word) and not self._is_proper(word)],
            "proper": [w for w in ranked if re.fullmatch("[A-Z][a-z]{3,7}", w) and w.lower() not in self._ranks],
            "card": [text for text in _column("question", *bundled("prompts/cards").iterdir()) if "{" not in text],
            "read": [self._cased(row["text"]) for row in rows if 2 < len(row["text"].split()) < 8],
        }
        self._set_aside = {name.lower() for name in _column("name", *data.glob("cast.csv"))}

    def script(self, part: Part, count: int) -> list[tuple[str, str]]:
        """Each sentence, and the voice that says it."""
        rng = np.random.default_rng(list(VOICES).index(part))
        lines = [(self._sentence(rng), str(rng.choice(VOICES[part]))) for _ in range(count)]
        return [(text, voice) for text, voice in dict.fromkeys(lines) if not self._set_aside & {*words(text)}]

    def written(self, text: str) -> str:
        """A bare transcript in Whisper's own style, so that the decoder need not learn another."""
        return _capitalised(self._cased(_ANSWERING.sub(r"\1,", text))) + ("?" if _ASKING.match(text) else ".")

    def _sentence(self, rng: Generator) -> str:
        shares = np.array(list(_PHRASES["shapes"].values()))
        text = str(rng.choice(list(_PHRASES["shapes"]), p=shares / shares.sum()))
        while "{" in text:
            text = re.sub(r"\{(\w+)\}", lambda slot: (pool := self._slots[slot[1]])[rng.integers(len(pool))], text)
        text = re.sub(r"(?<=, )[A-Z][a-z']*\b", lambda word: self._after_comma(word[0]), text)
        return _capitalised(re.sub(r"\ba (?=[aeio])", "an ", text))

    def _after_comma(self, word: str) -> str:
        is_name = self._ranks.get(word.split("'")[0].lower(), np.inf) >= _COMMON
        return word if is_name else self._cased(word.lower())

    def _is_proper(self, word: str) -> bool:
        return 3 * self._ranks.get(word.capitalize(), np.inf) < self._ranks.get(word, np.inf)

    def _cased(self, text: str) -> str:
        return " ".join(
            word.capitalize() if (stem := word.split("'")[0]) == "i" or self._is_proper(stem) else word
            for word in text.split()
        )


def _well_written(sentences: Iterable[str]) -> list[str]:
    return [text for text in sentences if _WELL_WRITTEN.fullmatch(text)]


def _capitalised(text: str) -> str:
    return re.sub(r"(^|[.?!] )(\w)", lambda start: start[1] + start[2].upper(), text)


def _column(name: str, *files: Path) -> list[str]:
    return [row[name] for file in sorted(files) for row in csv.DictReader(file.read_text("utf-8").splitlines())]
