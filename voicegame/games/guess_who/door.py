"""Guess Who: whether words are a move, or something else. The grammar comes before the model."""

from dataclasses import replace

from voicegame.games.guess_who.cast import Cast
from voicegame.games.guess_who.match import Match
from voicegame.games.guess_who.questions.names import find_names
from voicegame.games.guess_who.questions.reading import Reading, read_question, read_trait
from voicegame.games.guess_who.questions.statements import answer_to
from voicegame.games.guess_who.questions.tokens import tokenise
from voicegame.games.guess_who.questions.vocabulary import vocabulary
from voicegame.games.guess_who.wording import PATTERNS, Own
from voicegame.host import timing
from voicegame.host.events import Heard
from voicegame.language.acts import Act, Acts, Kind, Person, find, move, only
from voicegame.language.commands import is_wordless, read_confirmation
from voicegame.language.interpreter import Interpreter
from voicegame.language.lexicon import listed
from voicegame.language.replies import read_answer

# Words of these roles may change a question, so they are never trimmed off it.
_TELLING = {"term", "name", "not", "no", "nor", "neither", "without"}
# Only these can be mistaken for a question that the grammar reads, and only when the model is this sure.
_ABOUT_THE_GAME, _OVERRULES = (Own.BOARD, Own.HISTORY, Own.CHECK_CARD, Kind.MY_CARD, Kind.CHAT), 0.9


def read(match: Match, heard: Heard, interpreter: Interpreter) -> Acts:
    rules, text, cast = match.rules, heard.text, match.rules.setup.cast
    if rules.phase == "confirm" and (final := read_confirmation(text)) is not None:
        return (Act(Kind.YES if final else Kind.NO),)
    if acts := (rules.phase == "inquest" and interpreter.stock(text, "inquest")) or command(text, cast, interpreter):
        return acts
    if acts := _follow_up(match, text):
        return acts
    if is_wordless(text) and heard.clip is not None and read_answer(text) not in ("yes", "no"):
        # Among the ums are "mm-hmm" and "uh-uh".
        return (Act(Kind.NONE),)
    if rules.phase == "question":
        return read_turn(text, match.read(text), cast, interpreter)
    if _is_reply(match, text):
        return (move(text),)
    acts = (Act(Kind.REPEAT),) if read_answer(text) == "repeat" else interpreter.learnt(text)
    if rules.phase == "confirm" and (find(acts, Kind.NO) or find(acts, Kind.PAUSE)):
        return (Act(Kind.NO),)
    # Whoever owes an answer is more likely to have been misheard than to be talking to somebody else.
    return (move(text),) if only(acts, Kind.NONE, Kind.MOVE, Kind.YES, Kind.NO) else acts


def command(text: str, cast: Cast, interpreter: Interpreter) -> Acts:
    """A stock phrase, or "who has" and a trait."""
    acts = interpreter.stock(text)
    # "Who is red?" is about no character.
    if not only(acts, Kind.YES, Kind.NO) and (acts[0].label != "board=describe" or all(p.name for p in acts[0].people)):
        return acts
    traits = (groups["rest"] for _, groups in PATTERNS.matches(text, "filter"))
    return next(((Act(Own.BOARD, "filter", words=(each,)),) for each in traits if read_trait(each, cast)), ())


def read_turn(text: str, reading: Reading, cast: Cast, interpreter: Interpreter) -> Acts:
    """On a turn to ask. A move that the grammar can't read is still a move, so that the host can say why not."""
    parsed = reading.kind in ("question", "guess")
    if parsed and len(text.split()) < 3:
        return (move(text),)
    acts = interpreter.learnt(text)
    others = tuple(_whole_trait(act, text, cast) for act in acts if act.kind not in (Kind.MOVE, Kind.YES, Kind.NO))
    asked, sure = find(acts, Kind.MOVE), max((act.chance for act in others), default=0)
    if parsed:
        # The grammar passes over small words, and "is Omar still in?" is no guess.
        overruled = not asked and sure >= _OVERRULES and only(others, *_ABOUT_THE_GAME)
        if overruled and others[0].label == "board=filter" and _is_about_the_card(text, cast):
            return (move(text),)
        return others if overruled else (move(text),)
    if asked and (core := _core(text, asked.words, cast)):
        return (*others, move(core, asked.chance))
    if asked or (read_answer(text) in ("yes", "no") and len(text.split()) < 3):
        return (move(text),)
    # The grammar knows an open question when it meets one, and so has the benefit of the doubt.
    doubt = timing.SURE_ACT if len(text.split()) < 5 else timing.LIKELY_ACT * ("?" in text)
    open_question = reading.kind in ("open", "subjective") and sure < doubt
    return (move(text),) if open_question or (acts and not others) or reading.rivals else others


def _is_about_the_card(text: str, cast: Cast) -> bool:
    """ "Is it any of the people with hats?" sounds like a filter, and "are there any with hats?" is one."""
    opening = tokenise(text, vocabulary(cast))[:2]
    return any(token.role == "subject" and token.key in listed("lexicon.subjects.hidden") for token in opening)


def _whole_trait(act: Act, text: str, cast: Cast) -> Act:
    """The model may mark only the start of a filter's trait."""
    if act.label != "board=filter" or not act.words or read_trait(" ".join(act.words), cast):
        return act
    rest = "".join(text.rpartition(act.words[0])[1:])
    return replace(act, words=(rest,)) if read_trait(rest, cast) else act


def _core(text: str, spans: tuple[str, ...], cast: Cast) -> str:
    """The question inside a ramble, if nothing that is left out could change it."""
    if len(spans) != 1 or read_question(spans[0], cast).kind not in ("question", "guess"):
        return ""
    # "Is the woman dressed nicely?" doesn't end at the woman.
    if text.partition(spans[0])[2].strip()[:1].isalnum():
        return ""
    rest = tokenise(text.replace(spans[0], ",", 1), vocabulary(cast))
    return "" if any(token.role in _TELLING for token in rest) else spans[0]


def _is_reply(match: Match, text: str) -> bool:
    rules, cast = match.rules, match.rules.setup.cast
    if answer_to(text, cast, rules.question) in ("yes", "no", "unsure"):
        return True
    if rules.phase in ("verdict", "inquest"):
        return bool(find_names(text, cast))
    return read_question(text, cast).kind in ("question", "guess")


def _follow_up(match: Match, text: str) -> Acts:
    """ "And Trevor?" asks the last thing again, if nobody has moved since."""
    cast, (how, groups) = match.rules.setup.cast, next(PATTERNS.matches(text, "follow_up"), ("", {}))
    if not (how and match.subject) or match.subject[1] != len(match.rules.moves):
        return ()
    subject, rest = match.subject[0], groups["rest"]
    if subject == "filter":
        return (Act(Own.BOARD, subject, words=(rest,)),) * bool(how == "and" and read_trait(rest, cast))
    # A name alone is a guess after a list, and a follow-up after one description.
    if subject == "describe" or (how == "and" and subject in ("everyone", "more", "standing")):
        named = tuple(map(Person, find_names(rest, cast)))
        return (Act(Own.BOARD, "standing" if subject == "standing" else "describe", named),) * bool(named)
    return ()
