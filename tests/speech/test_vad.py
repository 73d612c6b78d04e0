import os
import subprocess
import sys

import numpy as np
import pytest

from tests.speech.utterances import espeak
from voicegame.speech.listening.vad import SpeechDetector


def test_speech_is_told_from_silence_and_each_scan_stands_alone():
    detector, speech = SpeechDetector(), espeak("Does she have glasses?")
    first = detector.scan(speech)
    assert first.max() > 0.9
    assert detector.scan(np.zeros(8000, np.float32)).max() < 0.1
    assert np.allclose(detector.scan(speech), first)


def test_a_scan_keeps_nothing_of_a_clip_that_ended_loudly():
    detector, speech = SpeechDetector(), espeak("Does she have glasses?")
    first = detector.scan(speech)
    detector.scan(speech[: 20 * detector.FRAME])
    assert np.array_equal(detector.scan(speech), first)


def test_two_streams_heard_at_once_leave_each_other_alone():
    speech = espeak("Does she have glasses?")
    alone = SpeechDetector().scan(speech)
    kitchen, bedroom = SpeechDetector(), SpeechDetector()
    frames = speech[: 30 * kitchen.FRAME].reshape(30, -1)
    together = [(kitchen(frame), bedroom(other))[0] for frame, other in zip(frames, frames[::-1], strict=True)]
    assert np.allclose(together, alone[:30])


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_the_detector_starts_no_threads_and_leaves_no_limit_on_others():
    program = """
import os
from voicegame.speech.listening.vad import SpeechDetector
import numpy
before = len(os.listdir("/proc/self/task"))
SpeechDetector().scan(numpy.zeros(5120, "float32"))
print(len(os.listdir("/proc/self/task")) - before, os.environ.get("OMP_THREAD_LIMIT"))
"""
    plain = {name: value for name, value in os.environ.items() if not name.startswith("OMP_")}
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, env=plain, check=True)
    assert done.stdout.split() == ["0", "None"]
