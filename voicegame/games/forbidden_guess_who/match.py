"""A match of Forbidden Guess Who: Guess Who's, with the bell, the baits and the computer's slips."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Self

from voicegame.games.forbidden_guess_who.rules import Answered, Faulted, Rules
from voicegame.games.guess_who import match
from voicegame.games.guess_who.questions.reading import Reading
from voicegame.games.guess_who.rules import Answered as PlainAnswer
from voicegame.games.reader.challenge import words_said
from voicegame.host import host as hosting
from voicegame.host import timing
from voicegame.host.events import Heard, Say
from voicegame.language.forbidden import FORBIDDEN
from voicegame.language.words import bare
from voicegame.players import COMPUTER, YOU

BAIT = 0.35
SLIP = 0.25
_NOTHING = Heard("")


@dataclass(frozen=True)
class Match(match.Match):
    rules: Rules
    # The next utterance can't ring the bell; or, it replies to a bait.
    safe: bool = False
    baited: bool = False
    # The words that rang the bell or nearly did, and in that case whose they were.
    disputed: Heard = _NOTHING
    close_call: str = ""
    challenged: bool = False

    @property
    def held_up(self) -> bool:
        return self.challenged

    @property
    def accused(self) -> str:
        faults = (move.player for move in reversed(self.rules.moves) if isinstance(move, Faulted))
        return self.close_call or next(faults, YOU)

    @property
    def forbidden(self) -> tuple[str, ...]:
        return FORBIDDEN if self.rules.phase in ("question", "answer") and not self.safe else ()

    def read(self, text: str) -> Reading:
        reading = super().read(text)
        if self.baited and reading.kind not in ("question", "guess"):
            # The reply to the bait may come first, in a sentence of its own.
            return super().read(re.split(r"[.!] ", text, maxsplit=1)[-1])
        return reading

    def judge(self, host: Host, heard: Heard, understood: bool) -> bool:
        player, asking = self.rules.waiting_for, self.rules.phase == "question"
        clear = understood and not asking and heard.confidence >= timing.CONVINCING
        said = words_said(heard, self.forbidden)
        host.match = replace(self, safe=False, close_call="")
        if said or (self.forbidden and clear and bare(heard.text) == self.rules.last_words.get(player)):
            host.match = replace(host.match, disputed=heard)
            ring(host, Faulted(player, "forbidden" if said else "repeat"), "".join(said[:1]))
            host.say("guess_who.said_it" if said else "guess_who.same_words")
            give_extra_turn(host, player)
            return True
        if self.forbidden and heard.close:
            host.match = replace(host.match, disputed=heard, close_call=player)
            host.say("common.letting_go")
        if dodged := asking and self.baited and not understood:
            host.puzzled = True
            host.say("guess_who.dodged")
        return dodged

    def asked_again(self) -> Self:
        return replace(self, safe=True)

    def answer(self, host: Host, answer: PlainAnswer) -> Answered:
        # Not when the computer's guess may end the game before anyone can call it.
        may_slip = (
            answer.player == COMPUTER and self.rules.setup.level == "easy" and len(self.rules.board(COMPUTER)) > 1
        )
        return Answered(answer.player, answer.yes, answer.words, may_slip and host.chance("slip").random() < SLIP)

    def says_answer(self, host: Host, yes: bool, fact: str, has: str) -> None:
        if self.rules.slipped:
            # Straight to the loudspeaker: `say` would never let these words through.
            host.actions.append(Say(host.phrase("guess_who.slip_yes" if yes else "guess_who.slip_no", fact=has)))
        else:
            super().says_answer(host, yes, fact, has)

    def offer_turn(self, host: Host) -> None:
        """Only on a fresh turn, so that a bait never follows, or passes for, a real request to say something again."""
        baited = bool(self.forbidden) and host.noted("answered") and host.chance("bait").random() < BAIT
        host.match = replace(self, baited=baited)
        if baited:
            host.add("guess_who.bait")


Host = hosting.Host[Match]


def ring(host: Host, fault: Faulted, word: str = "") -> None:
    host.match = host.match.play(fault)
    host.note("fault", player=fault.player, kind=fault.kind)
    host.ring("bell", word)


def give_extra_turn(host: Host, at_fault: str) -> None:
    if host.match.players:
        host.add("guess_who.extra_turn_for", name=host.name(host.match.rules.other(at_fault)))
    else:
        host.add("guess_who.extra_turn_for_me")
