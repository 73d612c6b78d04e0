"""Yes or No: reading the cards, and telling answers from everything else that a table says."""

from dataclasses import replace

from voicegame.host import calls, general, referee, timing
from voicegame.host.dialogue import Dialogue
from voicegame.host.events import Heard
from voicegame.host.state import Game
from voicegame.host.turn import Turn
from voicegame.host.yes_or_no_commands import command, obey
from voicegame.language.commands import intent_of, is_wordless, read_command, to_referee
from voicegame.language.echo import echo
from voicegame.rules.cards import ECHO
from voicegame.rules.yes_or_no import SECONDS, Passed, Replied, Round, Started, YesOrNo


def _open(turn: Turn) -> None:
    game = turn.yes_or_no
    if turn.state.practice:
        turn.say("yes_or_no.practice")
    elif game.solo:
        turn.say("yes_or_no.welcome_solo")
    else:
        turn.say("yes_or_no.welcome", middle=game.setup.track.middle)
        if game.setup.human_reader:
            turn.say("yes_or_no.help_reading")


def _recap(turn: Turn) -> None:
    turn.say("yes_or_no.back")
    referee.standings(turn)
    if turn.yes_or_no.phase != "between":
        referee.introduce(turn)


def _prompt(turn: Turn) -> None:
    game = turn.yes_or_no
    player = game.answerer.colour
    if turn.state.aside == "challenge":
        turn.say("common.ruling")
        turn.listen("confirm", player, timing.NUDGE, phrases=general.phrases(turn, "common.phrases_ruling"))
    elif game.round is None:
        _next_card(turn)
    elif game.finished or (turn.state.practice and game.phase == "between"):
        _wind_up(turn)
    elif game.phase == "between":
        _wait_for_card(turn)
    elif game.phase == "beat":
        # However slow the table likes its questions, a long beat after every answer would kill the card.
        seconds = timing.BEAT * min(turn.state.settings.patience or 2, 2)
        turn.listen("bling", player, seconds, phrases=_bling_phrases(turn))
    elif game.setup.human_reader:
        turn.listen(
            "command", player, phrases=(*_bling_phrases(turn), *general.phrases(turn, "yes_or_no.phrases_reading"))
        )
    else:
        turn.speak(_question(turn, game.round))
        seconds = SECONDS[game.answerer.age] * turn.state.settings.patience_for(player)
        phrases = (*general.phrases(turn, "yes_or_no.phrases_reply"), *_bling_phrases(turn))
        likely = general.phrases(turn, "yes_or_no.likely_replies")
        turn.listen("reply", player, seconds or None, phrases=phrases, likely=likely, forbidden=referee.in_force(game))


def _bling_phrases(turn: Turn) -> tuple[str, ...]:
    return tuple(turn.phrase("yes_or_no.phrase_bling", colour=colour) for colour in turn.yes_or_no.may_ring)


def _question(turn: Turn, now: Round) -> str:
    question = now.card.questions[now.asked]
    if ECHO not in question:
        return question
    phrase = echo(now.last_words)
    return question.replace(ECHO, phrase) if phrase else turn.phrase("yes_or_no.instead_of_echo")


def _wait_for_card(turn: Turn) -> None:
    game = turn.yes_or_no
    player = game.answerer.colour
    seconds = None if game.deserted else timing.BETWEEN_CARDS * turn.state.settings.patience_for(player) or None
    if game.deserted:
        turn.say("yes_or_no.deserted")
    else:
        at_table = "yes_or_no.next_read" if game.setup.human_reader else "yes_or_no.next_up"
        turn.say("yes_or_no.next_solo" if game.solo else at_table, name=turn.name(player))
        if seconds is None:
            turn.add("yes_or_no.say_ready")
    phrases = general.phrases(turn, "yes_or_no.phrases_between")
    turn.listen("command", player, seconds, phrases=phrases, likely=phrases[:1])


def _next_card(turn: Turn) -> None:
    referee.play(turn, Started())
    referee.introduce(turn)
    turn.ring("bell")


def _wind_up(turn: Turn) -> None:
    game = turn.yes_or_no
    if turn.state.practice:
        turn.set(scene="ended")
    elif turn.state.clip is not None:
        # It ended on something heard, which may have been misheard.
        turn.set(aside="last_call")
        turn.say("yes_or_no.last_call")
        turn.listen("command", seconds=timing.LAST_CALL, phrases=general.phrases(turn, "yes_or_no.phrases_between"))
    elif game.solo:
        best = turn.state.settings.best_streak
        turn.say("yes_or_no.final_streak", count=game.streak)
        if game.streak > best:
            turn.remember(best_streak=game.streak)
            turn.add("yes_or_no.new_best")
            turn.ring("win")
        elif best:
            turn.add("yes_or_no.best", count=best)
        turn.set(scene="ended")
    else:
        turn.note("won", player=game.winner)
        turn.ring("win")
        turn.say("yes_or_no.wins", name=turn.name(game.winner))
        turn.set(scene="ended")


def _hear(turn: Turn, heard: Heard) -> None:
    game = turn.yes_or_no
    if turn.state.aside == "challenge":
        if not calls.hear_ruling(turn, heard) and not command(turn, heard) and not heard.early:
            turn.puzzled = True
            turn.set()
        return
    addressed = to_referee(heard.text)
    if addressed is not None:
        heard = replace(heard, text=addressed)
        if not _hear_request(turn, heard):
            # It stops the timer, so that a command can follow at leisure.
            turn.puzzled = bool(addressed)
            turn.say("yes_or_no.referee")
            turn.set(aside="paused" if not addressed else turn.state.aside)
    elif game.phase in ("between", "over"):
        _hear_request(turn, heard)
    elif found := read_command(heard.text, "on_card"):
        obey(turn, found)
    elif game.setup.human_reader and intent_of(heard.text, "card") == "read_card":
        command(turn, heard)
    elif not calls.hear(turn, heard) and _is_reply(turn, heard):
        referee.hear_reply(turn, heard)


def _is_reply(turn: Turn, heard: Heard) -> bool:
    game = turn.yes_or_no
    answering = game.phase == "asking" and not game.setup.human_reader
    others_phone = heard.seat is not None and heard.seat != game.answerer.colour and not game.solo
    return answering and not heard.early and not others_phone and (bool(heard.forbidden) or not is_wordless(heard.text))


def _hear_request(turn: Turn, heard: Heard) -> bool:
    if command(turn, heard) or calls.hear(turn, heard):
        return True
    if not intent_of(heard.text, "go_on"):
        return False
    turn.set()
    if turn.yes_or_no.phase in ("between", "over"):
        _time_out(turn)
    return True


def _hear_paused(turn: Turn, heard: Heard) -> bool:
    if intent_of(heard.text, "calls") not in ("challenge", "not_me"):
        return command(turn, heard)
    turn.set(aside="")
    return calls.hear_call(turn, heard.text)


def _time_out(turn: Turn) -> None:
    phase = turn.yes_or_no.phase
    if turn.state.aside == "challenge":
        calls.stands(turn)
    elif phase == "over":
        turn.set(aside="", clip=None)
    elif phase == "between":
        _next_card(turn)
    elif phase == "beat":
        referee.play(turn, Passed())
    else:
        turn.set(clip=None)
        referee.play(turn, Replied("", "slow"))


def _buzz(turn: Turn, colour: str) -> None:
    if colour in turn.yes_or_no.may_ring:
        calls.ring(turn, colour)


def _taken_back(turn: Turn, game: Game) -> None:
    assert isinstance(game, YesOrNo)
    referee.note_moves(turn, game)


DIALOGUE = Dialogue(
    _prompt, _hear, _hear_paused, _time_out, buzz=_buzz, open=_open, recap=_recap, taken_back=_taken_back
)
