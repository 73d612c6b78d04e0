"""The reader's traps: which question gives way to one, and what is asked in its place."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from voicegame.games.reader.answers import (
    Answer,
    Subject,
    asks_for,
    pattern,
    read_answer,
    restated,
    stands_alone,
    suits,
    with_capitals,
)
from voicegame.games.reader.cards import ECHO
from voicegame.games.reader.match import Host
from voicegame.games.reader.rules import Round, Trap, Trapped
from voicegame.host.settings import Level
from voicegame.language.lexicon import data
from voicegame.language.numbers import in_words
from voicegame.language.words import bare
from voicegame.players import YOU

# Each is a kind of trap, the list of `traps.toml` that words it, and what fills that in.
Opening = tuple[Trap, str, dict[str, Any]]

# The chance that a question gives way, when the answer gives the reader something to use.
_EAGERNESS: dict[Level, float] = {"easy": 0.75, "normal": 0.8, "expert": 0.95}
_GENTLE = ("echo", "follow_up", "nonsense", "callback", "habit", "bluff")
_WEIGHTS: dict[Trap, float] = {
    "nonsense": 60,
    "habit": 8,
    "mishearing": 4,
    "follow_up": 4,
    "conclusion": 3,
    "echo": 2,
    "callback": 1.5,
    "ending": 1.5,
    "bluff": 0.01,
}
_MOST_IN_A_ROW = 3
# The kinds of thing that are said for a joke, whatever was asked.
_ODD = ("food", "animal", "object")


def question(host: Host) -> str:
    """The one to ask now. A trap is a move, so it is the same when it is repeated or resumed."""
    rules = host.match.rules
    now = rules.round
    assert now is not None
    if now.trapped:
        return now.trapped.question
    written = now.card.questions[now.asked]
    heard = bool(rules.told) and rules.told[-1] == (now.answerer.colour, now.last_words)
    answer = _understood(host, now.last_words) if heard else Answer()
    rng = host.match.chance(host, f"trap {now.last_words}")
    # After a warning the question stands.
    warned = now.warning or (now.stale and now.asked + 1 == len(now.card.questions))
    must = now.asked and _must_give_way(now, answer)
    if must or (now.asked and not warned and not host.playing.practice):
        openings = [each for each in _openings(host, now, answer) if host.match.level != "easy" or each[0] in _GENTLE]
        if must or rng.random() < _willingness(host, now, answer, openings):
            trapped = _choose(host, openings, rng)
            trapped = replace(trapped, question=with_capitals(trapped.question, rules.names))
            host.match = replace(host.match, rules=rules.play(trapped))
            return trapped.question
    return written.replace(ECHO, with_capitals(answer.phrase, rules.names))


def _understood(host: Host, said: str) -> Answer:
    """A dog called Pickle is no food."""
    answer = read_answer(said)
    named = answer.subject and answer.subject.kind in _ODD and said.split()[-1] in host.match.rules.names
    return replace(answer, subject=None) if named else answer


def _must_give_way(now: Round, answer: Answer) -> bool:
    """It throws back words that there aren't, or follows on from a question that was never asked."""
    written, before = now.card.questions[now.asked], now.card.questions[now.asked - 1]
    if ECHO in written:
        return not answer.phrase or now.last_trapped is not None
    return now.last_trapped is not None and not _only_echoes(before) and not stands_alone(written)


def _only_echoes(question: str) -> bool:
    """It adds nothing that a later question could refer to."""
    return ECHO in question and len(question.split()) <= 4


def _willingness(host: Host, now: Round, answer: Answer, openings: list[Opening]) -> float:
    """The card's own jokes are worth keeping, so a question is spared when others hang on it."""
    written, later = now.card.questions[now.asked], now.card.questions[now.asked + 1 :]
    hanging = (
        0 if _only_echoes(written) else next((at for at, each in enumerate(later) if stands_alone(each)), len(later))
    )
    kinds = {trap for trap, _, _ in openings} - {"bluff"}
    if not kinds or hanging >= _MOST_IN_A_ROW:
        return 0
    eagerness = _EAGERNESS[host.match.level]
    if kinds & {"nonsense", "habit"}:
        return eagerness
    fresh = 1 if answer.subject or answer.phrase or answer.number is not None else 0.5
    return eagerness * fresh * 0.6**hanging * (0.6 if now.last_trapped or ECHO in written else 1)


def _openings(host: Host, now: Round, answer: Answer) -> Iterator[Opening]:
    asked = now.last_trapped.question if now.last_trapped else now.card.questions[now.asked - 1]
    wanted, subject = asks_for(asked), answer.subject
    yield "bluff", "bluff", {}
    if now.asked + 1 == len(now.card.questions) > 2:
        yield "ending", "ending", {}
    same_start = sum(used.split()[:2] == now.last_words.split()[:2] for used in now.used)
    if answer != Answer() and not now.stale and (now.used.count(now.last_words) > 1 or same_start == 3):
        yield "habit", "habit", {}
    if answer.phrase:
        yield "echo", "echo", {"said": answer.phrase}
    elif answer.sentence or answer.stock:
        yield "echo", "echo_sentence" if answer.sentence else "echo_stock", {"said": answer.sentence or answer.stock}
    if answer.number is not None:
        yield from _on_number(answer.number, wanted)
    elif subject:
        yield from _on_subject(now, asked, answer, subject)
    yield from _callbacks(host, now, answer)


def _on_subject(now: Round, asked: str, answer: Answer, subject: Subject) -> Iterator[Opening]:
    """A trap about a kind of thing is set only when the question was about that kind."""
    values, kinds, whole = {"thing": subject.thing, "one": subject.one}, suits(asked), restated(asked, answer)
    alone = pattern("bare").fullmatch(now.last_words)
    if (alike := data("reader/traps.sounds_like").get(subject.thing)) and (alone or subject.kind in kinds):
        yield "mishearing", "mishearing", {"alike": alike}
    if subject.kind in kinds:
        if whole and asks_for(asked) == "anything":
            yield "conclusion", "restated", {"whole": whole}
        if pattern("dislike").search(bare(asked)) and subject.kind not in ("person", "place"):
            yield "follow_up", "dislike", values
        else:
            yield "follow_up", f"follow_up.{subject.kind}", values
            yield "conclusion", f"conclusion.{subject.kind}", values
    elif subject.kind in _ODD and alone and not now.last_trapped:
        # Keys can be in a bowl, a dog is a fair answer to "who?", and almost anything to "what?".
        wanted = asks_for(asked)
        plausible = wanted == "anything" or (subject.kind, wanted) in (("object", "place"), ("animal", "person"))
        if whole or not plausible:
            yield (
                "conclusion" if plausible else "nonsense",
                "restated" if whole else "nonsense",
                values | {"whole": whole},
            )


def _on_number(number: int, wanted: str) -> Iterator[Opening]:
    values = {"number": in_words(number), "more": in_words(number + 2), "double": in_words(2 * number + 1)}
    teens = {teen: 10 * (teen - 10) for teen in range(13, 20)}
    alike = (teens | {tens: teen for teen, tens in teens.items()}).get(number)
    if alike or 2 < number < 10:
        yield "mishearing", "mishearing", {"alike": in_words(alike or 10 * number)}
    if wanted in ("age", "number"):
        yield "follow_up", f"follow_up.{wanted}", values
        yield "conclusion", f"conclusion.{wanted}", values


def _callbacks(host: Host, now: Round, answer: Answer) -> Iterator[Opening]:
    """To the latest thing that this player said before, and the latest that somebody else did."""
    latest, rules = {}, host.match.rules
    used = " ".join(
        move.question for move in rules.moves[-60:] if isinstance(move, Trapped) and move.trap == "callback"
    )
    for colour, said in rules.told[:-1]:
        if (
            (subject := _understood(host, said).subject)
            and subject != answer.subject
            and subject.thing not in used
            and subject.one not in used
        ):
            latest[colour == now.answerer.colour] = colour, subject
    for own, (colour, subject) in latest.items():
        values = {"thing": subject.thing, "one": subject.one, "name": host.name(colour)}
        if own or (colour != YOU and host.seats.player(colour) and subject.kind != "person"):
            yield "callback", f"{'own_callback' if own else 'callback'}.{subject.kind}", values


def _choose(host: Host, openings: list[Opening], rng: Random) -> Trapped:
    rules = host.match.rules
    assert rules.round is not None
    member = host.household.member(rules.speaker.name)
    before = [trap for colour, trap in rules.caught if colour == rules.answerer.colour]
    last = rules.round.last_trapped

    def weight(trap: Trap) -> float:
        catches = before.count(trap) + (dict(member.caught).get(trap, 0) if member else 0)
        learnt = 1 + 2 * min(catches, 5) if host.match.level == "expert" else 1
        return _WEIGHTS[trap] * learnt * (0.15 if last and last.trap == trap else 1)

    trap, key, values = rng.choices(openings, [weight(trap) for trap, _, _ in openings])[0]
    wordings, worn = data(f"reader/traps.wordings.{key}"), {each: at for at, each in enumerate(rules.worn)}
    wording = min(rng.sample(wordings, len(wordings)), key=lambda each: worn.get(each, -1))
    return Trapped(trap, wording.format(**values), wording)
