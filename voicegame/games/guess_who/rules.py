"""Guess Who: a set-up, and the moves made since."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Literal, Self

from voicegame.games.guess_who.cast import Among, Board, Cast, Question
from voicegame.host.settings import Level
from voicegame.players import COMPUTER, YOU, IllegalMove, Player

SERIES = 5

Phase = Literal["deal", "question", "answer", "confirm", "verdict", "inquest", "over"]


@dataclass(frozen=True)
class Setup:
    cast: Cast
    # Two people, or none when one person plays the computer.
    people: tuple[Player, ...] = ()
    level: Level = "normal"
    series: bool = False
    # Everybody who was seated at the start, if more than the two.
    table: tuple[Player, ...] = ()
    # The games that win a series.
    wins: int = SERIES

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(person.colour for person in self.people) or (YOU, COMPUTER)


@dataclass(frozen=True)
class Dealt:
    """Starts a game, or starts afresh. `held` is in the order of the players; None is a character picked in secret."""

    held: tuple[str | None, ...]
    first: str


@dataclass(frozen=True)
class Asked:
    player: str
    question: Question


@dataclass(frozen=True)
class Answered:
    player: str
    yes: bool
    words: str = ""


@dataclass(frozen=True)
class Proposed:
    """A guess that is yet to be confirmed."""

    player: str
    character: str


@dataclass(frozen=True)
class Guessed:
    player: str
    character: str


@dataclass(frozen=True)
class Denied:
    """The holder of a secret card says that the guess is wrong."""

    player: str


@dataclass(frozen=True)
class Revealed:
    """A secret card is shown, or (None) its holder won't say."""

    player: str
    character: str | None


@dataclass(frozen=True)
class Interlude:
    """For a game built on this one: a move that takes no turn, and is undone with the player's next."""

    player: str


@dataclass(frozen=True)
class Seated:
    """Everybody at the table from now on. The match keeps its two colours, whoever sits at them."""

    table: tuple[Player, ...]
    player: str = ""


@dataclass(frozen=True)
class Skipped:
    player: str


@dataclass(frozen=True)
class Conceded:
    player: str


PlainMove = Seated | Skipped | Conceded | Dealt | Asked | Answered | Proposed | Guessed | Denied | Revealed
Move = PlainMove | Interlude


@dataclass(frozen=True)
class Clue:
    asker: str
    question: Question
    yes: bool


@dataclass(frozen=True)
class Rules:
    setup: Setup
    moves: tuple[Move, ...] = ()
    score: Mapping[str, int] = field(default_factory=dict)
    # The rest is about the game in hand.
    phase: Phase = "deal"
    held: Mapping[str, str | None] = field(default_factory=dict)
    dealt: bool = False
    first: str = ""
    turn: str = ""
    question: Question | None = None
    guess: str = ""
    clues: tuple[Clue, ...] = ()
    winner: str = ""
    seated: tuple[Player, ...] | None = None
    # What each player's clues leave, kept as they come so that a long game gets no slower.
    narrowed: Mapping[str, Board] = field(default_factory=dict)

    @property
    def table(self) -> tuple[Player, ...]:
        return (self.setup.table or self.setup.people) if self.seated is None else self.seated

    @property
    def people(self) -> tuple[Player, ...]:
        seats = {player.colour: player for player in self.table}
        return tuple(seats.get(person.colour, Player(person.colour)) for person in self.setup.people)

    def other(self, player: str) -> str:
        one, two = self.setup.players
        return two if player == one else one

    @property
    def waiting_for(self) -> str:
        return self.turn if self.phase in ("question", "confirm") else self.other(self.turn)

    @property
    def champion(self) -> str:
        return self.winner if self.setup.series and self.score.get(self.winner) == self.setup.wins else ""

    @property
    def finished(self) -> bool:
        return self.phase == "over" and (not self.setup.series or bool(self.champion))

    def public_board(self, player: str) -> Board:
        """What anyone who heard the questions and answers can tell of this player's board."""
        return self.narrowed.get(player, self.setup.cast.everyone)

    def board(self, player: str) -> Board:
        """It lacks the player's own card when both came from one deck, so it is for that player alone."""
        return self.public_board(player) - ({self.held[player]} if self.dealt else set())

    def truth(self) -> bool | None:
        """What the dealer knows of the open question: None for a card picked in secret."""
        character = self.held[self.other(self.turn)]
        return (
            None if character is None or self.question is None else character in self.setup.cast.fitting(self.question)
        )

    def misfits(self, player: str) -> list[Clue]:
        """The answers by this player that don't fit the card now shown."""
        character = self.held[player]
        return [c for c in self.clues if character and c.asker != player and character not in self.fitting(c)]

    def play(self, move: Move) -> Self:
        return replace(self.follow(move), moves=(*self.moves, move))

    def replay(self, moves: Iterable[Move]) -> Self:
        return reduce(type(self).play, moves, type(self)(self.setup))

    def undo(self) -> Self | None:
        """Take back the last thing that a person did, and all that came of it. Never a deal, so never a reveal."""
        for index in reversed(range(len(self.moves))):
            move = self.moves[index]
            if isinstance(move, Dealt) or self.phase == "over":
                break
            if move.player != COMPUTER and not isinstance(move, Interlude):
                while isinstance(before := self.moves[index - 1], Interlude) and before.player == move.player:
                    index -= 1
                return self.replay(self.moves[:index])
        return None

    def fitting(self, clue: Clue) -> Board:
        fitting = self.setup.cast.fitting(clue.question)
        return fitting if clue.yes else self.setup.cast.everyone - fitting

    def follow(self, move: Move) -> Self:
        """What comes of a move, before it is recorded."""
        if isinstance(move, Dealt):
            return self._deal(move)
        if isinstance(move, Seated):
            return replace(self, seated=move.table)
        if isinstance(move, Conceded) and self.phase in ("question", "answer", "confirm") and move.player in self.held:
            return replace(self, guess="")._end(move.player != self.turn)
        if move.player == self.waiting_for and self._names_known(move):
            match self.phase, move:
                case "question", Asked():
                    return replace(self, phase="answer", question=move.question)
                case "question", Skipped():
                    return replace(self, turn=self.other(self.turn))
                case "question", Proposed():
                    return replace(self, phase="confirm", guess=move.character)
                case "question", Guessed() if move.player == COMPUTER:
                    return self._guess(move.character)
                case "confirm", Guessed() if move.character == self.guess:
                    return self._guess(move.character)
                case "answer", Answered() if self.truth() in (None, move.yes):
                    return self._answer(move)
                case "verdict", Denied():
                    return replace(self, phase="inquest")
                case "verdict" | "inquest", Revealed():
                    return self._reveal(move)
        raise IllegalMove(move)

    def _names_known(self, move: Move) -> bool:
        name = move.character if isinstance(move, Proposed | Guessed | Revealed) else None
        return name is None or name in self.setup.cast.everyone

    def _deal(self, move: Dealt) -> Self:
        known = [character for character in move.held if character is not None]
        legal = len(move.held) == 2 and self.setup.cast.everyone.issuperset(known) and len(set(known)) == len(known)
        if self.finished or move.first not in self.setup.players or not legal:
            raise IllegalMove(move)
        held = dict(zip(self.setup.players, move.held, strict=True))
        fresh = type(self)(self.setup, (), self.score, "question", held, len(known) == 2, move.first, move.first)
        return replace(fresh, seated=self.seated)

    def _answer(self, move: Answered) -> Self:
        assert self.question is not None
        clue = Clue(self.turn, self.question, move.yes)
        narrowed = {**self.narrowed, self.turn: self.public_board(self.turn) & self.fitting(clue)}
        after = replace(self, phase="question", question=None, clues=(*self.clues, clue), narrowed=narrowed)
        return replace(after, turn=move.player) if after.board(self.turn) else replace(after, phase="inquest")

    def _guess(self, character: str) -> Self:
        after = replace(self, guess=character, question=Among((character,)), phase="verdict")
        right = after.truth()
        return after if right is None else after._end(right)

    def _reveal(self, move: Revealed) -> Self:
        after = replace(self, held={**self.held, move.player: move.character})
        # With no guess, wrong answers emptied the asker's board, and that is not the asker's fault.
        return after._end(not self.guess or move.character == self.guess)

    def _end(self, won: bool) -> Self:
        winner = self.turn if won else self.other(self.turn)
        return replace(self, phase="over", winner=winner, score={**self.score, winner: self.score.get(winner, 0) + 1})
