"""Learns `models/talk.npz` from `prompts/examples.toml`. Run it after any change to the examples.

    uv run --group bench scripts/learn_talk.py [--words]

With --words it first makes `models/words.npz` afresh: what all-MiniLM-L6-v2 gives for each common word on its own.
"""

import argparse
import re
import sys
from itertools import cycle
from pathlib import Path
from zlib import crc32

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import numpy as np

from voicegame.bundle import bundled
from voicegame.language.lexicon import data, entries
from voicegame.language.vectors import likeness, sentence_vector

_MODEL = "Xenova/all-MiniLM-L6-v2"
_SIZE, _SHRINKAGE = 128, 0.1


def learn_words() -> None:
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    model = onnxruntime.InferenceSession(hf_hub_download(_MODEL, "onnx/model.onnx"))
    numbers = Tokenizer.from_file(hf_hub_download(_MODEL, "tokenizer.json")).get_vocab()
    words = sorted((word for word in numbers if re.fullmatch(r"[a-z]+|\d\d?", word)), key=numbers.__getitem__)
    batches = np.array_split(np.array([[numbers[each] for each in ("[CLS]", word, "[SEP]")] for word in words]), 60)
    inputs = ({"input_ids": b, "attention_mask": np.ones_like(b), "token_type_ids": np.zeros_like(b)} for b in batches)
    vectors = np.concatenate([model.run(None, each)[0].mean(axis=1) for each in inputs])
    # The vocabulary starts with the commonest words, which are those that table talk is made of.
    vectors -= vectors[:4000].mean(axis=0)
    vectors = vectors @ np.linalg.svd(vectors[:8000], full_matrices=False)[2][:_SIZE].T
    vectors = np.round(vectors * 40 / np.abs(vectors).max()).astype(np.int8)
    np.savez_compressed(
        bundled("models/words.npz"),
        words=np.frombuffer(" ".join(words).encode(), np.uint8),
        vectors=vectors,
        name=_name_weights(dict(zip(words, vectors.astype(np.float32), strict=True))),
    )


def _name_weights(vectors: dict[str, np.ndarray]) -> np.ndarray:
    """Ridge regression: the names against the other words of the examples. The last weight is a constant."""
    names = {name.lower() for name in (*entries(data("examples.names"))[:30], *entries(data("examples.more_names")))}
    others = set(re.findall(r"\b[a-z]+\b", " ".join(data("examples.kinds").values()))) - names
    known = [word for word in sorted(names | others) if word in vectors]
    rows = np.array([[*vectors[word] / np.linalg.norm(vectors[word]), 1] for word in known])
    return np.linalg.solve(rows.T @ rows + np.eye(rows.shape[1]), rows.T @ [word in names for word in known])


def examples() -> list[tuple[str, str]]:
    names = cycle(entries(data("examples.names")))
    listed = [(text, kind) for kind, texts in data("examples.kinds").items() for text in entries(texts)]
    return [(re.sub("NAME", lambda _: next(names), text), kind) for text, kind in listed]


def checksum() -> int:
    return crc32(repr(examples()).encode())


def learn_talk() -> None:
    """Kernel ridge regression."""
    texts, labels = zip(*examples(), strict=True)
    kinds = list(dict.fromkeys(labels))
    stored = np.round(127 * np.stack([sentence_vector(text) for text in texts])).astype(np.int8)
    vectors, truths = stored / 127, np.eye(len(kinds))[[kinds.index(label) for label in labels]]
    weights = np.linalg.solve(likeness(vectors, vectors) + _SHRINKAGE * np.eye(len(texts)), truths).astype(np.float32)
    np.savez_compressed(bundled("models/talk.npz"), kinds=kinds, examples=stored, weights=weights, checksum=checksum())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--words", action="store_true")
    if parser.parse_args().words:
        learn_words()
    learn_talk()
