"""Polite questions, questions about the alphabet, and traits that are asked of many. The wordings are model-written."""

import pytest

from tests.language.casts import CASTS, ODD_CASTS, dealt, flags, meaning
from voicegame.games.guess_who.cast import AllOf, Alphabetical, Cast, Has, Initial, Not
from voicegame.games.guess_who.questions.phrasing import ask, predicate
from voicegame.games.guess_who.questions.reading import read_question, read_trait
from voicegame.games.guess_who.questions.statements import answer_to
from voicegame.language.aloud import aloud

PEOPLE = CASTS["people"]
ALPHABET = "abcdefghijklmnopqrstuvwxyz"
# One name for each letter, so that a wrong letter always shows.
LETTERED = dealt("lettered", flags("hat"), tuple(f"{letter.upper()}olbix" for letter in ALPHABET))


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("am I looking for a man?", "gender=man"),
        ("I'm looking for someone with a hat, aren't I?", "hat"),
        ("am I looking for someone without a hat", "~hat"),
        ("does the person I'm looking for wear glasses", "glasses"),
        ("are we talking about a lady with earrings", "gender=woman & earrings"),
        ("is it somebody who wears spectacles, dear?", "glasses"),
        ("is it someone who doesn't wear glasses love", "~glasses"),
        ("Oh go on then, has he got a hat on, pet?", "hat"),
        ("Well now, my dear, does this person of yours have a moustache?", "moustache"),
        ("would you be so kind as to tell me whether he's bald", "hair=bald"),
        ("I'd like to know whether she has freckles, if you don't mind", "freckles"),
        ("I don't suppose it's a woman, is it?", "gender=woman"),
        ("sorry to bother you, but is it a man?", "gender=man"),
        ("what I want to know is whether he has a beard", "beard"),
        ("be a dear and tell me if it's a man", "gender=man"),
        ("is it a man with a hat, no wait, is it a man with a scarf, dear?", "gender=man & scarf"),
    ],
)
def test_good_manners_change_nothing(text, heading):
    assert PEOPLE.fitting(read_question(text, PEOPLE).question) == PEOPLE.fitting(meaning(heading))


@pytest.mark.parametrize("text", ["is it our Daisy?", "is it good old Daisy, love?", "am I looking for Daisy?"])
def test_a_fond_guess(text):
    assert read_question(text, PEOPLE).character == "Daisy"


def test_a_fond_name_that_the_cast_lacks_is_said_back():
    assert read_question("is it our Lucy?", PEOPLE).unknown == "lucy"


def test_a_pet_is_a_term_of_address_only_where_it_can_be_nothing_else():
    family = CASTS["family"]
    assert family.fitting(read_question("does he have a pet?", family).question) == family.fitting(
        meaning("pet=cat | pet=goldfish")
    )
    assert read_question("is he tall, pet?", family).question == Has("tall")


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("does the name come before M?", "abcdefghijkl"),
        ("is it after M in the alphabet", "nopqrstuvwxyz"),
        ("does her name not come before W", "wxyz"),
        ("does the name start with W or later", "wxyz"),
        ("first half of the alphabet?", "abcdefghijklm"),
        ("is the name in the second half of the alphabet", "nopqrstuvwxyz"),
        ("is the first letter between A and D", "abcd"),
        ("is it after D and before H", "efg"),
        ("does their name start with a b", "b"),
        ("does his name start with A", "a"),
        ("Does it start with A, B or C?", "abc"),
        ("does it start with a B or a C", "bc"),
        ("does the name start with a, um, B?", "b"),
        ("does the name start with, er, M", "m"),
        ("does her name start with em", "m"),
        ("does the name start with why", "y"),
        ("does it start with T for Trevor, dear?", "t"),
        ("does it start with a vowel", "aeiou"),
        ("does it begin with a consonant", "bcdfghjklmnpqrstvwxyz"),
    ],
)
def test_the_first_letter(text, letters):
    fitting = LETTERED.fitting(read_question(text, LETTERED).question)
    assert {name[0].lower() for name in fitting} == {*letters}


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("I'm looking for my glasses", "unclear"),
        ("am I looking for a man or a woman?", "open"),
        ("does it start with a vowel or a consonant?", "open"),
        ("what letter does it start with?", "open"),
        ("does the name start with a...", "unclear"),
        ("does the name start with a, uh", "unclear"),
        ("does it start with a b or c", "unclear"),
        ("does it start with Tr?", "unclear"),
        ("does his hair start with B?", "unclear"),
        ("does the surname start with B?", "unclear"),
        ("does the name end in Y?", "unknown-trait"),
        ("is the last letter a B?", "unknown-trait"),
    ],
)
def test_what_only_resembles_such_a_question_is_refused(text, kind):
    assert read_question(text, PEOPLE).kind == kind


@pytest.mark.parametrize("text", ["am I looking for a man, dear", "does the name come before M", "is it our Daisy"])
def test_an_unknown_word_is_never_dropped(text):
    said = text.split()
    for place in range(1, len(said) + 1):
        reading = read_question(" ".join([*said[:place], "zorbic", *said[place:]]), PEOPLE)
        assert reading.kind not in ("question", "guess"), place


def test_accents_are_ignored_and_a_name_is_not_after_itself():
    cast = Cast("accents", ("Émile", "Eve", "Kenji", "Øystein"), ("hat",), (("yes",), ("no",), ("no",), ("yes",)))
    assert cast.fitting(Initial("e")) == {"Émile", "Eve"}
    assert cast.fitting(read_question("does it come after Kenji alphabetically", cast).question) == {"Øystein"}
    assert cast.fitting(read_question("does the name come before Kenji", cast).question) == {"Émile", "Eve"}


@pytest.mark.parametrize(
    "question",
    [
        *map(Initial, (*ALPHABET, "ab", "bc", "abc", "acf", "abcxyz", "aeiou", ALPHABET[:12])),
        Not(Initial("b")),
        Alphabetical("Kolbix", after=True),
        AllOf((Initial("b"), Has("hat"))),
    ],
    ids=str,
)
def test_the_hosts_own_wording_reads_back(question):
    assert LETTERED.fitting(read_question(ask(question, LETTERED), LETTERED).question) == LETTERED.fitting(question)


def test_letters_are_said_back_plainly():
    said = predicate(read_question("is it after D and before M", PEOPLE).question, True, PEOPLE)
    assert said == "has a name that starts with E to L"
    assert predicate(AllOf((Initial("b"), Has("hat"))), True, PEOPLE) == "has a hat and a name that starts with B"
    assert aloud("A name that starts with A to L.", {}) == "A name that starts with eigh to L."


@pytest.mark.parametrize(
    ("text", "meant"), [("it starts with D", "yes"), ("it starts with M", "no"), ("she has a hat", "other")]
)
def test_a_statement_answers_a_question_about_letters(text, meant):
    assert answer_to(text, PEOPLE, Initial(ALPHABET[:12])) == meant


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("have blue eyes", "eyes=blue"),
        ("are wearing hats", "hat"),
        ("are women", "gender=woman"),
        ("with no glasses", "~glasses"),
        ("the bald ones", "hair=bald"),
        ("aren't wearing hats", "~hat"),
        ("the ones who wear earrings", "earrings"),
        ("the women with long hair", "gender=woman & long hair"),
        ("people without glasses", "~glasses"),
        ("of them have scarves", "scarf"),
        ("in hats", "hat"),
        ("the men left", "gender=man"),
        ("are bald or have white hair", "hair=bald | hair=white"),
    ],
)
def test_a_trait_that_is_asked_of_many(text, heading):
    assert PEOPLE.fitting(read_trait(text, PEOPLE)) == PEOPLE.fitting(meaning(heading))


def test_left_is_a_trait_only_in_a_cast_that_has_it():
    assert read_trait("are left", PEOPLE) is None
    assert read_trait("are left-handed", ODD_CASTS["school"]) == Has("handed", "left")
