"""Guess Who: plays the computer's part, and asks whoever is next."""

from voicegame.games.guess_who import board_talk, dealing, moves
from voicegame.games.guess_who.match import Host
from voicegame.games.guess_who.order import Order
from voicegame.games.guess_who.questions.names import spoken_names
from voicegame.games.guess_who.questions.phrasing import trait_phrases
from voicegame.host.events import Expect
from voicegame.language.words import join
from voicegame.players import COMPUTER


def welcome(host: Host) -> None:
    setup = host.match.rules.setup
    if host.playing.practice:
        host.say("guess_who.practice", count=len(setup.cast.names), names=join(list(setup.cast.names)))
    else:
        host.say("guess_who.welcome")
        if host.talk.told["guess_who.welcome"] > 1:
            host.quip("guess_who.rematch")
    if setup.series:
        host.add("guess_who.series", wins=setup.wins)
    dealing.deal(host, setup.players[0])
    if host.playing.practice:
        board_talk.suggest(host)


def recap(host: Host) -> None:
    rules = host.match.rules
    host.order(Order).follow(host, rules.setup, secret=not rules.setup.people and not rules.dealt)
    host.say("guess_who.back")
    if rules.setup.people:
        board_talk.score(host)
        return
    if rules.setup.series:
        board_talk.series_score(host)
    dealing.tell_character(host, fresh=False)
    if any(clue.asker != COMPUTER for clue in rules.clues):
        board_talk.what_was_asked(host, rules.other(COMPUTER))
        board_talk.who_is_left(host, rules.other(COMPUTER), names_too=False)


def prompt(host: Host) -> None:
    rules = host.match.rules
    if rules.finished:
        host.finished = True
    elif rules.phase in ("deal", "over"):
        dealing.deal(host, rules.other(rules.winner) if rules.winner else rules.setup.players[0])
    elif rules.waiting_for != COMPUTER:
        _ask_person(host)
    elif rules.phase == "question":
        moves.computer_moves(host)
    else:
        moves.answer(host, bool(rules.truth()))


def _ask_person(host: Host) -> None:
    rules = host.match.rules
    cast, player = rules.setup.cast, rules.waiting_for
    expect: Expect = "answer"
    phrases = host.listed("guess_who.phrases_answer")
    likely: tuple[str, ...] = phrases[:2]
    match rules.phase:
        case "question":
            expect, likely = "question", board_talk.good_questions(host, player)
            _offer_turn(host)
            commands = host.listed("guess_who.phrases_question", "common.phrases_anywhere")
            phrases = (*spoken_names(cast), *trait_phrases(cast), *commands)
        case "answer":
            _put(host, moves.open_question(host))
        case "confirm":
            expect, phrases = "confirm", host.listed("guess_who.phrases_confirm")
            likely = phrases[:1]
            flipped = rules.guess not in board_talk.spoken_board(rules, player)
            host.say("guess_who.confirm_flipped" if flipped else "guess_who.confirm", name=rules.guess)
        case "verdict":
            _put(host, host.phrase("guess_who.my_guess", name=rules.guess))
        case _:
            expect, phrases, likely = "command", spoken_names(cast), ()
            _put(host, host.phrase("guess_who.who_was_it" if rules.guess else "guess_who.nobody_fits"))
    seconds = host.nudge_after(player)
    host.listen(expect, player, seconds, phrases=phrases, likely=likely, forbidden=host.match.forbidden)


def _put(host: Host, question: str) -> None:
    """In a line of its own, so that only speech that begins after it does can be its answer."""
    if host.match.rules.setup.people:
        host.say("guess_who.put_to", name=host.name(host.match.rules.waiting_for), question=question)
    else:
        host.speak(question)


def _offer_turn(host: Host) -> None:
    rules = host.match.rules
    again = bool(rules.clues) and rules.clues[-1].asker == rules.turn
    fresh = host.noted("answered", "dealt", "undone") or host.talk.listen.expect != "question"
    if rules.setup.people and not host.invited:
        seat, taken = host.seats.player(rules.turn), sum(clue.asker == rules.turn for clue in rules.clues)
        host.add("guess_who.turn_for", name=host.called(seat.on_turn(taken)) if seat else host.name(rules.turn))
    elif not host.invited:
        host.add(("guess_who.your_extra_turn" if again else "guess_who.your_turn") if fresh else "guess_who.ask_again")
    host.match.offer_turn(host)
    host.ring("turn")
