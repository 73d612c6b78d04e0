"""Whose looks a sentence gives, and which of its words they are."""

import re

from voicegame.games.new_cast import looks
from voicegame.games.new_cast.columns import traits
from voicegame.games.new_cast.match import PATTERNS, Match, Own
from voicegame.games.new_cast.names import Place, is_name, name_of, place, trimmed
from voicegame.language.acts import Act, Acts, Person
from voicegame.language.players import as_name
from voicegame.language.words import bare


def label(text: str) -> str:
    """The name in "Grandma: white hair"."""
    name, colon, _ = trimmed(text).partition(":")
    return name if colon and is_name(name) else ""


def plain(match: Match, text: str, names: list[str]) -> Acts:
    """One person's looks and nothing else, so that every word is understood. The `names` are tried in turn."""
    own = PATTERNS.regex(r"(?i)<pet_name>\b").match(trimmed(text))
    known = sorted((name for name in (*match.named, *match.rules.faces) if place(name, text)), key=len, reverse=True)
    for name in (*names, *([own[0]] if own else ()), *known, ""):
        rest = _unnamed(text, name)
        said = looks.read(rest, traits(match.rules.cast))
        # A number on its own is seldom an age.
        telling = name or said.pronouns or said.looks or said.kinds or said.species or match.named
        if (said.whole and said and telling) or (name and bare(name) == bare(trimmed(text))):
            return (
                Act(Own.PERSON, people=(Person(as_name(name)),) if name else _stranger(match, text), words=(rest,)),
            )
    return ()


def rambling(match: Match, text: str, act: Act) -> Acts:
    """One act for each person in the model's reading."""
    names = [name for person in act.people if (name := name_of(person))]
    # The model may take a rare name for a look.
    rare = (words for words in act.words if words.istitle() and {*dict(looks.tokens(words))} == {"unknown"})
    cue = "<called>" if names else "<no_article>"
    names += [name for name in rare if (at := place(name, text)) and _follows(cue, text, at[0] - 1)]
    places = sorted((at, name) for name in dict.fromkeys(names) if (at := place(name, text)))
    spans = _spans([words for words in act.words if words not in names], text, [at for at, _ in places])
    if not places:
        # There is no name to check, and the looks will be read back.
        words = tuple(text[start:end] for start, end in spans)
        return (Act(Own.PERSON, people=_stranger(match, text, bool(act.people)), words=words),)
    faces = match.rules.faces
    said = {
        name: tuple(text[slice(*at)] for at in spans if name in _owners(at, spans, places, text)) for _, name in places
    }
    # In "Sue has a son called Jack", Sue is only mentioned.
    told = [name for name in said if said[name] or name not in faces] or [*said]
    return tuple(
        Act(Own.PERSON, "" if name in faces else "new", (Person(name),), said[name], act.chance) for name in told
    )


def _owners(span: Place, spans: list[Place], names: list[tuple[Place, str]], text: str) -> list[str]:
    """The name before it, and those with no look in between: "Bo and Jo have red hair". But "his wife Mavis"."""
    start, end = span
    ahead = [name for (at, _), name in names if at >= end and len(text[end:at].split()) < 2][:1]
    if ahead and not looks.read(text[start:end]).looks:
        return ahead
    before = [(at, name) for (at, _), name in names if at < start] or [(names[0][0][0], names[0][1])]
    since = max((at for at, _ in spans if at < before[-1][0]), default=0)
    return [name for at, name in before if at >= since]


def _spans(words: list[str], text: str, names: list[Place]) -> list[Place]:
    """The model's, and those that need no model: a plain clause such as "he's twelve", and "my son" before a name."""
    spans: list[Place] = []
    done = 0
    for said in words:
        if found := re.compile(rf"(?<!\w){re.escape(said)}(?!\w)").search(text, done):
            # A "hasn't got a" ahead of it changes its sense, unless it goes on to name somebody.
            named = PATTERNS.regex(" <called>").match(text, found.end())
            lead = None if named else _follows("<governing>", text, found.start(), done)
            done = found.end()
            if not PATTERNS.regex("(?i)<second_thoughts>").match(text, done):
                spans.append(((lead or found).start(), done))
    spans += [clause.span() for clause in PATTERNS.regex("(?i)<clause>").finditer(text) if looks.read(clause[0]).whole]
    spans += [kin.span() for start, _ in names if (kin := _follows("<relative>,? (<called> )?", text, start))]
    joined: list[Place] = []
    for start, end in sorted(spans):
        touches = joined and PATTERNS.regex("(?i)<between>").fullmatch(text[joined[-1][1] : start])
        joined.append((joined[-1][0], max(end, joined.pop()[1])) if touches else (start, end))
    return joined


def _follows(pattern: str, text: str, at: int, since: int = 0) -> re.Match[str] | None:
    return PATTERNS.regex(rf"(?i)\b{pattern}$").search(text, since, at)


def _unnamed(text: str, name: str) -> str:
    """With a pronoun for the name."""
    if not (at := place(name, text)):
        return text
    before, after = text[: at[0]], text[at[1] :]
    owns = bare(text[at[0] : at[1]]) != bare(name) and next(looks.tokens(after), ("",))[0] in looks.NOUNS
    return f"{before} {'its' if owns else 'it'} {after}"


def _stranger(match: Match, text: str, mentioned: bool = False) -> tuple[Person, ...]:
    """Somebody new with no name, or with one that the model has missed. Their looks are not the last person's."""
    capitals = re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", text)
    stray = any(role == "unknown" for word in capitals for role, _ in looks.tokens(word))
    new = PATTERNS.regex("(?i)<introduction>").match(text) or ((stray or mentioned) and not (match.named or match.gap))
    return (Person(another=True),) if new else ()
