import pytest

from voicegame.games.reader.cards import Card
from voicegame.games.reader.files import MAX_CARDS, folder_cards, load_cards
from voicegame.notices import Problem

HEADER = "pile,topic,question\n"
TEA = Card("child", "tea", ("Who made it?", "{answer}, did you say?"))
JAM = Card("adult", "jam", ("Plum?",))


@pytest.fixture
def read(tmp_path):
    def read(text):
        path = tmp_path / "ours.csv"
        path.write_text(text, encoding="utf-8")
        return load_cards(path)

    return read


@pytest.mark.parametrize(
    "text",
    [
        HEADER + 'child,tea,Who made it?\n,,"{answer}, did you say?"\nadult,jam,Plum?\n',
        HEADER + 'Kids,tea,Who made it?\nGrown-ups,jam,Plum?\nChildren\'s,Tea,"{ Answer }, did you say?"\n',
        HEADER + "child,tea\n,,Who made it?\n,,{answer}, did you say?\nadult,jam,Plum?\n",
        'pile,topic,question 1,question 2\nchild,tea,Who made it?,"{answer}, did you say?"\nadult,jam,Plum?\n',
        "Topic;Age;Q1;Q2;Q3\ntea;child;Who made it?;;{answer}, did you say?\njam;adults;Plum?\n",
        "pile,topic,questions\nchild,tea,Who made it?,{answer}, did you say?\nadult,jam,Plum?\n",
    ],
    ids=["carried down", "mixed up", "typed by hand", "a card to a row", "other headers", "one header for all"],
)
def test_both_layouts(read, text):
    assert read(text) == (TEA, JAM)


def test_a_topic_may_serve_twice(read):
    assert len(read(HEADER + "child,tea,Milk?\nadult,,Sugar?\n")) == 2
    assert len(read("pile,topic,q1,q2\nchild,tea,Milk?\nchild,tea,Sugar?\n")) == 2


def test_other_braces_stay_text(read):
    assert read(HEADER + "child,tea,Is {0} or {name.x} a {word?\n")[0].questions == ("Is {0} or {name.x} a {word?",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + "child,tea,Milk?\nteen,jam,Plum?\n", 'row 3: "teen" is not a pile'),
        (HEADER + ",tea,Milk?\n", "row 2: this card has no pile"),
        (HEADER + "child,,Milk?\n", "row 2: this card has no topic"),
        (HEADER + "child,tea,{answer}?\n", "row 2: a card's first question can't use {answer}"),
        (HEADER + "child,tea,\n", "row 2: the card about tea has no questions"),
        (HEADER + f"child,tea,{'a' * 201}\n", "row 2: .* limit of 200 letters"),
        (HEADER + f"child,{'a' * 61},Milk?\n", "row 2: .* limit of 60 letters"),
        (HEADER + "child,tea,Milk?\n" * 31, "row 2: .* limit of 30 questions"),
        (HEADER + "".join(f"child,tea {n},Milk?\n" for n in range(MAX_CARDS + 1)), "limit of 1,000 cards"),
        (HEADER, "no cards under the header"),
        ("topic,question\ntea,Milk?\n", 'need a column headed "pile"'),
        ("pile,topic,q1,q2\nchild,tea,Milk?,Well, sugar?\n", 'row 2: "sugar\\?" is in column 5'),
        ("name,hat\nAnn,yes\n", "holds a cast"),
    ],
    ids=lambda value: value[-30:],
)
def test_the_first_fault_is_named(read, text, cause):
    with pytest.raises(Problem, match=cause):
        read(text)


def test_a_folder_gives_each_card_once_and_reports_bad_files(tmp_path):
    (tmp_path / "jam.csv").write_text(HEADER + "adult,jam,Plum?\n")
    (tmp_path / "jam copy.csv").write_text(HEADER + "adult,jam,Plum?\n")
    (tmp_path / "bad.csv").write_text("")
    cards, problems = folder_cards(tmp_path)
    assert cards == [JAM]
    assert [problem.key for problem in problems] == ["files.empty"]
    assert folder_cards(tmp_path / "absent") == ([], [])
