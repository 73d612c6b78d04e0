"""The rules that it adds to Guess Who's: a fault gives the other side an extra turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from voicegame.games.guess_who import rules
from voicegame.games.guess_who.rules import Asked, Dealt, Interlude, Move
from voicegame.players import COMPUTER, IllegalMove


@dataclass(frozen=True)
class Answered(rules.Answered):
    # The computer said a forbidden word on purpose, and can be caught.
    slip: bool = False


@dataclass(frozen=True)
class Faulted(Interlude):
    kind: Literal["forbidden", "repeat"]


StoredMove = Answered | Faulted | rules.PlainMove


@dataclass(frozen=True)
class Rules(rules.Rules):
    extra_turns: Mapping[str, int] = field(default_factory=dict)
    last_words: Mapping[str, str] = field(default_factory=dict)
    slipped: bool = False

    def pardon(self) -> Self | None:
        """Unring the bell for a person's latest words. What they asked or answered stands."""
        since: list[Move] = []
        for index in reversed(range(len(self.moves))):
            move = self.moves[index]
            if isinstance(move, Faulted) and move.player != COMPUTER:
                # A question that the computer has only just put may be its extra turn.
                if since and isinstance(since[-1], Asked) and since[-1].player == COMPUTER:
                    since.pop()
                if sum(m.player != COMPUTER for m in since if not isinstance(m, Dealt)) > 1:
                    break
                return self.replay([*self.moves[:index], *since])
            if not isinstance(move, Asked | Answered):
                break
            since.insert(0, move)
        return None

    def follow(self, move: Move) -> Self:
        if isinstance(move, Faulted):
            if self.phase not in ("question", "answer") or move.player not in self.setup.players:
                raise IllegalMove(move)
            return replace(self._extra_turn(self.other(move.player), 1), slipped=False)
        after = super().follow(move)
        if isinstance(move, Asked):
            return replace(after, slipped=self.slipped and move.player == COMPUTER)
        if not isinstance(move, Answered):
            return after
        after = replace(after, last_words={**self.last_words, move.player: move.words}, slipped=move.slip)
        again = after.phase == "question" and self.extra_turns.get(self.turn, 0)
        return replace(after._extra_turn(self.turn, -1), turn=self.turn) if again else after

    def _extra_turn(self, player: str, more: int) -> Self:
        return replace(self, extra_turns={**self.extra_turns, player: self.extra_turns.get(player, 0) + more})
