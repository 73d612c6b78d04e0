"""The few SVG shapes that the pictures are made of. Everything has an inked outline unless it says otherwise."""

from collections.abc import Iterable, Sequence
from math import cos, dist, radians, sin
from urllib.parse import quote

INK = "#2a1f47"
WHITE = "#fff"

Point = tuple[float, float]


def picture(box: str, parts: Iterable[str]) -> str:
    style = f"stroke='{INK}' stroke-width='1.8' stroke-linecap='round' stroke-linejoin='round'"
    return f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='{box}' {style}>{''.join(parts)}</svg>"


def as_url(svg: str) -> str:
    """Shown as an image, a picture can run nothing and fetch nothing."""
    return "data:image/svg+xml," + quote(svg, safe=" /=:,'()")


def shape(outline: str, fill: str, stroke: str = "") -> str:
    return f"<path d='{outline}' fill='{fill}'{_stroke(stroke)}/>"


def line(outline: str, width: float = 1.8, colour: str = INK) -> str:
    return f"<path d='{outline}' fill='none' stroke='{colour}' stroke-width='{width:.3g}'/>"


def cord(outline: str, width: float, colour: str) -> str:
    """A thick line with an outline of its own."""
    return line(outline, width + 3.4) + line(outline, width, colour)


def oval(x: float, y: float, wide: float, high: float, fill: str, stroke: str = "") -> str:
    return f"<ellipse cx='{x:.4g}' cy='{y:.4g}' rx='{wide:.3g}' ry='{high:.3g}' fill='{fill}'{_stroke(stroke)}/>"


def dot(x: float, y: float, radius: float, fill: str, stroke: str = "none") -> str:
    return oval(x, y, radius, radius, fill, stroke)


def both_sides(left: str) -> str:
    """The left half of something, and its mirror image, in a picture 120 wide."""
    return f"{left}<g transform='matrix(-1 0 0 1 120 0)'>{left}</g>"


def around(x: float, y: float, wide: float, high: float, start: float, end: float, count: int) -> list[Point]:
    """Points on an ellipse. Degrees run clockwise from three o'clock."""
    angles = (radians(start + (end - start) * step / (count - 1)) for step in range(count))
    return [(x + wide * cos(angle), y + high * sin(angle)) for angle in angles]


def through(points: Sequence[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def scalloped(points: Sequence[Point], depth: float = 0.56) -> str:
    """A closed outline that bulges between clockwise points. A larger `depth` is flatter."""
    arcs = (
        f"A{depth * dist(a, b):.1f} {depth * dist(a, b):.1f} 0 0 1 {b[0]:.1f} {b[1]:.1f}"
        for a, b in zip(points, [*points[1:], points[0]], strict=True)
    )
    return through(points[:1]) + "".join(arcs) + "Z"


def mix(colour: str, other: str, share: float) -> str:
    """Both are #rrggbb."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def alike(colour: str, other: str) -> bool:
    return dist(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:])) < 60


def darker(colour: str, share: float = 0.25) -> str:
    return mix(colour, "#2a1020", share)


def lighter(colour: str, share: float = 0.35) -> str:
    return mix(colour, "#ffffff", share)


def _stroke(colour: str) -> str:
    return f" stroke='{colour}'" if colour else ""
