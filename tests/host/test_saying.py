import pytest

from tests.sitting import Sitting
from voicegame.frontends.log import EventLog
from voicegame.frontends.table import Table
from voicegame.host.events import Heard
from voicegame.host.people.household import Household, Member, Renamed
from voicegame.language.acts import Act, Kind, Person
from voicegame.players import Player

INES, SAM = Player("red", name="Ines"), Player("blue", name="Sam")


@pytest.fixture
def table():
    return Sitting("yes-or-no", step="ready", players=(INES, SAM))


def aloud(table):
    return Table(table.state, None, EventLog()).aloud("Ines's go, and then Sam.")


@pytest.mark.parametrize(
    "line", ["Say Ines like in ess.", "Ines is pronounced in-ess", "could you pronounce Ines's name as in ess, please"]
)
def test_a_name_is_said_as_the_table_asks_and_still_written_as_it_was(table, line):
    assert "Ines" in table.say(line)
    assert aloud(table) == "in ess's go, and then Sam."
    table.say("say Ines normally")
    assert aloud(table) == "Ines's go, and then Sam."


@pytest.mark.parametrize(
    ("line", "details", "cause"),
    [
        ("say Ines like oh no", {}, "forbidden"),
        ("say Ines like " + "la " * 20, {}, "forty letters"),
        ("Say Ines like Ines.", {"clip": 1}, "small words"),
        ("say Ines like in ess", {"seat": "blue"}, "own player"),
    ],
)
def test_a_sound_that_would_not_do_is_refused_with_the_cause(table, line, details, cause):
    assert cause in table.say(line, **details)
    assert not table.state.household.sounds()


def test_a_page_sets_it_with_no_words_to_read(table):
    table.send(Heard("", acts=(Act(Kind.SAY_AS, people=(Person(colour="red"),), words=("Ee-nez",)),)))
    assert table.state.household.sounds() == {"Ines": "Ee-nez"}


def test_a_new_name_does_not_keep_the_old_ones_sound():
    home = Household((Member("Ines", wins=2, say_as="in ess"),))
    assert home.after(Renamed("Ines", "Bo")).members == (Member("Bo", wins=2),)
