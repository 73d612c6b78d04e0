"""Yes or No: judges a reply, makes each move, and says what came of it."""

from dataclasses import replace
from itertools import groupby

from voicegame.games.yes_or_no.cards import ECHO
from voicegame.games.yes_or_no.challenge import words_said
from voicegame.games.yes_or_no.match import Host
from voicegame.games.yes_or_no.order import best_streak
from voicegame.games.yes_or_no.rules import Fault, Move, Rang, Replied, Round, Rules
from voicegame.games.yes_or_no.wording import PATTERNS
from voicegame.host import timing
from voicegame.host.events import Heard
from voicegame.host.people.household import Streak
from voicegame.language.forbidden import FORBIDDEN, YES_AND_NO
from voicegame.language.words import join, words
from voicegame.notices import notice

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


def in_force(rules: Rules) -> tuple[str, ...]:
    return FORBIDDEN if rules.rule("slang") else YES_AND_NO


def hear_reply(host: Host, heard: Heard) -> None:
    reply = judge(host.match.rules, heard)
    host.match = replace(host.match, clip=heard.clip, close_call=heard.close and not reply.fault)
    play(host, reply)


def judge(rules: Rules, heard: Heard) -> Replied:
    assert rules.round is not None
    said = " ".join(words(heard.text))
    if spoken := words_said(heard, in_force(rules)):
        return Replied(said, "forbidden", spoken[0])
    if heard.confidence >= timing.CONVINCING:
        intent = next((found.intent for found in PATTERNS.matches(heard.text, "faults")), None)
        if intent == "if" and rules.rule("if"):
            return Replied(said, "if")
        if intent == "unsure" and rules.rule("unsure"):
            return Replied(said, "unsure")
        if said.replace("'", "") == rules.round.last_words.replace("'", "") and rules.rule("repeat"):
            return Replied(said, "repeat")
    return Replied(said)


def play(host: Host, move: Move) -> None:
    before = host.match.rules
    rules = before.play(move)
    host.match = replace(host.match, rules=rules)
    keep_streak(host)
    now = rules.round
    if now is None or before.round is None or before.phase == "between":
        return
    # Not before the beat is over, or it would be a hint to ring.
    if host.match.close_call and rules.phase != "beat":
        host.match = replace(host.match, close_call=False)
        host.say("common.letting_go")
    if isinstance(move, Rang) and move.colour in now.barred:
        host.say("yes_or_no.false_ring", name=host.name(move.colour))
    if rules.phase in ("between", "over"):
        _card_over(host, now)
        note_moves(host, before)
        if not rules.finished:
            standings(host)
    elif rules.phase == "asking" and now.warning and now.reply and now.reply.fault and _settled(before, move):
        host.say(_WARNINGS[now.reply.fault])


def keep_streak(host: Host) -> None:
    """As it grows, so that a record counts even if the match is never finished."""
    rules = host.match.rules
    if rules.solo and not host.playing.practice:
        if (best := max(rules.streak, host.match.to_beat)) != best_streak(host.settings):
            host.keep("best_streak", str(best))
        name = rules.players[0].name
        if name and rules.streak > (member.best_streak if (member := host.state.household.member(name)) else 0):
            host.remember(Streak(name, rules.streak))


def note_moves(host: Host, before: Rules) -> None:
    """Log every counter that has moved, backwards too."""
    rules = host.match.rules
    for player in rules.players:
        if rules.square(player.colour) != before.square(player.colour):
            host.note("moved", player=player.colour, square=rules.square(player.colour))


def introduce(host: Host) -> None:
    rules = host.match.rules
    assert rules.round is not None
    name, card = host.name(rules.answerer.colour), rules.round.card
    if rules.human_reader:
        line = host.phrase(
            "yes_or_no.to_read", reader=host.name(rules.reader.colour), name=name, pile=card.pile, topic=card.topic
        )
        questions = (question.replace(ECHO, notice("commands.their_answer")) for question in card.questions)
        handout = (notice("commands.card_line", number=at, question=text) for at, text in enumerate(questions, 1))
        host.speak(line, tuple(handout))
    else:
        host.say("yes_or_no.topic_solo" if rules.solo else "yes_or_no.topic", name=name, topic=card.topic)
    if rules.may_ring:
        host.add("yes_or_no.may_ring", names=join([host.name(colour) for colour in rules.may_ring]))
        if host.talk.told["yes_or_no.may_ring"] == 1:
            host.add("yes_or_no.how_to_ring", colour=rules.may_ring[0])


def standings(host: Host) -> None:
    rules = host.match.rules
    if rules.solo:
        host.say("yes_or_no.streak", count=rules.streak)
        return
    colours = sorted((player.colour for player in rules.players), key=rules.square, reverse=True)
    if not rules.square(colours[0]):
        host.say("yes_or_no.all_at_start")
        return
    places = []
    for square, group in groupby(colours, rules.square):
        names = join([host.name(colour) for colour in group])
        places.append(
            host.phrase("yes_or_no.on_square" if square else "yes_or_no.at_start", names=names, square=square)
        )
    host.speak(" ".join(places))


def _settled(before: Rules, move: Move) -> bool:
    return isinstance(move, Replied) or before.phase == "beat"


def _card_over(host: Host, now: Round) -> None:
    rules = host.match.rules
    name = host.name(now.answerer.colour)
    if now.fault and now.reply:
        host.note("fault", player=now.answerer.colour, kind=now.fault)
        host.ring("bell")
        called = now.fault == "forbidden" and not now.reply.word
        host.say("yes_or_no.fault_called" if called else _FAULTS[now.fault], word=now.reply.word)
        if now.ringer:
            host.ring("move")
            host.say("yes_or_no.rang_first", name=host.name(now.ringer))
    else:
        host.ring("move")
        at_table = "yes_or_no.made_it_read" if rules.human_reader else "yes_or_no.made_it"
        host.say("yes_or_no.made_it_solo" if rules.solo else at_table, name=name)
