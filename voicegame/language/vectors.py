"""What words mean, as vectors that `scripts/learn_talk.py` takes from a sentence model. Loading them needs numpy."""

import re
from functools import cache, lru_cache
from itertools import pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from voicegame.bundle import bundled
from voicegame.language.words import folded

Vector = NDArray[np.float32]

_WORDING_SIZE = 256
# The share of likeness that comes from the very words and their order. The rest is from their meaning.
_WORDING = 0.3
_NAMELIKE = 0.35


@cache
def _table() -> tuple[dict[str, int], NDArray[np.int8], Vector]:
    with np.load(bundled("models/words.npz")) as file:
        words = file["words"].tobytes().decode().split()
        return dict(zip(words, range(len(words)), strict=True)), file["vectors"], file["name"]


@lru_cache(maxsize=4096)
def is_namelike(word: str) -> bool:
    """A word that is too rare to have a vector is taken for a name."""
    index, vectors, name = _table()
    return word not in index or float(_unit(vectors[index[word]].astype(np.float32)) @ name[:-1] + name[-1]) > _NAMELIKE


def sentence_vector(text: str) -> Vector:
    index, vectors, _ = _table()
    said = re.findall(r"[^\W_]+", folded(text))
    meaning, wording = np.zeros(vectors.shape[1], np.float32), np.zeros(_WORDING_SIZE, np.float32)
    for word in said:
        meaning += vectors[index[word]] if word in index else 0
    marked = ["^", *("NAME" if is_namelike(word) else word for word in said), "$"]
    for gram in {*marked[1:-1], *map(" ".join, pairwise(marked))}:
        code = crc32(gram.encode())
        wording[code % _WORDING_SIZE] += 1 if code & _WORDING_SIZE else -1
    return np.concatenate([_unit(meaning) * (1 - _WORDING) ** 0.5, _unit(wording) * _WORDING**0.5], dtype=np.float32)


def likeness(vectors: Vector, others: Vector) -> Vector:
    alike: Vector = np.exp(1.5 * (vectors @ others.T - 1))
    return alike


@cache
def _learnt() -> tuple[list[str], Vector, Vector]:
    with np.load(bundled("models/talk.npz")) as file:
        return list(map(str, file["kinds"])), file["examples"].astype(np.float32) / 127, file["weights"]


def nearest_kind(text: str) -> tuple[str, float, float]:
    """The kind in `prompts/examples.toml` that the words are most like, its score, and its lead over the next."""
    kinds, examples, weights = _learnt()
    scores = likeness(sentence_vector(text), examples) @ weights
    second, best = np.argsort(scores)[-2:]
    return kinds[best], float(scores[best]), float(scores[best] - scores[second])


def _unit(vector: Vector) -> Vector:
    return vector / np.float32(np.linalg.norm(vector) + 1e-9)
