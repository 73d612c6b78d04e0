"""The track of Yes or No: a road that winds in to the middle square."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from itertools import accumulate, pairwise
from math import cos, dist, pi, sin, sqrt
from typing import Any

from voicegame.bundle import bundled_toml
from voicegame.games.drawing import INK, WHITE, Point, around, as_url, dot, line, picture, through
from voicegame.games.yes_or_no.rules import Track
from voicegame.language.words import join

_ROAD = 128
_PITCH = 150
_MIDDLE = 88
_STEPS_A_TURN = 180
# The share of a turn that the last bend takes.
_BEND = 0.25
_SQUARES = ("#ff9db8", "#7fd0ff", "#ffb866", "#c6a8ff")
_START = "#86e3a0"
_GOLD = "#ffd23f"


@dataclass(frozen=True)
class Spiral:
    svg: str
    described: str
    # Where counters stand on each square, in hundredths of the picture's side.
    places: list[Point]


def track(short: bool) -> Track:
    found = bundled_toml("prompts/yes_or_no/tracks.toml")["short" if short else "full"]
    return Track(found["middle"], tuple(found["bling"]))


@lru_cache(maxsize=4)
def pictures(track: Track) -> dict[str, Any]:
    """For a page's script."""
    drawn = spiral(track)
    return {"track": {"url": as_url(drawn.svg), "described": drawn.described, "places": drawn.places}}


def spiral(track: Track) -> Spiral:
    words = bundled_toml("prompts/yes_or_no/page.toml")["track"]
    road = _road(turns=max(0.95, sqrt(track.middle) * 0.46))
    along = [0.0, *accumulate(dist(a, b) for a, b in pairwise(road))]
    # The last stretch runs under the middle square.
    length = next(far for far, point in zip(along, road, strict=True) if dist(point, (0, 0)) < _MIDDLE + 12)
    cuts = [bisect_left(along, length * square / track.middle) for square in range(track.middle + 1)]
    parts = [line(through(road), _ROAD + 12), dot(*road[0], _ROAD / 2, _START)]
    labels, places = [], []
    for square, (first, last) in enumerate(pairwise(cuts)):
        bling = square in track.bling
        colour = WHITE if bling else _START if square == 0 else _SQUARES[square % len(_SQUARES)]
        parts.append(_stretch(road[first : last + 1 if square + 1 < track.middle else None], colour))
        x, y = road[(first + last) // 2]
        name = f"{square} {words['bling']}" if bling else str(square) if square else words["start"]
        labels.append(_label(x, y - 16, name, 29 if bling or not square else 42))
        places.append((x, y + 22))
    parts += [_kerb(road[cut - 1], road[cut], road[cut + 1]) for cut in cuts[1:-1]]
    parts += [dot(0, 0, _MIDDLE + 6, INK), dot(0, 0, _MIDDLE, "#ff9f1c")]
    parts += [
        f"<path d='{through(_rays())}Z' fill='{_GOLD}' stroke='none'/>",
        *labels,
        _label(0, -4, words["middle"], 42),
    ]
    left, top, side = _frame(road)
    return Spiral(
        picture(f"{left:.0f} {top:.0f} {side:.0f} {side:.0f}", parts),
        words["described"].format(middle=track.middle, squares=join(map(str, track.bling)) or words["none"]),
        [(round(100 * (x - left) / side, 1), round(100 * (y - top) / side, 1)) for x, y in (*places, (0, 34))],
    )


def _road(turns: float) -> list[Point]:
    """From the start, at the bottom left, clockwise and inwards. It ends in a bend towards the middle."""
    steps = round(turns * _STEPS_A_TURN)
    road = []
    for step in range(steps + 1):
        to_go = (steps - step) / _STEPS_A_TURN
        radius = (_MIDDLE + 0.66 * _ROAD + _PITCH * to_go) * sin(min(to_go / _BEND, 1) * pi / 2)
        angle = 0.62 * pi + 2 * pi * step / _STEPS_A_TURN
        road.append((radius * cos(angle), radius * sin(angle)))
    return road


def _rays() -> list[Point]:
    tips, dips = around(0, 0, 82, 82, -90, 240, 12), around(0, 0, 64, 64, -75, 255, 12)
    return [point for pair in zip(tips, dips, strict=True) for point in pair]


def _stretch(points: list[Point], colour: str) -> str:
    return f"<g stroke-linecap='butt'>{line(through(points), _ROAD, colour)}</g>"


def _kerb(before: Point, at: Point, after: Point) -> str:
    scale = _ROAD / 2 / dist(before, after)
    across = ((after[1] - before[1]) * scale, (before[0] - after[0]) * scale)
    return line(through([(at[0] + side * across[0], at[1] + side * across[1]) for side in (-1, 1)]), 6)


def _label(x: float, y: float, text: str, size: int) -> str:
    font = f"font-family='Trebuchet MS,Arial,sans-serif' font-weight='700' font-size='{size}'"
    return f"<text x='{x:.0f}' y='{y:.0f}' text-anchor='middle' fill='{INK}' stroke='none' {font}>{escape(text)}</text>"


def _frame(road: list[Point]) -> tuple[float, float, float]:
    xs, ys = [x for x, _ in road], [y for _, y in road]
    side = max(max(xs) - min(xs), max(ys) - min(ys)) + _ROAD + 20
    return (max(xs) + min(xs) - side) / 2, (max(ys) + min(ys) - side) / 2, side
