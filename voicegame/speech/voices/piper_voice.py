"""The natural voices, by Piper."""

import atexit
import json
import logging
import os
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from voicegame.notices import Problem
from voicegame.speech import memory
from voicegame.speech.devices.playback import Play
from voicegame.speech.models import manifest
from voicegame.speech.recognition.recognisers import threads
from voicegame.speech.systems import cure
from voicegame.speech.voices.accent import americanised
from voicegame.speech.voices.rise import FRAME, risen, should_rise
from voicegame.speech.voices.shaping import hurried, tidied

_FATAL_ONLY = 4
# eSpeak has 160 bytes for the path of its data, and the name of a file in it.
_LONGEST_PATH = 120
# Piper learnt from long passages, and garbles a word or two alone. So a sentence of up to this many sounds is
# rendered inside more speech, which is then cut off, a little slower and with less than Piper's usual randomness.
_SHORT, _SLOWER, _STEADIER = 24, 1.1, 0.4
_BEFORE, _AFTERWARDS = "He said,", "That is what she said."
# The model works out how many frames each sound lasts, but doesn't say. Protobuf merges whatever is put after a
# message, and these bytes add that value to the graph's outputs.
_WITH_LENGTHS = b"\x3a\x12\x62\x10\x0a\x0e/Ceil_output_0"
# A sentence of more sounds than this takes over 100 MB, and is seldom the first of a reply.
_BULKY = 55


@cache
def usable_by_espeak(data: Path) -> Path:
    """eSpeak ends the whole process if it can't find its data, as it can't on a long path or one with accents."""

    def plain(path: Path) -> bool:
        return str(path).isascii() and len(str(path)) < _LONGEST_PATH

    if (data / "phontab").is_file():
        if plain(data):
            return data
        # The dictionaries of other languages are nearly all of its size.
        others = {path.name for path in data.glob("*_dict")} - {"en_dict"}
        for folder in filter(plain, map(Path, (tempfile.gettempdir(), os.environ.get("PUBLIC", "/tmp")))):
            with suppress(OSError):
                copy = Path(tempfile.mkdtemp(prefix="voicegame-", dir=folder))
                atexit.register(shutil.rmtree, copy, ignore_errors=True)
                return Path(shutil.copytree(data, copy / data.name, ignore=lambda _, names: others))
    raise Problem("sound.no_espeak_data", folder=data)


class PiperVoice:
    def __init__(self, model: str, folder: Path) -> None:
        cores = threads()
        try:
            import onnxruntime
            import piper

            onnxruntime.set_default_logger_severity(_FATAL_ONLY)
            logging.getLogger("piper").setLevel(logging.CRITICAL)
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads, options.inter_op_num_threads = cores, 1
            options.log_severity_level = _FATAL_ONLY
            # No spinning on the recogniser's cores, and no memory kept back from the longest sentence so far.
            options.add_session_config_entry("session.intra_op.allow_spinning", "0")
            options.enable_cpu_mem_arena = options.enable_mem_pattern = False
            # Optimising would double the time to load, and save next to nothing on a sentence.
            options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
            graph = (folder / "voice.onnx").read_bytes() + _WITH_LENGTHS
            session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
            # The session would keep this second copy of the voice for good.
            vars(session).pop("_model_bytes", None)
            self._piper = piper.PiperVoice(
                session=session,
                config=piper.PiperConfig.from_dict(json.loads((folder / "voice.onnx.json").read_bytes())),
                espeak_data_dir=usable_by_espeak(Path(piper.__file__).with_name("espeak-ng-data")),
            )
        except Problem:
            raise
        except ImportError as error:
            raise Problem("sound.no_piper", reason=error, cure=cure("runtime")) from None
        except Exception as error:  # onnxruntime raises nothing narrower.
            raise Problem("models.unloadable", title=manifest.find(model).title, reason=error) from None
        self._before, self._afterwards = f"{self._sounds(_BEFORE)} ", f" {self._sounds(_AFTERWARDS)}"
        self._needs_accent = model == "piper-ljspeech"
        self._new_run = onnxruntime.RunOptions
        self._run = self._new_run()

    def render(self, sentence: str, speed: float) -> Play | None:
        run = self._run = self._new_run()
        run.log_severity_level = _FATAL_ONLY
        config = self._piper.config
        sounds = americanised(sentence, self._sounds) if self._needs_accent else self._sounds(sentence)
        # Asked to hurry, Piper swallows sounds and hardly reaches twice its pace. It slows down well.
        length = config.length_scale / min(speed, 1.0)
        ids, own, steadiness = self._ids(sounds), slice(0, None), 1.0
        if len(sounds) <= _SHORT and sentence[-1:] in ".!?":
            ids, steadiness = self._ids(self._before + sounds + self._afterwards), _STEADIER
            # The first sound begins in the space before it. The last id of any speech is its end.
            own = slice(len(self._ids(self._before)) - 3, len(self._ids(self._before + sounds)) - 1)
            length *= _SLOWER
        inputs = {
            "input": np.array([ids], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": np.array(
                [config.noise_scale * steadiness, length, config.noise_w_scale * steadiness], np.float32
            ),
        }
        if len(sounds) > _BULKY:
            memory.give_back()
        try:
            audio, frames = (output.ravel() for output in self._piper.session.run(None, inputs, run))
        except Exception as error:
            if run.terminate:
                return None
            raise Problem("sound.voice_failed", reason=error) from None
        audio = audio[int(frames[: own.start].sum()) * FRAME : int(frames[: own.stop].sum()) * FRAME]
        if should_rise(sentence):
            audio = risen(audio, config.sample_rate)
        if speed > 1:
            audio = hurried(audio, config.sample_rate, speed)
        return Play(tidied(audio, config.sample_rate), config.sample_rate)

    def abandon(self) -> None:
        self._run.terminate = True

    def close(self) -> None:
        self.abandon()

    def _sounds(self, text: str) -> str:
        return "".join(sound for part in self._piper.phonemize(text) for sound in part)

    def _ids(self, sounds: str) -> list[int]:
        return self._piper.phonemes_to_ids(list(sounds))
