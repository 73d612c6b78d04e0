"""Times the start of text play, a turn early and late in a long game, and the expert's slowest move."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from random import Random

from voicegame.games.guess_who import dealer, strategy
from voicegame.games.guess_who.cast import Cast
from voicegame.games.guess_who.files.casts import load_cast
from voicegame.games.guess_who.opponent import choose, view_of
from voicegame.games.guess_who.rules import Answered, Asked, Rules, Setup


def first_prompt(game: str) -> float:
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "voicegame", "play", game, "--text"]
        began = time.perf_counter()
        # With no input it exits at the first prompt, so this errs on the slow side.
        subprocess.run(command, input=b"", capture_output=True, check=True, env=os.environ | {"VOICEGAME_HOME": home})
        return time.perf_counter() - began


def turns(game: str, lines: Callable[[int], str]) -> tuple[float, float]:
    """The median seconds of a turn, saving included, among the first hundred and after five thousand."""
    with tempfile.TemporaryDirectory() as home:
        log = Path(home, "log")
        command = [sys.executable, "-m", "voicegame", "play", game, "--text", "--seed", "1", "--events", str(log)]
        typed = "".join(f"{lines(turn)}\n" for turn in range(5100)).encode()
        subprocess.run(command, input=typed, capture_output=True, check=True, env=os.environ | {"VOICEGAME_HOME": home})
        waits = [event["t"] for event in map(json.loads, log.read_text().splitlines()) if event["type"] == "listening"]
    spans = [later - earlier for earlier, later in pairwise(waits)]
    return statistics.median(spans[:100]), statistics.median(spans[5000:])


def crowd(size: int, rng: Random) -> Cast:
    def row() -> tuple[str, ...]:
        colours = (f"colour {rng.randrange(8)}" for _ in range(5))
        return (*colours, *("yes" if rng.random() < 0.3 else "no" for _ in range(25)))

    return Cast("crowd", tuple(map(str, range(size))), tuple(map(str, range(30))), tuple(row() for _ in range(size)))


def slowest_move(cast: Cast, rng: Random) -> float:
    """Over twenty games of expert against expert, each begun with nothing worked out."""
    slowest = 0.0
    for _ in range(20):
        strategy.wins.cache_clear()
        game = Rules(Setup(cast))
        game = game.play(dealer.deal(game, "you", (), rng))
        while True:
            began = time.perf_counter()
            move = choose(view_of(game, game.turn), "expert", rng)
            slowest = max(slowest, time.perf_counter() - began)
            if isinstance(move, str):
                break
            game = game.play(Asked(game.turn, move))
            game = game.play(Answered(game.waiting_for, bool(game.truth())))
    return slowest


def main() -> None:
    for game in ("guess-who", "yes-or-no"):
        print(f"first prompt, {game}: {statistics.median(first_prompt(game) for _ in range(15)):.2f} s")
    early, late = turns("yes-or-no", lambda turn: f"thing {turn}")
    print(f"a turn: {1000 * early:.1f} ms at first, {1000 * late:.1f} ms after 5,000")
    rng = Random(0)
    for cast in (load_cast("neighbours"), crowd(240, rng), crowd(500, rng)):
        print(f"slowest expert move, cast of {len(cast.names)}: {1000 * slowest_move(cast, rng):.0f} ms")


if __name__ == "__main__":
    main()
