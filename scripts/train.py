"""Trains `models/NAME-tuning.npz`: the changes to Whisper's encoder and decoder, and its tail.

    uv run --group bench --with torch scripts/train.py DATA_FOLDER [--model NAME] [--steps N] [--resume]

`scripts/fetch_training.py` fills the folder. This needs Linux, espeak-ng, flite and npm.
Run `scripts/calibrate.py` afterwards.
"""

import argparse
import multiprocessing
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import numpy as np
import torch
from tokenizers import Tokenizer

from scripts.hearing import corpus
from scripts.hearing.sentences import Sentences
from scripts.hearing.stock import stock
from scripts.hearing.tuning import Tuner
from voicegame.bundle import bundled
from voicegame.speech.models.whisper_convert import read_safetensors
from voicegame.speech.recognition.whisper_model import WhisperModel

STEPS = {"whisper": 5400, "whisper-light": 1500}
# They share the weights and the steps. The number is fixed, so that more cores don't mean other training.
WORKERS = 2
# The share of a resumed run in the weights. A blend judges new speakers better than either run.
_NEW = 0.75


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("--model", choices=STEPS, default="whisper")
    parser.add_argument("--steps", type=int)
    parser.add_argument("--resume", action="store_true", help="go on from the weights that are there")
    args = parser.parse_args()
    torch.manual_seed(0)
    # A process on each core is faster than threads that wait for each other.
    torch.set_num_threads(1)
    checkpoint, converted = stock(args.model)
    rng = np.random.default_rng(1)
    takes = corpus.takes(args.data, Sentences(Tokenizer.from_file(str(checkpoint / "tokenizer.json")), args.data), rng)
    kitchen = corpus.Kitchen(args.data, [take for take in takes if take.kind in ("sentence", "synthetic")], rng)
    tuner = Tuner(WhisperModel(converted, 1), read_safetensors(checkpoint / "model.safetensors"))
    file = bundled(f"models/{args.model}-tuning.npz")
    if args.resume:
        tuner.resume(dict(np.load(file)))
    start = {name: array.copy() for name, array in tuner.export().items()} if args.resume else None
    steps = max(1, (args.steps or STEPS[args.model]) // WORKERS)

    def save() -> None:
        arrays = tuner.export()
        if start:
            arrays = {name: _NEW * array + (1 - _NEW) * start[name] for name, array in arrays.items()}
        np.savez(file, **{name: array.astype(np.float16) for name, array in arrays.items()})

    def train(index: int) -> None:
        own = takes[index::WORKERS]
        tuner.train(own, kitchen, steps, np.random.default_rng(index), lambda line: print(line, flush=True))

    workers = [multiprocessing.get_context("fork").Process(target=train, args=(index,)) for index in range(WORKERS)]
    for worker in workers:
        worker.start()
    for worker in workers:
        while worker.is_alive():
            worker.join(60)
            save()
    sys.exit(any(worker.exitcode for worker in workers))


if __name__ == "__main__":
    main()
