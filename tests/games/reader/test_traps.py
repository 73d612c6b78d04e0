"""A reader who listens."""

from collections import Counter
from random import Random

import pytest

from tests.games.reader.players import ANSWERS, reaction, sensible
from tests.sitting import BLUE, CHILD, RED, Sitting
from voicegame.bundle import bundled_toml
from voicegame.games.reader.cards import Card
from voicegame.games.reader.rules import STRICT
from voicegame.host.people.household import Household, Member
from voicegame.players import Player

WORDINGS = bundled_toml("prompts/reader/traps.toml")["wordings"]
PLAIN = Card("adult", "things", tuple(f"Do you like number {number}?" for number in range(8)))


def traps(question, answer, **choices):
    return [reaction(question, answer, seed, **choices) for seed in range(25)]


@pytest.mark.parametrize(
    ("question", "answer", "trap", "part"),
    [
        ("Where do you keep your keys?", "In my coat", "echo", "in your coat"),
        ("Do you snore?", "I am very quiet", "echo", "you are very quiet"),
        ("How many cups a day?", "Thirty", "mishearing", "thirteen"),
        ("How old are you?", "I'm seven", "conclusion", "so you"),
        ("What's for tea?", "Pizza", "follow_up", "pizza"),
        ("Where do you keep your keys?", "Banana", "nonsense", "you keep your keys in a banana"),
    ],
)
def test_a_trap_is_made_from_the_answer(question, answer, trap, part):
    assert any(each.trap == trap and part in each.question.lower() for each in traps(question, answer))


def test_callbacks_habits_and_false_endings():
    found = set()
    for seed in range(25):
        table = Sitting("yes-or-no", seed=seed, players=(Player("red", "adult", "Mia"), BLUE), cards=(PLAIN,))
        table.say("spiders", "yes", "ready", *["I do", "I might"] * 4)
        found |= {(move.trap, "Mia" in move.question) for move in table.game.moves if hasattr(move, "trap")}
    assert {("callback", True), ("habit", False), ("ending", False)} <= found


@pytest.mark.parametrize("answer", ["poo", "my stupid brother", "a shitty pizza", "our dog died", "up your bum"])
def test_rude_and_sad_words_are_never_said_back(answer):
    assert {each.trap for each in traps("What's the matter?", answer)} == {"bluff"}


@pytest.mark.parametrize("answer", ["on the on Sundays", "a the dog", "in my and garden"])
def test_a_recognisers_garble_is_never_said_back(answer):
    assert {each.trap for each in traps("Where are you going?", answer)} == {"bluff"}


def test_words_that_were_not_clear_are_never_said_back():
    assert {each.trap for each in traps("What's for tea?", "pizza", confidence=0.6, clip=1)} == {"bluff"}


def test_every_answer_gets_a_short_question():
    lines = [reaction(question, answer).question for question, answer in ANSWERS]
    assert len(lines) == 300
    assert [line for line in lines if not line.endswith("?") or "{" in line or len(line.split()) > 14] == []


def test_every_kind_of_subject_has_its_wordings():
    kinds = set(bundled_toml("prompts/reader/answers.toml")["subjects"])
    assert kinds <= set(WORDINGS["follow_up"]) & set(WORDINGS["conclusion"]) & set(WORDINGS["own_callback"])
    assert kinds - set(WORDINGS["callback"]) == {"person"}


@pytest.mark.parametrize("player", [RED, CHILD])
def test_a_card_is_no_longer_for_its_traps_and_repeats_the_same_question(player):
    for seed in range(15):
        table, rng, asked = Sitting("yes-or-no", seed=seed, players=(player, BLUE)), Random(seed), 0
        while table.game.phase == "asking":
            question = table.script[-1]
            assert table.say("repeat") == question
            table.say(sensible(question, table.game.round.used, rng))
            asked += 1
        assert (asked, table.game.square("red")) == (len(table.game.round.card.questions), 1)


def test_the_easy_reader_is_gentle_and_so_is_a_childs_normal_one():
    assert not {"mishearing", "conclusion"} & {each.trap for each in traps("What's for tea?", "pizza", level="easy")}
    assert Sitting("yes-or-no", players=(CHILD,)).state.scene.match.level == "easy"


def test_the_home_remembers_a_catch_and_the_expert_uses_it():
    sam, card = Player("red", "adult", "Sam"), Card("adult", "tea", ("What's for tea?", "Do you like the weather?"))

    def set_for(household):
        tables = [
            Sitting("yes-or-no", seed=seed, players=(sam,), cards=(card,), level="expert", household=household)
            for seed in range(60)
        ]
        for table in tables:
            table.say("pizza")
        return [table for table in tables if table.game.round.trapped]

    fresh = set_for(Household())
    trap = fresh[0].game.round.trapped.trap
    fresh[0].say("yes")
    assert fresh[0].state.household.member("Sam").caught == ((trap, 1),)
    learnt = set_for(Household((Member("Sam", caught=(("echo", 5),)),)))
    before, after = (Counter(table.game.round.trapped.trap for table in each)["echo"] for each in (fresh, learnt))
    assert after > 2 * before


@pytest.mark.parametrize("age", ["adult", "child"])
@pytest.mark.parametrize("length", [3, 4, 6, 8])
def test_two_stock_answers_never_get_through_a_card(age, length):
    card = Card(age, "things", PLAIN.questions[:length])
    table = Sitting("yes-or-no", players=(Player("red", age),), cards=(card,), rules_off=())
    assert "ring" in table.say("I do", "I might", "I do") or "twice" in table.said
    for answer in ("I might", "I do"):
        if not table.over:
            table.say(answer)
    assert (table.logged("fault"), table.logged("moved")) == ([{"player": "red", "kind": "stock"}], [])


@pytest.mark.parametrize(
    ("said", "faults"), [("Mm-hmm.", 1), ("mhm", 1), ("Uh-uh", 1), ("Yessir!", 1), ("Um, hmm.", 0), ("Mmm, pizza", 0)]
)
def test_a_hummed_answer_rings_and_a_hum_of_thought_does_not(said, faults):
    table = Sitting("yes-or-no", rules_off=())
    table.say(said)
    assert len(table.logged("fault")) == faults


@pytest.mark.parametrize("said", ["uh-huh", "Nuh uh!", "aye", "yea", "ya", "oui", "mais non"])
def test_grunts_count_only_under_their_rule(said):
    for rules_off, faults in (((), 1), (STRICT, 0)):
        table = Sitting("yes-or-no", rules_off=rules_off)
        table.say("non-stop", said)
        assert len(table.logged("fault")) == faults
        assert table.game.streak == 2 - faults


@pytest.mark.parametrize(
    ("question", "answer", "part"),
    [
        ("What's your signature dish?", "Steak and kidney pudding", "steak"),
        ("What's your signature dish?", "Toast with marmalade on top", "toast"),
        ("What do you do to keep fit?", "Table tennis", "tennis"),
        ("Which animal would make the best pet?", "A baby tiger", "tiger"),
        ("What's the oddest present you've had?", "A book about cheese", "cheese"),
        ("What would you take to the seaside?", "My dog Pickle", "pickle"),
    ],
)
def test_a_trap_uses_the_whole_of_a_thing_or_leaves_it_alone(question, answer, part):
    whole = answer.lower().removeprefix("a ").removeprefix("my ")
    lines = [each.question.lower() for each in traps(question, answer)]
    assert [line for line in lines if part in line and whole not in line] == []


def test_a_whole_dish_still_gets_the_traps_of_a_food():
    assert {"follow_up", "conclusion"} <= {each.trap for each in traps("What's for tea?", "steak and kidney pudding")}


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Who does the washing-up at your place?", "pizza"),
        ("What's in the sink at this moment?", "last night's pizza"),
        ("Where do you keep your keys?", "in the fridge"),
        ("What's a good name for a puppy?", "Biscuit"),
        ("What time do you get up?", "seven"),
    ],
)
def test_a_trap_fits_the_question_that_was_asked(question, answer):
    assert not {"follow_up", "conclusion"} & {each.trap for each in traps(question, answer)}


def test_nobody_is_said_to_live_on_what_they_cannot_stand():
    assert {each.wording for each in traps("Which vegetable is the yuckiest?", "sprouts") if each.trap != "echo"} <= {
        *WORDINGS["dislike"]
    }


@pytest.mark.parametrize("answer", ["bernard on sunday", "Bernard, on Sunday"])
def test_names_are_said_back_with_their_capitals(answer):
    assert all("Bernard on Sunday" in each.question for each in traps("Who cooks?", answer) if each.trap == "echo")
    assert {each.trap for each in traps("Who cooks?", "It was Bernard on Sunday")} <= {"echo", "bluff"}
