"""Guess Who for the table, as the host sees it."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from voicegame.games.guess_who import match as plain
from voicegame.games.guess_who.game import GuessWho, set_up, setup_from
from voicegame.games.guess_who.wording import PATTERNS
from voicegame.games.guess_who_table import commands, dialogue, door, view
from voicegame.games.guess_who_table.match import Host, Match
from voicegame.games.guess_who_table.rules import Rules, StoredMove
from voicegame.host.events import GameEvent, Heard
from voicegame.host.page import Shown, Viewer
from voicegame.host.records import decode, require
from voicegame.language.acts import Act, Acts
from voicegame.language.interpreter import Interpreter
from voicegame.players import Player


class GuessWhoTable(GuessWho):
    name = "guess-who-table"
    way_of = GuessWho.name
    seating = "table"
    fewest = 2
    suits = range(0)
    practises = False

    @property
    def phrasebooks(self) -> tuple[Path, ...]:
        return (self.prompts, PATTERNS.folder)

    def start(self, host: Host, people: tuple[Player, ...], practice: bool) -> Match:
        return Match(Rules(replace(set_up(host, (), practice), series=False)))

    def read(self, match: plain.Match, heard: Heard, interpreter: Interpreter) -> Acts:
        return door.read(match, heard, interpreter)

    def obey(self, host: Host, act: Act) -> bool:
        return commands.obey(host, act)

    def step(self, host: Host, event: GameEvent) -> None:
        dialogue.step(host, event)

    def prompt(self, host: Host) -> None:
        dialogue.prompt(host)

    def view(self, match: plain.Match, viewer: Viewer) -> Shown:
        return view.shown(cast(Rules, match.rules), viewer)

    def restore(self, record: Mapping[str, Any]) -> Match:
        setup = setup_from(record)
        require(bool(setup.table) and not (setup.people or setup.series))
        return Match(Rules(setup).replay(decode(record["moves"], tuple[StoredMove, ...])))

    def review(self, host: Host, match: plain.Match) -> None:
        """The question that did most."""
        host.told("history")
        if best := max(cast(Rules, match.rules).flips, key=lambda flip: flip[1], default=None):
            host.say("guess_who_table.review", name=host.name(best[0]), count=best[1])
        else:
            host.say("guess_who.nothing_asked")

    def counts_as(self, match: plain.Match) -> str:
        return self.way_of
