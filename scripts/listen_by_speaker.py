"""`voicegame listen --expect`, but each recording goes to the Wyoming server, as one turn of a smart speaker.

    uv run scripts/listen_by_speaker.py --expect question|answer [--cast FILE] FILE...

It prints the same JSON, so the two front ends can be compared on the same recordings.
"""

import argparse
import json
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from scripts.speaker import Speaker
from voicegame.commands.listen import Witness, waiting_for
from voicegame.commands.shelf import read_shelf
from voicegame.frontends.table import Table
from voicegame.frontends.wyoming.address import Address
from voicegame.frontends.wyoming.play import serve
from voicegame.host.state import State
from voicegame.speech.devices import audio_files
from voicegame.speech.recognition.recogniser import Recogniser
from voicegame.speech.recognition.recognisers import open_recogniser
from voicegame.speech.voices.mouth import Silence

# Seconds of silence after a recording: longer than the listener ever waits for more.
_AFTER = 2.5


@contextmanager
def speaker_at(table: Table, recogniser: Recogniser) -> Iterator[Speaker]:
    def run() -> None:
        with suppress(EOFError):
            serve(table, address, sockets, recogniser, Silence(), time.monotonic)

    with (address := Address(0)).listening(address.hosts(0)) as sockets:
        (thread := threading.Thread(target=run)).start()
        try:
            yield Speaker(sockets[0].getsockname()[1])
        finally:
            table.inbox.put(EOFError())
            thread.join()


def heard_by_speaker(prompt: State, file: Path, recogniser: Recogniser) -> dict[str, object]:
    with speaker_at(table := Witness(prompt), recogniser) as speaker:
        # The speaker takes the table, so that what follows is a turn of the game.
        speaker.ask("Repeat.")
        table.restart()
        with speaker.microphone() as line:
            for block in audio_files.blocks(file):
                line.play(block)
            line.keep_quiet(_AFTER)
            line.stop()
        speaker.ask(line.words)
    return table.fields()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--expect", choices=("question", "answer"), required=True)
    parser.add_argument("--cast")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.set_defaults(cards=None)
    flags = parser.parse_args()
    prompt = waiting_for(flags.expect, read_shelf(flags)[0])
    recogniser = open_recogniser(None, None, lambda line: print(line, file=sys.stderr))
    for file in flags.files:
        print(json.dumps({"file": str(file), **heard_by_speaker(prompt, file, recogniser)}), flush=True)


if __name__ == "__main__":
    main()
