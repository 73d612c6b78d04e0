"""The table as one stream sees it. A stream doesn't say whose it is, so its words wait for Home Assistant to."""

from voicegame.frontends.log import EventLog
from voicegame.frontends.table import Table
from voicegame.frontends.wyoming.waking import asks_to_move
from voicegame.host.events import Action, Event, Heard, Listen, Replay, Ring, Say
from voicegame.host.state import State


def audible(actions: list[Action]) -> list[Action]:
    return [action for action in actions if isinstance(action, Say | Ring | Replay)]


class Rehearsal(Table):
    """Holds back the event that ends the turn.

    A speaker can't take a turn without a sound. So while the stream is `trusted` to be the players', whatever the host
    takes in silence, such as an answer before the beat for a Bling, reaches the real table at once.
    """

    def __init__(self, real: Table, state: State, trusted: bool) -> None:
        super().__init__(state, None, EventLog())
        self.trusted = trusted
        self.held: Event | None = None
        # The latest that were heard, and how things stood before any of them counted.
        self.words = ""
        self.before: State | None = None
        self._real = real

    def feed(self, event: Event, overheard: bool = False) -> list[Action]:
        if self.held:
            return []
        actions = self.preview(event)
        spoken = isinstance(event, Heard) and (bool(actions) or not overheard)
        if spoken and isinstance(event, Heard):
            self.words = event.text
        from_afar = isinstance(event, Heard) and not actions and asks_to_move(event)
        if self.trusted and not (audible(actions) or from_afar):
            self.before = self.before or (self.state if actions else None)
            actions = self._real.feed(event, overheard)
            self.state = self._real.state
        elif actions or spoken:
            self.held = event
        return actions

    def listening(self, listen: Listen) -> None:
        if not self.held:
            self._real.listening(listen)

    def timer(self, seconds: float | None) -> None:
        if self.trusted:
            self._real.timer(seconds)
