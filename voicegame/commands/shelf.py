"""What there is to play with: the shipped casts and cards, the user's own, and any that the flags name."""

import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from voicegame.folders import home
from voicegame.games.guess_who.files.casts import all_casts, load_cast
from voicegame.games.reader.files import folder_cards, load_cards, shipped_cards
from voicegame.host.game import Shelf
from voicegame.language.words import join
from voicegame.notices import Problem, notice
from voicegame.storage.old_text import convert_once
from voicegame.storage.spreadsheets.sheet import is_guessed, sheets_in
from voicegame.storage.spreadsheets.text import tidy


def read_shelf(flags: Namespace) -> tuple[Shelf, list[str]]:
    """The casts and cards, with `--cast` first, and a line for each file that is left out or may be misread."""
    converted = convert_once(home())
    casts, bad_casts = all_casts(home() / "casts")
    own_cards, bad_cards = folder_cards(home() / "cards")
    if flags.cast is not None:
        chosen = load_cast(flags.cast, home() / "casts")
        casts = [chosen, *(cast for cast in casts if cast.title != chosen.title)]
    added = [card for path in flags.cards or () for card in load_cards(path)]
    cards = tuple(dict.fromkeys((*shipped_cards(), *own_cards, *added)))
    return Shelf((*casts, *cards)), [*converted, *map(str, (*bad_casts, *bad_cards)), *_guessed(flags)]


def shelf_for_tool(flags: Namespace) -> Shelf:
    """For a command that has no host to say the news."""
    shelf, news = read_shelf(flags)
    for line in news:
        print(line, file=sys.stderr)
    return shelf


def _guessed(flags: Namespace) -> list[str]:
    paths = [Path(flags.cast or ""), *(flags.cards or ())]
    for folder in ("casts", "cards"):
        with suppress(Problem):
            paths += sheets_in(home() / folder)
    files = dict.fromkeys(tidy(path.name) for path in paths if is_guessed(path))
    return [notice("files.not_unicode", files=join(files))] if files else []
