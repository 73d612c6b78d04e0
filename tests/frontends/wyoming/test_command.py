"""The real command, with the real recogniser and voice."""

import socket
import subprocess
from pathlib import Path

import pytest

from scripts.speaker import Speaker
from tests import program
from tests.speech.utterances import piper


@pytest.fixture
def running(tmp_path):
    flags = ["--wyoming", "0", "--seed", "3", "--events", tmp_path / "events.jsonl"]
    with subprocess.Popen([*program.COMMAND, "play", "yes-or-no", *flags], stderr=subprocess.PIPE, text=True) as game:
        try:
            game.port = int(game.stderr.readline().split()[-1])
            yield game
        finally:
            game.terminate()
            rest = game.stderr.read()
    assert (game.returncode, rest) == (0, "")


def test_it_hears_and_speaks_with_no_sound_card_and_the_doctor_finds_it(running, tmp_path):
    speaker = Speaker(running.port)
    assert speaker.turn(piper("Carry on.")).text.endswith("?")
    sound, rate = speaker.sound(speaker.turn(piper("Yes, I do.")).stamped)
    assert len(sound) > rate and sound.max() > 0.1
    faults = [event["kind"] for event in program.events(tmp_path / "events.jsonl") if event["type"] == "fault"]
    assert faults == ["forbidden"]
    if (maps := Path(f"/proc/{running.pid}/maps")).exists():
        assert "portaudio" not in maps.read_text()
    doctor = program.run("doctor", "--wyoming", running.port)
    assert doctor.returncode == 0 and "The game is running" in doctor.stdout and "glasses" in doctor.stdout


def test_a_port_that_another_program_has_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        game, doctor = program.run("--wyoming", port), program.run("doctor", "--wyoming", port)
    assert game.returncode == 2 and f"port {port}" in game.stderr
    assert doctor.returncode == 1 and f"To fix: Home Assistant can't be served on port {port}" in doctor.stdout


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--wyoming 70000", "not a port"),
        ("--wyoming --text", "--text"),
        ("--wyoming --input 0", "--input"),
        ("--wyoming --lan --allow kitchen.local", "not an IPv4 address"),
        ("--wyoming --allow 192.168.1.20", "needs --lan"),
        ("--text --allow 127.0.0.1", "needs --wyoming"),
        ("doctor --lan", "needs --wyoming"),
    ],
)
def test_flags_that_make_no_sense_are_refused_in_one_line(flags, cause):
    done = program.run(*flags.split())
    assert done.returncode == 2 and cause in done.stderr and done.stderr.count("\n") == 1
