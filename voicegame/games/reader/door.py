"""Tells answers from everything else that a table says."""

from voicegame.games.reader.challenge import read_ruling
from voicegame.games.reader.match import Match
from voicegame.games.reader.topics import is_named
from voicegame.games.reader.wording import PATTERNS, Own, read_bling, to_referee
from voicegame.host.events import Heard
from voicegame.language.acts import Act, Acts, Kind, move, only
from voicegame.language.commands import is_wordless
from voicegame.language.interpreter import Interpreter


def read(match: Match, heard: Heard, interpreter: Interpreter) -> Acts:
    rules, addressed = match.rules, to_referee(heard.text)
    text = heard.text if addressed is None else addressed
    if match.appeal == "challenge" and (ruling := read_ruling(text, heard.early)):
        return ruling
    if addressed == "":
        return (Act(Own.REFEREE),)
    if picked := next((topic for topic in match.offered if is_named(topic, text)), None):
        return (Act(Own.TOPIC, words=(picked,)),)
    if addressed or match.appeal == "challenge" or rules.phase in ("between", "over"):
        acts = _calls(match, heard, text, interpreter) or (() if is_wordless(text) else interpreter.read(text))
        if match.appeal == "challenge" and only(acts, Kind.CHALLENGE, Own.SAID_IT) and acts and acts[0].chance < 1:
            # The table is arguing its case, so it is asked for its verdict again.
            return ()
        return (Act(Own.REFEREE, "missed"),) if addressed and only(acts, Kind.NONE, Kind.YES, Kind.NO) else acts
    if rules.phase == "asking" and not rules.human_reader and PATTERNS.label(text, "puzzled"):
        return (Act(Own.EXPLAIN),)
    return interpreter.stock(text, "card") or _calls(match, heard, text, interpreter) or (move(text),)


def _calls(match: Match, heard: Heard, text: str, interpreter: Interpreter) -> Acts:
    rules = match.rules
    places = ("calls", *(["protests"] if rules.phase != "asking" else ["reading"] * rules.human_reader))
    bling = read_bling(text, awaited=rules.phase == "beat" or rules.human_reader)
    if bling is None:
        # In the beat, a colour alone answers "which colour?".
        alone = rules.phase == "beat" and len(text.split()) == 1 and _colour(match, text, interpreter) in rules.may_ring
        call = (Act(Own.RING, _colour(match, text, interpreter)),) if alone else interpreter.stock(text, *places)
        # "That wasn't me" is a fair answer to a false accusation.
        return () if call and call[0].kind == Own.NOT_ME and rules.phase == "asking" and not match.disownable else call
    colour = heard.seat or bling.colour or _colour(match, bling.after, interpreter)
    bare_call = rules.may_ring and (rules.phase == "beat" or not (bling.before or bling.after))
    if rules.solo or not (colour or bare_call):
        return ()  # "bling" is a fair answer too
    # A quick caller leaves no silence after the answer, so both arrive as one utterance.
    reply = (move(bling.before),) * (rules.phase == "asking" and not is_wordless(bling.before))
    first = interpreter.stock(bling.before, *places) or interpreter.stock(bling.after, *places) or reply
    return (*first, Act(Own.RING, colour or "".join(rules.may_ring[: len(rules.may_ring) == 1])))


def _colour(match: Match, words: str, interpreter: Interpreter) -> str:
    people = [person for act in interpreter.stock(words, "whom") for person in act.people if not person.me]
    named = (
        each
        for each in match.rules.players
        for one in people
        if one.colour == each.colour or one.name == each.name != ""
    )
    return next((player.colour for player in named), "")
