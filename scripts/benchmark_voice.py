"""Measures how easy a voice is to hear: its short lines by stock Whisper small.en, and its questions by Praat's pitch.

uv run --group bench scripts/benchmark_voice.py [--voice VOICE] [--takes N]
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import numpy as np
import parselmouth
from faster_whisper import WhisperModel
from huggingface_hub import snapshot_download

from scripts.hearing.recordings import read_sound, words
from scripts.hearing.voices import CACHE
from voicegame.language.numbers import in_words
from voicegame.speech.audio import RATE, Audio
from voicegame.speech.models.whisper_convert import convert
from voicegame.speech.recognition.recognisers import threads

# The rendering was chosen with the first thirty in view. The last thirty were drawn at random from the host's others.
LINES = """Yes. | No. | Your turn. | No, not bald. | Ask away. | Too slow! | Over to you. | Your question. | I win!
| Yes, a beard. | No, not a woman. | Sorry, no glasses. | Three left. | That's the card. | Taken back. | Red is out.
| Nice try. | I missed that. | Get ready. | Last one. | Wrong! | Correct. | Goodbye. | Louder. | Square four.
| Blue eyes. | Good game. | Carry on. | Caught you! | Here we go.
| Brief it is. | Whenever you're ready. | Now me. | Now for real! | It's game night! | A brave try. | Don't relax yet.
| Once more. | Let me see. | Catch the host! | Why, thank you. | That card's gone. | Out of questions. | Lucky! | Good.
| Thanks for playing! | I'm here. | A little louder. | I'm speeding up. | Next question. | Interesting. | My game!
| Captions are on. | Back to you. | You. | That one's free. | Any time. | Take your time. | My mistake. | Never mind."""
QUESTIONS = """In your coat? | Pizza? | Thirteen? | Really? | Are you sure? | A banana? | Cold, for breakfast?
| Every day? | Glasses? | On Sunday? | Happy with that? | Ready? | A dog? | With your mum? | Is it Maria? | Fish?
| Blue? | At school? | Do you? | Six? | By bus? | Chocolate cake? | Enjoying this? | Final answer? | Spiders?
| In the garden? | Just one? | Twice? | Is that so? | Shall we start?"""


def said(lines: list[str], voice: str) -> list[Audio]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "voicegame", "say", folder, "--voice", voice]
        subprocess.run(command, input="\n".join(lines), text=True, check=True)
        return [read_sound(Path(folder, f"{number}.wav")) for number in range(1, len(lines) + 1)]


def judge() -> WhisperModel:
    if not (folder := CACHE / "small.en").is_dir():
        convert(Path(snapshot_download("openai/whisper-small.en", allow_patterns=["*.json", "*.safetensors"])), folder)
    return WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=threads())


def spelt(text: str) -> list[str]:
    return [in_words(int(word)) if word.isdecimal() else word for word in words(text)]


def rise(audio: Audio) -> float:
    """Semitones from the rest of the voiced sound up to its last quarter."""
    pitch = parselmouth.Sound(audio.astype(float), RATE).to_pitch(0.01).selected_array["frequency"]
    tune = 12 * np.log2(pitch[pitch > 0])
    return float(np.median(tune[len(tune) * 3 // 4 :]) - np.median(tune[: len(tune) * 3 // 4]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--voice", default="piper")
    parser.add_argument("--takes", type=int, default=1, help="each of Piper's takes differs")
    parser.add_argument("--only", choices=("lines", "questions"))
    args = parser.parse_args()
    lines, questions = ([line.strip() for line in text.split("|")] * args.takes for text in (LINES, QUESTIONS))
    if args.only != "lines":
        rises = [rise(audio) for audio in said(questions, args.voice)]
        print(f"Questions that rise by two semitones: {sum(each >= 2 for each in rises)} of {len(rises)}", flush=True)
    if args.only != "questions":
        model, misheard = judge(), []
        for line, audio in zip(lines, said(lines, args.voice), strict=True):
            segments, _ = model.transcribe(audio, beam_size=1, temperature=0, without_timestamps=True)
            if spelt(heard := "".join(segment.text for segment in segments)) != spelt(line):
                misheard.append(f"{line} as{heard}")
        print(f"Lines misheard: {len(misheard)} of {len(lines)}", *misheard, sep="\n  ")


if __name__ == "__main__":
    main()
