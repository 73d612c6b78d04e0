"""Reads a player's turn in Guess Who: a question, a guess, or the reason why it is neither."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from voicegame.games.guess_who.cast import Among, Cast, Not, Question
from voicegame.games.guess_who.questions.corrections import last_version
from voicegame.games.guess_who.questions.grammar import parse
from voicegame.games.guess_who.questions.guesses import mentions
from voicegame.games.guess_who.questions.headers import is_gender
from voicegame.games.guess_who.questions.items import LINKS, Refusal, noun_of
from voicegame.games.guess_who.questions.letters import speaks_of_letters
from voicegame.games.guess_who.questions.names import is_common
from voicegame.games.guess_who.questions.tokens import CONTENT, Token, drop_empty_nouns, tokenise
from voicegame.games.guess_who.questions.vocabulary import Vocabulary, vocabulary
from voicegame.language.lexicon import descriptive, listed
from voicegame.language.words import LONGEST


@dataclass(frozen=True)
class Reading:
    kind: Literal["question", "guess", "open", "subjective", "unknown-trait", "unclear"]
    question: Question | None = None
    # Who is guessed.
    character: str = ""
    # When unclear: the names that one word could mean.
    rivals: tuple[str, ...] = ()
    # The few words that the cast doesn't record, or when unclear, a name that it doesn't have.
    unknown: str = ""


_UNCLEAR = Reading("unclear")
_MOST_ECHOED = 5


@lru_cache(maxsize=512)
def read_question(text: str, cast: Cast) -> Reading:
    if len(text) > LONGEST:
        return _UNCLEAR
    known = vocabulary(cast)
    try:
        tokens, about = last_version(tokenise(text, known), known)
        return _read(_as_asked(tokens), known, about)
    except Refusal as refusal:
        if refusal.kind == "unknown-trait" and speaks_of_letters(refusal.unknown.split()):
            # "The cards don't show that" would be untrue of a first letter.
            return _UNCLEAR
        return Reading(refusal.kind, unknown=" ".join(refusal.unknown.split()[:_MOST_ECHOED]))


def read_trait(text: str, cast: Cast) -> Question | None:
    """The tail of "who has ..." or "how many ...", with or without its verb. Here "red or brown hair" means either."""
    if len(text) > LONGEST:
        return None
    known = vocabulary(cast)
    try:
        tokens, about = last_version(tokenise(text, known, of_many=True), known)
        tokens = drop_empty_nouns(tokens, known)
        # "The ones who wear hats" has lost its noun, and is left with "who".
        tokens = [replace(t, role="who") if t.key in listed("lexicon.roles.who") else t for t in tokens]
        if any(token.role in ("word", "opinion", "name", "open", "as") for token in tokens):
            return None
        # "Who has hair?" has lost its verb to the command.
        verb = "have" if [token.key for token in tokens] == ["hair"] else "aux"
        return parse([Token(verb), *tokens], known, about, asking=False)
    except Refusal:
        return None


def _as_asked(tokens: list[Token]) -> list[Token]:
    """Takes the "not" out of "isn't he bald?" and "he isn't bald, is he?", which both ask whether he is."""
    while tokens[0].role in ("and", "or", "but"):
        tokens = tokens[1:]
    roles = [token.role for token in tokens]
    if roles[-2:] == ["or", "no"] and len(roles) > 2:
        return tokens[:-2]
    for size in (3, 2):
        verb, *tag = roles[-size:]
        if len(roles) > size and verb in ("aux", "have") and sorted(tag) in (["subject"], ["not", "subject"]):
            tokens, roles = tokens[:-size], roles[:-size]
            if roles[-1] == "or" and "not" in tag and len(roles) > 1:
                return tokens[:-1]
            if "not" not in tag and roles[0] == "subject" and roles[2:3] == ["not"]:
                return tokens[:2] + tokens[3:]
            break
    if roles[0] in ("aux", "have") and roles[1:2] == ["not"] and {"subject", "owner", "pointer"} & {*roles[2:3]}:
        return tokens[:1] + tokens[2:]
    return tokens


def _read(tokens: list[Token], known: Vocabulary, about: str) -> Reading:
    if any(token.key in listed("lexicon.subjects.speaker") for token in tokens[:2]):
        # "Mine is Maria" and "do I have a hat?" are about the speaker's own card.
        return _UNCLEAR
    if named := mentions(tokens, known.cast):
        own = tokens[0].text.split(" ")[0] in listed("lexicon.subjects.own") and tokens[0].role == "subject"
        return _UNCLEAR if own else _read_names(named, [token.role for token in tokens])
    tokens = _without_likeness(drop_empty_nouns(tokens, known), known)
    roles = [token.role for token in tokens]
    bare = all(
        token.key in known.nouns or noun_of(token, known) == token.key for token in tokens if token.role == "term"
    )
    if "open" in roles or ("aspect" in roles and bare and not {"word", "opinion"} & {*roles}):
        return Reading("open")
    if "name" in roles:
        return _UNCLEAR
    if "opinion" in roles or "word" in roles:
        return _refuse(tokens, known)
    try:
        return Reading("question", parse(tokens, known, about))
    except Refusal as refusal:
        if refusal.kind == "unknown-trait" and _asks_for_impression(tokens):
            return Reading("subjective")
        raise


def _without_likeness(tokens: list[Token], known: Vocabulary) -> list[Token]:
    """Drops what only illustrates a trait: "grey hair like Grandma", "facial hair like a beard"."""
    for index, token in enumerate(tokens[1:-1], 1):
        trait, rest = tokens[index - 1], tokens[index + 1 :]
        if token.role not in ("like", "as") or trait.role != "term" or trait.question or rest[0].role in LINKS:
            continue
        if trait.key in listed("traits.columns.parts") or any(t.role in ("and", "but", "with") for t in rest):
            continue
        kinds = [descriptive().get(t.key) for t in rest if t.role == "term" and not is_gender(t.key)]
        if any(t.key in known.phrases and not is_gender(t.key) for t in rest if t.role == "term"):
            try:
                nouns = [noun_of(t, known) for t in tokens[:index] if t.role == "term"]
                example = parse([Token("aux"), *rest], known, max(nouns), asking=False)
                if known.cast.fitting(example) <= known.cast.fitting(parse(tokens[:index], known)):
                    return tokens[:index]
            except Refusal:
                break
        elif not {"things", "colours"} & {*kinds} and len(rest) <= 4 and "or" not in (t.role for t in rest):
            return tokens[:index]
    return [replace(token, role="word") if token.role == "as" else token for token in tokens]


def _asks_for_impression(tokens: list[Token]) -> bool:
    """Whether it asks how someone seems ("does he look like a teacher?"), other than in age or build."""
    roles = [token.role for token in tokens]
    if "seem" not in roles or "have" in roles or "owner" in roles:
        return False
    rest = [token for token in tokens[roles.index("seem") :] if token.role in CONTENT]
    physical = listed("traits.kinds.ages") | listed("traits.kinds.adjectives")
    return bool(rest) and not any(token.key in physical or not token.key[0].isalpha() for token in rest)


def _refuse(tokens: list[Token], known: Vocabulary) -> Reading:
    """Says why a sentence with an opinion or an unknown word in it can't be answered."""
    try:
        parse([replace(token, role="term") if token.role in CONTENT else token for token in tokens], known)
    except Refusal as refusal:
        if refusal.kind == "open":
            return Reading("open")
    roles = [token.role for token in tokens]
    if "opinion" in roles or _asks_for_impression(tokens):
        return Reading("subjective")
    if tokens[0].key in listed("lexicon.roles.can"):
        tokens, roles = tokens[1:], roles[1:]
    elif not (roles[0] in ("aux", "have", "article", "term") or {"aux", "have"} & {*roles[1:2]}):
        return _UNCLEAR
    content = [index for index, role in enumerate(roles) if role in CONTENT]
    if not content or _is_a_stranger(tokens, known):
        return Reading("unclear", unknown=tokens[2].text if content else "")
    first = roles.index("word") if "word" in roles else content[0]
    while first - 1 in content:
        first -= 1
    last = next((index for index in range(first, len(roles)) if roles[index] in LINKS[:4]), len(roles))
    raise Refusal("unknown-trait", " ".join(token.text for token in tokens[first:last]))


def _is_a_stranger(tokens: list[Token], known: Vocabulary) -> bool:
    """Whether this is "is it Bob?", where Bob may be a name that was misheard."""
    is_it = len(tokens) == 3 and tokens[1].key in listed("lexicon.subjects.guessed") and tokens[0].role == "aux"
    return is_it and not is_common(tokens[2].text, known.cast) and not tokens[2].text.endswith(("ing", "ed"))


def _read_names(named: list[tuple[str, ...]], roles: list[str]) -> Reading:
    if rivals := next((names for names in named if len(names) > 1), None):
        return Reading("unclear", rivals=rivals)
    names = tuple(dict.fromkeys(names[0] for names in named))
    first = next(index for index, role in enumerate(roles) if role in CONTENT)
    before, after = set(roles[:first]), set(roles[first:])
    denied = {"not", "no", "neither", "nor", "without", "but"} & (before | after)
    if len(names) == 1:
        # "Does yours look like Maria?" is no guess, and "is it either Maria..." has more to come.
        aside = {"either", "with", "like", "seem", "as", "aspect"} & before or {"have", "or", "and"} & {roles[-1]}
        return _UNCLEAR if denied or aside else Reading("guess", character=names[0])
    if not denied:
        return Reading("question", Among(names)) if "or" in after or "either" in before else _UNCLEAR
    whole_list = {"not", "neither"} & before and not {"not", "no", "but", "aux"} & after and {"or", "nor"} & after
    return Reading("question", Not(Among(names))) if whole_list else _UNCLEAR
