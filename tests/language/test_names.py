import pytest

from tests.language.casts import CASTS, wordings
from voicegame.games.guess_who.questions.names import find_names
from voicegame.language.names import sound_alike

PEOPLE = CASTS["people"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("describe Maria", ["Maria"]),
        ("Hugo, MARIA and Hugo", ["Hugo", "Maria"]),
        ("what colour is Daisy's hair", ["Daisy"]),
        ("describe Zoe", ["Zoë"]),
        ("it was Mary Jane", ["Mary Jane"]),
        ("describe Marya", ["Maria"]),
        ("describe Karlos", ["Carlos"]),
        ("it was in grid", ["Ingrid"]),
        ("describe Sam", ["Sam Smith", "Sam Jones"]),
        ("describe Hanna", ["Anna", "Hannah"]),
        ("describe Will", ["Will"]),
        ("I will have a look", []),
        ("is her hair grey", []),
        ("a huge nose", []),
        ("Maria " * 100, []),
    ],
)
def test_finds_names(text, names):
    assert find_names(text, PEOPLE) == names


def test_everyday_talk_holds_no_names():
    talk = [text for _, text in wordings("replies") if "Sam" not in text]
    assert [text for text in talk if set(find_names(text, PEOPLE)) - {"Will"}] == []


ALIKE = "Anna Hannah, Jon John, Sara Sarah, Carl Karl, Philip Filip, Stephen Steven, Katherine Catherine"
ALIKE += ", Ben Ken, Mary Marie"
ALIKE += ", Zoë Zoey, Tim Tom, Eric Erica, Harry Barry, Ellen Helen, Sean Shaun, Geoff Jeff, Aidan Aiden, Sofia Sophie"
UNLIKE = (
    "Anna Alex, Tom Bob, Maria Hugo, Leo Lucy, Ruby Ravi, Oscar Olivia, Sam Max, Robot1 Robot2, Bella Bruno, Paul Peter"
)


@pytest.mark.parametrize("pair", ALIKE.split(", "))
def test_names_that_sound_alike(pair):
    a, b = pair.split()
    assert sound_alike(a, b)
    assert sound_alike(b, a)


@pytest.mark.parametrize("pair", UNLIKE.split(", "))
def test_names_that_do_not(pair):
    assert not sound_alike(*pair.split())
