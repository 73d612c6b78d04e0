"""A person's portrait, 120 by 120. Nothing that is worn hides another trait."""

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
    mix,
    oval,
    scalloped,
    shape,
)
from voicegame.games.guess_who.faces.finery import GOLD, bow_tie, headwear
from voicegame.games.guess_who.faces.looks import Looks

_LIPS = "#d1345b"
_THROAT = "#6b1630"
# A bald man's beard is no colour that hair is asked about.
_STUBBLE = "#5c5350"
# Hairlines, from one ear to the other.
_SWEPT = (
    "M30 57Q33 45 42 41Q60 42 72 32Q78 44 86 46Q89 51 90 57",
    "M30 58Q36 42 52 39Q58 37 60 32Q62 37 68 39Q84 42 90 58",
)
_CROPPED = (
    "M30 57L35 54L36 42Q56 43 70 34Q76 41 84 42L85 54L90 57",
    "M30 57L35 54L37 40L46 41L50 36L57 41L64 36L71 41L83 40L85 54L90 57",
)


def person(looks: Looks) -> list[str]:
    woman = looks.has("woman") or looks.lacks("man")
    bald = looks.has("bald") or looks.lacks("hair")
    hair = _STUBBLE if bald else looks.paint("hair")
    skin = looks.paint("skin", unlike=hair)
    behind, fringe = ("", _shine(skin)) if bald else _hair(looks, hair, woman)
    long = looks.has("hair", "long") or looks.lacks("hair", "short")
    body = _body(looks)
    return [
        *((body, behind, _neck(looks, skin)) if long else (behind, body, _neck(looks, skin))),
        _neckwear(looks),
        _ears(looks, skin),
        _head(looks, skin, woman),
        _cheeks(looks),
        _beard(looks, hair),
        _eyes(looks, woman),
        _mouth(looks, woman),
        _moustache(looks, hair),
        _nose(looks, skin),
        fringe,
        _eyebrows(looks, woman),
        _glasses(looks),
        headwear(looks, 32),
    ]


def _top(looks: Looks) -> str:
    return looks.paint("shirt" if looks.has("shirt") or "shirt" in looks.denied else "jumper")


def _body(looks: Looks) -> str:
    return shape("M8 124Q8 99 44 96H76Q112 99 112 124Z", _top(looks))


def _neck(looks: Looks, skin: str) -> str:
    top = _top(looks)
    return (
        shape("M50 80L44 97Q60 114 76 97L70 80Z", darker(top, 0.2) if looks.has("jumper") else lighter(top, 0.6))
        + shape("M50 80V96Q60 106 70 96V80Z", darker(skin, 0.14))
    )  # fmt: skip


def _neckwear(looks: Looks) -> str:
    worn = ""
    if looks.has("tie"):
        worn += shape("M56 101H64L62 106L66 122H54L58 106Z", looks.paint("tie", "#e0243c"))
    if looks.has("necklace"):
        beads = around(60, 97, 17, 15, 10, 170, 9)
        worn += "".join(dot(x, y, 2.5, looks.paint("necklace", "#fbfbff"), "") for x, y in beads)
    if looks.has("scarf"):
        colour = looks.paint("scarf")
        worn += shape("M68 100L82 97L88 122H72Z", colour) + line("M72 110L83 108M73 117L85 115", 2.6, WHITE)
        worn += shape("M38 88Q60 98 82 88Q88 95 84 102Q60 113 36 102Q32 95 38 88Z", colour)
        worn += line("M43 93L41 101M53 96L52 104M67 96L68 104M77 93L79 101", 2.6, WHITE)
    return worn + bow_tie(looks, 105)


def _ears(looks: Looks, skin: str) -> str:
    size = 9 if looks.has("ears", "big") else 4 if looks.has("ears", "small") else 6
    ear = oval(30, 62, size, size + 1.5, skin) + line("M29 59Q26 62 29 65", 1.2, darker(skin, 0.35))
    if looks.has("earrings"):
        ear += cord("M27 69a5.5 5.5 0 1 0 .1 0", 2.4, looks.paint("earrings", GOLD))
    return both_sides(ear)


def _head(looks: Looks, skin: str, woman: bool) -> str:
    jaw = looks.pick("jaw", (10, 13, 16) if woman else (18, 21, 24))
    return shape(f"M31 56C31 34 43 25 60 25S89 34 89 56C89 80 {60 + jaw} 92 60 92S31 80 31 56Z", skin)


def _shine(skin: str) -> str:
    return line("M44 35Q49 30 56 30", 3, lighter(skin, 0.6))


def _hair(looks: Looks, colour: str, woman: bool) -> tuple[str, str]:
    """What lies behind the head, and what lies over the forehead."""
    long = looks.has("hair", "long") or looks.lacks("hair", "short")
    wavy = looks.has("hair", "wavy")
    strand = lighter(colour, 0.3) if colour < "#90" else darker(colour, 0.25)
    if wavy or looks.has("hair", "curly") or looks.lacks("hair", "straight"):
        depth = 0.85 if wavy else 0.56
        outline = around(60, 49, 38 if woman or long else 34, 35 if woman or long else 32, 170, 370, 11)
        curls = [(27, 42), (38, 25), (60, 19), (82, 25), (93, 42)]
        if long:
            right = [(101.0, 68.0), (102.0, 81.0), (101.0, 94.0), (93.0, 104.0), (80.0, 102.0), (72.0, 90.0)]
            outline += [*right, *((120 - x, y) for x, y in reversed(right))]
            curls += [(23, 80), (28, 95), (97, 80), (92, 95)]
        coils = line("".join(f"M{x - 3} {y + 1}a3 3 0 1 1 4 2" for x, y in curls), 1.3, strand)
        brow = [(88.0, 50.0), (82.0, 41.0), (72.0, 37.0), (60.0, 36.0), (48.0, 37.0), (38.0, 41.0), (32.0, 50.0)]
        edge = scalloped(brow, depth).rpartition("A")[0]
        fringe = shape(edge + "L29 48Q32 22 60 22Q88 22 91 48Z", colour, "none") + line(edge)
        return shape(scalloped(outline, depth), colour), fringe + ("" if wavy else coils)
    if long:
        behind = shape(
            "M24 54C22 8 98 8 96 54Q97 80 102 104Q90 112 78 104L72 86H48L42 104Q30 112 18 104Q23 80 24 54Z", colour
        )
        behind += both_sides(line("M28 80Q28 92 26 102M35 86Q36 95 34 104", 1.2, strand))
    elif woman:
        behind = shape("M24 54C20 8 100 8 96 54Q97 62 100 66Q92 70 84 64H36Q28 70 20 66Q23 62 24 54Z", colour)
    else:
        behind = shape("M29 58Q22 32 38 22Q44 13 54 17Q62 10 70 17Q98 20 91 58Z", colour)
    edge = looks.pick("fringe", _SWEPT if woman or long else _CROPPED)
    fringe = shape(edge + "Q93 24 60 22Q27 24 30 57Z", colour, "none") + line(edge)
    return behind, fringe + line("M39 32Q45 25 54 24M76 25Q82 28 85 34", 1.3, strand)


def _cheeks(looks: Looks) -> str:
    cheek = oval(40, 72, 6.5, 5, "#ff5c7a", "none") if looks.has("rosy cheeks") else ""
    if looks.has("freckles"):
        spots = ((37, 69), (42, 70.5), (47, 69.5), (39, 73.5), (44, 74.5))
        cheek += "".join(dot(x, y, 1.25, "#5f2a0c") for x, y in spots)
    return both_sides(cheek)


def _eyes(looks: Looks, woman: bool) -> str:
    iris = looks.paint("eyes")
    eye = oval(47, 57.5, 7, 7, WHITE) + dot(47.6, 57.8, 5.1, iris) + dot(47.6, 57.8, 2, INK) + dot(46, 55.6, 1.1, WHITE)
    return both_sides(eye + (line("M41 54L37.5 52M43.5 51.5L41 48.8M40 57L36.8 56.5", 1.5) if woman else ""))


def _eyebrows(looks: Looks, woman: bool) -> str:
    bushy = looks.has("eyebrows", "bushy") or looks.has("eyebrows", "thick")
    width = 4.5 if bushy else 1.1 if looks.has("eyebrows", "thin") else 1.5 if woman else 2.3
    brow = looks.pick("brow", ("M43 46.5Q48 44 53 46", "M43 47Q47 44.5 53 45", "M43 46Q48 44.5 53 47"))
    return both_sides(line(brow, width))


def _nose(looks: Looks, skin: str) -> str:
    if looks.has("nose", "big") or looks.lacks("nose", "small"):
        return shape("M56.5 59Q56 63 52.5 66C48 72 54 76 60 76S72 72 67.5 66Q64 63 63.5 59", mix(skin, "#e2574c", 0.3))
    return line("M57 68Q60 71.5 63 68", 1.6)


def _mouth(looks: Looks, woman: bool) -> str:
    half = 14 if looks.has("mouth", "big") else 6 if looks.has("mouth", "small") else 11
    edge = _LIPS if woman else ""
    if looks.lacks("smiling"):
        half -= 4
        return line(f"M{60 - half} 82Q60 79.5 {60 + half} 82", 3 if woman else 2.2, edge or INK)
    left, right = 60 - half, 60 + half
    grin = shape(f"M{left} 78Q60 80 {right} 78Q{right - 2} 88 60 88T{left} 78Z", _THROAT, edge)
    return grin + shape(f"M{left + 2} 79.3Q60 81 {right - 2} 79.3L{right - 3} 82Q60 84 {left + 3} 82Z", WHITE, "none")


def _beard(looks: Looks, hair: str) -> str:
    if not (
        looks.has("beard") or (looks.has("facial hair") and not looks.has("moustache") and not looks.lacks("beard"))
    ):
        return ""
    outline = "M31 65Q33 76 42 79Q45 79 46 82Q48 91 60 91T74 82Q75 79 78 79Q87 76 89 65"
    outline += "Q93 88 78 98Q70 106 60 106T42 98Q27 88 31 65Z"
    colour = looks.paint("beard", hair)
    strand = lighter(colour, 0.3) if colour < "#90" else darker(colour, 0.25)
    return (
        shape(outline, colour)
        + both_sides(line("M38 85L41 90M47 94L49 98", 1.2, strand))
        + line("M60 96V101", 1.2, strand)
    )


def _moustache(looks: Looks, hair: str) -> str:
    if not looks.has("moustache"):
        return ""
    return both_sides(shape("M60 73Q54 70 49 74Q45 77 41 74Q43 82 52 80Q58 79 60 76Z", looks.paint("moustache", hair)))


def _glasses(looks: Looks) -> str:
    if looks.has("sunglasses"):
        # Tinted, not black: the eyes can be asked about too.
        lens = shape("M35 49H58Q59 67 46 67T35 49Z", "#2a1f4788") + line("M30 52L35 50H60", 3.4)
    elif looks.has("glasses"):
        rim = looks.pick(
            "rims",
            ("M46.5 47a10.5 10.5 0 1 0 .1 0", "M40 48H53Q57 48 57 52V62Q57 67 52 67H41Q36 67 36 62V52Q36 48 40 48"),
        )
        lens = line(rim + "M57 56Q58.5 54.5 60 54.5M36 55L30 54", 3, looks.paint("glasses", INK))
    else:
        return ""
    return both_sides(lens)
