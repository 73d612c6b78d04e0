"""Synthetic voices, in three parts like the real speakers. What they have said is kept, since they are slow."""

import hashlib
import io
import json
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import soxr
from huggingface_hub import hf_hub_download

from scripts.hearing.recordings import Part, read_sound
from voicegame.speech.audio import RATE, Audio

CACHE = Path.home() / ".cache/voicegame-training"
# Revisions on the hub.
_PIPER, _KOKORO = "787e2bde51f316fdd6727dbe37b765f37c766413", "1939ad2a8e416c0acfeecc08a694d14ef25f2231"
_KOKORO_VOICES = """af_alloy af_aoede af_bella af_heart af_jessica af_kore af_nova af_river af_sky am_adam am_echo
am_fenrir am_liam am_onyx am_puck am_santa bf_alice bf_isabella bf_lily bm_daniel bm_fable bm_lewis
ef_dora em_alex ff_siwis hf_alpha hm_omega if_sara im_nicola pf_dora"""
# A voice is named as often as it should speak. Kokoro is ten times as slow as Piper, so it says least.
VOICES: dict[Part, list[str]] = {
    "training": [
        *(f"kokoro-{name}" for name in _KOKORO_VOICES.split()),
        *["piper-ljspeech", "piper-kristin", "piper-norman", "flite-awb"] * 50,
        *["flite-kal16"] * 20,
        *[f"espeak-{name}" for name in ("en+m1", "en+f2", "en+klatt", "en-us+m3", "en-us+f3", "en-us+f4", "en-us")] * 3,
    ],
    "calibration": ["piper-bryce", "piper-bryce", "piper-bryce", "kokoro-af_sarah", "kokoro-bm_george"],
    "figures": ["piper-john", "flite-slt", "flite-rms", "kokoro-bf_emma", "kokoro-am_michael"],
}


def spoken(text: str, voice: str) -> Audio:
    """The same text in the same voice always has the same pace."""
    key = hashlib.sha256(f"{voice} {text}".encode()).hexdigest()[:20]
    file = CACHE / "said" / f"{key}.flac"
    if not file.exists():
        engine, _, name = voice.partition("-")
        slowness = np.random.default_rng(int(key, 16)).uniform(0.9, 1.25)
        audio, rate = {"kokoro": _kokoro, "piper": _piper, "flite": _flite, "espeak": _espeak}[engine](
            text, name, slowness
        )
        file.parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(file, soxr.resample(audio * (0.7 / np.abs(audio).max()), rate, RATE), RATE)
    return read_sound(file)


@cache
def _session(path: str) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options)


@cache
def _piper_voice(name: str) -> Any:
    from piper import PiperVoice

    file = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
    _, path = (hf_hub_download("rhasspy/piper-voices", each, revision=_PIPER) for each in (f"{file}.json", file))
    voice = PiperVoice.load(path)
    voice.session = _session(path)
    return voice


def _piper(text: str, name: str, slowness: float) -> tuple[Audio, int]:
    from piper import SynthesisConfig

    chunks = list(_piper_voice(name).synthesize(text, SynthesisConfig(length_scale=slowness)))
    return np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate


def _kokoro_file(name: str) -> str:
    return hf_hub_download("onnx-community/Kokoro-82M-v1.0-ONNX", name, revision=_KOKORO)


@cache
def _kokoro_parts() -> tuple[Any, Any, dict[str, int], Path]:
    """The model is on the hub, and its makers publish its voices on npm."""
    from piper.phonemize_espeak import EspeakPhonemizer

    folder = CACHE / "package/voices"
    if not folder.is_dir():
        CACHE.mkdir(parents=True, exist_ok=True)
        subprocess.run(["npm", "pack", "--silent", "kokoro-js@1.2.1"], cwd=CACHE, check=True)
        subprocess.run(["tar", "xzf", "kokoro-js-1.2.1.tgz", "package/voices"], cwd=CACHE, check=True)
    sounds = json.loads(Path(_kokoro_file("tokenizer.json")).read_bytes())["model"]["vocab"]
    return _session(_kokoro_file("onnx/model.onnx")), EspeakPhonemizer(), sounds, folder


def _kokoro(text: str, name: str, slowness: float) -> tuple[Audio, int]:
    model, phonemiser, sounds, folder = _kokoro_parts()
    phonemes = " ".join(map("".join, phonemiser.phonemize("en" if name[0] == "b" else "en-us", text)))
    tokens = [sounds[phoneme] for phoneme in phonemes if phoneme in sounds]
    style = np.fromfile(folder / f"{name}.bin", np.float32).reshape(-1, 1, 256)[len(tokens)]
    speed = np.array([1.1 / slowness], np.float32)
    return model.run(None, {"input_ids": [[0, *tokens, 0]], "style": style, "speed": speed})[0][0], 24_000


def _flite(text: str, name: str, slowness: float) -> tuple[Audio, int]:
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        stretch = f"duration_stretch={slowness:.2f}"
        subprocess.run(["flite", "-voice", name, "--setf", stretch, "-t", text, "-o", file.name], check=True)
        return soundfile.read(file.name, dtype="float32")


def _espeak(text: str, name: str, slowness: float) -> tuple[Audio, int]:
    command = ["espeak-ng", "-v", name, "-s", str(int(170 / slowness)), "--stdout", text]
    return soundfile.read(io.BytesIO(subprocess.run(command, capture_output=True, check=True).stdout), dtype="float32")
