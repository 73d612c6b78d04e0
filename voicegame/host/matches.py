"""How a match starts, is resumed, is put by and ends."""

from dataclasses import replace
from typing import Any

from voicegame.host import levels
from voicegame.host.events import Cue, GameEvent, Quit
from voicegame.host.host import Host
from voicegame.host.people import seating, standings
from voicegame.host.people.household import Retracted
from voicegame.host.state import Menu, Playing, Standby
from voicegame.language.acts import Act, Kind

# These leave a finished match behind, or would change who was in it.
_MOVING_ON = (Kind.GAME, Kind.MENU, Kind.REMATCH, Kind.JOIN, Kind.LEAVE, Kind.TEAM, Kind.RECORDS, Kind.FORGET)


def tell(host: Host[Any], event: GameEvent) -> None:
    """To the game in play, if there is one."""
    if isinstance(playing := host.scene, Playing):
        playing.game.step(host, event)
        _follow_seats(host, playing)


def obey(host: Host[Any], act: Act) -> bool:
    playing = host.playing
    obeyed = not levels.is_own(host, act) and playing.game.obey(host, act)
    _follow_seats(host, playing)
    return obeyed


def _follow_seats(host: Host[Any], before: Playing) -> None:
    if not before.practice and host.playing.match.table != before.match.table:
        seating.follow(host, host.playing.match.table)


def start(host: Host[Any], practice: bool = False) -> None:
    game = host.state.game
    if len(host.players) < game.fewest:
        host.say("menu.too_few", count=game.fewest)
        host.waiting = Menu("players")
        return
    if saved := next(
        (each for each in host.state.unfinished if each.game is game and game.carries_on(host, each.match)), None
    ):
        resume(host, saved)
        return
    practice = practice and game.practises
    host.games_begun += 1
    host.saved = host.state.unfinished
    _enter(host, Playing(game, game.start(host, host.seats.people_for(game), practice), practice))
    if game.name not in host.settings.played:
        host.settings = replace(host.settings, played=(*host.settings.played, game.name))
    if not practice and game.offered:
        seating.sit_down(host)
    tell(host, Cue.BEGUN)


def resume(host: Host[Any], saved: Playing) -> None:
    """The seats and the order follow the match, so that "play again" means the same again."""
    host.wishes = replace(host.wishes, game=saved.game, named=True)
    pair = tuple(player.colour for player in saved.match.players) if saved.game.seating == "pair" else host.seats.pair
    # Whoever has come or gone at the menu, since this very table stopped, does so in the match too.
    table = host.players
    changed = any(seats.players == saved.match.table for seats in host.talk.earlier_seats)
    changed = changed and table != saved.match.table and any(player in table for player in saved.match.table)
    # So does a newcomer with a phone, who has nowhere else to go.
    taken = {each for player in saved.match.table for each in (player.colour, player.name.casefold()) if each}
    phones = host.seats.phones
    come = tuple(each for each in table if each.colour in phones and not {each.colour, each.name.casefold()} & taken)
    if saved.game.offered:
        seating.follow(host, saved.match.table)
    host.seats = replace(host.seats, pair=pair if all(map(host.seats.player, pair)) else ())
    host.saved = tuple(other for other in host.state.unfinished if other is not saved)
    _enter(host, saved)
    if changed or (come and saved.game.offered):
        seating.change(host, table if changed else (*saved.match.table, *come))
        host.seats = replace(host.seats, phones=phones & {player.colour for player in host.players})
    tell(host, Cue.RESUMED)


def put_by(host: Host[Any], scene: Menu | Standby) -> None:
    if isinstance(playing := host.scene, Playing) and not playing.practice:
        host.saved = (playing, *host.state.unfinished)
        seating.get_up(host)
    host.waiting = scene


def settle(host: Host[Any], before: Act | None = None) -> None:
    """Gives the result of a match that only waits for a last challenge, unless the act leaves room for one."""
    playing = host.scene
    if not isinstance(playing, Playing) or playing.over or not playing.match.rules.finished:
        return
    if before is None or before.kind in _MOVING_ON:
        if before and before.kind in (Kind.GAME, Kind.MENU, Kind.REMATCH):
            host.wishes = replace(host.wishes, one_game=False)
        host.unpause()
        tell(host, Cue.CLOSED)
        if host.finished:
            finish(host)


def reopen(host: Host[Any]) -> bool:
    """Takes back the end of the last match, if somebody's leaving was all that ended it."""
    last = host.saved[0] if host.saved and host.scene == Menu("again") else None
    if not (last and last.over and last.game.reopens(last.match)):
        return False
    if host.talk.recorded:
        host.remember(Retracted(host.talk.recorded))
    host.saved = host.saved[1:]
    _enter(host, last)
    obey(host, Act(Kind.UNDO))
    tell(host, Cue.RESUMED)
    return True


def finish(host: Host[Any]) -> None:
    practice, host.finished = host.playing.practice, False
    if sequel := host.playing.game.sequel(host):
        put_by(host, Menu())
        _enter(host, Playing(*sequel))
        tell(host, Cue.BEGUN)
        return
    host.talk = replace(host.talk, recorded=None, earlier_seats=())
    standings.record(host, host.playing, finished=True)
    put_by(host, Menu("over" if host.wishes.one_game else "again" if host.playing.game.offered else "ready"))
    if practice:
        host.say("menu.practice_over")
        start(host)
    elif host.wishes.one_game:
        host.actions.append(Quit())


def leave(host: Host[Any]) -> None:
    if host.heard.acts:
        host.did("quit")
    settle(host)
    if host.closed:
        return
    if isinstance(scene := host.scene, Playing) and scene.practice:
        put_by(host, Menu())
    elif isinstance(scene, Playing) and not scene.over:
        host.say("common.saved" if host.state.saving else "common.not_saved")
    if host.fixtures.stays_on:
        host.add("common.standby")
        put_by(host, Standby())
        host.talk = replace(host.talk, silences=0)
    else:
        host.add("common.goodbye")
        host.actions.append(Quit())


def _enter(host: Host[Any], playing: Playing) -> None:
    host.waiting, host.talk = playing, replace(host.talk, misses=0, silences=0, earlier_seats=(), summary="")
