"""The scripts, styles and words of the pages: those that all share, and each game's own."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from voicegame.bundle import bundled, read_toml
from voicegame.host.game import Game

STATIC = Path(__file__).with_name("static")


def static_files(games: Sequence[Game[Any]]) -> dict[str, bytes]:
    files = {file.name: file.read_bytes() for file in STATIC.iterdir() if file.suffix in (".js", ".css", ".svg")}
    worded = [read_toml(folder, "page") for folder in (bundled("prompts"), *(game.prompts for game in games))]
    words = {key: text for each in worded for key, text in each.get("page", {}).items()}
    files["words.js"] = f"export default {json.dumps(words)};".encode()
    index = ["export const stages = {};"]
    for folder in dict.fromkeys(game.page for game in games if game.page):
        script = f"{folder.name.replace('_', '-')}.js"
        files[script] = (folder / "page.js").read_bytes()
        files["games.css"] += (folder / "page.css").read_bytes()
        index += [f'import * as {folder.name} from "./{script}";', f"stages.{folder.name} = {folder.name};"]
    return files | {"games.js": "\n".join(index).encode()}
