"""Reads a statement about a character ("she's blonde"), and decides whether it settles a question ("red hair?")."""

from dataclasses import dataclass
from itertools import product
from math import prod

from voicegame.games.guess_who.cast import AllOf, Alphabetical, Among, AnyOf, Cast, Has, Initial, Not, Question
from voicegame.games.guess_who.questions.grammar import parse
from voicegame.games.guess_who.questions.headers import wordings
from voicegame.games.guess_who.questions.items import Refusal, noun_of
from voicegame.games.guess_who.questions.tokens import drop_empty_nouns, tokenise
from voicegame.games.guess_who.questions.vocabulary import all_of, any_of, traits_in, vocabulary
from voicegame.language.lexicon import key, listed
from voicegame.language.replies import Answer, Statement, read_answer

_MOST_CASES = 1024


@dataclass(frozen=True)
class _Asked:
    """A question, as the topic of a reply."""

    question: Question
    cast: Cast

    def read(self, text: str) -> Statement[Question]:
        return _read(text, self.cast, self.question)

    def parts(self, every: bool) -> Question | None:
        return (all_of if every else any_of)(self.question.parts) if isinstance(self.question, AllOf | AnyOf) else None

    def settles(self, *claims: Question) -> bool | None:
        return _follows(all_of(claims), self.question, self.cast)


def answer_to(text: str, cast: Cast, question: Question | None) -> Answer:
    return read_answer(text, _Asked(question, cast) if question else None)


def _read(text: str, cast: Cast, question: Question) -> Statement[Question]:
    known = vocabulary(cast)
    asked = traits_in(question)
    nouns = {key(wordings(cast)[trait].noun) for trait in asked if trait in cast.traits}
    tokens = drop_empty_nouns(tokenise(text, known), known)
    mentioned = {noun_of(token, known) for token in tokens if token.role == "term"} - {""}
    unrelated = bool(mentioned) and not mentioned & nouns
    unread = any(token.role in ("word", "opinion", "name", "open", "as") for token in tokens)
    # "My mum wears glasses" and "yours has a hat" are about someone else.
    another = any(token.role == "pointer" and token.key in listed("lexicon.subjects.own") for token in tokens)
    if unread or another or listed("replies.listener") & {*key(text).split()}:
        return Statement(None, unrelated)
    try:
        claim = parse(tokens, known, min(nouns) if len(nouns) == 1 else "", asking=False)
    except Refusal:
        return Statement(None, unrelated)
    shared = {trait.column for trait in asked} & {trait.column for trait in traits_in(claim)}
    return Statement(claim, not shared and not mentioned & nouns)


def _follows(claim: Question, question: Question, cast: Cast) -> bool | None:
    """The answer that a claim implies by logic alone: that every bearded character is a man settles nothing."""
    named = dict.fromkeys(traits_in(claim) + traits_in(question))
    if not named:
        # Both are about the name, and the names are known to all.
        fits = {name in cast.fitting(question) for name in cast.fitting(claim)}
        return fits.pop() if len(fits) == 1 else None
    columns: dict[str, list[Has]] = {}
    for trait in named:
        columns.setdefault(trait.column, []).append(trait)
    options = [
        [*traits, None] if column in cast.flags or cast.fitting(AnyOf(tuple(traits))) != cast.everyone else traits
        for column, traits in columns.items()
    ]
    if prod(map(len, options)) > _MOST_CASES:
        return None
    bald = vocabulary(cast).meaning("bald")
    hair = {trait for trait in named if trait != bald and trait in cast.traits and wordings(cast)[trait].noun == "hair"}
    cases = ({trait for trait in case if trait} for case in product(*options))
    answers = {_holds(question, case) for case in cases if _holds(claim, case) and not (bald in case and case & hair)}
    return answers.pop() if len(answers) == 1 else None


def _holds(question: Question, traits: set[Has]) -> bool | None:
    match question:
        case Has():
            return question in traits
        case Not(part):
            return None if (inner := _holds(part, traits)) is None else not inner
        case AllOf(parts) | AnyOf(parts):
            answers = {_holds(part, traits) for part in parts}
            decisive = isinstance(question, AnyOf)
            return decisive if decisive in answers else None if None in answers else not decisive
        case Among() | Initial() | Alphabetical():
            return None
