"""What the table says about the people in the cast. Each change is read back."""

from dataclasses import replace

from voicegame.games.guess_who.cast import MOST, NO, Has
from voicegame.games.guess_who.questions import phrasing
from voicegame.games.new_cast import looks
from voicegame.games.new_cast.columns import Face, cells, gender_of, is_colour, is_male, is_pet, topic, traits
from voicegame.games.new_cast.match import Host
from voicegame.games.new_cast.rules import Described, Move, Passed, Removed, Renamed
from voicegame.language.acts import Act
from voicegame.language.lexicon import key
from voicegame.language.names import sound_of
from voicegame.language.players import as_known
from voicegame.language.words import bare, join

# More than these are too many to hear described at once.
_MOST_DESCRIBED = 12


def play(host: Host, move: Move) -> None:
    host.match = replace(host.match, rules=host.match.rules.play(move))


def describe(host: Host, act: Act) -> None:
    match, own = host.match, traits(host.match.rules.cast)
    given, said = act.people[0].name if act.people else "", looks.read(", ".join(act.words), own)
    name = (_same(host, given) or given) if given else match.subject
    face = match.rules.faces.get(name, {})
    if not face and len(match.rules.faces) >= MOST:
        host.refuse("new_cast.too_many", most=MOST)
    elif given:
        _turn_to(host, name)
        # Looks that wait for a name are not those of somebody who comes with looks of their own.
        _take(host, name, act.words if said.looks else (*match.nameless, *act.words), named=True)
    elif (act.people and not match.nameless) or (
        said and (match.nameless or not name or _is_somebody_else(said, face))
    ):
        host.match = replace(match, nameless=(*match.nameless, *act.words) or ("",))
        host.ask_again()
    elif match.nameless or not name:
        miss(host)
    else:
        _take(host, name, act.words, named=False)


def _take(host: Host, name: str, words: tuple[str, ...], named: bool) -> None:
    match, own = host.match, traits(host.match.rules.cast)
    said, face = looks.read(", ".join(words), own), match.rules.faces.get(name, {})
    said.kinds[:0] = [] if face else looks.shown_by(name)
    strange = any(looks.is_strange(each, own) for each in words)
    # A pronoun is news only beside a name, or as an answer.
    telling = said or named or (match.gap and topic(match.gap[1]) == "gender")
    new = cells(said, face, match.rules.cast, _about(host, name)) if telling else {}
    if (face and new) or any(value not in ("", NO) for value in new.values()):
        _keep(host, name, new, said)
        if strange:
            host.add("new_cast.left_out")
    elif strange and not match.gap:
        (host.say if named and not face else host.refuse)("new_cast.no_look")
    elif face and (named or said) and not said.looks:
        read_back(host, name)
    elif face or not named:
        miss(host)


def _turn_to(host: Host, name: str) -> None:
    """Several who are named in one breath are asked about in turn."""
    match = host.match
    together = {person.name for act in host.heard.acts or () for person in act.people}
    if name not in match.named:
        drop(host, *(each for each in match.named if each not in together))
    waits = name not in (*match.rules.faces, *match.named)
    host.match = replace(host.match, latest=name, named=(*host.match.named, *[name] * waits), nameless=())
    host.ask_again()


def _keep(host: Host, name: str, new: dict[str, str], said: looks.Description) -> None:
    gap, face = host.match.gap, host.match.rules.faces.get(name, {})
    news = {column: value for column, value in new.items() if face.get(column) != value or gap == (name, column)}
    if news:
        play(host, Described(name, tuple(news.items())))
    match = host.match
    described = any(topic(column) not in ("gender", "species") for column in new)
    named = tuple(each for each in match.named if each != name or not described)
    host.match = replace(match, latest=name, named=named)
    had = {"", *(look.thing for look in said.looks if not look.lacks)}
    if lacked := [f"{look.quality} {look.thing}".strip() for look in said.looks if look.thing not in had]:
        host.say("new_cast.lacks", things=join(lacked, "or"))
    answer = gap and gap[0] == name and not {*map(topic, news)} & {"gender", "species"}
    read_back(host, name, *(news if answer else ()))


def fill(host: Host, value: str) -> None:
    """A column of the user's own."""
    if not (gap := host.match.gap):
        miss(host)
        return
    others = (trait.value for trait in host.match.rules.cast.traits if trait.column == gap[1])
    cell = next((each for each in others if key(each) == key(value)), value)
    _keep(host, gap[0], {gap[1]: cell}, looks.Description())


def read_back(host: Host, name: str, *columns: str) -> None:
    """All that is kept of them, or only what is in these columns."""
    cast = host.match.rules.cast
    marks: list[Has] = phrasing.looks(name, cast)
    marks = [mark for mark in marks if mark.column in columns] or marks
    if marks:
        host.say("new_cast.looks", name=name, looks=phrasing.sketch(marks, cast))
    else:
        host.say("new_cast.no_looks", name=name)


def _is_somebody_else(said: looks.Description, face: Face) -> bool:
    """ "She has red hair" and "the cat" are not Bernard, but "she's a girl" is a correction."""
    subjects = [word for word in said.pronouns if word in ("he", "she", "it")]
    other_species = face.get("species", said.species) != said.species if is_pet(face) else bool(gender_of(face))
    if said.species and other_species and not subjects:
        return True
    other_sex = {is_male(*said.kinds, *subjects), is_male(gender_of(face))} == {True, False}
    return other_sex and (bool(said.looks) or is_male(*said.kinds) is None)


def _about(host: Host, name: str) -> str:
    """What a colour on its own is the colour of: what the host has asked about, or what it has just read back."""
    match = host.match
    if match.gap and match.gap[0] == name and topic(match.gap[1]) != "gender":
        return topic(match.gap[1])
    last = match.rules.moves[-1] if match.rules.moves else None
    changed = last.looks if isinstance(last, Described) and last.name == name else ()
    coloured = [topic(column) for column, value in changed if is_colour(value)]
    return coloured[0] if len(coloured) == 1 else ""


def tell(host: Host, act: Act) -> None:
    faces = host.match.rules.faces
    if act.value == "everyone" and 0 < len(faces) <= _MOST_DESCRIBED:
        names = [*faces]
    elif asked := [person.name for person in act.people if person.name]:
        names = _found(host, asked)
    else:
        host.told("players")
        host.say("new_cast.so_far" if faces else "new_cast.nobody", names=join(faces))
        return
    for name in names:
        host.match = replace(host.match, latest=name)
        read_back(host, name)
    if names:
        host.told("board")


def remove(host: Host, act: Act) -> None:
    match, asked = host.match, [person.name for person in act.people if person.name]
    if not asked:
        host.refuse("new_cast.remove_whom")
        return
    names = _found(host, [name for name in asked if name in match.rules.faces or name not in match.named])
    drop(host, *(name for name in match.named if name in (*asked, *names)))
    for name in names:
        play(host, Removed(name))
    if names:
        host.match = replace(host.match, latest="")
        host.say("new_cast.removed", names=join(names))


def rename(host: Host, act: Act) -> None:
    if len(act.people) < 2 or not all(person.name for person in act.people):
        host.refuse("new_cast.rename_how")
        return
    match, (old, new) = host.match, (person.name for person in act.people)
    for name in [old] if old in match.named else _found(host, [old]):
        if (other := as_known(new, [*match.rules.faces], spoken=False)) and other != name:
            host.refuse("new_cast.name_taken", name=other)
            return
        if name in match.rules.faces and name != new:
            play(host, Renamed(name, new))
        host.match = replace(host.match, latest=new, named=tuple(new if each == name else each for each in match.named))
        host.say("new_cast.renamed", name=new)
        if name in match.rules.faces:
            read_back(host, new)


def skip(host: Host) -> None:
    match, moves = host.match, host.match.rules.moves
    if match.nameless:
        host.match = replace(match, nameless=())
        host.say("new_cast.skipped")
    elif match.named:
        drop(host, match.named[0])
    elif match.gap:
        name, column = match.gap
        # Whoever doesn't know two people's eyes won't want to be asked about ten.
        again = topic(column) != "gender" and any(isinstance(move, Passed) and move.column == column for move in moves)
        play(host, Passed("" if again else name, column))
        host.say("new_cast.skipped_column" if again else "new_cast.skipped", column=topic(column))
    elif match.twins:
        host.say("new_cast.twins_help", name=match.twins[0], twin=match.twins[1])
        host.invited = True
    else:
        host.say("new_cast.no_hurry" if match.rules.title else "new_cast.any_title")


def drop(host: Host, *names: str) -> None:
    """The host stops asking what they look like. A name alone is never kept."""
    host.match = replace(host.match, named=tuple(each for each in host.match.named if each not in names))
    if unsaved := [name for name in names if name not in host.match.rules.faces]:
        host.say("new_cast.dropped", names=join(unsaved))
    host.ask_again()


def miss(host: Host) -> None:
    match = host.match
    if match.gap or match.nameless or not match.rules.title:
        host.miss("new_cast.missed_answer")
    else:
        host.miss("new_cast.missed_looks" if match.named or match.twins else "new_cast.missed")


def are_in(host: Host, act: Act) -> bool:
    return any(as_known(each.name, [*host.match.rules.faces], host.heard.clip is not None) for each in act.people)


def _same(host: Host, name: str) -> str | None:
    """Somebody who is in the cast already. A near miss won't do, or Tim's looks would go to Tom."""
    names = (*host.match.rules.faces, *host.match.named)
    alike = [each for each in names if host.heard.clip is not None and sound_of(each) == sound_of(name)]
    # Pete is Uncle Pete.
    titled = [each for each in names if looks.shown_by(each) and bare(each.partition(" ")[2]) == bare(name)]
    return as_known(name, names, spoken=False) or next((each[0] for each in (alike, titled) if len(each) == 1), None)


def _found(host: Host, asked: list[str]) -> list[str]:
    faces, names = [*host.match.rules.faces], []
    for said in asked:
        parts = [name for name in faces if bare(said) in bare(name).split()]
        if name := as_known(said, faces, host.heard.clip is not None) or (parts[0] if len(parts) == 1 else None):
            names.append(name)
        else:
            host.refuse("new_cast.which_one" if parts else "new_cast.unknown", name=said, names=join(parts))
    return names
