"""Speech for the recognisers' tests, made by espeak-ng and Piper."""

import io
import subprocess
from functools import cache

import numpy as np
import soundfile
import soxr

from voicegame.speech.audio import RATE
from voicegame.speech.models import model_store


def _as_utterance(audio, rate):
    return np.pad(soxr.resample(audio, rate, RATE), (RATE * 3 // 10, RATE * 4 // 10))


@cache
def espeak(text, voice="en-us"):
    done = subprocess.run(["espeak-ng", "-v", voice, "-s", "140", "--stdout", text], capture_output=True, check=True)
    return _as_utterance(*soundfile.read(io.BytesIO(done.stdout), dtype="float32"))


@cache
def _piper():
    from piper import PiperVoice

    return PiperVoice.load(model_store.ensure("piper-ljspeech", print) / "voice.onnx")


@cache
def piper(text):
    from piper import SynthesisConfig

    # Without its noise, Piper says a line the same way every time.
    chunks = list(_piper().synthesize(text, SynthesisConfig(length_scale=1.15, noise_scale=0, noise_w_scale=0)))
    return _as_utterance(np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate)
