"""How long a game night lasts by voice, and the longest that anybody waits for a turn before the finale.

    uv run scripts/benchmark_night.py [--players 4] [--nights 20] [--seed 0] [--lengths FILE [--estimate]] [--read]

A simulated family plays. Every sentence, the players' too, takes as long as the default voice does to say it, every
silence as long as the host would wait, and people take time to think. --read prints the nights, with the clock.
"""

import argparse
import json
import sys
from pathlib import Path
from statistics import linear_regression, mean, median

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.games.game_night.family import FOUR, SLIPS, Family
from tests.sitting import Sitting
from voicegame.games.game_night.rules import FINALE
from voicegame.host.events import Ring, Say
from voicegame.host.state import Playing
from voicegame.language.aloud import aloud
from voicegame.players import Player
from voicegame.speech.voices import mouth
from voicegame.speech.voices.catalogue import DEFAULT, open_voice
from voicegame.speech.voices.sentences import sentences
from voicegame.speech.voices.sounds import sound

TABLE = (*FOUR, Player("purple", "child", "Nell"), Player("orange", name="Uncle Raj"))
# Seconds before an adult starts to speak, and from their last sound to the host's first. A child takes longer.
THINKING, GAP, CHILD = {"question": 4.0, "confirm": 1.0, "reply": 1.0, "bling": 0.5}, 0.5, 1.5


class Clock:
    def __init__(self, lengths: dict[str, float], estimate: bool) -> None:
        self.lengths, self.voice, self.fit = lengths, None, None
        if not estimate:
            self.voice = open_voice(DEFAULT, print)
            return
        self.fit = linear_regression([*map(len, lengths)], [*lengths.values()])
        error = mean(abs(self.estimated(part) - seconds) for part, seconds in lengths.items())
        print(f"fitted to {len(lengths)} spoken sentences, with a mean error of {error:.2f} s")

    def estimated(self, part: str) -> float:
        return self.fit.intercept + self.fit.slope * len(part)

    def saying(self, line: str) -> float:
        parts = sentences(aloud(line, {}))
        for part in parts:
            if self.voice and part not in self.lengths:
                played = self.voice.render(part, 1.0)
                self.lengths[part] = len(played.audio) / played.rate
        return sum((self.lengths.get(part) or self.estimated(part)) + mouth.BETWEEN_SENTENCES for part in parts)

    def performing(self, table: Sitting) -> float:
        scene = table.state.scene
        pace = scene.game.pace(scene.match) if isinstance(scene, Playing) else 1
        rings = [sound(action.sound) for action in table.actions if isinstance(action, Ring)]
        lines = sum(self.saying(action.text) for action in table.actions if isinstance(action, Say))
        return lines / pace + sum(len(ring.audio) / ring.rate for ring in rings)


def night(clock: Clock, players: tuple[Player, ...], seed: int, care: float, read: bool) -> tuple[float, float, float]:
    """Seconds: in all, before the finale, and the longest from the end of a player's turn to their next."""
    # With the house rules of the menu.
    table = Sitting("game-night", players=players, seed=seed, rules_off=())
    family = Family(seed, {age: share / care for age, share in SLIPS.items()})
    now, shown, finale, longest, last = 0.0, 0, 0.0, 0.0, dict.fromkeys((each.colour for each in players), 0.0)
    while True:
        if read:
            print(f"{now // 60:2.0f}:{now % 60:02.0f}", " ".join(table.script[shown:]))
        now, shown = now + clock.performing(table), len(table.script)
        if table.over:
            return now, finale, longest
        if not finale and table.game.round and table.game.place == FINALE:
            finale, longest = now, max(longest, now - min(last.values()))
        expect, move = table.listen.expect, family.move(table)
        if move is None:
            now += table.listen.seconds
            table.wait()
            continue
        (who, words), began = move, now
        slower = CHILD if table.state.seats.player(who).age == "child" else 1
        now += slower * (THINKING[expect] + clock.saying(words)) + GAP
        # Anybody can ring, so that is no turn.
        if not finale and expect != "bling":
            longest, last[who] = max(longest, began - last[who]), now
        table.say(words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--players", type=int, default=4, choices=range(2, 7))
    parser.add_argument("--nights", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--care", type=float, default=1, help="how many times less often the players slip")
    parser.add_argument("--lengths", type=Path, help="a JSON file that keeps each sentence's length between runs")
    parser.add_argument("--estimate", action="store_true", help="speak nothing new: fit its length to those kept")
    parser.add_argument("--read", action="store_true")
    args = parser.parse_args()
    clock = Clock(json.loads(args.lengths.read_text()) if args.lengths and args.lengths.exists() else {}, args.estimate)
    seeds = range(args.seed, args.seed + args.nights)
    nights = [night(clock, TABLE[: args.players], seed, args.care, args.read) for seed in seeds]
    if args.lengths and not args.estimate:
        args.lengths.write_text(json.dumps(clock.lengths))
    whole, rounds, waits = (sorted(each) for each in zip(*nights, strict=True))
    for name, times, unit in (
        ("minutes", whole, 60),
        ("minutes before the finale", rounds, 60),
        ("longest wait", waits, 1),
    ):
        print(f"{name}: {times[0] / unit:.1f} to {times[-1] / unit:.1f}, median {median(times) / unit:.1f}")
    print(f"{sum(900 <= each <= 1500 for each in whole)} of {len(nights)} last 15 to 25 minutes")
    print(f"{sum(each <= 120 for each in waits)} of {len(nights)} keep every wait within two minutes")


if __name__ == "__main__":
    main()
