"""`voicegame say`: writes each line of standard input as the host would say it."""

import io
import sys
from argparse import Namespace
from contextlib import closing

import numpy as np
import soundfile

from voicegame.folders import home
from voicegame.frontends.text import read_lines
from voicegame.language.aloud import aloud
from voicegame.notices import Problem
from voicegame.speech.audio import RATE
from voicegame.speech.voices.catalogue import Voice, open_voice
from voicegame.speech.voices.mouth import BETWEEN_SENTENCES
from voicegame.speech.voices.sentences import sentences
from voicegame.storage.store import Store


def run(flags: Namespace) -> None:
    store = Store(home())
    settings, sounds = store.load_settings(), store.load_household().sounds()
    try:
        flags.folder.mkdir(parents=True, exist_ok=True)
        with closing(open_voice(flags.voice or settings.voice, lambda news: print(news, file=sys.stderr))) as voice:
            for number, line in enumerate(read_lines(), 1):
                (flags.folder / f"{number}.wav").write_bytes(_wav(voice, aloud(line, sounds), settings.speed))
    except OSError as error:
        raise Problem("sound.cannot_write", folder=flags.folder, reason=error.strerror or error) from None


def _wav(voice: Voice, line: str, speed: float) -> bytes:
    """A line with no words in it still gets its file, so that the numbers are those of the lines."""
    sounds = [sound for sentence in sentences(line) if (sound := voice.render(sentence, speed))]
    rate = sounds[0].rate if sounds else RATE
    rest = np.zeros(int(BETWEEN_SENTENCES / speed * rate), np.float32)
    audio = np.concatenate([rest, *(part for sound in sounds for part in (sound.audio, rest))])
    soundfile.write(file := io.BytesIO(), audio, rate, format="WAV", subtype="PCM_16")
    return file.getvalue()
