"""One of the benchmark's listeners: `python -m scripts.hearing.listener NAME FOLDER [MODEL_DIR]` prints JSON."""

import json
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path

from scripts.hearing.stock import stock
from voicegame.commands.listen import heard_whole
from voicegame.language.forbidden import forbidden_in
from voicegame.speech.audio import Audio
from voicegame.speech.devices import audio_files
from voicegame.speech.recognition.recognisers import open_recogniser, threads

# The text, and the words that would ring the bell.
Heard = tuple[str, tuple[str, ...]]
Listener = Callable[[Audio], Heard]


def tell(line: str) -> None:
    print(line, file=sys.stderr)


def faster_whisper() -> Listener:
    """faster-whisper on the same model: its 30 s window and its own VAD. Told the language, and greedy like ours."""
    from faster_whisper import WhisperModel

    model = WhisperModel(str(stock("whisper")[1]), "cpu", compute_type="int8", cpu_threads=threads())

    def hear(audio: Audio) -> Heard:
        segments, _ = model.transcribe(audio, language="en", beam_size=1, vad_filter=True)
        text = "".join(segment.text for segment in segments)
        return text, forbidden_in(text)

    return hear


def ours(name: str, model_dir: Path | None) -> Listener:
    recogniser = open_recogniser(name, model_dir, tell)

    def hear(audio: Audio) -> Heard:
        heard = heard_whole([audio], recogniser)
        return heard["text"], heard["forbidden"]

    return hear


def peak_megabytes() -> float:
    if sys.platform == "linux":
        # getrusage would count the parent's memory from before the exec.
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def main(name: str, folder: str, model_dir: str | None = None) -> None:
    started = time.perf_counter()
    hear = faster_whisper() if name == "stock" else ours(name, Path(model_dir) if model_dir else None)
    ready, heard = time.perf_counter() - started, []
    for path in sorted(Path(folder).glob("*.wav")):
        started = time.perf_counter()
        text, forbidden = hear(audio_files.read(path))
        heard.append({"text": text, "forbidden": forbidden, "seconds": time.perf_counter() - started})
    print(json.dumps({"ready": ready, "heard": heard, "megabytes": peak_megabytes()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
