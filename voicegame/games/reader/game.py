"""What every game with a reader does in the same way."""

from typing import TypeVar, cast

from voicegame.games.reader import asking, dialogue
from voicegame.games.reader import match as reading
from voicegame.host.events import GameEvent
from voicegame.host.game import Game
from voicegame.host.host import Host

M = TypeVar("M", bound=reading.Match)


class ReadGame(Game[M]):
    def step(self, host: Host[M], event: GameEvent) -> None:
        dialogue.step(cast(reading.Host, host), event)

    def prompt(self, host: Host[M]) -> None:
        asking.prompt(cast(reading.Host, host))

    def pace(self, match: M) -> float:
        return match.pace
