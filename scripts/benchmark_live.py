"""Measures the whole live path in a simulated room: Guess Who from sound to meaning, and a party playing Yes or No.

    uv run --group bench scripts/benchmark_live.py DATA_FOLDER [--only PART] [--limit N] [--recogniser NAME]

Like `benchmark.py`, it uses only speakers, voices, wordings, rooms and noises that are set aside for figures.
"""

import argparse
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import numpy as np
from scipy.signal import fftconvolve

from scripts.hearing import trials
from scripts.hearing.recordings import KITCHEN_DB, Part, Recording, loudness, padded, read_speech, surroundings
from voicegame.commands.listen import heard_at, waiting_for
from voicegame.commands.understand import reading_of
from voicegame.frontends.log import EventLog
from voicegame.frontends.table import Table
from voicegame.frontends.voice.simulated import SimulatedRoom
from voicegame.games import GAMES
from voicegame.games.guess_who.cast import Cast
from voicegame.games.reader.files import shipped_cards
from voicegame.games.reader.order import Order as ReaderOrder
from voicegame.games.reader.rules import STRICT
from voicegame.games.yes_or_no.game import YesOrNo
from voicegame.games.yes_or_no.order import Order
from voicegame.host.state import Fixtures, Playing, State, Wishes
from voicegame.speech.audio import RATE, Audio
from voicegame.speech.recognition.recogniser import Recogniser
from voicegame.speech.recognition.recognisers import open_recogniser

_MOVES = ("question", "guess", "yes", "no")
_LEVEL, _RING = 0.05, 0.3


def spoken(recogniser: Recogniser, data: Path, part: Part, limit: int, only_new: bool) -> dict[str, Counter[str]]:
    """Right; misread, if a move would count that the player didn't mean; or missed, if the host would check or ask."""
    rng, shelf = np.random.default_rng(0), trials.shelf(data)
    prompts = {expect: waiting_for(expect, shelf) for expect in ("question", "answer")}
    scores = defaultdict(Counter)
    said = [] if only_new else list(trials.guess_who(data, part, limit, rng))
    said += trials.new_wordings(limit, rng) if part == "figures" else []
    for trial in trials.clean_and_in_kitchens(said, data, part, 1, rng):
        meant = reading_of(trial.text, trial.expect, shelf.of(Cast)[0])
        heard = heard_at(prompts[trial.expect], [trial.audio], recogniser)
        right = meant.items() <= heard.items() or not {meant["kind"], heard["kind"]} & {*_MOVES}
        # A question that the host couldn't read even if it were typed is lost too.
        right &= trial.group != "new wordings" or meant["kind"] == "question"
        verdict = "right" if right else "misread" if heard["kind"] in _MOVES else "missed"
        scores[f"{trial.condition}/{trial.group}"][verdict] += 1
    return scores


class Party(EventLog):
    """One player after another answers a card, in a kitchen whose noise never stops. It is the game's log too."""

    def __init__(self, recogniser: Recogniser, data: Path, part: Part) -> None:
        super().__init__()
        self._recogniser, self._rng = recogniser, np.random.default_rng(0)
        self._rooms, noises = surroundings(data, part)
        beds = [np.resize(noise, 20 * RATE) * (_LEVEL / 10 ** (KITCHEN_DB / 20) / noise.std()) for noise in noises]
        self._noise, self._played = np.concatenate(beds), 0
        speech = read_speech(data / "speech", part)
        guilty = [each for each in speech if trials.is_forbidden(each.text)]
        safe = [
            [each for each in speech if each.group == group and each not in guilty] for group in ("words", "children")
        ]
        self._pools = [guilty, *safe] * 3 + [[None]]
        self._events: list[dict] = []

    def write(self, type: str, **fields: object) -> None:
        if type != "card":
            self._events.append({"type": type, "t": self._room.now, **fields})

    def replies(self, count: int) -> Iterator[tuple[str, float | None]]:
        """Each reply's verdict, and the gap before the host's next line."""
        for number in range(count):
            if not number or self._stopped:
                self._new_game(number)
            while not (self._table.state.listen.expect == "reply" and not self._room.host_speaks):
                self._hear(np.zeros(RATE // 10))
                if self._stopped:
                    self._new_game(number)
            pool = self._pools[number % len(self._pools)]
            yield self._reply(pool[self._rng.integers(len(pool))])

    @property
    def _stopped(self) -> bool:
        waiting = self._table.state.waiting
        return not isinstance(waiting, Playing) or waiting.match.rules.finished or waiting.match.held_up

    def _new_game(self, seed: int) -> None:
        # The recordings don't answer the questions, so nothing is judged but the forbidden words and the clock.
        order = ReaderOrder(shipped_cards(), rules_off=("unsure", "if", "repeat", *STRICT))
        self._table = Table(State(Fixtures(GAMES, seed, "new"), Wishes(YesOrNo(), (Order(), order))), None, self)
        self._room = SimulatedRoom(self._table, self._recogniser, time.perf_counter)

    def _hear(self, sound: Audio) -> None:
        noise = self._noise[(self._played + np.arange(len(sound))) % len(self._noise)]
        self._played += len(sound)
        self._room.hear((sound + noise).astype(np.float32))

    def _reply(self, said: Recording | None) -> tuple[str, float | None]:
        self._events.clear()
        if said:
            power = np.square(said.audio[: len(said.audio) // 160 * 160]).reshape(-1, 160).mean(axis=1)
            loud = np.flatnonzero(power >= power.max() / 300)
            dry = padded(
                said.audio[max(loud[0] - 10, 0) * 160 : (loud[-1] + 1) * 160], self._rng.uniform(0.3, 1.2), _RING
            )
            wet = fftconvolve(dry, self._rooms[self._rng.integers(len(self._rooms))])[: len(dry)]
            self._hear(wet * (_LEVEL / loudness(wet)))
        ended = self._room.now - _RING
        while not any(event["type"] == "listening" for event in self._events):
            self._hear(np.zeros(RATE // 10))
        gap = next(event["t"] for event in self._events if event["type"] in ("said", "fault")) - ended
        fault = next((event["kind"] for event in self._events if event["type"] == "fault"), None)
        heard = any(event["type"] == "heard" for event in self._events)
        guilty = bool(said and trials.is_forbidden(said.text))
        if fault == "forbidden":
            return ("fair", gap) if guilty else ("false bell", None)
        if not said:
            return "noise answered" if heard else "fair", None
        if gap < -0.1 or not heard or guilty:
            return "talked over" if gap < -0.1 else "missed" if heard else "unheard", None
        return "fair", gap


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER", help="holds speech/, text/ and cast.csv")
    parser.add_argument("--only", choices=("spoken", "wordings", "party"))
    parser.add_argument("--limit", type=int, default=100, help="utterances of each kind; twice as many at the party")
    parser.add_argument("--recogniser", default="whisper")
    parser.add_argument("--part", choices=("figures", "calibration"), default="figures", help="tune on the second")
    args = parser.parse_args()
    if not (args.data / "speech/manifest.tsv").is_file():
        parser.error(f"there is no speech/manifest.tsv in {args.data}")
    recogniser = open_recogniser(args.recogniser, None, print)
    if args.only != "party":
        print("| Guess Who | Utterances | Right | Misread | Missed |\n|---|---|---|---|---|")
        scores = spoken(recogniser, args.data, args.part, args.limit, args.only == "wordings")
        for name, counts in sorted(scores.items()):
            shares = " | ".join(f"{counts[verdict] / counts.total():.1%}" for verdict in ("right", "misread", "missed"))
            print(f"| {name} | {counts.total()} | {shares} |", flush=True)
    if args.only in (None, "party"):
        replies = list(Party(recogniser, args.data, args.part).replies(2 * args.limit))
        print(f"\n| Yes or No, in a kitchen | Of {len(replies)} replies |\n|---|---|")
        for verdict, count in Counter(verdict for verdict, _ in replies).most_common():
            print(f"| {verdict} | {count / len(replies):.1%} |")
        print(f"| median gap, without the sound card's delay | {median(gap for _, gap in replies if gap):.2f} s |")


if __name__ == "__main__":
    main()
