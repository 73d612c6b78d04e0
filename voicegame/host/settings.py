"""What the table has asked for, and the host remembers."""

from dataclasses import dataclass

from voicegame.players import Level as Level

LEVELS: tuple[Level, ...] = ("easy", "normal", "expert")

SPEEDS = (0.7, 0.85, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0, 2.5)
VOLUMES = (0.15, 0.3, 0.5, 0.7, 0.85, 1.0)
# Multiples of the time to answer. The last, zero, is no timer at all.
PATIENCE = (1.0, 1.5, 2.0, 3.0, 5.0, 10.0, 0.0)


@dataclass(frozen=True)
class Settings:
    speed: float = 1.0
    volume: float = 0.7
    # A name from the catalogue of voices; empty for the default.
    voice: str = ""
    brief: bool = False
    patience: float = 1.0
    # For one player, by colour, in place of `patience`.
    own_patience: tuple[tuple[str, float], ...] = ()
    captions: bool = False
    # The games whose rules this table has been offered.
    played: tuple[str, ...] = ()
    # What the games keep, by name: a record, or a choice that the menu starts from.
    kept: tuple[tuple[str, str], ...] = ()
    # Whether the timer runs for an answer that is typed on a page.
    timed_typing: bool = False

    def patience_for(self, colour: str) -> float:
        return dict(self.own_patience).get(colour, self.patience)
