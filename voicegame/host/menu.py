"""The spoken menu. Any choice can be made at any step, and several in one breath."""

from dataclasses import replace
from enum import StrEnum, auto
from typing import Any, assert_never

from voicegame.host import choices, matches, timing
from voicegame.host.events import Heard
from voicegame.host.host import Host
from voicegame.host.people import seating, standings
from voicegame.host.state import Menu, MenuStep, with_scene
from voicegame.language.commands import Command, Query, read_confirmation, read_general, says
from voicegame.language.forbidden import YES_AND_NO
from voicegame.language.numbers import read_number
from voicegame.language.patterns import COMMON
from voicegame.language.players import Person, find_player, read_renaming
from voicegame.language.replies import read_answer
from voicegame.language.words import join


class MenuCommand(StrEnum):
    CARRY_ON = auto()
    AGAIN = auto()
    START = auto()
    PRACTISE = auto()
    ALONE = auto()
    SAME = auto()
    CLEAR = auto()
    SAVED_GAMES = auto()
    OPTIONS = auto()


def greet(host: Host[Any]) -> None:
    if not host.settings.played:
        host.say("menu.hello", count=sum(game.offered for game in host.fixtures.games))


def wake(host: Host[Any], heard: Heard) -> None:
    host.waiting = Menu()
    host.ring("turn")
    if heard.confidence < timing.DOUBTFUL or not choices.choose(
        host, replace(heard, text=COMMON.regex("(?i)^.*?games?").sub("", heard.text)), "game"
    ):
        greet(host)


def prompt(host: Host[Any], step: MenuStep) -> None:
    titles = [choices.title(host, game) for game in host.fixtures.games if game.offered]
    match step:
        case "game":
            host.say("menu.which_game", others=", ".join(titles[:-1]), last=titles[-1])
            if saved := host.state.unfinished:
                host.add("menu.or_carry_on", game=choices.title(host, saved[0].game))
                if len(saved) > 1:
                    host.add("menu.more_saved")
        case "players":
            host.say("menu.who_else" if host.seats.players else "menu.who_plays")
            if not (host.players or host.wishes.game.fewest):
                host.add("menu.or_alone")
            if not host.players and any(player.name for player in host.household.last_table):
                host.add("menu.or_the_same")
        case "youngest" if len(host.seats.pair) < 2:
            host.waiting = Menu("ready")
            return
        case "youngest":
            host.say("menu.youngest", names=join(map(host.name, host.seats.pair), "or"))
        case "ready":
            host.speak(choices.summary(host))
            for order in host.wishes.own_orders:
                order.advise(host)
            host.say("menu.start_or_change")
        case "rules":
            host.say("menu.offer_rules")
        case "practice" if not host.wishes.game.practises:
            matches.start(host)
            return
        case "practice":
            host.say("menu.offer_practice")
        case "again" | "over":
            host.say("menu.again")
        case _:
            assert_never(step)
    asks, anywhere = step in ("rules", "practice"), host.listed("common.phrases_anywhere")
    own = (
        *host.listed("menu.phrases_players" if step == "players" else "menu.phrases"),
        *(each.name for each in host.household.members),
    )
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
    if found and _obey_own(host, found, heard):
        return
    if step == "youngest" and (youngest := find_player(text, host.seats.people_for(host.wishes.game))):
        host.seats = replace(host.seats, pair=tuple(sorted(host.seats.pair, key=lambda each: each != youngest.colour)))
        host.waiting = Menu("ready")
    elif (renaming := read_renaming(text)) and renaming[0] and find_player(renaming[0], host.players):
        seating.rename(host, *renaming, heard)
    elif command(host, text) or host.ask_others(text) or choices.choose(host, heard, step):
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


def _obey_own(host: Host[Any], found: Command[MenuCommand], heard: Heard) -> bool:
    """False when the command has no place at this step."""
    step = _step(host)
    match found.intent:
        case MenuCommand.CARRY_ON if step in ("game", "again"):
            _carry_on(host, found.rest)
        case MenuCommand.CARRY_ON if found.rest and choices.named_game(found.rest, host.fixtures.games):
            _carry_on(host, found.rest)
        case MenuCommand.SAVED_GAMES:
            _list_saved(host)
        case MenuCommand.SAME if table := host.household.last_table:
            seating.add(host, [Person(each.name, each.age, each.colour) for each in table], heard, afresh=True)
            if step != "game" and host.wishes.game.seating == "pair" and len(table) == 2:
                host.seats = replace(host.seats, pair=tuple(player.colour for player in table))
            host.waiting = Menu("game" if step == "game" else "ready")
        case MenuCommand.SAME:
            host.say("menu.no_last_time")
        case MenuCommand.CLEAR if host.players and step != "again":
            seating.change(host, ())
            host.say("menu.cleared")
            if step != "game":
                host.waiting = Menu("players" if host.wishes.game.seating == "table" else "ready")
        case MenuCommand.AGAIN | MenuCommand.CLEAR if step == "again":
            matches.start(host)
        case MenuCommand.PRACTISE if step != "game":
            matches.start(host, practice=True)
        case MenuCommand.ALONE:
            seating.change(host, host.players[: len(host.players) == 1])
            host.seats = replace(host.seats, pair=())
            host.waiting = Menu("game" if step == "game" else "ready")
        case MenuCommand.OPTIONS:
            _help(host)
        case _:
            return False
    return True


def _carry_on(host: Host[Any], which: str) -> None:
    """The latest, or the latest of a game that is named, or one by its number."""
    saved, game = host.state.unfinished, choices.named_game(which, host.fixtures.games)
    if number := read_number(which.rpartition("number ")[2]):
        saved = saved[number - 1 :]
    elif game:
        saved = tuple(each for each in saved if each.game is game)
    if saved:
        matches.resume(host, saved[0])
    else:
        host.say("menu.no_such_save" if host.state.unfinished else "menu.nothing_saved")


def _list_saved(host: Host[Any]) -> None:
    for number, saved in enumerate(host.state.unfinished, 1):
        names = join(player.name or player.colour for player in saved.match.table)
        host.add(
            "menu.saved_for" if names else "menu.saved",
            number=number,
            game=choices.title(host, saved.game),
            names=names,
        )
    host.add("menu.pick_saved" if host.state.unfinished else "menu.nothing_saved")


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
    for name, value in (pair for order in host.wishes.own_orders for pair in order.kept().items()):
        host.keep(name, value)
    if host.wishes.game.name in host.settings.played or len(host.players) < host.wishes.game.fewest:
        matches.start(host)
    else:
        host.waiting = Menu("rules")


def _answer(host: Host[Any], query: Query) -> None:
    match query:
        case Query.SCORE:
            standings.tell(host)
        case Query.SKIP if _step(host) in ("rules", "practice"):
            matches.start(host)
        case Query.HELP | Query.SKIP:
            _help(host)
            host.add("common.help")
        case Query.RULES | Query.HOUSE_RULES:
            _help(host) if _step(host) == "game" else host.say(f"{host.wishes.game.area}.rules")
        case Query.UNDO if earlier := host.talk.earlier_seats:
            host.seats = replace(earlier[-1], phones=host.seats.phones)
            host.talk = replace(host.talk, earlier_seats=earlier[:-1])
            host.waiting = with_scene(host.waiting, Menu("ready" if _step(host) == "youngest" else _step(host)))
            host.say("common.undone")
        case Query.UNDO:
            host.waiting = with_scene(host.waiting, Menu())
        case _:
            assert_never(query)


def _help(host: Host[Any]) -> None:
    match _step(host):
        case "players":
            host.say("menu.help_players")
        case "game":
            host.say(
                "menu.games",
                games=" ".join(host.phrase(f"{game.area}.blurb") for game in host.fixtures.games if game.offered),
            )
        case "ready" if host.wishes.own_orders:
            host.wishes.own_orders[0].explain(host)
        case _:
            host.say("menu.help_other")
