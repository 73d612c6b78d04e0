"""The interview's state, and its own acts."""

from dataclasses import dataclass
from enum import auto

from voicegame.bundle import bundled
from voicegame.games.new_cast.rules import Rules
from voicegame.host import host
from voicegame.language.acts import Kinds
from voicegame.language.patterns import Patterns
from voicegame.players import Player

PATTERNS = Patterns(bundled("prompts/new_cast"))


class Own(Kinds):
    TITLE = auto()
    # Its words are looks. With `another` and no name, it is about somebody new.
    PERSON = auto()
    # What goes in a column of the user's own, such as a job.
    VALUE = auto()
    DONE = auto()
    PASS = auto()


@dataclass(frozen=True)
class Match:
    rules: Rules
    table: tuple[Player, ...] = ()
    # Whom the talk was last about.
    latest: str = ""
    # Those who have been named, and not yet described.
    named: tuple[str, ...] = ()
    # The looks of somebody who has not been named yet.
    nameless: tuple[str, ...] = ()
    # It was opened for one change, and ends when that is made.
    errand: bool = False
    players: tuple[Player, ...] = ()
    held_up: bool = False

    @property
    def gap(self) -> tuple[str, str] | None:
        """The one that the host is asking about."""
        return self.rules.gap if self._is_asking else None

    @property
    def twins(self) -> tuple[str, str] | None:
        return self.rules.twins if self._is_asking and not self.gap else None

    @property
    def subject(self) -> str:
        """Who "he" or "she" is."""
        return next(iter(self.named or self.gap or self.twins or ()), self.latest)

    @property
    def _is_asking(self) -> bool:
        return self.rules.closed and bool(self.rules.title) and not (self.named or self.nameless)


Host = host.Host[Match]
