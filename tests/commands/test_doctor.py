import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from scripts.hearing.microphones import gated, hissing, pumping
from scripts.room.virtual import Room, has_pulseaudio
from tests.speech.utterances import piper
from voicegame.commands.doctor import echo_finding, level_finding
from voicegame.notices import notice
from voicegame.speech.audio import RATE
from voicegame.speech.devices.messages import Captured
from voicegame.speech.listening.sound_check import Measurement, SoundCheck

GOOD = Measurement(speech=-25, noise=-60, clipped=0, dead=False, echoes=True, removed=40, text="")


@pytest.mark.parametrize(
    ("finding", "change", "advice"),
    [
        (level_finding, {"speech": None, "dead": True}, "permission"),
        (level_finding, {"speech": None}, "nobody"),
        (level_finding, {"speech": -58, "noise": -90}, "Turn it up"),
        (level_finding, {"clipped": 0.02}, "Turn it down"),
        (level_finding, {"noise": -30}, "noise"),
        (level_finding, {"gated": True}, "noise gate"),
        (level_finding, {"swell": 15, "noise": -33}, "automatic gain"),
        (echo_finding, {"clipped": 0.02}, "overloads"),
        (echo_finding, {"text": "yes"}, "heard words"),
    ],
)
def test_each_fault_has_its_advice(finding, change, advice):
    assert finding(GOOD)[0]
    well, line = finding(replace(GOOD, **change))
    assert not well
    assert advice in line


@pytest.mark.parametrize(
    ("microphone", "advice"), [(hissing, "level is good"), (gated, "noise gate"), (pumping, "automatic gain")]
)
def test_a_microphones_own_processing_is_named_from_its_sound(microphone, advice):
    heard, check = microphone(np.pad(piper("Does she have glasses?"), (RATE, 2 * RATE))), SoundCheck(None)
    for start in range(0, len(heard) - 160, 160):
        check.hear(Captured(heard[start : start + 160], np.zeros(160, np.float32), (start + 160) / RATE))
    assert advice in level_finding(check.measurement())[1]


def test_a_late_loudspeaker_is_named_and_is_no_fault():
    well, line = echo_finding(replace(GOOD, late=0.92))
    assert well and "0.9 seconds late" in line


@pytest.mark.skipif(not has_pulseaudio(), reason="the virtual room needs PulseAudio")
@pytest.mark.live
def test_the_doctor_finds_a_good_room_well_and_says_so_aloud(tmp_path):
    command, lines = [sys.executable, "-m", "voicegame", "doctor", "--voice", "system"], []
    with Room() as room:
        env = {**room.env, "VOICEGAME_HOME": str(tmp_path)}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as doctor:
            for line in doctor.stdout:
                lines.append(line.strip())
                if lines[-1] == notice("doctor.level_start"):
                    room.wait_for_quiet()
                    room.say("Does she have glasses?")
        assert len(room.sounded) > 500
    assert (doctor.returncode, lines[-1]) == (0, notice("doctor.well")), lines
    assert any("echo is cut by" in line for line in lines)
    assert "glasses" in lines[-3].lower()
