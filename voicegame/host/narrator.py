"""Picks and fills in the host's lines."""

import re
from random import Random

from voicegame.bundle import bundled, read_toml
from voicegame.host.state import Playing, State
from voicegame.language.numbers import in_words


def wording(state: State, key: str, values: dict[str, object]) -> str:
    """A line's wordings take turns, in an order that the seed sets, so none is heard twice running."""
    choices = wordings(state, key)
    if len(choices) > 1:
        Random(f"{state.fixtures.seed} wording {key}").shuffle(choices)
    spoken = {name: in_words(value) if isinstance(value, int) else value for name, value in values.items()}
    return choices[state.talk.told.get(key, 0) % len(choices)].format(**spoken)


def sentence_case(text: str) -> str:
    return re.sub(r"(^|(?<!\.\.)[.!?] )(\w)", lambda found: found[1] + found[2].upper(), text)


def wordings(state: State, key: str) -> list[str]:
    """`"menu.hello"` is `hello` in `menu/lines.toml`, unless a table there or the game's own [menu] has one."""
    area, name = key.split(".")
    folder = next((game.prompts for game in state.fixtures.games if game.area == area), None)
    lines = read_toml(folder or bundled(f"prompts/{area}"), "lines")
    in_game = read_toml(state.scene.game.prompts, "lines") if isinstance(state.scene, Playing) else {}
    brief = lines.get("brief", {}) if state.settings.brief else {}
    tables = (
        brief,
        in_game.get(area, {}),
        lines.get("smart_speaker", {}) if state.fixtures.smart_speaker else {},
        lines,
    )
    found = next(table[name] for table in tables if name in table)
    return [found] if isinstance(found, str) else list(found)
