import csv
import json
import random
import signal
import subprocess
import sys

import pytest

from tests.program import COMMAND, events, run

GAME = ["Does she have glasses?", "check my card", "Is it Yoko?", "final answer"]


def test_a_game_by_text_keeps_the_contract(tmp_path):
    done = run("play", "guess-who", "--text", "--seed", 1, "--events", tmp_path / "log", lines=GAME)
    log = events(tmp_path / "log")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines() == [event["text"] for event in log if event["type"] == "said"]
    assert [event["text"] for event in log if event["type"] == "heard"] == GAME
    expects = [event["expect"] for event in log if event["type"] == "listening"]
    assert expects == ["question", "answer", "question", "confirm"]
    moves = [event["type"] for event in log if event["type"] not in ("said", "heard", "listening")]
    assert moves == ["dealt", "dealt", "asked", "answered", "asked", "answered", "guessed", "won"]
    assert [event["t"] for event in log] == sorted(event["t"] for event in log)


@pytest.mark.parametrize(
    ("arguments", "lines", "waits"),
    [
        ("guess-who --players red,blue,green", ["glasses?"], [("question", "red"), ("question", "blue")]),
        ("yes-or-no --reader table", ["Do you snore?"], [("question", "you"), ("bling", "computer")]),
        ("game-night", ["skip this round", ""], [("question", "red"), ("command", "red"), ("reply", "red")]),
    ],
)
def test_the_ways_to_play_together_start_from_flags_and_resume(tmp_path, arguments, lines, waits):
    def waited():
        return [(each["expect"], each["player"]) for each in events(tmp_path / "log") if each["type"] == "listening"]

    run("play", *arguments.split(), "--text", "--events", tmp_path / "log", lines=lines)
    assert waited() == waits
    run("resume", "--text", "--events", tmp_path / "log")
    assert waited()[-1:] == waits[-1:] and "Back to" in (tmp_path / "log").read_text()


def test_a_seed_gives_the_same_words_in_the_same_home():
    outputs = [run("play", "forbidden-guess-who", "--text", "--seed", seed, lines=GAME).stdout for seed in (5, 5, 6)]
    assert outputs[0] == outputs[1] != outputs[2]


def test_an_empty_line_is_the_timer_and_every_line_gets_a_prompt(tmp_path):
    lines = ["ha ha", "", "chatter", ""]
    run("play", "yes-or-no", "--text", "--players", "red:adult,blue:child", "--events", tmp_path / "log", lines=lines)
    log = events(tmp_path / "log")
    assert [(event["player"], event["kind"]) for event in log if event["type"] == "fault"] == [("red", "slow")]
    expects = [event["expect"] for event in log if event["type"] == "listening"]
    assert expects == ["reply", "reply", "command", "command", "reply"]


# The reader of sentences waits for the first sentence.
@pytest.mark.parametrize(("lines", "needed"), [([], set()), (GAME, {"numpy", "onnxruntime"})])
def test_text_play_imports_no_audio_or_web_library(lines, needed):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "play", "guess-who", "--text"],
        input="\n".join(lines), capture_output=True, text=True, check=True,
    )  # fmt: skip
    imported = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "voicegame" in imported
    heavy = {"numpy", "sounddevice", "ctranslate2", "onnxruntime", "piper", "vosk", "pyttsx3", "soundfile", "aiohttp"}
    assert imported & heavy == needed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play chess", "chess"),
        ("play guess-who --level genius", "genius"),
        ("play guess-who --seed soon", "soon"),
        ("play guess-who --voice robot", "robot"),
        ("play guess-who --cast nowhere.csv", "nowhere.csv"),
        ("play yes-or-no --cards nowhere.csv", "nowhere.csv"),
        ("play yes-or-no --players pink:adult", "pink"),
        ("play yes-or-no --players red:elder", "elder"),
        ("play yes-or-no --players red,red", "twice"),
        ("play yes-or-no --series", "--series"),
        ("play yes-or-no --reader human", "two"),
        ("play forbidden-guess-who --players red,blue,green", "not 3"),
        ("play guess-who --players red,blue,green --series", "--series is for one or two"),
        ("play game-night --players red", "Game night"),
        ("play guess-who --lan", "--web"),
        ("play guess-who --events no/such/folder/log", "no/such/folder"),
        ("resume", "no saved game"),
    ],
)
def test_bad_input_exits_2_with_one_line(arguments, cause):
    done = run(*arguments.split(), "--text")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_odd_bytes_and_huge_lines_are_survived():
    typed = b"\xff\xfe\x00\x1b[2J\n" + b"hat " * 500_000 + b"\nDoes she have glasses?\r\n"
    done = subprocess.run([*COMMAND, "play", "guess-who", "--text"], input=typed, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.count(b"too long") == 1
    assert b"glasses." in done.stdout.lower()


@pytest.mark.parametrize("interrupt", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_exits_cleanly(interrupt):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A shell that runs the tests in the background has them ignore SIGINT.
    heed = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen([*COMMAND, "play", "guess-who", "--text"], preexec_fn=heed, **pipes) as game:
        game.stdout.readline()
        game.send_signal(interrupt)
        assert (game.wait(30), game.stderr.read()) == (0, b"")


def test_understand():
    lines = [
        "a hat?",
        "is it Yoko",
        "what colour hair",
        "is he nice",
        "a tattoo?",
        "who's left",
        "",
        "who have you got",
    ]
    readings = [json.loads(line) for line in run("understand", "--expect", "question", lines=lines).stdout.splitlines()]
    kinds = ["question", "guess", "open", "subjective", "unknown-trait", "command", "unclear", "open"]
    assert [reading["kind"] for reading in readings] == kinds
    assert readings[0]["yes_for"]
    assert readings[1]["character"] == "Yoko"
    answers = run("understand", "--expect", "answer", lines=["she does", "nope", "dunno", "pardon", "nice weather"])
    assert [json.loads(line)["kind"] for line in answers.stdout.splitlines()] == [
        "yes",
        "no",
        "unsure",
        "repeat",
        "other",
    ]


def test_the_menu_finds_casts_in_the_home_folder_and_remembers_settings(home):
    (home / "casts").mkdir(parents=True)
    (home / "casts/family.csv").write_text("name,dog,hat\nGran,y,y\nOtto,y,n\nMina,n,y\nBartholomew,n,n\n")
    (home / "casts/broken.csv").write_text("name\n")
    first = run("--text", lines=["be brief", "guess who with the family", "start", "no", "no"]).stdout
    assert "broken.csv" in first
    assert "Hello" in first
    second = run("--text", lines=["guess who", "start"]).stdout
    assert "with the family.\nStart?\n" in second
    assert "Hello" not in second


def test_a_cast_of_240_plays(tmp_path):
    rng = random.Random(0)
    with (tmp_path / "crowd.csv").open("w", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(["name", "hat", "glasses", "beard", "scarf", "dog", "cat", "bike", "kite"])
        for number in range(240):
            name = "".join(rng.choice("bdfgklmprtvz") + rng.choice("aeiou") for _ in range(4))
            sheet.writerow([name, *("yes" if number >> bit & 1 else "no" for bit in range(8))])
    lines = ["who's left", *["a hat?", "check my card"] * 12]
    done = run("play", "guess-who", "--text", "--level", "expert", "--cast", tmp_path / "crowd.csv", lines=lines)
    assert "239 left" in done.stdout
    assert "215 more" in done.stdout
    assert "I had" in done.stdout
