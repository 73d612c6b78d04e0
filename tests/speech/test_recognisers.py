import pytest

from voicegame.notices import Problem
from voicegame.speech.models import model_store
from voicegame.speech.recognition import recognisers
from voicegame.speech.recognition.recognisers import open_recogniser


def problem(name, folder):
    with pytest.raises(Problem) as caught:
        open_recogniser(name, folder, print)
    return caught.value


def test_a_wrong_name_or_folder_is_refused(tmp_path):
    assert "whisper, whisper-light, vosk" in str(problem("wisper", None))
    assert problem(None, tmp_path / "nowhere").key == "hearing.no_folder"
    assert "model.bin" in str(problem("whisper", tmp_path))
    assert "final.mdl" in str(problem("vosk", tmp_path))


@pytest.mark.parametrize("files", [("model.bin", "tokenizer.json"), ("final.mdl",)])
def test_a_folder_of_rubbish_gets_one_line_and_no_more(tmp_path, capfd, files):
    for file in files:
        (tmp_path / file).write_bytes(b"rubbish")
    assert problem(None, tmp_path).key == "hearing.unloadable"
    assert capfd.readouterr() == ("", "")


@pytest.fixture
def failing(monkeypatch, tmp_path):
    """The models that cannot be had, with why."""
    problems = {}

    def ensure(name, announce):
        if name in problems:
            raise problems[name]
        return tmp_path

    monkeypatch.setenv("VOICEGAME_MODELS", str(tmp_path))
    monkeypatch.setattr(model_store, "ensure", ensure)
    monkeypatch.setattr(recognisers, "_load", lambda name, folder: name)
    return problems


def test_only_the_default_falls_back_and_it_says_so(failing):
    said = []
    assert open_recogniser(None, None, said.append) == "whisper" and said == []
    failing["whisper"] = Problem("models.wrong_sum", title="Whisper")
    assert open_recogniser(None, None, said.append) == "vosk"
    assert "checksum" in said[0] and "Vosk instead" in said[0]
    assert problem("whisper", None) is failing["whisper"]
    failing["vosk"] = Problem("models.wrong_sum", title="Vosk")
    assert problem(None, None) is failing["whisper"]


def test_damage_is_reported_rather_than_another_model_fetched(failing):
    failing["whisper"] = Problem("models.damaged", title="Whisper", file="model.bin")
    assert problem(None, None) is failing["whisper"]


@pytest.mark.parametrize("value", ["0", "many", "-1", "999"])
def test_a_bad_thread_count_is_refused(monkeypatch, value):
    monkeypatch.setenv("VOICEGAME_THREADS", value)
    with pytest.raises(Problem, match="VOICEGAME_THREADS"):
        recognisers.threads()
