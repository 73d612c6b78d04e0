"""The real game, aloud, in a virtual room with an echo."""

import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from scripts.room.player import Player
from scripts.room.virtual import Game, Room, has_pulseaudio
from voicegame.notices import notice
from voicegame.speech.models import model_store

pytestmark = pytest.mark.skipif(not has_pulseaudio(), reason="the virtual room needs PulseAudio")
PLAY = ("play", "guess-who", "--level", "expert", "--seed", "1")
without_echo = pytest.mark.parametrize("room", [False], indirect=True, ids=["no echo"])


@pytest.fixture
def room(request):
    for model in ("piper-ljspeech", "whisper"):
        model_store.ensure(model, print)
    with Room(echo=getattr(request, "param", True)) as room:
        yield room


def hear(game, text):
    while text not in game.next("said")["text"]:
        pass


def own_card(game):
    return next(event["character"] for event in game.of("dealt") if event["player"] == "you")


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.live
def test_a_whole_game_is_played_by_voice_and_nothing_is_printed(room):
    with Game(room, *PLAY, stdin=subprocess.PIPE) as game:
        player = Player(room, game)
        while player.take_turn():
            assert len(player.turns) < 40, game.events
        assert (game.process.returncode, game.printed) == (0, "")
        assert len(game.of("won")) == 1
        assert [event for event in game.of("answered") if event["player"] == "you"]
        # A busy machine can split the player's words in two, so they are matched by time and not counted.
        for heard in game.of("heard"):
            assert any(began < heard["t"] < ended + 3 for _, began, ended in player.turns), f"it heard itself: {heard}"
        assert room.sounded[-1] > game.of("said")[-1]["t"] + 0.5, "its last line was cut off"


@pytest.mark.skipif(not shutil.which("strace"), reason="watching native code needs strace")
@without_echo
def test_with_the_models_in_place_no_library_opens_a_network_socket(room, tmp_path):
    trace = tmp_path / "trace"
    strace = ("strace", "-f", "--seccomp-bpf", "-e", "trace=socket,connect", "-o", trace)
    with Game(room, *PLAY, through=strace) as game:
        for words in ("Another voice.", "Quit."):
            game.next("listening")
            room.say(words)
            game.next("heard")
        game.next("said")
        os.kill(game.processes()[1], signal.SIGTERM)
        game.process.wait(60)
    # The sound card's process talks to PulseAudio from native code, which shows that the trace reaches that far.
    assert "pulse.sock" in trace.read_text()
    assert set(re.findall(r"\bAF_\w+", trace.read_text())) == {"AF_UNIX"}


# PulseAudio would hold the echo back while the sink is suspended, and play it seconds late ever after.
@without_echo
def test_a_lost_microphone_is_announced_and_comes_back(room):
    with Game(room, *PLAY, "--voice", "system") as game:
        game.next("listening")
        room.pactl("suspend-sink", "table", "1")
        hear(game, notice("sound.microphone_lost"))
        room.pactl("suspend-sink", "table", "0")
        hear(game, notice("sound.microphone_back"))
        game.next("listening")
        room.say("What is my card?")
        hear(game, own_card(game))


@pytest.mark.live
def test_a_player_can_interrupt(room):
    with Game(room, *PLAY, "--voice", "system") as game:
        game.next("listening")
        room.say("Who is left?")
        game.next("heard")
        game.next("said")
        time.sleep(3)
        room.say("What is my card?")
        game.next("heard")
        assert len(game.of("listening")) == 1, f"it was not over the host: {game.events}"
        hear(game, own_card(game))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_it_stops_cleanly_and_leaves_no_process_behind(room, ending):
    with Game(room, *PLAY, "--voice", "system") as game:
        game.next("said")
        processes = game.processes()
        assert len(processes) >= 3
        game.process.send_signal(ending)
        assert (game.process.wait(60), game.printed) == (-ending if ending == signal.SIGKILL else 0, "")
        deadline = time.monotonic() + 30
        while any(map(alive, processes)) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert not any(map(alive, processes))


def test_a_missing_microphone_is_one_line_that_is_spoken_too(room):
    with Game(room, *PLAY, "--input", "teapot") as game:
        assert game.next("dealt") is None
        assert game.process.returncode == 2
        assert re.fullmatch(r"voicegame: There is no microphone called 'teapot'.*--text\.\n", game.printed)
        assert len(room.sounded) > 200


@pytest.mark.live
def test_after_the_computer_sleeps_on_a_card_the_question_comes_again(room):
    with Game(room, "play", "yes-or-no", "--seed", "1", "--voice", "system") as game:
        while game.next("listening")["expect"] != "reply":
            pass
        question, before, processes = game.of("said")[-1]["text"], len(game.events), game.processes()
        for sign, seconds in ((signal.SIGSTOP, 10), (signal.SIGCONT, 0)):
            for pid in processes:
                os.kill(pid, sign)
            time.sleep(seconds)
        game.next("listening")
        lines = [event.get("text") for event in game.events[before:-1]]
        assert lines[0] == notice("sound.woken") and len(lines) == 2, game.events
        assert question.endswith(lines[1]) or lines[1].endswith(question)
