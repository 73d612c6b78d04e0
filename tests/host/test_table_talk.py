"""Whole sentences, as people say them: what is done, what is only checked, and what is left alone."""

from dataclasses import replace

import pytest

from scripts.talk import sentences
from tests.sitting import BLUE, NAMES, RED, Sitting
from voicegame.host import policy
from voicegame.host.events import Heard
from voicegame.host.settings import Settings
from voicegame.host.state import Checking, Paused
from voicegame.language import model
from voicegame.language.acts import Act, Person
from voicegame.players import Player

FAMILY = (Player("red", name="Arlo"), Player("blue", name="Bo"), Player("green", "child", "Mia"))


def menu(*lines, **choices):
    table = Sitting(settings=Settings(played=NAMES), **choices)
    table.say(*lines)
    return table


def between():
    """Arlo has got through a card, Bo has slipped, and Mia is next."""
    table = Sitting("yes-or-no", players=FAMILY)
    table.get_through()
    table.say("ready", "yes")
    while table.game.phase == "beat":
        table.wait()
    return table


def agreed(table, line):
    """What is logged when the line is said, and any check of it is agreed to."""
    start = len(table.notes)
    table.say(line)
    if isinstance(table.state.waiting, Checking):
        table.say("yes")
    return [" ".join(map(str, (note.type, *note.fields.values()))) for note in table.notes[start:]]


def seated(table):
    return " ".join(each.name + "*" * (each.age == "child") for each in table.state.players)


def test_the_model_knows_every_act_in_the_sentences():
    acts = {act for _, row in sentences.rows(sentences.files()) for act in sentences.parse(row).acts}
    assert {kind for kind, _ in acts} | {f"{kind}={value}" for kind, value in acts if value} == {
        *model.load()[2]["labels"]
    }
    assert model.FILE.stat().st_size <= 25e6


LABELS = model.load()[2]["labels"]


# A kind that has values is never read without one.
@pytest.mark.parametrize(
    "label", [each for each in LABELS if not any(other.startswith(f"{each}=") for other in LABELS)]
)
def test_no_act_breaks_the_host_or_gets_silence(label):
    act = replace(Act.of(label), people=(Person("Bo"),), words=("a hat",))
    # These are only ever manners, or the words of a move.
    may_pass = act.kind in ("none", "yes", "no", "move")
    for table in (
        menu(),
        menu("yes or no", players=FAMILY),
        between(),
        Sitting("guess-who"),
        Sitting("knockout", players=FAMILY),
    ):
        assert table.send(Heard("something", acts=(act,))) or may_pass


def test_a_negated_level_is_not_chosen_and_seats_nobody():
    table = menu()
    assert agreed(table, "knockout then, and don't go easy on us") == ["chose knockout expert"]
    assert not table.state.players


def test_a_game_that_is_described_leaves_the_family_seated():
    table = menu()
    agreed(table, "Sarah, Dave and Mia")
    assert agreed(table, "we'll do the one where you can't say yes or no") == ["chose yes-or-no normal"]
    assert seated(table) == "Sarah Dave Mia"


def test_names_need_no_capitals_or_commas():
    table = menu("yes or no")
    agreed(table, "tariq elsa and little finn who's six")
    assert seated(table) == "Tariq Elsa Finn*"


def test_namesakes_are_told_apart():
    table = menu("knockout")
    agreed(table, "Sam, Sam and Mia")
    agreed(table, "add another Sam who is six")
    assert seated(table) == "Sam Sam Two Mia Sam Three*"
    assert seated(Sitting("knockout", players=(Player("red", name="Sam"), Player("blue", name="sam")))) == "Sam sam Two"


@pytest.mark.parametrize(
    ("said", "logged"),
    [
        ("which one's best for a party?", "told games"),
        ("you choose", "told games"),
        ("do you remember us?", "told chat"),
        ("what's your name?", "told chat"),
        ("hello, are you there?", "told chat"),
        ("thanks very much", "told chat"),
        ("my name's Tom by the way", "joined red Tom adult"),
        ("can you put some music on?", "missed"),
    ],
)
def test_whoever_speaks_to_the_host_gets_a_reply(said, logged):
    table = menu()
    assert agreed(table, said) == [logged]
    assert table.said


def test_a_suggestion_is_taken_with_a_yes_and_is_no_check():
    table = menu("you choose")
    assert table.listen.expect == "command"
    first = table.said
    assert table.say("no") not in ("", first)
    assert agreed(table, "go on then")[-1].startswith("chose")


def test_another_go_takes_the_fault_back_and_deals_a_new_card():
    table = between()
    assert "did again blue" in agreed(table, "give Bo another turn")
    table.say("ready")
    assert (table.listen.player, table.listen.expect) == ("blue", "reply")
    assert len({card["topic"] for card in table.logged("card")}) == 3


@pytest.mark.parametrize("said", ["go back to your seat", "that was close", "it's two nil", "who wants more potatoes"])
def test_side_talk_changes_nothing(said):
    table = between()
    before = table.game
    assert table.say(said) == ""
    assert table.game == before


def test_somebody_who_goes_home_is_taken_out():
    assert agreed(between(), "Bo's got to head off") == ["left blue Bo adult"]


@pytest.mark.parametrize("game", ["knockout", "yes-or-no"])
def test_what_is_said_to_the_referee_is_never_an_answer(game):
    table = Sitting(game, players=FAMILY)
    table.say("referee Mia has gone to bed", "referee Mia has gone to bed")
    assert (seated(table), table.logged("fault")) == ("Arlo Bo", [])
    assert "Mia" in table.said


def test_a_call_about_somebody_else_costs_the_answerer_nothing():
    table = Sitting("knockout", players=FAMILY)
    other = next(each for each in FAMILY if each.colour != table.listen.player)
    assert table.say(f"referee, {other.name} just nodded")
    assert table.logged("fault") == []


def test_a_guess_that_is_taken_back_leaves_the_game_awake():
    table = Sitting("guess-who")
    table.say("is it Yoko", "hmm, no, hold on")
    assert (table.listen.expect, table.logged("guessed")) == ("question", [])
    table.say("has he got any hair?")
    assert table.logged("asked")
    assert table.say("hello, are you there?")


def test_only_an_answer_confirms_a_check():
    table = between()
    table.send(Heard("go back", acts=(Act("undo", chance=0.6),)))
    assert table.said == "Shall I take that back?"
    table.say("ready")
    assert (table.logged("undone"), table.listen.player) == ([], "green")


def test_one_check_covers_the_whole_sentence_and_a_no_drops_it_all():
    acts = (Act("leave", people=(Person("Bo"),), chance=0.6), Act("louder"))
    for answer, left in (("yes", "Arlo Mia*"), ("no", "Arlo Bo Mia*")):
        table = between()
        assert table.send(Heard("something", acts=acts)) == "Shall I take Bo out and speak up?"
        table.say(answer)
        assert (seated(table), {"what": "louder"} in table.logged("did")) == (left, answer == "yes")


def test_a_list_that_is_being_checked_can_be_put_right():
    joiners = (Act("join", people=(Person(me=True), Person("Poppy"), Person("Shaz")), chance=0.6),)
    for mend, expected in (("oh and I'm Claire", "Poppy Shaz Claire"), ("no, Shaz has gone home", " Poppy")):
        table = menu("yes or no")
        assert table.send(Heard("something", acts=joiners)) == "Shall I add you, Poppy and Shaz?"
        table.say(mend)
        assert seated(table) == expected


def test_the_speaker_names_their_own_seat():
    table = menu("yes or no", "me and my two kids")
    agreed(table, "I'm Claire")
    assert seated(table) == "Claire * *"


@pytest.mark.parametrize("said", ["yeah fine", "yep ok", "yeah okay then"])
def test_agreeing_changes_no_house_rule(said):
    assert agreed(menu("you choose"), said)[-1].startswith("chose")


def test_the_games_are_listed_once_and_again_on_request():
    table = menu()
    assert "Knockout" not in table.say("hello")
    assert "Knockout" in table.say("repeat")


def test_those_two_are_the_ones_just_named():
    table = Sitting("guess-who")
    names = table.say("which of them have a scarf?").partition(":")[2].partition(".")[0]
    compared = table.say("how do those differ?")
    assert [name for name in table.game.setup.cast.names if name in compared] == names.replace(",", "").replace(
        " and", ""
    ).split()


def test_asking_whether_somebody_is_still_in_is_no_guess():
    table = Sitting("guess-who")
    assert agreed(table, "is Omar still in?") == ["told board"]


def test_starting_goes_last():
    table = menu("yes or no", players=FAMILY[:2])
    table.send(Heard("something", acts=(Act("start"), Act("join", people=(Person("Mia"),)))))
    assert len(table.game.players) == 3


@pytest.mark.parametrize("kind", sorted(policy.COSTLY))
def test_every_costly_act_has_words_for_its_check(kind):
    table = between()
    assert policy.question(policy.Host(table.state), Heard("", acts=(Act(kind, people=(Person("Bo"),)),)))


def after_guess_who():
    table = menu("guess who", "start")
    table.say("is it Yoko", "final answer")
    assert table.logged("won")
    return table


def test_after_a_game():
    assert agreed(after_guess_who(), "where did I go wrong?") == ["told history"]
    assert "did start" in agreed(after_guess_who(), "let me try again")
    table = after_guess_who()
    agreed(table, "best of three")
    assert "first to two" in " ".join(table.script[-3:])


def test_commands_are_read_by_meaning():
    table = Sitting("guess-who")
    table.say("would you mind not talking quite so fast", "we can hardly hear a word you say")
    assert table.state.settings.speed < 1
    assert table.state.settings.volume > 0.7
    table.say("wait a sec, somebody's at the door")
    assert isinstance(table.state.waiting, Paused)
    assert table.say("who wants more potatoes") == table.say("mind your elbow, darling") == ""
    table.say("right, we're all back again")
    assert not isinstance(table.state.waiting, Paused)


@pytest.mark.parametrize("said", ["wibble", "oops", "Zorblax Quux", "goodbye", "that's enough"])
def test_words_that_may_mean_something_else_never_quit_unchecked(said):
    table = Sitting("guess-who")
    table.say(said)
    assert not table.over


def test_a_plain_goodbye_quits_with_the_game_saved():
    table = Sitting("guess-who")
    assert agreed(table, "I think we'll call it a night") == ["did quit"]
    assert table.state.to_save


@pytest.mark.parametrize("said", ["what does fib mean", "i don't understand", "i want to stop"])
def test_these_are_never_scored_as_answers(said):
    table = Sitting("yes-or-no", players=(RED, BLUE))
    assert table.say(said)
    assert (table.game.round.asked, table.logged("fault")) == (0, [])


@pytest.mark.parametrize("said", ["faster", "help", "time for bed", "my brother wants to play"])
def test_an_answer_is_never_taken_for_a_command(said):
    table = Sitting("yes-or-no", players=(RED, BLUE))
    table.say(said)
    assert table.game.round.asked == 1


@pytest.mark.parametrize(
    ("said", "kind"),
    [
        ("talk really fast", "faster"),
        ("you talk really very fast", "slower"),
        ("you speak much too slowly for us", "faster"),
        ("don't be so very loud", "quieter"),
        ("put your volume on low", "quieter"),
    ],
)
def test_opposites_are_told_apart(said, kind):
    assert agreed(between(), said) == [f"did {kind}"]
