import subprocess
import sys

import pytest

from voicegame.frontends.voice.keys import buzzers
from voicegame.host.events import Buzzed
from voicegame.players import COLOURS

WATCH = """
import fcntl, os, queue, termios
from voicegame.frontends.voice.keys import keyboard
keys, terminal = os.openpty()
fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)
os.dup2(terminal, 0)
before, pressed = termios.tcgetattr(0), queue.SimpleQueue()
with keyboard(pressed.put):
    os.write(keys, b"g")
    print(pressed.get(timeout=30).colour)
print(termios.tcgetattr(0) == before, flush=True)
os._exit(0)
"""


def test_each_colour_has_a_key_and_arrows_are_not_keys():
    assert buzzers("".join(colour[0] for colour in COLOURS).upper() + "x\n") == [Buzzed(colour) for colour in COLOURS]
    assert buzzers("\x1b[B") == buzzers("\x1bOP") == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
def test_a_key_needs_no_enter_and_the_terminal_is_put_back():
    done = subprocess.run([sys.executable, "-c", WATCH], capture_output=True, text=True, start_new_session=True)
    assert (done.stdout, done.stderr) == ("green\nTrue\n", "")
