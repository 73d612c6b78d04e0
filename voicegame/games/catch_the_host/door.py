"""Tells a question for the host from a ring, a command and the table's own talk."""

from dataclasses import replace

from voicegame.bundle import bundled
from voicegame.games.catch_the_host import questions
from voicegame.games.catch_the_host.match import Match
from voicegame.games.reader.wording import Own, read_bling, to_referee
from voicegame.host import timing
from voicegame.host.events import Heard
from voicegame.language.acts import Act, Acts, Kind, move, only
from voicegame.language.commands import is_wordless
from voicegame.language.interpreter import Interpreter
from voicegame.language.patterns import Patterns
from voicegame.players import everybody

PATTERNS = Patterns(bundled("prompts/catch_the_host"))
# As stock phrases, these are more likely to be bait: "Ready?", "Can you play?", "Are you done?".
_BAIT = (Kind.YES, Kind.NO, Kind.START, Kind.RESUME)
# Only these are obeyed when they are put as a question: "could you slow down a bit?".
_COMFORTS = (Kind.LOUDER, Kind.QUIETER, Kind.SLOWER, Kind.FASTER, Kind.REPEAT, Kind.PAUSE)
_TALK = (Kind.NONE, Kind.CHAT, Kind.CANNOT, Kind.MOVE, *_BAIT)


def read(match: Match, heard: Heard, interpreter: Interpreter) -> Acts:
    text, rules = heard.text, match.rules
    if (addressed := to_referee(text)) is not None:
        return interpreter.read(addressed) if addressed else (Act(Kind.PAUSE),)
    if ring := _ring(match, heard, interpreter):
        return ring
    if is_wordless(text):
        return (Act(Kind.NONE),)
    tricky = bool(questions.trick(text, rules.last.answer if rules.last else ""))
    asks = questions.is_question(text)
    stock = interpreter.stock(text, "asking") or interpreter.stock(text, "any")
    if not only(stock, *_BAIT) and not (PATTERNS.label(text, "not_commands") and asks):
        return stock
    if tricky and (asks or rules.phase == "question"):
        return (move(text),)
    acts = interpreter.learnt(text)
    meant = tuple(act for act in acts if act.kind not in _TALK and act.chance >= timing.SURE_CHANGE)
    if asks:
        return meant if meant and only(meant, *_COMFORTS) else (move(text),)
    if meant:
        return meant
    # After an answer, the table laughs and talks.
    aside = only(acts, Kind.NONE) and len(text.split()) > 3 and not PATTERNS.label(text, "to_the_host")
    return (Act(Kind.NONE),) if rules.phase == "beat" or aside else (move(text),)


def _ring(match: Match, heard: Heard, interpreter: Interpreter) -> Acts:
    """Its value is the ringer's colour, if that can be told."""
    rules, beat = match.rules, match.rules.phase == "beat"
    bling = read_bling(heard.text, awaited=beat)
    if bling and not beat and questions.is_question(heard.text):
        return ()
    # After the beat, "you said yes" is the next player's trick.
    called = [groups.get("who", "") for _, groups in PATTERNS.matches(heard.text, "rings") if beat]
    ways = [bling.after, bling.before] if bling else called[:1] or [heard.text] * match.unnamed
    people = [
        person
        for words in ways
        for _, groups in PATTERNS.matches(words, "ringer")
        for person in replace(interpreter, remembered=()).people(groups["who"])
    ]
    seated = everybody(rules.players)
    named = [
        each.colour for one in people for each in seated if one.colour == each.colour or one.name == each.name != ""
    ]
    if not (bling or called or people):
        return ()
    alone = rules.colours[0] if len(rules.colours) == 1 else ""
    return (Act(Own.RING, alone or heard.seat or (bling.colour if bling else "") or "".join(named[:1])),)
