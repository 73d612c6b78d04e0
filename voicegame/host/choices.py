"""The choices that set a game up: which one, who plays whom, and what the host suggests."""

from dataclasses import replace
from typing import Any

from voicegame.host import matches
from voicegame.host.game import Game
from voicegame.host.host import Host
from voicegame.host.people import seating
from voicegame.host.state import Menu, Playing, with_scene
from voicegame.language.acts import Act, Kind, find
from voicegame.language.words import join
from voicegame.players import everybody

CROWD = 3


def game(host: Host[Any], act: Act) -> None:
    """It is only chosen. A match in play is saved."""
    listed = {str(at): each for at, each in enumerate(host.fixtures.games, 1) if each.listed}
    named = listed.get(act.value) or next((each for each in host.fixtures.games if each.name == act.value), None)
    if named is None:
        host.refuse("common.cannot")
    elif not named.offered and host.heard.seat:
        host.refuse("people.not_from_phone")
    elif isinstance(host.scene, Playing) and host.scene.game in (named, named.way(host.state)):
        host.say("menu.playing_it", game=title(host, named))
    else:
        if isinstance(host.scene, Playing) and not (host.scene.practice or host.scene.over):
            host.say("common.saved" if host.state.saving else "common.not_saved")
        waits = named.seating == "table" and not host.players
        matches.put_by(host, Menu("players" if waits else "ready"))
        host.wishes, host.talk = (
            replace(host.wishes, game=named, named=True, one_game=False, duel=False),
            replace(host.talk, summary=""),
        )
        if len(host.players) > 2 and _for_the_table(host):
            host.seats = replace(host.seats, pair=())
        acts = host.heard.acts or ()
        if not named.offered:
            matches.start(host)
        elif waits and not find(acts, Kind.JOIN) and find(acts, Kind.GAME) in (None, act):
            host.say("menu.chosen", game=title(host, named))


def noted(host: Host[Any], choice: str) -> None:
    """Reads a choice back, unless the whole set-up is about to be."""
    if isinstance(host.scene, Playing):
        host.say("menu.noted_for_next", choices=choice)
    elif _step(host) == "game" or (_step(host) == "players" and not host.players) or host.paused:
        first = host.talk.told.get("menu.noted") == host.told_before.get("menu.noted")
        host.add("menu.noted" if first else "menu.noted_too", choices=choice)
    else:
        host.talk = replace(host.talk, summary="")
        host.waiting = Menu("youngest" if _step(host) == "youngest" else "ready")


def seat(host: Host[Any], act: Act) -> None:
    step, before = _step(host), host.players
    seating.add(host, act.people, int(act.value or 0))
    two = seating.seated(host, act.people, quietly=True)
    picked = len(two) == 2 and (host.players == before or find(host.heard.acts or (), Kind.RIVAL))
    if step != "game" and len(host.players) > 2 and _for_the_table(host) and not (picked or host.wishes.duel):
        host.seats, host.waiting = replace(host.seats, pair=()), with_scene(host.waiting, Menu("ready"))
    elif step != "game" and host.wishes.game.seating == "pair" and len(host.players) > 1:
        two = two if len(two) == 2 else [*before[:1], *(each for each in host.players if each not in before)]
        _pair(host, *(each.colour for each in (two if len(two) > 1 else host.players)[:2]))
    elif step not in ("game", "players") or find(host.heard.acts or (), Kind.GAME):
        host.waiting = with_scene(host.waiting, Menu("ready"))


def _for_the_table(host: Host[Any]) -> Game[Any] | None:
    """The way in which everybody can play the chosen game for two, if it has one."""
    chosen = host.wishes.game
    return next((each for each in host.fixtures.games if each.way_of == chosen.name and chosen.seating == "pair"), None)


def rival(host: Host[Any], who: str) -> None:
    if host.wishes.game.way_of and (base := host.fixtures.game(host.wishes.game.way_of)).seating == "pair":
        host.wishes = replace(host.wishes, game=base)
    host.wishes = replace(host.wishes, duel=who in ("computer", "people"))
    if who == "table" and _step(host) == "game":
        tell_games(host, "pick", crowd=True)
    elif who == "table" and (everybody := _for_the_table(host)):
        host.wishes, host.seats = replace(host.wishes, game=everybody), replace(host.seats, pair=())
        host.waiting = with_scene(host.waiting, Menu("ready" if len(host.players) > 1 else "players"))
    elif who == "table" and host.wishes.game.seating == "pair":
        host.refuse("menu.only_two")
    elif who == "people" and len(host.seats.pair) < 2:
        seat(host, Act(Kind.JOIN, "2" if len(host.players) < 2 else ""))
    elif who == "people":
        _pair(host, *host.seats.pair)
    else:
        host.seats = replace(host.seats, pair=())
        host.waiting = with_scene(host.waiting, Menu("game" if _step(host) == "game" else "ready"))


def pair(host: Host[Any], colour: str) -> None:
    colours = [player.colour for player in host.players]
    rivals = [each for each in (host.seats.picked, *host.seats.pair, *colours) if each != colour and each in colours]
    if rivals and colour in colours:
        host.seats = replace(host.seats, picked=colour)
        _pair(host, rivals[0], colour)


def _pair(host: Host[Any], *colours: str) -> None:
    """The youngest goes first, so the table is asked unless one of the two is a child."""
    two = sorted(filter(None, map(host.seats.player, colours)), key=lambda player: player.age != "child")
    host.seats = replace(host.seats, pair=tuple(player.colour for player in two))
    host.waiting = with_scene(host.waiting, Menu("youngest" if two[0].age == two[1].age else "ready"))


def tell_games(host: Host[Any], how: str, crowd: bool = False) -> None:
    """Left to choose, the host takes the table for a crowd, unless it knows that somebody is alone."""
    host.told("games")
    size = len(host.players)
    suited = _suited(host, CROWD if crowd or not size or (how == "pick" and size == 2) else size)
    if how == "saved":
        _list_saved(host)
    elif how == "list" or not suited:
        list_games(host)
    elif how == "suggest" and not host.players:
        host.speak(
            " ".join(host.phrase(f"{each.area}.suits") for size in (1, CROWD) for each in _suited(host, size)[:1])
        )
        host.add("menu.which_one")
        host.invited = isinstance(host.waiting, Menu)
    else:
        pick = suited[host.talk.told.get("menu.suggestion", 0) % len(suited)]
        host.say("menu.suggestion", blurb=host.phrase(f"{pick.area}.blurb"))
        host.pending, host.invited = Act(Kind.GAME, pick.name), isinstance(host.waiting, Menu)


def _suited(host: Host[Any], size: int) -> list[Game[Any]]:
    """Whichever takes the most people comes first."""
    suited = (each for each in host.fixtures.games if size in each.suits)
    return sorted(suited, key=lambda each: (-each.suits.stop, each.suits.start) if size >= CROWD else (0, 0))


def suggests(host: Host[Any]) -> bool:
    """A crowd that has named no game gets a suggestion, once, before it gets the list."""
    fresh = not (host.wishes.named or host.state.unfinished or "menu.suggestion" in host.talk.told)
    return fresh and len(host.players) >= CROWD and bool(_suited(host, len(host.players)))


def list_games(host: Host[Any]) -> None:
    listed = [each for each in host.fixtures.games if each.listed]
    blurbs = (host.phrase(f"{each.area}.blurb") for each in listed)
    host.say("menu.games", games=" ".join(blurbs), titles=join([title(host, each) for each in listed]))
    host.invited = isinstance(host.waiting, Menu)


def _list_saved(host: Host[Any]) -> None:
    for number, saved in enumerate(host.state.unfinished, 1):
        names = join(player.name or player.colour for player in everybody(saved.match.table))
        host.add("menu.saved_for" if names else "menu.saved", number=number, game=title(host, saved.game), names=names)
    host.add("menu.pick_saved" if host.state.unfinished else "menu.nothing_saved")


def summary(host: Host[Any]) -> str:
    played = host.state.game
    people = host.seats.people_for(played)
    names = host.phrase(
        "menu.for_players",
        names=join([host.name(player.colour) if player.partner else player.name or player.colour for player in people]),
    )
    chosen = (part for order in host.wishes.own_orders for part in order.summary(host, len(people)))
    parts = [title(host, played), *[names] * (len(people) > 1), *chosen]
    return host.phrase("menu.summary", parts=", ".join(parts))


def title(host: Host[Any], game: Game[Any]) -> str:
    return host.phrase(f"{game.area}.title")


def _step(host: Host[Any]) -> str:
    return host.scene.step if isinstance(host.scene, Menu) else ""
