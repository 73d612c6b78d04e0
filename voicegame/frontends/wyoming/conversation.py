"""Which speaker has the table, and what it says next. Only the host's thread calls it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf

from voicegame.frontends.table import Table
from voicegame.frontends.text import PageClock
from voicegame.frontends.wyoming import limits, waking
from voicegame.frontends.wyoming.microphones import Microphones
from voicegame.frontends.wyoming.rehearsal import Rehearsal, audible
from voicegame.frontends.wyoming.replies import Replies
from voicegame.frontends.wyoming.stream import Stream
from voicegame.host import timing
from voicegame.host.events import Action, Buzzed, Event, Heard, Listen, News, Say, TimedOut
from voicegame.host.narrator import wording
from voicegame.host.state import Playing, Standby


@dataclass(frozen=True)
class Caller:
    """As Home Assistant names it. A keyboard has no device."""

    device: str = ""
    conversation: str = ""


@dataclass(frozen=True)
class Answer:
    text: str
    listens_again: bool


@dataclass(frozen=True)
class _Wait:
    """For a speaker that has been asked to listen again."""

    caller: Caller
    until: float
    # Its words come as text, so it can't be made to speak.
    typed: bool


class Conversation:
    def __init__(self, table: Table, microphones: Microphones, replies: Replies, clock: Callable[[], float]) -> None:
        self._table, self._microphones, self._replies, self._clock = table, microphones, replies, clock
        # The speaker that has the table, one that has been offered it, and one that has just lost it.
        self._owner: _Wait | None = None
        self._offered: _Wait | None = None
        self._ousted: _Wait | None = None
        # What the host has said since the speaker last could.
        self._unsaid: list[Action] = []
        self._news = [Say(line) for line in table.state.fixtures.news]
        self._ignored = 0
        # Nobody has spoken or pressed anything since the wake word, so it may have been a false one.
        self._unasked = False
        # A stream for a card that opened well after the question, so a wake word may have opened it.
        self._late: Stream | None = None
        self._used_at = clock()
        # Set while a page plays on with no speaker.
        self._page_clock: PageClock | None = None

    def listen(self, transcribed: Callable[[str], None]) -> Stream:
        def ended(stream: Stream, words: str) -> None:
            self._table.timer(None)
            if stream.unused and stream.table.trusted:
                self._let_go()
            transcribed(words)

        self.tick()
        state = self._table.state
        if after_wake := not self._owner:
            state = waking.woken(state)
            state = replace(state, talk=replace(state.talk, listen=replace(state.listen, seconds=None)))
        trusted = not (after_wake or self._offered or self._ousted)
        stream = self._microphones.open(Rehearsal(self._table, state, trusted), after_wake, ended)
        late = self._owner and self._clock() > self._owner.until - limits.OVERDUE
        self._late = stream if late and state.listen.expect == "reply" else None
        if self._unsaid:
            stream.give_way(at_once=True)
        else:
            stream.follow(state, afresh=True)
        return stream

    def hang_up(self, stream: Stream) -> None:
        """Its connection has gone."""
        if not stream.over:
            self._microphones.drop(stream)
            if not self._microphones:
                self._let_go()

    def answer(self, words: str, caller: Caller) -> Answer:
        self.tick()
        stream, dead = self._microphones.claim(words)
        event, owner = stream.table.held if stream else Heard(words), self._owner and self._owner.caller
        # Without devices, only a microphone that is still open shows that there are two speakers.
        others = [other for other in self._microphones.listening if other not in dead]
        if owner and (caller.device != owner.device or (others and caller != owner and not caller.device)):
            self._take_back(stream)
            return self._to_another_room(event, caller, stream)
        for other in dead:
            other.give_way(at_once=True)
            self._microphones.drop(other)
        if stream and stream.unused and not stream.after_wake:
            return self._farewell()
        if stream and stream is self._late and waking.wants_it_back(waking.woken(self._table.state), Heard(words)):
            self._take_back(stream)
            return self._reply(self._wake(Heard(words)), caller, stream)
        if caller != owner or dead:
            self._take_back(stream)
            return self._reply(self._wake(event), caller, stream)
        if self._unasked and isinstance(event, TimedOut):
            return self._farewell()
        self._unasked = False
        actions = self._play(event, stream)
        self._ignored = 0 if actions or self._unsaid or (stream and stream.table.before) else self._ignored + 1
        return self._reply(actions, caller, stream) if self._ignored < limits.IGNORED else self._farewell()

    def happen(self, event: Event) -> None:
        """On a page or a phone."""
        streams = [stream for stream in self._microphones.listening if not stream.after_wake]
        if isinstance(event, Buzzed) and streams and streams[0].table.trusted:
            # It must wait for any speech that began before it.
            streams[0].buzz(event)
            return
        actions = self._table.feed(event)
        self._used_at, self._unasked = self._clock(), False
        if self._owner and self._owner.typed and actions:
            self._let_go()
        if not self._owner:
            self._page_clock = self._page_clock or (PageClock(self._table) if actions else None)
            self._show(actions)
            return
        if said := audible(actions):
            self._unsaid = [*self._unsaid[-limits.REPLIES :], *said] if isinstance(event, News) else said
        for stream in streams:
            stream.follow(self._table.state, afresh=bool(actions) and not said)
            if said:
                stream.give_way(at_once=not isinstance(event, News))

    def tick(self) -> float:
        """Does whatever has fallen due, and returns the seconds until a page's timer will have."""
        now, table = self._clock(), self._table
        lost = self._microphones.forget_unclaimed()
        if not self._microphones:
            if self._owner and (lost or now > self._owner.until):
                self._let_go()
            self._offered = None if self._offered and now > self._offered.until else self._offered
            self._ousted = None if self._ousted and now > self._ousted.until else self._ousted
            if not (self._owner or isinstance(table.state.scene, Standby)) and now > self._used_at + timing.DOZE:
                self._show(table.adopt(*waking.doze(table.state)))
        if self._page_clock and self._page_clock.left() <= 0:
            self._show(table.feed(TimedOut(table.state.listen.prompt)))
        return self._page_clock.left() if self._page_clock else inf

    def _wake(self, event: Event | None) -> list[Action]:
        table, woken = self._table, waking.woken(self._table.state)
        news, self._news, self._unsaid, self._ignored, self._page_clock = self._news, [], [], 0, None
        heard = replace(event, goes_on=False) if isinstance(event, Heard) else None
        self._unasked = not heard
        if heard and waking.wants_it_back(woken, heard):
            return [*news, *table.adopt(*waking.carry_on(table.state))]
        if heard and waking.understands(woken, heard):
            table.state = woken
            return [*news, *table.feed(heard)]
        return [*news, *table.adopt(*waking.welcome(table.state, spoke=bool(heard)))]

    def _play(self, event: Event | None, stream: Stream | None) -> list[Action]:
        table, listen = self._table, self._table.state.listen
        if stream and isinstance(event, Heard) and stream.table.state.listen.prompt != listen.prompt:
            # A phone has moved the game on, so the words answer a question that no longer stands.
            event = replace(event, early=True)
        actions = table.feed(event) if event else []
        if not (stream or actions) and listen.expect == "bling":
            # Text has no silence, so any words but a call end the beat.
            return table.feed(TimedOut(listen.prompt))
        return actions

    def _reply(self, actions: list[Action], caller: Caller, stream: Stream | None) -> Answer:
        state = self._table.state
        # As with a sound card, a reply to a player cuts off whatever else the host was saying.
        said, self._unsaid = audible(actions) or self._unsaid, []
        if not stream:
            said += self._in_place_of_a_timer(bool(said))
            self._table.timer(None)
        self._show(said)
        text = self._replies.text_of(said)
        self._microphones.distrust()
        self._used_at = self._clock()
        stays = not isinstance(state.scene, Standby)
        self._owner = self._wait(caller, text, stream) if stays else None
        if stays and not stream:
            self._table.listening(state.listen)
        return Answer(text, stays)

    def _in_place_of_a_timer(self, spoke: bool) -> list[Action]:
        state, listen = self._table.state, self._table.state.listen
        if listen.expect == "bling":
            return [self._line("speaker.any_bling")]
        # Such a wait is a breather between cards. A longer one ends only in a nudge.
        brief = 0 < (listen.seconds or 0) < timing.NUDGE * state.settings.patience_for(listen.player)
        if brief and listen.expect == "command" and isinstance(state.waiting, Playing):
            return [self._line("speaker.say_ready")]
        return [] if spoke else [self._line("speaker.listening")]

    def _to_another_room(self, event: Event | None, caller: Caller, stream: Stream | None) -> Answer:
        table, heard = self._table, event if isinstance(event, Heard) else Heard("")
        offered, asked = self._offered is not None and self._offered.caller == caller, waking.asks_to_move(heard)
        if self._ousted and self._ousted.caller == caller and not asked:
            self._ousted = None
            return Answer(self._aside("speaker.moved"), False)
        if not (offered or asked):
            text = self._aside("speaker.elsewhere")
            self._offered = self._wait(caller, text, stream)
            return Answer(text, True)
        self._offered = None
        if not (asked or waking.agrees_to_move(table.state, heard)):
            return Answer(self._aside("speaker.left_there"), False)
        self._ousted = self._owner if self._owner and not self._owner.typed else None
        self._unsaid, self._unasked = [], False
        for other in self._microphones.listening:
            other.give_way(at_once=True)
        return self._reply(table.adopt(*waking.carry_on(table.state)), caller, stream)

    def _take_back(self, stream: Stream | None) -> None:
        table = self._table
        if stream and stream.table.before and stream.table.state.listen.prompt == table.state.listen.prompt:
            table.adopt(*waking.taken_back(table.state, stream.table.before))
            for other in self._microphones.listening:
                other.follow(table.state, afresh=True)

    def _farewell(self) -> Answer:
        self._let_go()
        line = self._line("speaker.kept" if isinstance(self._table.state.scene, Playing) else "common.standby")
        self._table.said(line)
        return Answer(self._replies.text_of([line]), False)

    def _let_go(self) -> None:
        """The game stays as it is. No timer runs until a speaker listens again, or a page plays on."""
        self._owner, self._unsaid = None, []
        self._microphones.distrust()
        self._table.timer(None)

    def _show(self, actions: list[Action]) -> None:
        for action in actions:
            if isinstance(action, Say):
                self._table.said(action)
            elif isinstance(action, Listen) and not action.standby:
                self._table.listening(action)

    def _wait(self, caller: Caller, text: str, stream: Stream | None) -> _Wait:
        seconds = self._replies.seconds(text) + limits.OVERDUE if stream else timing.DOZE
        return _Wait(caller, self._clock() + seconds, typed=not stream)

    def _aside(self, key: str) -> str:
        """For another room, so it is neither logged nor shown at the table."""
        return self._replies.text_of([self._line(key)])

    def _line(self, key: str) -> Say:
        return Say(wording(self._table.state, key, {}))
