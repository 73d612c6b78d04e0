"""What Forbidden Guess Who adds: the bell, the baits and the computer's slips."""

from voicegame.host import timing
from voicegame.host.events import Heard, Replay, Say
from voicegame.host.turn import Turn
from voicegame.language.forbidden import FORBIDDEN, forbidden_in
from voicegame.language.patterns import plain
from voicegame.rules.guess_who import Faulted
from voicegame.rules.players import COMPUTER

BAIT = 0.35
SLIP = 0.25


def in_force(turn: Turn) -> tuple[str, ...]:
    game = turn.guess_who
    return FORBIDDEN if game.setup.forbidden and game.phase in ("question", "answer") and not turn.state.safe else ()


def words_said(heard: Heard, in_force: tuple[str, ...]) -> tuple[str, ...]:
    """Typed words are judged by their spelling, and spoken ones by their sound alone."""
    if heard.forbidden is None and heard.clip is None:
        return forbidden_in(heard.text, in_force)
    return tuple(word for word in heard.forbidden or () if word in in_force)


def judge(turn: Turn, heard: Heard, is_answer: bool) -> bool:
    """Ring the bell if these words deserve it."""
    game, live = turn.guess_who, in_force(turn)
    player = game.waiting_for
    same = is_answer and heard.confidence >= timing.CONVINCING and plain(heard.text) == game.last_words.get(player)
    turn.set(safe=False, close_call="")
    if words_said(heard, live):
        _ring(turn, Faulted(player, "forbidden"))
        turn.say("guess_who.said_it")
    elif live and same:
        _ring(turn, Faulted(player, "repeat"))
        turn.say("guess_who.same_words")
    else:
        if live and heard.close:
            turn.set(close_call=player, clip=heard.clip, clip_words=heard.text)
            turn.say("common.letting_go")
        return False
    turn.set(clip=heard.clip, clip_words=heard.text)
    _extra_turn(turn, player)
    return True


def baits(turn: Turn) -> bool:
    """Only on a fresh turn, so that a bait never follows, or passes for, a real request to say something again."""
    return bool(in_force(turn)) and turn.noted("answered") and turn.chance("bait").random() < BAIT


def slips(turn: Turn) -> bool:
    game = turn.guess_who
    # Not when the computer's guess may end the game before anyone can call it.
    catchable = len(game.board(COMPUTER)) > 1
    return game.setup.forbidden and game.setup.level == "easy" and catchable and turn.chance("slip").random() < SLIP


def slip(turn: Turn, yes: bool, fact: str) -> None:
    # Straight to the loudspeaker: `Turn.say` would never let these words through.
    turn.do(Say(turn.phrase("guess_who.slip_yes" if yes else "guess_who.slip_no", fact=fact)))


def call_bling(turn: Turn) -> None:
    if turn.guess_who.slipped and turn.guess_who.phase in ("question", "answer"):
        _ring(turn, Faulted(COMPUTER, "forbidden"))
        turn.say("guess_who.caught_me")
    else:
        turn.say("guess_who.not_me")


def may_challenge(turn: Turn) -> bool:
    game = turn.guess_who
    return game.phase in ("question", "answer") if turn.state.close_call else game.pardon() is not None


def protest(turn: Turn, challenge: bool) -> None:
    if not (may_challenge(turn) if challenge else turn.guess_who.pardon()):
        turn.say("guess_who.bell_not_rung")
    elif challenge:
        turn.set(aside="challenge")
        if turn.state.clip is None:
            turn.say("common.heard", words=turn.state.clip_words)
        else:
            turn.say("common.playback")
            turn.do(Replay(turn.state.clip))
    else:
        pardon(turn)


def overrule(turn: Turn) -> None:
    """The table has decided a challenge against the host."""
    if player := turn.state.close_call:
        turn.set(aside="", close_call="")
        _ring(turn, Faulted(player, "forbidden"))
        _extra_turn(turn, player)
    else:
        pardon(turn)


def pardon(turn: Turn) -> None:
    turn.set(game=turn.guess_who.pardon(), aside="")
    turn.note("undone")
    turn.say("guess_who.pardoned")


def _extra_turn(turn: Turn, at_fault: str) -> None:
    if turn.guess_who.setup.people:
        turn.add("guess_who.extra_turn_for", name=turn.name(turn.guess_who.other(at_fault)))
    else:
        turn.add("guess_who.extra_turn_for_me")


def _ring(turn: Turn, fault: Faulted) -> None:
    turn.set(game=turn.guess_who.play(fault))
    turn.note("fault", player=fault.player, kind=fault.kind)
    turn.ring("bell")
