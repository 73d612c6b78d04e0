import re
import subprocess
import sys
from pathlib import Path

from tests.frontends.web.tables import until
from tests.program import events

COMMAND = [sys.executable, "-m", "tests.games.toy"]
ROOT = Path(__file__).parents[3]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "cwd": ROOT}


def test_it_is_chosen_at_the_menu_undone_killed_and_resumed(tmp_path):
    log = tmp_path / "log"
    log.touch()
    lines = ["counting", "start", "no", "no", "one", "seven", "two", "undo", "pause", "carry on"]
    with subprocess.Popen([*COMMAND, "--text", "--events", log], **PIPES) as game:
        game.stdin.write("".join(f"{line}\n" for line in lines))
        game.stdin.flush()
        until(lambda: sum(event["type"] == "listening" for event in events(log)) > len(lines))
        game.kill()
        said = game.stdout.read()
    assert ", or Counting?" in said
    assert re.findall(r"after (\w+)", said) == ["zero", "one", "one", "two", "one", "one"]
    with subprocess.Popen([*COMMAND, "resume", "--text"], **PIPES) as game:
        said = game.communicate("two\nthree\n")[0].splitlines()
    assert said == ["Back to counting.", "What comes after one?", "What comes after two?", "You can count!"]
    assert game.returncode == 0


def test_nothing_in_the_product_names_it():
    files = [*ROOT.glob("voicegame/**/*.py"), *ROOT.glob("voicegame/**/*.js"), *ROOT.glob("prompts/**/*.toml")]
    assert [file for file in files if re.search(r"Counting|[\"']counting", file.read_text("utf-8"))] == []
