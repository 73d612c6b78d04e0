"""Finds the version that counts when a speaker corrects themselves: "a hat, no wait, glasses"."""

from itertools import pairwise

from voicegame.games.guess_who.questions.grammar import are_choices
from voicegame.games.guess_who.questions.items import LINKS, Refusal, noun_of
from voicegame.games.guess_who.questions.tokens import CONTENT, Token
from voicegame.games.guess_who.questions.vocabulary import Vocabulary
from voicegame.language.lexicon import listed

_ASKED_OF = ("subject", "owner")


def last_version(tokens: list[Token], known: Vocabulary) -> tuple[list[Token], str]:
    """The tokens that stand, and the noun that they carry over: "red hair, I mean brown"."""
    versions: list[list[Token]] = [[]]
    withdrawn = False
    for index, token in enumerate(tokens):
        if token.role == "correction" or (token.role == "no" and _takes_back(versions[-1], tokens[index + 1 :])):
            versions.append([])
            withdrawn = True
        elif token.role != "rethink":
            versions[-1].append(token)
            withdrawn = withdrawn and not _has_content([token])
        elif _has_content(versions[-1]) and versions[-1][-1].role not in (*LINKS, "not"):
            versions.append([])
    full = [version for version in versions if _has_content(version)]
    if withdrawn or not full:
        raise Refusal("unclear")
    last, about = (full[0], "") if len(full) == 1 else _amend(full[-2], full[-1], known)
    return _without_preamble(last), about


def _without_preamble(tokens: list[Token]) -> list[Token]:
    """Drops a remark that comes before a whole question: "so it's a man. Does he have a beard?"."""
    roles = [token.role for token in tokens]
    inverted = (i for i, pair in enumerate(pairwise(roles)) if pair[0] in ("aux", "have") and pair[1] in _ASKED_OF)
    start = next(inverted, 0)
    remark, question = tokens[:start], tokens[start:]
    if not remark or not _has_content(question) or {"open", "aspect"} & {*roles[:start]}:
        return tokens
    if remark[-1].role not in (*CONTENT, "not") or (roles[start] == "have" and remark[-1].role == "word"):
        return tokens
    if "term" in roles[:start]:
        # The question of "it has wings, are they green?" leans on the remark.
        stated = roles[0] in ("subject", "not", "no")
        vague = listed("traits.kinds.colours") | listed("traits.kinds.adjectives")
        if not stated or all(token.key in vague for token in question if token.role == "term"):
            return tokens
    return question


def _has_content(tokens: list[Token]) -> bool:
    return any(token.role in (*CONTENT, "open", "aspect") for token in tokens)


def _takes_back(before: list[Token], after: list[Token]) -> bool:
    """Whether a "no" is a correction, as in "brown hair no black", and not a denial, as in "a hat no glasses"."""
    if not after or after[0].role in ("aux", "article", "have", "subject", "name", "owner"):
        return bool(after)
    if not before or before[-1].role != "term" or after[0].role != "term":
        return False
    old, new = before[-1].key.split(), after[0].key.split()
    return are_choices(old[0], new[0]) and (old[1:] == new[1:] or 1 in (len(old), len(new)))


def _amend(earlier: list[Token], last: list[Token], known: Vocabulary) -> tuple[list[Token], str]:
    asked_anew = any(token.role in ("aux", "subject", "open") for token in last)
    # After "a hat and glasses, I mean a scarf", nobody knows whether the hat still counts.
    was_compound = any(token.role in (*LINKS, "no", "not") for token in earlier[1:])
    if (was_compound and not asked_anew) or last[0].role in (*LINKS, "not"):
        raise Refusal("unclear")
    old, new = ([token for token in version if token.role == "term"] for version in (earlier, last))
    if len(new) == 1 and new[0].key in listed("traits.columns.parts") and not asked_anew:
        # "Brown hair, I mean eyes".
        values = [word for term in old for word in term.key.split() if word not in listed("traits.columns.parts")]
        if all(word in listed("traits.kinds.colours") | listed("traits.kinds.adjectives") for word in values):
            return [*(Token("term", word, word) for word in values), *last[-1:]], ""
    return last, next(filter(None, (noun_of(term, known) for term in reversed(old))), "")
