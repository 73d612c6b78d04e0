"""What every front end shares: one host, one inbox, the log and the saves."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from datetime import date
from functools import partial
from queue import SimpleQueue
from typing import Literal, Protocol

from voicegame.frontends.captions import Captions
from voicegame.frontends.log import EventLog
from voicegame.frontends.saving import Saving
from voicegame.host import hearing
from voicegame.host.events import Action, Event, Heard, Listen, Note, Quiet, Say
from voicegame.host.settings import Settings
from voicegame.host.state import Playing, State
from voicegame.host.step import begin, restock, step
from voicegame.language.aloud import aloud
from voicegame.players import everybody
from voicegame.storage.store import Store


class Watcher(Protocol):
    """Follows the game, as the web page does. It is called on the host's thread, so it must not block."""

    def show(self, state: State) -> None: ...

    def reply(self, event: Event | None, actions: list[Action]) -> None:
        """All that the host is about to do, in the state just shown. With no actions, it has ignored the event."""

    def caption(self, who: Literal["host", "player"], text: str, handout: tuple[str, ...] = ()) -> None: ...

    def timer(self, seconds: float | None) -> None:
        """The answer timer started, or (None) stopped."""


class Table:
    """Only the thread that runs the front end calls these methods. Any thread may put into `inbox`."""

    def __init__(self, state: State, store: Store | None, log: EventLog) -> None:
        self.state = state
        # Events, and whatever else a front end's own threads have to tell it.
        self.inbox: SimpleQueue[object] = SimpleQueue()
        self.watchers: list[Watcher] = []
        # Whether any page is open. The web server's thread sets it.
        self.watched = False
        # Whatever there is to play with that has changed on disk since the last call.
        self.changed: Callable[[], Iterable[object]] = tuple
        self._saving = Saving(store) if store else None
        self._log = log

    @property
    def settings(self) -> Settings:
        """With the speed of speech that the game in play asks for."""
        settings, scene = self.state.settings, self.state.scene
        pace = scene.game.pace(scene.match) if isinstance(scene, Playing) else 1
        return replace(settings, speed=settings.speed * pace)

    def begin(self) -> list[Action]:
        """A state that is already waiting for a player only goes on waiting."""
        if self.state.listen.prompt:
            return [self.state.listen]
        return self._commit(*begin(self.state))

    def feed(self, event: Event, overheard: bool = False) -> list[Action]:
        """Hand the host an event. No actions means that it was ignored: whatever was going on, goes on.

        Words that were only `overheard`, or came from a button, leave no trace, unless the host acts on them.
        """
        self.state = replace(self.state, today=date.today().toordinal(), watched=self.watched)
        if isinstance(event, Heard):
            self.state = restock(self.state, self.changed())
        state, actions = step(self.state, event)
        unsaid = not actions and (overheard or (isinstance(event, Heard) and event.prompt is not None))
        if isinstance(event, Heard) and not self.state.listen.standby and not unsaid:
            self._log.write("heard", text=event.text)
            self._tell(lambda watcher: watcher.caption("player", event.text))
        return self._commit(state, actions, event)

    def adopt(self, state: State, actions: list[Action]) -> list[Action]:
        """For a change that no event makes, such as a speaker's waking."""
        return self._commit(state, actions)

    def preview(self, event: Event) -> list[Action]:
        """What `feed` would return, with nothing changed."""
        return step(self.state, event)[1]

    def meaning(self) -> Callable[[str], Hashable | None]:
        """What words would come to at this moment. Safe on any thread, as is the next."""
        return partial(hearing.meaning, self.state)

    def stops_short(self) -> Callable[[str], bool]:
        return partial(hearing.stops_short, self.state)

    def aloud(self, line: str) -> str:
        casts = (dict(order.sounds()) for order in self.state.wishes.orders)
        return aloud(line, ChainMap(self.state.household.sounds(), *casts))

    def is_child(self, colour: str) -> bool:
        return any(player.colour == colour and player.age == "child" for player in everybody(self.state.players))

    def said(self, line: Say) -> None:
        """Call as each line starts."""
        self._log.write("said", text=line.text)
        self._tell(lambda watcher: watcher.caption("host", line.text, line.handout))

    def listening(self, listen: Listen) -> None:
        """Call when the host has finished, and waits."""
        self._log.write("listening", expect=listen.expect, player=listen.player)

    def unvoiced(self, silent: bool) -> None:
        """With no voice left, the host's lines are printed."""
        if silent and not self.state.settings.captions:
            self.watchers.append(Captions(typed=True))

    def timer(self, seconds: float | None) -> None:
        self._tell(lambda watcher: watcher.timer(seconds))

    def _commit(self, state: State, actions: list[Action], event: Event | None = None) -> list[Action]:
        if self._saving:
            again = (lambda saving: step(replace(self.state, saving=saving), event)) if event else None
            state, actions = self._saving.keep(state, actions, again)
        self.state = state
        for action in actions:
            if isinstance(action, Note):
                self._log.write(action.type, **action.fields)
        self._tell(lambda watcher: watcher.show(state))
        self._tell(lambda watcher: watcher.reply(event, actions))
        return [action for action in actions if not isinstance(action, Quiet)]

    def _tell(self, news: Callable[[Watcher], None]) -> None:
        for watcher in self.watchers:
            news(watcher)
