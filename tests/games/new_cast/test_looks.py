"""Descriptions, and the English that Guess Who makes of them."""

import pytest

from tests.games.new_cast.interviews import Interview
from voicegame.games.guess_who.cast import Cast
from voicegame.games.guess_who.files.casts import load_cast
from voicegame.games.guess_who.questions.phrasing import ask, describe
from voicegame.games.guess_who.questions.reading import read_question
from voicegame.games.new_cast import looks
from voicegame.games.new_cast.columns import cells
from voicegame.games.new_cast.rules import Described, Rules, Setup
from voicegame.language.lexicon import data, entries
from voicegame.storage.spreadsheets.writing import write_cast


@pytest.mark.parametrize(
    ("lines", "read_back"),
    [
        (["Jo: she's got long ginger hair and specs"], "Jo is a woman with long red hair and glasses."),
        (["Jo: he's only four, blond curls"], "Jo is a boy with curly blond hair."),
        (["Jo: she's fifteen, blonde, blue eyes"], "Jo is a girl with blond hair and blue eyes."),
        (["Jo: she's ninety-two, with a stick"], "Jo is a woman with a walking stick."),
        (["Jo: six months old, no hair"], "Jo is a bald child."),
        (["Jo: my grandson, freckles"], "Jo is a boy with freckles."),
        (["Jo: my grandson, a little beard"], "Jo is a man with a beard."),
        (["Jo: a little old lady, a grey bun"], "Jo is an old woman with grey hair and a bun."),
        (["Jo: her hair is long and brown"], "Jo is a woman with long brown hair."),
        (["Jo: he's bald on top, with grey hair round the sides"], "Jo is a bald man."),
        (["Jo: a tall man with a scar on his chin"], "Jo is a tall man with a scar."),
        (["Jo: a man, blue ice, ear rings"], "Jo is a man with blue eyes and earrings."),
        (["Uncle Jo: a flat cap"], "Uncle Jo is a man with a hat."),
        (["Jo: a black and white collie, floppy ears"], "Jo is a dog with black and white fur and floppy ears."),
        (["Jo: a ginger cat", "she's twelve"], "Jo is a girl cat with ginger fur."),
        (["Jo: a dog with brown hair", "he's an old man"], "Jo is an old boy dog with brown fur."),
        (["Jo: a tabby"], "Jo is a cat with tabby fur."),
        (["Jo: a blue budgie"], "Jo is a budgie with blue feathers."),
        (
            ["Al: short black hair, a red hat", "Jo: short black hair, a big red hat"],
            "Jo has short black hair and a big red hat.",
        ),
        # Corrections.
        (["Jo: a man, a hat", "no, she's a girl"], "Jo is a girl with a hat."),
        (["Jo: a boy, a hat", "he has glasses"], "Jo is a boy with a hat and glasses."),
        (["Jo: a boy, a hat", "he's thirty"], "Jo is a man with a hat."),
        (["Jo: a man, a hat", "he's a dog"], "Jo is a boy dog with a hat."),
        (["Jo: a man, brown hair", "sorry no black"], "Jo is a man with black hair."),
        (["Jo: a man, brown hair", "Jo's hair isn't brown it's black"], "Jo is a man with black hair."),
        (["Jo: a man, brown hair", "oh no his hair is grey"], "Jo is a man with grey hair."),
        (["Jo: a man, brown hair", "no Jo has glasses"], "Jo is a man with brown hair and glasses."),
        (["Jo: a man, a red hat", "his hat is blue"], "Jo is a man with a blue hat."),
        (["Jo: a man, a red hat, a tie", "he doesn't wear a hat"], "No hat. Jo is a man with a tie."),
        (["Jo: a man, a hat, a tie", "take the hat off Jo"], "No hat. Jo is a man with a tie."),
        (["Jo: a man, a hat, a tie", "he hasn't got a hat or a tie"], "No hat or tie. Jo is a man."),
        (["Jo: a man, long curly hair", "he has short hair"], "Jo is a man with short curly hair."),
        (["Jo: a man, long red hair, a ponytail", "he's bald now"], "Jo is a bald man."),
        (["Jo: a bald man", "add glasses"], "Jo is a bald man with glasses."),
    ],
)
def test_a_description_is_read_back(lines, read_back):
    assert Interview(*lines).said.startswith(f"{read_back} ")


@pytest.mark.parametrize(
    "words", ["I told you", "yes", "no", "a bad temper", "has a dog", "a white thingy", "lovely", "had", "hair"]
)
def test_what_is_no_look_makes_no_cell(words):
    assert cells(looks.read(words), {}, Rules(Setup()).cast) == {}


def test_every_other_word_for_a_look_means_what_it_is_listed_under():
    for usual, others in data("new_cast/looks.same").items():
        for other in entries(others):
            assert " ".join(word for _, word in looks.tokens(other)) == usual


def test_every_thing_is_asked_about_as_something_had_and_every_pet_as_something_one_is():
    things = (*looks.vocabulary("roles.thing"), *looks.vocabulary("roles.style"))
    pets = [pet for role in looks.PETS for pet in looks.vocabulary(f"roles.{role}")]
    rules = Rules(Setup())
    for at, words in enumerate((*things, *pets)):
        rules = rules.play(Described(f"N{at}", tuple(cells(looks.read(words), {}, Cast("", (), (), ())).items())))
    asked = {ask(trait, rules.cast).replace(" an ", " a ") for trait in rules.cast.traits}
    assert {f"Is yours a {pet}?" for pet in pets} <= asked
    assert {f"Does yours have {thing}?" for thing in things} <= {each.replace("have a ", "have ") for each in asked}


@pytest.fixture
def family(tmp_path):
    table = Interview(
        "Bernard: a bald man",
        "Sue: a woman with red hair",
        "Alfie: a boy with blond hair",
        "Poppy: a girl with red hair",
        "Biscuit: a boy dog, black and white",
        "Mog: she's a ginger cat",
        "that's everyone",
    )
    cast = load_cast(str(write_cast(tmp_path, "family", table.written[0].rows)))
    assert cast == table.chosen
    return cast


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("Is it a man?", "Bernard"),
        ("Is it a girl?", "Poppy Mog"),
        ("Is it male?", "Bernard Alfie Biscuit"),
        ("Is it a child?", "Alfie Poppy"),
        ("Is it one of the children?", "Alfie Poppy"),
        ("Is it a little boy?", "Alfie"),
        ("Is it a grown-up?", "Bernard Sue"),
        ("Is it a pet?", "Biscuit Mog"),
        ("Is yours an animal?", "Biscuit Mog"),
        ("Is it a human?", "Bernard Sue Alfie Poppy"),
        ("Is it a dog?", "Biscuit"),
        ("Has it got fur?", "Biscuit Mog"),
        ("Has she got red hair?", "Sue Poppy"),
        # A ginger cat has ginger hair too.
        ("Has she got ginger hair?", "Sue Poppy Mog"),
        ("Is she ginger?", "Sue Poppy Mog"),
    ],
)
def test_a_family_can_be_asked_about(family, question, names):
    assert family.in_order(family.fitting(read_question(question, family).question)) == names.split()


def test_a_family_is_described_in_good_english(family):
    assert [describe(name, family) for name in family.names] == [
        "a bald man",
        "a woman with red hair",
        "a boy with blond hair",
        "a girl with red hair",
        "a boy dog with black and white fur",
        "a girl cat with ginger fur",
    ]
