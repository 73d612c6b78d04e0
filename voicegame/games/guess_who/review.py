"""Guess Who: "where did I go wrong?", once a game is over. Advice uses only what the player knew at the time."""

from itertools import takewhile
from typing import Any

from voicegame.games.guess_who.board_talk import player_name, ruling_out, whose_card
from voicegame.games.guess_who.cast import Board
from voicegame.games.guess_who.opponent import splits
from voicegame.games.guess_who.questions.phrasing import ask, predicate
from voicegame.games.guess_who.rules import Clue, Conceded, Dealt, Interlude, Move, Rules, Skipped
from voicegame.host.host import Host as AnyHost
from voicegame.players import YOU

# A question is weak if it ruled out no more than this share of what the best one was sure to.
WEAK = 0.6


def review(host: AnyHost[Any], rules: Rules) -> None:
    """Between two people, it speaks to the loser."""
    if rules.phase == "over":
        host.speak(_verdict(host, rules))
    elif earlier := _game_before(rules):
        host.say("guess_who.review_earlier", words=_verdict(host, earlier))
    else:
        host.say("guess_who.review_unfinished")


def _game_before(rules: Rules) -> Rules | None:
    """In a series, the next game is dealt as soon as one ends."""
    deals = (at for at in reversed(range(len(rules.moves))) if isinstance(rules.moves[at], Dealt))
    return next((game for at in deals if (game := rules.replay(rules.moves[:at])).phase == "over"), None)


def _verdict(host: AnyHost[Any], rules: Rules) -> str:
    if rules.setup.people:
        loser = rules.other(rules.winner)
        return host.phrase("guess_who.review_for", name=player_name(rules, loser), words=_loss(host, rules, loser))
    if rules.winner != YOU:
        return _loss(host, rules, YOU)
    if slip := _misfit(host, rules, YOU, own=True):
        return host.phrase("guess_who.review_won_despite", words=slip)
    if rules.guess and rules.turn == YOU and len(rules.board(YOU)) > 1:
        return host.phrase("guess_who.review_won_gamble", count=len(rules.board(YOU)))
    return host.phrase("guess_who.review_won")


def _loss(host: AnyHost[Any], rules: Rules, player: str) -> str:
    moves, board = _last_game(rules), rules.board(player)
    if any(isinstance(move, Conceded) for move in moves):
        if len(board) == 1:
            return host.phrase("guess_who.review_gave_up_one", name=min(board))
        return _with_advice(host, rules, board, host.phrase("guess_who.review_gave_up", count=len(board)))
    if not rules.guess:
        # This player's answers left the other's board empty.
        return _misfit(host, rules, player, own=True) or host.phrase("guess_who.review_must_have_misspoken")
    if rules.turn == player:
        return _wrong_guess(host, rules, player)
    if weak := _misfit(host, rules, rules.winner, own=False) or _weak_question(host, rules, player):
        return weak
    rival = _rival(host, rules, player)
    if not any(clue.asker == player for clue in rules.clues):
        return host.phrase("guess_who.review_no_questions", rival=rival)
    lost_turn = any(isinstance(move, Skipped | Interlude) and move.player == player for move in moves)
    return host.phrase("guess_who.review_lost_turns" if lost_turn else "guess_who.review_blameless", rival=rival)


def _last_game(rules: Rules) -> list[Move]:
    return list(takewhile(lambda move: not isinstance(move, Dealt), reversed(rules.moves)))


def _rival(host: AnyHost[Any], rules: Rules, player: str) -> str:
    return player_name(rules, rules.other(player)) if rules.setup.people else host.phrase("guess_who.review_me")


def _wrong_guess(host: AnyHost[Any], rules: Rules, player: str) -> str:
    cast, board, holder = rules.setup.cast, rules.board(player), rules.other(player)
    if rules.dealt and rules.guess == rules.held[player]:
        return host.phrase("guess_who.review_own_card", name=rules.guess)
    # After a wrong answer, no guess from the board could have been right.
    if misled := _misfit(host, rules, holder, own=False):
        return misled
    if clue := ruling_out(rules, player, rules.guess):
        whose, has = whose_card(host, rules, holder), predicate(clue.question, clue.yes, cast)
        return host.phrase("guess_who.review_ruled_out", name=rules.guess, whose=whose, has=has)
    if len(board) == 1:
        return host.phrase("guess_who.review_must_be_misled", name=rules.guess)
    if not splits(cast, board):
        return host.phrase("guess_who.review_alike", count=len(board))
    if len(rules.board(holder)) == 1:
        return host.phrase("guess_who.review_fair_gamble", count=len(board), rival=_rival(host, rules, player))
    return _with_advice(host, rules, board, host.phrase("guess_who.review_gamble", count=len(board)))


def _misfit(host: AnyHost[Any], rules: Rules, holder: str, own: bool) -> str:
    """The first answer that doesn't fit a secret card, if that has been shown."""
    if not (misfits := rules.misfits(holder)):
        return ""
    clue = misfits[0]
    said, true = (predicate(clue.question, truth, rules.setup.cast) for truth in (clue.yes, not clue.yes))
    key = "guess_who.review_misspoke" if own else "guess_who.review_misled"
    return host.phrase(key, whose=whose_card(host, rules, holder), said=said, name=rules.held[holder], true=true)


def _with_advice(host: AnyHost[Any], rules: Rules, board: Board, words: str) -> str:
    """Adds the question that would have helped most."""
    useful = splits(rules.setup.cast, board)
    if (best := next(iter(useful), None)) is None:
        return words
    most = max(useful[best], len(board) - useful[best])
    key = "guess_who.review_settles" if most == 1 else "guess_who.review_narrows"
    return f"{words} {host.phrase(key, count=most, question=ask(best, rules.setup.cast))}"


def _weak_question(host: AnyHost[Any], rules: Rules, player: str) -> str:
    """The question that did most harm. A long shot that came off did none."""
    cast = rules.setup.cast
    board = cast.everyone - ({rules.held[player]} if rules.dealt else set())
    weak: list[tuple[float, Clue, Board]] = []
    for clue in (clue for clue in rules.clues if clue.asker == player):
        if len(board) == 1:
            return host.phrase("guess_who.review_could_guess", name=min(board))
        best = max((min(count, len(board) - count) for count in splits(cast, board).values()), default=0)
        gone = len(board - rules.fitting(clue))
        if best and gone <= WEAK * best:
            weak.append((gone / best, clue, board))
        board &= rules.fitting(clue)
    if not weak:
        return ""
    _, clue, board = min(weak, key=lambda each: each[0])
    gone, better = len(board - rules.fitting(clue)), ask(next(iter(splits(cast, board))), cast)
    key = "guess_who.review_weak" if gone else "guess_who.review_wasted"
    return host.phrase(key, question=ask(clue.question, cast), gone=gone, count=len(board), better=better)
