"""Judges a reply, makes each move, and says what came of it."""

from collections import Counter
from dataclasses import replace
from typing import cast

from voicegame.bundle import bundled_toml
from voicegame.games.reader import kindness
from voicegame.games.reader.answers import names_in, read_answer
from voicegame.games.reader.cards import ECHO
from voicegame.games.reader.challenge import words_said
from voicegame.games.reader.match import Host
from voicegame.games.reader.rules import Fault, HouseRule, Move, Rang, Replied, Round, Rules, Trap
from voicegame.games.reader.wording import PATTERNS
from voicegame.host import timing
from voicegame.host.events import Heard
from voicegame.host.people.household import Caught
from voicegame.language.forbidden import FORBIDDEN, YES_AND_NO
from voicegame.language.lexicon import plain_words
from voicegame.language.words import bare, folded, join, words
from voicegame.players import Player, everybody

_FAULTS: dict[Fault, str] = {
    "forbidden": "reader.fault_forbidden",
    "slow": "reader.fault_slow",
    "unsure": "reader.fault_unsure",
    "gesture": "reader.fault_gesture",
    "if": "reader.fault_if",
    "repeat": "reader.fault_repeat",
    "stock": "reader.fault_stock",
    "dodge": "reader.fault_dodge",
}
_WARNINGS: dict[Fault, str] = {
    "slow": "reader.warning_slow",
    "unsure": "reader.warning_unsure",
    "repeat": "reader.warning_repeat",
}


def in_force(rules: Rules) -> tuple[str, ...]:
    return FORBIDDEN if rules.rule("slang") else YES_AND_NO


def grunt_in(rules: Rules, text: str) -> str:
    found = PATTERNS.regex("<grunt>").search(folded(text)) if rules.rule("grunts") else None
    return found[0] if found else ""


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
        intent = PATTERNS.label(heard.text, "faults")
        if grunt := grunt_in(rules, heard.text):
            return Replied(said, "forbidden", grunt)
        # However it was punctuated, it is the same answer.
        said = next((used for used in rules.round.used if bare(used) == bare(said)), said)
        faults: dict[Fault, bool] = {
            "if": intent == "if",
            "unsure": intent == "unsure",
            "stock": rules.round.used.count(said) > 1,
            "repeat": said == rules.round.last_words and rules.round.used[-1:] == (said,),
        }
        if fault := next(
            (fault for fault, made in faults.items() if made and rules.rule(cast(HouseRule, fault))), None
        ):
            return Replied(said, fault)
    seated = (word for each in everybody(rules.players) for word in words(each.name)[-1:] if word in said.split())
    names = (*names_in(heard.text, as_asked(rules.round)), *(word for word in seated if word not in plain_words()))
    return Replied(said, clear=heard.confidence >= timing.SURE, names=names)


def play(host: Host, move: Move) -> None:
    before = host.match.rules
    rules = before.play(move)
    host.match = replace(host.match, rules=rules, offered=())
    now = rules.round
    if now is None or before.round is None or before.phase == "between":
        return
    # Not before the beat is over, or it would be a hint to ring.
    if host.match.close_call and rules.phase != "beat":
        host.match = replace(host.match, close_call=False)
        host.say("common.letting_go")
    if isinstance(move, Rang) and move.colour in now.barred:
        host.say("reader.false_ring", name=host.name(move.colour))
    if rules.phase in ("between", "over"):
        _ring_for(host, now)
        host.match.card_over(host, now)
    elif rules.phase == "asking" and now.reply and (isinstance(move, Replied) or before.phase == "beat"):
        if now.forgiven:
            kindness.name_fault(host, now)
            host.add("reader.free_slip_read" if rules.human_reader else "reader.free_slip")
        elif now.warning and now.reply.fault:
            host.say(_WARNINGS[now.reply.fault])
        elif now.stale:
            host.say("reader.warning_stock")
    host.match.note_changes(host, before)


def remember_catches(host: Host) -> list[tuple[Player, Trap]]:
    """At the end, when none can be undone."""
    rules = host.match.rules
    caught = [(person, trap) for person, (_, trap) in zip(rules.victims, rules.caught, strict=True)]
    for person, trap in caught[host.match.recapped :]:
        if host.state.household.member(person.name):
            host.remember(Caught(person.name, trap))
    host.match = replace(host.match, recapped=len(caught))
    return caught


def recap(host: Host) -> None:
    """At the end: the trap that caught most people."""
    caught = remember_catches(host)
    # It doesn't crow over children.
    adults = [(person, trap) for person, trap in caught if person.age == "adult"]
    for trap, _ in Counter(trap for _, trap in adults).most_common(1):
        names = join(dict.fromkeys(host.called(person) for person, other in adults if other == trap))
        if len(host.match.players) > 1:
            host.say("reader.best_trap", trap=bundled_toml("prompts/reader/traps.toml")["names"][trap], names=names)


def review(host: Host, rules: Rules) -> None:
    """The latest fault: whose it was, and the question and the answer."""
    host.told("history")
    ends = (at for at, move in enumerate(rules.moves, 1) if isinstance(move, Replied) and move.fault)
    now = rules.replay(rules.moves[: max(ends, default=0)]).round
    if not (now and now.reply):
        host.say("reader.no_faults")
        return
    name = now.answerer.name or host.phrase("reader.you" if rules.solo else "reader.colour", colour=now.answerer.colour)
    host.say("reader.last_fault", name=name, question=as_asked(now))
    host.add("reader.answer_was" if now.reply.words else "reader.no_answer", words=now.reply.words)


def as_asked(now: Round) -> str:
    written = now.trapped.question if now.trapped else now.card.questions[now.asked]
    return written.replace(ECHO, read_answer(now.last_words).phrase)


def _ring_for(host: Host, now: Round) -> None:
    if now.fault and now.reply:
        host.note("fault", player=now.answerer.colour, kind=now.fault)
        host.ring("bell", now.reply.word)
        if now.answerer.age == "child":
            kindness.name_fault(host, now)
            kindness.praise(host, now)
            return
        other = "reader.fault_grunt" if now.reply.word else "reader.fault_called"
        usual = now.fault != "forbidden" or now.reply.word in FORBIDDEN
        host.say(_FAULTS[now.fault] if usual else other, word=now.reply.word)
