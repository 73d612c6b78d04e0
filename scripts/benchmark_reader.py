"""How much the reader listens.

    uv run scripts/benchmark_reader.py [--lines]

Two players get the same cards from the same seed, and give different answers. With --lines it prints instead what
the reader says to each answer of `scripts/reader/aside.txt`, which shaped no trap, for somebody to judge.
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.games.reader.players import answers_in, reaction, sensible
from tests.sitting import Sitting, first_state
from voicegame.host.settings import LEVELS
from voicegame.language.lexicon import stem
from voicegame.language.words import words
from voicegame.players import Player

_SMALL = set(words("a an the i my your you do to in on of it is and not that at so have like really"))


def run(level: str, age: str, seed: int, player: int) -> list[tuple[str, bool]]:
    """The questions of one card, each with whether it uses a word of an answer that the card itself lacks."""
    state = first_state("yes-or-no", seed=seed, level=level, players=(Player("red", age),))
    table, rng = (
        Sitting(state=replace(state, fixtures=replace(state.fixtures, seeded=True))),
        Random(f"{seed} {player}"),
    )
    asked, said = [], set()
    while table.game.phase == "asking":
        question, now = table.script[-1], table.game.round
        own = {*map(stem, words(now.card.questions[now.asked]))}
        asked.append((question, bool({*map(stem, words(question))} & said - own - _SMALL)))
        table.say(answer := sensible(question, now.used, rng))
        said |= {*map(stem, words(answer))}
    return asked


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--lines", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.lines:
        for number, (question, answer) in enumerate(answers_in(Path(__file__).parent / "reader" / "aside.txt")):
            print(f"{question} | {answer} | {reaction(question, answer, args.seed + number).question}")
        return
    for age in ("adult", "child"):
        for level in LEVELS:
            seeds = range(args.seed, args.seed + 60)
            pairs = [pair for n in seeds for pair in zip(run(level, age, n, 1), run(level, age, n, 2), strict=True)]
            differ = sum(one[0] != other[0] for one, other in pairs) / len(pairs)
            use = sum(one[1] + other[1] for one, other in pairs) / len(pairs) / 2
            length = median(len(one[0].split()) for one, _ in pairs)
            print(f"{age}, {level}: {differ:.0%} differ, {use:.0%} use an answer's word, median {length:.0f} words")


if __name__ == "__main__":
    main()
