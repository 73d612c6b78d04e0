"""Measures live play in a virtual room: the gap before a reply, start-up, idle CPU and memory.

    uv run --group bench scripts/benchmark_table.py [--minutes N] [--data FOLDER] [--only PART...]

With --minutes it plays that long, to see whether memory grows. With a data folder it also counts
false wakes on standby, and false bells from the host's own voice in echoing rooms.
"""

import argparse
import sys
import time
from collections.abc import Iterable
from itertools import cycle
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import numpy as np

from scripts.room import simulated
from scripts.room.player import Player
from scripts.room.simulated import silence
from scripts.room.virtual import Game, Room, has_pulseaudio
from voicegame.frontends.voice.expectations import waking
from voicegame.language.commands import is_wake
from voicegame.language.forbidden import FORBIDDEN
from voicegame.speech.audio import RATE, Audio
from voicegame.speech.listening.endpointing import Expectation
from voicegame.speech.recognition.recognisers import open_recogniser

WAKE_PHRASE = "Hey voice game"
Figures = dict[str, float]


def play(room: Room, name: str, seed: int, turns: int) -> tuple[Player, float, float]:
    with Game(room, "play", name, "--seed", str(seed)) as game:
        player, peak = Player(room, game, forbidden=name != "guess-who"), 0
        while len(player.turns) < turns and player.take_turn():
            peak = max(peak, game.megabytes("VmHWM"))
        game.next("listening")
        return player, room.first_sound_after(game.started) - game.started, peak


def idle_cpu(room: Room, *arguments: str) -> float:
    with Game(room, *arguments) as game:
        game.next("listening")
        time.sleep(3)
        before = game.cpu_seconds()
        time.sleep(12)
        return 100 * (game.cpu_seconds() - before) / 12


def measure() -> Figures:
    with Room() as room:
        plain = [play(room, "guess-who", seed, 12) for seed in (1, 2)]
        fused, solo = play(room, "forbidden-guess-who", 1, 10), play(room, "yes-or-no", 1, 8)
        gaps = {key: [gap for player, *_ in plain for gap in player.gaps(key)] for key in ("answer", "question", None)}
        return {
            "Guess Who: median gap after an answer, s": median(gaps["answer"]),
            "Guess Who: median gap after a question, s": median(gaps["question"]),
            "Guess Who: longest gap, s": max(gaps[None]),
            "Forbidden Guess Who: median gap, s": median(fused[0].gaps()),
            "Yes or No: median gap, s": median(solo[0].gaps("reply")),
            "Median time to first speech, s": median(first for _, first, _ in (*plain, fused, solo)),
            "CPU while waiting, % of a core": idle_cpu(room, "play", "guess-who"),
            "Peak memory, MB": max(peak for *_, peak in (*plain, fused, solo)),
        }


def measure_memory(minutes: float) -> Figures:
    """Guess Who, game after game, in one process."""
    with Room() as room, Game(room, "play", "guess-who", "--standby", "--seed", "1") as game:
        player, sizes = Player(room, game), []
        while time.time() - game.started < 60 * minutes and player.take_turn():
            sizes.append(game.megabytes())
        quarter = max(len(sizes) // 4, 1)
        return {
            "Long run: turns": len(sizes),
            "Long run: games won": len(game.of("won")),
            "Long run: memory in its second quarter, MB": median(sizes[quarter : 2 * quarter] or sizes),
            "Long run: memory in its last quarter, MB": median(sizes[-quarter:]),
            "Long run: peak memory, MB": game.megabytes("VmHWM"),
        }


def measure_standby(data: Path) -> Figures:
    from scripts.hearing import recordings

    recogniser = open_recogniser(None, None, print)
    expectation = Expectation(waking(), standby=True)

    def listen(parts: Iterable[Audio]) -> tuple[int, float, float]:
        audio, began = np.concatenate([part for sound in parts for part in (sound, silence(1))]), time.process_time()
        heard = simulated.overhear(audio, np.zeros_like(audio), recogniser, expectation)
        wakes = sum(is_wake(utterance.transcript.text) for _, utterance in heard)
        return wakes, len(audio) / RATE, 100 * (time.process_time() - began) * RATE / len(audio)

    rng = np.random.default_rng(0)
    rooms, noises = recordings.surroundings(data, "figures")
    talk, noise = listen(said.audio for said in recordings.read_speech(data / "speech", "figures")), listen(noises)
    calls = [
        recordings.spoilt(recordings.padded(simulated.voiced(WAKE_PHRASE + ".", model)), room, bed, 10, rng)
        for model in ("piper-john", "piper-ljspeech")
        for room, bed in zip(rooms, cycle(noises))
    ]
    with Room() as room:
        quiet = idle_cpu(room, "--standby")
    return {
        "Standby: minutes of talk, music and noise": (talk[1] + noise[1]) / 60,
        "Standby: false wakes": talk[0] + noise[0],
        "Standby: synthetic wake phrases in a kitchen": len(calls),
        "Standby: of those, woke it": listen(calls)[0],
        "Standby: CPU in a quiet room, % of a core": quiet,
        "Standby: CPU of listening to music and noise, % of a core": noise[2],
        "Standby: CPU of listening to constant talk, % of a core": talk[2],
    }


def measure_echo(data: Path, turns: int = 9) -> Figures:
    """The host says yes and no through each room, as loud as the player at the microphone, and 10 dB louder."""
    from scripts.hearing import recordings

    recogniser = open_recogniser(None, None, print)
    expectation = Expectation(weigh=tuple(FORBIDDEN))
    words = [said for said in recordings.read_speech(data / "speech", "figures") if said.group == "words"]
    guilty = [said.audio for said in words if said.text in FORBIDDEN]
    safe = [said.audio for said in words if said.text not in FORBIDDEN]
    rooms, rng, figures = recordings.surroundings(data, "figures")[0], np.random.default_rng(0), {}

    def count(name: str, amount: int) -> None:
        figures[f"Echo: {name}"] = figures.get(f"Echo: {name}", 0) + amount

    def speak_into(
        echo: Audio, ends: list[int], room: Audio, choices: list[Audio], lead: float
    ) -> tuple[Audio, np.ndarray]:
        heard, starts = echo.copy(), []
        for end in ends:
            word = choices[rng.integers(len(choices))]
            word = np.pad(word[np.flatnonzero(np.abs(word) > 0.05 * np.abs(word).max())[0] :], (0, RATE // 2))
            starts.append(end + simulated.DELAY - int(lead * RATE))
            heard[starts[-1] :][: len(word)] += simulated.in_room(word, room, simulated.PLAYER)
        return heard, np.array(starts) / RATE

    for index, room in enumerate(rooms):
        for louder in (0, 10):
            played, ends = simulated.host_turns(turns, rng)
            echo = simulated.echo_of(played, room, louder, rng)
            alone = [utterance.transcript for _, utterance in simulated.overhear(echo, played, recogniser, expectation)]
            count("turns of the host, in each trial", turns)
            count("the host alone: taken for words", sum(bool(transcript.text) for transcript in alone))
            count("the host alone: false bells", sum(bool(transcript.sure) for transcript in alone))
            for name, choices, lead in (
                ("yes or no right after the host: caught", guilty, -0.05),
                ("yes or no over the host: caught", guilty, 0.8),
                ("another word over the host: false bells", safe, 0.8),
            ):
                heard, starts = speak_into(echo, ends, rooms[index - 1], choices, lead)
                utterances = simulated.overhear(heard, played, recogniser, expectation)
                bells = [at for at, utterance in utterances if utterance.transcript.sure]
                count(name, sum(any(-0.5 < at - start < 1 for at in bells) for start in starts))
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--minutes", type=float, help="the length of the long run")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="holds speech/")
    parser.add_argument("--only", nargs="+", choices=("play", "memory", "standby", "echo"))
    args = parser.parse_args()
    if not has_pulseaudio():
        parser.error("the virtual room needs Linux, pulseaudio and pulseaudio-utils")
    if args.data and not (args.data / "speech/manifest.tsv").is_file():
        parser.error(f"there is no speech/manifest.tsv in {args.data}")
    parts = {"play": measure}
    if args.minutes:
        parts["memory"] = lambda: measure_memory(args.minutes)
    if args.data:
        parts |= {"standby": lambda: measure_standby(args.data), "echo": lambda: measure_echo(args.data)}
    if lacking := set(args.only or ()) - set(parts):
        parser.error(f"{min(lacking)} needs {'--minutes' if min(lacking) == 'memory' else '--data'}")
    print("| In live play | |\n|---|---|")
    for part in args.only or parts:
        for name, value in parts[part]().items():
            print(f"| {name} | {value:.3g} |", flush=True)


if __name__ == "__main__":
    main()
