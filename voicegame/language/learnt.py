"""Turns the model's guesses about a sentence into acts."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from voicegame.language import model
from voicegame.language.acts import Act, Acts, Kind, Person
from voicegame.language.players import as_known, read_people, says
from voicegame.language.words import bare, located
from voicegame.players import COLOURS, Age

# An act is in the reading from the first chance, or from the second if none is likelier. Silence needs the third.
_LIKELY, _POSSIBLE, _ASIDE = 0.6, 0.15, 0.3
_SURE = 0.9
_AGES: dict[str, Age | None] = {"join": None, "child": "child", "adult": "adult"}
# The tags for the people of each act that has its own. Any other act has those tagged `who`.
_OWN_PEOPLE: dict[str, tuple[str, ...]] = {
    Kind.JOIN: tuple(_AGES),
    Kind.RENAME: ("old", "new"),
    **{kind: (kind,) for kind in (Kind.LEAVE, Kind.SKIP, Kind.AGAIN)},
}
_OPPOSITES = (
    *((Kind.LOUDER, Kind.QUIETER), (Kind.FASTER, Kind.SLOWER), (Kind.YES, Kind.NO)),
    *((Kind.START, Kind.PAUSE), (Kind.RESUME, Kind.PAUSE), (Kind.START, Kind.QUIT)),
)
_CLITIC = re.compile(r"(?i)['’](s|m|ll|ve|d)$")


@dataclass(frozen=True)
class _Span:
    tag: str
    written: str
    # The word ahead of it.
    before: str


def read(text: str, scene: str, names: Sequence[str], spoken: bool, valued: Container[str]) -> Acts:
    """No acts means that it can't tell.

    The `names` are those that the sentence may be about. Doubt about a value counts only for the `valued` kinds.
    """
    places = located(text)
    said = tuple(word for word, _ in places)
    if not said:
        return ()
    known = _known(said, names, spoken)
    guesses = model.guess(scene, said, tuple(at is not None for at in known))
    chances = {kind: chance for kind, chance in guesses.chances.items() if "=" not in kind}
    top = max(chances, key=chances.__getitem__)
    if top == Kind.NONE or chances[top] < _POSSIBLE:
        return (Act(top, chance=chances[top]),) * (chances[top] >= _ASIDE)
    # A word or two of nonsense is like something or other. Only a name may be any word at all.
    nonsense = chances[top] < _LIKELY or (
        top != Kind.JOIN and chances[top] < _SURE and not any(map(model.is_a_word, said))
    )
    if len(said) < 3 and nonsense:
        return ()
    weaker = {min(pair, key=lambda kind: chances.get(kind, 0)) for pair in _OPPOSITES} | {Kind.NONE}
    kinds = [kind for kind in chances if kind == top or (chances[kind] > _LIKELY and kind not in weaker)]
    tags = _tags(guesses, kinds, known)
    spans, least = _spans(places, tags, guesses, known), min(map(_sureness, guesses.tags, tags))
    kinds.sort(key=chances.__getitem__, reverse=True)
    acts = [_act(kind, guesses, spans, least, kind in valued) for kind in kinds]
    # One person, and two things that might become of them: the tag decides.
    named = any(act.people for act in acts if act.kind in _OWN_PEOPLE)
    return tuple(act for act in acts if act.people or not (named and act.kind in _OWN_PEOPLE))


def _tags(guesses: model.Guesses, kinds: Sequence[str], known: Sequence[int | None]) -> list[str]:
    """Each word's likeliest part in these acts."""
    own = [tag for kind in kinds for tag in _OWN_PEOPLE.get(kind, ())]
    fitting = [*own, *["who"] * (not own or any(kind not in _OWN_PEOPLE for kind in kinds))]

    def tag_of(chances: dict[str, float]) -> str:
        best = max(chances, key=chances.__getitem__)
        return best if best in ("", "words", "colour") else max(fitting, key=chances.__getitem__)

    tags = [tag_of(chances) for chances in guesses.tags]
    # "It's Nell's bedtime": the only name in the sentence is the one who goes.
    if own in (["leave"], ["skip"], ["again"]) and own[0] not in tags and len({*known} - {None}) == 1:
        return [tag if at is None else own[0] for tag, at in zip(tags, known, strict=True)]
    return tags


def _sureness(chances: dict[str, float], tag: str) -> float:
    """That the word is that person, or else nobody. An age is read back, and never checked."""
    alike = next((group for group in (("", "words"), tuple(_AGES)) if tag in group), (tag,))
    return sum(chances.get(each, 0) for each in alike)


def _known(said: Sequence[str], names: Sequence[str], spoken: bool) -> list[int | None]:
    """For each word of a known name, where that name starts."""
    stems, starts = [bare(_CLITIC.sub("", word)) for word in said], list[int | None]([None] * len(said))
    for parts in sorted((bare(name).split() for name in names), key=len):
        for at in range(len(said)):
            if parts and stems[at : at + len(parts)] == parts:
                starts[at : at + len(parts)] = [at] * len(parts)
    for at, stem in enumerate(stems):
        if spoken and starts[at] is None and not model.is_a_word(stem) and as_known(stem, names, spoken):
            starts[at] = at
    return starts


def _spans(
    places: Sequence[tuple[str, re.Match[str]]], tags: list[str], guesses: model.Guesses, known: list[int | None]
) -> list[_Span]:
    spans: list[_Span] = []
    tag_before, start = "", 0
    for at, ((_, found), tag, goes_on) in enumerate(zip(places, tags, guesses.goes_on, strict=True)):
        gap = found.string[places[at - 1][1].end() : found.start()] if at else ""
        one_name = gap == "-" or known[at] not in (None, at)
        if tag_before and tag_before != "words" and one_name:
            tag, goes_on = tag_before, True
        if tag and tag == tag_before and goes_on and (tag == "words" or "," not in gap):
            spans[-1] = replace(spans[-1], written=found.string[start : found.end()])
        elif tag:
            start = found.start()
            spans.append(_Span(tag, found[0], places[at - 1][0] if at else ""))
        tag_before = tag
    return [span if span.tag == "words" else replace(span, written=_CLITIC.sub("", span.written)) for span in spans]


def _act(kind: str, guesses: model.Guesses, spans: list[_Span], least: float, valued: bool) -> Act:
    """`least` is the chance of the least likely tag."""
    values = {label: chance for label, chance in guesses.chances.items() if label.startswith(f"{kind}=")}
    label = max(values, key=values.__getitem__, default=kind)
    act = replace(Act.of(label), chance=min(guesses.chances[kind], guesses.chances[label if valued else kind]))

    def tagged(tag: str) -> tuple[Person, ...]:
        return tuple(person for span in spans if span.tag == tag for person in read_people(span.written)[0])

    if kind not in _OWN_PEOPLE:
        return replace(act, people=tagged("who"), words=tuple(span.written for span in spans if span.tag == "words"))
    act = replace(act, chance=min(act.chance, least))
    if kind == Kind.JOIN:
        return _joining(act, spans)
    if kind == Kind.RENAME:
        old, new = tagged("old")[-1:] or (Person(me=True),), tagged("new")[-1:]
        return replace(act, people=(*old, *new) if new and new[0].name else ())
    return replace(act, people=tagged(kind))


def _joining(act: Act, spans: list[_Span]) -> Act:
    """Its value is how many there are in all, if that was said."""
    people: list[Person] = []
    spans = [span for span in spans if span.tag in _AGES or (span.tag == "colour" and bare(span.written) in COLOURS)]
    # "Green is Mia, and blue is Jo", or "Mia on green, and Jo on blue".
    colour_first, waiting = bool(spans) and spans[0].tag == "colour", ""
    for span in spans:
        if span.tag != "colour":
            more, total = read_people(span.written, _AGES[span.tag])
            another, me = says(span.before, "another"), says(span.before, "own_name")
            people += [replace(each, colour=each.colour or waiting, another=another, me=each.me or me) for each in more]
            act, waiting = replace(act, value=str(total)) if total else act, ""
        elif people and not people[-1].colour and not colour_first:
            people[-1] = replace(people[-1], colour=bare(span.written))
        else:
            waiting = bare(span.written)
    if waiting and people and not people[-1].colour:
        people[-1] = replace(people[-1], colour=waiting)
    return replace(act, people=tuple(people))
