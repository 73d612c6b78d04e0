"""Trains `models/talk.onnx` from the sentences in `prompts/`. Run it with `scripts/learn`."""

import argparse
import sys
import time
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import torch
from huggingface_hub import hf_hub_download
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence

from scripts.talk import sentences
from scripts.talk.network import BASE, Network
from scripts.talk.sentences import Sentence
from scripts.talk.variety import Variety
from voicegame.language import model

PASSES, BATCH = 8, 32
ENCODER_RATE, HEAD_RATE = 1.2e-4, 3e-3
# One sentence in so many is not learnt, and calibrates the chances.
ASIDE = 30

Batch = tuple[Tensor, ...]


class Lessons:
    def __init__(self, network: Network, vocabulary: Sequence[str]) -> None:
        self._network, self._tokens = network, model.tokeniser(vocabulary)

    def batches(self, varied: Sequence[tuple[Sentence, list[bool]]], rng: Random) -> Iterator[Batch]:
        """Sentences of about one length go together, so that little is spent on padding."""
        rows = sorted((self._row(*each) for each in varied), key=lambda row: len(row[0]) + 2 * rng.random())
        starts = range(0, len(rows), BATCH)
        for start in rng.sample(starts, len(starts)):
            columns = zip(*rows[start : start + BATCH], strict=True)
            yield tuple(pad_sequence(each, True, pad) for each, pad in zip(columns, (0, 0, 0, -1, 0), strict=True))

    def _row(self, sentence: Sentence, known: list[bool]) -> Batch:
        ids, marks, starts = model.encode(self._tokens, sentence.scene, [word.text for word in sentence.words], known)
        tags, joined = [-1] * len(ids), [0.0] * len(ids)
        for at, word in zip(starts, sentence.words, strict=True):
            tags[at], joined[at] = self._network.tags.index(word.tag), float(word.goes_on)
        meant = {label for kind, value in sentence.acts for label in (kind, f"{kind}={value}")}
        return tuple(
            map(torch.tensor, (ids, marks, [float(each in meant) for each in self._network.labels], tags, joined))
        )


def loss_of(network: Network, batch: Batch) -> Tensor:
    ids, marks, meant, tags, joined = batch
    (scores, tokens), value = network.scores(ids, marks), network.is_value
    kinds = binary_cross_entropy_with_logits(scores[:, ~value], meant[:, ~value], reduction="sum")
    values = -(scores * meant)[:, value].sum()
    words = cross_entropy(tokens[..., :-1].transpose(1, 2), tags, ignore_index=-1, reduction="sum")
    links = binary_cross_entropy_with_logits(tokens[..., -1][tags > 0], joined[tags > 0], reduction="sum")
    return (kinds + values + (words + links) / 2) / len(ids)


def train(network: Network, lessons: Lessons, variety: Variety, passes: int, aside: list[Batch], rng: Random) -> None:
    encoder = [each for each in network.encoder.parameters() if each.requires_grad]
    heads = [each for name, each in network.named_parameters() if not name.startswith("encoder")]
    optimiser = torch.optim.AdamW([{"params": encoder}, {"params": heads}], weight_decay=0.05, fused=True)
    began = time.monotonic()
    for number in range(passes):
        batches = list(lessons.batches(variety.another_pass(), rng))
        network.train()
        for at, batch in enumerate(batches):
            done = (number + at / len(batches)) / passes
            for group, rate in zip(optimiser.param_groups, (ENCODER_RATE, HEAD_RATE), strict=True):
                group["lr"] = rate * min(done / 0.04 + 0.01, (1 - done) / 0.7, 1)
            optimiser.zero_grad()
            loss_of(network, batch).backward()
            torch.nn.utils.clip_grad_norm_([*encoder, *heads], 5.0)
            optimiser.step()
        print(f"pass {number + 1}: loss {loss_on(network, aside):.3f}, {time.monotonic() - began:.0f} s", flush=True)


@torch.no_grad()
def loss_on(network: Network, batches: list[Batch], temperature: float = 1.0) -> float:
    network.eval().temperature = temperature
    return sum(float(loss_of(network, batch)) for batch in batches) / len(batches)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=PASSES)
    parser.add_argument("--half", action="store_true", help="16-bit sums: quicker on a processor with bfloat16")
    parser.add_argument("--out", type=Path, default=model.FILE)
    args = parser.parse_args()
    torch.manual_seed(0)
    rng, rows = Random(0), dict.fromkeys(row for _, row in sentences.rows(sentences.files()))
    learnt, aside = (
        [sentences.parse(row) for row in rows if (zlib.crc32(row.encode()) % ASIDE == 0) == kept]
        for kept in (False, True)
    )
    acts = {act for each in (*learnt, *aside) for act in each.acts}
    labels = sorted({kind for kind, _ in acts} | {f"{kind}={value}" for kind, value in acts if value})
    network = Network(labels, sorted({word.tag for each in learnt for word in each.words}), args.half)
    vocabulary = Path(hf_hub_download(BASE, "vocab.txt")).read_text("utf-8").splitlines()
    lessons, variety = Lessons(network, vocabulary), Variety(learnt, rng)
    checks = list(lessons.batches([variety.varied(each) for each in aside], rng))
    print(f"{len(learnt)} sentences to learn, and {len(aside)} set aside; {len(labels)} labels", flush=True)
    train(network, lessons, variety, args.passes, checks, rng)
    network.temperature = min((1 + step / 10 for step in range(9)), key=lambda each: loss_on(network, checks, each))
    network.write(args.out, vocabulary)
    print(f"temperature {network.temperature:.1f}; {args.out.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
