"""Says whole sentences to the host, typed or in synthetic voices down the live path, and judges what it then does.

    uv run --group bench scripts/benchmark_talk.py FILE [--spoken] [--every N] [--errors] [--model FILE]

FILE has the columns scene, said and effects. Figures come from a file that nothing was tuned on, and
scripts/talk/tuning.tsv is for tuning. A row that the model was trained on is counted, and left out.
"""

import argparse
import csv
import os
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median, quantiles

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from scripts.talk import sentences
from scripts.talk.trial import VERDICTS, Trial
from voicegame.language import model
from voicegame.language.words import bare


def spoken_by(rows: list[dict[str, str]]) -> list[Trial]:
    """In the voices that the recogniser was not tuned on, and that need no more than pip and Flite."""
    from scripts.hearing.voices import VOICES, spoken
    from voicegame.speech.recognition.recognisers import open_recogniser

    recogniser = open_recogniser(None, None, print)
    voices = [voice for voice in (*VOICES["figures"], "piper-bryce") if not voice.startswith("kokoro")]
    trials = [Trial(row["scene"]) for row in rows]
    for at, (row, trial) in enumerate(zip(rows, trials, strict=True)):
        trial.speak(spoken(row["said"], voices[at % len(voices)]), recogniser)
    return trials


def typed(rows: list[dict[str, str]]) -> list[Trial]:
    trials, spans = [Trial(row["scene"]) for row in rows], []
    model.load()
    for row, trial in zip(rows, trials, strict=True):
        began = time.process_time()
        trial.type(row["said"])
        spans.append(1000 * (time.process_time() - began))
    print(f"Reading and obeying a sentence: median {median(spans):.1f} ms, 95% in {quantiles(spans, n=20)[-1]:.1f} ms")
    return trials


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--spoken", action="store_true")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth row")
    parser.add_argument("--errors", action="store_true", help="list each sentence that was not right")
    parser.add_argument("--model", type=Path, default=model.FILE)
    args = parser.parse_args()
    model.FILE = args.model
    every = list(csv.DictReader(args.file.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))
    learnt = {bare(row.split("\t")[1]) for _, row in sentences.rows(sentences.files())}
    rows = [row for row in every if bare(row["said"]) not in learnt][:: args.every]
    print(f"{len(every)} sentences, of which {sum(bare(row['said']) in learnt for row in every)} were trained on")
    with tempfile.TemporaryDirectory() as home:
        os.environ["VOICEGAME_HOME"] = home
        trials = spoken_by(rows) if args.spoken else typed(rows)
    scores = defaultdict(Counter)
    for row, trial in zip(rows, trials, strict=True):
        verdict = trial.verdict(row["effects"])
        scores[row["scene"]][verdict] += 1
        if args.errors and verdict != "right":
            print(verdict, *row.values(), trial.story(), sep="\t", file=sys.stderr)
    scores["all"] = sum(scores.values(), Counter())
    print(f"| Scene | Sentences | {' | '.join(VERDICTS)} |\n{'|---' * (len(VERDICTS) + 2)}|")
    for scene, counts in scores.items():
        print(f"| {scene} | {counts.total()} |", *(f"{counts[each] / counts.total():.1%} |" for each in VERDICTS))


if __name__ == "__main__":
    main()
