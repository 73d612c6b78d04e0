"""Starts the real game many times over, each forked from a process that has already paid for loading it."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def forks():
    """Gives `playing(home, typed, arguments)`, which runs a game on a file of typed lines, and kills it at the end."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([sys.executable, "-m", __name__], cwd=Path(__file__).parents[2], **pipes) as parent:

        @contextmanager
        def playing(*job):
            print(json.dumps(job, default=str), file=parent.stdin)
            assert parent.stdout.readline() == "started\n"
            try:
                yield
            finally:
                print("kill", file=parent.stdin)
                status = int(parent.stdout.readline())
            assert status in (0, -signal.SIGKILL)

        yield playing


def _serve():
    from tests.sitting import BLUE, RED, Sitting
    from voicegame import cli
    from voicegame.commands import play  # noqa: F401

    Sitting("guess-who", pair=(RED, BLUE)).say("Glasses?", "they do")
    Sitting("yes-or-no", players=(RED, BLUE)).say("no", "ready")
    for job in sys.stdin:
        home, typed, arguments = json.loads(job)
        if not (child := os.fork()):
            os.environ["VOICEGAME_HOME"] = home
            os.dup2(os.open(typed, os.O_RDONLY), sys.stdin.fileno())
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            os._exit(cli.main(arguments))
        print("started", flush=True)
        sys.stdin.readline()
        os.kill(child, signal.SIGKILL)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


if __name__ == "__main__":
    _serve()
