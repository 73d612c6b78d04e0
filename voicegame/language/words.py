"""Splits typed or recognised text into plain words."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# The letters in an utterance.
LONGEST = 500

# Letters and marks that Unicode doesn't decompose.
_PLAIN = str.maketrans(
    dict.fromkeys("‘’‛ʼ`´′", "'") | {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_WRITTEN = re.compile(r"[^\W_]+(?:['‘’ʼ`´][^\W_]+)*")
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")


def folded(text: str) -> str:
    """Lower case, with no accents and straight apostrophes. Punctuation stays."""
    if text.isascii():
        return text.lower().replace("`", "'")
    # Apostrophes go first, or an acute accent typed as one would decompose into a space.
    letters = unicodedata.normalize("NFKD", text.translate(_PLAIN)).casefold().translate(_PLAIN)
    return "".join(letter for letter in letters if not unicodedata.category(letter).startswith("M"))


def words(text: str) -> list[str]:
    """`words("Zoë DOESN'T, no.")` is `["zoe", "doesn't", "no"]`."""
    return _WORD.findall(folded(text))


def located(text: str) -> list[tuple[str, re.Match[str]]]:
    """Each plain word, with where and how it was written."""
    written = _WRITTEN.finditer(unicodedata.normalize("NFC", text))
    return [(word, found) for found in written if (word := "".join(words(found[0])))]


@lru_cache(maxsize=4096)
def bare(text: str) -> str:
    """The words alone, with no apostrophes."""
    return " ".join(words(text)).replace("'", "")


def join(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final
