"""The menu, `play` and `resume`: sets the table from the command line's choices, and starts the front end."""

import secrets
import threading
from argparse import Namespace
from contextlib import ExitStack
from dataclasses import replace
from datetime import date
from typing import Any

from voicegame import games
from voicegame.commands.front_end import check_front_end
from voicegame.commands.shelf import read_shelf
from voicegame.folders import home
from voicegame.frontends.captions import Captions
from voicegame.frontends.log import EventLog
from voicegame.frontends.table import Table
from voicegame.games.guess_who.files.casts import Watch
from voicegame.host.game import Game, Order
from voicegame.host.page import PageWords
from voicegame.host.state import Fixtures, Seats, State, Wishes
from voicegame.language import model
from voicegame.language.players import LONGEST_NAME
from voicegame.notices import Problem
from voicegame.players import COLOURS, Player, team
from voicegame.speech.voices.catalogue import available
from voicegame.storage.store import Store

# Seconds after which the host is usually speaking.
_GREETING = 2.5


def run(flags: Namespace) -> None:
    store, watch = Store(home()), Watch(home() / "casts")
    state = first_state(flags, store)
    with ExitStack() as stack:
        log = EventLog(flags.events)
        stack.callback(log.close)
        table = Table(state, store, log)
        table.changed = watch.changed
        table.watchers.append(Captions(typed=flags.text))
        if not flags.text:
            # Behind the greeting, so that neither it nor the first reply waits.
            warming = threading.Timer(_GREETING, model.load)
            warming.start()
            stack.callback(warming.cancel)
        # The libraries for sound and the web are slow to load, and text play needs neither.
        if flags.web:
            from voicegame.frontends.web import serve
            from voicegame.games.guess_who.files.editing import OwnCasts

            invitation = stack.enter_context(serve(table, flags.lan, flags.port, home(), OwnCasts(home() / "casts")))
            table.state = replace(state, fixtures=replace(state.fixtures, invitation=invitation))
        if flags.text:
            from voicegame.frontends.text import play_by_text

            play_by_text(table)
        elif flags.wyoming is not None:
            from voicegame.frontends.wyoming.address import Address
            from voicegame.frontends.wyoming.play import play_on_speakers

            play_on_speakers(table, Address(flags.wyoming, flags.lan, flags.allow), flags.recogniser, flags.model_dir)
        else:
            from voicegame.frontends.voice.play import Hardware, play_aloud

            play_aloud(table, Hardware(flags.recogniser, flags.model_dir, flags.input, flags.output))
    if unsaved := store.keep_casts():
        raise unsaved[0]


def first_state(flags: Namespace, store: Store) -> State:
    check_front_end(flags, serves_page=flags.web)
    standby = flags.standby or flags.wyoming is not None
    shelf, skipped = read_shelf(flags)
    settings = store.load_settings()
    flags.players = () if flags.players is None else _players(flags.players)
    game = next((game for game in games.GAMES if flags.command == "play" and game.name == flags.game), None)
    seats = _seats(game, flags) if game else Seats(flags.players)
    # Only the menu starts from last time's choices, so that a command line always means the same game.
    kept = {} if game else dict(settings.kept)
    orders = tuple(kind.first(shelf, flags, kept) for kind in _kinds_of_order())
    if flags.voice is not None:
        settings = replace(settings, voice=flags.voice)
    if flags.captions is not None:
        settings = replace(settings, captions=flags.captions)
    saved = () if game else store.load_matches(games.GAMES)
    household = store.load_household()
    if flags.command == "resume" and not saved:
        raise Problem("commands.nothing_to_resume", news=" ".join(store.take_news()))
    fixtures = Fixtures(
        games.GAMES,
        secrets.randbits(32) if flags.seed is None else flags.seed,
        "new" if game else "resume" if flags.command else "standby" if standby else "menu",
        stays_on=standby,
        smart_speaker=flags.wyoming is not None,
        seeded=flags.seed is not None,
        voices=() if flags.text else available(),
        news=(*store.take_news(), *skipped),
    )
    wishes = Wishes(game or games.GAMES[0], orders, one_game=flags.command is not None and not standby)
    return State(fixtures, wishes, settings, seats, saved, household=household, today=date.today().toordinal())


def _kinds_of_order() -> list[type[Order]]:
    return list(dict.fromkeys(kind for game in games.GAMES for kind in game.orders))


def _seats(game: Game[Any], flags: Namespace) -> Seats:
    for flag in (flag for kind in _kinds_of_order() if kind not in game.orders for flag in kind.flags):
        if getattr(flags, flag[2:].replace("-", "_")):
            raise Problem("commands.wrong_game", flag=flag, game=game.name)
    players: tuple[Player, ...] = flags.players or tuple(map(Player, COLOURS[: game.fewest]))
    if len(players) < game.fewest:
        raise Problem("commands.too_few", game=PageWords(game.prompts)("game.title"), count=game.fewest)
    crowd = len(players) > 2 and any(way.way_of == game.name for way in games.GAMES)
    if game.seating == "table" or len(players) < 2 or crowd:
        return Seats(players)
    if len(players) > 2:
        raise Problem("commands.two_at_most", game=PageWords(game.prompts)("game.title"), count=len(players))
    return Seats(players, tuple(each.colour for each in sorted(players, key=lambda player: player.age != "child")))


def _players(text: str) -> tuple[Player, ...]:
    players: dict[str, Player] = {}
    for entry in text.split(","):
        colour, age, name = [*(part.strip() for part in entry.split(":", 2)), "", ""][:3]
        colour, age = colour.lower(), age.lower() or "adult"
        # "Ann+Bo" is a team. In "C++", the signs are part of a name.
        names = [each.strip() for each in name.split("+")]
        names = names if all(names) else [name]
        fits = len(names) <= 2 and all(len(each) <= LONGEST_NAME and each.isprintable() for each in names)
        if colour not in COLOURS or age not in ("child", "adult") or not fits:
            raise Problem("commands.bad_player", player=entry.strip(), colours=", ".join(COLOURS))
        if colour in players:
            raise Problem("commands.repeated_colour", colour=colour)
        players[colour] = team(*(Player(colour, "child" if age == "child" else "adult", each) for each in names))
    return tuple(players.values())
