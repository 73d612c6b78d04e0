"""The arguments. Each command imports what it needs, so that text play starts at once."""

import io
import os
import signal
import sys
from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from voicegame import games
from voicegame.host.settings import LEVELS
from voicegame.notices import Problem, notice
from voicegame.speech.recognition import recognisers
from voicegame.speech.systems import cure
from voicegame.speech.voices import catalogue

# These set up a match, as do the games' own, so `resume` doesn't take them.
_SET_UP: dict[str, Mapping[str, Any]] = {
    "--level": {"choices": LEVELS, "help": "how well the computer plays and reads (default: normal)"},
    "--cast": {"metavar": "NAME|FILE", "help": "neighbours, monsters, or your own CSV file"},
    "--cards": {"type": Path, "action": "append", "metavar": "FILE", "help": "add your own Yes or No cards"},
    "--players": {"metavar": "LIST", "help": "in seating order, such as red:adult,blue:child:Sam"},
}
_FLAGS: dict[str, Mapping[str, Any]] = {
    "--text": {"action": "store_true", "help": "type instead of speaking"},
    "--seed": {"type": int, "metavar": "N", "help": "the same deal, cards and wording"},
    "--recogniser": {"choices": recognisers.NAMES, "help": f"default: {recognisers.DEFAULT}"},
    "--model-dir": {"type": Path, "metavar": "DIR", "help": "the recogniser's model, from a folder of your own"},
    "--voice": {"choices": catalogue.NAMES, "help": f"remembered (default: {catalogue.DEFAULT})"},
    "--input": {"metavar": "DEVICE", "help": "the microphone, by name or number"},
    "--output": {"metavar": "DEVICE", "help": "the loudspeaker, by name or number"},
    "--captions": {"action": BooleanOptionalAction, "help": "print both sides of voice play; remembered"},
    "--events": {"type": Path, "metavar": "FILE", "help": "write the event log"},
    "--web": {"action": "store_true", "help": "serve the table page on this machine"},
    "--lan": {"action": "store_true", "help": "with --web or --wyoming: serve your home network too"},
    "--port": {"type": int, "metavar": "N", "help": "with --web: the port (default: 8765, or the next free one)"},
    "--standby": {"action": "store_true", "help": 'stay on, and wait for "hey voice game"'},
    "--wyoming": {
        "type": int,
        "nargs": "?",
        "const": 10330,
        "metavar": "PORT",
        "help": "play on Home Assistant's speakers, in place of the sound card (default port: %(const)s)",
    },
    "--allow": {"metavar": "ADDRESS", "help": "with --wyoming: the one address that may connect"},
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"voicegame: {' '.join(message.split())}\n")


def main(arguments: Sequence[str] | None = None) -> int:
    flags = _parser().parse_args(arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return _run(flags)
    except KeyboardInterrupt:
        return 0 if flags.command in (None, "play", "resume") else 130
    except BrokenPipeError:
        # Nobody is reading any more. Without this, Python complains as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Problem as problem:
        _report(str(problem), flags)
        return 2
    except Exception as error:
        if os.environ.get("VOICEGAME_DEBUG"):
            raise
        if isinstance(error, ImportError):
            _report(str(Problem("sound.no_runtime", reason=error, cure=cure("runtime"))), flags)
            return 2
        _report(notice("commands.unexpected", cause=" ".join(repr(error).split())), flags)
        return 1


def _parser() -> ArgumentParser:
    parser = _Parser(prog="voicegame", description="Guessing and word games, played aloud. With no command: the menu.")
    own = {flag: details for game in games.GAMES for order in game.orders for flag, details in order.flags.items()}
    every = _FLAGS | _SET_UP | own
    for flag, details in every.items():
        parser.add_argument(flag, **details)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, *flags: str) -> ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        for flag in flags:
            # The top parser holds the defaults, so a flag can come before the command or after it.
            sub.add_argument(flag, **every[flag], default=SUPPRESS)
        return sub

    command("play", "start a new game at once", *every).add_argument(
        "game", choices=[game.name for game in games.GAMES if not game.way_of]
    )
    command("resume", "carry on with the saved game", *_FLAGS)
    listen = command("listen", "recognise WAV or FLAC files", "--recogniser", "--model-dir", "--cast")
    listen.add_argument("--expect", choices=("reply", "question", "answer"), help="as if spoken at this prompt")
    listen.add_argument("files", nargs="+", metavar="FILE")
    understand = command("understand", "read each line of stdin as a question, an answer or table talk", "--cast")
    understand.add_argument("--expect", choices=("question", "answer", "table"), required=True)
    command("say", "write each line of stdin as the host would say it, to 1.wav, 2.wav...", "--voice").add_argument(
        "folder", type=Path, metavar="FOLDER"
    )
    command("people", "list the people whom the home remembers").add_argument(
        "--forget", metavar="NAME", help="erase one"
    )
    command("check", "check a cast or card file").add_argument("file", type=Path, metavar="FILE")
    models = command("models", "list the speech models, or fetch them ahead of time")
    models.add_argument("names", nargs="*", metavar="NAME", help="fetch these")
    models.add_argument("--fetch", action="store_true", help="fetch what play needs")
    models.add_argument("--all", action="store_true", help="fetch every model")
    command(
        "doctor",
        "check the sound and the models",
        "--recogniser",
        "--model-dir",
        "--voice",
        "--input",
        "--output",
        "--wyoming",
        "--lan",
        "--allow",
    )
    paper = command(
        "print", "write the cast, the cards and the track as a large-print page", "--cast", "--cards", "--short"
    )
    paper.add_argument("file", nargs="?", type=Path, metavar="FILE", help="an HTML file (default: standard output)")
    return parser


def _run(flags: Namespace) -> int:
    """The menu, `play` and `resume` all set the table."""
    module = {None: "play", "resume": "play", "print": "paper"}.get(flags.command, flags.command)
    return import_module(f"voicegame.commands.{module}").run(flags) or 0


def _report(line: str, flags: Namespace) -> None:
    print("voicegame: " + "".join(letter for letter in line if letter.isprintable()), file=sys.stderr)
    if flags.command in (None, "play", "resume") and not flags.text and flags.wyoming is None:
        with suppress(ImportError, OSError):
            from voicegame.frontends.voice.play import speak_problem

            speak_problem(line, flags.output)
