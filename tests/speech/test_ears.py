"""In a new process, since libraries read their limits only as they load."""

import os

import pytest
import soundfile

from tests.program import run
from tests.speech.utterances import piper
from voicegame.speech.audio import RATE


@pytest.mark.slow
def test_a_users_own_thread_limit_does_not_deafen_the_recogniser(tmp_path):
    soundfile.write(tmp_path / "reply.wav", piper("Chocolate cake."), RATE)
    limits = {"OMP_THREAD_LIMIT": "1", "OMP_DYNAMIC": "true", "VOICEGAME_THREADS": "2"}
    done = run("listen", tmp_path / "reply.wav", env=os.environ | limits)
    assert done.returncode == 0
    assert "chocolate cake" in done.stdout.lower()
