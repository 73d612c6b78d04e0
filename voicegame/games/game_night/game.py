"""Game night, as the host sees it."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import Any

from voicegame.games.game_night import dialogue, rounds, talk, view
from voicegame.games.game_night.rounds import Host, Match
from voicegame.games.game_night.rules import Kind, Move, Rules, Setup
from voicegame.games.guess_who.game import is_playable
from voicegame.games.guess_who.order import Order as FacesOrder
from voicegame.games.reader.order import Order as ReaderOrder
from voicegame.games.reader.wording import PATTERNS, Own, to_referee
from voicegame.host import host as hosting
from voicegame.host.events import GameEvent, Heard
from voicegame.host.game import Game
from voicegame.host.page import Shown, Viewer
from voicegame.host.records import decode, require, seats_apart
from voicegame.language.acts import Act, Acts
from voicegame.language.commands import is_wordless
from voicegame.language.interpreter import Interpreter
from voicegame.language.patterns import Patterns
from voicegame.players import Player


class GameNight(Game[Match]):
    name = "game-night"
    orders = (ReaderOrder,)
    fewest = 2
    suits = range(3, 7)
    practises = False
    explains_itself = True
    won_by = "champion"
    page = Path(__file__).parent

    @property
    def phrasebooks(self) -> tuple[Path, ...]:
        return (self.prompts, PATTERNS.folder)

    def start(self, host: hosting.Host[Any], people: tuple[Player, ...], practice: bool) -> Match:
        faces, reader = host.order(FacesOrder), host.order(ReaderOrder)
        return Match(Rules(Setup(people, faces.cast, faces.size, reader.level, reader.rules_off)))

    def read(self, match: Match, heard: Heard, interpreter: Interpreter) -> Acts:
        if not match.rules.round:
            return () if is_wordless(heard.text) else interpreter.read(to_referee(heard.text) or heard.text)
        books = dict.fromkeys((Patterns(self.prompts), *map(Patterns, match.game.phrasebooks), *interpreter.books))
        return match.game.read(match.inner, heard, replace(interpreter, scene=match.game.scene, books=tuple(books)))

    def obey(self, host: Host, act: Act) -> bool:
        return dialogue.obey(host, act)

    def step(self, host: Host, event: GameEvent) -> None:
        dialogue.step(host, event)

    def prompt(self, host: Host) -> None:
        dialogue.prompt(host)

    def view(self, match: Match, viewer: Viewer) -> Shown:
        return view.shown(match, viewer)

    def restore(self, record: Mapping[str, Any]) -> Match:
        setup: Setup = decode(record["setup"], Setup)
        require(seats_apart(setup.players) and is_playable(setup.cast) and isinstance(record["moves"], list))
        rules, moves = Rules(setup), record["moves"]
        while moves:
            move, *moves = moves
            if move["is"] == "Opened":
                own, kind = list(takewhile(lambda each: each["is"] != "Closed", moves)), decode(move["game"], Kind)
                rules, moves = rules.open(kind, rounds.restore(kind, {**move, "moves": own})), moves[len(own) :]
            else:
                rules = rules.play(decode(move, Move))
        return Match.of(rules)

    def pictures(self, match: Match) -> dict[str, Any] | None:
        """Between rounds, those of the last, for its reveal."""
        shown = match.rules if match.rules.round else match.rules.last_round
        return rounds.GAMES[shown.kind].pictures(match.inner) if shown else None

    def offers(self, act: Act) -> bool:
        return act.kind != Own.BLING

    def names(self, match: Match) -> tuple[str, ...]:
        return match.game.names(match.inner) if match.rules.round else ()

    def is_costly(self, act: Act) -> bool:
        cuts = act.kind == dialogue.ROUND and act.value != "which"
        return cuts or any(game.is_costly(act) for game in rounds.GAMES.values())

    def review(self, host: hosting.Host[Any], match: Match) -> None:
        if last := match.rules.last_round:
            rounds.GAMES[last.kind].review(host, match.inner)
        else:
            talk.standings(host)

    def gist(self, match: Match, text: str) -> str | None:
        return match.game.gist(match.inner, text) if match.rules.round else None

    def pace(self, match: Match) -> float:
        return match.game.pace(match.inner) if match.rules.round else 1.0
