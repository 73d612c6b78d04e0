"""The way in to the host: `begin`, then `step` for each event."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from voicegame.host import choices, hearing, matches, menu, scenes, timing, views
from voicegame.host.events import (
    Action,
    Buzzed,
    Cue,
    Edited,
    Event,
    Heard,
    Joined,
    Left,
    Noise,
    Paired,
    Quiet,
    Quit,
    Shelved,
    TimedOut,
    Trouble,
    Typing,
)
from voicegame.host.host import Host
from voicegame.host.people import phones, seating
from voicegame.host.state import Aside, Checking, Menu, Playing, Quitting, Standby, State
from voicegame.language.acts import Person
from voicegame.language.words import LONGEST


def begin(state: State) -> tuple[State, list[Action]]:
    host: Host[Any] = Host(state)
    host.logged = ()
    host.wished = host.wishes = replace(host.wishes, named=state.fixtures.opening == "new")
    seating.take_seats(host)
    for news in (*state.fixtures.news, state.fixtures.invitation):
        host.speak(news)
    match state.fixtures.opening:
        case "menu":
            menu.greet(host)
        case "standby":
            host.waiting = Standby()
            host.say("common.standby")
        case "new":
            matches.start(host)
        case "resume":
            matches.resume(host, state.saved[0])
    return scenes.close(host)


def step(state: State, event: Event) -> tuple[State, list[Action]]:
    """No `Listen` or `Quit` means that the last `Listen` still stands."""
    host: Host[Any] = Host(replace(state, talk=replace(state.talk, latest=None)))
    scene, listen = state.scene, state.listen
    held_up = isinstance(state.waiting, Aside) or (isinstance(scene, Playing) and scene.match.held_up)
    if isinstance(event, Heard) and event.prompt is not None:
        event = replace(event, acts=views.pressed(state, event.seat, event.text))
    match event:
        case Heard(prompt=int()) if views.is_late(state, event):
            return state, []
        # A ring that was pressed just as the beat began is in time for it.
        case Buzzed(prompt=int(prompt)) if prompt not in (listen.prompt, listen.prompt - (listen.expect == "bling")):
            return state, []
        case Heard(seat=str(seat)) if len(event.text) <= LONGEST:
            return _hear_phone(state, event, seat)
        case Heard() if len(event.text) <= LONGEST or event.early or isinstance(scene, Standby):
            return hearing.hear(state, event)
        case Heard() if listen.expect == "reply" and event.clip is not None:
            # A spoken ramble is still an answer, and its forbidden words come with it.
            return hearing.hear(state, replace(event, text=event.text[:LONGEST]))
        case Heard():
            host.refuse("common.too_long", limit=LONGEST)
        case TimedOut() if event.prompt == listen.prompt and listen.seconds is not None:
            _time_out(host)
        case Noise() if listen.seconds and not held_up and not state.talk.dozing:
            matches.tell(host, Cue.NOISE)
        case Buzzed() if isinstance(state.waiting, Checking) and isinstance(state.waiting.under, Playing):
            after, actions = step(replace(host.state, waiting=scene), event)
            return (after, actions) if actions else (state, [])
        case Buzzed() if not held_up:
            matches.tell(host, event)
        case Joined() | Left() | Edited():
            return _reseat(host, event)
        case Paired(colour) if isinstance(state.waiting, Menu):
            choices.pair(host, colour)
        case Typing(seat) if listen.expect == "reply" and listen.seconds and not state.settings.timed_typing:
            if seat in (None, listen.player):
                host.talk = replace(host.talk, listen=replace(listen, seconds=None))
                return host.state, [host.talk.listen]
        case Shelved(thing):
            for order in state.wishes.orders:
                order.shelve(host, thing)
        case Trouble():
            host.speak(event.text)
    return scenes.close(host) if host.taken else (host.state, [])


def restock(state: State, things: Iterable[object]) -> State:
    """Takes up things to play with that have changed on disk, without a word."""
    host: Host[Any] = Host(state)
    for thing in things:
        for order in host.wishes.orders:
            order.shelve(host, thing)
    return host.state


def _hear_phone(state: State, heard: Heard, seat: str) -> tuple[State, list[Action]]:
    """A watcher changes nothing, and a player nobody's seat or timer but their own."""
    if state.only_watches(seat):
        return state, []

    def others(state: State) -> object:
        timers = {colour: patience for colour, patience in state.settings.own_patience if colour != seat}
        return [(player, timers.get(player.colour)) for player in state.players if player.colour != seat]

    after, actions = hearing.hear(state, heard)
    resumed = isinstance(state.scene, Menu) and isinstance(after.scene, Playing)
    if resumed or others(after) == others(state):
        return after, actions
    host: Host[Any] = Host(state)
    host.refuse("people.own_seat")
    return scenes.close(host)


def _reseat(host: Host[Any], event: Joined | Left | Edited) -> tuple[State, list[Action]]:
    """A phone that comes or goes during somebody else's card doesn't interrupt it."""
    talk = host.talk
    if isinstance(host.waiting, Checking):
        scenes.end_check(host, host.waiting)
        host.ask_again()
    match event:
        case Joined():
            phones.join(host, event)
        case Left(colour):
            phones.leave(host, colour)
        case Edited(player) if not player.colour:
            seating.add(host, [Person(player.name, player.age)])
        case Edited(player):
            seating.put(host, player)
    state, actions = scenes.close(host) if host.taken else (host.state, [])
    same_wait = (state.listen.expect, state.listen.player) == (talk.listen.expect, talk.listen.player)
    ended = any(isinstance(action, Quit) for action in actions)
    if same_wait and not ended and talk.listen.expect in ("reply", "bling"):
        return replace(state, talk=talk), [action for action in actions if isinstance(action, Quiet)]
    return state, actions


def _time_out(host: Host[Any]) -> None:
    unattended = host.fixtures.stays_on and isinstance(host.scene, Menu) and host.talk.silences >= timing.NUDGES
    if isinstance(host.waiting, Checking):
        scenes.end_check(host, host.waiting)
    elif host.talk.dozing or unattended:
        matches.leave(host)
    elif isinstance(host.waiting, Quitting):
        host.unpause()
    elif isinstance(host.scene, Menu):
        host.nudge()
    else:
        matches.tell(host, Cue.TIMED_OUT)
