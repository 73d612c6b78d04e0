"""Turns a description into cells, under the headers that the cast has already where it has any that fit."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from voicegame.games.guess_who.cast import NO, YES, Cast, Has
from voicegame.games.guess_who.questions.headers import without_article, wordings
from voicegame.games.new_cast.looks import Description, Look, vocabulary
from voicegame.language.lexicon import data, entries, key, listed

Face = Mapping[str, str]
# Each of these has one column, which holds its colour. Any other look is a column of yes and no.
_COLOURED = ("hair", "eyes", "fur")
# The kinds that say whether somebody is grown up.
_AGED = ("man", "woman", "adult", "boy", "girl", "child")
_MALE, _FEMALE = ("boy", "man", "male", "he", "his"), ("girl", "woman", "female", "she", "her")


def traits(cast: Cast) -> dict[str, Has]:
    """By the key of the words for each."""
    return {key(without_article(said.rest)): trait for trait, said in wordings(cast).items() if not said.lacking}


def topic(column: str) -> str:
    """ "Eye colour" is about eyes, and "sex" about gender. A column that the interview never makes is about itself."""
    if key(column) in listed("traits.columns.gender"):
        return "gender"
    return next((thing for thing in _COLOURED if key(column).removesuffix(" colour") == key(thing)), column)


def is_standard(column: str) -> bool:
    return topic(column) in ("gender", "species", *_COLOURED)


def is_pet(face: Face) -> bool:
    had = (column.split()[-1] for column, value in face.items() if value not in ("", NO))
    return any(thing in ("species", *vocabulary("clues.animal")) for thing in had)


def covering(species: str) -> str:
    kinds = {"feathered": "feathers", "scaly": "scales"}
    return next((thing for role, thing in kinds.items() if species in vocabulary(f"roles.{role}")), "fur")


def is_male(*words: str) -> bool | None:
    """By the first of the words that shows it."""
    return next((word in _MALE for word in words if word in (*_MALE, *_FEMALE)), None)


def gender_of(face: Face) -> str:
    return next((value for column, value in face.items() if topic(column) == "gender"), "")


def cells(description: Description, face: Face, cast: Cast, about: str = "") -> dict[str, str]:
    """A colour with no noun is that of the thing that the talk is `about`."""
    feline = any(look.quality in vocabulary("clues.cat") and look.thing in ("", "fur") for look in description.looks)
    species = description.species or face.get("species") or "cat" * feline
    new = {"species": species} if species and species != face.get("species") else {}
    pet = is_pet({**face, **new, **{look.thing: YES for look in description.looks if look.thing and not look.lacks}})
    coat = covering(species) if pet else "hair"
    # Whoever is bald, with grey hair round the sides, is bald.
    for said in sorted(description.looks, key=lambda look: look.quality == "bald" and not look.lacks):
        if look := _completed(said, coat, about):
            new |= dict.fromkeys(_rivals(look, {**face, **new}), NO) | _cell(look, {**face, **new}, cast)
    if (gender := _gender(description, {**face, **new})) not in ("", gender_of(face)):
        column, trait = _header("gender", cast), traits(cast).get(gender)
        new = {column: trait.value if trait and trait.column == column else gender, **new}
    return new


def _gender(description: Description, face: Face) -> str:
    kinds, before = description.kinds, gender_of(face)
    subjects = (word for word in description.pronouns if word in ("he", "she"))
    male = is_male(*reversed(kinds), *subjects, before, *description.pronouns)
    stated = (word in ("man", "woman", "adult") for word in reversed(kinds) if word in _AGED)
    grown = description.grown if description.grown is not None else next(stated, None)
    if grown is None:
        young = "young" in kinds or before in ("boy", "girl", "child")
        young = young or (not before and any(face.get(look) == YES for look in vocabulary("clues.young")))
        grown = not young or any(face.get(look) == YES for look in vocabulary("clues.grown"))
    if male is None:
        return "" if grown or is_pet(face) else "child"
    # A family says "a boy dog", however old he is.
    return (_MALE if male else _FEMALE)[grown and not is_pet(face)]


def is_colour(quality: str) -> bool:
    return quality.rpartition(" ")[2] in (*vocabulary("roles.colour"), *data("new_cast/looks.on_pets").values())


def _completed(look: Look, coat: str, about: str) -> Look | None:
    """With the noun that was left out, if it is plain which that is."""
    thing, quality, pet = look.thing, look.quality, coat != "hair"
    if quality == "bald" or thing == "hair" or (pet and thing == "coat" and quality):
        thing = coat
    elif pet and thing == "coat":
        return None
    elif not thing and is_colour(quality):
        thing = about if about and not pet else coat if pet or quality in vocabulary("alone.colours") else ""
        if not thing:
            return None
    elif not thing and (quality in vocabulary("alone.qualities") or (about == coat and quality in ("short", "thick"))):
        thing = coat
    elif not thing and quality not in (*vocabulary("alone.whole"), *vocabulary("roles.build")):
        quality, _, thing = data("new_cast/looks.alone.others").get(quality, "").partition(" ")
        return Look(thing, quality, look.lacks) if quality else None
    names = data("new_cast/looks.on_pets" if pet else "new_cast/looks.on_heads") if thing == coat else {}
    return replace(look, thing=thing, quality=names.get(quality, quality))


def _header(thing: str, cast: Cast) -> str:
    return next((column for column in cast.columns if topic(column) == thing and column not in cast.flags), thing)


def _cell(look: Look, face: Face, cast: Cast) -> dict[str, str]:
    phrase, header = f"{look.quality} {look.thing}".strip(), _header(look.thing, cast)
    valued = header not in cast.flags and (header in cast.columns or header in _COLOURED)
    if valued and (is_colour(look.quality) or look.quality == "bald"):
        trait = Has(header, look.quality)
    elif valued and not look.quality:
        # The host will ask which.
        return {header: ""} if look.lacks else {}
    else:
        trait = traits(cast).get(key(phrase), Has(phrase))
    if not look.lacks:
        return {trait.column: trait.value}
    return (
        {trait.column: NO}
        if trait.value == YES
        else {trait.column: ""}
        if face.get(trait.column) == trait.value
        else {}
    )


def _rivals(look: Look, face: Face) -> Iterator[str]:
    """The columns of yes and no that stop being true: "no hat" ends "red hat", and "short hair" ends "long hair"."""
    groups = [entries(group) for group in data("new_cast/looks.rivals.groups")]
    for column in (column for column, value in face.items() if value == YES):
        quality, alike = column.removesuffix(look.thing).strip(), column.endswith(f" {look.thing}") or not look.thing
        if look.lacks:
            ended = alike and not look.quality
        elif look.quality == "bald":
            ended = alike or column in vocabulary("roles.style")
        else:
            coloured = is_colour(quality) and is_colour(look.quality)
            ended = alike and (coloured or any({quality, look.quality} <= {*group} for group in groups))
        if ended:
            yield column
