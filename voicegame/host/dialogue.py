"""What each conversation (standby, the menu, a game) offers the host."""

from collections.abc import Callable
from dataclasses import dataclass

from voicegame.host.events import Heard
from voicegame.host.state import Game
from voicegame.host.turn import Turn


def _nothing(*_: object) -> None:
    pass


@dataclass(frozen=True)
class Dialogue:
    """Handlers say only their news. The host then calls `prompt`, which plays on until someone is waited for."""

    prompt: Callable[[Turn], None]
    hear: Callable[[Turn, Heard], None]
    # Obeys a command if the words are one, and says whether they were. It is all that is heard during a pause.
    command: Callable[[Turn, Heard], bool] = lambda turn, heard: False
    time_out: Callable[[Turn], None] = _nothing
    noise: Callable[[Turn], None] = _nothing
    buzz: Callable[[Turn, str], None] = _nothing
    open: Callable[[Turn], None] = _nothing
    recap: Callable[[Turn], None] = _nothing
    # Says that the words were lost.
    miss: Callable[[Turn], None] = _nothing
    # The few words with which to check an utterance, if it has better ones than its own.
    gist: Callable[[Turn, str], str | None] = _nothing
    # Logs what has changed since this game, which was taken back.
    taken_back: Callable[[Turn, Game], None] = _nothing
