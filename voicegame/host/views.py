"""What one seat may see of the state, as plain data. A page is sent nothing else about the game."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any

from voicegame.host.page import Button, PageWords, Shown, View, Viewer, words
from voicegame.host.state import Checking, Menu, Paused, Playing, Quitting, Standby, State
from voicegame.players import COMPUTER, YOU

# A seat that no game has.
ONLOOKER = "onlooker"
_NO_PICTURES: dict[str, Any] = {}


def view(state: State, seat: str | None, withheld: bool = False) -> View:
    playing, shown = on_show(state), shown_to(state, seat, withheld)
    in_play = isinstance(state.scene, Playing)
    players = playing.match.players if playing and in_play else state.players
    colours = [player.colour for player in players if player.colour != YOU]
    return {
        "title": PageWords(playing.game.prompts)("game.title") if playing else words("game.title"),
        "scene": "game" if in_play else "standby" if isinstance(state.scene, Standby) else "menu",
        "stage": playing.game.page.name if playing and playing.game.page else "" if playing else "menu",
        "status": shown.status,
        "buttons": list(map(asdict, shown.buttons)),
        "players": [{"colour": colour, "name": name_at(state, colour)} for colour in colours],
        # When one person plays alone, any phone plays for them.
        "watching": bool(seat and in_play and colours and seat not in colours),
        "my_turn": shown.my_turn,
        "won": shown.won,
        "timed": shown.timed and not state.talk.dozing,
        "bling": [],
        **shown.details,
    }


def shown_to(state: State, seat: str | None, withheld: bool = False) -> Shown:
    waiting = state.waiting.under if isinstance(state.waiting, Checking) else state.waiting
    shown, aside = Shown("", []), isinstance(waiting, Paused | Quitting)
    viewer = partial(Viewer, seat, withheld, settings=state.settings, name=partial(name_at, state))
    if playing := on_show(state):
        if isinstance(state.scene, Menu):
            seen = viewer("over")
        else:
            seen = viewer("paused" if isinstance(waiting, Paused) else "quitting" if aside else "playing")
        shown = playing.game.view(playing.match, seen)
    match waiting:
        case Standby():
            return Shown(words("status.standby"), words.buttons("wake", main=True))
        case Paused():
            buttons = [*words.buttons("carry_on", main=True), *words.buttons("menu", "quit"), *shown.buttons]
            return replace(shown, status=words("status.paused"), buttons=buttons)
        case Quitting():
            return replace(shown, status=words("status.quitting"), buttons=words.buttons("quit", "carry_on", main=True))
        case Menu(step):
            title = PageWords(state.wishes.game.prompts)("game.title")
            return replace(
                shown, status=shown.status or words(f"status.{step}", game=title), buttons=_menu(state, waiting)
            )
    return shown


def on_show(state: State) -> Playing | None:
    """The match in play, or the one that has just ended."""
    if isinstance(state.scene, Playing):
        return state.scene
    just_over = isinstance(state.scene, Menu) and state.scene.step in ("again", "over")
    return state.saved[0] if just_over and state.saved and state.saved[0].match.rules.finished else None


def pictures(state: State) -> dict[str, Any]:
    """The same for every seat, and the same object for as long as they are the same, so they are sent once."""
    if playing := on_show(state):
        return playing.game.pictures(playing.match) or _NO_PICTURES
    return next(filter(None, (order.pictures() for order in state.wishes.orders)), _NO_PICTURES)


def name_at(state: State, player: str) -> str:
    if player in (YOU, COMPUTER):
        return words(f"names.{player}")
    playing = on_show(state)
    known = (*state.players, *(playing.match.players if playing else ()))
    return next((other.name for other in known if other.colour == player and other.name), player.title())


def _menu(state: State, menu: Menu) -> list[Button]:
    main, others, seats, game = [], [], state.seats, state.wishes.game
    match menu.step:
        case "game":
            titles = [PageWords(each.prompts)("game.title") for each in state.fixtures.games if each.offered]
            main = [Button(title, title.lower(), True) for title in titles]
            main += words.buttons("carry_on", main=True) if state.unfinished else []
        case "players":
            main = words.buttons("everyone" if seats.players else "alone", main=True)
        case "youngest":
            main = [Button(name_at(state, colour), colour, True) for colour in seats.pair]
        case "ready":
            main = words.buttons("start", main=True)
            others = [*state.wishes.order.buttons(len(seats.people_for(game))), *words.buttons("menu")]
        case "rules" | "practice":
            main = words.buttons("yes", "no", main=True)
        case "again":
            main, others = words.buttons("again", main=True), words.buttons("menu")
        case "over":
            return []
    return [*main, *others, *words.buttons("help")]
