"""Who is playing: "red, child, Sam", "Jo is blue and Max is green", "two adults and a child"."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.language.numbers import read_number
from voicegame.language.patterns import COMMON
from voicegame.language.words import LONGEST, bare
from voicegame.players import COLOURS, Age, Player

LONGEST_NAME = 20


def read_players(text: str, seated: Sequence[Player]) -> list[Player]:
    """The players that the words name or count. One who is already `seated` keeps whatever isn't said afresh."""
    said = bare(text[:LONGEST])
    known = {player.colour: player for player in seated}
    if not COMMON.regex(r"\b<colour>\b").search(said):
        return _counted(said, [colour for colour in COLOURS if colour not in known])
    for part in _one_each(said):
        colour = next(word for word in part if word in COLOURS)
        player = known.get(colour, Player(colour))
        others = [w for w in part if not COMMON.regex("<colour>|<child>|<adult>|<joining>|<filler>").fullmatch(w)]
        name = others[0].title() if len(others) == 1 and len(others[0]) <= LONGEST_NAME else player.name
        known[colour] = replace(player, age=_age(" ".join(part)) or player.age, name=name)
    return [known[word] for word in dict.fromkeys(said.split()) if word in COLOURS]


def find_player(text: str, players: Sequence[Player]) -> Player | None:
    """The first player named, by colour or by name."""
    said = f" {bare(text[:LONGEST])} "
    places = {
        player: said.find(f" {word} ")
        for player in players
        for word in (bare(player.name), player.colour)
        if word and f" {word} " in said
    }
    return min(places, key=lambda player: places[player], default=None)


def _one_each(said: str) -> list[list[str]]:
    """The words about each colour: "and" starts the next player, and so does a second colour."""
    parts: list[list[str]] = [[]]
    words = said.split()
    for index, word in enumerate(words):
        more_to_come = any(later in COLOURS for later in words[index:])
        name_first = words[index + 1 : index + 2] == ["is"] and any(w in COLOURS for w in words[index + 2 : index + 3])
        if any(w in COLOURS for w in parts[-1]) and more_to_come and (word in (*COLOURS, "and") or name_first):
            parts.append([])
        parts[-1].append(word)
    return parts


def _counted(said: str, free: list[str]) -> list[Player]:
    ages: list[Age] = []
    for found in COMMON.regex(r"\b(?P<count>\w+) (?P<kind><child>|<adult>|players?|people|of us)\b").finditer(said):
        ages += [_age(found["kind"]) or "adult"] * min(read_number(found["count"]) or 0, len(COLOURS))
    return [Player(colour, age) for colour, age in zip(free, ages, strict=False)]


def _age(said: str) -> Age | None:
    if COMMON.regex(r"\b<child>\b").search(said):
        return "child"
    return "adult" if COMMON.regex(r"\b<adult>\b").search(said) else None
