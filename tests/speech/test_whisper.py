"""The real model, on synthetic voices."""

import shutil
from functools import partial

import numpy as np
import pytest

from scripts.hearing import microphones
from scripts.room.simulated import in_room
from tests.sitting import Sitting
from tests.speech.utterances import espeak, piper
from voicegame.host import hearing
from voicegame.language.forbidden import FORBIDDEN, YES_AND_NO, forbidden_in, spellings
from voicegame.language.interpreter import Interpreter
from voicegame.language.words import words
from voicegame.speech.audio import RATE
from voicegame.speech.models import model_store
from voicegame.speech.recognition.recogniser import Meanings, Transcript
from voicegame.speech.recognition.recognisers import open_recogniser
from voicegame.speech.recognition.whisper_model import TAIL, WhisperModel, is_clean, prepared

pytestmark = pytest.mark.slow

TIME = np.arange(3 * RATE) / RATE
HISS = np.random.default_rng(0).normal(0, 0.03, len(TIME))
NOBODY = {
    "nothing": np.zeros(0),
    "silence": 0 * TIME,
    "hiss": HISS,
    "hum": 0.1 * np.sin(2 * np.pi * 100 * TIME) + HISS / 10,
    "clatter": 10 * HISS * np.exp(-40 * (TIME % 0.37)),
    "tune": 0.1 * np.sin(2 * np.pi * 220 * 2 ** (TIME * 4 // 1 * 5 % 12 / 12) * TIME) * np.exp(-8 * (TIME % 0.25)),
}


@pytest.fixture(scope="module")
def recognise():
    return open_recogniser("whisper", None, print).recognise


def in_a_kitchen(audio):
    rng, time = np.random.default_rng(3), TIME[: RATE // 2]
    room = 0.03 * rng.normal(size=len(time)) * 10 ** (-6 * time)
    room[0] = 1
    return in_room(audio, room, 0.05) + rng.normal(0, 0.01, len(audio)).astype(np.float32)


@pytest.mark.parametrize("place", [np.asarray, in_a_kitchen], ids=["clean", "kitchen"])
@pytest.mark.parametrize(
    ("text", "forbidden"),
    [
        ("Yes.", ("yes",)),
        ("No.", ("no",)),
        ("I like carrots, yes.", ("yes",)),
        ("There was no one at the swimming pool.", ("no",)),
        ("I know the way to the station.", ()),
        ("Nobody has a bigger nose.", ()),
        ("We went there yesterday.", ()),
        ("Not now.", ()),
        ("Let it go.", ()),
    ],
)
def test_only_whole_forbidden_words_ring(recognise, place, text, forbidden):
    assert recognise(place(piper(text)), None, FORBIDDEN).sure == forbidden


@pytest.mark.parametrize(
    "text",
    [
        *("Now, that would be telling.", "Now, let me think.", "Up on the knoll."),
        pytest.param("We have a garden gnome.", marks=pytest.mark.xfail(reason='Both models hear "a garden, no".')),
    ],
)
def test_a_near_twin_of_no_is_safe(recognise, text):
    assert recognise(piper(text), None, FORBIDDEN).sure == ()


@pytest.mark.parametrize("spoil", [microphones.gated, microphones.pumping, microphones.squealed])
@pytest.mark.parametrize(("text", "forbidden"), [("No.", ("no",)), ("Left.", ())])
def test_a_word_survives_what_a_microphone_or_a_squeal_does_to_it(recognise, spoil, text, forbidden, request):
    if forbidden and spoil is microphones.gated:
        request.applymarker(pytest.mark.xfail(reason='The gate takes the whole of this voice\'s "n".'))
    if forbidden and spoil is microphones.squealed:
        request.applymarker(pytest.mark.xfail(reason='Both models hear this voice\'s squeal as "down" or "now".'))
    assert recognise(spoil(piper(text)), None, FORBIDDEN).sure == forbidden


def test_a_noise_with_a_gap_in_it_is_not_quiet():
    word = piper("No.")
    noise = HISS[: len(word)].astype(np.float32) * (np.arange(len(word)) > len(word) / 4)
    assert is_clean(prepared(word)) and not is_clean(prepared(word + noise))


def test_yessir_is_a_yes(recognise):
    assert forbidden_in(" ".join(recognise(piper("Yessir!"), None, spellings(FORBIDDEN)).sure)) == ("yes",)


def test_the_start_of_a_sentence_is_not_as_likely_as_the_whole():
    folder = model_store.ensure("whisper", print)
    model = WhisperModel(folder, 1)
    frames = np.concatenate([model.encode(prepared(piper("No idea."))), np.load(folder / TAIL)["tail"]])
    start, whole = model.score(frames, [model.tokens(" No"), model.tokens(" No idea.")])
    assert start < whole - 2


@pytest.mark.parametrize(("text", "word"), [("Yeah, I do.", "yeah"), ("Nope, never.", "nope")])
def test_slang_rings_only_when_it_is_weighed(recognise, text, word):
    assert recognise(piper(text), None, FORBIDDEN).sure == (word,)
    assert recognise(piper(text), None, YES_AND_NO).sure == ()


@pytest.mark.parametrize("sound", NOBODY)
def test_noise_is_never_words_whatever_can_be_meant(recognise, sound):
    audio = NOBODY[sound].astype(np.float32)
    assert recognise(audio, None, FORBIDDEN) == recognise(audio, Meanings(("yes", "no", "Yoko"), str)) == Transcript()


def test_a_name_is_chosen_by_its_sound_and_other_talk_stays_other(recognise):
    names = ("Latoya", "Kenji", "Gulash", "Felicity")
    meanings = Meanings(names, lambda text: next((name for name in names if name in text), None))
    heard = recognise(piper("Is it Goulash?"), meanings)
    assert (words(heard.text)[-1], heard.meant) == ("gulash", True)
    heard = recognise(piper("Is it raining?"), meanings)
    assert (heard.text, heard.meant) == ("Is it raining?", False)


@pytest.mark.parametrize("command", ["Undo.", "Pause.", "Quieter.", "Brief.", "Quit."])
def test_a_command_of_one_word_is_heard_among_a_whole_casts_phrases(command, recognise):
    table = Sitting("guess-who")
    heard = recognise(piper(command), Meanings(table.listen.phrases, partial(hearing.meaning, table.state)))
    stock = Interpreter("board").stock
    assert stock(heard.text) == stock(command) != ()


def test_a_sentence_that_breaks_off_sounds_less_finished_than_the_whole(recognise):
    whole = piper("We went to the seaside with my grandmother.")
    broken = [recognise(whole[: int(share * len(whole))]).unfinished for share in np.arange(0.25, 0.8, 0.05)]
    # Cut just after "seaside", it is a whole sentence.
    assert np.median(broken) > 0.5 > 0.1 > recognise(whole).unfinished


@pytest.mark.parametrize("text", ["Yes, we did.", "There was no exception to his rule."])
def test_a_clipped_forbidden_word_rings(recognise, text):
    audio = piper(text)
    assert recognise(np.clip(10 * audio / np.abs(audio).max(), -1, 1), None, FORBIDDEN).sure


def test_a_word_at_the_end_of_a_long_speech_rings(recognise):
    talk = [piper("We walked along the river and had a picnic by the old mill.")] * 9
    heard = recognise(np.concatenate([*talk, piper("Yes, we did.")]), None, FORBIDDEN)
    assert heard.sure == ("yes",)
    assert words(heard.text).count("picnic") == 9


def test_a_model_folder_without_the_games_training_still_hears(tmp_path):
    shutil.copytree(model_store.ensure("whisper", print), tmp_path / "own", ignore=shutil.ignore_patterns(TAIL))
    recognise = open_recogniser(None, tmp_path / "own", print).recognise
    assert recognise(espeak("Yes, I like it."), None, FORBIDDEN).sure == ("yes",)
    assert recognise(HISS.astype(np.float32), None, FORBIDDEN) == Transcript()
