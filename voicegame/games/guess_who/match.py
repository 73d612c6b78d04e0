"""A match of Guess Who, with the points at which a game that is built on it can step in."""

from dataclasses import dataclass, replace
from typing import Any, Self

from voicegame.games.guess_who.questions.reading import Reading, read_question
from voicegame.games.guess_who.rules import Answered, Move, Rules
from voicegame.host import host as hosting
from voicegame.host.events import Heard
from voicegame.players import Player


@dataclass(frozen=True)
class Match:
    rules: Rules
    # What the board was last asked, and after how many moves, so that "and Trevor?" can ask it again.
    subject: tuple[str, int] | None = None
    # Those whom the last filter named, for "how do those two differ?".
    those: tuple[str, ...] = ()
    # The rest of a long description.
    more: tuple[str, ...] = ()

    @property
    def players(self) -> tuple[Player, ...]:
        return self.rules.people

    @property
    def table(self) -> tuple[Player, ...]:
        return self.rules.table

    @property
    def held_up(self) -> bool:
        return False

    @property
    def forbidden(self) -> tuple[str, ...]:
        """Words to listen out for in the next utterance."""
        return ()

    def play(self, move: Move) -> Self:
        return replace(self, rules=self.rules.play(move))

    def read(self, text: str) -> Reading:
        return read_question(text, self.rules.setup.cast)

    def judge(self, host: hosting.Host[Any], heard: Heard, understood: bool) -> bool:
        """Called before a question or an answer is taken. True if it has had its say about the words."""
        return False

    def asked_again(self) -> Self:
        return self

    def answer(self, host: hosting.Host[Any], answer: Answered) -> Answered:
        """The answer as it goes into the record."""
        return answer

    def says_answer(self, host: hosting.Host[Any], yes: bool, fact: str, has: str) -> None:
        host.say("guess_who.answer_yes" if yes else "guess_who.answer_no", fact=fact, has=has)

    def offer_turn(self, host: hosting.Host[Any]) -> None:
        """Called after a person is told that it is their turn to ask."""


Host = hosting.Host[Match]
