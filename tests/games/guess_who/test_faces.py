from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicegame.games.guess_who.cast import Cast
from voicegame.games.guess_who.faces.looks import figure_of, looks_of
from voicegame.games.guess_who.faces.portraits import faces
from voicegame.games.guess_who.files.casts import load_cast
from voicegame.language.lexicon import data, entries


def cast_of(columns, *rows, names=None):
    names = names or [f"Name{number}" for number in range(len(rows))]
    return Cast("test", tuple(names), tuple(columns.split(",")), tuple(tuple(row.split(",")) for row in rows))


def looks(cast):
    return looks_of(cast, figure_of(cast), cast.names)


@pytest.mark.parametrize(("title", "figure"), [("neighbours", "person"), ("monsters", "monster")])
def test_every_trait_of_a_shipped_cast_is_drawn(title, figure):
    cast = load_cast(title)
    assert figure_of(cast) == figure
    for face in faces(cast):
        assert ElementTree.fromstring(face.svg).tag.endswith("svg")
        assert face.extras == ()


@pytest.mark.parametrize("title", ["neighbours", "monsters"])
def test_changing_any_one_trait_changes_the_picture(title):
    cast = load_cast(title)
    for row in cast.rows[::5]:
        for index, column in enumerate(cast.columns):
            if column.endswith(" hair") and "bald" in row:
                continue
            values = sorted({other[index] for other in cast.rows})
            variants = [(*row[:index], value, *row[index + 1 :]) for value in values]
            # One name, so that only the trait can make the difference.
            casts = [Cast("t", ("Sam", *cast.names), cast.columns, (variant, *cast.rows)) for variant in variants]
            assert len({faces(one, 1)[0].svg for one in casts}) == len(values), column


@pytest.mark.parametrize(("figure", "sign"), [("person", "gender,eye colour"), ("monster", "fur,claws")])
def test_everything_listed_as_drawable_changes_the_picture(figure, sign):
    base = {"person": "woman,blue", "monster": "blue,yes"}[figure]
    for thing, words in data(f"drawing.{figure}").items():
        if thing in ("man", "woman", "hair", "fur", "body", "skin", "eyes", "nose", "ears", "mouth", "eyebrows"):
            headers = [f"{word} {thing}" for word in entries(words) if word not in ("colour", "number", "wavy")]
        else:
            headers = [thing if thing not in ("jumper", "shirt") else f"red {thing}"]
        for header in headers:
            rows = (f"{base},yes", f"{base},no")
            casts = [cast_of(f"{sign},{header}", *order, names=("Sam", "Jo")) for order in (rows, rows[::-1])]
            assert figure_of(casts[0]) == figure
            having, lacking = (faces(cast)[0] for cast in casts)
            assert having.svg != lacking.svg, header
            assert header not in having.extras


@pytest.mark.parametrize(
    ("column", "value", "other", "thing", "word"),
    [
        ("specs", "yes", "no", "glasses", ""),
        ("wears spectacles?", "yes", "no", "glasses", ""),
        ("mustache", "yes", "no", "moustache", ""),
        ("hair color", "blonde", "black", "hair", "blond"),
        ("hair colour", "gray", "black", "hair", "grey"),
        ("hair", "none", "black", "bald", ""),
        ("eye colour", "green", "blue", "eyes", "green"),
        ("sweater", "red", "blue", "jumper", "red"),
        ("large nose", "yes", "no", "nose", "big"),
        ("red cheeks", "yes", "no", "rosy cheeks", ""),
        ("facial hair", "beard", "none", "beard", ""),
        ("hat", "green", "none", "hat", "green"),
        ("no hat", "no", "yes", "hat", ""),
        ("hair length", "long", "short", "hair", "long"),
    ],
)
def test_usual_spellings_are_drawn(column, value, other, thing, word):
    first, second = looks(cast_of(f"sex,{column}", f"m,{value}", f"f,{other}"))
    assert first.extras == second.extras == ()
    assert first.has("man") and second.has("woman")
    assert first.has(thing, word) and not second.has(thing, word)


def test_what_cannot_be_drawn_is_written():
    cast = cast_of(
        "gender,dog,job,cowboy hat,can swim,afraid of hats", "man,yes,pilot,yes,yes,no", "woman,no,vet,no,no,yes"
    )
    first, second = looks(cast)
    assert first.extras == ("dog", "pilot", "cowboy hat", "can swim")
    assert first.has("hat")
    assert second.extras == ("vet", "afraid of hats")
    assert not second.has("hat")


def test_two_traits_with_one_picture_are_also_written():
    first, second = looks(cast_of("gender,hat,cap", "man,yes,no", "man,no,yes"))
    assert (first.extras, second.extras) == (("hat",), ("cap",))


def test_chance_never_gives_what_the_cast_denies():
    cast = cast_of("gender,dark hair,red jumper", "man,yes,yes", *["man,no,no"] * 60)
    hair, paints = data("drawing.paints_of.hair"), data("drawing.paints")
    others = looks(cast)[1:]
    assert {one.paint("hair") for one in others}.isdisjoint({hair["dark"], hair["brown"], paints["black"]})
    assert paints["red"] not in {one.paint("jumper") for one in others}
    assert len({one.paint("skin") for one in others}) > 3


def test_a_face_does_not_depend_on_its_place_in_the_cast():
    cast = load_cast("neighbours")
    assert faces(Cast("x", cast.names[::-1], cast.columns, cast.rows[::-1])) == faces(cast)[::-1]


WORDS = st.sampled_from(["hair", "eyes", "red", "7", "hat", "dark", "fur", "no", "yes", "none", "<b>", "'", "é", "?"])
PHRASES = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(PHRASES, min_size=1, max_size=5, unique=True), st.data())
def test_any_cast_is_drawn_and_none_of_its_words_reach_the_picture(columns, data):
    rows = data.draw(st.lists(st.tuples(*[PHRASES | st.just("")] * len(columns)), min_size=2, max_size=4))
    names = tuple(f"<b>{number}" for number in range(len(rows)))
    for face in faces(Cast("test", names, tuple(columns), tuple(rows))):
        assert "".join(ElementTree.fromstring(face.svg).itertext()) == ""
        assert "<b>" not in face.svg
