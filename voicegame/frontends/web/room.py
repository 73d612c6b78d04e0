"""What each open page is shown, and what its messages do. Only the server's thread touches it."""

import json
import unicodedata
from dataclasses import asdict, dataclass
from queue import SimpleQueue
from typing import Any

import segno

from voicegame.frontends.web import limits
from voicegame.frontends.web.door import Guest
from voicegame.frontends.web.seats import PhoneSeats
from voicegame.frontends.web.talk import Talk
from voicegame.host.events import Action, Buzzed, Edited, Event, Heard, Joined, Left, Paired, Typing
from voicegame.host.page import words
from voicegame.host.state import Menu, Standby, State
from voicegame.host.views import ONLOOKER, name_at, shown_to, view
from voicegame.language.acts import Act, Kind, Person
from voicegame.language.players import LONGEST_NAME
from voicegame.language.words import LONGEST
from voicegame.notices import Problem
from voicegame.players import COLOURS, YOU, Player, everybody


@dataclass(frozen=True, eq=False)
class Page:
    guest: Guest
    phone: bool
    # Opened on the game's own machine.
    local: bool

    @property
    def owner(self) -> bool:
        """The table page on the game's own machine, which may act for anybody."""
        return self.local and not self.phone


class Room:
    def __init__(
        self, state: State, inbox: SimpleQueue[object], lan_url: str, code: str, seats: PhoneSeats, by_name: str = ""
    ) -> None:
        self.state = state
        self.seats = seats
        self.ended = False
        self._inbox = inbox
        # The code rides in the fragment, which a browser never sends or logs as part of a request.
        self._invite = (
            {"url": lan_url, "by_name": by_name, "code": code, "qr": _qr_code(f"{lan_url}#{code}")} if lan_url else None
        )
        self._talk = Talk()
        # When the timer runs out, and how long it was set for.
        self._timer: tuple[float, float] | None = None

    def show(self, state: State) -> None:
        if isinstance(state.scene, Standby):
            self._talk.forget()
        # Whoever has been taken out of the game, by voice or with a save, goes back to choosing a seat.
        for colour in self.state.seats.phones - state.seats.phones:
            self.seats.free(colour)
        self.state = state
        if deal := shown_to(state, ONLOOKER).secret:
            for colour, guest in self.seats.held.items():
                if colour in state.seats.phones and not state.only_watches(colour):
                    self.seats.claim_secret(guest, colour, deal)

    def reply(self, event: Event | None, actions: list[Action]) -> None:
        self._talk.reply(self.state, event, actions)

    def caption(self, who: str, text: str) -> None:
        self._talk.caption(self.state, who, text)

    def timer(self, seconds: float | None, now: float) -> None:
        self._timer = (now + seconds, seconds) if seconds else None

    def scene(self, page: Page, now: float) -> dict[str, Any]:
        """Everything that this page shows, but the pictures."""
        seen = self._view(page)
        running = self._timer if seen["timed"] and not self.ended else None
        return {
            "view": seen,
            **self._talk.shown_to(page),
            "me": self._me(page.guest) if page.phone else None,
            "owner": page.owner,
            "seats": [self._seat(colour, page, now) for colour in COLOURS],
            "invite": None if page.phone or self.ended else self._invite,
            "timer": {"left": max(0.0, running[0] - now), "seconds": running[1]} if running else None,
            "ended": self.ended,
        }

    def hear(self, page: Page, raw: str, now: float) -> None:
        """Raises a Problem for the page to show."""
        guest = page.guest
        try:
            message = json.loads(raw)
        except (ValueError, RecursionError):
            message = None
        buzz = isinstance(message, dict) and "buzz" in message
        if not (guest.buzzes if buzz else guest.messages).take(now) or self._inbox.qsize() >= limits.BACKLOG:
            raise Problem("web.too_fast")
        prompt = message.get("at") if isinstance(message, dict) and type(message.get("at")) is int else None
        match message:
            case {"buzz": str(colour)} if colour in (*COLOURS, YOU):
                self._buzz(page, colour, prompt)
            case {"say": str(text)}:
                self._say(page, text, prompt, str(message.get("asking", "")))
            case {"typing": True}:
                self.tell(Typing(self._seat_of(page)))
            case {"edit": str(colour), "name": str(name), "age": "child" | "adult" as age} if colour in (*COLOURS, ""):
                self._as_owner(page, Edited(Player(colour, age, self._unused(name, colour))))
            case {"say_as": str(sound), "name": str(name)}:
                self._as_owner(page, _said_as(_as_name(name), _cleaned(sound)[:LONGEST]))
            case {"remove": str(colour)} if colour in COLOURS:
                self._as_owner(page, Left(colour))
            case {"pair": str(colour)} if colour in COLOURS:
                self._as_owner(page, Paired(colour))
            case {"sit": str(colour), "name": str(name), "age": "child" | "adult" as age} if colour in COLOURS:
                if not page.phone:
                    raise Problem("web.not_allowed")
                if not guest.seat_changes.take(now):
                    raise Problem("web.too_fast")
                before, name = guest.colour, self._unused(name, guest.colour or colour, colour)
                self.seats.sit(guest, colour, now)
                if before and before != colour:
                    self.tell(Left(before))
                self.tell(Joined(colour, name, age))
            case {"free": str(colour)} if colour in COLOURS:
                if colour != guest.colour and not self._may_free(page, colour):
                    raise Problem("web.not_allowed")
                # The table frees a seat for its player's new phone, so that player stays in the game.
                if colour == guest.colour:
                    self.tell(Left(colour))
                self.seats.free(colour)
            case _:
                raise Problem("web.bad_message")

    def _view(self, page: Page) -> dict[str, Any]:
        colour = page.guest.colour
        if page.owner:
            seen = view(self.state, None)
            return {**seen, "bling": [buzzer for buzzer in seen["bling"] if not self._has_phone(buzzer["colour"])]}
        if not page.phone:
            # Any other screen only shows the table, so a player can't find the reader's card by opening it.
            return {**view(self.state, ONLOOKER), "buttons": [], "watching": True}
        deal = shown_to(self.state, ONLOOKER).secret
        if colour and deal and not self.state.only_watches(colour):
            return view(self.state, colour, withheld=not self.seats.claim_secret(page.guest, colour, deal))
        return view(self.state, colour or ONLOOKER)

    def _me(self, guest: Guest) -> dict[str, Any] | None:
        if not guest.colour:
            return None
        player = self.state.seats.player(guest.colour)
        return {
            "colour": guest.colour,
            "name": name_at(self.state, guest.colour),
            # For the phone to bring back after a restart.
            "player": player and asdict(player),
            "returning": guest.returning,
        }

    def _has_phone(self, colour: str) -> bool:
        """One that is awake. The table rings for a player whose phone has locked itself."""
        return colour in self.seats.held and self.seats.held[colour].pages > 0

    def _unused(self, name: str, *own: str) -> str:
        name = _as_name(name)
        for other in everybody(self.state.players):
            if name and other.colour not in own and other.name.casefold() == name.casefold():
                raise Problem("web.name_taken", name=other.name, colour=other.colour)
        return name

    def _seat(self, colour: str, page: Page, now: float) -> dict[str, Any]:
        holder, seated = self.seats.held.get(colour), self.state.seats.player(colour)
        # Carrying on would give this colour back to whoever had it.
        saves = self.state.unfinished[:1] if isinstance(self.state.scene, Menu) else ()
        saved = next((player for save in saves for player in save.match.table if player.colour == colour), None)
        return {
            "colour": colour,
            "name": saved.name if saved and saved.name and not seated else name_at(self.state, colour),
            "seated": seated is not None,
            "saved": saved is not None,
            "taken": not self.seats.is_free(colour, now),
            "away": holder is not None and not holder.pages,
            "may_free": self._may_free(page, colour),
        }

    def _may_free(self, page: Page, colour: str) -> bool:
        """For a phone that has lost its pass."""
        holder = self.seats.held.get(colour)
        return page.owner and holder is not None and not holder.pages

    def _say(self, page: Page, text: str, prompt: int | None, asking: str) -> None:
        if len(text) > LONGEST:
            raise Problem("web.too_long", limit=LONGEST)
        heard = Heard(_cleaned(text), seat=self._seat_of(page), prompt=prompt, asking=asking)
        if heard.text:
            self._talk.sent(page, heard)
            self.tell(heard)

    def _buzz(self, page: Page, colour: str, prompt: int | None) -> None:
        """A phone rings for itself whatever it says, and the table page for those who have no phone."""
        seat = self._seat_of(page)
        if seat is None and self._has_phone(colour):
            raise Problem("web.not_allowed")
        self._talk.sent(page, buzzed := Buzzed(seat or colour, prompt))
        self.tell(buzzed)

    def _seat_of(self, page: Page) -> str | None:
        if page.owner:
            return None
        if not page.guest.colour:
            raise Problem("web.sit_first")
        if self.state.only_watches(page.guest.colour):
            raise Problem("web.only_watching")
        return page.guest.colour

    def _as_owner(self, page: Page, event: Event) -> None:
        if not page.owner:
            raise Problem("web.not_allowed")
        self.tell(event)

    def tell(self, event: Event) -> None:
        self._inbox.put(event)


def _said_as(name: str, sound: str) -> Heard:
    act = Act(Kind.SAY_AS, people=(Person(name),), words=(sound,))
    return Heard(words("says.say_as", name=name, sound=sound or name), acts=(act,))


def _qr_code(url: str) -> str:
    return str(segno.make(url, error="m").svg_data_uri(border=4, light="#fff", omitsize=True))


def _as_name(text: str) -> str:
    return _cleaned(text)[:LONGEST_NAME].strip()


def _cleaned(text: str) -> str:
    """One line, with nothing in it that steers a terminal or turns the text around."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return " ".join("".join(letter for letter in spaced if letter.isprintable()).split())
