"""Guess Who: plays the computer's part, and asks whoever is next."""

from voicegame.host import board_talk, dealing, forbidden, general, timing
from voicegame.host import guess_who_moves as moves
from voicegame.host.events import Expect
from voicegame.host.turn import Turn
from voicegame.language.names import spoken_names
from voicegame.language.phrasing import join, trait_phrases
from voicegame.rules.guess_who import SERIES
from voicegame.rules.players import COMPUTER


def welcome(turn: Turn) -> None:
    setup = turn.guess_who.setup
    if turn.state.practice:
        turn.say("guess_who.practice", count=len(setup.cast.names), names=join(list(setup.cast.names)))
    else:
        turn.say("guess_who.welcome")
    if setup.series:
        turn.add("guess_who.series", wins=SERIES)
    dealing.deal(turn, setup.players[0])
    if turn.state.practice:
        board_talk.suggest(turn)


def recap(turn: Turn) -> None:
    game = turn.guess_who
    turn.say("guess_who.back")
    if game.setup.people:
        board_talk.score(turn)
        return
    if game.setup.series:
        board_talk.series_score(turn)
    dealing.tell_card(turn, fresh=False)
    if any(clue.asker != COMPUTER for clue in game.clues):
        board_talk.what_was_asked(turn, game.other(COMPUTER))
        board_talk.who_is_left(turn, game.other(COMPUTER), names_too=False)


def prompt(turn: Turn) -> None:
    game = turn.guess_who
    if turn.state.aside == "challenge":
        turn.say("common.ruling")
        turn.listen("confirm", game.waiting_for, timing.NUDGE, phrases=general.phrases(turn, "common.phrases_ruling"))
    elif game.finished:
        turn.set(scene="ended")
    elif game.phase in ("deal", "over"):
        dealing.deal(turn, game.other(game.winner) if game.winner else game.setup.players[0])
    elif game.waiting_for != COMPUTER:
        _ask_person(turn)
    elif game.phase == "question":
        moves.computer_moves(turn)
    else:
        moves.answer(turn, bool(game.truth()))


def _ask_person(turn: Turn) -> None:
    game = turn.guess_who
    cast, player = game.setup.cast, game.waiting_for
    expect: Expect = "answer"
    phrases = general.phrases(turn, "guess_who.phrases_answer")
    likely: tuple[str, ...] = phrases[:2]
    match game.phase:
        case "question":
            expect, likely = "question", board_talk.good_questions(turn, player)
            _offer_turn(turn)
            commands = general.phrases(turn, "guess_who.phrases_question") + general.phrases(
                turn, "common.phrases_anywhere"
            )
            phrases = (*spoken_names(cast), *trait_phrases(cast), *commands)
        case "answer":
            _put(turn, moves.open_question(turn))
        case "confirm":
            expect, phrases = "confirm", general.phrases(turn, "guess_who.phrases_confirm")
            likely = phrases[:1]
            flipped = game.guess not in board_talk.spoken_board(game, player)
            turn.say("guess_who.confirm_flipped" if flipped else "guess_who.confirm", name=game.guess)
        case "verdict":
            _put(turn, turn.phrase("guess_who.my_guess", name=game.guess))
        case _:
            expect, phrases, likely = "command", spoken_names(cast), ()
            _put(turn, turn.phrase("guess_who.who_was_it" if game.guess else "guess_who.nobody_fits"))
    seconds = turn.nudge_after(player)
    turn.listen(expect, player, seconds, phrases=phrases, likely=likely, forbidden=forbidden.in_force(turn))


def _put(turn: Turn, question: str) -> None:
    """In a line of its own, so that only speech that begins after it does can be its answer."""
    if turn.guess_who.setup.people:
        turn.say("guess_who.put_to", name=turn.name(turn.guess_who.waiting_for), question=question)
    else:
        turn.speak(question)


def _offer_turn(turn: Turn) -> None:
    game = turn.guess_who
    baited = forbidden.baits(turn)
    again = bool(game.clues) and game.clues[-1].asker == game.turn
    turn.set(baited=baited)
    fresh = turn.noted("answered", "dealt", "undone") or turn.state.listen.expect != "question"
    if game.setup.people and not turn.invited:
        turn.add("guess_who.turn_for", name=turn.name(game.turn))
    elif not turn.invited:
        turn.add(("guess_who.your_extra_turn" if again else "guess_who.your_turn") if fresh else "guess_who.ask_again")
    if baited:
        turn.add("guess_who.bait")
    turn.ring("turn")
