"""What the table can call: "bling" for the computer's slip, and a challenge to the bell."""

from dataclasses import replace

from voicegame.games.forbidden_guess_who.match import Host, Match, give_extra_turn, ring
from voicegame.games.forbidden_guess_who.rules import Faulted
from voicegame.games.guess_who import door
from voicegame.games.reader.challenge import play_back, read_ruling, rules_a_fault, words_said
from voicegame.games.reader.wording import Own, read_bling
from voicegame.host.events import Heard
from voicegame.language.acts import Act, Acts, Kind, move, only
from voicegame.language.interpreter import Interpreter
from voicegame.players import COMPUTER


def read(match: Match, heard: Heard, interpreter: Interpreter) -> Acts:
    text = heard.text
    if match.challenged and (ruling := read_ruling(text, heard.early)):
        return ruling
    command, call = (
        door.command(text, match.rules.setup.cast, interpreter),
        interpreter.stock(text, "calls", "protests"),
    )
    if not command and (read_bling(text, awaited=False) or (call and only(call, Own.SAID_IT))):
        return (Act(Own.SAID_IT),)
    if not command and call and only(call, Kind.CHALLENGE, Own.NOT_ME) and may_challenge(match):
        return call
    if match.challenged:
        return command or interpreter.learnt(text)
    acts = door.read(match, heard, interpreter)
    # The bell is for chatter too, and above all for the reply to a bait.
    judged = words_said(heard, match.forbidden) or (match.baited and match.forbidden and heard.text.strip())
    return (move(text),) if judged and only(acts, Kind.NONE, Kind.CHAT, Kind.CANNOT) else acts


def obey(host: Host, act: Act) -> bool:
    match = host.match
    if act.kind == Own.RULING and match.challenged and host.heard.seat == match.accused:
        host.refuse("common.others_rule")
    elif act.kind == Own.RULING and match.challenged:
        _rule(host, act)
    elif act.kind == Own.SAID_IT:
        call_bling(host)
    elif act.kind == Kind.CHALLENGE and may_challenge(match):
        host.unpause()
        host.did("challenge")
        host.match = replace(match, challenged=True)
        play_back(host, match.disputed.clip, match.disputed.text)
    elif act.kind in (Kind.CHALLENGE, Own.NOT_ME):
        _pardon(host)
    else:
        return False
    return True


def call_bling(host: Host) -> None:
    if host.match.rules.slipped and host.match.rules.phase in ("question", "answer"):
        ring(host, Faulted(COMPUTER, "forbidden"))
        host.say("guess_who.caught_me")
    else:
        host.say("guess_who.not_me")


def _rule(host: Host, act: Act) -> None:
    player = host.match.close_call
    fault = rules_a_fault(act, was_fault=not player)
    if fault == (not player):
        stands(host)
    elif player:
        host.match = replace(host.match, challenged=False, close_call="")
        ring(host, Faulted(player, "forbidden"))
        give_extra_turn(host, player)
    else:
        _pardon(host)


def stands(host: Host) -> None:
    host.match = replace(host.match, challenged=False, close_call="")
    host.say("common.stands")


def may_challenge(match: Match) -> bool:
    return match.rules.phase in ("question", "answer") if match.close_call else match.rules.pardon() is not None


def _pardon(host: Host) -> None:
    if pardoned := host.match.rules.pardon():
        host.unpause()
        host.match = replace(host.match, rules=pardoned, challenged=False)
        host.note("undone")
    host.say("guess_who.pardoned" if pardoned else "guess_who.bell_not_rung")
