"""What people and monsters can both wear. Each sits on, or hangs from, the height that it is given."""

from voicegame.games.drawing import both_sides, darker, dot, lighter, line, shape
from voicegame.games.guess_who.faces.looks import Looks

GOLD = "#ffc928"


def headwear(looks: Looks, y: float) -> str:
    if looks.has("hat"):
        # A crown as well sits on top of the hat.
        return _at(y, _hat(looks)) + (_at(y - 14, _crown(), 0.7) if looks.has("crown") else "")
    return _at(y, _crown()) if looks.has("crown") else ""


def bow_tie(looks: Looks, y: float) -> str:
    if not looks.has("bow tie"):
        return ""
    colour = looks.paint("bow tie", "#e0243c")
    wing = shape("M60 0L45 -8Q41 0 45 8Z", colour) + dot(48, -2, 1.3, "#fff") + dot(49, 3, 1.1, "#fff")
    return _at(y, both_sides(wing) + dot(60, 0, 3.8, colour, ""))


def _hat(looks: Looks) -> str:
    colour = looks.paint("hat")
    band = lighter(colour, 0.7)
    if looks.pick("hat style", (True, False)):
        crown = shape("M37 -2Q37 -27 60 -27Q83 -27 83 -2Z", colour) + shape("M37.6 -9Q60 -14 82.4 -9L83 0H37Z", band)
    else:
        crown = shape("M37 -2L41 -24Q50 -29 60 -24Q70 -29 79 -24L83 -2Z", colour)
        crown += shape("M38.3 -9Q60 -13 81.7 -9L83 0H37Z", band)
    return crown + shape("M20 0Q60 -11 100 0Q102 5 95 5Q60 -2 25 5Q18 5 20 0Z", darker(colour, 0.12))


def _crown() -> str:
    points = shape("M46 0L43 -19L52 -11L60 -22L68 -11L77 -19L74 0Q60 3 46 0Z", GOLD)
    tips = both_sides(dot(43, -20, 2.3, GOLD, "")) + dot(60, -23, 2.3, GOLD, "")
    return points + tips + line("M48 -3Q60 -1 72 -3", 1.2, "#c98a00") + dot(60, -8, 2.4, "#e0243c")


def _at(y: float, drawing: str, scale: float = 1) -> str:
    return f"<g transform='translate({60 - 60 * scale:g} {y:g}) scale({scale:g})'>{drawing}</g>"
