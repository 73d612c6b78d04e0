"""Fits `models/calibration.toml`, on speakers, voices and wordings that neither training nor the figures use.

uv run --group bench scripts/calibrate.py DATA_FOLDER [--model NAME]
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import numpy as np
from scipy.optimize import minimize

from scripts.hearing import trials
from voicegame.bundle import bundled, bundled_toml
from voicegame.commands.listen import waiting_for
from voicegame.frontends.log import EventLog
from voicegame.frontends.table import Table
from voicegame.frontends.voice.expectations import expectation
from voicegame.host import hearing
from voicegame.language.forbidden import FORBIDDEN, spellings
from voicegame.speech.listening.timing import Timing
from voicegame.speech.models import model_store
from voicegame.speech.recognition.calibration import Calibration, Decision
from voicegame.speech.recognition.recognisers import threads
from voicegame.speech.recognition.whisper import WhisperRecogniser

FILE = "models/calibration.toml"
_SHRINKAGE = 0.3

# The evidence for a decision, and whether to act on it would have been right.
Case = tuple[Mapping[str, float], bool]


class Credulous(Calibration):
    """Believes everything, and keeps the evidence."""

    def __init__(self, model: str) -> None:
        super().__init__(model)
        self.evidence: dict[Decision, Mapping[str, float]] = {}

    def chance(self, decision: Decision, evidence: Mapping[str, float]) -> float:
        self.evidence[decision] = evidence
        return 1.0


def meaning_cases(recogniser: WhisperRecogniser, witness: Credulous, data: Path, limit: int) -> Iterator[Case]:
    rng = np.random.default_rng(0)
    prompts = {expect: waiting_for(expect, trials.shelf(data)) for expect in ("question", "answer")}
    said = list(trials.guess_who(data, "calibration", limit, rng))
    for trial in trials.clean_and_in_kitchens(said, data, "calibration", 2, rng, trials.LIVE_MARGIN):
        state = prompts[trial.expect]
        expected = expectation(Table(state, None, EventLog()), state.listen, None, 0, Timing())
        heard, meaning = recogniser.recognise(trial.audio, expected.meanings), partial(hearing.meaning, state)
        if heard.meant:
            yield witness.evidence["meaning"], meaning(heard.text) == meaning(trial.text)


def bell_cases(recogniser: WhisperRecogniser, witness: Credulous, data: Path) -> dict[Decision, list[Case]]:
    cases = defaultdict(list)
    for trial in trials.for_the_bell(data, np.random.default_rng(0)):
        witness.evidence.clear()
        recogniser.recognise(trial.audio, None, spellings(FORBIDDEN))
        for decision, evidence in witness.evidence.items():
            cases[decision].append((evidence, trials.is_forbidden(trial.text)))
    return cases


def fitted(cases: list[Case]) -> dict[str, float]:
    """Logistic regression."""
    names = list(cases[0][0])
    evidence = np.array([[1, *(case[name] for name in names)] for case, _ in cases])
    signs = np.array([1 if right else -1 for _, right in cases])

    def cost(weights: np.ndarray) -> float:
        return np.logaddexp(0, -signs * (evidence @ weights)).sum() + _SHRINKAGE * weights @ weights

    return dict(zip(["bias", *names], minimize(cost, np.zeros(len(names) + 1)).x.round(3).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("--model", choices=("whisper", "whisper-light"), default="whisper")
    parser.add_argument("--limit", type=int, default=100, help="utterances of each kind, for the meanings")
    args = parser.parse_args()
    folder, witness = model_store.ensure(args.model, print), Credulous(args.model)
    recogniser = WhisperRecogniser(folder, threads(), witness)
    cases = bell_cases(recogniser, witness, args.data)
    cases["meaning"] = list(meaning_cases(recogniser, witness, args.data, args.limit))
    weights = {decision: fitted(each) for decision, each in cases.items()}
    lines = ["# Written by scripts/calibrate.py. A decision's log odds: its bias, plus each weight times its evidence."]
    for model, decisions in (bundled_toml(FILE) | {args.model: weights}).items():
        for decision, values in decisions.items():
            lines += ["", f"[{model}.{decision}]", *(f"{name} = {value}" for name, value in values.items())]
    bundled(FILE).write_text("\n".join(lines) + "\n", encoding="utf-8")
    print(weights)


if __name__ == "__main__":
    main()
