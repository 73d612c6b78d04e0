"""Yes or No: judges a reply, makes each move, and says what came of it."""

from itertools import groupby

from voicegame.host import forbidden, timing
from voicegame.host.events import Heard
from voicegame.host.turn import Turn
from voicegame.language.commands import intent_of
from voicegame.language.forbidden import FORBIDDEN, PLAIN
from voicegame.language.phrasing import join
from voicegame.language.words import words
from voicegame.rules.yes_or_no import Fault, Move, Rang, Replied, Round, YesOrNo

_FAULTS: dict[Fault, str] = {
    "forbidden": "yes_or_no.fault_forbidden",
    "slow": "yes_or_no.fault_slow",
    "unsure": "yes_or_no.fault_unsure",
    "gesture": "yes_or_no.fault_gesture",
    "if": "yes_or_no.fault_if",
    "repeat": "yes_or_no.fault_repeat",
}
_WARNINGS: dict[Fault, str] = {
    "slow": "yes_or_no.warning_slow",
    "unsure": "yes_or_no.warning_unsure",
    "repeat": "yes_or_no.warning_repeat",
}


def in_force(game: YesOrNo) -> tuple[str, ...]:
    return FORBIDDEN if game.rule("slang") else PLAIN


def hear_reply(turn: Turn, heard: Heard) -> None:
    reply = judge(turn.yes_or_no, heard)
    turn.set(clip=heard.clip, close_call=turn.yes_or_no.answerer.colour if heard.close and not reply.fault else "")
    play(turn, reply)


def judge(game: YesOrNo, heard: Heard) -> Replied:
    assert game.round is not None
    said = " ".join(words(heard.text))
    if spoken := forbidden.words_said(heard, in_force(game)):
        return Replied(said, "forbidden", spoken[0])
    if heard.confidence >= timing.CONVINCING:
        intent = intent_of(heard.text, "faults")
        if intent == "if" and game.rule("if"):
            return Replied(said, "if")
        if intent == "unsure" and game.rule("unsure"):
            return Replied(said, "unsure")
        if said.replace("'", "") == game.round.last_words.replace("'", "") and game.rule("repeat"):
            return Replied(said, "repeat")
    return Replied(said)


def play(turn: Turn, move: Move) -> None:
    before = turn.yes_or_no
    game = before.play(move)
    turn.set(game=game)
    now = game.round
    if now is None or before.round is None or before.phase == "between":
        return
    # Not before the beat is over, or it would be a hint to ring.
    if turn.state.close_call and game.phase != "beat":
        turn.set(close_call="")
        turn.say("common.letting_go")
    if isinstance(move, Rang) and move.colour in now.barred:
        turn.say("yes_or_no.false_ring", name=turn.name(move.colour))
    if game.phase in ("between", "over"):
        _card_over(turn, now)
        note_moves(turn, before)
        if not game.finished:
            standings(turn)
    elif game.phase == "asking" and now.warning and now.reply and now.reply.fault and _settled(before, move):
        turn.say(_WARNINGS[now.reply.fault])


def note_moves(turn: Turn, before: YesOrNo) -> None:
    """Log every counter that has moved, backwards too."""
    game = turn.yes_or_no
    for player in game.setup.players:
        if game.square(player.colour) != before.square(player.colour):
            turn.note("moved", player=player.colour, square=game.square(player.colour))


def introduce(turn: Turn) -> None:
    game = turn.yes_or_no
    assert game.round is not None
    name, card = turn.name(game.answerer.colour), game.round.card
    if game.setup.human_reader:
        turn.say("yes_or_no.to_read", reader=turn.name(game.reader.colour), name=name, pile=card.pile, topic=card.topic)
    else:
        turn.say("yes_or_no.topic_solo" if game.solo else "yes_or_no.topic", name=name, topic=card.topic)
    if game.may_ring:
        turn.add("yes_or_no.may_ring", names=join([turn.name(colour) for colour in game.may_ring]))
        if turn.state.told["yes_or_no.may_ring"] == 1:
            turn.add("yes_or_no.how_to_ring", colour=game.may_ring[0])


def standings(turn: Turn) -> None:
    game = turn.yes_or_no
    if game.solo:
        turn.say("yes_or_no.streak", count=game.streak)
        return
    colours = sorted((player.colour for player in game.setup.players), key=game.square, reverse=True)
    if not game.square(colours[0]):
        turn.say("yes_or_no.all_at_start")
        return
    places = []
    for square, group in groupby(colours, game.square):
        names = join([turn.name(colour) for colour in group])
        places.append(
            turn.phrase("yes_or_no.on_square" if square else "yes_or_no.at_start", names=names, square=square)
        )
    turn.speak(" ".join(places))


def _settled(before: YesOrNo, move: Move) -> bool:
    return isinstance(move, Replied) or before.phase == "beat"


def _card_over(turn: Turn, now: Round) -> None:
    game = turn.yes_or_no
    name = turn.name(now.answerer.colour)
    if now.fault and now.reply:
        turn.note("fault", player=now.answerer.colour, kind=now.fault)
        turn.ring("bell")
        called = now.fault == "forbidden" and not now.reply.word
        turn.say("yes_or_no.fault_called" if called else _FAULTS[now.fault], word=now.reply.word)
        if now.ringer:
            turn.ring("move")
            turn.say("yes_or_no.rang_first", name=turn.name(now.ringer))
    else:
        turn.ring("move")
        at_table = "yes_or_no.made_it_read" if game.setup.human_reader else "yes_or_no.made_it"
        turn.say("yes_or_no.made_it_solo" if game.solo else at_table, name=name)
