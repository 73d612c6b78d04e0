"""The trained model of talk: the chance of each act in a sentence, and the part that each word plays."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from voicegame.bundle import bundled

FILE = bundled("models/talk.onnx")
# It learnt from nothing longer.
MOST_TOKENS = 80


@dataclass(frozen=True)
class Guesses:
    # For each kind, and for each `kind=value` among that kind's values.
    chances: dict[str, float]
    # For each word: the chance of each tag, and whether it belongs with the word before.
    tags: tuple[dict[str, float], ...]
    goes_on: tuple[bool, ...]


def tokeniser(vocabulary: Sequence[str]) -> Any:
    from tokenizers import BertWordPieceTokenizer

    return BertWordPieceTokenizer({piece: at for at, piece in enumerate(vocabulary)})


def encode(tokens: Any, scene: str, said: Sequence[str], known: Sequence[bool]) -> tuple[list[int], ...]:
    """The tokens, which of them are of a name that the host knows, and where each word starts."""
    encoded = tokens.encode([scene, *said], is_pretokenized=True)
    ids, words = encoded.ids[:MOST_TOKENS], encoded.word_ids[:MOST_TOKENS]
    starts = [words.index(at) if at in words else 0 for at in range(1, len(said) + 1)]
    return ids, [int(bool(word and known[word - 1])) for word in words], starts


@cache
def load() -> tuple[Any, Any, dict[str, list[str]]]:
    # Typed play does without this for as long as it can, since it takes a third of a second.
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.enable_cpu_mem_arena = 1, False
    session = onnxruntime.InferenceSession(FILE, options)
    names = json.loads(session.get_modelmeta().custom_metadata_map["names"])
    return session, tokeniser(names.pop("vocabulary")), names


@lru_cache(maxsize=256)
def guess(scene: str, said: tuple[str, ...], known: tuple[bool, ...]) -> Guesses:
    session, tokens, names = load()
    ids, marks, starts = encode(tokens, scene, said, known)
    chances, tags, joined = (each[0] for each in session.run(None, {"ids": [ids], "marks": [marks]}))
    return Guesses(
        dict(zip(names["labels"], chances.tolist(), strict=True)),
        tuple(dict(zip(names["tags"], tags[at].tolist(), strict=True)) if at else {"": 1.0} for at in starts),
        tuple(bool(at and joined[at] > 0.5) for at in starts),
    )


def is_a_word(word: str) -> bool:
    """Whether it is common enough to be one token."""
    return load()[1].token_to_id(word) is not None
