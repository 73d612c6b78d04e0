"""How often a child beats an adult, with and without the handicap.

    uv run scripts/benchmark_fairness.py [--games N] [--seed N]

Each game is played through the host, with the rules of `voicegame play`, on the full track and with the adult first.
A slip is a plain "yes". The child makes one in six answers, and the adult one in twenty-five.
"""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.games.reader.players import child_wins

ROWS = {
    "Yes or No, nobody rings": {"game": "yes-or-no"},
    "Yes or No, both ring at every slip": {"game": "yes-or-no", "ring": True},
    "Knockout": {"game": "knockout"},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    for handicap in (True, False):
        for row, how in ROWS.items():
            wins = sum(child_wins(seed, handicap, **how) for seed in range(args.seed, args.seed + args.games))
            print(f"{row}, handicap {'on' if handicap else 'off'}: the child wins {wins / args.games:.1%}", flush=True)


if __name__ == "__main__":
    main()
