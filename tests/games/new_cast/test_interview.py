"""The interview's own logic, whatever the model makes of the words."""

from dataclasses import replace

import pytest

from tests.games.new_cast.interviews import THREE, Interview, person
from voicegame.games import GAMES
from voicegame.games.guess_who.cast import Cast
from voicegame.language.acts import Act, Person
from voicegame.storage.store import record_of, restored

ROWS = (("man", "bald", ""), ("woman", "red", ""), ("boy", "red", ""), ("boy", "", "dog"))
HENDERSONS = Cast("Hendersons", ("Bernard", "Susan", "Alfie", "Biscuit"), ("gender", "hair", "species"), ROWS)


def about(kind, *names, words=(), chance=1.0):
    return replace(Act.of(kind), people=tuple(map(Person, names)), words=words, chance=chance)


def test_each_wait_is_of_the_kind_that_the_contract_names():
    table = Interview("make a new cast", title="")
    waits = [table.listen.expect]
    for line in ("family", "Jo: a hat", "Al: a boy, red hair", "Bo: a boy, red hair"):
        table.say(line)
        waits.append(table.listen.expect)
    table.read_as("I dare say that's us", Act("done", chance=0.6))
    for line in ("yes", "a girl", "brown", "freckles"):
        waits.append(table.listen.expect)
        table.say(line)
    assert waits == [*["command"] * 5, "confirm", "answer", "answer", "answer"]
    assert table.written[0].rows == (
        ("name", "gender", "hair", "hat", "freckles"),
        ("Jo", "girl", "brown", "yes", "no"),
        ("Al", "boy", "red", "no", "no"),
        ("Bo", "boy", "red", "no", "yes"),
    )
    assert all(line.count("?") < 2 for line in table.script)


def test_only_the_looks_of_a_ramble_are_kept():
    table = Interview()
    said = "Then my sister Pat, she drives a bus, I told you, and she's gone grey now, with a shocking temper"
    table.read_as(said, person("she", "I told you", "grey now", "shocking temper", names=["sister Pat"]))
    assert table.faces == {"Pat": {"gender": "woman", "hair": "grey"}}
    assert table.said.startswith("Pat is a woman with grey hair. I didn't understand the rest, so I've left it out.")


@pytest.mark.parametrize(
    ("said", "spans", "face"),
    [
        ("Poor Jo hasn't got a beard, only a hat", ["beard", "hat"], {"hat": "yes"}),
        ("Poor Jo likes red hair very short", ["red hair", "short"], {"hair": "red", "short hair": "yes"}),
        ("Poor Jo has red hair", ["red", "hair"], {"hair": "red"}),
        ("Poor Jo has a hat, no sorry, a scarf", ["hat", "scarf"], {"scarf": "yes"}),
        ("Poor Jo has a dog, and a hat", ["dog", "hat"], {"hat": "yes"}),
        ("Poor Jo, he's twelve, plays chess, a hat", ["hat"], {"gender": "boy", "hat": "yes"}),
        ("Guess what, my niece Jo bought a hat", ["hat"], {"gender": "girl", "hat": "yes"}),
    ],
)
def test_a_ragged_span_is_mended(said, spans, face):
    table = Interview()
    table.read_as(said, person(*spans, names=["Jo"]))
    assert table.faces == {"Jo": face}


def test_several_people_in_one_sentence_each_get_their_own_looks():
    table = Interview()
    table.read_as("Bill is bald, and his wife Mavis has a hat", person("bald", "wife", "hat", names=["Bill", "Mavis"]))
    table.read_as("Al and Bo have freckles, and Cy a tie", person("freckles", "tie", names=["Al", "Bo", "Cy"]))
    table.read_as("Bill's sister is Di, poor thing", person("sister", names=["Bill", "Di"]))
    assert table.faces == {
        "Bill": {"hair": "bald"},
        "Mavis": {"gender": "woman", "hat": "yes"},
        "Al": {"freckles": "yes"},
        "Bo": {"freckles": "yes"},
        "Cy": {"tie": "yes"},
        "Di": {"gender": "woman"},
    }


def test_those_who_are_only_named_are_asked_about_in_turn_and_kept_only_with_looks():
    table = Interview()
    assert table.read_as("Al, Bo and Cy", person(names=["Al", "Bo", "Cy"])) == "What does Al look like?"
    assert table.say("he's bald") == "Al is a bald man. What does Bo look like?"
    assert table.say("skip") == "I'll leave out Bo for now. What does Cy look like?"
    assert table.say("Mum").endswith("Mum is a woman. What does Mum look like?")
    assert list(table.faces) == ["Al", "Mum"]


@pytest.mark.parametrize(
    ("said", "spans", "face"),
    [
        ("she has red hair", [], {"gender": "woman", "hair": "red"}),
        ("then there's my son, he has red hair", [], {"gender": "man", "hair": "red"}),
        ("I mustn't forget the cat", ["cat"], {"species": "cat"}),
        ("Not forgetting Wilf, who's blond", ["blond"], {"hair": "blond"}),
    ],
)
def test_somebody_new_with_no_name_never_overwrites_the_last(said, spans, face):
    table = Interview("Bernard: a bald man")
    assert table.read_as(said, person(*spans)) == "What name shall I put for them?"
    table.say("it's Wilf")
    assert table.faces == {"Bernard": {"gender": "man", "hair": "bald"}, "Wilf": face}


def test_a_name_that_sounds_nearly_the_same_is_somebody_else():
    table = Interview("Tom: a hat", "Uncle Pete: bald")
    table.say("Tim: glasses", "Thom: a tie", "Pete: a beard", clip=1)
    assert {name: len(face) for name, face in table.faces.items()} == {"Tom": 2, "Uncle Pete": 3, "Tim": 1}


def test_people_are_renamed_described_removed_and_put_back_and_the_seats_stay():
    table = Interview(*THREE)
    table.read_as("no, he's Barney", Act("rename", people=(Person(me=True), Person("Barney"))))
    assert table.said.startswith("Barney it is. Barney is a bald man.")
    assert "called Tom already" in table.say("rename Barney to Tom")
    assert table.say("describe Gran").startswith("Gran is a woman with white hair and glasses.")
    assert table.say("describe Susan").startswith("There's nobody called Susan in this cast.")
    assert table.say("take Tom out").startswith("I've taken out Tom.")
    assert table.say("who's in it").startswith("So far: Gran and Barney.")
    assert "three at least" in table.say("that's everyone")
    assert table.say("undo").startswith("Taken back. Tom is a boy with brown hair.")
    assert (list(table.faces), table.state.players) == (["Gran", "Tom", "Barney"], ())


def test_only_him_or_her_means_the_last_person():
    table = Interview(*THREE)
    assert table.read_as("take the dog out", about("leave", "dog")).startswith("Tell me whom")
    assert table.read_as("take Tom out of the kitchen", Act("none")) == ""
    assert table.say("take me out").startswith("Tell me whom")
    assert table.read_as("oh, cross him off", about("leave")).startswith("I've taken out Bernard.")


def test_side_talk_is_not_a_look_for_being_in_the_same_words():
    table = Interview(*THREE)
    assert table.read_as("put that hat on", Act("none")) == ""
    assert table.read_as("he has a hat on", Act("none")).startswith("Bernard is a bald man with a hat.")


def test_a_doubtful_removal_is_checked():
    table = Interview(*THREE)
    assert table.read_as("Tom's off", about("leave", "Tom", chance=0.8)) == "Shall I take Tom out?"
    table.say("no")
    assert len(table.faces) == 3


@pytest.mark.parametrize("answer", ["yes", "no", "banana", "I told you", "not really"])
def test_an_answer_that_is_no_look_changes_nothing(answer):
    table = Interview(*THREE, "Kit: a hat", "that's everyone")
    for question in ("Is Kit male or female?", "What colour is Kit's hair?"):
        before = table.game.moves
        assert table.read_as(answer, person(answer)).endswith(question)
        assert (table.game.moves, table.listen.expect) == (before, "answer")
        table.say("female")


def test_an_answer_may_ramble_on():
    table = Interview(*THREE, "Kit: a girl, a hat", "that's everyone")
    assert table.read_as("pass the salt, would you", Act("none")) == ""
    assert table.read_as("fair, like her father", Act("none")).startswith("Kit has blond hair.")


def test_people_and_pets_are_each_asked_what_suits_them():
    table = Interview("Al: a man, dark hair", "Bo: a baby, blue eyes", "Rex: a tail", "Mog: a black girl cat", "done")
    asked = []
    for answer in ("black", "skip", "a girl", "she hasn't got any", "a dog", "he's a boy", "brown"):
        asked.append(table.script[-1])
        table.say(answer)
    assert asked == [
        "Is Al's hair black or brown?",
        "What colour are Al's eyes?",
        "Is Bo a boy or a girl?",
        "What colour is Bo's hair?",
        "What kind of animal is Rex?",
        "Is Rex a boy or a girl?",
        "What colour is Rex's fur?",
    ]
    assert table.chosen.looks("Bo")["hair"] == "bald"


def test_the_questions_can_be_cut_short():
    men = [f"{name}: a man with a {thing}" for name, thing in zip("ABCD", ("hat", "tie", "pipe", "wig"), strict=True)]
    table = Interview("Gran: blue eyes, white hair", *men, "that's everyone", "skip", "skip")
    assert table.say("skip") == "I'll stop asking about eyes. What colour is B's hair?"
    assert table.say("that's all").startswith("I'll leave the rest blank. That's the family, with five faces.")


def test_whoever_starts_before_the_title_loses_nothing():
    table = Interview("make a new cast", "Poppy: a girl, blond", "the Hendersons", title="", casts=[HENDERSONS])
    assert list(table.faces) == [*HENDERSONS.names, "Poppy"]


@pytest.mark.parametrize(
    ("said", "title", "spoken"),
    [
        ("The Browns.", "Browns", "The Browns"),
        ("call it our family", "family", "The family"),
        ("Gran's family, please", "Gran's family", "Gran's family"),
        ("../Us & them", "Us and them", "The Us and them"),
    ],
)
def test_a_title(said, title, spoken):
    table = Interview(title=said)
    assert table.game.title == title and table.said.startswith(f"{spoken}. Good.")


@pytest.mark.parametrize("said", ["monsters", "x" * 41, "yes"])
def test_what_cannot_be_a_title(said):
    table = Interview(title=said)
    assert table.game.title == "" and table.said.endswith("What shall we call this cast?")


def test_she_may_think_aloud():
    table = Interview(title="um")
    assert (table.game.title, table.said) == ("", "")


def test_a_cast_from_a_spreadsheet_keeps_its_own_headers():
    rows = (("male", "black", "red", "yes", "vet"), ("female", "brown", "blue", "no", "nurse"))
    rows += (("female", "black", "red", "no", "vet"),)
    ours = Cast("ours", ("Al", "Bea", "Di"), ("sex", "hair colour", "jumper", "wears glasses", "job"), rows)
    table = Interview("Ed: a man, grey hair, glasses, a green sweater", "done", title="ours", casts=[ours])
    assert table.said.endswith("What shall I put for Ed, under job?")
    assert table.say("zookeeper") == "Shall I put down zookeeper?"
    table.say("yes")
    assert table.written[0].rows == (*ours.sheet(), ("Ed", "male", "grey", "green", "yes", "zookeeper"))


def test_a_trait_of_the_users_own_is_understood():
    ours = Cast("ours", ("Al", "Bea", "Di"), ("likes pizza", "job"), (("yes", "vet"), ("no", "vet"), ("no", "potter")))
    table = Interview("Ed: a potter, he likes pizza", title="ours", casts=[ours])
    assert table.faces["Ed"] == {"likes pizza": "yes", "job": "potter", "gender": "man"}


def errand(*acts, title="the Hendersons"):
    table = Interview(title="", casts=[HENDERSONS])
    words = (*filter(None, [title]), *(words for act in acts for words in act.words))
    table.read_as(
        "some words about a cast", Act("game", "new-cast", words=words), *(replace(a, words=words) for a in acts)
    )
    return table


def test_one_change_from_the_menu_is_written_at_once():
    table = errand(about("leave", "Biscuit"))
    assert table.said.startswith("I've taken out Biscuit. That's the Hendersons, with three faces.")
    assert table.written[0].rows[0] == ("name", "gender", "hair")
    assert errand(about("rename", "Susan", "Sue")).chosen.names[1] == "Sue"
    assert errand(person("glasses", names=["Susan"])).chosen.looks("Susan")["glasses"] == "yes"


def test_a_removal_from_the_menu_is_checked_unless_the_cast_is_named():
    table = errand(about("leave", "Biscuit"), title="")
    assert (table.said, table.written) == ("Shall I take Biscuit out of your cast for good?", [])
    table.say("yes")
    assert table.chosen.names == HENDERSONS.names[:3]


def test_looking_at_a_cast_writes_nothing():
    table = errand(about("board=describe", "Susan"))
    assert table.said.startswith("Susan is a woman with red hair.")
    assert table.say("that's all").startswith("I've left the Hendersons unchanged.")
    assert table.written == []


@pytest.mark.parametrize("leaving", [["quit"], ["goodbye", "quit"], ["goodbye", "carry on"], ["menu"]])
def test_a_correction_stands_when_she_leaves_without_finishing(leaving):
    table = Interview("Bernard has a beard", *leaving, title="Henderson family", casts=[HENDERSONS])
    assert [write.title for write in table.written] == ["Hendersons"]
    assert table.chosen.looks("Bernard")["beard"] == "yes"


def test_the_older_of_two_interviews_keeps_what_the_newer_did():
    table = Interview("Poppy: a girl, blond", "menu", title="Hendersons", casts=[HENDERSONS])
    table.say("make a new cast", "Hendersons", "Gran: white hair", "Susan has glasses", "take Alfie out", "done")
    table.say("menu", "carry on", "done")
    assert table.chosen.names == ("Bernard", "Susan", "Biscuit", "Gran", "Poppy")
    assert table.chosen.looks("Susan")["glasses"] == "yes"


def test_a_save_holds_every_kind_of_move():
    table = Interview(*THREE, "Al: a hat", "Bo: a tie", "rename Al to Cy", "take Tom out", "done", "skip")
    assert len({type(move) for move in table.game.moves}) == 6
    assert restored(record_of(table.state.scene), GAMES).match.rules == table.game
