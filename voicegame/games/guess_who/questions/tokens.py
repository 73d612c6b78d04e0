"""Cuts an utterance into tokens: trait words, names, and the small words between them. No word is lost."""

import re
from dataclasses import dataclass, replace

from voicegame.games.guess_who.cast import Question
from voicegame.games.guess_who.questions.letters import find_letters, marked
from voicegame.games.guess_who.questions.manners import filter_core, plainly, unaddressed
from voicegame.games.guess_who.questions.names import is_common, name_at, stands_as_name
from voicegame.games.guess_who.questions.slips import mend
from voicegame.games.guess_who.questions.vocabulary import Vocabulary
from voicegame.language.lexicon import data, descriptive, entries, inverted, key, listed, longest, spell, stem
from voicegame.language.words import words

CONTENT = ("term", "word", "opinion", "name")

# A cast's one-word value never displaces these: a grade "A" must not swallow every article.
_GRAMMAR = {"aux", "have", "subject", "pointer", "owner", "article", "and", "or", "nor", "not", "no", "with", "either"}
_GRAMMAR |= {"both", "neither", "but", "without", "who", "in", "like"}


@dataclass(frozen=True)
class Token:
    """The role is one from `lexicon.toml`, or term (it describes), opinion, name, or word (not known at all)."""

    role: str
    key: str = ""
    text: str = ""
    names: tuple[str, ...] = ()
    # A term about the name's letters is a whole question.
    question: Question | None = None


_NOTHING = Token("")


def tokenise(text: str, known: Vocabulary, of_many: bool = False) -> list[Token]:
    """Said `of_many`, "the women wearing hats" are women. Of one, "the woman" only points at the card."""
    text = marked(unaddressed(text, known))
    for pattern, spoken in data("lexicon.marks").items():
        text = re.sub(pattern, spoken, text, flags=re.IGNORECASE)
    said = words(text)
    tokens: list[Token] = []
    while (found := find_letters(said, known.cast)) and key(
        phrase := " ".join(said[found.start : found.end])
    ) not in known.phrases:
        tokens += [*_cut(said[: found.start], known, of_many), Token("term", phrase, phrase, question=found.question)]
        said = said[found.end :]
    if tokens and _is_address(said, known):
        said = []
    tokens = [token for token in tokens + _cut(said, known, of_many) if token.role != "filler"]
    tokens = _settle(_join(tokens, known), known)
    return tokens if of_many else _find_subjects(tokens, known)


def _is_address(said: list[str], known: Vocabulary) -> bool:
    return key(" ".join(said)) in inverted("lexicon.address") and key(" ".join(said)) not in known.phrases


def _cut(heard: list[str], known: Vocabulary, of_many: bool) -> list[Token]:
    said = mend(plainly(spell(" ".join(heard)), known), known)
    if of_many:
        said = filter_core(said, known)
    stems = [stem(word) for word in said]
    tokens: list[Token] = []
    start = 0
    while start < len(said):
        size, role, names = _match(said, stems, start, known)
        tokens.append(Token(role, " ".join(stems[start : start + size]), " ".join(said[start : start + size]), names))
        start += size
    return tokens


def drop_empty_nouns(tokens: list[Token], known: Vocabulary) -> list[Token]:
    """Takes "person" out of "a bald person", and "one" out of "a green one"."""
    kept = []
    for before, token, after in _with_neighbours(tokens):
        if token.role in ("word", "term") and token.key in listed("lexicon.subjects.empty"):
            counts = after.role in ("term", "word") or before.role in ("or", "") or after.role == "or"
            is_value = token.key in known.phrases and not (token.key.isdecimal() and before.role == "term")
            if not (is_value or (token.key.isdecimal() and counts)):
                continue
        kept.append(token)
    return kept


def _with_neighbours(tokens: list[Token]) -> list[tuple[Token, Token, Token]]:
    return list(zip([_NOTHING, *tokens], tokens, [*tokens[1:], _NOTHING], strict=False))


def _match(said: list[str], stems: list[str], start: int, known: Vocabulary) -> tuple[int, str, tuple[str, ...]]:
    """The length, role and names of the longest phrase at `start`. The cast's own words win a tie."""
    roles = inverted("lexicon.roles")
    small = longest(roles, stems, start)
    if small > 1 and longest(known.senses, stems, start + small - 1, known.longest_phrase) > 1:
        # "Either one" must not take the "one" of "either one eye or horns".
        small = longest(roles, stems, start, small - 1)
    role = roles.get(" ".join(stems[start : start + small]), "")
    own = longest(known.phrases, stems, start, known.longest_phrase)
    general = longest(descriptive(), stems, start)
    comparing = longest(inverted("lexicon.comparisons"), stems, start)
    named, names = name_at(said, start, known.cast)
    if named == 1 and is_common(said[start], known.cast) and not stands_as_name(said, start, start + 1):
        named = 0
    if own == small == 1 and role in _GRAMMAR:
        own = 0
    if named and named >= max(small, own, general):
        return named, "name", names
    counted = comparing and "".join(stems[start + comparing : start + comparing + 1]).isdecimal()
    if counted and comparing >= max(own, small):
        return comparing, "comparison", ()
    if own and own >= max(small, general):
        return own, "term", ()
    if small and small >= general:
        return small, role, ()
    if general:
        return (
            general,
            "opinion" if descriptive()[" ".join(stems[start : start + general])] == "opinions" else "term",
            (),
        )
    return 1, "term" if stems[start].isdecimal() else "word", ()


def _join(tokens: list[Token], known: Vocabulary) -> list[Token]:
    """Makes one term of "more than two", "two or more", "dark brown" and "(are its) teeth pointy"."""
    joined: list[Token] = []
    for token in tokens:
        last = joined[-1] if joined else _NOTHING
        first, _, rest = token.key.partition(" ")
        text = f"{last.text} {token.text}"
        tail = [Token("term", rest)] if rest and (rest in known.nouns or last.role != "comparison") else []
        shade = last.key in listed("traits.kinds.shades") and first in listed("traits.kinds.colours")
        if last.role == "comparison":
            joined[-1:] = [Token("term", inverted("lexicon.comparisons")[last.key] + first, text), *tail]
        elif token.role in ("or_more", "or_fewer") and last.key.isdecimal():
            joined[-1] = Token("term", (">=" if token.role == "or_more" else "<=") + last.key, text)
        elif shade and token.role == "term" and last.key != first:
            joined[-1:] = [Token("term", f"{last.key} {first}", text), *tail]
        elif last.role == "term" and _is_turned_round(last, token, known):
            joined[-1] = Token("term", f"{token.key} {last.key}", text)
        else:
            joined.append(token)
    return joined


def _is_turned_round(noun: Token, word: Token, known: Vocabulary) -> bool:
    unlisted = noun.key not in known.nouns or word.role == "word"
    return unlisted and f"{word.key} {noun.key}" in known.senses


def _settle(tokens: list[Token], known: Vocabulary) -> list[Token]:
    """Decides the words whose role depends on their neighbours."""
    settled: list[Token] = []
    for index, (before, token, after) in enumerate(_with_neighbours(tokens)):
        later = tokens[index + 1 :]
        match token.role:
            case "like" if " " not in token.key:
                role = _role_of_like(before, token, after, settled, known)
            case "who" if not any(t.role in CONTENT for t in settled):
                role = "open" if not settled and token.key.split()[0] in listed("lexicon.roles.who") else "subject"
            case "in":
                role = _role_of_in(before, after)
            case "only":
                role = "filler" if any(t.key.split()[0].isdecimal() for t in later[:2]) else "word"
            case "or_not" if _goes_on(later):
                settled.append(Token("or"))
                role = "not"
            case "or_not":
                # "Is he bald or not?" asks no more than "is he bald?".
                role = "filler"
            case "can":
                role = "aux" if any(noun == "can" for _, noun in known.described) else "word"
            case "or_more" | "or_fewer":
                role = "word"
            case _:
                role = _role_by_key(before, token, after)
        if role != "filler":
            settled.append(replace(token, role=role))
    return settled


def _role_of_like(before: Token, like: Token, after: Token, settled: list[Token], known: Vocabulary) -> str:
    """A verb in "does she like hats?", and not in "does she have, like, a hat?"."""
    verb = next((t for t in reversed(settled) if t.role in ("aux", "have", "who")), _NOTHING)
    is_verb = verb.key in listed("lexicon.verbs.do") or verb.role == "who" or like.text != like.key
    if not is_verb or after.role in ("have", "aux", "subject") or before.role == "aux":
        return like.role
    return "term" if like.key in known.nouns else "word"


def _role_of_in(before: Token, after: Token) -> str:
    """ "Is she in a hat?" and "has she got earrings in?", but not "a scarf in her hair"."""
    if not after.role:
        return "filler"
    worn = before.role == "subject" or before.key in listed("lexicon.subjects.nouns")
    return "have" if worn and after.role in ("article", "term") else "word"


def _goes_on(later: list[Token]) -> bool:
    return any(t.role in CONTENT for t in later) and later[0].role not in ("correction", "no", "rethink")


def _role_by_key(before: Token, token: Token, after: Token) -> str:
    if token.key in listed("lexicon.degrees.words") and after.key.split(" ")[0] in listed("lexicon.degrees.of"):
        return "filler"
    if token.role == "aspect" and token.key in listed("traits.kinds.opinions") and before.role != "term":
        return "opinion"
    return token.role


def _find_subjects(tokens: list[Token], known: Vocabulary) -> list[Token]:
    """Marks "the man" in "is the man bald?", which asks nothing about gender."""
    found: list[Token] = []
    index = 0
    while index < len(tokens):
        size = _subject_at(tokens[index:], [token.role for token in found], known)
        phrase = tokens[index : index + size]
        found.append(Token("subject", phrase[-1].key, " ".join(t.text for t in phrase)) if size else tokens[index])
        index += size or 1
    return found


def _subject_at(tokens: list[Token], before: list[str], known: Vocabulary) -> int:
    """How many of the tokens make up a subject, given the roles before them."""
    nouns, adjectives = listed("lexicon.subjects.nouns"), listed("lexicon.subjects.adjectives")
    first, second, third = (*tokens[:3], _NOTHING, _NOTHING)[:3]
    if first.role == "owner":
        # "Is his face clean-shaven?"
        whole = second.key in listed("lexicon.subjects.wholes") and second.key not in known.nouns
        return 2 if whole and third.key in known.senses else 0
    pointed = first.role == "pointer"
    if pointed and second.key in listed("lexicon.subjects.empty"):
        return 2
    if before[-2:] == ["aux", "not"]:
        before = before[:-1]
    opening = not before or before[-1] in ("correction", "rethink", "guess")
    after_verb = before[-1:] in (["aux"], ["have"]) and not {"subject", "who"} & {*before[-2:-1]}
    end = int(pointed)
    while end + 1 < len(tokens) and tokens[end].key in adjectives and tokens[end + 1].key in adjectives | nouns:
        end += 1
    if end < len(tokens) and _is_someone(tokens[end], pointed) and first.key not in listed("lexicon.subjects.own"):
        end += _placing(tokens[end + 1 :], known) if pointed else 0
        after = tokens[end + 1].role if end + 1 < len(tokens) else ""
        # "Is man wearing hat?" has no article.
        bare = before[-1:] == ["aux"] and after != "with" and not tokens[end].key.isdecimal()
        if after_verb and after not in ("", "or", "and", "nor") and (pointed or bare):
            return end + 1
        if opening and pointed and after in ("aux", "have"):
            return end + 1
    # "Is this a man?"
    return int(after_verb and first.key in listed("lexicon.subjects.pointing") and bool(second.role))


def _is_someone(token: Token, pointed: bool) -> bool:
    """Whether a word names a person. After "the", so does any such as "waiter" or "cyclist"."""
    doer = pointed and token.role == "word" and token.key.endswith(entries(data("lexicon.subjects.endings")))
    return doer or token.key in listed("lexicon.subjects.nouns")


def _placing(tokens: list[Token], known: Vocabulary) -> int:
    """How many tokens only say which person is meant: "(is the man) on the bench (smiling)?"."""
    start = int(bool(tokens) and tokens[0].key in listed("lexicon.subjects.placing"))
    if [token.role for token in tokens[start : start + 1]] != ["pointer"]:
        return 0
    for end, token in enumerate(tokens[start + 1 : start + 4], start + 1):
        if token.role in ("have", "article") or token.key in known.senses:
            return end if end > start + 1 else 0
    return 0
