"""Finds the characters in a sentence that holds nothing but names: "is it Maria?", "Maria or Hugo?"."""

from voicegame.games.guess_who.cast import Cast
from voicegame.games.guess_who.questions.names import is_common, near_names
from voicegame.games.guess_who.questions.tokens import Token
from voicegame.language.lexicon import listed


def mentions(tokens: list[Token], cast: Cast) -> list[tuple[str, ...]]:
    """For each name said, whom it could mean. Empty if the sentence is about anything else."""
    roles = {token.role for token in tokens}
    you = any(token.key in listed("lexicon.subjects.player") for token in tokens)
    # A near miss counts only where a name would stand, and "does she have a ..." is no such place.
    placed = "name" in roles or ("article" not in roles and ("have" not in roles or you))
    if "open" in roles or not placed or any(token.question for token in tokens):
        return []
    found: list[tuple[str, ...]] = []
    run: list[Token] = []
    for token in [*tokens, Token("")]:
        if token.role in ("word", "term", "opinion"):
            run.append(token)
            continue
        if run:
            if not (near := _near(" ".join(word.text for word in run).split(), cast)):
                return []
            found += near
            run = []
        if token.role == "name":
            found.append(token.names)
    return found


def _near(said: list[str], cast: Cast) -> list[tuple[str, ...]]:
    """The names that some unknown words sound like: one name in pieces, or one for each word."""
    if all(is_common(word, cast) for word in said):
        return []
    if len(said) <= 3 and (names := near_names(" ".join(said), cast)):
        return [names]
    each = [() if is_common(word, cast) else near_names(word, cast) for word in said]
    return each if all(each) else []
