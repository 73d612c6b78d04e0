"""Who sits at the table."""

from dataclasses import dataclass
from typing import Literal

Age = Literal["child", "adult"]

YOU, COMPUTER = "you", "computer"
COLOURS = ("red", "blue", "green", "yellow", "purple", "orange")


class IllegalMove(ValueError):
    """The rules don't allow this move now."""


@dataclass(frozen=True)
class Player:
    # One of COLOURS, or YOU for somebody who plays alone.
    colour: str
    age: Age = "adult"
    name: str = ""
