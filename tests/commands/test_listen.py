import json

import numpy as np
import pytest
import soundfile
import soxr

from tests.program import run
from tests.sitting import shelf
from tests.speech.utterances import piper
from voicegame.commands.listen import heard_at, listen, waiting_for
from voicegame.notices import Problem
from voicegame.speech.audio import RATE
from voicegame.speech.recognition.recognisers import open_recogniser

pytestmark = pytest.mark.slow


def test_each_file_is_heard_on_its_own_at_any_rate(tmp_path, capsys):
    files = [str(tmp_path / name) for name in ("guilty.flac", "silent.wav", "safe.wav")]
    stereo = np.stack([soxr.resample(piper("No, thank you."), RATE, 44_100)] * 2, axis=1)
    soundfile.write(files[0], stereo / 2, 44_100)
    soundfile.write(files[1], np.zeros(RATE), RATE)
    soundfile.write(files[2], soxr.resample(piper("I don't know."), RATE, 8000) / 2, 8000)
    listen(files, None, None)
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(line["file"], line["forbidden"]) for line in lines] == list(zip(files, (["no"], [], []), strict=True))
    assert [bool(line["text"]) for line in lines] == [True, False, True]
    assert all(line.keys() == {"file", "text", "forbidden", "seconds"} for line in lines)


def test_a_bad_file_is_refused_before_any_model_is_fetched(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEGAME_MODELS", str(tmp_path / "models"))
    with pytest.raises(Problem, match=r"missing\.wav"):
        listen([str(tmp_path / "missing.wav")], None, None)
    assert not (tmp_path / "models").exists()


@pytest.fixture(scope="module")
def recogniser():
    return open_recogniser(None, None, print)


@pytest.mark.parametrize(
    ("expect", "text", "fields"),
    [
        ("question", "Is it Yoko?", {"kind": "guess", "character": "Yoko"}),
        ("question", "Does she have glasses?", {"kind": "question"}),
        ("question", "Who is left?", {"kind": "command"}),
        ("question", "What colour is her hair?", {"kind": "open"}),
        ("question", "Pass me the potatoes.", {"kind": "unclear"}),
        ("answer", "Yes.", {"kind": "yes"}),
        ("answer", "I'm afraid not.", {"kind": "no"}),
        ("reply", "No, you cannot have milk and cookies.", {"forbidden": ["no"]}),
    ],
)
def test_a_file_goes_down_the_live_path(recogniser, expect, text, fields):
    assert fields.items() <= heard_at(waiting_for(expect, shelf()), [piper(text)], recogniser).items()


def test_a_reply_in_two_parts_rings_and_a_second_question_does_not_count(recogniser):
    heard = heard_at(waiting_for("reply", shelf()), [piper("I do."), np.zeros(1600, "f"), piper("Yes.")], recogniser)
    assert (heard["text"].lower()[:4], heard["forbidden"]) == ("i do", ["yes"])
    parts = [piper("Is it Yoko?"), np.zeros(2 * RATE, "f"), piper("Is it Omar?")]
    assert heard_at(waiting_for("question", shelf()), parts, recogniser)["character"] == "Yoko"


def test_names_that_are_not_said_as_they_are_spelt_are_offered(tmp_path):
    (tmp_path / "cast.csv").write_text("name,say as,hair\nXiaoming,,red\nNiamh,,black\nAoife,,grey\nWm,Billy,white\n")
    said = {"Xiaoming": "Shao Ming", "Niamh": "Neeve", "Aoife": "Eefa", "Wm": "Billy"}
    for name, sound in said.items():
        soundfile.write(tmp_path / f"{name}.wav", piper(f"Is it {sound}?"), RATE)
    done = run("listen", "--expect", "question", "--cast", "cast.csv", *(f"{name}.wav" for name in said), cwd=tmp_path)
    assert [json.loads(line).get("character") for line in done.stdout.splitlines()] == list(said), done


def test_stereo_with_one_channel_upside_down_is_heard(tmp_path, capsys):
    soundfile.write(tmp_path / "reply.wav", np.stack([piper("Yes, I do."), -piper("Yes, I do.")], axis=1), RATE)
    listen([str(tmp_path / "reply.wav")], None, None)
    assert json.loads(capsys.readouterr().out)["forbidden"] == ["yes"]
