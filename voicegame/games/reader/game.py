"""What every game with a reader does in the same way."""

from pathlib import Path
from typing import TypeVar, cast

from voicegame.games.reader import asking, calls, commands, dialogue, door, referee
from voicegame.games.reader import match as reading
from voicegame.games.reader.wording import PATTERNS, Own
from voicegame.host.events import GameEvent, Heard
from voicegame.host.game import Game
from voicegame.host.host import Host
from voicegame.language.acts import Act, Acts
from voicegame.language.interpreter import Interpreter

M = TypeVar("M", bound=reading.Match)


class ReadGame(Game[M]):
    @property
    def phrasebooks(self) -> tuple[Path, ...]:
        return (self.prompts, PATTERNS.folder)

    def read(self, match: M, heard: Heard, interpreter: Interpreter) -> Acts:
        return door.read(match, heard, interpreter)

    def obey(self, host: Host[M], act: Act) -> bool:
        return calls.obey(cast(reading.Host, host), act) or commands.obey(cast(reading.Host, host), act)

    def is_costly(self, act: Act) -> bool:
        return act.kind in (Own.NODDED, Own.SAID_IT, Own.DODGED)

    def is_over(self, match: M) -> bool:
        return match.rules.finished and match.closed

    def reopens(self, match: M) -> bool:
        return match.ended_by_leaving

    def review(self, host: Host[M], match: M) -> None:
        referee.review(cast(reading.Host, host), match.rules)

    def step(self, host: Host[M], event: GameEvent) -> None:
        dialogue.step(cast(reading.Host, host), event)

    def prompt(self, host: Host[M]) -> None:
        asking.prompt(cast(reading.Host, host))

    def pace(self, match: M) -> float:
        return match.pace
