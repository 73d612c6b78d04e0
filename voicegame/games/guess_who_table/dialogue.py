"""The turns: who is asked, and what comes of a question or a guess."""

from dataclasses import replace

from voicegame.games.guess_who import board_talk, dialogue
from voicegame.games.guess_who.cast import Question
from voicegame.games.guess_who.moves import LUCKY, play
from voicegame.games.guess_who.order import Order
from voicegame.games.guess_who.questions.names import spoken_names
from voicegame.games.guess_who.questions.phrasing import fact, predicate, trait_phrases
from voicegame.games.guess_who.rules import Asked, Dealt, Guessed, Proposed, Seated, Skipped
from voicegame.games.guess_who_table.match import Host
from voicegame.games.guess_who_table.rules import Rules
from voicegame.host import timing
from voicegame.host.events import Cue, GameEvent, Heard, Reseated
from voicegame.language.replies import read_answer
from voicegame.language.words import join
from voicegame.players import COMPUTER, YOU


def step(host: Host, event: GameEvent) -> None:
    rules: Rules = host.match.rules
    match event:
        case Heard():
            _hear(host, event)
        case Reseated(table):
            play(host, Seated(table))
            if host.match.rules.finished and not rules.finished:
                announce(host)
        case Cue.BEGUN:
            again = "guess_who_table.welcome" in host.talk.told
            host.say("guess_who_table.welcome_again" if again else "guess_who_table.welcome")
            # The youngest goes first.
            deal(host, min(rules.table, key=lambda player: player.age != "child").colour)
        case Cue.RESUMED:
            host.match.welcome_back(host)
            if rules.clues:
                board_talk.what_was_asked(host, YOU)
                score(host)
        case Cue.TIMED_OUT if host.talk.silences == timing.NUDGES - 1 and len(rules.still_in) > 1:
            # Nobody keeps the others waiting.
            host.count_silence()
            withdraw(host)
            if rules.phase == "question":
                play(host, Skipped(silent := rules.claimant or rules.up))
                host.say("guess_who_table.moving_on", name=host.name(silent))
        case Cue.TIMED_OUT:
            host.nudge()
            if host.talk.silences == 1 and rules.phase == "question":
                board_talk.suggest(host)
        case Cue.NOISE:
            dialogue.noise(host)
        case Cue.MISSED:
            dialogue.miss(host)


def deal(host: Host, first: str) -> None:
    rules: Rules = host.match.rules
    card = host.chance("deal").choice([name for name in rules.setup.cast.names if name != rules.card])
    host.match = type(host.match)(rules.play(Dealt((None, card), first)))
    host.note("dealt", player=COMPUTER, character=card)


def prompt(host: Host) -> None:
    rules: Rules = host.match.rules
    cast, board, player = rules.setup.cast, rules.board(YOU), rules.waiting_for
    if rules.finished:
        host.finished = True
    elif rules.phase == "deal":
        deal(host, rules.still_in[0])
    elif rules.phase == "confirm":
        safe = "guess_who_table.confirm_sure" if len(board) == 1 else "guess_who_table.confirm"
        key = safe if rules.guess in board else "guess_who_table.confirm_flipped"
        host.say(key, player=host.name(player), name=rules.guess)
        phrases = host.listed("guess_who.phrases_confirm")
        others = (host.name(colour) for colour in rules.may_guess if colour != player)
        host.listen("confirm", player, host.nudge_after(player), (*phrases, *others), likely=phrases[:1])
    else:
        if rules.claimant:
            host.add("guess_who_table.claim_it", name=host.name(rules.asker))
        elif not host.invited:
            seat = next(each for each in rules.table if each.colour == player)
            turns = sum(asker == player for asker, _ in rules.flips)
            host.add("guess_who.turn_for", name=host.called(seat.on_turn(turns)))
        host.ring("turn")
        commands = host.listed("guess_who.phrases_question", "common.phrases_anywhere")
        phrases = (*spoken_names(cast), *trait_phrases(cast), *commands)
        host.listen("question", player, host.nudge_after(player), phrases, likely=board_talk.good_questions(host, YOU))


def _hear(host: Host, heard: Heard) -> None:
    rules: Rules = host.match.rules
    reading = host.match.read(heard.text)
    understood = reading.kind in ("question", "guess") and heard.confidence >= timing.DOUBTFUL
    if rules.phase == "confirm" and (not understood or reading.character == rules.guess):
        meant = "yes" if understood else read_answer(heard.text)
        if not heard.early:
            confirm(host, meant == "yes") if meant in ("yes", "no", "unsure") else dialogue.miss(host)
    elif not understood:
        if not heard.early:
            dialogue.refuse(host, heard, reading)
    elif reading.kind == "guess":
        # Whoever speaks before the turn has been handed on is still taking their own.
        own = rules.asker if rules.asker in rules.may_guess and (heard.early or rules.claimant) else rules.up
        propose(host, heard.seat or (rules.guesser if rules.phase == "confirm" else own), reading.character)
    elif heard.seat not in (None, rules.up):
        host.refuse("guess_who.not_your_turn", name=host.name(heard.seat or ""))
    else:
        withdraw(host)
        _answer(host, reading.question)


def _answer(host: Host, question: Question) -> None:
    before: Rules = host.match.rules
    cast, board = before.setup.cast, before.board(YOU)
    play(host, Asked(before.up, question))
    yes, left = host.match.rules.clues[-1].yes, len(host.match.rules.board(YOU))
    host.note("asked", player=before.up, yes_for=cast.in_order(cast.fitting(question)))
    host.note("answered", player=COMPUTER, answer="yes" if yes else "no")
    host.match.says_answer(host, yes, fact(question, yes, cast), predicate(question, yes, cast))
    board_talk.after_flip(host, YOU, board, host.order(Order).own_board)
    if len(board) >= LUCKY * left + 2:
        host.quip("guess_who.lucky")
    if 1 < left <= board_talk.FEW and "guess_who_table.straight_after" not in host.talk.told:
        host.add("guess_who_table.straight_after", name=host.name(before.up))


def propose(host: Host, player: str, character: str) -> None:
    rules: Rules = host.match.rules
    if player in rules.out:
        host.refuse("guess_who_table.you_are_out", name=host.name(player))
    elif player not in rules.may_guess:
        host.refuse("guess_who.not_your_turn", name=host.name(player))
    else:
        withdraw(host)
        play(host, Proposed(player, character))


def withdraw(host: Host) -> None:
    if host.match.rules.phase == "confirm":
        host.match = replace(host.match, rules=host.match.rules.withdrawn())


def confirm(host: Host, final: bool) -> None:
    rules: Rules = host.match.rules
    if host.heard.seat not in (None, rules.guesser):
        host.refuse("guess_who.not_your_turn", name=host.name(host.heard.seat or ""))
    elif not final:
        withdraw(host)
        host.say("guess_who.withdrawn")
    elif host.heard.confidence < timing.DOUBTFUL:
        dialogue.miss(host)
    else:
        play(host, Guessed(rules.guesser, rules.guess))
        host.note("guessed", player=rules.guesser, character=rules.guess)
        if rules.guess != rules.card:
            host.note("out", player=rules.guesser)
            host.say("guess_who.wrong", name=rules.guess)
            host.add("guess_who_table.out", name=host.name(rules.guesser))
        if host.match.rules.finished:
            announce(host)
        elif rules.guess in rules.board(YOU):
            board_talk.after_flip(host, YOU, rules.board(YOU), host.order(Order).own_board)


def announce(host: Host) -> None:
    rules: Rules = host.match.rules
    host.note("won", player=rules.winner)
    if rules.winner == COMPUTER:
        host.say("guess_who.mine_was", name=rules.card)
        host.add("guess_who.i_win")
        return
    host.ring("win")
    host.say("guess_who.right", name=rules.card)
    host.match.cheer(host)
    if len(rules.board(YOU)) > 1:
        host.quip("guess_who.gamble_won")


def score(host: Host) -> None:
    rules: Rules = host.match.rules
    board_talk.who_is_left(host, YOU, names_too=False)
    if rules.out:
        host.add("people.are_out" if rules.out[1:] else "people.out", names=join(map(host.name, rules.out)))
