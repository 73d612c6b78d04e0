"""The reader's cards."""

from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

from voicegame.players import Age

# Where a question throws the player's last answer back: "{answer}, did you say?"
ECHO = "{answer}"
# The cards in each pile that comes with the game. They come before a user's own.
SHIPPED = 55


@dataclass(frozen=True)
class Card:
    pile: Age
    topic: str
    questions: tuple[str, ...]

    @cached_property
    def key(self) -> str:
        """Short, and the same on any day."""
        return f"{crc32(repr((self.pile, self.topic, self.questions)).encode()):x}"
