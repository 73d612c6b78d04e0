"""Guess Who: makes each move, logs it, and says what came of it."""

from voicegame.games.guess_who import board_talk, dealing
from voicegame.games.guess_who.cast import Question
from voicegame.games.guess_who.match import Host
from voicegame.games.guess_who.opponent import choose, view_of
from voicegame.games.guess_who.order import Order
from voicegame.games.guess_who.questions.phrasing import ask, fact, predicate
from voicegame.games.guess_who.rules import Answered, Asked, Conceded, Guessed, Move, Revealed
from voicegame.players import COMPUTER, YOU

MOST_MISFITS = 2
# A question is lucky when it leaves less than one in so many, and a race is close when both boards are down to this.
LUCKY, CLOSE = 3, 4


def play(host: Host, move: Move) -> None:
    host.match = host.match.play(move)


def put_question(host: Host, question: Question) -> None:
    rules = host.match.rules
    cast = rules.setup.cast
    play(host, Asked(rules.turn, question))
    host.note("asked", player=rules.turn, yes_for=cast.in_order(cast.fitting(question)))


def answer(host: Host, yes: bool, words: str = "") -> None:
    """The open question is answered, by whoever it was put to."""
    rules = host.match.rules
    assert rules.question is not None
    cast, player = rules.setup.cast, rules.waiting_for
    before = board_talk.spoken_board(rules, rules.turn)
    play(host, host.match.answer(host, Answered(player, yes, words)))
    host.note("answered", player=player, answer="yes" if yes else "no")
    short, long = fact(rules.question, yes, cast), predicate(rules.question, yes, cast)
    if player == COMPUTER:
        host.match.says_answer(host, yes, short, long)
    elif words:
        host.say("guess_who.noted", fact=short, has=long)
    if rules.turn != COMPUTER:
        board_talk.after_flip(host, rules.turn, before, host.order(Order).own_board)
        _notice(host, len(before), rules.turn)


def _notice(host: Host, before: int, asker: str) -> None:
    """Only from what anybody at the table has heard."""
    rules = host.match.rules
    left, rival = (len(board_talk.spoken_board(rules, player)) for player in (asker, rules.other(asker)))
    if left and before >= LUCKY * left + 2:
        host.quip("guess_who.lucky")
    elif before > CLOSE >= max(left, rival) and left:
        host.quip("guess_who.close_race")


def computer_moves(host: Host) -> None:
    rules = host.match.rules
    move = choose(view_of(rules, COMPUTER), rules.setup.level, host.chance("opponent"))
    if isinstance(move, str):
        host.say("guess_who.i_know" if len(rules.board(COMPUTER)) == 1 else "guess_who.i_gamble")
        guess(host, move)
    else:
        again = bool(rules.clues) and rules.clues[-1].asker == COMPUTER
        put_question(host, move)
        host.say("guess_who.my_extra_turn" if again else "guess_who.my_turn")


def guess(host: Host, character: str) -> None:
    player = host.match.rules.turn
    play(host, Guessed(player, character))
    host.note("guessed", player=player, character=character)
    if host.match.rules.phase == "over":
        if player == COMPUTER:
            host.add("guess_who.my_guess", name=character)
        _announce(host)


def concede(host: Host, player: str) -> None:
    play(host, Conceded(player))
    host.say("guess_who.conceded")
    _announce(host)


def reveal(host: Host, character: str | None) -> None:
    player = host.match.rules.waiting_for
    play(host, Revealed(player, character))
    rules = host.match.rules
    cast = rules.setup.cast
    if character and character != rules.guess:
        misfits = rules.misfits(player)
        for clue in misfits[:MOST_MISFITS]:
            said, true = (predicate(clue.question, truth, cast) for truth in (clue.yes, not clue.yes))
            host.say("guess_who.misfit", said=said, name=character, true=true)
        if not misfits:
            host.say("guess_who.all_fitted", name=character)
    _announce(host)


def open_question(host: Host) -> str:
    rules = host.match.rules
    assert rules.question is not None
    return ask(rules.question, rules.setup.cast, len(rules.moves) // 2 + host.talk.misses + host.talk.silences)


def _announce(host: Host) -> None:
    rules = host.match.rules
    host.note("won", player=rules.winner)
    host.ring("win")
    holder = rules.other(rules.turn)
    if rules.guess and rules.winner == rules.turn:
        host.say("guess_who.right", name=rules.guess)
    elif rules.guess and (rules.dealt or holder == COMPUTER):
        host.say("guess_who.wrong", name=rules.guess)
    if rules.winner == holder and rules.misfits(holder):
        host.add("guess_who.wins_anyway", name=host.name(holder) if rules.setup.people else YOU)
    elif rules.setup.people:
        host.add("guess_who.wins", name=host.name(rules.winner))
    else:
        host.add("guess_who.you_win" if rules.winner == YOU else "guess_who.i_win")
    if rules.guess and rules.turn != COMPUTER and len(rules.board(rules.turn)) > 1:
        host.quip("guess_who.gamble_won" if rules.winner == rules.turn else "guess_who.gamble_lost")
    for player, character in rules.held.items():
        just_named = player != rules.turn and (character == rules.guess or not (rules.dealt or player == COMPUTER))
        if character and not just_named:
            key = {YOU: "guess_who.yours_was", COMPUTER: "guess_who.mine_was"}.get(player, "guess_who.theirs_was")
            host.add(key, name=character, player=host.name(player))
    if rules.setup.series:
        board_talk.series_score(host)
    if rules.champion:
        host.note("champion", player=rules.champion)
        key = {YOU: "guess_who.you_champion", COMPUTER: "guess_who.i_champion"}.get(
            rules.champion, "guess_who.champion"
        )
        host.say(key, name=host.name(rules.champion))
    elif not rules.finished:
        host.say("guess_who.next_game")
        dealing.deal(host, rules.other(rules.winner))
