"""Forbidden Guess Who, as the host sees it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from voicegame.games.forbidden_guess_who import calls
from voicegame.games.forbidden_guess_who.match import Host, Match
from voicegame.games.forbidden_guess_who.rules import Rules, StoredMove
from voicegame.games.guess_who import match as plain
from voicegame.games.guess_who import view
from voicegame.games.guess_who.game import GuessWho, set_up, setup_from
from voicegame.games.reader.challenge import ask_for_ruling
from voicegame.host.events import Buzzed, Cue, GameEvent, Heard
from voicegame.host.page import PageWords, Shown, Viewer
from voicegame.host.records import decode
from voicegame.language.acts import Act, Acts
from voicegame.language.forbidden import spelled_out
from voicegame.language.interpreter import Interpreter
from voicegame.players import YOU, Player


class ForbiddenGuessWho(GuessWho):
    name = "forbidden-guess-who"
    suits = range(0)

    def start(self, host: plain.Host, people: tuple[Player, ...], practice: bool) -> Match:
        return Match(Rules(set_up(host, people, practice)))

    def read(self, match: plain.Match, heard: Heard, interpreter: Interpreter) -> Acts:
        return calls.read(cast(Match, match), heard, interpreter)

    def obey(self, host: plain.Host, act: Act) -> bool:
        own = cast(Host, host)
        obeyed = calls.obey(own, act) or super().obey(host, act)
        if host.noted("undone"):
            own.match = replace(own.match, challenged=False, close_call="")
        return obeyed

    def step(self, host: plain.Host, event: GameEvent) -> None:
        own = cast(Host, host)
        match event:
            case Heard() | Cue.MISSED if own.match.challenged:
                host.puzzled = True
                host.ask_again()
            case Cue.TIMED_OUT if own.match.challenged:
                calls.stands(own)
            case Cue.SET_ASIDE:
                own.match = replace(own.match, challenged=False)
            case Cue.RESUMED:
                own.match = Match(own.match.rules)
                super().step(host, event)
            case Buzzed() if not own.match.players:
                calls.call_bling(own)
            case _:
                super().step(host, event)

    def prompt(self, host: plain.Host) -> None:
        if host.match.held_up:
            ask_for_ruling(host, host.match.rules.waiting_for)
        else:
            super().prompt(host)

    def view(self, match: plain.Match, viewer: Viewer) -> Shown:
        words, setup, own = PageWords(self.prompts), match.rules.setup, cast(Match, match)
        if match.held_up and viewer.moment == "playing":
            shown = view.shown(match.rules, replace(viewer, moment="paused"))
            if viewer.seat == own.accused:
                return replace(shown, status=words("status.others_rule"))
            status = viewer.about(own.accused, words, "status.your_challenge", "status.challenge")
            return replace(shown, status=status, buttons=words.buttons("fault", "fair", main=True))
        # There are two of each answer, since the same one twice in a row rings the bell.
        keys = (
            ("correct", "absolutely", "not_at_all", "wrong") if match.rules.phase == "answer" else ("correct", "wrong")
        )
        shown = view.shown(match.rules, viewer, words.buttons(*keys, main=True))
        if viewer.moment == "playing" and calls.may_challenge(own):
            shown = replace(shown, buttons=shown.buttons + words.buttons("challenge"))
        if viewer.moment == "over" or setup.level != "easy" or setup.people:
            return shown
        # Whether the computer has slipped is for the player to notice, so the button is there throughout.
        buzzer = {**viewer.who(YOU), "live": viewer.moment == "playing", "note": words("game.ring_slip")}
        return replace(shown, details={**shown.details, "bling": [buzzer]})

    def restore(self, record: Mapping[str, Any]) -> Match:
        return Match(Rules(setup_from(record)).replay(decode(record["moves"], tuple[StoredMove, ...])))

    def spoken(self, line: str) -> str:
        # The host's own lines are clean, but a character or a player can be called anything.
        return spelled_out(line)
