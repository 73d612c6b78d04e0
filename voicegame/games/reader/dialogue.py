"""Tells answers from everything else that a table says."""

from dataclasses import replace

from voicegame.games.reader import calls, commands, referee
from voicegame.games.reader.match import Host, Match
from voicegame.games.reader.order import Order
from voicegame.games.reader.rules import Passed, Replied
from voicegame.games.reader.wording import PATTERNS, Call, CardCommand, to_referee
from voicegame.host.events import Buzzed, Commanded, Cue, GameEvent, Heard, Reseated, TakenBack
from voicegame.language.commands import Command, Request, is_wordless, says


def step(host: Host, event: GameEvent) -> None:
    match event:
        case Heard():
            _hear(host, event)
        case Commanded():
            _hear_paused(host, event.heard)
        case Buzzed(colour) if colour in host.match.rules.may_ring:
            calls.ring(host, colour)
        case Reseated(table):
            commands.reseat(host, table)
        case TakenBack(Match() as dropped):
            host.match.note_changes(host, dropped.rules)
        case Cue.BEGUN:
            host.match.welcome(host)
        case Cue.RESUMED:
            host.match = replace(host.match, clip=None, close_call=False, appeal=None)
            host.order(Order).follow(host, host.match.rules)
            host.match.welcome_back(host)
        case Cue.TIMED_OUT:
            _time_out(host)
        case Cue.SET_ASIDE:
            host.match = replace(host.match, appeal=None)


def _hear(host: Host, heard: Heard) -> None:
    rules = host.match.rules
    if host.match.appeal == "challenge":
        if not calls.hear_ruling(host, heard) and not commands.hear(host, heard) and not heard.early:
            host.puzzled = True
            host.ask_again()
        return
    addressed = to_referee(heard.text)
    if addressed is not None:
        heard = replace(heard, text=addressed)
        if not _hear_request(host, heard):
            # It stops the timer, so that a command can follow at leisure.
            host.puzzled = bool(addressed)
            host.say("reader.referee")
            host.requested = None if addressed else Command(Request.PAUSE)
    elif rules.phase in ("between", "over"):
        _hear_request(host, heard)
    elif rules.phase == "asking" and not rules.human_reader and any(PATTERNS.matches(heard.text, "puzzled")):
        host.say("reader.any_answer")
    elif found := PATTERNS.read(heard.text, Request, "on_card"):
        commands.obey(host, found, heard)
    elif rules.human_reader and PATTERNS.intent(heard.text, CardCommand, "card") == CardCommand.READ_CARD:
        commands.hear(host, heard)
    elif not calls.hear(host, heard) and _is_reply(host, heard):
        referee.hear_reply(host, heard)


def _is_reply(host: Host, heard: Heard) -> bool:
    rules = host.match.rules
    answering = rules.phase == "asking" and not rules.human_reader
    others_phone = heard.seat is not None and heard.seat != rules.answerer.colour
    return answering and not heard.early and not others_phone and (bool(heard.forbidden) or not is_wordless(heard.text))


def _hear_request(host: Host, heard: Heard) -> bool:
    if commands.hear(host, heard) or calls.hear(host, heard):
        return True
    if not says(heard.text, "go_on"):
        return False
    host.ask_again()
    if host.match.rules.phase in ("between", "over"):
        _time_out(host)
    return True


def _hear_paused(host: Host, heard: Heard) -> bool:
    if PATTERNS.intent(heard.text, Call, "calls") not in (Call.CHALLENGE, Call.NOT_ME):
        return commands.hear(host, heard)
    host.unpause()
    return calls.hear_call(host, heard.text)


def _time_out(host: Host) -> None:
    phase = host.match.rules.phase
    if host.match.appeal == "challenge":
        calls.stands(host)
    elif phase == "over":
        host.match = replace(host.match, appeal=None, closed=True)
    elif phase == "between":
        host.match.next_card(host)
    elif phase == "beat":
        referee.play(host, Passed())
    else:
        host.match = replace(host.match, clip=None)
        referee.play(host, Replied("", "slow"))
