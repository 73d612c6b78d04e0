"""The spoken menu. Any choice can be made at any step, and several in one breath."""

from dataclasses import replace
from typing import Any, assert_never

from voicegame.host import choices, matches
from voicegame.host.host import Host
from voicegame.host.narrator import wordings
from voicegame.host.people import greeting, seating
from voicegame.host.state import Menu, MenuStep, with_scene
from voicegame.language.acts import Act, Kind, only
from voicegame.language.forbidden import YES_AND_NO
from voicegame.language.numbers import read_number
from voicegame.language.words import join

# Stands in for a summary, while no game is chosen.
_LISTED = "games"


def greet(host: Host[Any]) -> None:
    if not host.settings.played:
        host.say("menu.hello", count=sum(game.listed for game in host.fixtures.games))
    else:
        greeting.hello(host)


def wake(host: Host[Any]) -> None:
    host.waiting = Menu()
    host.ring("turn")
    if only(host.heard.acts or (), Kind.WAKE):
        greet(host)


def prompt(host: Host[Any], step: MenuStep) -> None:
    titles = [choices.title(host, game) for game in host.fixtures.games if game.listed]
    match step:
        case "game" | "again" | "ready" if host.invited:
            pass
        case "game" if choices.suggests(host):
            choices.tell_games(host, "suggest")
        case "game" if _has_just_listed(host):
            host.say("menu.which_game_again")
        case "game":
            host.talk = replace(host.talk, summary=_LISTED)
            host.say("menu.which_game", others=", ".join(titles[:-1]), last=titles[-1])
            if saved := host.state.unfinished:
                host.add("menu.or_carry_on", game=choices.title(host, saved[0].game))
                if len(saved) > 1:
                    host.add("menu.more_saved")
        case "players" if _offers_the_same(host):
            host.say("menu.the_same_again", names=join(greeting.last_names(host)))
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
            host.pending = Act(Kind.FIRST)
        case "ready":
            _sum_up(host)
        case "rules":
            host.say("menu.offer_rules")
        case "practice" if not host.state.game.practises:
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


def obey(host: Host[Any], act: Act) -> bool:
    step = _step(host)
    if step in ("rules", "practice") and _hear_offer(host, act):
        return True
    match act.kind:
        case Kind.RESUME if act.value or act.words or step == "game" or (step == "again" and host.state.unfinished):
            _carry_on(host, act)
        case Kind.START | Kind.RESUME if host.paused:
            return False
        case Kind.REMATCH | Kind.AGAIN | Kind.CLEAR if step == "again" and not act.people[1:] and _is_alone(host, act):
            _start(host)
        case Kind.YES | Kind.NO if host.heard.early or host.paused:
            pass
        case Kind.START | Kind.RESUME | Kind.REMATCH | Kind.YES | Kind.NO:
            _hear_nod(host, act)
        case Kind.PRACTISE if step != "game":
            _begin(host, practice=True)
        case Kind.FIRST | Kind.JOIN if step == "youngest" and (first := seating.only_seated(host, act)):
            host.seats = replace(host.seats, pair=tuple(sorted(host.seats.pair, key=lambda each: each != first.colour)))
            host.waiting = Menu("ready")
        case Kind.JOIN if act.people or act.value:
            choices.seat(host, act)
        case Kind.SAME:
            _seat_the_same(host)
        case Kind.CLEAR:
            seating.change(host, ())
            if _is_alone(host, act):
                host.say("menu.cleared")
            if step != "game":
                host.waiting = Menu("players" if host.wishes.game.seating == "table" else "ready")
        case Kind.ALONE:
            seating.change(host, host.players[: len(host.players) == 1])
            choices.rival(host, "")
        case Kind.RIVAL:
            choices.rival(host, act.value)
        case Kind.REPEAT if step == "game" and not host.paused and _asked_in_short(host):
            host.did("repeat")
            host.actions += host.talk.last_said[:-1]
            host.talk = replace(host.talk, summary="")
        case Kind.HELP:
            host.told("help")
            _help(host)
            host.add("common.help")
        case Kind.RULES if act.value == "this" and step == "game":
            host.told("rules")
            _help(host)
        case Kind.UNDO:
            if host.talk.earlier_seats or not matches.reopen(host):
                _undo(host)
        case _:
            return False
    return True


def miss(host: Host[Any]) -> None:
    host.miss("menu.missed")
    if host.talk.misses == 2:
        _help(host)


def _step(host: Host[Any]) -> MenuStep:
    assert isinstance(host.scene, Menu)
    return host.scene.step


def _has_just_listed(host: Host[Any]) -> bool:
    """The games are listed again only after a silence, or for somebody who seems to be lost."""
    return host.talk.summary == _LISTED and not host.talk.silences and host.talk.misses < 3


def _asked_in_short(host: Host[Any]) -> bool:
    return any(line.text in wordings(host.state, "menu.which_game_again") for line in host.talk.last_said[-1:])


def _offers_the_same(host: Host[Any]) -> bool:
    """To the table that has just been greeted by name."""
    return bool(host.talk.greeted and greeting.last_names(host)) and not (host.players or host.talk.misses)


def _is_alone(host: Host[Any], act: Act) -> bool:
    return act.kind != Kind.CLEAR or only(host.heard.acts or (), Kind.CLEAR)


def _sum_up(host: Host[Any]) -> None:
    summary = choices.summary(host)
    if host.read_back and host.talk.summary:
        host.talk = replace(host.talk, summary=summary)
    if summary == host.talk.summary and not (host.talk.misses or host.talk.silences):
        host.say("menu.still_ready")
        return
    host.talk = replace(host.talk, summary=summary)
    host.speak(summary)
    for order in host.wishes.own_orders:
        order.advise(host)
    host.say("menu.start_or_change")


def _seat_the_same(host: Host[Any]) -> None:
    step, table = _step(host), host.household.last_table
    if not table:
        host.refuse("menu.no_last_time")
        return
    seating.seat_again(host, table)
    if step != "game" and host.wishes.game.seating == "pair" and len(table) == 2:
        host.seats = replace(host.seats, pair=tuple(player.colour for player in table))
    host.waiting = Menu("game" if step == "game" else "ready")


def _carry_on(host: Host[Any], act: Act) -> None:
    """The latest, or the latest of a game that is named, or one by its number."""
    saved = tuple(each for each in host.state.unfinished if act.value in ("", each.game.name, each.game.way_of))
    if act.words and (number := read_number(act.words[0])):
        saved = saved[number - 1 :]
    if saved:
        host.did("resume")
        matches.resume(host, saved[0])
    else:
        host.refuse("menu.no_such_save" if host.state.unfinished else "menu.nothing_saved")


def _hear_offer(host: Host[Any], act: Act) -> bool:
    """Of the rules, or of a practice round."""
    rules = _step(host) == "rules"
    if host.heard.early or host.paused:
        return False
    if act.kind in (Kind.PRACTISE, Kind.START, Kind.RESUME, Kind.SKIP):
        matches.start(host, practice=act.kind == Kind.PRACTISE)
    elif rules and (act.kind == Kind.YES or act.label == "rules=this"):
        host.told("rules")
        host.say(f"{host.state.game.area}.rules")
        host.waiting = Menu("practice")
    elif rules and act.kind == Kind.NO:
        host.waiting = Menu("practice")
    elif act.kind in (Kind.YES, Kind.NO):
        matches.start(host, practice=act.kind == Kind.YES)
    else:
        return False
    return True


def _hear_nod(host: Host[Any], act: Act) -> None:
    """A go-ahead, or a refusal."""
    match _step(host), act.kind:
        case "again", Kind.NO:
            host.waiting = Menu()
        case "players", Kind.YES if _offers_the_same(host):
            _seat_the_same(host)
        case "players", Kind.NO if _offers_the_same(host):
            host.talk = replace(host.talk, greeted=())
            host.ask_again()
        case "players", Kind.YES:
            host.say("menu.help_players")
        case "players", _ if act.kind == Kind.NO or act.value == "seated":
            if len(host.players) < host.wishes.game.fewest:
                # It says how many are needed.
                matches.start(host)
            else:
                host.waiting = Menu("ready")
        case "ready", Kind.NO:
            _help(host)
        case "again" | "players" | "ready", _:
            _start(host, offering=act.value != "straight")
        case "game", Kind.START | Kind.REMATCH:
            host.say("menu.game_first")
        case "youngest", Kind.START:
            _start(host) if only(host.heard.acts or (), Kind.START) else host.ask_again()
        case _:
            miss(host)


def _start(host: Host[Any], offering: bool = True) -> None:
    for name, value in (pair for order in host.wishes.own_orders for pair in order.kept().items()):
        host.keep(name, value)
    game = host.state.game
    if not offering or game.name in host.settings.played or game.explains_itself or len(host.players) < game.fewest:
        _begin(host)
    else:
        host.did("start")
        host.waiting = Menu("rules")


def _begin(host: Host[Any], practice: bool = False) -> None:
    if len(host.players) >= host.wishes.game.fewest:
        host.did("start")
    matches.start(host, practice)


def _undo(host: Host[Any]) -> None:
    if earlier := host.talk.earlier_seats:
        host.seats = replace(earlier[-1], phones=host.seats.phones)
        host.talk = replace(host.talk, earlier_seats=earlier[:-1])
        host.waiting = with_scene(host.waiting, Menu("ready" if _step(host) == "youngest" else _step(host)))
        host.note("undone")
        host.say("common.undone")
    elif _step(host) in ("game", "again", "over"):
        host.refuse("menu.nothing_to_undo")
    else:
        host.waiting, host.wishes = with_scene(host.waiting, Menu()), replace(host.wishes, named=False)
        host.note("undone")


def _help(host: Host[Any]) -> None:
    match _step(host):
        case "players":
            host.say("menu.help_players")
        case "game":
            choices.list_games(host)
        case "ready" if host.wishes.own_orders:
            host.wishes.own_orders[0].explain(host)
        case _:
            host.say("menu.help_other")
