"""What the table can call: "bling" for the computer's slip, and a challenge to the bell."""

from dataclasses import replace

from voicegame.games.forbidden_guess_who.match import Host, Match, give_extra_turn, ring
from voicegame.games.forbidden_guess_who.rules import Faulted
from voicegame.games.guess_who.wording import read_board_command
from voicegame.games.reader.challenge import play_back, read_ruling
from voicegame.games.reader.wording import PATTERNS, Call, read_bling
from voicegame.host.events import Heard
from voicegame.language.commands import read_general
from voicegame.players import COMPUTER


def hear(host: Host, text: str) -> bool:
    """Act on a call, and say whether the words were one."""
    match, call = host.match, PATTERNS.intent(text, Call, "calls", "protests")
    bling = call == Call.SAID_IT or read_bling(text, awaited=False)
    protest = call in (Call.CHALLENGE, Call.NOT_ME) and may_challenge(match)
    if not (bling or protest) or read_board_command(text, match.rules.setup.cast) or read_general(text):
        return False
    if bling:
        call_bling(host)
    elif call == Call.CHALLENGE:
        host.unpause()
        host.match = replace(match, challenged=True)
        play_back(host, match.disputed.clip, match.disputed.text)
    else:
        _pardon(host)
    return True


def call_bling(host: Host) -> None:
    if host.match.rules.slipped and host.match.rules.phase in ("question", "answer"):
        ring(host, Faulted(COMPUTER, "forbidden"))
        host.say("guess_who.caught_me")
    else:
        host.say("guess_who.not_me")


def hear_ruling(host: Host, heard: Heard) -> bool:
    player = host.match.close_call
    fault = read_ruling(heard, was_fault=not player)
    if fault is None:
        return False
    if fault == (not player):
        stands(host)
    elif player:
        host.match = replace(host.match, challenged=False, close_call="")
        ring(host, Faulted(player, "forbidden"))
        give_extra_turn(host, player)
    else:
        _pardon(host)
    return True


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
