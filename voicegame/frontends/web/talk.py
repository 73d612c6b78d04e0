"""What the pages are told of the conversation: the captions, the moments, and why a press didn't count."""

import secrets
from collections import deque
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary

from voicegame.frontends.web import limits
from voicegame.host.events import Action, Buzzed, Event, Heard, Say
from voicegame.host.moments import moments
from voicegame.host.state import State
from voicegame.host.views import asking, name_at
from voicegame.language.words import LONGEST
from voicegame.notices import notice

TRANSCRIPT = 40


class Talk:
    def __init__(self) -> None:
        # A page that outlives one game must not take the next one's lines for those it has.
        self._numbers = count(secrets.randbits(48))
        self._transcript: deque[dict[str, Any]] = deque(maxlen=TRANSCRIPT)
        # What pages have sent, and the host has yet to deal with.
        self._sent: deque[tuple[object, Heard | Buzzed]] = deque(maxlen=limits.BACKLOG)
        self._refusals: WeakKeyDictionary[object, dict[str, Any]] = WeakKeyDictionary()
        # The host's whole last reply, and a player's words just before it or since.
        self._reply: list[str] = []
        self._heard: dict[str, Any] | None = None
        self._moments: dict[str, Any] = {"id": 0, "all": []}

    def shown_to(self, page: object) -> dict[str, Any]:
        return {
            "transcript": list(self._transcript),
            "reply": self._reply,
            "heard": self._heard,
            "moments": self._moments,
            "refusal": self._refusals.get(page),
        }

    def sent(self, page: object, event: Heard | Buzzed) -> None:
        self._sent.append((page, event))

    def forget(self) -> None:
        self._transcript.clear()
        self._heard = None

    def caption(self, state: State, who: str, text: str) -> None:
        """A page's own words wait until it is known that they count. They are the very string that it sent."""
        if who == "host":
            self._transcript.append({"id": next(self._numbers), "who": "host", "text": text})
        elif not any(isinstance(event, Heard) and event.text is text for _, event in self._sent):
            self._hear(state, "heard", Heard(text))

    def reply(self, state: State, event: Event | None, actions: list[Action]) -> None:
        if sent := next((each for each in self._sent if each[1] is event), None):
            self._sent.remove(sent)
            if not actions:
                self._refusals[sent[0]] = {"id": next(self._numbers), **_refusal(state, sent[1])}
            elif isinstance(event, Heard) and not state.listen.standby:
                self._hear(state, "typed", event)
        if lines := [action.text for action in actions if isinstance(action, Say)]:
            self._reply = lines
            self._heard = {**self._heard, "fresh": False} if self._heard and self._heard["fresh"] else None
        if found := moments(state, actions):
            self._moments = {"id": next(self._numbers), "all": found}

    def _hear(self, state: State, who: str, heard: Heard) -> None:
        line = {"id": next(self._numbers), "who": who, "text": heard.text[:LONGEST]}
        if heard.seat:
            line |= {"colour": heard.seat, "name": name_at(state, heard.seat)}
        self._transcript.append(line)
        self._heard = {**line, "fresh": True} if heard.prompt is None else None


def _refusal(state: State, event: Heard | Buzzed) -> dict[str, str]:
    """Typed words go back to their box."""
    if isinstance(event, Buzzed):
        return {"why": notice("web.rang_late")}
    if event.prompt is None:
        in_beat = state.listen.expect == "bling"
        return {"why": notice("web.typed_in_beat" if in_beat else "web.typed_idly"), "words": event.text}
    late = event.prompt != state.listen.prompt and event.asking != asking(state)
    return {"why": notice("web.pressed_late" if late else "web.pressed_idly", words=event.text)}
