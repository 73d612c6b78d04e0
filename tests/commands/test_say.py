import os
import subprocess
import sys

import soundfile


def say(home, folder, lines):
    command = [sys.executable, "-m", "voicegame", "say", folder, "--voice", "system"]
    env = {**os.environ, "VOICEGAME_HOME": str(home)}
    return subprocess.run(command, input=lines, env=env, capture_output=True, text=True, check=False)


def test_each_line_gets_the_file_with_its_number_even_if_it_has_no_words(tmp_path):
    done = say(tmp_path, tmp_path / "new/lines", "Yes.\n\nNo, no glasses. Eleven left! Your turn.\n")
    assert (done.returncode, done.stdout) == (0, "")
    short, empty, long = (soundfile.info(tmp_path / f"new/lines/{number}.wav").duration for number in (1, 2, 3))
    assert empty < 0.3 < short < long / 2


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "taken").touch()
    done = say(tmp_path, tmp_path / "taken", "Yes.\n")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "taken" in done.stderr
