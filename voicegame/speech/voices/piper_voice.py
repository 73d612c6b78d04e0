"""The natural voices, by Piper."""

import json
import logging
from pathlib import Path

import numpy as np

from voicegame.notices import Problem
from voicegame.speech.devices.playback import Play
from voicegame.speech.models import manifest
from voicegame.speech.recognition.recognisers import threads
from voicegame.speech.voices.shaping import hurried, tidied

_FATAL_ONLY = 4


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
            self._piper = piper.PiperVoice(
                session=onnxruntime.InferenceSession(str(folder / "voice.onnx"), options, ["CPUExecutionProvider"]),
                config=piper.PiperConfig.from_dict(json.loads((folder / "voice.onnx.json").read_bytes())),
            )
        except ImportError as error:
            raise Problem("sound.no_piper", reason=error) from None
        except Exception as error:  # onnxruntime raises nothing narrower.
            raise Problem("models.unloadable", title=manifest.find(model).title, reason=error) from None
        self._new_run = onnxruntime.RunOptions
        self._run = self._new_run()

    def render(self, sentence: str, speed: float) -> Play | None:
        run = self._run = self._new_run()
        run.log_severity_level = _FATAL_ONLY
        config = self._piper.config
        ids = self._piper.phonemes_to_ids([sound for part in self._piper.phonemize(sentence) for sound in part])
        # Asked to hurry, Piper swallows sounds and hardly reaches twice its pace. It slows down well.
        length = config.length_scale / min(speed, 1.0)
        inputs = {
            "input": np.array([ids], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": np.array([config.noise_scale, length, config.noise_w_scale], np.float32),
        }
        try:
            audio = self._piper.session.run(None, inputs, run)[0].ravel()
        except Exception as error:
            if run.terminate:
                return None
            raise Problem("sound.voice_failed", reason=error) from None
        if speed > 1:
            audio = hurried(audio, config.sample_rate, speed)
        return Play(tidied(audio, config.sample_rate), config.sample_rate)

    def abandon(self) -> None:
        self._run.terminate = True

    def close(self) -> None:
        self.abandon()
