"""The interview: what words come to. What the host has asked for comes first, then the grammar, then the model."""

import re
from dataclasses import replace

from voicegame.games.guess_who.wording import Own as Board
from voicegame.games.new_cast import descriptions, looks
from voicegame.games.new_cast.columns import is_standard, topic
from voicegame.games.new_cast.match import PATTERNS, Match, Own
from voicegame.games.new_cast.names import FEW, as_title, name_of, place, trimmed
from voicegame.host import timing
from voicegame.host.events import Heard
from voicegame.language.acts import Act, Acts, Kind, Person, find, move, only
from voicegame.language.commands import is_wordless
from voicegame.language.interpreter import Interpreter
from voicegame.language.lexicon import descriptive, key
from voicegame.language.players import as_name
from voicegame.language.words import bare

# An act with this chance is checked.
_DOUBTED = timing.SURE_ACT / 2
_DESCRIBING = (Own.PERSON, Kind.JOIN)
# The model may make any of these of a bare name or title.
_NO_REQUEST = {*_DESCRIBING, Own.TITLE, Board.CAST, Kind.RENAME, Kind.NONE, Kind.MOVE, Kind.YES, Kind.NO}


def read(match: Match, heard: Heard, interpreter: Interpreter) -> Acts:
    text = heard.text
    if is_wordless(text):
        # She is thinking, and the interview does nothing with a move.
        return (move(text),)
    stock = interpreter.stock(text) or _out_of_this_cast(match, text, interpreter)
    acts = stock or interpreter.learnt(text)
    if stock and not find(stock, Kind.JOIN):
        return _meant(match, text, acts)
    if match.gap and only(acts, Kind.NONE):
        # Whoever owes an answer gives it first, and may then ramble on: "fair, like her father".
        acts = tuple(Act(Own.PERSON, words=(said,)) for said in text.split(",")[:1] if _is_look(said)) or acts
    return _asked_for(match, text, acts) or _plain(match, text, acts) or _meant(match, text, acts)


def _out_of_this_cast(match: Match, text: str, interpreter: Interpreter) -> Acts:
    """ "Take Biscuit out of the Hendersons", but not "out of the kitchen"."""
    titles = (bare(as_title(match.rules.title)), "cast")
    acts = interpreter.stock(text, "out_of")
    return tuple(replace(act, words=()) for act in acts if bare(as_title(act.words[0])) in titles)


def _is_look(words: str) -> bool:
    said = looks.read(words)
    return bool(said) and said.whole


def _asked_for(match: Match, text: str, acts: Acts) -> Acts:
    """A few words on their own are the name, the title or the value that the host has asked for."""
    said, gap = trimmed(text), match.gap
    if gap and PATTERNS.label(text, "none"):
        return (Act(Own.PERSON, words=("bald",)) if topic(gap[1]) == "hair" else Act(Own.PASS),)
    size, roles = len(bare(said).split()), {role for role, _ in looks.tokens(said)}
    sure = {act.kind for act in acts if act.chance >= timing.SURE_ACT}
    sentence = re.search("[,:]", said) or roles & {"is", "has", "pronoun", "lacks"}
    if sentence or sure - _NO_REQUEST or not 0 < size <= FEW - (Kind.NONE in sure):
        return ()
    if match.nameless and (size == 1 or (size == 2 and "unknown" in roles)):
        return (Act(Own.PERSON, people=(Person(as_name(said)),)),)
    if not (match.rules.title or match.nameless or any(act.kind == Own.TITLE and act.words for act in acts)):
        return (Act(Own.TITLE, as_title(said)),)
    if gap and not is_standard(gap[1]) and "small" not in roles:
        values = (trait.value for trait in match.rules.cast.traits if trait.column == gap[1])
        known = key(said) in {*map(key, values), *descriptive()} or key(said).isdecimal()
        return (Act(Own.VALUE, said.lower(), chance=1 if known else _DOUBTED),)
    # One word is an answer, even if it is none that the host knows: "hazel" and "banana" are nobody's names here.
    if (gap or match.twins) and size == 1 and not any(place(name, said) for name in match.rules.faces):
        return (Act(Own.PERSON, words=(said,)),)
    return ()


def _plain(match: Match, text: str, acts: Acts) -> Acts:
    if name := descriptions.label(text):
        return descriptions.plain(match, text, [name])
    people = (person for act in acts if act.kind in _DESCRIBING for person in act.people)
    names = [name for name in map(name_of, people) if place(name, text)]
    # The grammar can't tell "put your hat on" from a look, or "the Browns" from a colour.
    aside = acts and acts[0].kind == Kind.NONE and acts[0].chance >= timing.SURE_CHANGE and not match.gap
    aside = aside and len(text.split()) > 2 and not PATTERNS.regex("(?i)<clause>").search(text + ".")
    titling = find(acts, Own.TITLE) and not match.rules.title
    renaming = find(acts, Kind.RENAME) and not looks.read(text)
    if aside or titling or renaming or len(names) > 1 or PATTERNS.regex("(?i)<question>").match(text):
        return ()
    # "Add glasses" adds nobody.
    return descriptions.plain(match, text, [""] * bool(find(acts, Kind.JOIN) and text.islower()) + names)


def _meant(match: Match, text: str, acts: Acts) -> Acts:
    meant = [each for act in acts for each in _about_cast(match, text, act, act is acts[0])]
    if any(act.kind == Own.DONE for act in meant):
        # "That's everyone, let's play".
        meant = [act for act in meant if act.kind != Kind.START]
    return tuple(sorted(dict.fromkeys(meant), key=lambda act: (act.kind != Own.TITLE, act.kind == Own.DONE)))


def _about_cast(match: Match, text: str, act: Act, likeliest: bool) -> Acts:
    """Here, what is said of people is about the cast, and not the seats."""
    titled = bool(match.rules.title)
    match act.kind:
        case Own.PERSON | Kind.JOIN:
            return descriptions.rambling(match, text, act) if act.words or likeliest else ()
        case Kind.GAME if act.value == "guess-who":
            return (Act(Own.DONE, chance=act.chance),)
        case Kind.GAME if act.value == "new-cast" and (titled or not act.words):
            return (Act(Kind.RESUME),)
        case Own.TITLE | Kind.GAME if act.words and act.value in ("", "new-cast"):
            at = place(act.words[-1], text)
            # A title that comes late may be only a family's name, said in passing.
            chance = _DOUBTED if titled and match.rules.faces and act.chance < 1 else act.chance
            return (Act(Own.TITLE, as_title(text[slice(*at)] if at else act.words[-1]), chance=chance),)
        case Kind.LEAVE | Kind.FORGET:
            return (Act(Kind.LEAVE, people=_whom(match, text, act), chance=act.chance),)
        case Board.BOARD | Kind.PLAYERS:
            # To tell her costs nothing, so it needs no check.
            return (Act(act.kind, act.value, _whom(match, text, act)),)
        case Kind.RENAME if act.people:
            old, new = name_of(act.people[0]) or ("" if match.nameless else match.subject), act.people[-1]
            return (replace(act, people=(Person(old), new)) if old else Act(Own.PERSON, people=(new,)),)
        case Kind.SKIP:
            return (Act(Own.PASS, chance=act.chance),)
        case Kind.MOVE | Own.TITLE:
            return ()
    return (act,)


def _whom(match: Match, text: str, act: Act) -> tuple[Person, ...]:
    """A stock phrase has a name that the host doesn't know as its words."""
    people = act.people or tuple(Person(as_name(words)) for words in act.words if act.chance == 1)
    named = tuple(map(Person, filter(None, map(name_of, people))))
    pointed = match.subject and PATTERNS.regex(r"(?i)\b<last_one>\b").search(text)
    return named or ((Person(match.subject),) if pointed else ())
