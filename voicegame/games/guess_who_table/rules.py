"""One card, one board, and a turn that goes round. The whole table is Guess Who's `YOU`, so the board is told alike."""

from dataclasses import dataclass, replace
from typing import Self

from voicegame.games.guess_who import rules
from voicegame.games.guess_who.cast import Among, Question
from voicegame.games.guess_who.rules import Asked, Clue, Conceded, Dealt, Guessed, Move, Proposed, Seated, Skipped
from voicegame.host.records import seats_apart
from voicegame.players import COMPUTER, YOU, IllegalMove, Player

StoredMove = Seated | Skipped | Conceded | Dealt | Asked | Proposed | Guessed


@dataclass(frozen=True)
class Rules(rules.Rules):
    # Whose turn it is, who asked last and may still guess, and whose guess is being confirmed or ended the game.
    up: str = ""
    asker: str = ""
    guesser: str = ""
    out: tuple[str, ...] = ()
    missing: frozenset[str] = frozenset()
    # For each question: who asked it, and how many faces it flipped.
    flips: tuple[tuple[str, int], ...] = ()

    @property
    def people(self) -> tuple[Player, ...]:
        return self.table

    @property
    def still_in(self) -> tuple[str, ...]:
        return tuple(player.colour for player in self.table if player.colour not in self.out)

    @property
    def may_guess(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(colour for colour in (self.up, self.asker) if colour in self.still_in))

    @property
    def claimant(self) -> str:
        """Whoever has just left one face. A guess with no name to it is theirs."""
        return self.asker if self.asker in self.may_guess[1:] and len(self.board(YOU)) == 1 else ""

    @property
    def waiting_for(self) -> str:
        return self.guesser if self.phase == "confirm" else self.up

    @property
    def card(self) -> str:
        return self.held.get(COMPUTER) or ""

    def withdrawn(self) -> Self:
        """Without the guess that is yet to be confirmed."""
        at = max(at for at, move in enumerate(self.moves) if isinstance(move, Proposed))
        return self.replay((*self.moves[:at], *self.moves[at + 1 :]))

    def undo(self) -> Self | None:
        earlier = super().undo()
        # A wrong guess goes with its proposal, or the same guess would be asked about again.
        guessed = earlier is not None and isinstance(self.moves[-1], Guessed)
        return earlier.withdrawn() if earlier and guessed else earlier

    def follow(self, move: Move) -> Self:
        everyone, playing = self.setup.cast.everyone, self.phase in ("question", "confirm")
        match move:
            case Dealt((None, str(card)), first) if card in everyone and not self.finished and first in self.still_in:
                held = {YOU: None, COMPUTER: card}
                return type(self)(self.setup, phase="question", held=held, turn=YOU, up=first, seated=self.seated)
            case Seated(table) if seats_apart(table):
                return self._seat(table)
            case Conceded() if playing:
                return replace(self, phase="over", winner=COMPUTER, guess="")
            case Skipped(player) if self.phase == "question" and player == self.claimant != "":
                return replace(self, asker="")
            case Skipped(player) if self.phase == "question" and player in self.still_in:
                missed = replace(self, missing=self.missing | {player})
                return replace(self, asker="")._pass_on() if player == self.up else missed
            case Asked(player, question) if self.phase == "question" and player == self.up:
                after = self._learn(question)
                flips = (*self.flips, (player, len(self.board(YOU)) - len(after.board(YOU))))
                return replace(after, asker=player, flips=flips)._pass_on()
            case Proposed(player, name) if self.phase == "question" and player in self.may_guess and name in everyone:
                return replace(self, phase="confirm", guess=name, guesser=player)
            case Guessed(player, name) if self.phase == "confirm" and (player, name) == (self.guesser, self.guess):
                return replace(self, phase="over", winner=player) if name == self.card else self._put_out(player)
        raise IllegalMove(move)

    def _learn(self, question: Question) -> Self:
        clue = Clue(YOU, question, self.card in self.setup.cast.fitting(question))
        return replace(self, clues=(*self.clues, clue), narrowed={YOU: self.board(YOU) & self.fitting(clue)})

    def _put_out(self, player: str) -> Self:
        after = replace(
            self._learn(Among((self.guess,))), phase="question", guess="", asker="", out=(*self.out, player)
        )
        return after._pass_on() if player == self.up else after

    def _pass_on(self) -> Self:
        if not self.still_in:
            return replace(self, phase="over", winner=COMPUTER)
        colours = [player.colour for player in self.table]
        following = colours[(colours.index(self.up) + 1) % len(colours)]
        after = replace(self, up=following, missing=self.missing - {following})
        return after._pass_on() if following in (*self.out, *self.missing) else after

    def _seat(self, table: tuple[Player, ...]) -> Self:
        before, now = [player.colour for player in self.table], [player.colour for player in table]
        after = replace(self, seated=table, out=tuple(colour for colour in self.out if colour in now))
        if self.phase not in ("question", "confirm"):
            return after
        if self.guesser not in now:
            after = replace(after, phase="question", guess="")
        if not after.still_in:
            return replace(after, phase="over", winner=COMPUTER, guess="")
        at = before.index(self.up)
        return replace(after, up=next(each for each in (*before[at:], *before[:at], *now) if each in after.still_in))
