"""Puts the game's hearing beside stock faster-whisper and Vosk, on real recordings, clean and in a simulated kitchen.

    uv run --group bench scripts/benchmark.py DATA_FOLDER [--draws N] [--limit N]

It uses only the speakers, rooms and noises that are set aside for figures. `benchmark_live.py` has the rest.
Each listener runs in a process of its own, one after another, on the same files with the same number of threads.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import numpy as np
import soundfile
from rapidfuzz.distance import Levenshtein

from scripts.hearing import microphones, recordings
from scripts.hearing.recordings import words
from scripts.hearing.stock import stock
from scripts.hearing.trials import Trial, clean_and_in_kitchens, is_forbidden, some
from voicegame.speech.audio import RATE, Audio
from voicegame.speech.models import model_store

LISTENERS = ("whisper", "stock", "whisper-light", "vosk")
NOISE_CLIPS = 36
# The answers on an adult's card, and the sets that stand for them.
CARD, SENTENCES = 9, ("dialogue", "children")


def trials(data: Path, args: argparse.Namespace) -> Iterator[tuple[str, str, Audio]]:
    """The name of each trial's set, what was said, and the audio."""
    rng = np.random.default_rng(args.seed)
    speech = recordings.read_speech(data / "speech", "figures")
    said = some([Trial(each.group, "reply", each.text, each.audio) for each in speech], args.limit, rng)
    if args.microphones:
        for trial in some([each for each in said if each.group == "words"], 60, rng):
            for spoil in (microphones.hissing, microphones.gated, microphones.pumping, microphones.squealed):
                yield f"{spoil.__name__}/words", trial.text, spoil(recordings.padded(trial.audio))
        return
    for trial in clean_and_in_kitchens(said, data, "figures", args.draws, rng):
        yield f"{trial.condition}/{trial.group}", trial.text, trial.audio
    _, noises = recordings.surroundings(data, "figures")
    for index in range(NOISE_CLIPS):
        yield "nobody speaks", "", 0.03 * recordings.excerpt(noises[index % len(noises)], 3 * RATE, rng)


def hear(listener: str, folder: str, vosk_dir: Path | None) -> dict[str, Any]:
    command = [sys.executable, "-m", "scripts.hearing.listener", listener, str(folder)]
    command += [str(vosk_dir.resolve())] if listener == "vosk" and vosk_dir else []
    done = subprocess.run(command, cwd=Path(__file__).resolve().parents[1], stdout=subprocess.PIPE, check=False)
    if done.returncode:
        sys.exit(f"{listener} stopped with status {done.returncode}.")
    return json.loads(done.stdout)


def share(hits: list[bool]) -> str:
    return f"{sum(hits)}/{len(hits)} ({np.mean(hits):.1%})" if hits else "-"


def row(name: str, listener: str, results: list[tuple[str, dict[str, Any]]]) -> str:
    caught, false_bells, errors, length = [], [], 0, 0
    for said, heard in results:
        (caught if is_forbidden(said) else false_bells).append(bool(heard["forbidden"]))
        errors += Levenshtein.distance(words(said), words(heard["text"]))
        length += len(words(said))
    wrong = f"{errors / length:.1%}" if length else f"{errors} words"
    median, slow = np.percentile([1000 * heard["seconds"] for _, heard in results], [50, 95])
    return f"| {name} | {listener} | {share(caught)} | {share(false_bells)} | {wrong} | {median:.0f} | {slow:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER", help="holds speech/")
    parser.add_argument("--limit", type=int, help="how many recordings to use (default: all)")
    parser.add_argument("--draws", type=int, default=1, help="how many kitchens each recording is heard in")
    parser.add_argument(
        "--microphones", action="store_true", help="words through a gate or automatic gain, or squealed"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", choices=LISTENERS, help="default: whisper, stock and all others installed")
    parser.add_argument("--vosk-dir", type=Path, help="a Vosk model to use instead of the installed one")
    parser.add_argument("--no-table", action="store_true", help="skip live play: reply gap, start-up, idle CPU, memory")
    args = parser.parse_args()
    if not (args.data / "speech/manifest.tsv").is_file():
        parser.error(f"there is no speech/manifest.tsv in {args.data}")
    if args.draws < 1 or (args.limit is not None and args.limit < 1):
        parser.error("--limit and --draws must be at least 1")
    present = {"whisper", "stock", *filter(model_store.is_installed, LISTENERS[2:]), *["vosk"] * bool(args.vosk_dir)}
    listeners = args.only or [listener for listener in LISTENERS if listener in present]

    # Downloads are no part of the time that a listener takes to be ready.
    for listener in set(listeners) & {"whisper", "whisper-light"}:
        model_store.ensure(listener, print)
    if "stock" in listeners:
        stock("whisper")

    with tempfile.TemporaryDirectory() as folder:
        truths = []
        for name, said, audio in trials(args.data, args):
            soundfile.write(Path(folder) / f"{len(truths):06}.wav", audio / max(1, np.abs(audio).max()), RATE)
            truths.append((name, said))
        runs = {}
        for listener in listeners:
            print(f"{listener}: {len(truths)} files", file=sys.stderr)
            runs[listener] = hear(listener, folder, args.vosk_dir)

    sets = defaultdict(lambda: defaultdict(list))
    for listener, run in runs.items():
        for (name, said), heard in zip(truths, run["heard"], strict=True):
            sets[name][listener].append((said, heard))
    print("| Set | Listener | Caught | False bells | Word errors | Median ms | 95th centile ms |\n" + "|---" * 7 + "|")
    for name in sorted(sets):
        for listener, results in sets[name].items():
            print(row(name, listener, results))
    print(f"\n| A card of {CARD} safe sentences | Listener | Chance of a false bell |\n|---|---|---|")
    for condition in ("clean", "kitchen"):
        for listener in runs:
            results = [each for group in SENTENCES for each in sets[f"{condition}/{group}"][listener]]
            if rung := [bool(heard["forbidden"]) for said, heard in results if not is_forbidden(said)]:
                print(f"| {condition} | {listener} | {1 - (1 - np.mean(rung)) ** CARD:.0%} |")
    print("\n| Listener | Ready after, s | Peak memory, MB |\n|---|---|---|")
    for listener, run in runs.items():
        print(f"| {listener} | {run['ready']:.2f} | {run['megabytes']:.0f} |", flush=True)

    if not args.no_table:
        from scripts.benchmark_table import measure

        figures = measure()
        print("\n| In live play | |\n|---|---|")
        for name, value in figures.items():
            print(f"| {name} | {value:.4g} |")


if __name__ == "__main__":
    main()
