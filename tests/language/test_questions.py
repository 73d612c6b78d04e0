import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.language.casts import CASTS, ODD_CASTS, dealt, flags, meaning, wordings
from voicegame.games.guess_who.cast import Has
from voicegame.games.guess_who.questions.reading import read_question, read_trait
from voicegame.language.endings import trails_off

PEOPLE = CASTS["people"]
REFUSALS = ("open", "subjective", "unknown-trait", "unclear")


def is_read_as(heading, text, cast):
    reading = read_question(text, cast)
    kind, _, rest = heading.partition(" ")
    names = rest.split(", ")
    if heading in REFUSALS:
        return reading.kind == heading and reading.question is None
    if kind == "guess":
        return (reading.kind, reading.character) == ("guess", rest)
    if kind == "rivals":
        return (reading.kind, list(reading.rivals)) == ("unclear", names)
    if kind in ("among", "except"):
        fitting = set(names) if kind == "among" else cast.everyone - set(names)
    else:
        fitting = cast.fitting(meaning(heading))
    assert fitting, heading
    return reading.kind == "question" and cast.fitting(reading.question) == fitting


@pytest.mark.parametrize("title", CASTS)
def test_wordings(title):
    cast = CASTS[title]
    assert [(heading, text) for heading, text in wordings(title) if not is_read_as(heading, text, cast)] == []


@pytest.mark.parametrize(
    ("text", "unknown"),
    [
        ("does he have a tattoo", "tattoo"),
        ("is she wearing a red hat", "red hat"),
        ("is his hat red", "red hat"),
        ("does he have glasses and a parrot", "parrot"),
        ("does she have dark brown hair", "dark brown hair"),
        ("does she have black and white hair", "black and white hair"),
    ],
)
def test_names_what_the_cast_does_not_record(text, unknown):
    assert read_question(text, PEOPLE).unknown == unknown


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("does he have a hat", "hat=red | hat=blue"),
        ("has he got no hat", "~hat=red & ~hat=blue"),
        ("is he bald", "~hair colour=red & ~hair colour=black"),
        ("is he clean shaven", "~facial hair=beard"),
    ],
)
def test_a_blank_cell_means_none(text, heading):
    columns = {"hat": ("red", "blue", ""), "hair colour": ("red", "black", ""), "facial hair": ("beard", "")}
    assert is_read_as(heading, text, dealt("blanks", columns))


def test_a_cast_that_records_two_synonyms_keeps_them_apart():
    cast = ODD_CASTS["clashes"]
    assert read_question("does he have a cap", cast).question == Has("cap")
    assert read_question("is her hair grey", cast).question == Has("hair", "grey")
    assert read_question("is her hair white", cast).question == Has("hair", "white")
    assert read_question("does he have a beer", cast).question == Has("beer")
    assert is_read_as("gender=man | gender=boy", "is yours male", cast)


@pytest.mark.parametrize(
    ("header", "text", "heading"),
    [
        ("male", "is it a woman", "~male"),
        ("bald", "does he have hair", "~bald"),
        ("blonde", "does she have blond hair", "blonde"),
        ("redhead", "is her hair ginger", "redhead"),
        ("has mustache?", "does he have facial hair", "has mustache?"),
        ("eye_glasses", "does he wear specs", "eye_glasses"),
        ("wearing a cap", "has she got a hat on", "wearing a cap"),
        ("smile", "is he smiling", "smile"),
        ("facial hair", "is he clean shaven", "~facial hair"),
        ("facial hair", "does he have a beard", "unknown-trait"),
        ("short hair", "is her hair long", "~short hair"),
        ("blue eyes", "are her eyes blue", "blue eyes"),
        ("big ears", "are his ears large", "big ears"),
    ],
)
def test_a_known_trait_has_its_synonyms_under_any_header(header, text, heading):
    assert is_read_as(heading, text, dealt(header, flags(header)))


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("a hat", "hat"),
        ("wearing glasses", "glasses"),
        ("bald", "hair=bald"),
        ("hair", "~hair=bald"),
        ("no hat", "~hat"),
        ("women", "gender=woman"),
        ("a man", "gender=man"),
        ("red or brown hair", "hair=red | hair=brown"),
        ("got blue eyes and a beard", "eyes=blue & beard"),
    ],
)
def test_reads_the_tail_of_a_command(text, heading):
    assert PEOPLE.fitting(read_trait(text, PEOPLE)) == PEOPLE.fitting(meaning(heading))


@pytest.mark.parametrize("text", ["", "left", "a red hat", "Maria", "pretty", "a hat or", "a hat " * 100])
def test_a_tail_that_is_no_trait(text):
    assert read_trait(text, PEOPLE) is None


@pytest.mark.parametrize(
    "text", ["does he have", "Does he have, um", "a hat or", "is it a", "has she got long", "Is it..."]
)
def test_trails_off(text):
    assert trails_off(text)


@pytest.mark.parametrize(
    "text", ["", "does he have a hat", "is her hair long", "is he bald or not", "he has a hat, hasn't he?", "Maria"]
)
def test_does_not_trail_off(text):
    assert not trails_off(text)


def test_a_very_long_utterance_is_unclear():
    assert read_question("um " * 100 + "is he bald", PEOPLE).kind == "question"
    assert read_question("um " * 200 + "is he bald", PEOPLE).kind == "unclear"


@pytest.mark.parametrize(
    "text", ["does he have a hat or glasses", "is it a woman with long red hair", "is he not bald"]
)
def test_an_unknown_word_inside_a_question_is_never_dropped(text):
    said = text.split()
    for place in range(1, len(said) + 1):
        assert read_question(" ".join([*said[:place], "zorbic", *said[place:]]), PEOPLE).question is None


WORDS = sorted({word for title in CASTS for _, text in wordings(title) for word in text.split()})
TITLES = [*CASTS, *ODD_CASTS]
SMALL = ["is", "he", "not", "no", "or", "and", "with", "who", "like", "in", "only", "can", "over", "2", "hair", "red"]


@settings(derandomize=True, max_examples=250, deadline=None)
@given(
    st.lists(st.sampled_from(WORDS) | st.sampled_from(SMALL) | st.text(max_size=4), max_size=8), st.sampled_from(TITLES)
)
def test_any_words_get_a_whole_reading(said, title):
    cast = (CASTS | ODD_CASTS)[title]
    reading = read_question(" ".join(said), cast)
    assert (reading.question is not None) == (reading.kind == "question")
    assert (reading.character in cast.names) == (reading.kind == "guess")
    assert bool(reading.unknown) == (reading.kind == "unknown-trait")
