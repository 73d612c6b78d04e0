"""What one seat may see of the state, as plain data. A page is sent nothing else about the game."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any

from voicegame.host.events import Heard
from voicegame.host.game import Game
from voicegame.host.page import Button, Choice, PageWords, Shown, View, Viewer, words
from voicegame.host.people import teams
from voicegame.host.state import Checking, Menu, Paused, Playing, Quitting, Standby, State
from voicegame.language.acts import Act, Acts, Kind, Person, only
from voicegame.language.words import join
from voicegame.players import COMPUTER, YOU, everybody

# A seat that no game has.
ONLOOKER = "onlooker"
_NO_PICTURES: dict[str, Any] = {}
_IDLE: View = {"buttons": [], "bling": [], "questions": [], "my_turn": False}
_MOST_STANDINGS, _MOST_KNOWN = 6, 12
_CHOOSING = ("players", "youngest", "ready")
# These mean the same whatever is being asked.
_TIMELESS = (Kind.PAUSE, Kind.HELP, Kind.REPEAT)


def view(state: State, seat: str | None, withheld: bool = False) -> View:
    watching = state.only_watches(seat)
    playing, shown = on_show(state), shown_to(state, ONLOOKER if watching else seat, withheld)
    in_play = isinstance(state.scene, Playing)
    players = playing.match.players if playing and in_play else state.players
    colours = [player.colour for player in players if player.colour != YOU]
    winners = sorted((each for each in state.household.members if each.wins), key=lambda each: -each.wins)
    return {
        "title": PageWords(playing.game.prompts)("game.title") if playing else words("game.title"),
        "scene": "game" if in_play else "standby" if isinstance(state.scene, Standby) else "menu",
        "stage": playing.game.page.name if playing and playing.game.page else "" if playing else "menu",
        "prompt": state.listen.prompt,
        "asking": asking(state),
        "status": shown.status,
        "practice": bool(playing and playing.practice),
        "unfinished": bool(playing and not playing.practice and not playing.over),
        "players": [{"colour": colour, "name": name_at(state, colour)} for colour in colours],
        "watching": watching,
        "my_turn": shown.my_turn,
        "wants_words": state.listen.expect in ("reply", "bling"),
        "won": shown.won,
        "timed": shown.timed and not state.talk.dozing,
        "set_up": _set_up(state) if isinstance(state.waiting, Menu) and not playing else None,
        "standings": [[each.name, each.wins] for each in winners[:_MOST_STANDINGS]]
        if isinstance(state.scene, Menu)
        else [],
        "bling": [],
        "scores": None,
        **shown.details,
        "buttons": [button.shown for button in shown.buttons],
    } | (_IDLE if watching else {})


def pressed(state: State, seat: str | None, says: str) -> Acts | None:
    """The act of this seat's button. None if it has no such button, and the words must be read."""
    choices = _choices(state) if isinstance(state.waiting, Menu) else []
    buttons = [
        *shown_to(state, seat, withheld=True).buttons,
        *(button for choice in choices for button in choice.options),
    ]
    return next(((button.act,) for button in buttons if button.says == says), None)


def asking(state: State) -> str:
    """The same through a nudge or a change at the menu, and another once an answer would mean something else."""
    waiting, scene, listen = state.waiting, state.scene, state.listen
    moves = len(scene.match.rules.moves) if isinstance(scene, Playing) else getattr(scene, "step", "")
    check = waiting.listen.prompt if isinstance(waiting, Checking) else ""
    return f"{state.games_begun} {type(waiting).__name__}{check} {moves} {listen.expect} {listen.player}"


def is_late(state: State, press: Heard) -> bool:
    """Whether the game has moved on since the finger came down, so that it would now do something else."""
    if press.prompt == state.listen.prompt or press.asking == asking(state):
        return False
    at_menu = isinstance(state.waiting, Menu) and not only(press.acts or (), Kind.YES, Kind.NO, Kind.START, Kind.UNDO)
    return not (press.acts and (at_menu or only(press.acts, *_TIMELESS)))


def shown_to(state: State, seat: str | None, withheld: bool = False) -> Shown:
    waiting = state.waiting.under if isinstance(state.waiting, Checking) else state.waiting
    shown, aside = Shown("", []), isinstance(waiting, Paused | Quitting)
    name = partial(name_at, state)
    viewer = partial(Viewer, seat, withheld, settings=state.settings, name=name, household=state.household)
    if playing := on_show(state):
        if isinstance(state.scene, Menu):
            seen = viewer("over")
        else:
            seen = viewer("paused" if isinstance(waiting, Paused) else "quitting" if aside else "playing")
        shown = playing.game.view(playing.match, seen)
    if isinstance(state.waiting, Checking):
        buttons = words.buttons("right", "not_right", main=True)
        return replace(shown, status=words("status.check"), buttons=buttons, details={**shown.details, "questions": []})
    match waiting:
        case Standby():
            status = words("status.speaker_asleep" if state.fixtures.smart_speaker else "status.standby")
            return Shown(status, words.buttons("wake", main=True))
        case Paused():
            buttons = [*words.buttons("carry_on", main=True), *words.buttons("menu", "stop"), *shown.buttons]
            return replace(shown, status=words("status.paused"), buttons=buttons)
        case Quitting():
            return replace(shown, status=words("status.quitting"), buttons=words.buttons("carry_on", "quit", main=True))
        case Menu(step):
            title = PageWords(state.game.prompts)("game.title")
            return replace(
                shown, status=shown.status or words(f"status.{step}", game=title), buttons=_menu(state, waiting)
            )
    return shown


def on_show(state: State) -> Playing | None:
    """The match in play, or the one that has just ended."""
    if isinstance(state.scene, Playing):
        return state.scene
    just_over = isinstance(state.scene, Menu) and state.scene.step in ("again", "over")
    return state.saved[0] if just_over and state.saved and state.saved[0].over else None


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
    names = ([person.name for person in other.people if person.name] for other in known if other.colour == player)
    return next((" + ".join(each) for each in names if each), player.title())


def _choices(state: State) -> list[Choice]:
    assert isinstance(state.waiting, Menu)
    game, timed = state.game, state.settings.timed_typing
    if state.waiting.step == "game" and state.unfinished:
        return [Choice(words("choices.saved"), [_resume(state, at) for at in range(len(state.unfinished))])]
    if state.waiting.step not in _CHOOSING:
        return []
    people = len(state.seats.people_for(game))
    typing = [words.choice("typing", untimed_typing=not timed, timed_typing=timed)] * (game.seating == "table")
    orders = state.wishes.own_orders
    own = [choice for order in orders for choice in order.own_choices(state.players)]
    shared = (choice for order in orders for choice in order.choices(people))
    return [
        *(replace(each, options=[one for one in each.options if game.offers(one.act)]) for each in shared),
        *(replace(each, folded=True) for each in (*own, *teams.choice(state.players), *typing)),
    ]


def _set_up(state: State) -> View:
    assert isinstance(state.waiting, Menu)
    game, choosing = state.wishes.game, state.waiting.step in _CHOOSING
    seated = {player.name.casefold() for player in everybody(state.players)}
    sounds = state.household.sounds()
    known = sorted(state.household.members, key=lambda each: -each.games)[:_MOST_KNOWN]
    return {
        "players": [asdict(player) for player in state.players],
        "pair": list(state.seats.pair) if choosing and game.seating == "pair" and len(state.players) > 1 else None,
        "sounds": [[each.name, sounds.get(each.name, "")] for each in everybody(state.players) if each.name],
        "known": [{"name": each.name, "age": each.age, "seated": each.name.casefold() in seated} for each in known],
        "choices": [vars(each) | {"options": [one.shown for one in each.options]} for each in _choices(state)],
    }


def _resume(state: State, at: int) -> Button:
    saved = state.unfinished[at]
    names = join(player.name or player.colour.title() for player in everybody(saved.match.table))
    label = words(
        "saves.with" if names else "saves.alone",
        number=at + 1,
        game=PageWords(saved.game.prompts)("game.title"),
        names=names,
    )
    return Button(label, words("saves.says", number=at + 1), Act(Kind.RESUME, words=(str(at + 1),)))


def _tile(game: Game[Any]) -> Button:
    own, act = PageWords(game.prompts), Act(Kind.GAME, game.name)
    return Button(own("game.title"), own("game.title").lower(), act, True, None, own("game.about"), own("game.mark"))


def _menu(state: State, menu: Menu) -> list[Button]:
    main, others, seats = [], [], state.seats
    match menu.step:
        case "game":
            main = [_tile(game) for game in state.fixtures.games if game.listed]
            main += words.buttons("carry_on", main=True) if state.unfinished else []
        case "players":
            main = words.buttons("everyone" if seats.players or state.wishes.game.fewest else "alone", main=True)
            others = words.buttons(*["same"] * bool(state.household.last_table and not seats.players), "menu")
        case "youngest":
            main = [
                Button(name_at(state, colour), colour, Act(Kind.FIRST, people=(Person(colour=colour),)), True)
                for colour in seats.pair
            ]
        case "ready":
            main = words.buttons("start", main=True)
            others = words.buttons("menu")
        case "rules" | "practice":
            main = words.buttons("yes", "no", main=True)
        case "again":
            main, others = words.buttons("again", main=True), words.buttons("menu")
        case "over":
            return []
    return [*main, *others, *words.buttons(*["undo"] * bool(state.talk.earlier_seats), "help")]
