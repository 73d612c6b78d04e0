"""The cards of Yes or No."""

from dataclasses import dataclass

from voicegame.players import Age

# Where a question throws the player's last answer back: "{answer}, did you say?"
ECHO = "{answer}"


@dataclass(frozen=True)
class Card:
    pile: Age
    topic: str
    questions: tuple[str, ...]
