"""A portrait of each character, drawn from their traits."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from voicegame.games.drawing import as_url, dot, picture, shape
from voicegame.games.guess_who.cast import Cast
from voicegame.games.guess_who.faces.looks import figure_of, looks_of
from voicegame.games.guess_who.faces.monster import monster
from voicegame.games.guess_who.faces.person import person
from voicegame.games.guess_who.questions.phrasing import describe

_BACKDROPS = ("#cdeeff", "#d5f5dc", "#ffe3ec", "#e6ddff", "#ffeccc", "#d2f4f0")


@dataclass(frozen=True)
class Face:
    name: str
    # It holds none of the cast's own words.
    svg: str
    # The traits that the picture can't show.
    extras: tuple[str, ...]


def faces(cast: Cast, most: int | None = None) -> list[Face]:
    figure = figure_of(cast)
    draw = person if figure == "person" else monster
    drawn = []
    for looks in looks_of(cast, figure, cast.names[:most]):
        backdrop = shape("M0 0H120V120H0Z", looks.pick("backdrop", _BACKDROPS), "none") + dot(60, 62, 53, "#ffffff70")
        drawn.append(Face(looks.name, picture("0 0 120 120", [backdrop, *draw(looks)]), looks.extras))
    return drawn


@lru_cache(maxsize=4)
def pictures(cast: Cast, most: int | None) -> dict[str, Any]:
    """For a page's script."""
    photos = {name: Path(path) for name, path in cast.photos}
    return {
        "faces": [
            {
                "name": face.name,
                "url": as_url(face.svg),
                "photo": photos.get(face.name),
                "extras": face.extras,
                "looks": describe(face.name, cast),
            }
            for face in faces(cast, most)
        ]
    }
