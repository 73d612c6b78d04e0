"""What a player who can't see the board hears of it, and of a game that is over."""

from dataclasses import replace

import pytest

from tests.sitting import Sitting, casts, first_state, with_rules
from voicegame.games.guess_who import board_talk
from voicegame.games.guess_who.cast import Alphabetical, Cast, Has, Initial
from voicegame.games.guess_who.questions.groups import descriptions
from voicegame.games.guess_who.review import review
from voicegame.games.guess_who.rules import (
    Answered,
    Asked,
    Conceded,
    Dealt,
    Denied,
    Guessed,
    PlainMove,
    Proposed,
    Revealed,
    Rules,
    Setup,
    Skipped,
)
from voicegame.host.events import Say
from voicegame.host.host import Host
from voicegame.host.records import decode, encode
from voicegame.language.acts import Person
from voicegame.players import COMPUTER, YOU, Player

CAST, MONSTERS = casts()[:2]
MAN, HAT, GLASSES = Has("gender", "man"), Has("hat"), Has("glasses")
# The player holds Yoko, and is looking for Rupert.
DEAL = Dealt(("Yoko", "Rupert"), YOU)


def game(*moves, **setup):
    return Rules(Setup(CAST, **setup)).replay(moves)


def asks(question, yes):
    """The player's question and its answer. The computer then passes."""
    return Asked(YOU, question), Answered(COMPUTER, yes), Skipped(COMPUTER)


def guesses(name, player=YOU):
    return Proposed(player, name), Guessed(player, name)


def heard(talk, *arguments, rules=None):
    host = Host(with_rules(Sitting("guess-who").state, rules) if rules else first_state())
    talk(host, *arguments)
    return " ".join(action.text for action in host.actions if isinstance(action, Say))


@pytest.mark.parametrize(
    ("names", "words", "said"),
    [
        ("Luigi Omar Rupert", "have blue eyes", "Two have blue eyes: Luigi and Rupert."),
        ("Luigi Omar Rupert", "with beards", "Only Omar has a beard."),
        ("Luigi Omar Rupert", "are wearing hats", "Nobody left has a hat."),
        ("Luigi Omar Rupert", "with no glasses", "All three have glasses."),
        ("Luigi Monica Yoko", "are women", "Two are women: Monica and Yoko."),
        ("Luigi Kenji Yoko", "with no glasses", "Two don't have glasses: Kenji and Yoko."),
        ("Harrison Sanjay", "the bald ones", "Both are bald."),
        ("Luigi", "have hats", "Only Luigi is left, and doesn't have a hat."),
        ("Luigi Omar", "have tattoos", "The cards don't show that."),
    ],
)
def test_a_list_is_told_with_its_trait(names, words, said):
    assert heard(board_talk.who_has, CAST, frozenset(names.split()), words) == said


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (
            "Luigi Rupert",
            "Luigi has curly brown hair, a yellow jumper and a scarf. "
            "Rupert has blond hair, a purple jumper and a smile.",
        ),
        (
            "Harrison Malcolm Sanjay Kenji Omar",
            "Those with black hair: Kenji has a hat, Omar has glasses. "
            "Those who are bald: Harrison has glasses, Malcolm has freckles, Sanjay has earrings.",
        ),
        ("Rupert Rupert", "Rupert is a man with blond hair, blue eyes, a purple jumper, glasses and a smile."),
        ("", "Give me two names to compare."),
    ],
)
def test_a_comparison_holds_only_the_differences(names, said):
    assert heard(board_talk.compare, CAST, names.split()) == said


def test_a_comparison_of_twins_and_of_a_crowd():
    twins = Cast("twins", ("Ann", "Bea", "Cy"), ("hat",), (("yes",), ("yes",), ("no",)))
    assert heard(board_talk.compare, twins, ["Ann", "Bea"]) == "Ann and Bea look the same."
    assert heard(board_talk.compare, CAST, CAST.names).startswith("That's a lot to compare. To tell them apart, ask")


@pytest.mark.parametrize("cast", [CAST, MONSTERS], ids=lambda cast: cast.title)
def test_a_whole_board_is_described_with_no_padding(cast):
    said = " ".join(descriptions(cast, cast.everyone))
    assert all(said.count(name) == 1 for name in cast.names)
    assert len(said.split()) < 130
    assert "doesn't have" not in said.replace("doesn't have a tail", "")


def test_what_the_last_few_share_is_said_once():
    assert descriptions(CAST, frozenset({"Luigi", "Rupert"})) == (
        "Both are men with blue eyes and glasses.",
        "Luigi has curly brown hair, a yellow jumper and a scarf.",
        "Rupert has blond hair, a purple jumper and a smile.",
    )


def test_a_long_list_of_names_is_described_in_part():
    assert heard(board_talk.describe_names, CAST, CAST.names[:6]).endswith("Ask me again for Dorothy and Edmund.")


def test_who_is_still_in_and_why_not():
    rules = game(DEAL, *asks(MAN, True))
    assert heard(board_talk.still_up, YOU, ["Omar", "Monica", "Gloria", "Yoko"], rules=rules) == (
        "Omar is still in. Yoko is out: that's your own card. Monica and Gloria are out, because mine is a man."
    )


def test_no_line_has_a_hole():
    assert heard(board_talk.names_in, CAST, [Person("Bob")]) == "There's nobody called Bob."
    assert heard(board_talk.names_in, CAST, []) == "I don't know that name."
    emptied = game(Dealt((None, "Rupert"), YOU))
    emptied = replace(emptied, narrowed={YOU: frozenset()})
    assert heard(board_talk.after_flip, YOU, CAST.everyone, True, rules=emptied) == ""
    assert heard(board_talk.who_is_left, YOU, rules=emptied) == "Nobody is left."


def test_a_question_about_letters_is_flipped_saved_and_told():
    rules = game(DEAL, *asks(Initial("qrst"), True), *asks(Alphabetical("Sanjay", after=False), True))
    assert rules.board(YOU) == {"Rupert"}
    assert decode(encode(rules.moves), tuple[PlainMove, ...]) == rules.moves
    assert heard(board_talk.what_was_asked, YOU, rules=rules).endswith(
        "has a name that starts with Q to T and has a name before Sanjay in the alphabet."
    )


def test_a_question_about_letters_in_play():
    table = Sitting("guess-who")
    assert "a name that starts with A to L" in table.say("does the name come before M?")
    assert table.logged("asked")[0]["yes_for"] == list(CAST.names[:13])


SECRET = Dealt((None, "Rupert"), COMPUTER)
I_WIN = (Skipped(YOU), Guessed(COMPUTER, "Yoko"))
DOWN_TO_TWO = (DEAL, *asks(MAN, True), *asks(Has("eyes", "blue"), True), *asks(GLASSES, True))


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        ((DEAL,), "Ask me that when the game is over."),
        ((DEAL, *asks(Initial("r"), True), *guesses("Rupert")), "Nothing went wrong: you won!"),
        ((*DOWN_TO_TWO, *guesses("Rupert")), "You won! It was a gamble, though, with two left."),
        (
            (*DOWN_TO_TWO, *guesses("Luigi")),
            "You guessed with two still left, so it was a gamble. "
            "This would have settled it: Does yours have brown hair?",
        ),
        (
            (DEAL, *asks(MAN, True), *guesses("Monica")),
            "You guessed Monica, who was already out: you'd heard that mine is a man. It's easily done.",
        ),
        ((DEAL, *guesses("Yoko")), "You guessed Yoko, but that was your own card. It's easily done."),
        (
            (DEAL, *asks(Initial("r"), True), Conceded(YOU)),
            "You gave up with only Rupert left. That guess would have been worth a try.",
        ),
        (
            (DEAL, *asks(Initial("b"), False), *I_WIN),
            "Your weakest question was: Does yours have a name that starts with B? "
            "It ruled out only one of twenty-three. A better one was: Is yours a woman?",
        ),
        (
            (DEAL, *asks(Initial("r"), True), *asks(HAT, False), *I_WIN),
            "You were down to Rupert, and asked a question when you could have guessed.",
        ),
        (
            (DEAL, Asked(YOU, MAN), Answered(COMPUTER, True), Guessed(COMPUTER, "Yoko")),
            "You did nothing wrong. I just got there first.",
        ),
        (
            (
                *(SECRET, Asked(COMPUTER, HAT), Answered(YOU, False), Skipped(YOU)),
                *(Guessed(COMPUTER, "Omar"), Denied(YOU), Revealed(YOU, "Yoko")),
            ),
            "You won, but one answer slipped. You said that yours doesn't have a hat, but Yoko has a hat.",
        ),
        (
            (SECRET, Asked(COMPUTER, Initial("z")), Answered(YOU, True), Revealed(YOU, "Yoko")),
            "One answer slipped. You said that yours has a name that starts with Z, "
            "but Yoko doesn't have a name that starts with Z.",
        ),
    ],
)
def test_where_did_i_go_wrong(moves, said):
    assert heard(review, game(*moves)) == said


def test_in_a_series_the_game_before_is_reviewed():
    rules = game(DEAL, *guesses("Yoko"), Dealt(("Omar", "Kenji"), YOU), series=True)
    assert heard(review, rules).startswith("In the last game, you guessed Yoko, but that was your own card.")


def test_between_two_people_the_loser_is_told_of_a_wrong_answer():
    people = (Player("red", name="Ann"), Player("blue", name="Bo"))
    asked = (Dealt((None, None), "red"), Asked("red", HAT), Answered("blue", False), Skipped("blue"))
    rules = game(*asked, *guesses("Omar", "red"), Revealed("blue", "Kenji"), people=people)
    assert heard(review, rules) == (
        "Ann, it wasn't your fault. You were told that Bo's character doesn't have a hat, but Kenji has a hat."
    )


@pytest.mark.parametrize(
    ("words", "asked"),
    [
        ("Did you choose somebody with glasses?", GLASSES),
        ("Is it any of the people with hats?", HAT),
        ("Is your person the kind who wears a hat?", HAT),
        ("Can I see glasses on them?", GLASSES),
        ("Are there any with glasses?", None),
        ("Is anybody left wearing a hat?", None),
    ],
)
def test_a_question_about_the_hidden_card_is_no_filter(words, asked):
    table = Sitting("guess-who")
    table.say(words)
    questions = [move.question for move in table.game.moves if isinstance(move, Asked)]
    assert questions[:1] == [asked] * bool(asked)
    assert bool(table.logged("told")) == (asked is None)
