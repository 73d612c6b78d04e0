"""Casts to ask about, and the files of wordings in `wordings/`."""

import random
import re
from pathlib import Path

from voicegame.games.guess_who.cast import AllOf, AnyOf, Cast, Has, Not

FLAG = ("yes", "no")


def dealt(title, columns, names=()):
    """A large random cast, so that two questions fit the same characters only if they mean the same."""
    rng = random.Random(title)
    names = (*names, *(f"Extra{number}" for number in range(len(names), 200)))
    rows = []
    for _ in names:
        row = {column: rng.choice(values) for column, values in columns.items()}
        if row.get("hair") == "bald":
            row |= {column: "no" for column in ("long hair", "curly hair") if column in row}
        rows.append(tuple(row.values()))
    return Cast(title, names, tuple(columns), tuple(rows))


def flags(headers):
    return dict.fromkeys(headers.split(", "), FLAG)


NAMES = ("Maria", "Hugo", "Daisy", "Ingrid", "Anna", "Hannah", "Zoë", "Mary Jane", "Will", "Sam Smith", "Sam Jones")
CASTS = {
    "people": dealt(
        "people",
        {
            "gender": ("man", "woman"),
            "hair": ("black", "brown", "blond", "red", "white", "bald"),
            "eyes": ("blue", "brown", "green"),
        }
        | flags("long hair, curly hair, glasses, hat, beard, moustache, earrings, freckles, smiling, scarf")
        | flags("rosy cheeks, big nose"),
        (*NAMES, "Felix", "Priya", "Carlos", "Kwame", "Grace", "Leo"),
    ),
    "monsters": dealt(
        "monsters",
        {"fur": ("green", "orange", "blue", "purple", "pink"), "eyes": ("one", "two", "three")}
        | flags("horns, wings, tail, fangs, spots, stripes, antennae, crown, bow tie, smiling"),
        ("Biscuit", "Pickle", "Ginger"),
    ),
    "family": dealt(
        "family",
        {
            "sex": ("m", "f"),
            "hair colour": ("blonde", "grey", "ginger", "light brown", "dark brown", "black", "none"),
            "eye color": ("blue", "hazel", "brown"),
            "hair length": ("long", "short", "medium"),
            "jumper": ("green", "red", "blue"),
            "hat": ("red", "blue", "none"),
            "facial hair": ("beard", "mustache", "none"),
            "job": ("doctor", "teacher", "engineer", "bus driver"),
            "pet": ("cat", "goldfish", "none"),
            "age": ("7", "12", "35", "70"),
            "favourite food": ("curry", "ice cream"),
            "lives in": ("leeds", "new york"),
        }
        | flags("wears specs, sunglasses?, has a dog, can swim, can ride a bike, likes pizza, likes pasta, tall")
        | flags("is left-handed, plays the piano, vegetarian, afraid of spiders"),
    ),
}


def meaning(text):
    """The question for `hat & ~beard | hair=red`. There are no brackets: `+` is a tighter "or"."""
    if "|" in text:
        return AnyOf(tuple(map(meaning, text.split("|"))))
    if "&" in text:
        return AllOf(tuple(map(meaning, text.split("&"))))
    if "+" in text:
        return AnyOf(tuple(map(meaning, text.split("+"))))
    text = text.strip()
    return Not(meaning(text[1:])) if text.startswith("~") else Has(*text.split("="))


def wordings(name):
    """Each (heading, wording) of a file, where "[heading]" stands above wordings split by lines or " / "."""
    text = (Path(__file__).parent / "wordings" / f"{name}.txt").read_text(encoding="utf-8")
    parts = re.split(r"^\[(.*)\]$", re.sub(r"^#.*$", "", text, flags=re.MULTILINE), flags=re.MULTILINE)
    return [
        (heading, wording.strip())
        for heading, body in zip(parts[1::2], parts[2::2], strict=True)
        for wording in re.split(r"\n| / ", body)
        if wording.strip()
    ]


# Casts that are only worded and read back: clashing synonyms, grammar words as values, odd headers.
ODD_CASTS = {
    "clashes": dealt(
        "clashes",
        {
            "gender": ("man", "woman", "boy", "girl", "non-binary"),
            "hair": ("grey", "white", "red", "ginger", "brown", "light brown", "salt and pepper"),
            "eyes": ("grey", "brown"),
            "hat": ("yes", "no", "red"),
            "scarf": ("green", "none", ""),
            "shoes": ("trainers", "boots", "red"),
            "beard": ("long", "short", "no"),
            "skin": ("light", "dark"),
        }
        | flags("cap, glasses, sunglasses, dog, likes dogs, long hair, short, shorts, tie, bow tie, beer"),
    ),
    "school": dealt(
        "school",
        {
            "grade": ("a", "b", "c"),
            "house": ("north", "south"),
            "handed": ("left", "right"),
            "siblings": ("0", "1", "2"),
            "height": ("120", "135", "1.5 m"),
            "subject": ("it", "art", "design & technology"),
            "from": ("wales", "são paulo"),
            "nationality": ("french", "indian"),
            "plays": ("football", "the oboe"),
            "team": ("red", "blue", "no idea"),
        }
        | flags("no homework, says yes, is she a prefect?, does he walk to school?, braces, has an umbrella")
        | flags("not here, in the choir, born in may, happy, wears pink, owns 2 cats, who knows, #1 fan, goes running"),
    ),
    "animals": dealt(
        "animals",
        {
            "species": ("owl", "cat", "unicorn"),
            "colour": ("brown", "black and white", "orange"),
            "number of legs": ("2", "4", "none"),
            "size": ("big", "small"),
            "diet": ("meat", "plants", "both"),
            "farbe": ("grün", "weiß"),
        }
        | flags("can fly, flies, lays eggs, lives in water, nocturnal, furry, mammal, whiskers, long tail, 帽子"),
    ),
}
