"""A monster, 120 by 120. Each trait has a place of its own, so that none hides another."""

from voicegame.games.drawing import (
    INK,
    WHITE,
    around,
    both_sides,
    cord,
    darker,
    dot,
    lighter,
    line,
    oval,
    scalloped,
    shape,
)
from voicegame.games.guess_who.faces.finery import GOLD, bow_tie, headwear
from voicegame.games.guess_who.faces.looks import Looks

# For each number of eyes: where each is, and its radius.
_EYES: dict[str, list[tuple[float, float, float]]] = {
    "1": [(60, 56, 13)],
    "2": [(49, 56, 9.5), (71, 56, 9.5)],
    "3": [(43, 60, 7.8), (60, 51, 7.8), (77, 60, 7.8)],
    "4": [(52, 48, 6.5), (68, 48, 6.5), (46, 62, 6.5), (74, 62, 6.5)],
    "5": [(52, 48, 6), (68, 48, 6), (45, 62, 6), (60, 62, 6), (75, 62, 6)],
    "6": [(x, y, 5.8) for x in (46, 60, 74) for y in (49, 63)],
}
_SPOTS = ((34, 78, 4.5), (42, 95, 5), (85, 75, 4), (80, 93, 5.5), (60, 104, 3.5), (41, 43, 3), (78, 43, 3.5))


def monster(looks: Looks) -> list[str]:
    coat = next((thing for thing in ("fur", "body", "skin") if looks.has(thing)), "fur")
    fur = looks.paint(coat)
    wide, tufts = looks.pick("build", (33, 35, 37)), looks.pick("tufts", (15, 19, 25))
    outline = scalloped(around(60, 70, wide, 39, -83, 277, tufts)[:-1], looks.pick("fluff", (0.62, 0.8)))
    return [
        _wings(looks),
        _tail(looks, fur),
        _antennae(looks, fur),
        _horns(looks),
        both_sides(oval(45, 111, 11, 5.5, darker(fur, 0.15)) + line("M40 112V116M45 113V116", 1.3)),
        shape(outline, fur),
        f"<clipPath id='coat'><path d='{outline}'/></clipPath><g clip-path='url(#coat)'>{_markings(looks, fur)}</g>",
        line(outline),
        _eyes(looks),
        _mouth(looks),
        bow_tie(looks, 100),
        headwear(looks, 34),
    ]


def _wings(looks: Looks) -> str:
    if not looks.has("wings"):
        return ""
    wing = shape("M34 58Q24 36 4 34Q9 42 3 51Q12 53 8 63Q17 63 17 73Q25 70 32 76Z", looks.paint("wings", "#fbfbff"))
    return both_sides(wing + line("M30 62L11 49M30 66L15 61", 1.2))


def _tail(looks: Looks, fur: str) -> str:
    if not looks.has("tail"):
        return ""
    return cord("M84 100Q108 114 109 92", 5.5, fur) + shape("M109 77L118 93L109 91L100 93Z", darker(fur, 0.2))


def _antennae(looks: Looks, fur: str) -> str:
    if not looks.has("antennae"):
        return ""
    return both_sides(line("M48 36Q47 18 35 11", 2.6) + dot(33, 10, 5.5, GOLD, "") + dot(31.5, 8.5, 1.5, WHITE))


def _horns(looks: Looks) -> str:
    if not looks.has("horns"):
        return ""
    horn = shape("M34 48Q17 38 21 15Q29 31 46 35Z", looks.paint("horns", "#fff1cf"))
    return both_sides(horn + line("M24 34L29 28M29 41L36 33", 1.2, "#a8834a"))


def _markings(looks: Looks, fur: str) -> str:
    marks = oval(60, 106, 22, 17, lighter(fur, 0.3), "none")
    if looks.has("stripes"):
        stripe = "M18 {0}Q30 {1} {2} {3}Q30 {4} 18 {5}Z"
        rows = ((46, 42), (62, 38), (77, 42), (92, 50))
        bands = "".join(stripe.format(y - 4, y - 4, reach, y + 3, y + 6, y + 5) for y, reach in rows)
        marks += both_sides(shape(bands, looks.paint("stripes", darker(fur, 0.62)), "none"))
    if looks.has("spots"):
        marks += "".join(dot(x, y, size, looks.paint("spots", "#fbfbff"), darker(fur, 0.5)) for x, y, size in _SPOTS)
    return marks


def _eyes(looks: Looks) -> str:
    allowed = [count for count in ("2", *_EYES) if not looks.lacks("eyes", count)]
    count = next((count for count in _EYES if looks.has("eyes", count)), allowed[0] if allowed else "2")
    glance, iris = looks.pick("glance", (-0.14, 0, 0.14)), looks.paint("eyes", INK)
    return "".join(
        dot(x, y, size, WHITE, "")
        + dot(x + glance * size, y + 0.5, size * 0.55, iris)
        + dot(x + glance * size, y + 0.5, size * 0.25, INK)
        + dot(x + (glance - 0.2) * size, y - size * 0.18, size * 0.17, WHITE)
        for x, y, size in _EYES[count]
    )


def _mouth(looks: Looks) -> str:
    if looks.lacks("smiling"):
        mouth, fang = line("M46 80Q60 74 74 80", 2.6), "M48.5 79L52.5 89L56.5 77.3Z"
    else:
        mouth = shape("M43 74Q60 78 77 74Q75 91 60 91T43 74Z", "#5a1230")
        mouth += shape("M52 88Q60 81 68 88Q60 92 52 88Z", "#ff7d9c", "none")
        fang = "M47 75L51.5 86L56 76Z"
    return mouth + (both_sides(shape(fang, WHITE)) if looks.has("fangs") else "")
