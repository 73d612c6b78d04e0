"""Prints the game as plain lines, which a screen reader reads well."""

from typing import Literal

from voicegame.host.events import Action, Event
from voicegame.host.state import State
from voicegame.notices import notice


def show_line(text: str) -> None:
    # Names and typed words come from users, and must not steer the terminal.
    print("".join(letter for letter in text if letter.isprintable()), flush=True)


class Captions:
    """In text play it prints the host's side, always. In voice play it prints both, while captions are on."""

    def __init__(self, typed: bool) -> None:
        self._typed = typed
        self._on = typed

    def show(self, state: State) -> None:
        self._on = self._typed or state.settings.captions

    def caption(self, who: Literal["host", "player"], text: str, handout: tuple[str, ...] = ()) -> None:
        if self._typed and who == "host":
            show_line(text)
        elif self._on and not self._typed:
            show_line(notice("commands.host_said" if who == "host" else "commands.player_said", text=text))
        for line in handout if self._on else ():
            show_line(line)

    def reply(self, event: Event | None, actions: list[Action]) -> None:
        pass

    def timer(self, seconds: float | None) -> None:
        pass
