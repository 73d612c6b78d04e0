"""The interview: what words come to. The model finds who is meant, and the grammar of looks checks what it finds."""

import re
from dataclasses import replace

from voicegame.games.guess_who.wording import Own as Board
from voicegame.games.new_cast import looks
from voicegame.games.new_cast.columns import is_standard, topic, traits
from voicegame.games.new_cast.match import PATTERNS, Match, Own
from voicegame.host import timing
from voicegame.host.events import Heard
from voicegame.language.acts import Act, Acts, Kind, Person, find, move
from voicegame.language.commands import is_wordless
from voicegame.language.interpreter import Interpreter
from voicegame.language.lexicon import descriptive, key
from voicegame.language.players import as_name
from voicegame.language.words import bare, located

# Where some words start and end.
Place = tuple[int, int]
# An act with this chance is checked.
_DOUBTED = timing.SURE_ACT / 2
# Words in a title, a name or a value that is said on its own.
_FEW = 3
_NAME = r"[^\W\d_][\w'’. -]*"
_DESCRIBING = (Own.PERSON, Kind.JOIN)
_IDLE = (Kind.NONE, Kind.MOVE, Kind.YES, Kind.NO)


def read(match: Match, heard: Heard, interpreter: Interpreter) -> Acts:
    text = heard.text
    if is_wordless(text):
        # She is thinking. The interview does nothing with a move.
        return (move(text),)
    stock = interpreter.stock(text)
    if stock and not find(stock, Kind.JOIN):
        return _meant(stock, match, text)
    acts = stock or interpreter.learnt(text)
    return _asked_for(match, text, acts) or _plain(match, text, acts) or _meant(acts, match, text)


def _asked_for(match: Match, text: str, acts: Acts) -> Acts:
    """A few words on their own are the name, the title or the value that the host has asked for."""
    said = _without("lead_in", text)
    size, gap = len(bare(said).split()), match.gap
    if gap and PATTERNS.label(text, "none"):
        return (Act(Own.PERSON, words=("no hair",)) if topic(gap[1]) == "hair" else Act(Own.PASS),)
    sure = [act.kind for act in acts if act.chance >= timing.SURE_ACT]
    requested = {*sure} - {*_IDLE, *_DESCRIBING, Own.TITLE, Kind.RENAME, Board.CAST}
    if not 0 < size <= _FEW or requested or re.search("[,:]", said) or (Kind.NONE in sure and size == _FEW):
        return ()
    roles = {role for role, _ in looks.tokens(said)}
    if roles & {"is", "has", "pronoun", "lacks"}:
        return ()
    if match.nameless:
        return (Act(Own.PERSON, people=(Person(as_name(said)),)),) * (size == 1 or (size == 2 and "unknown" in roles))
    if not match.rules.title:
        return (Act(Own.TITLE, as_title(said)),) * (not any(act.kind == Own.TITLE and act.words for act in acts))
    if gap and not is_standard(gap[1]) and "small" not in roles:
        values = (trait.value for trait in match.rules.cast.traits if trait.column == gap[1])
        known = key(said) in {*map(key, values), *descriptive()} or key(said).isdecimal()
        return (Act(Own.VALUE, said.lower(), chance=1 if known else _DOUBTED),)
    return ()


def _plain(match: Match, text: str, acts: Acts) -> Acts:
    """One person's looks and nothing else. They need no spans from the model, since every word is understood."""
    found = [
        name for act in acts if act.kind in _DESCRIBING for each in act.people if _place(name := _name(each), text)
    ]
    labelled = re.fullmatch(f"({_NAME}):.*", _without("lead_in", text))
    names = [labelled[1]] if labelled and len(labelled[1].split()) <= _FEW else found[:1]
    names += [own[0]] if (own := PATTERNS.regex(r"(?i)<pet_name>\b").match(_without("lead_in", text))) else []
    known = [name for name in (*match.named, *match.rules.faces) if _place(name, text)]
    # "Hazel" is an answer about eyes, and "add glasses" is a look, before either is anybody's name.
    answer = match.gap and len(bare(_without("lead_in", text)).split()) == 1
    nobody = [""] if answer or (acts and acts[0].kind == Kind.JOIN and text.islower()) else []
    if (
        PATTERNS.regex("(?i)<question>").match(text)
        or len(found) > 1
        or (not match.rules.title and find(acts, Own.TITLE))
    ):
        return ()
    for name in (*nobody, *names, *sorted(known, key=len, reverse=True), ""):
        rest = _unnamed(text, name)
        said = looks.read(rest, traits(match.rules.cast))
        # A number alone is seldom an age.
        alone = name and bare(name) == bare(_without("lead_in", text)) and not find(acts, Kind.RENAME)
        if alone or (said.whole and said and (name or said.pronouns or replace(said, grown=None))):
            return (
                Act(Own.PERSON, people=(Person(as_name(name)),) if name else _stranger(match, text), words=(rest,)),
            )
    return ()


def _unnamed(text: str, name: str) -> str:
    if not (at := _place(name, text)):
        return text
    before, after = text[: at[0]], text[at[1] :]
    owns = bare(text[at[0] : at[1]]) != bare(name) and next(looks.tokens(after), ("",))[0] in looks.NOUNS
    return f"{before} {'its' if owns else 'it'} {after}"


def _meant(acts: Acts, match: Match, text: str) -> Acts:
    """In the interview, what is said of people is about the cast, and not the seats."""
    meant: list[Act] = []
    for act in acts:
        if act.kind in _DESCRIBING and not act.words and act is not acts[0]:
            continue
        if act.kind in _DESCRIBING:
            meant += _each_person(act, match, text)
        elif act.kind == Own.TITLE and act.words:
            # A title that comes late may be only a family's name, said in passing.
            late = match.rules.title and match.rules.faces and act.chance < 1
            meant.append(
                Act(Own.TITLE, as_title(_as_written(act.words[-1], text)), chance=_DOUBTED if late else act.chance)
            )
        elif act.kind == Kind.PLAYERS:
            meant.append(Act(act.kind))
        elif act.kind in (Kind.LEAVE, Kind.FORGET, Board.BOARD):
            said = [Person(as_name(words)) for words in act.words if act.chance == 1]
            people = tuple(Person(name) for person in act.people or said if (name := _name(person)))
            people = people or (Person(match.subject),) * bool(match.subject)
            meant.append(replace(act, kind=Kind.LEAVE if act.kind == Kind.FORGET else act.kind, people=people))
        elif act.kind == Kind.RENAME and act.people:
            old = _name(act.people[0]) or ("" if match.nameless else match.subject)
            new = act.people[-1]
            meant.append(replace(act, people=(Person(old), new)) if old else Act(Own.PERSON, people=(new,)))
        elif act.kind == Kind.SKIP or act.label == "game=guess-who":
            meant.append(Act(Own.PASS if act.kind == Kind.SKIP else Own.DONE, chance=act.chance))
        elif act.kind not in (Kind.MOVE, Own.TITLE):
            meant.append(act)
    if find(acts, Kind.GAME) and not match.rules.title:
        meant += [Act(Own.TITLE, as_title(words)) for words in acts[0].words[:1] if not find(acts, Own.TITLE)]
    # She is in the interview already, and "let's play" only ends it.
    needless = ("game=new-cast", *[Kind.START] * bool(find(tuple(meant), Own.DONE)))
    meant = list(dict.fromkeys(act for act in meant if act.label not in needless)) or meant
    return tuple(sorted(meant, key=lambda act: (act.kind != Own.TITLE, act.kind == Own.DONE)))


def _each_person(act: Act, match: Match, text: str) -> list[Act]:
    """A look belongs to the name before it. Names with no look between them share: "Bo and Jo have red hair"."""
    names = [name for person in act.people if (name := _name(person))]
    # The model may take a rare name for a look.
    rare = [words for words in act.words if words.istitle() and {*dict(looks.tokens(words))} == {"unknown"}]
    names += [
        name
        for name in rare
        if re.search(f"{'(called|named)' if names else '(?<! a)(?<! an)'} {re.escape(name)}", text)
    ]
    places = sorted((at, name) for name in dict.fromkeys(names) if (at := _place(name, text)))
    spans = _spans([words for words in act.words if words not in names], text, [at for at, _ in places])
    if not places:
        words = tuple(said for _, said in spans)
        # There is no name to check, and it will be read back.
        return [Act(Own.PERSON, people=_stranger(match, text, bool(act.people)), words=words)]
    own: dict[str, list[str]] = {name: [] for _, name in places}
    for (start, end), said in spans:
        # "His wife Mavis".
        ahead = [name for (at, _), name in places if at >= end and not looks.read(text[start:at]).looks]
        ahead = [name for (at, _), name in places if name in ahead[:1] and len(text[end:at].split()) < 2]
        before = [(at, name) for at, name in places if at[0] < start] or places[:1]
        first = next((at for at, _ in reversed(spans) if at[0] < before[-1][0][0]), (0, 0))
        sharing = [name for at, name in before if at[0] >= first[0]]
        for name in ahead or sharing:
            own[name].append(said)
    # In "Sue has a son called Jack", Sue is only mentioned.
    told = {name: said for name, said in own.items() if said or name not in match.rules.faces} or own
    return [
        Act(Own.PERSON, "" if name in match.rules.faces else "new", (Person(name),), tuple(said), act.chance)
        for name, said in told.items()
    ]


def _spans(words: list[str], text: str, names: list[Place]) -> list[tuple[Place, str]]:
    """The model's, and those that need no model: a plain clause such as "he's twelve", and "my son" before a name."""
    places: list[Place] = []
    for said in words:
        done = places[-1][1] if places else 0
        if found := re.compile(rf"(?<!\w){re.escape(said)}(?!\w)").search(text, done):
            # A "hasn't got a" ahead of it would change its sense.
            lead = PATTERNS.regex(r"(?i)\b<governing>$").search(text, done, found.start())
            called = PATTERNS.regex(" <called>").match(text, found.end())
            places.append(((lead if lead and not called else found).start(), found.end()))
    places = [(start, end) for start, end in places if not PATTERNS.regex("(?i)<second_thoughts>").match(text, end)]
    clauses = PATTERNS.regex("(?i)<clause>").finditer(text)
    places += [clause.span() for clause in clauses if looks.read(clause[0]).whole]
    places += [
        kin.span()
        for start, _ in names
        if (kin := PATTERNS.regex(r"(?i)\b<relative>,? (<called> )?$").search(text, 0, start))
    ]
    joined: list[Place] = []
    for start, end in sorted(places):
        touches = joined and not text[joined[-1][1] : start].strip(" -")
        joined.append((joined[-1][0], max(end, joined.pop()[1])) if touches else (start, end))
    return [(at, text[at[0] : at[1]]) for at in joined]


def _name(person: Person) -> str:
    """Less any words that no name has, such as the "my husband" that the model may leave on it."""
    name = PATTERNS.regex(r"(?i)^(<no_name>(\W+|$))+").sub("", person.name or person.colour.title())
    return name if len(name.split()) <= _FEW and re.fullmatch(_NAME, name) else ""


def _place(name: str, text: str) -> Place | None:
    """Of its last mention, with any "'s". "Rick's wife" doesn't mention Rick."""
    wanted, said, places = bare(name).split(), located(text), []
    for at in reversed(range(len(said) - len(wanted) + 1) if wanted else ()):
        here = said[at : at + len(wanted)]
        owns = here[-1][0].endswith("'s") and PATTERNS.regex(r"(?i) ((little|new|eldest) )?<relative>\b").match(
            text, here[-1][1].end()
        )
        if not owns and wanted in (
            [bare(word) for word, _ in here],
            [bare(word.removesuffix("'s")) for word, _ in here],
        ):
            places.append((here[0][1].start(), here[-1][1].end()))
    # "Sandy has sandy hair".
    return next((at for at in places if text.startswith(name, at[0])), next(iter(places), None))


def _stranger(match: Match, text: str, mentioned: bool = False) -> tuple[Person, ...]:
    """Somebody new with no name, or with one that the model has missed. Their looks are not the last person's."""
    capitals = re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", text)
    stray = any(role == "unknown" for word in capitals for role, _ in looks.tokens(word))
    new = PATTERNS.regex("(?i)<introduction>").match(text) or ((stray or mentioned) and not (match.named or match.gap))
    return (Person(another=True),) if new else ()


def _without(part: str, text: str) -> str:
    return PATTERNS.regex(rf"(?i)^\W*(<{part}>\W+)*|(\W+<sign_off>)*\W*$").sub("", text)


def _as_written(words: str, text: str) -> str:
    return text[at[0] : at[1]] if (at := _place(words, text)) else words


def as_title(words: str) -> str:
    """The host says "the Hendersons", so a title has no article. It is a file's name, so it has few marks."""
    return " ".join(re.findall(r"[^\W_]+(?:['’-][^\W_]+)*", _without("article", words.replace("&", " and "))))
