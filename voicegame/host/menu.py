"""The spoken menu. Any choice can be made at any step, and several in one breath."""

from dataclasses import replace
from enum import StrEnum, auto
from typing import Any, assert_never

from voicegame.host import choices, matches, timing
from voicegame.host.events import Heard
from voicegame.host.host import Host
from voicegame.host.state import Menu, MenuStep, with_scene
from voicegame.language.commands import Command, Query, read_confirmation, read_general, says
from voicegame.language.forbidden import YES_AND_NO
from voicegame.language.patterns import COMMON
from voicegame.language.players import find_player
from voicegame.language.replies import read_answer
from voicegame.language.words import join


class MenuCommand(StrEnum):
    CARRY_ON = auto()
    AGAIN = auto()
    START = auto()
    PRACTISE = auto()
    ALONE = auto()
    REMOVE = auto()
    OPTIONS = auto()


def greet(host: Host[Any]) -> None:
    if not host.settings.played:
        host.say("menu.hello", count=len(host.fixtures.games))


def wake(host: Host[Any], heard: Heard) -> None:
    host.waiting = Menu()
    host.ring("turn")
    if heard.confidence < timing.DOUBTFUL or not choices.choose(host, heard.text, "game"):
        greet(host)


def prompt(host: Host[Any], step: MenuStep) -> None:
    titles = [choices.title(host, game) for game in host.fixtures.games]
    match step:
        case "game":
            host.say("menu.which_game", others=", ".join(titles[:-1]), last=titles[-1])
            if host.saved and not host.saved.match.rules.finished:
                host.add("menu.or_carry_on", game=choices.title(host, host.saved.game))
        case "players":
            host.say("menu.who_else" if host.seats.players else "menu.who_plays")
        case "youngest":
            host.say("menu.youngest", names=join([p.name or p.colour for p in host.seats.pair], "or"))
        case "ready":
            host.speak(choices.summary(host))
            host.say("menu.start_or_change")
        case "rules":
            host.say("menu.offer_rules")
        case "practice":
            host.say("menu.offer_practice")
        case "again" | "over":
            host.say("menu.again")
        case _:
            assert_never(step)
    asks, anywhere = step in ("rules", "practice"), host.listed("common.phrases_anywhere")
    own = host.listed("menu.phrases_players" if step == "players" else "menu.phrases")
    phrases = (
        YES_AND_NO if asks else (*own, *titles, *(each for order in host.wishes.orders for each in order.phrases()))
    )
    host.listen("confirm" if asks else "command", seconds=host.nudge_after(), phrases=(*phrases, *anywhere))


def hear(host: Host[Any], heard: Heard) -> None:
    if heard.confidence < timing.DOUBTFUL:
        if not heard.early:
            miss(host)
        return
    text, step = heard.text, _step(host)
    found = COMMON.read(text, MenuCommand, "menu")
    intent = found.intent if found else None
    if step in ("rules", "practice") and not heard.early and _hear_offer(host, text, intent):
        return
    if found and _obey_own(host, found):
        return
    if step == "youngest" and (youngest := find_player(text, host.seats.pair)):
        host.seats = replace(host.seats, pair=tuple(sorted(host.seats.pair, key=lambda player: player != youngest)))
        host.waiting = Menu("ready")
    elif command(host, text) or choices.choose(host, text, step) or host.ask_others(text):
        return
    elif not heard.early or says(text, "go_on"):
        _hear_nod(host, text, intent)


def command(host: Host[Any], text: str) -> bool:
    """All that is heard during a pause."""
    if any(order.obey(host, text) for order in host.wishes.orders):
        return True
    if (found := read_general(text)) and (query := host.hand_back(found)):
        _answer(host, query)
    return bool(found)


def miss(host: Host[Any]) -> None:
    host.miss("menu.missed")
    if host.talk.misses == 2:
        _help(host)


def _step(host: Host[Any]) -> MenuStep:
    assert isinstance(host.scene, Menu)
    return host.scene.step


def _obey_own(host: Host[Any], found: Command[MenuCommand]) -> bool:
    """False when the command has no place at this step."""
    step = _step(host)
    match found.intent:
        case MenuCommand.CARRY_ON if step in ("game", "again"):
            unfinished = host.saved and not host.saved.match.rules.finished
            matches.resume(host) if unfinished else host.say("menu.nothing_saved")
        case MenuCommand.AGAIN if step == "again":
            matches.start(host)
        case MenuCommand.PRACTISE if step != "game":
            matches.start(host, practice=True)
        case MenuCommand.ALONE:
            host.seats = replace(host.seats, players=(), pair=())
            host.waiting = Menu("game" if step == "game" else "ready")
        case MenuCommand.REMOVE if player := find_player(found.who, host.seats.players):
            choices.unseat(host, player)
        case MenuCommand.OPTIONS:
            _help(host)
        case _:
            return False
    return True


def _hear_offer(host: Host[Any], text: str, intent: MenuCommand | None) -> bool:
    step, meant, general = _step(host), read_answer(text), read_general(text)
    if intent == MenuCommand.PRACTISE or says(text, "go_on", "practice"):
        matches.start(host, practice=intent == MenuCommand.PRACTISE)
    elif step == "rules" and (meant == "yes" or (general and general.intent == Query.RULES)):
        host.say(f"{host.wishes.game.area}.rules")
        host.waiting = Menu("practice")
    elif step == "rules" and meant == "no":
        host.waiting = Menu("practice")
    elif meant in ("yes", "no"):
        matches.start(host, practice=meant == "yes")
    else:
        return False
    return True


def _hear_nod(host: Host[Any], text: str, intent: MenuCommand | None) -> None:
    """The words chose nothing, but may be a go-ahead or a refusal."""
    step, meant = _step(host), read_answer(text)
    go = intent in (MenuCommand.START, MenuCommand.CARRY_ON) or says(text, "go_on") or meant == "yes"
    go = go or read_confirmation(text) is not None
    if step == "again" and go:
        matches.start(host)
    elif step == "again" and meant == "no":
        host.waiting = Menu()
    elif step == "players" and meant == "yes":
        host.say("menu.help_players")
    elif step == "players" and (go or meant == "no"):
        host.waiting = Menu("ready")
        if says(text, "go_on"):
            _start(host)
    elif step == "ready" and go:
        _start(host)
    elif step == "ready" and meant == "no":
        _help(host)
    else:
        miss(host)


def _start(host: Host[Any]) -> None:
    for name, value in host.wishes.order.kept().items():
        host.keep(name, value)
    if host.wishes.game.name in host.settings.played:
        matches.start(host)
    else:
        host.waiting = Menu("rules")


def _answer(host: Host[Any], query: Query) -> None:
    match query:
        case Query.HELP | Query.SCORE:
            _help(host)
            host.add("common.help")
        case Query.RULES | Query.HOUSE_RULES:
            _help(host) if _step(host) == "game" else host.say(f"{host.wishes.game.area}.rules")
        case Query.UNDO if _step(host) == "players" and host.seats.players:
            choices.unseat(host, host.seats.players[-1])
        case Query.UNDO:
            host.waiting = with_scene(host.waiting, Menu())
        case _:
            assert_never(query)


def _help(host: Host[Any]) -> None:
    match _step(host):
        case "players":
            host.say("menu.help_players")
        case "game":
            host.say("menu.games", games=" ".join(host.phrase(f"{game.area}.blurb") for game in host.fixtures.games))
        case "ready":
            host.wishes.order.explain(host)
        case _:
            host.say("menu.help_other")
