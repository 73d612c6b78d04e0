"""How a match starts, is resumed, is put by and ends."""

from dataclasses import replace
from typing import Any

from voicegame.host.events import Cue, GameEvent, Quit
from voicegame.host.host import Host
from voicegame.host.state import Menu, Playing, Standby


def tell(host: Host[Any], event: GameEvent) -> None:
    """To the game in play, if there is one."""
    if isinstance(host.scene, Playing):
        host.scene.game.step(host, event)


def start(host: Host[Any], practice: bool = False) -> None:
    game = host.wishes.game
    host.games_begun += 1
    host.saved = host.saved if practice else None
    _enter(host, Playing(game, game.start(host, host.seats.people_for(game), practice), practice))
    if game.name not in host.settings.played:
        host.settings = replace(host.settings, played=(*host.settings.played, game.name))
    tell(host, Cue.BEGUN)


def resume(host: Host[Any]) -> None:
    """The seats and the order follow the match, so that "play again" means the same again."""
    assert host.saved
    game, people = host.saved.game, host.saved.match.players
    host.wishes = replace(host.wishes, game=game)
    host.seats = replace(host.seats, players=people) if game.seating == "table" else replace(host.seats, pair=people)
    _enter(host, host.saved)
    host.saved = None
    tell(host, Cue.RESUMED)


def put_by(host: Host[Any], scene: Menu | Standby) -> None:
    host.saved, host.waiting = host.state.to_save, scene


def finish(host: Host[Any]) -> None:
    practice, host.finished = host.playing.practice, False
    put_by(host, Menu("over" if host.wishes.one_game else "again"))
    if practice:
        host.say("menu.practice_over")
        start(host)
    elif host.wishes.one_game:
        host.actions.append(Quit())


def leave(host: Host[Any]) -> None:
    if isinstance(scene := host.scene, Playing) and scene.practice:
        put_by(host, Menu())
    elif isinstance(scene, Playing) and not scene.match.rules.finished:
        host.say("common.saved")
    if host.fixtures.stays_on:
        host.add("common.standby")
        put_by(host, Standby())
        host.talk = replace(host.talk, silences=0)
    else:
        host.add("common.goodbye")
        host.actions.append(Quit())


def _enter(host: Host[Any], playing: Playing) -> None:
    host.waiting, host.talk = playing, replace(host.talk, misses=0, silences=0)
